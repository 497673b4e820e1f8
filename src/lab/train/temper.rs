//! Ways of bidding. People are timid, rash or careless, and a network that has only heard its own
//! bids reads too much into theirs.

use bots::net::Value;
use rand::RngExt;
use rules::{Action, Rng, StakeView};

#[derive(Clone, Copy)]
pub struct Temper {
    /// What it adds to the worth of any answer but a pass, in the stakes that the answer makes.
    boldness: f32,
    /// The share of its answers that are given at random.
    pub blind_share: f32,
    /// How far below the best, in points, an answer may be and still get given.
    pub temperature: f32,
}

impl Temper {
    /// A round has few bids, so even this seat must try each often enough to learn its worth.
    const SOUND: Temper = Temper {
        boldness: 0.0,
        blind_share: 0.03,
        temperature: 0.05,
    };

    pub fn any(rng: &mut Rng) -> Temper {
        match rng.random_range(0..20) {
            0 => Temper {
                blind_share: 1.0,
                ..Temper::SOUND
            },
            1..12 => Temper {
                boldness: rng.random_range(-0.9..0.4),
                temperature: 0.15,
                ..Temper::SOUND
            },
            _ => Temper::SOUND,
        }
    }

    /// What an answer seems to be worth.
    pub fn liking(self, view: &StakeView, (answer, value): (Action, Value)) -> f32 {
        match answer {
            Action::Pass => value.points(),
            _ => value.points() + self.boldness * view.raise(answer),
        }
    }
}
