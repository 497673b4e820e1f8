//! The loops that all the network's time goes into, in vector code chosen at run time.

use super::sparse::{PART, PositivePlaces};
use super::{LANES, Matrix, Term};
use pulp::{Arch, Simd, WithSimd};

/// The first layer is summed in 16-bit steps of this size, which halves the memory that a decision reads.
const STEP: f32 = 1.0 / 512.0;

/// The weights of a rough layer are in steps of this size, and so reach 4.
pub const ROUGH_STEP: f32 = 1.0 / 8192.0;

/// One step of Adam with weight decay. `rate` already includes the bias correction.
#[derive(Clone, Copy)]
pub struct AdamStep {
    pub rate: f32,
    pub keep: f32,
}

impl AdamStep {
    pub const MOMENTUM: f32 = 0.9;
    pub const VARIANCE: f32 = 0.999;
    const EPSILON: f32 = 1e-3;
}

#[derive(Clone, Copy)]
pub struct Kernels(Arch);

impl Kernels {
    /// AVX-512, AVX2, NEON or plain loops: the best that this processor has.
    pub fn detect() -> Kernels {
        Kernels(Arch::new())
    }

    #[cfg(test)]
    pub fn every_available() -> Vec<Kernels> {
        let all = [Arch::Scalar, Arch::new()].into_iter();
        #[cfg(target_arch = "x86_64")]
        let all = all.chain(pulp::x86::V3::try_new().map(Arch::V3));
        all.map(Kernels).collect()
    }

    /// `sum += Σ weight × row`.
    pub fn add_rows(self, sum: &mut [f32], matrix: &Matrix, terms: &[Term]) {
        self.0.dispatch(AddRows { sum, matrix, terms });
    }

    /// For each term, `row += weight × vector`.
    pub fn add_to_rows(self, matrix: &mut Matrix, terms: &[Term], vector: &[f32]) {
        self.0.dispatch(AddToRows {
            matrix,
            terms,
            vector,
        });
    }

    /// `sum = start + Σ added − Σ removed`, in steps.
    pub fn add_steps(
        self,
        sum: &mut [i16],
        start: &[i16],
        matrix: &Matrix<i16>,
        added: &[Term],
        removed: &[Term],
    ) {
        self.0.dispatch(AddSteps {
            sum,
            start,
            matrix,
            added,
            removed,
        });
    }

    /// Rounds weights to whole steps.
    pub fn round(self, weights: &[f32], steps: &mut [i16]) {
        self.0.dispatch(Round { weights, steps });
    }

    /// Appends the positive values as terms for the rows from `first_row` on: a ReLU with a sparse output.
    pub fn positives<T: Number>(self, values: &[T], first_row: u32, terms: &mut Vec<Term>) {
        self.0.dispatch(Positives {
            values,
            first_row,
            terms,
        });
    }

    /// A ReLU and a whole layer in 16 bits, good to about 0.01. `rows` are in [`ROUGH_STEP`]s, and end with the bias.
    pub fn rough_layer(self, sums: &mut [i16], below: &[i16], rows: &[i16]) {
        self.0.dispatch(RoughLayer { sums, below, rows });
    }

    /// For each term, `out[row - first_row] = row · vector`.
    pub fn dot_rows(
        self,
        out: &mut [f32],
        first_row: u32,
        matrix: &Matrix,
        terms: &[Term],
        vector: &[f32],
    ) {
        self.0.dispatch(DotRows {
            out,
            first_row,
            matrix,
            terms,
            vector,
        });
    }

    pub fn adam(
        self,
        step: AdamStep,
        gradient: &[f32],
        weights: &mut [f32],
        means: &mut [f32],
        squares: &mut [f32],
    ) {
        self.0.dispatch(Adam {
            step,
            gradient,
            weights,
            means,
            squares,
        });
    }
}

struct AddRows<'a> {
    sum: &'a mut [f32],
    matrix: &'a Matrix,
    terms: &'a [Term],
}

