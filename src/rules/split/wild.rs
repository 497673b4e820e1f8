//! Where the wilds go in the classic split.

use super::classic::Run;
use crate::{Hand, Kind, Play, Rank, Ranks, Rules, wild::paid_from};

/// The classic split's stage for wilds, on the cards that made no bomb or chain.
pub(super) fn classic_stage(mut hand: Hand, rules: &Rules) -> Vec<Run> {
    let mut runs = Vec::new();
    while let Some(group) = best_use(hand, rules) {
        hand -= group.cards();
        runs.push(Run {
            cards: group.cards(),
            taken: Some(group),
        });
    }
    runs
}

/// The pure bomb; a soft bomb from a triple; a straight from singles; a triple; a pair.
fn best_use(hand: Hand, rules: &Rules) -> Option<Play> {
    let (naturals, wilds) = (rules.naturals(hand), rules.wilds_in(hand));
    if wilds.is_empty() {
        return None;
    }
    let made = |kind: Kind, low: Rank, span: usize| {
        let is_free = rules.allows(kind) && !rules.must_go_last(kind);
        paid_from(hand, Play::bare(kind, low, span), rules).filter(|_| is_free)
    };
    let held = |copies: usize| naturals.exactly(copies) & Ranks::UP_TO_TWO;
    let straight = || {
        let singles_used = |play: &Play| (held(1) & play.shown().ranks()).size();
        let pairs_broken = |play: &Play| (naturals.at_least(2) & play.shown().ranks()).size();
        // A wild could make a pair of any one single, so in a straight it must do better.
        let gain =
            |play: &Play| singles_used(play) as i32 - (pairs_broken(play) + play.wilds()) as i32;
        (rules.shortest(Kind::Straight)..=rules.longest(Kind::Straight))
            .flat_map(|span| {
                rules
                    .chain_ranks(Kind::Straight)
                    .chain_starts(span)
                    .map(move |low| (low, span))
            })
            .filter_map(|(low, span)| made(Kind::Straight, low, span))
            .filter(|play| play.wilds() > 0 && gain(play) >= 2)
            .max_by_key(gain)
    };
    wilds
        .at_least(4)
        .lowest()
        .and_then(|wild| made(Kind::Bomb, wild, 1))
        .or_else(|| made(Kind::Bomb, held(3).highest()?, 1))
        .or_else(straight)
        .or_else(|| made(Kind::Triple, held(2).lowest()?, 1))
        .or_else(|| made(Kind::Pair, held(1).lowest()?, 1))
}
