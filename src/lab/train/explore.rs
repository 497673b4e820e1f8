//! Choosing in training, where the second best must be tried too.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rules::Rng;

/// Indices among the choices.
pub struct Tried {
    pub index: usize,
    pub best: usize,
    pub at_random: bool,
}

/// Now and then any choice; otherwise the best, with near-ties drawn by lot.
pub fn explore<T: Copy>(
    choices: &[T],
    score: impl Fn(T) -> f32,
    blind_share: f32,
    temperature: f32,
    rng: &mut Rng,
) -> Tried {
    let scored: Vec<(usize, f32)> = choices.iter().map(|&it| score(it)).enumerate().collect();
    let best = *scored
        .iter()
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .unwrap_or(&scored[0]);
    let at_random = rng.random::<f32>() < blind_share;
    let odds = |choice: &(usize, f32)| match at_random {
        true => 1.0,
        false => ((choice.1 - best.1) / temperature).max(-30.0).exp(),
    };
    Tried {
        index: scored.choose_weighted(rng, odds).unwrap_or(&best).0,
        best: best.0,
        at_random,
    }
}
