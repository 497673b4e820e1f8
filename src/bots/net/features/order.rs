//! The inputs that place cards by what can still beat them, whatever their ranks. The large tables have none.
//!
//! Once the 2s and the jokers are gone, an ace plays as a joker did. With these inputs one lesson serves for both.

use super::rows::*;
use super::shape::Shape;
use crate::net::Term;
use rules::{Hand, Kind, Play, Rank, Ranks, Role, SeatView, Shuffle};

/// The cards that the other side may hold, without wilds, as a scale for the seat's own.
pub struct Order<'a> {
    view: &'a SeatView<'a>,
    threats: Hand,
    /// The seats that play just after this one and just before it.
    neighbours: [Role; 2],
    /// In thirds, the share of the threats that the other side really holds; one more for all of them.
    exposure: usize,
}

impl<'a> Order<'a> {
    pub fn new(view: &'a SeatView<'a>, threats: Hand, neighbours: [Role; 2], share: f32) -> Self {
        Order {
            view,
            threats: view.rules.naturals(threats),
            neighbours,
            exposure: (3.0 * share) as usize,
        }
    }

    fn side(&self) -> (usize, usize) {
        (self.view.role().is_landlord().into(), 2)
    }

    /// What each neighbour's last pass and lead say about the cards above and below them.
    pub fn position(&self, terms: &mut Vec<Term>) {
        let (public, role) = (self.view.public, part(self.view.role()));
        let unseen = self.view.rules.naturals(self.view.unseen());
        for (place, other) in self.neighbours.into_iter().enumerate() {
            for (slot, passed) in public.passed_on[other][..2].iter().enumerate() {
                terms.extend(passed.map(|play| {
                    let above = among(unseen, slot + 1, Ranks::above(play.rank));
                    row(PASSED_UNDER, [role, (place, 2), (slot, 2), (above, 5)])
                }));
            }
            if let Some(lead) = public.last_lead[other].filter(|it| it.kind.is_small()) {
                let width = lead.kind.width();
                let below = among(unseen, width, below(lead.rank));
                terms.push(row(
                    LED_OVER,
                    [role, (place, 2), (width - 1, 2), (below, 5)],
                ));
            }
        }
    }

    /// The row of one group of a hand.
    pub fn group(&self, rank: Rank, count: usize) -> Term {
        let above = among(self.threats, count, Ranks::above(rank));
        let below = among(self.threats, count, below(rank));
        let cell = [(self.exposure, 4), (count - 1, 4), (above, 7), (below, 4)];
        row(GROUP_STANDING, cell)
    }

    /// The rows of the highest and the lowest groups that a candidate leaves.
    pub fn rest(&self, rest: Hand, shape: &Shape, terms: &mut Vec<Term>) {
        let above = |width: usize, rank: Rank| among(self.threats, width, Ranks::above(rank));
        // The last value of each is for a hand that has no such group.
        let place = |width: usize, rank: Option<Rank>, values: usize| {
            let above = rank.map(|rank| above(width, rank).min(values - 2));
            (above.unwrap_or(values - 1), values)
        };
        let mut cards = rest;
        let [first, second, third] = [4, 5, 6].map(|values| {
            let top = cards.ranks().highest();
            cards -= top.map_or(Hand::EMPTY, |rank| Hand::of(rank, 1));
            place(1, top, values)
        });
        let mut pairs = rest.at_least(2);
        let [pair, next_pair] = [5, 5].map(|values| place(2, pairs.next_back(), values));
        let triple = place(3, rest.at_least(3).highest(), 3);

        let (mut singles, all) = (shape.singles, self.threats.len().max(1));
        let [lowest, next_lowest] = [(); 2].map(|()| {
            let beaten_by = |rank: Rank| self.threats.only(Ranks::above(rank)).len();
            let quarters = singles
                .next()
                .map(|rank| (4 * beaten_by(rank)).div_ceil(all));
            (quarters.unwrap_or(5), 6)
        });
        let danger = (coarse(self.view.danger().saturating_sub(1)), 4);
        terms.extend([
            row(TOP_CARDS, [self.side(), first, second, third]),
            row(TOP_GROUPS, [self.side(), pair, next_pair, triple]),
            row(LOW_CARDS, [self.side(), danger, lowest, next_lowest]),
        ]);
        if rest.bombs() + self.threats.bombs() > 0 {
            terms.push(self.bombs(rest, shape));
        }
    }

    fn bombs(&self, rest: Hand, shape: &Shape) -> Term {
        let top = |cards: Hand| match cards.holds(Hand::ROCKET) {
            true => cards.ranks().highest(),
            false => cards.at_least(4).highest(),
        };
        let cell = [
            ((self.view.rules.deal != Shuffle::Fair).into(), 2),
            (rest.bombs(), 4),
            (self.threats.bombs(), 5),
            ((top(rest) > top(self.threats)).into(), 2),
            (shape.plays(), 5),
        ];
        row(BOMB_RACE, cell)
    }

    /// The rows of a play that `answers` bodies could beat: whether the `rest` can take the lead back, and who has shown what in that kind.
    pub fn play(&self, play: Play, answers: usize, rest: Hand, terms: &mut Vec<Term>) {
        let (view, kind) = (self.view, play.kind());
        let higher = |cards: Hand, than: Rank| {
            cards.bodies(play.form(), Ranks::UP_TO_ACE) & Ranks::above(than)
        };
        let retaker = higher(rest, play.rank()).highest();
        let retake = retaker.map_or(0, |rank| 1 + higher(self.threats, rank).size());
        let leads = (view.to_beat().is_none().into(), 2);
        let cell = [
            self.side(),
            leads,
            (class(play).0, 4),
            (coarse(answers), 4),
            (retake, 4),
        ];
        terms.push(row(RETAKE, cell));

        let slot = slot(kind);
        let [next, previous] = self.neighbours.map(|other| {
            let passed = view.public.passed_on[other][slot.0].filter(|it| it.kind == kind);
            let passed = passed.map_or(0, |it| 1 + usize::from(it.rank <= play.rank()));
            let has_led = view.public.last_lead[other].is_some_and(|it| it.kind == kind);
            (2 * passed + usize::from(has_led), 6)
        });
        terms.push(row(
            SHOWN_IN_KIND,
            [part(view.role()), slot, next, previous],
        ));
        let [next, previous] = self.neighbours.map(|other| {
            let spare = view.cards_to_go(other).checked_sub(play.cards().len());
            (spare.map_or(0, |spare| 1 + spare.div_ceil(2)), 4)
        });
        terms.push(row(
            CARDS_TO_SPARE,
            [part(view.role()), slot, next, previous],
        ));
    }
}

/// Singles, pairs and the rest.
fn slot(kind: Kind) -> (usize, usize) {
    (usual_kind(kind).index().min(2), 3)
}

pub fn below(rank: Rank) -> Ranks {
    Ranks::ALL - Ranks::starting_at(rank)
}

/// How many groups of this width the cards make within these ranks. Singles are many, and are counted roughly.
pub fn among(cards: Hand, width: usize, ranks: Ranks) -> usize {
    match width {
        1 => [0, 1, 2, 3, 4, 4, 5, 5, 5, 6][cards.only(ranks).len().min(9)],
        _ => (cards.at_least(width) & ranks).size(),
    }
}

/// None, one, two or three, and more.
fn coarse(count: usize) -> usize {
    [0, 1, 2, 2, 3][count.min(4)]
}
