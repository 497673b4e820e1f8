//! The value network: given what a seat knows and a play, the chance of winning and the points to expect.
//!
//! Every layer is a weighted sum of rows, because its inputs are sparse: one-hot features for the first, and the few
//! positive units of the layer before for the others. The first layer is shared; in the rest, each role has
//! rows of its own, and so has the bidding.

mod blocks;
mod evaluator;
mod features;
mod guesser;
mod kernels;
mod layers;
mod matrix;
mod odds;
mod reach;
mod shortlist;
mod sparse;
#[cfg(test)]
mod tests;
pub mod weights;

pub use evaluator::{Candidate, Evaluator, Value, best};
pub use guesser::{Drawn, Guesser, Guessing};
pub use kernels::{AdamStep, Kernels};
pub use layers::Layered;
pub use matrix::{LANES, Matrix, Term};
pub use odds::{Correction, Odds, TableKind};
pub use reach::{Beyond, Tables, beyond};

use rules::{Rng, Rules};
use serde::{Deserialize, Serialize};
use std::sync::{Arc, LazyLock, OnceLock};

/// What a bot plays for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum Aim {
    /// The share of games won
    Wins,
    /// The mean score, which bombs double
    #[default]
    Points,
}

impl Aim {
    /// About how far its score moves when the chance of winning goes from 0 to 1.
    #[doc(hidden)]
    pub fn unit(self) -> f32 {
        if self == Aim::Wins { 1.0 } else { 2.5 }
    }
}

#[derive(Clone)]
pub struct Network {
    pub layers: Vec<Matrix>,
    rounded: Matrix<i16>,
    /// The second layer in 16 bits, made when [`Evaluator::rough`] first needs it.
    rough: OnceLock<Option<Matrix<i16>>>,
    /// Whether it has been trained to bid, rob, double and open.
    pub bids: bool,
    pub odds: Odds,
    pub tables: Tables,
    pub guesser: Option<Guesser>,
}

impl Layered for Network {
    fn layers(&self) -> &[Matrix] {
        &self.layers
    }

    fn layers_mut(&mut self) -> (&mut [Matrix], &mut Matrix<i16>) {
        self.rough.take();
        (&mut self.layers, &mut self.rounded)
    }
}

impl Network {
    /// In a critic, the first layer's rows from this one on are for the other hands.
    pub const PLAYER_INPUTS: usize = features::FEATURES;

    pub fn zeros(hidden: &[usize]) -> Network {
        let layers = layers::zeros(features::FEATURES, hidden, blocks::PLAIN);
        Network {
            rounded: Matrix::zeros(layers[0].rows(), layers[0].width()),
            rough: OnceLock::new(),
            layers,
            bids: false,
            odds: Odds::default(),
            tables: Tables::Usual,
            guesser: None,
        }
    }

    pub fn untrained(hidden: &[usize], rng: &mut Rng) -> Network {
        let mut network = Network::zeros(hidden);
        layers::randomise(&mut network.layers, blocks::PLAIN, rng);
        // Inputs that only some tables have must do nothing until those tables are trained.
        let later = features::FORMAT_2_END..features::FEATURES;
        for row in (features::FORMAT_1_END..features::STAKES_START).chain(later) {
            network.layers[0].row_mut(row).fill(0.0);
        }
        network.round();
        network
    }

    /// Gives the bidding random weights to learn from, unless it has learned already.
    pub fn begin_bidding(&mut self, rng: &mut Rng) {
        if std::mem::replace(&mut self.bids, true) {
            return;
        }
        let fresh = Network::untrained(&self.hidden(), rng);
        for (depth, (layer, fresh)) in self.layers.iter_mut().zip(&fresh.layers).enumerate() {
            let rows = match depth {
                0 => features::STAKES_START..features::FORMAT_3_END,
                _ => blocks::STAKES * fresh.rows() / blocks::PLAIN..fresh.rows(),
            };
            rows.for_each(|row| layer.row_mut(row).copy_from_slice(fresh.row(row)));
        }
        self.round();
    }

    fn blocks(&self) -> usize {
        self.layers[1].rows() / (self.layers[0].width() + 1)
    }

    /// Keeps the function, but lets each phase of a round go on to learn later layers of its own.
    pub fn split_by_phase(&mut self) {
        if self.blocks() == blocks::PLAIN {
            for layer in &mut self.layers_mut().0[1..] {
                *layer = blocks::split(layer);
            }
        }
    }

    /// The same function, with room to learn from the other hands. Only training has one.
    pub fn as_critic(&self) -> Network {
        let (mut critic, first) = (self.clone(), &self.layers[0]);
        let (rows, width) = (features::hidden::CRITIC_FEATURES, first.width());
        critic.layers[0] = Matrix::zeros(rows, width);
        critic.layers[0].values_mut()[..first.values().len()].copy_from_slice(first.values());
        critic.rounded = Matrix::zeros(rows, width);
        critic.round();
        critic
    }

    /// `None` if it is the last layer, or if a weight is too large for 16 bits.
    fn rough_layer(&self) -> Option<&Matrix<i16>> {
        let make = || {
            let exact = Some(&self.layers[1]).filter(|_| self.layers.len() > 2)?;
            let mut rough = Matrix::zeros(exact.rows(), exact.width());
            for (rough, exact) in rough.values_mut().iter_mut().zip(exact.values()) {
                *rough = i16::try_from((exact / kernels::ROUGH_STEP).round() as i32).ok()?;
            }
            Some(rough)
        };
        self.rough.get_or_init(make).as_ref()
    }

    fn is_critic(&self) -> bool {
        self.rounded.rows() > features::FEATURES
    }

    /// The same function with room to learn more: new units listen to the layer below, but nothing listens to them yet.
    pub fn widened(&self, hidden: &[usize], rng: &mut Rng) -> Network {
        let (mut wide, blocks) = (Network::untrained(hidden, rng), self.blocks());
        if blocks == blocks::SPLIT {
            wide.split_by_phase();
        }
        for (depth, (old, new)) in self.layers.iter().zip(&mut wide.layers).enumerate() {
            let (old_rows, new_rows) = (old.rows() / blocks, new.rows() / blocks);
            for row in 0..new.rows() {
                let (role, unit) = (row / new_rows, row % new_rows);
                let source = match depth {
                    0 => Some(row),
                    _ if unit == new_rows - 1 => Some((role + 1) * old_rows - 1),
                    _ => (unit < old_rows - 1).then_some(role * old_rows + unit),
                };
                let kept = &mut new.row_mut(row)[..old.width()];
                match source {
                    Some(source) => kept.copy_from_slice(old.row(source)),
                    None => kept.fill(0.0),
                }
            }
        }
        wide.bids = self.bids;
        wide.tables = self.tables;
        wide.round();
        wide
    }

    /// The network that is built into the program for these rules. Each is loaded when it is first needed.
    pub fn shipped(rules: &Rules) -> Arc<Network> {
        fn load(path: &str) -> Arc<Network> {
            let bytes = support::builtin::file(path).unwrap_or_default();
            Arc::new(weights::decode(bytes).expect("a test loads the built-in weights"))
        }
        static USUAL: LazyLock<Arc<Network>> =
            LazyLock::new(|| load("weights/shipped.safetensors"));
        static LARGE: LazyLock<Arc<Network>> = LazyLock::new(|| load("weights/large.safetensors"));
        match Tables::of(rules) {
            Tables::Usual => USUAL.clone(),
            Tables::Large => LARGE.clone(),
        }
    }
}
