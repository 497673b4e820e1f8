//! The debugger without its window: lines of play that fork, conditions to stop at, and what bots
//! make of one moment.

mod branch;
mod draft;
mod insight;
mod stop;
#[cfg(test)]
mod tests;

pub use branch::{Branch, Lineage, Seated};
pub use draft::{BadDraft, Draft};
pub use insight::{Belief, Opinion, beliefs, cost, opinions};
pub use stop::{Condition, MOST_DEALS, Stop, run_through_new_deals, run_until};
