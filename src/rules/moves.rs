//! Move generation. It feeds a listener and allocates nothing.

use super::{Form, Hand, Kind, Play, Rank, Ranks, Rules, Turn, wild};

/// Calls `visit` with every play in `hand` that may be led, or that beats `to_beat`; once for each reading.
pub fn for_each_play(
    hand: Hand,
    to_beat: Option<Play>,
    rules: &Rules,
    mut visit: impl FnMut(Play),
) {
    let visit = &mut visit;
    if rules.naturals(hand) != hand {
        return wild::for_each_play(hand, to_beat, rules, visit);
    }
    let Some(table) = to_beat else {
        return for_each_lead(hand, rules, visit);
    };
    let higher = Ranks::above(table.rank());
    // Most turns answer one of the first two, and a constant form compiles to far less.
    match table.kind() {
        Kind::Single => of_form(hand, Form::new(Kind::Single, 1), higher, rules, visit),
        Kind::Pair => of_form(hand, Form::new(Kind::Pair, 1), higher, rules, visit),
        kind => !kind.is_bomb() && of_form(hand, table.form(), higher, rules, visit),
    };
    if may_hold_a_bomb(hand, rules) {
        for_each_bomb(hand, rules, &mut |bomb| {
            if bomb.beats(table) {
                visit(bomb);
            }
        });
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

fn for_each_lead(hand: Hand, rules: &Rules, visit: &mut impl FnMut(Play)) {
    // Spelled out, so that each is compiled for its own shape.
    of_kind(hand, Kind::Single, rules, visit);
    of_kind(hand, Kind::Pair, rules, visit);
    let has_triple = !hand.at_least(3).is_empty();
    if has_triple {
        of_kind(hand, Kind::Triple, rules, visit);
        of_kind(hand, Kind::TripleSingle, rules, visit);
        of_kind(hand, Kind::TriplePair, rules, visit);
    }
    of_kind(hand, Kind::Straight, rules, visit);
    of_kind(hand, Kind::PairChain, rules, visit);
    if has_triple {
        for kind in [
            Kind::Plane,
            Kind::PlaneSingles,
            Kind::PlanePairs,
            Kind::FourSingles,
            Kind::FourPairs,
        ] {
            of_kind(hand, kind, rules, visit);
        }
    }
    for kind in rules.kinds.custom().filter(|kind| !kind.is_bomb()) {
        of_kind(hand, kind, rules, visit);
    }
    if may_hold_a_bomb(hand, rules) {
        for_each_bomb(hand, rules, visit);
    }
}

/// False for most hands, which then need no closer look.
#[inline(always)]
fn may_hold_a_bomb(hand: Hand, rules: &Rules) -> bool {
    !hand.at_least(4).is_empty() || hand.holds(Hand::ROCKET) || rules.kinds.has_custom()
}

fn for_each_bomb(hand: Hand, rules: &Rules, visit: &mut impl FnMut(Play)) {
    of_kind(hand, Kind::Bomb, rules, visit);
    for kind in rules.kinds.custom().filter(|kind| kind.is_bomb()) {
        of_kind(hand, kind, rules, visit);
    }
    rocket_in(hand, rules).into_iter().for_each(visit);
}

/// The rocket, if the hand may play it now.
pub(super) fn rocket_in(hand: Hand, rules: &Rules) -> Option<Play> {
    let rocket = rules.rocket();
    let is_in_time = !rules.must_go_last(Kind::Rocket) || hand == rocket.cards();
    (hand.holds(rocket.cards()) && rules.allows(Kind::Rocket) && is_in_time).then_some(rocket)
}

#[inline(always)]
fn of_kind(hand: Hand, kind: Kind, rules: &Rules, visit: &mut impl FnMut(Play)) {
    let mut form = Form::new(kind, rules.shortest(kind));
    while of_form(hand, form, Ranks::ALL, rules, visit) {
        form = if kind.is_chain() && form.span() < rules.longest(kind) {
            Form::new(kind, form.span() + 1)
        } else if kind.is_bomb() && form.width() < rules.widest(kind) {
            form.widened(form.width() + 1)
        } else {
            return;
        };
    }
}

/// Visits the plays of one form whose body starts in `from`. Returns whether there was such a body.
#[inline(always)]
fn of_form(
    hand: Hand,
    form: Form,
    from: Ranks,
    rules: &Rules,
    visit: &mut impl FnMut(Play),
) -> bool {
    let starts = from & hand.bodies(form, rules.chain_ranks(form.kind));
    if starts.is_empty() || !rules.allows(form.kind) {
        return false;
    }
    if rules.must_go_last(form.kind) && hand.len() != form.size() {
        return true;
    }
    for rank in starts {
        let body = Play::body_of(form, rank);
        if form.kind.wing_width() == 0 {
            visit(body);
        } else {
            for_each_winged(body, hand - body.cards(), rules, visit);
        }
    }
    true
}

/// Visits every legal way to give `body` the wings of its kind out of `spare`, lowest wings first.
pub(super) fn for_each_winged(
    body: Play,
    spare: Hand,
    rules: &Rules,
    visit: &mut impl FnMut(Play),
) {
    let (width, count) = (body.kind().wing_width(), body.form().wing_count());
    if count == 1 {
        // All that the wing rules ask of a lone wing is another rank.
        for rank in spare.at_least(width) - Ranks::only(body.rank()) {
            visit(body.carrying(Hand::of(rank, width)));
        }
        return;
    }
    let mut offer = |wings: Hand| {
        let play = body.carrying(wings);
        if rules.allows_wings(play) {
            visit(play);
        }
    };
    choose_wings(spare, width, count, Rank::THREE, Hand::EMPTY, &mut offer);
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

impl Rules {
    /// The lowest rank of each body of this form that the cards can make.
    #[inline]
    #[doc(hidden)]
    pub fn bodies(&self, cards: Hand, form: Form) -> Ranks {
        match self.wild {
            Some(_) => wild::bodies(cards, form, self),
            None => cards.bodies(form, self.chain_ranks(form.kind)),
        }
    }

    /// The best bomb of each form and rank that the cards can make, whenever it may be played.
    #[doc(hidden)]
    pub fn bombs(&self, cards: Hand) -> Vec<Play> {
        let mut bombs = Vec::new();
        if self.wild.is_none() && !may_hold_a_bomb(cards, self) {
            return bombs;
        }
        let kinds = [Kind::Bomb].into_iter().chain(self.kinds.custom());
        for kind in kinds.filter(|&kind| kind.is_bomb() && self.allows(kind)) {
            for form in self.forms(kind) {
                let paid = |rank: Rank| wild::paid_from(cards, Play::body_of(form, rank), self);
                bombs.extend(self.bodies(cards, form).filter_map(paid));
            }
        }
        bombs.extend(
            Some(self.rocket()).filter(|it| cards.holds(it.cards()) && self.allows(Kind::Rocket)),
        );
        bombs
    }

    /// Whether the play takes a part of one of the hand's bombs, and is not that bomb.
    #[doc(hidden)]
    pub fn breaks_a_bomb(&self, hand: Hand, play: Play) -> bool {
        let played = if play.kind().is_bomb() {
            self.whole_bombs(play.cards()).max(1)
        } else {
            0
        };
        self.whole_bombs(hand - play.cards()) + played < self.whole_bombs(hand)
    }

    /// How many ranks are held four times or more, and one more for the rocket.
    #[doc(hidden)]
    pub fn whole_bombs(&self, cards: Hand) -> usize {
        cards.at_least(4).size() + usize::from(cards.holds(self.rocket().cards()))
    }
}
