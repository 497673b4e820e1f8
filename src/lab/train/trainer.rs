//! The state of a training run, and one step of it.

use super::{Recipe, batch::Batch, self_play};
use crate::bots::net::{AdamStep, Kernels, Matrix, Network, weights};
use crate::rules::dice;
use rayon::prelude::*;
use safetensors::Dtype;
use serde::{Deserialize, Serialize};

const WEIGHT_DECAY: f32 = 0.01;
const WARM_UP_STEPS: f32 = 200.0;
/// The rate holds steady, then falls to nothing over this last share of the run.
const FALLING_SHARE: f32 = 0.7;
const STEPS_BETWEEN_AVERAGES: u64 = 32;
const ROWS_A_TASK: usize = 64;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Progress {
    pub recipe: Recipe,
    pub games: u64,
    pub core_seconds: f64,
}

pub struct Trainer {
    pub progress: Progress,
    network: Network,
    /// A running average of the weights: it plays better than any one step's, and is what gets shipped.
    pub average: Network,
    means: Network,
    squares: Network,
    batches: Vec<Batch>,
}

impl Trainer {
    pub fn new(recipe: Recipe) -> Trainer {
        Trainer::starting_from(Network::untrained(&recipe.layers, &mut dice(recipe.seed, u64::MAX)), recipe)
    }

    /// `network` must have the recipe's layers.
    pub fn starting_from(network: Network, recipe: Recipe) -> Trainer {
        let (means, squares) = (Network::zeros(&recipe.layers), Network::zeros(&recipe.layers));
        let progress = Progress { recipe, games: 0, core_seconds: 0.0 };
        Trainer { progress, average: network.clone(), network, means, squares, batches: Vec::new() }
    }

    pub fn from_checkpoint(bytes: &[u8]) -> anyhow::Result<Trainer> {
        let ([network, average, means, squares], note) =
            weights::decode_all(bytes, ["live", "average", "means", "squares"])?;
        Ok(Trainer { progress: serde_json::from_str(&note)?, network, average, means, squares, batches: Vec::new() })
    }

    pub fn checkpoint(&self) -> anyhow::Result<Vec<u8>> {
        let parts =
            [("live", &self.network), ("average", &self.average), ("means", &self.means), ("squares", &self.squares)];
        Ok(weights::encode_all(&parts, Dtype::F32, &serde_json::to_string(&self.progress)?)?)
    }

    /// Plays one batch of games on the current thread pool, and learns from each sample once.
    pub fn step(&mut self) {
        let Progress { recipe, games, .. } = &self.progress;
        let workers = rayon::current_num_threads().min(recipe.batch as usize);
        self.batches.resize_with(workers, Batch::default);
        self.batches.par_iter_mut().enumerate().for_each(|(worker, batch)| {
            self_play::play(
                &self.network,
                recipe,
                (games + worker as u64..games + recipe.batch).step_by(workers),
                batch,
            );
        });
        let step = games / recipe.batch + 1;
        let remaining = 1.0 - *games as f32 / recipe.games as f32;
        let rate = recipe.rate * (remaining / FALLING_SHARE).min(step as f32 / WARM_UP_STEPS).clamp(0.0, 1.0);
        let correction =
            (1.0 - AdamStep::VARIANCE.powf(step as f32)).sqrt() / (1.0 - AdamStep::MOMENTUM.powf(step as f32));
        self.progress.games += recipe.batch;
        self.update(AdamStep { rate: rate * correction, keep: 1.0 - rate * WEIGHT_DECAY });
        if step.is_multiple_of(STEPS_BETWEEN_AVERAGES) {
            // The window grows with the run: about the last fiftieth of it.
            self.blend((50.0 * STEPS_BETWEEN_AVERAGES as f32 / step as f32).min(1.0));
        }
    }

    fn update(&mut self, step: AdamStep) {
        let (kernels, batches) = (Kernels::detect(), &self.batches);
        let layers = self.network.layers.iter_mut().zip(&mut self.means.layers).zip(&mut self.squares.layers);
        let mut tasks = Vec::new();
        for (depth, ((weights, means), squares)) in layers.enumerate() {
            let width = weights.width();
            let [weights, means, squares] =
                [weights, means, squares].map(|all| all.values_mut().chunks_mut(ROWS_A_TASK * width));
            tasks.extend(
                weights
                    .zip(means)
                    .zip(squares)
                    .enumerate()
                    .map(|(task, rows)| (depth, width, task * ROWS_A_TASK, rows)),
            );
        }
        tasks.into_par_iter().with_max_len(1).for_each(|(depth, width, first_row, ((weights, means), squares))| {
            let mut gradient = Matrix::zeros(1, width);
            let rows = weights.chunks_mut(width).zip(means.chunks_mut(width)).zip(squares.chunks_mut(width));
            for (row, ((weights, means), squares)) in (first_row..).zip(rows) {
                // Not quite zero, or the moments of unused rows would decay into slow subnormal numbers.
                gradient.values_mut().fill(1e-12);
                for batch in batches {
                    batch.add_gradient(kernels, depth, row, gradient.values_mut());
                }
                kernels.adam(step, gradient.values(), weights, means, squares);
            }
        });
    }

    fn blend(&mut self, share: f32) {
        for (average, live) in self.average.layers.iter_mut().zip(&self.network.layers) {
            for (average, live) in average.values_mut().iter_mut().zip(live.values()) {
                *average += share * (live - *average);
            }
        }
    }
}
