//! The inputs that only training's critic has: the other hands. Its views have them all open.

use super::order::among;
use super::rows::*;
use super::shape::Shape;
use crate::net::Term;
use rules::{Hand, Play, Rank, Ranks, Role, SeatView, Turn};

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
pub const CRITIC_FEATURES: usize = WEAK_GROUPS + HOLDERS * 6 * 4 * 3;

fn others<'a>(view: &'a SeatView) -> impl Iterator<Item = ((usize, usize), Role)> + 'a {
    let me = view.role();
    let later = std::iter::successors(Some(view.next()), |&role| Some(view.public.after(role)));
    let later = later
        .take_while(move |&role| role != me)
        .take(3)
        .enumerate();
    later.map(move |(place, role)| ((3 * part(me).0 + place, HOLDERS), role))
}

pub fn position(view: &SeatView, terms: &mut Vec<Term>) {
    for (holder, role) in others(view) {
        let held = view.open[role];
        let cards = view.rules.naturals(held);
        let count = |rank: Rank| (cards.count(rank) - 1, 6);
        let ranks = cards.ranks();
        terms.extend(ranks.map(|rank| row(CARDS, [holder, (rank.index(), 15), count(rank)])));
        if cards != held {
            terms.push(row(WILDS, [holder, (held.len() - cards.len() - 1, 5)]));
        }
        let shape = Shape::of(cards, view.rules);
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
    standings(view, turn, terms);
    replies(view, turn, terms);
}

/// How each hand's groups stand against what its opponents hold after this turn.
fn standings(view: &SeatView, turn: Turn, terms: &mut Vec<Term>) {
    let mut hands = view.open;
    hands[view.role()] = view.hand - turn.map_or(Hand::EMPTY, Play::cards);
    for (holder, role) in others(view) {
        let opponents = role.others().filter(|other| !other.sides_with(role));
        let against = |width: usize, rank: Rank| {
            let above = |other: Role| among(hands[other], width, Ranks::above(rank));
            opponents.clone().map(above).sum::<usize>()
        };
        let cards = view.rules.naturals(hands[role]);
        let place = |width: usize, rank: Option<Rank>, values: usize| {
            (rank.map_or(values, |rank| against(width, rank)), values)
        };
        let mut ranks = cards.ranks();
        let [top, next] = [3, 4].map(|values| place(1, ranks.next_back(), values));
        let pair = place(2, cards.at_least(2).highest(), 3);
        terms.push(row(TOPS, [holder, top, next, pair]));

        let shape = Shape::of(cards, view.rules);
        let weak =
            |groups: Ranks, width: usize| groups.filter(|&it| against(width, it) > 0).count();
        let singles = weak(shape.singles, 1).saturating_sub(shape.triples.size());
        let (pairs, triples) = (weak(shape.pairs, 2), weak(shape.triples, 3));
        terms.push(row(
            WEAK_GROUPS,
            [holder, (singles, 6), (pairs, 4), (triples, 3)],
        ));
    }
}

/// How each could answer in kind what stands after this turn, and whether without breaking a group.
fn replies(view: &SeatView, turn: Turn, terms: &mut Vec<Term>) {
    let Some(standing) = turn.or(view.to_beat()) else {
        return;
    };
    for (holder, role) in others(view) {
        let cards = view.open[role];
        let bodies = view.rules.bodies(cards, standing.form()) & Ranks::above(standing.rank());
        let fits = cards.len() >= standing.cards().len();
        let is_whole = !(bodies & cards.exactly(standing.kind().width())).is_empty();
        let cell = [
            holder,
            (turn.is_some().into(), 2),
            class(standing),
            (usize::from(fits) * bodies.size(), 4),
            (is_whole.into(), 2),
        ];
        terms.push(row(REPLIES, cell));
    }
}
