//! Helping a person pick cards: what a selection is, and what a drag means.

use super::{Hand, Illegal, Play, Rules, classify, legal_plays, readings};
use std::cmp::Reverse;

/// The readings of `cards`, out of `hand`, that may be played now, the likeliest first; never empty.
pub fn playable(
    cards: Hand,
    hand: Hand,
    to_beat: Option<Play>,
    rules: &Rules,
) -> Result<Vec<Play>, Illegal> {
    classify(cards, rules).map_err(Illegal::NotAPlay)?;
    let mut plays = readings(cards, rules);
    plays.retain(|play| cards == hand || !rules.must_go_last(play.kind()));
    if plays.is_empty() {
        return Err(Illegal::MustGoLast);
    }
    plays.retain(|play| to_beat.is_none_or(|table| play.beats(table)));
    plays.sort_by_key(|play| to_beat.is_some_and(|table| !play.same_shape(table)));
    match to_beat {
        Some(table) if plays.is_empty() => Err(Illegal::DoesNotBeat(table)),
        _ => Ok(plays),
    }
}

/// What a drag across `swept` selects: a chain in it if the cards are no play as they stand, else all of them.
pub fn from_drag(swept: Hand, to_beat: Option<Play>, rules: &Rules) -> Hand {
    if classify(swept, rules).is_ok() {
        return swept;
    }
    let chains = |to_beat: Option<Play>| {
        let mut plays = legal_plays(swept, to_beat, rules);
        plays.retain(|play| play.kind().is_chain() && play.wings().is_empty());
        plays.into_iter()
    };
    let answer = to_beat.and_then(|_| chains(to_beat).min_by_key(|play| play.wilds()));
    let longest =
        || chains(None).max_by_key(|play| (play.span(), play.cards().len(), Reverse(play.wilds())));
    answer.or_else(longest).map_or(swept, Play::cards)
}
