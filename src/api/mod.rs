//! The library's narrow front to the match, the splits and the solver. What is behind it is free to
//! change.

mod endgame;
pub mod split;
mod table;

pub use endgame::{Endgame, Solution, SolveError};
pub use table::Match;

use crate::content::Content;
use crate::rules::Rules;
use std::sync::LazyLock;

impl Rules {
    /// A built-in preset: `classic`, `competition`, `casual`, `no-shuffle`, `wild` or `two-player`.
    pub fn preset(name: &str) -> Option<Rules> {
        static BUILT_IN: LazyLock<Content> = LazyLock::new(Content::builtin);
        BUILT_IN.rules.get(name).map(|entry| entry.rules)
    }
}
