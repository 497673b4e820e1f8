//! One worker's samples for one step, and their gradients.
//!
//! No gradient matrix is ever built. A batch keeps each sample's inputs and error signal for every layer, and indexes
//! them by row; the gradient of a row is then one weighted sum of error signals, made just before the row is updated.

use bots::net::{Kernels, Matrix, Term};

#[derive(Default)]
pub struct Batch {
    layers: Vec<LayerBatch>,
    samples: usize,
}

struct LayerBatch {
    /// Sample `s` has the inputs `inputs[input_starts[s]..input_starts[s + 1]]`.
    inputs: Vec<Term>,
    input_starts: Vec<usize>,
    /// A row for each sample: the loss's derivative by this layer's sums.
    errors: Matrix,
    /// The same inputs grouped by row, each naming its sample.
    uses: Vec<Term>,
    use_starts: Vec<usize>,
}

impl LayerBatch {
    fn inputs_of(&self, sample: usize) -> &[Term] {
        &self.inputs[self.input_starts[sample]..self.input_starts[sample + 1]]
    }
}

impl Batch {
    pub fn clear(&mut self, layers: &[Matrix]) {
        self.samples = 0;
        for layer in &layers[self.layers.len()..] {
            let errors = Matrix::zeros(64, layer.width());
            self.layers.push(LayerBatch {
                inputs: vec![],
                input_starts: vec![0],
                errors,
                uses: vec![],
                use_starts: vec![],
            });
        }
        for layer in &mut self.layers {
            layer.inputs.clear();
            layer.input_starts.truncate(1);
        }
    }

    /// Keeps a forward pass, and returns the sample's number.
    pub fn add(&mut self, inputs: &[Vec<Term>]) -> usize {
        for (layer, inputs) in self.layers.iter_mut().zip(inputs) {
            layer.inputs.extend_from_slice(inputs);
            layer.input_starts.push(layer.inputs.len());
            if layer.errors.rows() == self.samples {
                let mut larger = Matrix::zeros(2 * self.samples, layer.errors.width());
                larger.values_mut()[..layer.errors.values().len()]
                    .copy_from_slice(layer.errors.values());
                layer.errors = larger;
            }
        }
        self.samples += 1;
        self.samples - 1
    }

    /// Sends the derivative by the outputs back through the layers.
    pub fn backward(
        &mut self,
        kernels: Kernels,
        layers: &[Matrix],
        sample: usize,
        output_errors: &[f32],
    ) {
        for layer in &mut self.layers {
            layer.errors.row_mut(sample).fill(0.0);
        }
        let top = self.layers.len() - 1;
        self.layers[top].errors.row_mut(sample)[..output_errors.len()]
            .copy_from_slice(output_errors);
        for depth in (1..=top).rev() {
            let (lower, upper) = self.layers.split_at_mut(depth);
            let Some((bias, units)) = upper[0].inputs_of(sample).split_last() else {
                continue;
            };
            let below = lower[depth - 1].errors.row_mut(sample);
            kernels.dot_rows(
                below,
                bias.row - below.len() as u32,
                &layers[depth],
                units,
                upper[0].errors.row(sample),
            );
        }
    }

    /// Groups the inputs by row, with a counting sort.
    pub fn index(&mut self, layers: &[Matrix]) {
        for (layer, weights) in self.layers.iter_mut().zip(layers) {
            let starts = &mut layer.use_starts;
            starts.clear();
            starts.resize(weights.rows() + 2, 0);
            for input in &layer.inputs {
                starts[input.row as usize + 2] += 1;
            }
            for row in 2..starts.len() {
                starts[row] += starts[row - 1];
            }
            layer.uses.resize(layer.inputs.len(), Term::default());
            for (sample, span) in layer.input_starts.windows(2).enumerate() {
                for input in &layer.inputs[span[0]..span[1]] {
                    let place = &mut starts[input.row as usize + 1];
                    layer.uses[*place] = Term {
                        row: sample as u32,
                        weight: input.weight,
                    };
                    *place += 1;
                }
            }
        }
    }

    pub fn add_gradient(&self, kernels: Kernels, depth: usize, row: usize, gradient: &mut [f32]) {
        let layer = &self.layers[depth];
        let uses = &layer.uses[layer.use_starts[row]..layer.use_starts[row + 1]];
        if !uses.is_empty() {
            kernels.add_rows(gradient, &layer.errors, uses);
        }
    }
}
