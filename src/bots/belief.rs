//! Guessing the hidden hands: deals that fit the cards seen, weighted by how well they explain the play so far.

use super::net::{Aim, Evaluator};
use crate::cancel::Cancel;
use crate::rules::{ByRole, Hand, Position, Public, Rank, Rng, Role, SeatView, Turn};
use rand::{RngExt, seq::SliceRandom};

/// Uniform deals drawn for each one kept.
const DRAWS_A_WORLD: usize = 3;
/// Card swaps tried on each kept deal, which spread out the copies that resampling makes.
const SWAPS_A_WORLD: usize = 3;
/// A deal this much less likely than the best so far, in log odds, is dropped unfinished.
const HOPELESS: f32 = 5.0;
const TURNS_EXPLAINED: usize = 14;
/// Other players are taken to play like the network, give or take this much win chance, with the odd surprise.
const SLACK: f32 = 0.012;
const SURPRISE: f32 = 0.04;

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

/// Samples whole positions. It reads nothing but the view.
pub fn sample_worlds(
    view: &SeatView,
    evaluator: &mut Evaluator,
    aim: Aim,
    count: usize,
    rng: &mut Rng,
    cancel: &Cancel,
) -> Vec<Position> {
    let mut belief = Belief::new(view, evaluator, aim);
    let (mut draws, mut best) = (Vec::new(), f32::MIN);
    for _ in 0..count * DRAWS_A_WORLD {
        if cancel.is_set() {
            return Vec::new();
        }
        let share = deal_out(belief.pool, belief.share_size, rng);
        if let Some(fit) = belief.fit(share, best - HOPELESS) {
            best = best.max(fit);
            draws.push((share, fit));
        }
    }
    let stride = draws.iter().map(|draw| (draw.1 - best).exp()).sum::<f32>() / count as f32;
    let (mut worlds, mut credit) = (Vec::new(), stride / 2.0);
    for (share, fit) in draws {
        credit += (fit - best).exp();
        while credit >= stride && !cancel.is_set() {
            credit -= stride;
            let share = belief.wander(share, fit, rng);
            worlds.push(Position {
                hands: belief.hands(share),
                public: *view.public,
            });
        }
    }
    worlds.shuffle(rng);
    worlds
}

/// A deal is named by the `share` of the unknown cards that the next seat holds.
/// The rest are with the third seat or, with two players, set aside.
struct Belief<'a, 'n> {
    view: &'a SeatView<'a>,
    evaluator: &'a mut Evaluator<'n>,
    aim: Aim,
    known: ByRole<Hand>,
    pool: Hand,
    share_size: usize,
    /// The other seats' turns with what was public before each, newest first.
    turns: Vec<(Public, Turn)>,
}

impl<'a, 'n> Belief<'a, 'n> {
    fn new(view: &'a SeatView<'a>, evaluator: &'a mut Evaluator<'n>, aim: Aim) -> Self {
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
            evaluator,
            aim,
            known,
            pool,
            share_size: view.cards_left(next) - known[next].len(),
            turns,
        }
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
        let (hands, aim, mut fit) = (self.hands(share), self.aim, 0.0);
        let slack = SLACK * if aim == Aim::Wins { 1.0 } else { 2.5 };
        for (public, turn) in &self.turns {
            let held_then =
                |role: Role| hands[role] + (self.view.public.played[role] - public.played[role]);
            let position = Position {
                hands: ByRole::from_fn(held_then),
                public: *public,
            };
            let then = position.view(self.view.rules, &[]);
            let (chance, choices) = match self.evaluator.obvious(&then) {
                Some(obvious) => (
                    f32::from(u8::from(obvious == *turn)),
                    if obvious == *turn { 1 } else { 20 },
                ),
                None => {
                    let candidates = self.evaluator.value_listed(&then, aim);
                    let taken = candidates
                        .iter()
                        .find(|candidate| candidate.turn == *turn)
                        .map_or(f32::MIN, |c| c.value.score(aim));
                    let odds_against: f32 = candidates
                        .iter()
                        .map(|c| ((c.value.score(aim) - taken) / slack).min(30.0).exp())
                        .sum();
                    (1.0 / odds_against, candidates.len())
                }
            };
            fit += ((1.0 - SURPRISE) * chance + SURPRISE / choices as f32).ln();
            if fit < floor {
                return None;
            }
        }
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
