//! Wild cards (癞子): what a selection can stand for, and every play that a hand can make.
//!
//! A wild stands for any rank from 3 to 2, and wilds with no other card are their own rank.
//! Readings that differ only in what a wing stands for are one, so each is built by [`read_as`].

use super::{Hand, Kind, Play, Rank, Ranks, Rules};

/// The ranks that a wild can stand for.
const STAND_INS: usize = Rank::TWO.index() + 1;

/// The lowest rank of each body of this kind and span that `hand` can make, wilds included.
pub(super) fn bodies(hand: Hand, kind: Kind, span: usize, wild: Rank, rules: &Rules) -> Ranks {
    let (naturals, wilds) = hand.set_apart(wild);
    let natural_bodies = naturals.bodies(kind, span, rules.chainable());
    if wilds == 0 || hand.len() < kind.size(span) {
        return natural_bodies;
    }
    let starts = if kind.is_chain() {
        rules.chainable().chain_starts(span)
    } else {
        Ranks::UP_TO_TWO
    };
    let can_be_made = |&low: &Rank| {
        let body = Play::bare(kind, low, span).cards();
        let lacking = naturals.lacking(body);
        let is_only_wilds = lacking == body && kind.wing_width() == 0;
        lacking.len() <= wilds && (!is_only_wilds || body == Hand::of(wild, body.len()))
    };
    natural_bodies | starts.filter(can_be_made).collect::<Hand>().ranks()
}

/// Every pattern that the cards can stand for, before bans and lengths are checked.
pub(super) fn shapes(cards: Hand, wild: Rank, rules: &Rules) -> Vec<Play> {
    let mut plays = Vec::new();
    for kind in Kind::ALL.into_iter().filter(|&kind| kind != Kind::Rocket) {
        let Some(span) = kind.span_of(cards.len()).filter(|&span| span <= STAND_INS) else {
            continue;
        };
        let reading = |low: Rank| read_as(cards, Play::bare(kind, low, span), wild, rules);
        plays.extend(bodies(cards, kind, span, wild, rules).filter_map(reading));
    }
    plays
}

/// `spent` as a play with the kind and body of `shape`, if it can be one. It has the right size.
fn read_as(spent: Hand, shape: Play, wild: Rank, rules: &Rules) -> Option<Play> {
    let (naturals, wilds) = spent.set_apart(wild);
    if naturals.is_empty() && spent != shape.body() {
        return None;
    }
    let lacking = naturals.lacking(shape.body());
    let mut wings = naturals + lacking - shape.body();
    let mut spare_wilds = wilds.checked_sub(lacking.len())?;
    if shape.kind().wing_width() == 2 {
        spare_wilds = spare_wilds.checked_sub(wings.odd().size())?;
        wings += wings.odd().times(1);
    }
    let shown = add_wild_wings(shape, wings, spare_wilds, wild, 0, rules)?;
    Some(shown.paid_with(spent, wild))
}

/// Finds ranks for the wilds that are whole wings: their own if it will do, else the next ones up.
fn add_wild_wings(
    shape: Play,
    wings: Hand,
    wilds: usize,
    wild: Rank,
    first_step: usize,
    rules: &Rules,
) -> Option<Play> {
    let play = Play::new(shape.kind(), shape.rank(), shape.span(), wings);
    if !Hand::DECK.holds(play.cards()) || !rules.allows_among_wings(play) {
        return None;
    }
    if wilds == 0 {
        return rules.allows_wings(play).then_some(play);
    }
    let width = shape.kind().wing_width();
    (first_step..STAND_INS).find_map(|step| {
        let wing = Hand::of(Rank::at((wild.index() + step) % STAND_INS), width);
        add_wild_wings(shape, wings + wing, wilds - width, wild, step, rules)
    })
}

