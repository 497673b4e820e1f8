//! A few likely deals in a millisecond: the guesser draws them, and the other seats' turns weed them out.

use super::{Belief, Piles};
use crate::net::{Aim, Candidate, Evaluator};
use rules::{Position, Rng, SeatView, Turn};

/// No older turn is looked at after this much [`Evaluator::work`].
const MOST_WORK: usize = 750;
/// A deal this far behind the best, in log odds, is dropped.
const HOPELESS: f32 = 2.5;
/// The guesser has read the same turns. So they count for this share of their weight, and this share of its own opinion is taken back.
const WEIGHT_OF_TURNS: f32 = 0.65;
const TAKEN_BACK: f32 = 0.2;
/// A turn that gives up this much more win chance is e times less likely.
const SLACK: f32 = 0.018;
/// The chance of a turn that nothing explains.
const SURPRISE: f32 = 0.02;

struct Draw {
    piles: Piles,
    /// In log odds.
    weight: f32,
}

impl Belief<'_> {
    /// Up to `most` deals out of so many `draws`, the likeliest first, each with its odds against that one.
    pub fn likeliest(
        &mut self,
        draws: usize,
        most: usize,
        evaluator: &mut Evaluator,
        rng: &mut Rng,
    ) -> Vec<(Position, f32)> {
        let mut drawn: Vec<_> = (0..draws).map(|_| self.draw(rng)).collect();
        drawn.sort_by_key(|&(piles, _)| piles);
        let merged = |copies: &[(Piles, f32)]| Draw {
            piles: copies[0].0,
            weight: (copies.len() as f32).ln() - TAKEN_BACK * copies[0].1,
        };
        let mut deals: Vec<Draw> = drawn.chunk_by(|a, b| a.0 == b.0).map(merged).collect();
        for (public, turn) in &self.turns {
            if deals.len() <= 1 || evaluator.work() > MOST_WORK {
                break;
            }
            for deal in &mut deals {
                let then = self.back_at(public, deal.piles);
                let chance = chance(*turn, &then.view(self.view.rules, &[]), evaluator, self.aim);
                deal.weight += WEIGHT_OF_TURNS * (chance + SURPRISE).ln();
            }
            let best = deals.iter().map(|it| it.weight).fold(f32::MIN, f32::max);
            deals.retain(|deal| deal.weight >= best - HOPELESS);
        }
        deals.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        let with_odds = |it: &Draw| (self.position(it.piles), (it.weight - deals[0].weight).exp());
        deals.iter().take(most).map(with_odds).collect()
    }
}

/// The chance that a strong player takes `turn`.
fn chance(turn: Turn, view: &SeatView, evaluator: &mut Evaluator, aim: Aim) -> f32 {
    if let Some(obvious) = evaluator.obvious(view) {
        return f32::from(obvious == turn);
    }
    let candidates = evaluator.value_likely(view, aim, Some(turn));
    let score = |candidate: &Candidate| candidate.value.score(aim) / aim.unit();
    let taken = candidates.iter().find(|it| it.turn == turn);
    let taken = taken.map_or(f32::MIN, score);
    let odds = |other: &Candidate| ((score(other) - taken) / SLACK).exp();
    candidates.iter().map(odds).sum::<f32>().recip()
}
