//! Guessing the hidden hands: deals that fit the cards seen, weighted by how well they explain the play so far.

use super::net::{Aim, Evaluator, Network};
use crate::cancel::Cancel;
use crate::rules::{ByRole, Hand, Position, Public, Rank, Rng, Role, SeatView, Turn};
use rand::{RngExt, seq::SliceRandom};
use rustc_hash::FxHashMap;

/// Uniform deals drawn for each one kept.
const DRAWS_A_WORLD: usize = 7;
/// Card swaps tried on each kept deal, which spread out the copies that resampling makes.
const SWAPS_A_WORLD: usize = 1;
/// A deal this much less likely than the best so far, in log odds, is dropped unfinished.
const HOPELESS: f32 = 5.0;
const TURNS_EXPLAINED: usize = 14;
/// Each other seat plays in one of these styles, and its own turns show which.
const STYLES: [Style; 2] = [
    Style {
        slack: 0.008,
        surprise: 0.02,
    },
    Style {
        slack: 0.05,
        surprise: 0.08,
    },
];

/// How closely a player follows the network.
#[derive(Clone, Copy)]
struct Style {
    /// A turn that gives up this much win chance is e times less likely.
    slack: f32,
    /// The share of turns that are anybody's guess.
    surprise: f32,
}

/// `count` cards of `pool`, at random.
pub fn deal_out(pool: Hand, count: usize, rng: &mut Rng) -> Hand {
    let mut cards: Vec<Rank> = pool.cards().collect();
    cards
        .partial_shuffle(rng, count)
        .0
        .iter()
        .copied()
        .collect()
}

/// It reads nothing but the view.
///
/// A deal is named by the `share` of the unknown cards that the next seat holds.
/// The rest are with the third seat or, with two players, set aside.
pub struct Belief<'a> {
    view: &'a SeatView<'a>,
    evaluator: Evaluator<'a>,
    aim: Aim,
    known: ByRole<Hand>,
    pool: Hand,
    share_size: usize,
    /// The other seats' turns with what was public before each, newest first.
    turns: Vec<(Public, Turn)>,
    /// Uniform deals, each with its fit, and the best of those fits.
    draws: Vec<(Hand, f32)>,
    best: f32,
    /// Late in a game the same few deals come up again and again.
    fits: FxHashMap<Hand, f32>,
}

impl<'a> Belief<'a> {
    pub fn new(view: &'a SeatView<'a>, network: &'a Network, aim: Aim) -> Self {
        let (me, next) = (view.role(), view.next());
        let known = ByRole::from_fn(|role| view.known(role));
        let mut public = Public {
            terms: view.public.terms,
            ..Public::opening(view.public.kitty, view.rules.sizes())
        };
        let mut turns = Vec::new();
        for &turn in view.history {
            turns.extend((public.turn != me).then_some((public, turn)));
            public.advance(turn);
        }
        turns.reverse();
        turns.truncate(TURNS_EXPLAINED);
        let pool = view.unseen() - known[me.next()] - known[me.previous()];
        Belief {
            view,
            evaluator: Evaluator::new(network),
            aim,
            known,
            pool,
            share_size: view.cards_left(next) - known[next].len(),
            turns,
            draws: Vec::new(),
            best: f32::MIN,
            fits: FxHashMap::default(),
        }
    }

    /// Whole positions. Each call adds to the deals drawn so far, and chooses among them all.
    pub fn sample(&mut self, count: usize, rng: &mut Rng, cancel: &Cancel) -> Vec<Position> {
        for _ in 0..count * DRAWS_A_WORLD {
            if cancel.is_set() {
                return Vec::new();
            }
            let share = deal_out(self.pool, self.share_size, rng);
            if let Some(fit) = self.fit(share, self.best - HOPELESS) {
                self.best = self.best.max(fit);
                self.draws.push((share, fit));
            }
        }
        let best = self.best;
        let odds = |fit: f32| (fit - best).exp();
        let stride = self.draws.iter().map(|draw| odds(draw.1)).sum::<f32>() / count as f32;
        let (mut worlds, mut credit) = (Vec::new(), stride * rng.random::<f32>());
        for (share, fit) in self.draws.clone() {
            credit += odds(fit);
            while credit >= stride && !cancel.is_set() {
                credit -= stride;
                let share = self.wander(share, fit, rng);
                worlds.push(Position {
                    hands: self.hands(share),
                    public: *self.view.public,
                });
            }
        }
        worlds.shuffle(rng);
        worlds
    }

    fn hands(&self, share: Hand) -> ByRole<Hand> {
        let mut hands = self.known;
        let (me, next) = (self.view.role(), self.view.next());
        hands[next] += share;
        if next != me.previous() && self.view.cards_left(me.previous()) > 0 {
            hands[me.previous()] += self.pool - share;
        }
        hands
    }

    /// The log chance of the other seats' turns under this deal, or `None` as soon as it falls below `floor`.
    fn fit(&mut self, share: Hand, floor: f32) -> Option<f32> {
        if let Some(&fit) = self.fits.get(&share) {
            return (fit >= floor).then_some(fit);
        }
        let (hands, mut fit) = (self.hands(share), 0.0);
        let mut by_style = ByRole::from_fn(|_| [1.0; STYLES.len()]);
        for (public, turn) in &self.turns {
            let held_then =
                |role: Role| hands[role] + (self.view.public.played[role] - public.played[role]);
            let position = Position {
                hands: ByRole::from_fn(held_then),
                public: *public,
            };
            let then = position.view(self.view.rules, &[]);
            let chances = chances_of(*turn, &then, &mut self.evaluator, self.aim);
            let so_far = &mut by_style[public.turn];
            let before: f64 = so_far.iter().sum();
            *so_far = std::array::from_fn(|style| so_far[style] * f64::from(chances[style]));
            fit += (so_far.iter().sum::<f64>() / before).ln() as f32;
            if fit < floor {
                return None;
            }
        }
        self.fits.insert(share, fit);
        Some(fit)
    }

    /// Metropolis steps that swap one card between the two hidden hands.
    fn wander(&mut self, mut share: Hand, mut fit: f32, rng: &mut Rng) -> Hand {
        if share.is_empty() || share == self.pool {
            return share;
        }
        for _ in 0..SWAPS_A_WORLD {
            let swapped = share - deal_out(share, 1, rng) + deal_out(self.pool - share, 1, rng);
            if swapped != share
                && let Some(better) = self.fit(swapped, fit + rng.random::<f32>().ln())
            {
                (share, fit) = (swapped, better);
            }
        }
        share
    }
}

/// The chance that a player of each style takes `turn`.
fn chances_of(
    turn: Turn,
    view: &SeatView,
    evaluator: &mut Evaluator,
    aim: Aim,
) -> [f32; STYLES.len()] {
    /// Stands for the number of choices where they were never listed.
    const MANY: f32 = 20.0;
    if let Some(obvious) = evaluator.obvious(view) {
        return STYLES.map(|style| {
            if obvious == turn {
                1.0
            } else {
                style.surprise / MANY
            }
        });
    }
    let candidates = evaluator.value_listed(view, aim);
    let taken = candidates
        .iter()
        .find(|candidate| candidate.turn == turn)
        .map_or(f32::MIN, |candidate| candidate.value.score(aim));
    STYLES.map(|Style { slack, surprise }| {
        let odds_against: f32 = candidates
            .iter()
            .map(|it| {
                ((it.value.score(aim) - taken) / (slack * aim.unit()))
                    .min(30.0)
                    .exp()
            })
            .sum();
        (1.0 - surprise) / odds_against + surprise / candidates.len() as f32
    })
}
