//! Games of the network against itself or a novice, turned into samples with λ-returns over each seat's own decisions.

use super::{batch::Batch, recipe::Stage};
use crate::bots::net::{Aim, Candidate, Evaluator, Kernels, Network, Value};
use crate::lab::duplicate::{landlord_score, opening};
use crate::rules::{ByRole, Rng, Role, Rules, SeatView, Turn, seeded_rng};
use rand::{RngExt, seq::IndexedRandom};

/// How far below the best a near-best play may be and still get tried, in win chance.
const TEMPERATURE: f32 = 0.006;
/// The points heads matter less than the win head, and their targets have a long tail.
const POINTS_WEIGHT: f32 = 0.5;
const POINTS_ERROR_LIMIT: f32 = 4.0;
/// One novice stays for a few games, while its weights are in the cache.
const GAMES_A_NOVICE: u64 = 16;

/// A decision awaiting its target. Values are in units of the opening stake.
struct Decision {
    sample: usize,
    role: Role,
    heads: [f32; 3],
    stake_after: f32,
    chosen: Value,
    best: Value,
    at_random: bool,
}

/// Plays the games with these numbers into `batch`.
pub fn play(
    network: &Network,
    novices: &[Network],
    stage: &Stage,
    games: impl Iterator<Item = u64>,
    batch: &mut Batch,
) {
    let (rules, kernels) = (Rules::default(), Kernels::detect());
    let mut evaluator = Evaluator::new(network);
    let (mut history, mut decisions) = (Vec::new(), Vec::new());
    batch.clear(network);
    for game in games {
        let rng = &mut seeded_rng(stage.seed, game);
        let aims = [(); 2].map(|()| if rng.random() { Aim::Wins } else { Aim::Points });
        let position = opening(&rules, rng);
        let mut novice =
            (!novices.is_empty() && rng.random::<f32>() < stage.novice_share).then(|| {
                (
                    rng.random::<bool>(),
                    Evaluator::new(&novices[(game / GAMES_A_NOVICE) as usize % novices.len()]),
                )
            });
        let choose = |view: &SeatView| -> Turn {
            if let Some((is_landlord, novice)) = &mut novice
                && *is_landlord == view.role().is_landlord()
            {
                return novice.best_turn(view, Aim::Wins);
            }
            if let Some(turn) = evaluator.obvious(view) {
                return turn;
            }
            let aim = aims[usize::from(view.role().is_landlord())];
            let (chosen, best, at_random) =
                explore(evaluator.value_listed(view, aim), aim, stage.explore, rng);
            let (heads, inputs) = evaluator.trace(view, aim, chosen.turn);
            let stake = (1u32 << view.public.bombs) as f32;
            decisions.push(Decision {
                sample: batch.add(inputs),
                role: view.role(),
                heads,
                stake_after: stake
                    * chosen
                        .turn
                        .map_or(1.0, |play| rules.multiplier(play.kind()).into()),
                chosen: chosen.value.staked(stake),
                best: best.staked(stake),
                at_random,
            });
            chosen.turn
        };
        let score = landlord_score(position, &rules, &mut history, choose) as f32 / 2.0;
        let mut returns = ByRole::from_fn(|role| {
            Value::certain(role.is_landlord() == (score > 0.0), score.abs())
        });
        for decision in decisions.drain(..).rev() {
            let target = returns[decision.role];
            batch.backward(
                kernels,
                network,
                decision.sample,
                output_errors(&decision, target),
            );
            // Earlier decisions learn the worth of the best play here, plus a share of the surprise that followed.
            let lambda = if decision.at_random {
                0.0
            } else {
                stage.lambda
            };
            returns[decision.role] = decision.best + (target + decision.chosen * -1.0) * lambda;
        }
    }
    batch.index(network);
}

/// The play to try, the value of the best, and whether the play was picked blindly.
fn explore(
    candidates: &[Candidate],
    aim: Aim,
    blind_share: f32,
    rng: &mut Rng,
) -> (Candidate, Value, bool) {
    let score = |candidate: &Candidate| candidate.value.score(aim);
    let best = *candidates
        .iter()
        .max_by(|a, b| score(a).total_cmp(&score(b)))
        .unwrap_or(&candidates[0]);
    if rng.random::<f32>() < blind_share {
        return (*candidates.choose(rng).unwrap_or(&best), best.value, true);
    }
    let temperature = TEMPERATURE * if aim == Aim::Wins { 1.0 } else { 2.5 };
    let odds = |candidate: &Candidate| {
        ((score(candidate) - score(&best)) / temperature)
            .max(-30.0)
            .exp()
    };
    (
        *candidates.choose_weighted(rng, odds).unwrap_or(&best),
        best.value,
        false,
    )
}

/// Logistic loss on the win; Poisson loss on each multiplier, weighted by how likely its outcome is.
fn output_errors(decision: &Decision, target: Value) -> [f32; 3] {
    let [win, in_win, in_loss] = decision.heads;
    let error = |chance: f32, multiplier: f32, points: f32| {
        POINTS_WEIGHT
            * (chance * multiplier - points / decision.stake_after)
                .clamp(-POINTS_ERROR_LIMIT, POINTS_ERROR_LIMIT)
    };
    [
        win - target.win,
        error(target.win, in_win, target.gained),
        error(1.0 - target.win, in_loss, target.lost),
    ]
}
