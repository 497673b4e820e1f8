//! The value network: given what a seat knows and a play, the chance of winning and the points to expect.
//!
//! Every layer is a weighted sum of rows, because its inputs are sparse: one-hot features for the first, and the few
//! positive units of the layer before for the others. The first layer is shared; each role has its own rows in the rest.

mod evaluator;
mod features;
mod kernels;
#[cfg(test)]
mod tests;
pub mod weights;

pub use evaluator::{Candidate, Evaluator, Value};
pub use kernels::{AdamStep, Kernels, LANES, Matrix, Term};

use crate::rules::Dice;
use rand::RngExt;
use serde::{Deserialize, Serialize};
use std::sync::{Arc, LazyLock};

/// What a bot plays for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum Aim {
    /// The share of games won
    Wins,
    /// The mean score, which bombs double
    #[default]
    Points,
}

#[derive(Clone)]
pub struct Network {
    pub layers: Vec<Matrix>,
}

impl Network {
    /// The rows and the width of each layer, for these hidden widths.
    pub fn shapes(hidden: &[usize]) -> Vec<(usize, usize)> {
        let rows = [features::FEATURES].into_iter().chain(hidden.iter().map(|width| 3 * (width + 1)));
        rows.zip(hidden.iter().copied().chain([LANES])).collect()
    }

    pub fn zeros(hidden: &[usize]) -> Network {
        Network {
            layers: Network::shapes(hidden).into_iter().map(|(rows, width)| Matrix::zeros(rows, width)).collect(),
        }
    }

    pub fn untrained(hidden: &[usize], dice: &mut Dice) -> Network {
        let mut network = Network::zeros(hidden);
        for (depth, layer) in network.layers.iter_mut().enumerate() {
            let reach = if depth == 0 { 0.08 } else { (9.0 / layer.rows() as f32).sqrt() };
            layer.values_mut().fill_with(|| dice.random_range(-reach..reach));
        }
        network
    }

    /// The network that is built into the program.
    pub fn shipped() -> Arc<Network> {
        static SHIPPED: LazyLock<Arc<Network>> = LazyLock::new(|| {
            let bytes = crate::builtin::file("weights/shipped.safetensors").unwrap_or_default();
            Arc::new(weights::decode(bytes).expect("a test loads the built-in weights"))
        });
        SHIPPED.clone()
    }
}
