//! The cheapest split of a hand into whole plays.

use super::{any_table, usual_table};
use crate::{Hand, Kind, Play, Rank, Rules, USUAL_HAND};

/// What a group adds to the cost of a split. Wings ride free.
pub trait Prices {
    fn price(&self, kind: Kind, top: Rank) -> i32;
}

/// Every play costs about the same; the small change keeps bombs whole and spends low cards as wings.
pub(super) struct OnePerPlay;

impl Prices for OnePerPlay {
    fn price(&self, kind: Kind, top: Rank) -> i32 {
        match kind {
            Kind::Single | Kind::Pair => 100_014 - top.index() as i32,
            _ if kind.is_bomb() => 99_000,
            _ => 100_000,
        }
    }
}

/// Whether the quick search knows all that these cards can make.
fn is_usual(hand: Hand, rules: &Rules) -> bool {
    rules.table.decks == 1
        && hand.len() <= USUAL_HAND
        && rules.naturals(hand) == hand
        && rules.kinds.are_usual()
}

/// A split into the fewest legal plays.
pub fn fewest(hand: Hand, rules: &Rules) -> Vec<Play> {
    cheapest(hand, rules, &OnePerPlay).0
}

/// The cheapest split, ascending by top card, and its cost.
pub fn cheapest(hand: Hand, rules: &Rules, prices: &impl Prices) -> (Vec<Play>, i32) {
    if is_usual(hand, rules) {
        usual_table::cheapest(hand, rules, prices)
    } else {
        any_table::cheapest(hand, rules, prices, &|_| true)
    }
}

/// The fewest plays that these groups make when those that can carry wings take singles and pairs.
/// A group that must have wings and finds none is broken up.
pub fn with_wings(groups: &[Play], rules: &Rules) -> Vec<Play> {
    let hand = groups.iter().map(|group| group.cards()).sum();
    if is_usual(hand, rules) {
        return usual_table::with_wings(groups, rules);
    }
    let is_kept = |body: Play| {
        let is_this = |group: &Play| {
            (group.rank(), group.span(), group.form().width())
                == (body.rank(), body.span(), body.form().width())
        };
        body.kind().is_small() || groups.iter().any(is_this)
    };
    any_table::cheapest(hand, rules, &OnePerPlay, &is_kept).0
}
