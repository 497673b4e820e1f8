//! How much playing on can show, and how far it is believed.
//!
//! The figures are fitted to how the candidates fared on the real cards, in games between two networks.

use crate::net::{Aim, Value};
use rules::SeatView;

/// With this many cards of a deck unseen, one deal tells as much as the network does.
const UNSEEN_AT_PAR: f32 = 13.0;
/// The network's error at par, in win chance.
const ERROR_AT_PAR: f32 = 0.3;
/// Others never play quite as imagined.
const MOST_TRUST: f32 = 0.9;

/// How many imagined deals the network's own estimate is worth.
/// The fewer cards are unseen, the more the network misses, and the less one deal differs from another.
pub fn network_weight(view: &SeatView) -> f32 {
    let unseen = view.unseen().len() as f32 / view.rules.table.decks as f32;
    (unseen / UNSEEN_AT_PAR).powi(4).max(1.0)
}

pub struct Prospect {
    pub network_weight: f32,
    /// How far the network's gap between two candidates may be out.
    pub error: f32,
}

impl Prospect {
    pub fn of(view: &SeatView, favourite: Value, aim: Aim) -> Prospect {
        let network_weight = network_weight(view);
        // It can be far out even in a game that it takes to be all but decided, above all in a lost one.
        let openness = (2.0 * favourite.win).powf(0.15) * (2.0 - 2.0 * favourite.win).powf(0.3);
        Prospect {
            network_weight,
            error: ERROR_AT_PAR * aim.unit() * openness / network_weight.sqrt(),
        }
    }

    /// How far to go from the network's estimate to that of so many deals.
    pub fn trust(&self, deals: f32) -> f32 {
        MOST_TRUST * deals / (deals + self.network_weight)
    }

    /// How far an estimate from `done` deals may still move by the time that there are `all`.
    pub fn reach(&self, done: f32, all: f32) -> f32 {
        self.error * (self.trust(all) - self.trust(done)).max(0.0).sqrt()
    }
}
