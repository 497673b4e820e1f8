//! Wild cards (癞子): what a selection can stand for, and every play that a hand can make.
//!
//! A wild stands for any rank from 3 to 2. Wilds with no other card keep their own ranks, or make a bomb.
//! Readings that differ only in what a wing stands for are one, so each is built by [`read_as`].

use super::{Form, Hand, Kind, Play, Rank, Ranks, Rules, moves};

/// The ranks that a wild can stand for.
const STAND_INS: usize = Rank::TWO.index() + 1;

/// The lowest rank of each body of this form that `hand` can make, wilds included.
pub(super) fn bodies(hand: Hand, form: Form, rules: &Rules) -> Ranks {
    let (kind, naturals, wilds) = (form.kind, rules.naturals(hand), rules.wilds_in(hand));
    let natural_bodies = naturals.bodies(form, rules.chain_ranks(kind));
    if wilds.is_empty() || hand.len() < form.size() {
        return natural_bodies;
    }
    let starts = if kind.is_chain() {
        rules.chain_ranks(kind).chain_starts(form.span())
    } else {
        Ranks::UP_TO_TWO
    };
    let can_be_made = |&low: &Rank| {
        let body = Play::body_of(form, low).cards();
        let lacking = naturals.lacking(body);
        let is_only_wilds = lacking == body && kind.wing_width() == 0;
        let stands_alone = wilds.holds(body) || kind == Kind::Bomb && wilds.count(low) > 0;
        lacking.len() <= wilds.len() && (!is_only_wilds || stands_alone)
    };
    natural_bodies | starts.filter(can_be_made).collect::<Hand>().ranks()
}

/// A body with no wings, made of the hand's natural cards as far as they go and of wilds for the rest.
pub(super) fn paid_from(hand: Hand, body: Play, rules: &Rules) -> Option<Play> {
    // A wild that can be its own rank is.
    let own = hand.common(body.cards());
    let (spare, needed) = (rules.wilds_in(hand - own), own.lacking(body.cards()).len());
    // The scarcer rank goes first, since wilds that are left over only make a group with their like.
    let mut ranks: Vec<Rank> = spare.cards().collect();
    ranks.sort_by_key(|&rank| spare.count(rank));
    let spent = own + ranks.get(..needed)?.iter().copied().collect();
    if rules.naturals(spent).is_empty() && body.kind() == Kind::Bomb {
        return Some(Play::bomb_of_wilds(spent));
    }
    read_as(spent, body, rules)
}

/// Every pattern that the cards can stand for, before bans and lengths are checked.
pub(super) fn shapes(cards: Hand, rules: &Rules) -> Vec<Play> {
    let mut plays = Vec::new();
    for form in super::reading::forms_of_size(cards.len(), rules) {
        let reading = |low: Rank| read_as(cards, Play::body_of(form, low), rules);
        plays.extend(bodies(cards, form, rules).filter_map(reading));
    }
    plays
}

/// `spent` as a play with this body, if it can be one. It has the right size.
#[inline]
pub(super) fn read_as(spent: Hand, body: Play, rules: &Rules) -> Option<Play> {
    let (kind, naturals) = (body.kind(), rules.naturals(spent));
    let wilds = spent - naturals;
    if naturals.is_empty() && kind == Kind::Bomb {
        return Some(Play::bomb_of_wilds(spent)).filter(|bomb| bomb.rank() == body.rank());
    }
    if spent.holds(body.cards()) {
        let as_they_are = body.carrying(spent - body.cards());
        let has_whole_wings = kind.wing_width() != 2 || as_they_are.wings().odd().is_empty();
        if has_whole_wings && rules.allows_wings(as_they_are) {
            return Some(as_they_are.paid_with(spent, wilds));
        }
    }
    let own_rank = wilds.ranks().lowest().filter(|_| !naturals.is_empty())?;
    let lacking = naturals.lacking(body.cards());
    let mut spare_wilds = wilds.len().checked_sub(lacking.len())?;
    if kind.wing_width() == 0 {
        return Some(body.paid_with(spent, wilds));
    }
    let mut wings = naturals + lacking - body.cards();
    if kind.wing_width() == 2 {
        spare_wilds = spare_wilds.checked_sub(wings.odd().size())?;
        wings += wings.odd().times(1);
    }
    let shown = add_wild_wings(body.carrying(wings), spare_wilds, own_rank, 0, rules)?;
    Some(shown.paid_with(spent, wilds))
}

