//! Matches, training and measurements.

pub mod arena;
pub mod bench;
pub mod comparison;
pub mod debug;
pub mod duplicate;
pub mod splits;
pub mod stats;
pub mod train;
