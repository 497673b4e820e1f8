//! Move generation. It feeds a listener and allocates nothing.

use super::{Hand, Kind, Play, Rank, Ranks, Rules, Turn, wild};

/// Calls `visit` with every play in `hand` that may be led, or that beats `to_beat`; once for each reading.
pub fn for_each_play(
    hand: Hand,
    to_beat: Option<Play>,
    rules: &Rules,
    mut visit: impl FnMut(Play),
) {
    let visit = &mut visit;
    if let Some(wild) = rules.wild
        && (hand.count(wild) > 0 || to_beat.is_some_and(|table| table.kind().is_bomb()))
    {
        return wild::for_each_play(hand, to_beat, wild, rules, visit);
    }
    match to_beat {
        None => {
            let has_triple = !hand.at_least(3).is_empty();
            for kind in Kind::ALL
                .into_iter()
                .filter(|kind| has_triple || kind.width() < 3)
            {
                let mut len = rules.shortest(kind);
                while of_shape(hand, kind, len, Ranks::ALL, rules, visit) && kind.is_chain() {
                    len += 1;
                }
            }
        }
        Some(table) if table.kind() == Kind::Rocket => {}
        Some(table) => {
            let higher = Ranks::above(table.rank());
            // Most turns answer one of the first two, and a constant shape compiles to far less.
            match table.kind() {
                Kind::Single => of_shape(hand, Kind::Single, 1, higher, rules, visit),
                Kind::Pair => of_shape(hand, Kind::Pair, 1, higher, rules, visit),
                kind => of_shape(hand, kind, table.span(), higher, rules, visit),
            };
            if table.kind() != Kind::Bomb {
                of_shape(hand, Kind::Bomb, 1, Ranks::ALL, rules, visit);
            }
            of_shape(hand, Kind::Rocket, 1, Ranks::ALL, rules, visit);
        }
    }
}

pub fn legal_plays(hand: Hand, to_beat: Option<Play>, rules: &Rules) -> Vec<Play> {
    let mut plays = Vec::new();
    for_each_play(hand, to_beat, rules, |play| plays.push(play));
    plays
}

/// Refills `turns` with every legal play, then the pass if there is a play to beat.
pub fn legal_turns(hand: Hand, to_beat: Option<Play>, rules: &Rules, turns: &mut Vec<Turn>) {
    turns.clear();
    for_each_play(hand, to_beat, rules, |play| turns.push(Some(play)));
    if to_beat.is_some() {
        turns.push(None);
    }
}

/// Visits the plays of one shape whose body starts in `from`. Returns whether there was such a body.
#[inline(always)]
fn of_shape(
    hand: Hand,
    kind: Kind,
    len: usize,
    from: Ranks,
    rules: &Rules,
    visit: &mut impl FnMut(Play),
) -> bool {
    if !rules.allows(kind) {
        return false;
    }
    if kind == Kind::Rocket {
        if hand.holds(Hand::ROCKET) {
            visit(Play::rocket());
        }
        return false;
    }
    let starts = from & hand.bodies(kind, len, rules.chainable());
    if rules.must_go_last(kind) && hand.len() != kind.width() * len {
        return !starts.is_empty();
    }
    for rank in starts {
        let body = Play::bare(kind, rank, len);
        if kind.wing_width() == 0 {
            visit(body);
        } else {
            for_each_winged(body, kind, hand - body.cards(), rules, visit);
        }
    }
    !starts.is_empty()
}

/// Visits every legal way to make a `kind` from `body` and wings out of `spare`, lowest wings first.
pub(super) fn for_each_winged(
    body: Play,
    kind: Kind,
    spare: Hand,
    rules: &Rules,
    visit: &mut impl FnMut(Play),
) {
    if kind.wing_count(body.span()) == 1 {
        // All that the wing rules ask of a lone wing is another rank.
        let width = kind.wing_width();
        for rank in spare.at_least(width).filter(|&rank| rank != body.rank()) {
            visit(Play::new(
                kind,
                body.rank(),
                body.span(),
                Hand::of(rank, width),
            ));
        }
        return;
    }
    let mut offer = |wings: Hand| {
        let play = Play::new(kind, body.rank(), body.span(), wings);
        if rules.allows_wings(play) {
            visit(play);
        }
    };
    choose_wings(
        spare,
        kind.wing_width(),
        kind.wing_count(body.span()),
        Rank::THREE,
        Hand::EMPTY,
        &mut offer,
    );
}

fn choose_wings(
    spare: Hand,
    width: usize,
    needed: usize,
    from: Rank,
    chosen: Hand,
    offer: &mut impl FnMut(Hand),
) {
    if needed == 0 {
        return offer(chosen);
    }
    for rank in spare.at_least(width) & Ranks::starting_at(from) {
        let wing = Hand::of(rank, width);
        choose_wings(spare - wing, width, needed - 1, rank, chosen + wing, offer);
    }
}
