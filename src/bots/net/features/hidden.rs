//! The inputs that only training's critic has: the other hands. Its views have them all open.

use super::order::{among, below};
use super::rows::*;
use super::shape::Shape;
use crate::net::Term;
use rules::{ByRole, Hand, Kind, Play, Rank, Ranks, Role, Rules, SeatView, Turn};

/// For each of the three roles' blocks, the other seats in the order of play.
const HOLDERS: usize = 3 * 3;

const CARDS: usize = FEATURES;
const WILDS: usize = CARDS + HOLDERS * 15 * 6;
const GROUPS: usize = WILDS + HOLDERS * 5;
const PLAYS: usize = GROUPS + HOLDERS * 7 * 6 * 3;
const CHAINS: usize = PLAYS + HOLDERS * 10 * 3;
const LOW_SINGLES: usize = CHAINS + HOLDERS * RUN_ROWS;
const REPLIES: usize = LOW_SINGLES + HOLDERS * 2 * 16;
const TOPS: usize = REPLIES + HOLDERS * 2 * 6 * 4 * 2;
const WEAK_GROUPS: usize = TOPS + HOLDERS * 3 * 4 * 3;
const PLACES: usize = WEAK_GROUPS + HOLDERS * 6 * 4 * 3;
const RACES: usize = PLACES + HOLDERS * 4 * 7 * 4;
const SHEDDING: usize = RACES + HOLDERS * 7 * 7 * 3;
const CHEAPEST_REPLY: usize = SHEDDING + HOLDERS * 3 * 5 * 5 * 2;
pub const CRITIC_FEATURES: usize = CHEAPEST_REPLY + HOLDERS * 2 * 3 * 7 * 3 * 2;

/// One of the [`HOLDERS`], as a coordinate of a row.
type Holder = (usize, usize);

fn others<'a>(view: &'a SeatView) -> impl Iterator<Item = (Holder, Role)> + 'a {
    let me = view.role();
    let later = std::iter::successors(Some(view.next()), |&role| Some(view.public.after(role)));
    let later = later
        .take_while(move |&role| role != me)
        .take(3)
        .enumerate();
    later.map(move |(place, role)| ((3 * part(me).0 + place, HOLDERS), role))
}

pub fn position(view: &SeatView, terms: &mut Vec<Term>) {
    let mut hands = view.open;
    hands[view.role()] = view.hand;
    for (holder, role) in others(view) {
        let (held, other) = (hands[role], Holding::of(role, &hands, view.rules));
        let (cards, shape) = (other.cards, &other.shape);
        other.groups(holder, terms);
        let count = |rank: Rank| (cards.count(rank) - 1, 6);
        let ranks = cards.ranks();
        terms.extend(ranks.map(|rank| row(CARDS, [holder, (rank.index(), 15), count(rank)])));
        if cards != held {
            terms.push(row(WILDS, [holder, (held.len() - cards.len() - 1, 5)]));
        }
        let [singles, pairs, triples] =
            [shape.singles, shape.pairs, shape.triples].map(Ranks::size);
        terms.push(row(
            GROUPS,
            [holder, (singles, 7), (pairs, 6), (triples, 3)],
        ));
        terms.push(row(
            PLAYS,
            [holder, (shape.plays(), 10), (cards.bombs(), 3)],
        ));
        runs(CHAINS + holder.0 * RUN_ROWS, cards, terms);
        let mut lowest = shape.singles;
        for place in 0..2 {
            let rank = lowest.next().map_or(15, Rank::index);
            terms.push(row(LOW_SINGLES, [holder, (place, 2), (rank, 16)]));
        }
    }
}

pub fn candidate(view: &SeatView, turn: Turn, terms: &mut Vec<Term>) {
    let mut hands = view.open;
    hands[view.role()] = view.hand - turn.map_or(Hand::EMPTY, Play::cards);
    let own = Holding::of(view.role(), &hands, view.rules);
    for (holder, role) in others(view) {
        let other = Holding::of(role, &hands, view.rules);
        other.standing(holder, terms);
        other.race_with(&own, holder, terms);
        if let Some(standing) = turn.or(view.to_beat()) {
            other.replies(standing, turn.is_some(), holder, terms);
        }
    }
}

/// One seat's cards, among the others'.
struct Holding<'a> {
    role: Role,
    hands: &'a ByRole<Hand>,
    rules: &'a Rules,
    /// Without wilds.
    cards: Hand,
    shape: Shape,
}

impl<'a> Holding<'a> {
    fn of(role: Role, hands: &'a ByRole<Hand>, rules: &'a Rules) -> Self {
        let cards = rules.naturals(hands[role]);
        Holding {
            role,
            hands,
            rules,
            cards,
            shape: Shape::of(cards, rules),
        }
    }

    fn opposing_hands(&self) -> impl Iterator<Item = Hand> {
        let opponents = self.role.others().filter(|it| !it.sides_with(self.role));
        opponents.map(|role| self.hands[role])
    }

