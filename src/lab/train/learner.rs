//! A network in training, with its optimiser.

use super::{batch::Batch, strips::Strips};
use bots::net::{AdamStep, Kernels, Layered, Matrix};
use rayon::prelude::*;

/// The names of a learner's tensors in a checkpoint.
pub const PARTS: [&str; 3] = ["live", "means", "squares"];
const WEIGHT_DECAY: f32 = 0.01;
const WARM_UP_STEPS: f32 = 100.0;
const ROWS_A_TASK: usize = 64;

pub struct Learner<N> {
    pub network: N,
    pub means: N,
    pub squares: N,
    /// One for each worker.
    batches: Vec<Batch>,
    /// One for each layer.
    gradients: Vec<Strips>,
}

impl<N: Layered> Learner<N> {
    pub fn new(network: N) -> Self {
        let mut zeros = network.clone();
        for layer in zeros.layers_mut().0 {
            layer.values_mut().fill(0.0);
        }
        Learner::of([network, zeros.clone(), zeros])
    }

    pub fn of([network, means, squares]: [N; 3]) -> Self {
        Learner {
            network,
            means,
            squares,
            batches: Vec::new(),
            gradients: Vec::new(),
        }
    }

    /// The network, with a batch for each of so many workers.
    pub fn shares(&mut self, workers: usize) -> impl Iterator<Item = (&N, &mut Batch)> {
        self.batches.resize_with(workers, Batch::default);
        std::iter::repeat(&self.network).zip(&mut self.batches)
    }

    /// In the order of [`PARTS`].
    pub fn parts(&self) -> [&N; 3] {
        [&self.network, &self.means, &self.squares]
    }

    /// Learns from the batches, in the step of this number from 1.
    pub fn learn(&mut self, step: u64, rate: f32) {
        self.learn_unevenly(step, rate, |_| 1.0);
    }

    /// The rate of each row of the first layer is multiplied by its `factor`.
    pub fn learn_unevenly(&mut self, step: u64, rate: f32, factor: fn(usize) -> f32) {
        let rate = rate * (step as f32 / WARM_UP_STEPS).min(1.0);
        let correction = (1.0 - AdamStep::VARIANCE.powf(step as f32)).sqrt()
            / (1.0 - AdamStep::MOMENTUM.powf(step as f32));
        self.sum_gradients();
        self.update(|depth, row| AdamStep {
            rate: rate * correction * if depth == 0 { factor(row) } else { 1.0 },
            keep: 1.0 - rate * WEIGHT_DECAY,
        });
    }

    fn sum_gradients(&mut self) {
        let layers = self.network.layers();
        // The layers grow when the critic joins.
        let fits = |(gradient, layer): (&Strips, &Matrix)| gradient.strip(0).rows() == layer.rows();
        if self.gradients.is_empty() || !self.gradients.iter().zip(layers).all(fits) {
            let zeros = |layer: &Matrix| Strips::zeros(layer.rows(), layer.width());
            self.gradients = layers.iter().map(zeros).collect();
        }
        let mut tasks = Vec::new();
        for (depth, gradient) in self.gradients.iter_mut().enumerate() {
            let strips = gradient.strips_mut().iter_mut().enumerate();
            tasks.extend(strips.map(|(strip, sum)| (depth, strip, sum)));
        }
        let (kernels, tasks) = (Kernels::detect(), tasks.into_par_iter().with_max_len(1));
        tasks.for_each(|(depth, strip, sum)| {
            // Not quite zero, or the moments of unused rows would decay into slow subnormal numbers.
            sum.values_mut().fill(1e-12);
            for batch in &self.batches {
                batch.add_gradient(kernels, depth, strip, sum);
            }
        });
    }

    fn update(&mut self, step_of: impl Fn(usize, usize) -> AdamStep + Sync) {
        let (kernels, gradients) = (Kernels::detect(), &self.gradients);
        let (layers, rounded) = self.network.layers_mut();
        let layers = layers
            .iter_mut()
            .zip(self.means.layers_mut().0)
            .zip(self.squares.layers_mut().0);
        let chunk = ROWS_A_TASK * rounded.width();
        // The first layer's tasks come first, and use these up.
        let mut rounded = rounded.values_mut().chunks_mut(chunk);
        let mut tasks = Vec::new();
        for (depth, ((weights, means), squares)) in layers.enumerate() {
            let width = weights.width();
            let [weights, means, squares] = [weights, means, squares]
                .map(|all| all.values_mut().chunks_mut(ROWS_A_TASK * width));
            tasks.extend(
                weights
                    .zip(means)
                    .zip(squares)
                    .enumerate()
                    .map(|(task, rows)| (depth, width, task * ROWS_A_TASK, rows, rounded.next())),
            );
        }
        tasks.into_par_iter().with_max_len(1).for_each(
            |(depth, width, first_row, ((weights, means), squares), rounded)| {
                let mut gradient = Matrix::zeros(1, width);
                let rows = weights
                    .chunks_mut(width)
                    .zip(means.chunks_mut(width))
                    .zip(squares.chunks_mut(width));
                for (row, ((weights, means), squares)) in (first_row..).zip(rows) {
                    gradients[depth].read_row(row, gradient.values_mut());
                    let step = step_of(depth, row);
                    kernels.adam(step, gradient.values(), weights, means, squares);
                }
                if let Some(rounded) = rounded {
                    kernels.round(weights, rounded);
                }
            },
        );
    }
}
