//! How much playing on can show, and how far it is believed.
//!
//! The figures are fitted to how the candidates fared on the real cards, in games between two networks.

use crate::net::{Aim, Value};
use rules::SeatView;

/// With this many cards unseen, one deal tells as much as the network does.
const UNSEEN_AT_PAR: f32 = 13.0;
/// How far the network's gap between two candidates may be out there, in win chance.
const ERROR_AT_PAR: f32 = 0.3;
const DRAWS_AT_PAR: f32 = 80.0;
/// Others never play quite as imagined.
const MOST_TRUST: f32 = 0.9;

pub struct Prospect {
    /// The network's own estimate counts as much as this many deals.
    network_weight: f32,
    error: f32,
}

impl Prospect {
    /// The fewer cards are unseen, the more the network misses, and the less one deal differs from another.
    pub fn of(view: &SeatView, favourite: Value, aim: Aim) -> Prospect {
        let unseen = view.unseen().len() as f32;
        let network_weight = (unseen / UNSEEN_AT_PAR).powi(4).max(1.0);
        // It can be far out even in a game that it takes to be all but decided.
        let openness = (4.0 * favourite.win * (1.0 - favourite.win)).powf(0.15);
        Prospect {
            network_weight,
            error: ERROR_AT_PAR * aim.unit() * openness / network_weight.sqrt(),
        }
    }

    /// How many deals are worth drawing, to find the likeliest among.
    pub fn draws(&self) -> usize {
        (DRAWS_AT_PAR / self.network_weight.sqrt()).ceil() as usize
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

/// Weighted deals, which count for fewer the more their weights differ.
#[derive(Clone, Copy, Default)]
pub struct Evidence {
    pub weight: f32,
    squares: f32,
}

impl Evidence {
    pub fn with(self, weight: f32) -> Evidence {
        Evidence {
            weight: self.weight + weight,
            squares: self.squares + weight * weight,
        }
    }

    pub fn deals(self) -> f32 {
        self.weight * self.weight / self.squares
    }
}