    /// About how many groups of the other side beat this one.
    fn beaten_by(&self, width: usize, rank: Rank) -> usize {
        let above = |hand: Hand| among(hand, width, Ranks::above(rank));
        self.opposing_hands().map(above).sum()
    }

    /// Where each of its groups stands among the other side's cards.
    fn groups(&self, holder: Holder, terms: &mut Vec<Term>) {
        let opposing: Hand = self.opposing_hands().sum();
        terms.extend(self.cards.ranks().map(|rank| {
            let count = self.cards.count(rank);
            let [above, below] =
                [Ranks::above(rank), below(rank)].map(|ranks| among(opposing, count, ranks));
            row(PLACES, [holder, (count - 1, 4), (above, 7), (below, 4)])
        }));
    }

    /// How good its best groups are, and how many of the loose ones can be beaten.
    fn standing(&self, holder: Holder, terms: &mut Vec<Term>) {
        let place = |width: usize, rank: Option<Rank>, values: usize| {
            let above = rank.map_or(values, |rank| self.beaten_by(width, rank));
            (above, values)
        };
        let mut ranks = self.cards.ranks();
        let [top, next] = [3, 4].map(|values| place(1, ranks.next_back(), values));
        let pair = place(2, self.cards.at_least(2).highest(), 3);
        terms.push(row(TOPS, [holder, top, next, pair]));

        let [singles, pairs, triples] = [1, 2, 3].map(|width| {
            let is_weak = |&rank: &Rank| self.beaten_by(width, rank) > 0;
            self.loose(width).filter(is_weak).count()
        });
        let singles = singles.saturating_sub(self.shape.triples.size());
        terms.push(row(
            WEAK_GROUPS,
            [holder, (singles, 6), (pairs, 4), (triples, 3)],
        ));
    }

    fn loose(&self, width: usize) -> Ranks {
        [self.shape.singles, self.shape.pairs, self.shape.triples][width - 1]
    }

    /// Who needs fewer plays, and how many loose groups each can shed on the other's.
    fn race_with(&self, own: &Holding, holder: Holder, terms: &mut Vec<Term>) {
        let bombs = (self.cards.bombs() + 1).saturating_sub(own.cards.bombs());
        let plays = [own, self].map(|it| (it.shape.plays(), 7));
        terms.push(row(RACES, [holder, plays[0], plays[1], (bombs, 3)]));
        for width in 1..=3 {
            let (mine, theirs) = (own.loose(width), self.loose(width));
            let tops = [own, self].map(|it| it.cards.at_least(width).highest());
            let cell = [
                holder,
                (width - 1, 3),
                (answered(mine, theirs), 5),
                (answered(theirs, mine), 5),
                ((tops[0] > tops[1]).into(), 2),
            ];
            terms.push(row(SHEDDING, cell));
        }
    }

    /// How it could answer in kind what stands after the turn, and at what cost.
    fn replies(&self, standing: Play, is_new: bool, holder: Holder, terms: &mut Vec<Term>) {
        let (held, width) = (self.hands[self.role], standing.kind().width());
        let bodies_of = |hand: Hand| self.rules.bodies(hand, standing.form());
        let bodies = bodies_of(held) & Ranks::above(standing.rank());
        let fits = held.len() >= standing.cards().len();
        let is_whole = !(bodies & held.exactly(width)).is_empty();
        let is_new = (is_new.into(), 2);
        let cell = [
            holder,
            is_new,
            class(standing),
            (usize::from(fits) * bodies.size(), 4),
            (is_whole.into(), 2),
        ];
        terms.push(row(REPLIES, cell));

        let spare = match standing.kind() {
            Kind::Single | Kind::Pair => bodies & self.loose(width),
            _ => bodies,
        };
        let Some(cheapest) = spare.lowest().or(bodies.lowest()) else {
            return;
        };
        let top_of = |hand: Hand| bodies_of(hand).highest();
        let has_last_word = (self.opposing_hands()).all(|hand| top_of(hand) <= bodies.highest());
        let cell = [
            holder,
            is_new,
            (class(standing).0, 3),
            (self.beaten_by(width, cheapest), 7),
            (spare.size(), 3),
            (has_last_word.into(), 2),
        ];
        terms.push(row(CHEAPEST_REPLY, cell));
    }
}

/// How many of the `leads` can each be beaten by a different one of the `answers`.
fn answered(leads: Ranks, mut answers: Ranks) -> usize {
    leads
        .take_while(|&lead| answers.any(|answer| answer > lead))
        .count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_answer_beats_one_lead_at_most() {
        let ranks = |cards: &str| cards.parse::<Hand>().unwrap().ranks();
        for (leads, answers, count) in [
            ("345", "6", 1),
            ("37K", "48Q", 2),
            ("9T", "34JQ", 2),
            ("A", "3A", 0),
        ] {
            assert_eq!(answered(ranks(leads), ranks(answers)), count, "{leads}");
        }
    }
}
