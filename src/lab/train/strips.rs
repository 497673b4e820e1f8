//! A matrix kept as narrow strips of columns.
//!
//! One strip of a gradient fits a core's own cache, so threads that take a strip each do not wait for memory.

use bots::net::{LANES, Matrix};

const WIDTH: usize = 2 * LANES;

pub struct Strips(Vec<Matrix>);

impl Strips {
    pub fn zeros(rows: usize, width: usize) -> Strips {
        let strip = |first: usize| Matrix::zeros(rows, WIDTH.min(width - first));
        Strips((0..width).step_by(WIDTH).map(strip).collect())
    }

    pub fn strip(&self, number: usize) -> &Matrix {
        &self.0[number]
    }

    pub fn strips_mut(&mut self) -> &mut [Matrix] {
        &mut self.0
    }

    /// Keeps the rows that it has.
    pub fn make_room_for(&mut self, rows: usize) {
        if rows <= self.0[0].rows() {
            return;
        }
        for strip in &mut self.0 {
            let mut larger = Matrix::zeros(2 * rows, strip.width());
            larger.values_mut()[..strip.values().len()].copy_from_slice(strip.values());
            *strip = larger;
        }
    }

    pub fn write_row(&mut self, row: usize, values: &[f32]) {
        for (strip, values) in self.0.iter_mut().zip(values.chunks(WIDTH)) {
            strip.row_mut(row).copy_from_slice(values);
        }
    }

    pub fn read_row(&self, row: usize, values: &mut [f32]) {
        for (strip, values) in self.0.iter().zip(values.chunks_mut(WIDTH)) {
            values.copy_from_slice(strip.row(row));
        }
    }
}
