//! Rows of numbers, laid out for vector code.

/// Every row is a whole number of the widest vectors.
pub const LANES: usize = 16;
const CACHE_LINE: usize = 64;

/// One row of a matrix, and how much of it to take.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Term {
    pub row: u32,
    pub weight: f32,
}

/// A row-major matrix that starts on a cache line.
pub struct Matrix<T = f32> {
    storage: Vec<T>,
    start: usize,
    rows: usize,
    width: usize,
}

impl<T: Copy + Default> Matrix<T> {
    pub fn zeros(rows: usize, width: usize) -> Self {
        let slack = CACHE_LINE / size_of::<T>();
        let storage = vec![T::default(); rows * width + slack];
        let start = storage.as_ptr().align_offset(CACHE_LINE).min(slack);
        Matrix {
            storage,
            start,
            rows,
            width,
        }
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn values(&self) -> &[T] {
        &self.storage[self.start..][..self.rows * self.width]
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.storage[self.start..][..self.rows * self.width]
    }

    pub fn row(&self, row: usize) -> &[T] {
        &self.storage[self.start + row * self.width..][..self.width]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.storage[self.start + row * self.width..][..self.width]
    }

    pub fn row_and_next(&mut self, row: usize) -> (&mut [T], &mut [T]) {
        let both = &mut self.storage[self.start + row * self.width..][..2 * self.width];
        both.split_at_mut(self.width)
    }
}

impl<T: Copy + Default> Clone for Matrix<T> {
    fn clone(&self) -> Self {
        let mut copy = Matrix::zeros(self.rows, self.width);
        copy.values_mut().copy_from_slice(self.values());
        copy
    }
}