/// As [`super::for_each_play`]. For each body, the plays that spend the fewest wilds on it come first.
pub(super) fn for_each_play(
    hand: Hand,
    to_beat: Option<Play>,
    wild: Rank,
    rules: &Rules,
    visit: &mut dyn FnMut(Play),
) {
    let mut offer = |play: Play| {
        if to_beat.is_none_or(|table| play.beats(table)) {
            visit(play);
        }
    };
    let mut of_shape = |kind: Kind, span: usize, from: Ranks| {
        if !rules.allows(kind) || hand.len() < kind.size(span) {
            return false;
        }
        let starts = from & bodies(hand, kind, span, wild, rules);
        if !rules.must_go_last(kind) || hand.len() == kind.size(span) {
            for low in starts {
                with_body(hand, Play::bare(kind, low, span), wild, rules, &mut offer);
            }
        }
        !starts.is_empty()
    };
    match to_beat {
        None => {
            for kind in Kind::ALL.into_iter().filter(|kind| !kind.is_bomb()) {
                let mut span = rules.shortest(kind);
                while of_shape(kind, span, Ranks::ALL) && kind.is_chain() {
                    span += 1;
                }
            }
        }
        Some(table) if table.kind().is_bomb() => {}
        Some(table) => _ = of_shape(table.kind(), table.span(), Ranks::above(table.rank())),
    }
    of_shape(Kind::Bomb, 1, Ranks::ALL);
    if hand.holds(Hand::ROCKET) && rules.allows(Kind::Rocket) {
        offer(Play::rocket());
    }
}

/// Visits each selection that reads as `shape`. A wild may replace a card that the hand holds.
fn with_body(hand: Hand, shape: Play, wild: Rank, rules: &Rules, visit: &mut impl FnMut(Play)) {
    let (naturals, wilds) = hand.set_apart(wild);
    let lacking = naturals.lacking(shape.body());
    let held = shape.body() - lacking;
    for replaced in 0..=wilds - lacking.len() {
        for_each_part(held, replaced, replaced, &mut |kept: Hand| {
            let body = held - kept + Hand::of(wild, lacking.len() + replaced);
            // A kept card that went as a wing would make the same selection as one in the body.
            let spare = (hand - body).only(Ranks::ALL - kept.ranks());
            for_each_winged(body, shape, spare, wild, rules, visit);
        });
    }
}

/// Visits every way to make `shape` from the cards `body` and wings out of `spare`.
pub(super) fn for_each_winged(
    body: Hand,
    shape: Play,
    spare: Hand,
    wild: Rank,
    rules: &Rules,
    visit: &mut impl FnMut(Play),
) {
    let (naturals, wilds) = spare.set_apart(wild);
    let size = shape.kind().size(shape.span()) - body.len();
    for wild_wings in 0..=wilds.min(size) {
        // In a pair, each odd card needs a wild beside it.
        let most_odd = match shape.kind().wing_width() {
            2 => wild_wings,
            _ => size,
        };
        for_each_part(naturals, size - wild_wings, most_odd, &mut |wings: Hand| {
            let spent = body + wings + Hand::of(wild, wild_wings);
            if let Some(play) = read_as(spent, shape, wild, rules) {
                visit(play);
            }
        });
    }
}

/// Visits each choice of `size` cards of `hand` that has at most `most_odd` ranks an odd number of times.
fn for_each_part(hand: Hand, size: usize, most_odd: usize, visit: &mut impl FnMut(Hand)) {
    fn extend(part: Hand, rest: Hand, size: usize, most_odd: usize, visit: &mut impl FnMut(Hand)) {
        if part.len() == size {
            return visit(part);
        }
        for rank in rest.ranks() {
            let higher = rest.only(Ranks::above(rank));
            for copies in 1..=rest.count(rank).min(size - part.len()) {
                let longer = part + Hand::of(rank, copies);
                if longer.odd().size() <= most_odd && longer.len() + higher.len() >= size {
                    extend(longer, higher, size, most_odd, visit);
                }
            }
        }
    }
    extend(Hand::EMPTY, hand, size, most_odd, visit);
}
