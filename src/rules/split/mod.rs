//! Ways to split a hand into groups. `docs/splits.md` explains them.

mod classic;
mod grouped;
mod search;
mod wild;

pub use classic::{CLASSIC_STAGES, Run, Stage, StageTrace, classic, classic_trace};
pub use grouped::{Grouped, shares};
pub use search::{Prices, cheapest, fewest, with_wings};
