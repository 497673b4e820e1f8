//! What a critic that sees all hands teaches: how much better the chosen play is than its close rivals.
//!
//! A game shows the result of one play only, and the hidden cards decide most of it. The critic values several plays
//! in the same deal, so the luck cancels, and the player spends its weights on the gaps that decide its choice.

use super::{batch::Batch, explore::Tried, loss::output_errors};
use bots::net::{Aim, Candidate, Evaluator, Kernels, Network, Value};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rules::{Rng, SeatView, Turn};

const MOST_RIVALS: usize = 3;
/// A rival this far behind the best, in win chance, is weighed about a third as often.
const REACH: f32 = 0.05;

/// Turns that might be as good as the chosen one. In a game that is as good as decided there are few.
pub fn rivals(candidates: &[Candidate], tried: &Tried, aim: Aim, rng: &mut Rng) -> Vec<Turn> {
    let best = candidates[tried.best].value;
    let closeness = |value: Value| {
        let behind = (value.score(aim) - best.score(aim)) / aim.unit();
        (behind / REACH).max(-20.0).exp()
    };
    let mut others: Vec<(Turn, f32)> = candidates
        .iter()
        .map(|it| (it.turn, closeness(it.value)))
        .collect();
    others.swap_remove(tried.index);
    let doubt = (6.0 * best.win * (1.0 - best.win)).min(1.0);
    let mut rivals = Vec::new();
    while rivals.len() < MOST_RIVALS
        && rng.random::<f32>() < doubt * others.iter().map(|it| it.1).sum::<f32>().min(1.0)
        && let Ok(&(turn, _)) = others.choose_weighted(rng, |it| it.1)
    {
        others.retain(|it| it.0 != turn);
        rivals.push(turn);
    }
    rivals
}

/// One decision of the player, whose evaluator has just valued its candidates.
pub struct Comparison<'a> {
    pub view: &'a SeatView<'a>,
    pub aim: Aim,
    /// The player's outputs for the chosen turn, and the critic's value of it.
    pub heads: [f32; 3],
    pub chosen: Candidate,
}

impl Comparison<'_> {
    /// Adds a sample for each of the critic's `rivals`, and returns the errors that the chosen turn's sample gains.
    pub fn teach(
        &self,
        rivals: &[Candidate],
        (network, evaluator): (&Network, &mut Evaluator),
        batch: &mut Batch,
    ) -> [f32; 3] {
        let errors = |heads: [f32; 3], judged: &Candidate| {
            let raise = self.view.rules.raise(judged.turn, self.view.public.bombs);
            output_errors(heads, raise, judged.value)
        };
        let (own, mut gained) = (errors(self.heads, &self.chosen), [0.0; 3]);
        for rival in rivals {
            let (heads, inputs) = evaluator.trace(self.view, self.aim, rival.turn);
            let (sample, other) = (batch.add(inputs), errors(heads, rival));
            let gap: [f32; 3] = std::array::from_fn(|head| other[head] - own[head]);
            batch.backward(Kernels::detect(), &network.layers, sample, &gap);
            gained = std::array::from_fn(|head| gained[head] - gap[head]);
        }
        gained
    }
}