impl WithSimd for AddRows<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let (sum, matrix) = (
            S::as_mut_simd_f32s(self.sum).0,
            S::as_simd_f32s(self.matrix.values()).0,
        );
        let done = match S::REGISTER_COUNT > 16 {
            true => add_blocks::<S, 16>(simd, sum, 0, matrix, self.terms),
            false => 0,
        };
        let done = add_blocks::<S, 8>(simd, sum, done, matrix, self.terms);
        let done = add_blocks::<S, 4>(simd, sum, done, matrix, self.terms);
        let done = add_blocks::<S, 2>(simd, sum, done, matrix, self.terms);
        add_blocks::<S, 1>(simd, sum, done, matrix, self.terms);
    }
}

/// Sums columns `N` vectors at a time, so that the running sums stay in registers. Returns the first column left.
#[inline(always)]
fn add_blocks<S: Simd, const N: usize>(
    simd: S,
    sum: &mut [S::f32s],
    mut column: usize,
    matrix: &[S::f32s],
    terms: &[Term],
) -> usize {
    let width = sum.len();
    while let Some(block) = sum[column..].first_chunk_mut::<N>() {
        let mut registers = *block;
        for term in terms {
            let (row, weight) = (
                &matrix[term.row as usize * width + column..][..N],
                simd.splat_f32s(term.weight),
            );
            for index in 0..N {
                registers[index] = simd.mul_add_e_f32s(row[index], weight, registers[index]);
            }
        }
        *block = registers;
        column += N;
    }
    column
}

struct AddToRows<'a> {
    matrix: &'a mut Matrix,
    terms: &'a [Term],
    vector: &'a [f32],
}

impl AddToRows<'_> {
    /// As [`add_blocks`], `N` numbers at a time.
    #[inline(always)]
    fn blocks<const N: usize>(&mut self, mut column: usize) -> usize {
        let (width, values) = (self.vector.len(), self.matrix.values_mut());
        while let Some(&registers) = self.vector[column..].first_chunk::<N>() {
            for &Term { row, weight } in self.terms {
                let row = &mut values[row as usize * width + column..][..N];
                let sums: [f32; N] =
                    std::array::from_fn(|lane| row[lane] + weight * registers[lane]);
                row.copy_from_slice(&sums);
            }
            column += N;
        }
        column
    }
}

impl WithSimd for AddToRows<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, _: S) {
        let done = self.blocks::<32>(0);
        self.blocks::<LANES>(done);
    }
}

struct AddSteps<'a> {
    sum: &'a mut [i16],
    start: &'a [i16],
    matrix: &'a Matrix<i16>,
    added: &'a [Term],
    removed: &'a [Term],
}

impl AddSteps<'_> {
    /// As [`add_blocks`], `N` numbers at a time.
    #[inline(always)]
    fn blocks<const N: usize>(&mut self, mut column: usize) -> usize {
        let (width, values) = (self.sum.len(), self.matrix.values());
        while let Some(start) = self.start[column..].first_chunk::<N>() {
            let mut registers = *start;
            let row = |term: &Term| &values[term.row as usize * width + column..][..N];
            for row in self.removed.iter().map(row) {
                registers = std::array::from_fn(|lane| registers[lane].saturating_sub(row[lane]));
            }
            for row in self.added.iter().map(row) {
                registers = std::array::from_fn(|lane| registers[lane].saturating_add(row[lane]));
            }
            self.sum[column..][..N].copy_from_slice(&registers);
            column += N;
        }
        column
    }
}

impl WithSimd for AddSteps<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, _: S) {
        let done = match size_of::<S::f32s>() == 64 {
            true => self.blocks::<256>(0),
            false => 0,
        };
        let done = self.blocks::<128>(done);
        self.blocks::<LANES>(done);
    }
}

struct Round<'a> {
    weights: &'a [f32],
    steps: &'a mut [i16],
}

impl WithSimd for Round<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) {
        // Adding this leaves the nearest whole number in the low bits; a cast would not be vectorised.
        const SHIFT: f32 = (3 << 22) as f32;
        for (steps, weight) in self.steps.iter_mut().zip(self.weights) {
            *steps =
                ((weight / STEP).clamp(i16::MIN.into(), i16::MAX.into()) + SHIFT).to_bits() as i16;
        }
    }
}

