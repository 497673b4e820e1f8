//! Ways to split a hand into groups. `docs/splits.md` explains them.

mod any_table;
mod bodies;
mod bounds;
mod cheapest;
mod classic;
mod grouped;
mod stage;
mod usual_table;
mod wild;

pub use cheapest::{Prices, cheapest, fewest, with_wings};
pub use classic::{Run, StageTrace, classic, classic_trace};
pub use grouped::{Grouped, shares};
pub use stage::{CLASSIC_STAGES, MOST_STAGES, Stage};
