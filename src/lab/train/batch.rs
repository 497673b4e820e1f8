//! One worker's samples for one step: each sample's inputs and error signal, for every layer.

use super::strips::Strips;
use bots::net::{Kernels, Matrix, Term};

#[derive(Default)]
pub struct Batch {
    layers: Vec<LayerBatch>,
    samples: usize,
    /// The errors of the layer that [`Self::backward`] has reached, and of the one below it.
    passing: [Vec<f32>; 2],
}

struct LayerBatch {
    /// Sample `s` has the inputs `inputs[input_starts[s]..input_starts[s + 1]]`.
    inputs: Vec<Term>,
    input_starts: Vec<usize>,
    /// A row for each sample: the loss's derivative by this layer's sums.
    errors: Strips,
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
            self.layers.push(LayerBatch {
                inputs: vec![],
                input_starts: vec![0],
                errors: Strips::zeros(64, layer.width()),
            });
        }
        for layer in &mut self.layers {
            layer.inputs.clear();
            layer.input_starts.truncate(1);
        }
    }

    /// Keeps a forward pass, and returns the sample's number. Each sample needs one call of [`Self::backward`].
    pub fn add(&mut self, inputs: &[Vec<Term>]) -> usize {
        self.samples += 1;
        for (layer, inputs) in self.layers.iter_mut().zip(inputs) {
            layer.inputs.extend_from_slice(inputs);
            layer.input_starts.push(layer.inputs.len());
            layer.errors.make_room_for(self.samples);
        }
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
        let [errors, below] = &mut self.passing;
        errors.clear();
        errors.extend_from_slice(output_errors);
        errors.resize(layers[layers.len() - 1].width(), 0.0);
        for (depth, layer) in self.layers.iter_mut().enumerate().rev() {
            layer.errors.write_row(sample, errors);
            if let Some((bias, units)) = layer.inputs_of(sample).split_last().filter(|_| depth > 0)
            {
                below.clear();
                below.resize(layers[depth - 1].width(), 0.0);
                let first_row = bias.row - below.len() as u32;
                kernels.dot_rows(below, first_row, &layers[depth], units, errors);
                std::mem::swap(errors, below);
            }
        }
    }

    /// Adds to one strip of a layer's gradient.
    pub fn add_gradient(&self, kernels: Kernels, depth: usize, strip: usize, sum: &mut Matrix) {
        let layer = &self.layers[depth];
        let errors = layer.errors.strip(strip);
        for sample in 0..self.samples {
            kernels.add_to_rows(sum, layer.inputs_of(sample), errors.row(sample));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::RngExt;
    use rules::seeded_rng;

    /// The first output of a plain network, and each layer's inputs.
    fn forward(layers: &[Matrix], rows: [u32; 2]) -> (f32, Vec<Vec<Term>>) {
        let mut inputs = vec![rows.map(|row| Term { row, weight: 1.0 }).to_vec()];
        let mut first = 0.0;
        for (depth, layer) in layers.iter().enumerate() {
            let part = |term: &Term, unit: usize| term.weight * layer.row(term.row as usize)[unit];
            let sum = |unit| inputs[depth].iter().map(|it| part(it, unit)).sum::<f32>();
            let sums: Vec<f32> = (0..layer.width()).map(sum).collect();
            first = sums[0];
            let units = (0..).zip(sums.into_iter().chain([1.0]));
            let terms = units.map(|(row, weight)| Term { row, weight });
            let positive = terms.filter(|term| term.weight > 0.0).collect();
            inputs.push(positive);
        }
        (first, inputs)
    }

    #[test]
    fn a_gradient_is_what_a_small_change_of_each_weight_shows() {
        const NUDGE: f32 = 1.0 / 1024.0;
        let (rng, kernels) = (&mut seeded_rng(0, 0), Kernels::detect());
        // A strip and a half wide, with more samples than a batch starts with room for.
        let mut layers = [(5, 48), (49, 16)].map(|(rows, width)| Matrix::zeros(rows, width));
        for weight in layers.iter_mut().flat_map(Matrix::values_mut) {
            // No two add up to nothing, so a nudge switches no unit on or off.
            *weight = rng.random_range(-8..8) as f32 / 8.0 + 1.0 / 32.0;
        }
        let sample = |number: u32| ([number % 5, number % 3], (number % 7) as f32 - 2.0);
        let samples: Vec<([u32; 2], f32)> = (0..70).map(sample).collect();
        let mut batch = Batch::default();
        batch.clear(&layers);
        for &(rows, _) in &samples {
            batch.add(&forward(&layers, rows).1);
        }
        for (number, &(_, error)) in samples.iter().enumerate().rev() {
            batch.backward(kernels, &layers, number, &[error]);
        }

        for (depth, layer) in layers.iter().enumerate() {
            let mut gradient = Strips::zeros(layer.rows(), layer.width());
            for (strip, sum) in gradient.strips_mut().iter_mut().enumerate() {
                batch.add_gradient(kernels, depth, strip, sum);
            }
            let mut found = vec![0.0; layer.width()];
            for row in 0..layer.rows() {
                gradient.read_row(row, &mut found);
                for (unit, found) in found.iter().enumerate() {
                    let mut nudged = layers.clone();
                    nudged[depth].row_mut(row)[unit] += NUDGE;
                    let change = |&(rows, error): &([u32; 2], f32)| {
                        error * (forward(&nudged, rows).0 - forward(&layers, rows).0)
                    };
                    let wanted = samples.iter().map(change).sum::<f32>() / NUDGE;
                    assert!((found - wanted).abs() < 1e-3, "{depth} {row} {unit}");
                }
            }
        }
    }
}