/// What a layer's sums are kept in.
pub trait Number: Copy + Default + PartialOrd {
    fn value(self) -> f32;
}

impl Number for f32 {
    fn value(self) -> f32 {
        self
    }
}

impl Number for i16 {
    fn value(self) -> f32 {
        f32::from(self) * STEP
    }
}

struct Positives<'a, T> {
    values: &'a [T],
    first_row: u32,
    terms: &'a mut Vec<Term>,
}

impl<T: Number> WithSimd for Positives<'_, T> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) {
        let mut places = PositivePlaces::new();
        for (index, part) in self.values.chunks(PART).enumerate() {
            let first_row = self.first_row + (index * PART) as u32;
            let term = |&place: &u16| Term {
                row: first_row + u32::from(place),
                weight: part[usize::from(place)].value(),
            };
            self.terms.extend(places.of(part).iter().map(term));
        }
    }
}

struct RoughLayer<'a> {
    sums: &'a mut [i16],
    below: &'a [i16],
    rows: &'a [i16],
}

impl RoughLayer<'_> {
    /// As [`add_blocks`], `N` numbers at a time.
    #[inline(always)]
    fn blocks<const N: usize>(&mut self, mut column: usize) -> usize {
        /// With this, the upper half of a product is in steps of the first layer.
        const SCALE: i16 = (65536.0 * ROUGH_STEP) as i16;
        let width = self.sums.len();
        while let Some(sums) = self.sums[column..].first_chunk_mut::<N>() {
            let (mut registers, mut terms) = ([0i16; N], 0);
            let mut add = |unit: usize, value: i16| {
                let row = &self.rows[unit * width + column..][..N];
                let value = i32::from(value.saturating_mul(SCALE));
                let product = |lane: usize| ((i32::from(row[lane]) * value) >> 16) as i16;
                registers = std::array::from_fn(|lane| registers[lane].wrapping_add(product(lane)));
                terms += 1;
            };
            let mut places = PositivePlaces::new();
            for (index, part) in self.below.chunks(PART).enumerate() {
                for &place in places.of(part) {
                    add(index * PART + usize::from(place), part[usize::from(place)]);
                }
            }
            add(self.below.len(), (1.0 / STEP) as i16);
            // Each product was rounded down, by half a step on average.
            *sums = registers.map(|sum| sum.wrapping_add(terms / 2));
            column += N;
        }
        column
    }
}

impl WithSimd for RoughLayer<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(mut self, _: S) {
        let done = self.blocks::<128>(0);
        self.blocks::<LANES>(done);
    }
}

struct DotRows<'a> {
    out: &'a mut [f32],
    first_row: u32,
    matrix: &'a Matrix,
    terms: &'a [Term],
    vector: &'a [f32],
}

impl WithSimd for DotRows<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) {
        let vector = S::as_simd_f32s(self.vector).0;
        for term in self.terms {
            let mut sum = simd.splat_f32s(0.0);
            for (&a, &b) in S::as_simd_f32s(self.matrix.row(term.row as usize))
                .0
                .iter()
                .zip(vector)
            {
                sum = simd.mul_add_e_f32s(a, b, sum);
            }
            self.out[(term.row - self.first_row) as usize] = simd.reduce_sum_f32s(sum);
        }
    }
}

struct Adam<'a> {
    step: AdamStep,
    gradient: &'a [f32],
    weights: &'a mut [f32],
    means: &'a mut [f32],
    squares: &'a mut [f32],
}

impl WithSimd for Adam<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) {
        let moments = self.means.iter_mut().zip(self.squares);
        for ((weight, &gradient), (mean, square)) in
            self.weights.iter_mut().zip(self.gradient).zip(moments)
        {
            *mean += (1.0 - AdamStep::MOMENTUM) * (gradient - *mean);
            *square += (1.0 - AdamStep::VARIANCE) * (gradient * gradient - *square);
            *weight = *weight * self.step.keep
                - self.step.rate * *mean / (square.sqrt() + AdamStep::EPSILON);
        }
    }
}
