//! The inputs that only training's critic has: the other hands. Its views have them all open.

use super::rows::*;
use super::shape::Shape;
use crate::net::Term;
use rules::{Hand, Rank, Ranks, SeatView, Turn};

/// For each of the three roles' blocks, the other seats in the order of play.
const HOLDERS: usize = 3 * 3;

const CARDS: usize = FEATURES;
const WILDS: usize = CARDS + HOLDERS * 15 * 6;
const GROUPS: usize = WILDS + HOLDERS * 5;
const PLAYS: usize = GROUPS + HOLDERS * 7 * 6 * 3;
const CHAINS: usize = PLAYS + HOLDERS * 10 * 3;
const LOW_SINGLES: usize = CHAINS + HOLDERS * RUN_ROWS;
const REPLIES: usize = LOW_SINGLES + HOLDERS * 2 * 16;
pub const CRITIC_FEATURES: usize = REPLIES + HOLDERS * 2 * 6 * 4 * 2;

fn others<'a>(view: &'a SeatView) -> impl Iterator<Item = ((usize, usize), Hand)> + 'a {
    let me = view.role();
    let later = std::iter::successors(Some(view.next()), |&role| Some(view.public.after(role)));
    let later = later
        .take_while(move |&role| role != me)
        .take(3)
        .enumerate();
    later.map(move |(place, role)| ((3 * part(me).0 + place, HOLDERS), view.open[role]))
}

pub fn position(view: &SeatView, terms: &mut Vec<Term>) {
    for (holder, held) in others(view) {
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

/// How each could answer in kind what stands after this turn, and whether without breaking a group.
pub fn candidate(view: &SeatView, turn: Turn, terms: &mut Vec<Term>) {
    let Some(standing) = turn.or(view.to_beat()) else {
        return;
    };
    for (holder, cards) in others(view) {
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
