//! The network plus search: its few best candidates are played on in the same sampled worlds.

use super::net::{Aim, Candidate, Evaluator, Network, Value};
use super::{Reason, belief::Belief, expert};
use crate::cancel::Cancel;
use crate::rules::{Position, Rng, Rules, SeatView, Turn};
use rustc_hash::FxHashMap;

pub const ROLLOUTS: u32 = 1200;
const MOST_CANDIDATES: usize = 5;
/// Candidates further behind than this, in win chance, are not searched.
const REACH: f32 = 0.1;
/// A rollout stops at the searcher's own decision of this number, and takes the network's value there.
const HORIZON: usize = 3;
/// How far the network's gap between two candidates is typically off, in win chance.
const NETWORK_ERROR: f32 = 0.03;
const WORLDS_A_HEAT: usize = 32;
/// A candidate stays in the race while it might lead by this much, given this many standard errors of luck.
const WORTH_FINDING: f32 = 0.006;
const LUCK: f32 = 1.5;

/// One candidate's rollouts, each measured against the network's favourite in the same world.
struct Trial {
    candidate: Candidate,
    /// The network's own estimate of the lead over its favourite.
    prior: f32,
    worlds: f32,
    lead: Value,
    squares: f32,
}

impl Trial {
    fn add(&mut self, lead: Value, aim: Aim) {
        self.lead = self.lead + lead;
        self.squares += lead.score(aim).powi(2);
        self.worlds += 1.0;
    }

    /// The lead over the favourite and its standard error, with the rollouts and the network weighed by precision.
    fn estimate(&self, aim: Aim, network_error: f32) -> (f32, f32) {
        let mean = self.lead.score(aim) / self.worlds;
        let noise = ((self.squares / self.worlds - mean * mean).max(0.0) + network_error.powi(2))
            / self.worlds;
        let trust = network_error.powi(2) / (network_error.powi(2) + noise);
        (
            self.prior + trust * (mean - self.prior),
            (trust * noise).sqrt(),
        )
    }
}

/// Every legal turn, the choice first. Those that were searched carry the search's values.
pub fn search(
    view: &SeatView,
    network: &Network,
    aim: Aim,
    rollouts: u32,
    rng: &mut Rng,
    cancel: &Cancel,
) -> (Vec<Candidate>, Reason) {
    let evaluator = &mut Evaluator::new(network);
    let (mut ranked, reason) = expert::ranked(view, evaluator, aim);
    if reason != Reason::Network {
        return (ranked, reason);
    }
    let (favourite, unit) = (ranked[0], aim.unit());
    let trial = |&candidate: &Candidate| {
        let prior = candidate.value.score(aim) - favourite.value.score(aim);
        Trial {
            candidate,
            prior,
            worlds: 0.0,
            lead: Value::default(),
            squares: 0.0,
        }
    };
    let mut trials: Vec<Trial> = ranked[1..]
        .iter()
        .take(MOST_CANDIDATES - 1)
        .map(trial)
        .collect();
    trials.retain(|trial| trial.prior > -REACH * unit);
    let decided = aim == Aim::Wins && !(0.004..0.996).contains(&favourite.value.win);
    let count = rollouts as usize / (trials.len() + 1).max(4);
    if trials.is_empty() || decided || count == 0 || evaluator.obvious(view).is_some() {
        return (ranked, Reason::Network);
    }

    let mut belief = Belief::new(view, network, aim);
    let mut results = FxHashMap::default();
    let mut result = |world: &Position, turn: Turn| {
        *results
            .entry((world.hands[view.next()], turn))
            .or_insert_with(|| roll_out(*world, turn, view.rules, evaluator, aim))
    };
    let error = NETWORK_ERROR * unit;
    let mut running: Vec<usize> = (0..trials.len()).collect();
    for done in (0..count).step_by(WORLDS_A_HEAT) {
        for world in belief.sample(WORLDS_A_HEAT.min(count - done), rng, cancel) {
            let baseline = result(&world, favourite.turn);
            for &index in &running {
                let trial = &mut trials[index];
                trial.add(result(&world, trial.candidate.turn) + baseline * -1.0, aim);
            }
        }
        let estimate = |index: usize| trials[index].estimate(aim, error);
        let best = running
            .iter()
            .map(|&index| estimate(index).0)
            .fold(0.0, f32::max);
        running.retain(|&index| {
            let (lead, doubt) = estimate(index);
            lead + LUCK * doubt > best.max(WORTH_FINDING * unit)
        });
        let is_settled = match running[..] {
            [] => true,
            [only] => estimate(only).0 > LUCK * estimate(only).1,
            _ => false,
        };
        if is_settled || cancel.is_set() {
            break;
        }
    }

    if cancel.is_set() {
        return (ranked, Reason::Network);
    }

    for (candidate, trial) in ranked[1..].iter_mut().zip(&trials) {
        let measured = favourite.value + trial.lead * (1.0 / trial.worlds);
        let gap = measured.score(aim) - candidate.value.score(aim);
        let trust = if gap == 0.0 {
            0.0
        } else {
            ((trial.estimate(aim, error).0 - trial.prior) / gap).clamp(0.0, 1.0)
        };
        candidate.value = candidate.value * (1.0 - trust) + measured * trust;
    }
    ranked[..=trials.len()].sort_by(|a, b| b.value.score(aim).total_cmp(&a.value.score(aim)));
    for candidate in &mut ranked {
        candidate.value.win = candidate.value.win.clamp(0.0, 1.0);
    }
    let reason = if ranked[0].turn == favourite.turn {
        Reason::SearchAgrees
    } else {
        Reason::SearchOverrules
    };
    (ranked, reason)
}

/// The hands that the shipped `master` would search in.
pub fn likely_worlds(
    view: &SeatView,
    count: usize,
    rng: &mut Rng,
    cancel: &Cancel,
) -> Vec<Position> {
    let network = Network::shipped();
    Belief::new(view, &network, Aim::Points).sample(count, rng, cancel)
}

/// Plays `first` and then the network for every seat, each seeing only its own sampled hand.
fn roll_out(
    mut world: Position,
    first: Turn,
    rules: &Rules,
    evaluator: &mut Evaluator,
    aim: Aim,
) -> Value {
    let (me, mut turn, mut stake, mut decisions) = (world.public.turn, first, 1.0, 0);
    loop {
        stake *= rules.raise(turn, world.public.bombs);
        if let Some(out) = world.advance(turn) {
            if world.public.spring_is_open(out) {
                stake *= rules.spring_raise(world.public.bombs);
            }
            return Value::certain(out.sides_with(me), stake);
        }
        let view = world.view(rules, &[]);
        decisions += usize::from(view.role() == me && evaluator.obvious(&view).is_none());
        if decisions == HORIZON {
            return evaluator.best(&view, aim).value.staked(stake);
        }
        turn = evaluator.best_turn(&view, aim);
    }
}
