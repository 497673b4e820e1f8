//! What the value network and the guesser have in common: sparse inputs, and later layers in blocks.

use super::{Kernels, LANES, Matrix, Term};
use rand::RngExt;
use rules::Rng;

/// Weights that can be trained and stored.
pub trait Layered: Clone + Send + Sync {
    fn layers(&self) -> &[Matrix];

    /// Also the first layer as it is summed. Whoever changes that layer rounds it again.
    fn layers_mut(&mut self) -> (&mut [Matrix], &mut Matrix<i16>);

    fn round(&mut self) {
        let (layers, rounded) = self.layers_mut();
        Kernels::detect().round(layers[0].values(), rounded.values_mut());
    }

    fn hidden(&self) -> Vec<usize> {
        let layers = self.layers();
        layers[..layers.len() - 1]
            .iter()
            .map(Matrix::width)
            .collect()
    }
}

/// Beyond the first layer, each block has a row for every unit below it, and then a bias.
pub fn zeros(inputs: usize, hidden: &[usize], blocks: usize) -> Vec<Matrix> {
    let rows = [inputs]
        .into_iter()
        .chain(hidden.iter().map(|width| blocks * (width + 1)));
    let shapes = rows.zip(hidden.iter().copied().chain([LANES]));
    shapes
        .map(|(rows, width)| Matrix::zeros(rows, width))
        .collect()
}

pub fn randomise(layers: &mut [Matrix], blocks: usize, rng: &mut Rng) {
    for (depth, layer) in layers.iter_mut().enumerate() {
        let reach = if depth == 0 {
            0.08
        } else {
            (3.0 * blocks as f32 / layer.rows() as f32).sqrt()
        };
        layer
            .values_mut()
            .fill_with(|| rng.random_range(-reach..reach));
    }
}

/// Working memory for going from the first layer's sums to the outputs.
pub struct Upper<'a> {
    layers: &'a [Matrix],
    pub blocks: usize,
    kernels: Kernels,
    sums: Vec<Matrix>,
}

impl<'a> Upper<'a> {
    pub fn new(weights: &'a impl Layered, blocks: usize, kernels: Kernels) -> Self {
        let layers = &weights.layers()[1..];
        let sums = layers.iter().map(|layer| Matrix::zeros(1, layer.width()));
        Upper {
            layers,
            blocks,
            kernels,
            sums: sums.collect(),
        }
    }

    /// The outputs by the rows of one block, from the sums of the layer numbered `done`.
    /// Each later layer's inputs are left in `inputs`, with the bias last.
    pub fn outputs(
        &mut self,
        (done, sums): (usize, &[i16]),
        block: usize,
        inputs: &mut [Vec<Term>],
    ) -> &[f32] {
        let layers = self.layers.iter().zip(&mut inputs[1..]).enumerate();
        for (depth, (layer, inputs)) in layers.skip(done) {
            let rows_a_block = (layer.rows() / self.blocks) as u32;
            let first_row = block as u32 * rows_a_block;
            inputs.clear();
            match depth.checked_sub(1).filter(|_| depth > done) {
                None => self.kernels.positives(sums, first_row, inputs),
                Some(below) => self
                    .kernels
                    .positives(self.sums[below].values(), first_row, inputs),
            }
            inputs.push(Term {
                row: first_row + rows_a_block - 1,
                weight: 1.0,
            });
            self.sums[depth].values_mut().fill(0.0);
            self.kernels
                .add_rows(self.sums[depth].values_mut(), layer, inputs);
        }
        self.sums[self.sums.len() - 1].values()
    }
}