/// Finds ranks for the wilds that are whole wings: their own if it will do, else the next ones up.
fn add_wild_wings(
    play: Play,
    wilds: usize,
    own_rank: Rank,
    first_step: usize,
    rules: &Rules,
) -> Option<Play> {
    if !Hand::DECK.holds(play.cards()) || !rules.allows_among_wings(play) {
        return None;
    }
    if wilds == 0 {
        return rules.allows_wings(play).then_some(play);
    }
    let width = play.kind().wing_width();
    (first_step..STAND_INS).find_map(|step| {
        let wing = Hand::of(Rank::at((own_rank.index() + step) % STAND_INS), width);
        add_wild_wings(play.carrying(wing), wilds - width, own_rank, step, rules)
    })
}

/// As [`super::for_each_play`]. For each body, the plays that spend the fewest wilds on it come first.
pub(super) fn for_each_play(
    hand: Hand,
    to_beat: Option<Play>,
    rules: &Rules,
    visit: &mut dyn FnMut(Play),
) {
    let mut offer = |play: Play| {
        if to_beat.is_none_or(|table| play.beats(table)) {
            visit(play);
        }
    };
    let mut of_form = |form: Form, from: Ranks| {
        let is_in_time = !rules.must_go_last(form.kind) || hand.len() == form.size();
        if rules.allows(form.kind) && hand.len() >= form.size() && is_in_time {
            for low in from & bodies(hand, form, rules) {
                with_body(hand, Play::body_of(form, low), rules, &mut offer);
            }
        }
    };
    let forms = |are_bombs: bool| {
        let kinds = rules
            .kinds()
            .filter(move |&kind| kind.is_bomb() == are_bombs && kind != Kind::Rocket);
        kinds.flat_map(|kind| rules.forms(kind))
    };
    match to_beat {
        None => forms(false).for_each(|form| of_form(form, Ranks::ALL)),
        Some(table) if table.kind().is_bomb() => {}
        Some(table) => of_form(table.form(), Ranks::above(table.rank())),
    }
    forms(true).for_each(|form| of_form(form, Ranks::ALL));
    moves::rocket_in(hand, rules).into_iter().for_each(offer);
}

/// Visits each selection that reads as having this body. A wild may replace a card that the hand holds.
fn with_body(hand: Hand, body: Play, rules: &Rules, visit: &mut impl FnMut(Play)) {
    let (naturals, wilds) = (rules.naturals(hand), rules.wilds_in(hand));
    let lacking = naturals.lacking(body.cards());
    let held = body.cards() - lacking;
    let replaceable = held.only(Ranks::UP_TO_TWO);
    for replaced in 0..=wilds.len() - lacking.len() {
        for_each_part(replaceable, replaced, replaced, &mut |kept: Hand| {
            // A kept card that went as a wing would make the same selection as one in the body.
            let spare = (naturals - held).only(Ranks::ALL - kept.ranks());
            for_each_winged(body, held - kept, spare, wilds, rules, visit);
        });
    }
}

/// Visits every play with this body, which has the natural cards `in_body` and wilds for the rest.
/// Its wings come from the natural cards `spare` and from the other wilds.
pub(super) fn for_each_winged(
    body: Play,
    in_body: Hand,
    spare: Hand,
    wilds: Hand,
    rules: &Rules,
    visit: &mut impl FnMut(Play),
) {
    let for_body = body.cards().len() - in_body.len();
    let size = body.form().size() - body.cards().len();
    for spent_wilds in for_body..=wilds.len().min(for_body + size) {
        let wild_wings = spent_wilds - for_body;
        // In a pair, each odd card needs a wild beside it.
        let most_odd = match body.kind().wing_width() {
            2 => wild_wings,
            _ => size,
        };
        for_each_part(spare, size - wild_wings, most_odd, &mut |wings: Hand| {
            for paid in ways_to_spend(wilds, spent_wilds) {
                read_as(in_body + wings + paid, body, rules)
                    .into_iter()
                    .for_each(&mut *visit);
            }
        });
    }
}

/// Each choice of `count` among wilds of up to two ranks.
#[inline]
fn ways_to_spend(wilds: Hand, count: usize) -> impl Iterator<Item = Hand> {
    let low = wilds.ranks().lowest().unwrap_or_default();
    let high = wilds.ranks().highest().unwrap_or_default();
    let fewest_low = count.saturating_sub(wilds.len() - wilds.count(low));
    (fewest_low..=count.min(wilds.count(low)))
        .rev()
        .map(move |of_low| Hand::of(low, of_low) + Hand::of(high, count - of_low))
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
