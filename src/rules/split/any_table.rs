//! The cheapest split under any rules, by branch and bound.
//!
//! The lowest natural card goes into a body or among the wings, and so on up; the wilds that are left
//! come last. Wings are only counted on the way, and are shared out once the count is right.
//!
//! A body takes natural cards before wilds. That loses nothing, since a wild can change places with
//! the card that it stands for, unless some other group is then left with wilds that cannot stand alone.

use super::Prices;
use super::bodies::{Bodies, Body, ONLY_WILDS, Rest, WingCount};
use super::bounds::Bounds;
use crate::{Hand, Kind, Play, Rank, Ranks, Rules, moves, wild};
use rustc_hash::FxHashMap;

/// Only bodies that are `is_wanted` are used; singles must be among them.
pub fn cheapest(
    hand: Hand,
    rules: &Rules,
    prices: &dyn Prices,
    is_wanted: &dyn Fn(Play) -> bool,
) -> (Vec<Play>, i32) {
    let bodies = Bodies::of(hand, rules, prices, is_wanted);
    let wilds = rules.wilds_in(hand);
    let mut search = Search {
        rules,
        bounds: Bounds::new(&bodies, prices),
        bodies: &bodies,
        wilds,
        may_leave_a_card: !can_always_stand_alone(wilds, rules),
        chosen: Vec::new(),
        exhausted: FxHashMap::default(),
        refusals: 0,
        best: Vec::new(),
        best_cost: i32::MAX,
    };
    let rest = Rest {
        naturals: hand - wilds,
        wilds: wilds.len(),
    };
    search.explore(
        State {
            rest,
            owed: WingCount::default(),
            has_last_play: false,
        },
        Hand::EMPTY,
        0,
    );
    search.best.sort_by_key(|play| play.top());
    (search.best, search.best_cost)
}

/// Whether any number of these wilds can be chosen so that they are a play by themselves.
fn can_always_stand_alone(wilds: Hand, rules: &Rules) -> bool {
    let is_free = |kind: Kind| rules.allows(kind) && !rules.must_go_last(kind);
    let are_alike = |count: usize| !wilds.at_least(count).is_empty();
    (2..=wilds.len()).all(|count| match count {
        2 => is_free(Kind::Pair) && are_alike(2),
        3 => is_free(Kind::Triple) && are_alike(3),
        _ => is_free(Kind::Bomb) && count <= rules.widest(Kind::Bomb),
    })
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    rest: Rest,
    /// The wings that the bodies so far still need.
    owed: WingCount,
    /// Only one play can be the last.
    has_last_play: bool,
}

/// One way on from a state.
struct Step {
    next: State,
    /// The natural cards that it places, in this body or else among the wings.
    used: Hand,
    body: Option<Body>,
    /// The least that it and all the rest can cost.
    least: i32,
}

struct Search<'a> {
    rules: &'a Rules,
    bodies: &'a Bodies,
    bounds: Bounds,
    wilds: Hand,
    /// Whether a body may spend a wild in order to leave a natural card for other wilds to join.
    may_leave_a_card: bool,
    /// Each body so far, with its natural cards.
    chosen: Vec<(Play, Hand)>,
    /// The lowest cost at which each state has been searched to the end.
    exhausted: FxHashMap<State, i32>,
    /// How often the wings or the wilds could not be shared out.
    refusals: usize,
    best: Vec<Play>,
    best_cost: i32,
}

