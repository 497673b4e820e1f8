//! The network's inputs. Each is a row of the first layer; a position and a candidate each switch on a few dozen.

pub mod guess;
pub mod hidden;
mod large;
mod order;
mod play;
mod rows;
mod shape;
pub mod stakes;
mod table;

pub use play::Context;
pub use rows::{FEATURES, FORMAT_1_END, FORMAT_2_END, FORMAT_3_END, STAKES_START, part};
pub use shape::Shape;
