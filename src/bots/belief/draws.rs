//! Likely deals out of many drawn ones, which the other seats' turns weed out one after another, the newest first.

use super::{Belief, Guess, Piles};
use crate::net::Drawn;
use rand::RngExt;
use rules::{Hand, Position, Rng};
use support::cancel::Cancel;

/// The guesser has read the same turns, so this share of its own opinion is taken back as they are weighed.
const TAKEN_BACK: f32 = 0.85;
/// Where time is short, a deal this far behind the best, in log odds, is dropped.
const HOPELESS: f32 = 3.8;
const DRAWS_A_START: f32 = 11.0;
/// Without these, a few starts would all be copies of one or two draws.
const SPARE_DRAWS: f32 = 100.0;
/// Each turn leaves room for this share of the draws that the last one did, down to so many for each start.
const ROOM_KEPT: f32 = 0.87;
const LEAST_ROOM: f32 = 1.5;

struct Draw {
    guess: Guess,
    /// The log of how much more often it is drawn than it is dealt.
    lift: f32,
    /// How often it was drawn.
    copies: f32,
    /// In log odds.
    weight: f32,
}

impl Belief<'_> {
    /// The likeliest of so many `draws` first, each with its odds against that one. No older turn is weighed after `most_work`.
    pub fn likeliest(
        &mut self,
        draws: usize,
        most_work: usize,
        rng: &mut Rng,
    ) -> Vec<(Position, f32)> {
        let mut deals = self.draws(draws, rng);
        for age in 0..self.turns.len() {
            if deals.len() <= 1 || self.work() > most_work {
                break;
            }
            self.weigh_by(age, &mut deals, &Cancel::NEVER);
            let floor = highest(&deals) - HOPELESS;
            deals.retain(|deal| deal.weight >= floor);
        }
        deals.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        let positions = deals.iter().map(|deal| self.position(deal.guess.piles));
        positions
            .zip(odds(&deals).map(|odds| odds as f32))
            .collect()
    }

    /// So many deals, among which each is as often as it is likely. None once cancelled.
    pub(super) fn starts(&mut self, count: usize, rng: &mut Rng, cancel: &Cancel) -> Vec<Guess> {
        let draws = DRAWS_A_START * count as f32 + SPARE_DRAWS;
        let mut room = draws;
        let mut deals = self.draws(draws as usize, rng);
        for age in 0..self.turns.len() {
            self.weigh_by(age, &mut deals, cancel);
            if cancel.is_set() {
                return Vec::new();
            }
            room = (room * ROOM_KEPT).max(LEAST_ROOM * count as f32);
            // An unlikely deal that stays by luck stands for those that went.
            let least = weight_of_a_place(&deals, room.floor());
            let mut places = allot(&deals, room as usize, rng).into_iter();
            deals.retain_mut(|deal| {
                deal.weight = deal.weight.max(least);
                places.next() > Some(0)
            });
        }
        // One lucky draw must not take every place, so its weight is capped (truncated importance sampling).
        let most = weight_of_a_place(&deals, draws.sqrt());
        for deal in &mut deals {
            deal.weight = deal.weight.min(most + deal.copies.ln());
        }
        let copies = |(deal, places): (&Draw, usize)| std::iter::repeat_n(deal.guess, places);
        let places = allot(&deals, count, rng);
        deals.iter().zip(places).flat_map(copies).collect()
    }

    fn draws(&mut self, count: usize, rng: &mut Rng) -> Vec<Draw> {
        let guessed = self.guessing.as_mut().map(|it| it.draws(count, rng));
        // The guesser knows how the cards were dealt, and a fair draw does not.
        let draw = |piles: Piles, lift: Option<f32>, copies: usize| {
            let guess = self.unexplained(piles);
            Draw {
                guess,
                lift: lift.map_or(0.0, |lift| lift - guess.fit),
                copies: copies as f32,
                weight: (copies as f32).ln() + if lift.is_none() { guess.fit } else { 0.0 },
            }
        };
        if let Some(guessed) = guessed {
            let piles = |next: Hand| [next, self.pool - next, Hand::EMPTY];
            let whole = |it: Drawn| draw(piles(it.cards), Some(it.lift), it.copies);
            return guessed.into_iter().map(whole).collect();
        }
        let mut drawn: Vec<Piles> = (0..count).map(|_| self.random_piles(rng)).collect();
        drawn.sort();
        let merged = |copies: &[Piles]| draw(copies[0], None, copies.len());
        drawn.chunk_by(Piles::eq).map(merged).collect()
    }

    fn weigh_by(&mut self, age: usize, deals: &mut [Draw], cancel: &Cancel) {
        let taken_back = TAKEN_BACK / self.turns.len() as f32;
        for deal in deals.iter_mut().take_while(|_| !cancel.is_set()) {
            let before = deal.guess.fit;
            self.explain(&mut deal.guess, age);
            deal.weight += deal.guess.fit - before - taken_back * deal.lift;
        }
    }
}

fn highest(deals: &[Draw]) -> f32 {
    deals.iter().map(|it| it.weight).fold(f32::MIN, f32::max)
}

/// Each deal's odds against the likeliest.
fn odds(deals: &[Draw]) -> impl Iterator<Item = f64> {
    let best = highest(deals);
    deals
        .iter()
        .map(move |it| f64::from(it.weight - best).exp())
}

/// The weight that earns one of so many places.
fn weight_of_a_place(deals: &[Draw], places: f32) -> f32 {
    highest(deals) + (odds(deals).sum::<f64>() as f32 / places).ln()
}

/// Shares out exactly so many `places` by weight, rounding at random.
fn allot(deals: &[Draw], places: usize, rng: &mut Rng) -> Vec<usize> {
    let unit = odds(deals).sum::<f64>() / places as f64;
    // Clear of 0 and 1, so that rounding cannot change the total.
    let mut earned = rng.random_range(0.001..0.999);
    let share = |odds: f64| {
        let before = earned as usize;
        earned += odds / unit;
        earned as usize - before
    };
    odds(deals).map(share).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use rules::testing::seeded;
    use rules::{ByRole, seeded_rng};

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn every_place_is_allotted_and_nobody_gets_a_whole_one_too_many(weights in prop::collection::vec(-200.0f32..0.0, 1..40), places in 1..500usize, seed: u64) {
            let guess = Guess { piles: [Hand::EMPTY; 3], fit: 0.0, styles: ByRole::from_fn(|_| [0.0; 3]) };
            let deals: Vec<Draw> = weights.iter().map(|&weight| Draw { guess, lift: 0.0, copies: 1.0, weight }).collect();
            let (shares, unit) = (allot(&deals, places, &mut seeded_rng(seed, 0)), weight_of_a_place(&deals, places as f32));
            prop_assert_eq!(shares.iter().sum::<usize>(), places);
            for (share, weight) in shares.into_iter().zip(weights) {
                prop_assert!((share as f32 - (weight - unit).exp()).abs() < 1.02);
            }
        }
    }
}
