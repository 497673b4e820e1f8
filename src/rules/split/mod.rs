//! Ways to split a hand into groups. `docs/splits.md` explains them.

mod classic;
mod search;
mod wild;

pub use classic::{CLASSIC_STAGES, Run, Stage, StageTrace, classic, classic_trace};
pub use search::{Prices, cheapest, fewest, with_wings};

use super::{Hand, Play};

/// What remains of the groups that `played` broke into. Groups that it took whole leave nothing.
pub fn left_broken(groups: &[Play], mut played: Hand) -> Hand {
    let mut largest_first: Vec<Hand> = groups.iter().map(|group| group.cards()).collect();
    largest_first.sort_by_key(|cards| std::cmp::Reverse(cards.len()));
    largest_first.retain(|&cards| {
        let whole = played.holds(cards);
        played -= if whole { cards } else { Hand::EMPTY };
        !whole
    });
    let remains = |&cards: &Hand| {
        let taken = cards.common(played);
        played -= taken;
        if taken.is_empty() {
            Hand::EMPTY
        } else {
            cards - taken
        }
    };
    largest_first.iter().rev().map(remains).sum()
}