impl Search<'_> {
    /// `wings` are the natural cards that have been put among the wings.
    fn explore(&mut self, state: State, wings: Hand, cost: i32) {
        if self
            .exhausted
            .get(&state)
            .is_some_and(|&known| known <= cost)
        {
            return;
        }
        let refusals = self.refusals;
        let State { rest, owed, .. } = state;
        let wilds_pay_the_rest = owed.singles >= 0
            && owed.pairs >= 0
            && rest.wilds == (owed.singles + 2 * owed.pairs) as usize;
        if rest.naturals.is_empty() && wilds_pay_the_rest && cost < self.best_cost {
            self.keep_if_legal(wings, cost);
        }
        for step in self.steps(state, cost) {
            if cost + step.least >= self.best_cost {
                break;
            }
            match step.body {
                None => self.explore(step.next, wings + step.used, cost),
                Some(body) => {
                    self.chosen.push((body.play, step.used));
                    self.explore(step.next, wings, cost + body.price);
                    self.chosen.pop();
                }
            }
        }
        // What was refused might not be if the state were reached with other bodies.
        if self.refusals == refusals {
            self.exhausted.insert(state, cost);
        }
    }

    /// Those that could still be better than the best, the most promising first.
    fn steps(&mut self, state: State, cost: i32) -> Vec<Step> {
        let State { rest, owed, .. } = state;
        let mut steps = Vec::new();
        let mut offer = |left: Option<Rest>, owed: WingCount, body: Option<Body>| {
            let is_last = body.is_some_and(|body| self.rules.must_go_last(body.play.kind()));
            let Some(left) = left.filter(|_| !(is_last && state.has_last_play)) else {
                return;
            };
            let least = body.map_or(0, |body| body.price) + self.bounds.least(left, owed);
            if cost + least < self.best_cost {
                let next = State {
                    rest: left,
                    owed,
                    has_last_play: state.has_last_play || is_last,
                };
                steps.push(Step {
                    next,
                    used: rest.naturals - left.naturals,
                    body,
                    least,
                });
            }
        };
        let lowest = rest.naturals.ranks().lowest();
        for &body in &self.bodies.by_lowest[lowest.map_or(ONLY_WILDS, Rank::index)] {
            let cards = body.play.cards();
            let used = rest.naturals.common(cards);
            offer(rest.after(used, cards.len()), owed + body.wings, Some(body));
            for rank in (used.ranks() & Ranks::UP_TO_TWO).take_while(|_| self.may_leave_a_card) {
                let fewer = used - Hand::of(rank, 1);
                let left = rest
                    .after(fewer, cards.len())
                    .filter(|_| fewer.ranks().lowest() == lowest);
                offer(left, owed + body.wings, Some(body));
            }
        }
        if let Some(rank) = lowest {
            let card = Hand::of(rank, 1);
            offer(
                rest.after(card, 1).filter(|_| self.bodies.takes_singles),
                owed - WingCount::SINGLE,
                None,
            );
            if self.bodies.takes_pairs {
                offer(rest.after_a_pair(rank), owed - WingCount::PAIR, None);
                offer(
                    rest.after(card, 2)
                        .filter(|_| self.may_leave_a_card && !rank.is_joker()),
                    owed - WingCount::PAIR,
                    None,
                );
            }
        }
        steps.sort_by_key(|step| step.least);
        steps
    }

    fn keep_if_legal(&mut self, wings: Hand, cost: i32) {
        let mut bodies = self.chosen.clone();
        // Those that are the most likely to fail go first.
        bodies
            .sort_by_key(|&(body, naturals)| (!naturals.is_empty(), body.kind().wing_width() == 0));
        match self.shared_out(&bodies, wings, self.wilds) {
            Some(plays) => (self.best, self.best_cost) = (plays, cost),
            None => self.refusals += 1,
        }
    }

    /// The bodies as whole plays that use up just these wings and wilds.
    fn shared_out(&self, bodies: &[(Play, Hand)], wings: Hand, wilds: Hand) -> Option<Vec<Play>> {
        let Some((&(body, naturals), later)) = bodies.split_first() else {
            return (wings + wilds).is_empty().then(Vec::new);
        };
        let mut found = None;
        let mut go_on = |play: Play| {
            if found.is_none() {
                let spent_wilds = self.rules.wilds_in(play.cards());
                found = self.shared_out(
                    later,
                    wings + naturals + spent_wilds - play.cards(),
                    wilds - spent_wilds,
                );
                found.iter_mut().for_each(|plays| plays.push(play));
            }
        };
        if !self.wilds.is_empty() {
            wild::for_each_winged(body, naturals, wings, wilds, self.rules, &mut go_on);
        } else if body.kind().wing_width() > 0 {
            moves::for_each_winged(body, wings, self.rules, &mut go_on);
        } else {
            go_on(body);
        }
        found
    }
}
