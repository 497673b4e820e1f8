//! The network plus search: its few best candidates are played on in the same sampled worlds.

use super::belief::{Belief, World};
use super::net::{Aim, Candidate, Evaluator, Network, Value};
use super::{Reason, expert, lookahead};
use rules::{Position, Rng, Rules, SeatView, Turn};
use rustc_hash::FxHashMap;
use support::cancel::Cancel;

pub const ROLLOUTS: u32 = 1200;
/// The worlds of one heat, each from a walker of its own.
const WALKERS: usize = 32;
/// A rollout stops at the searcher's own decision of this number, and takes the network's value there.
const HORIZON: usize = 4;
/// A candidate stays in the race while it might lead by this much, given this many standard errors of luck.
const WORTH_FINDING: f32 = 0.006;
const LUCK: f32 = 1.5;

/// How far the search goes, and how far it is believed. Chances are of winning.
struct Stage {
    most_candidates: usize,
    /// Candidates further behind than this are not searched.
    reach: f32,
    /// How far endless rollouts would typically differ from the network about the gap between two candidates.
    disagreement: f32,
    /// The share of that difference which comes true, since others never play quite as imagined.
    carry_over: f32,
}

impl Stage {
    /// The network is at its best early. Near the end it makes its few large mistakes, and rollouts are short.
    fn of(view: &SeatView) -> Stage {
        let fewest_cards = view.danger().min(view.hand.len());
        match fewest_cards {
            12.. => Stage {
                most_candidates: 4,
                reach: 0.05,
                disagreement: 0.045,
                carry_over: 0.5,
            },
            7..12 => Stage {
                most_candidates: 5,
                reach: 0.12,
                disagreement: 0.07,
                carry_over: 0.5,
            },
            ..7 => Stage {
                most_candidates: 8,
                reach: 0.3,
                disagreement: 0.12,
                carry_over: 0.7,
            },
        }
    }
}

/// One candidate's rollouts, each measured against the network's favourite in the same world.
struct Trial {
    candidate: Candidate,
    /// The network's own estimate of the lead over its favourite.
    prior: f32,
    heats: f32,
    /// The sum of its leads in each walker's worlds. Those are much alike, so they count as one observation.
    leads: Vec<Value>,
}

impl Trial {
    fn mean_lead(&self) -> Value {
        let sum = self
            .leads
            .iter()
            .fold(Value::default(), |sum, &lead| sum + lead);
        sum * (1.0 / (self.heats * self.leads.len() as f32))
    }

    /// How far to go from the network's estimate to the rollouts', by their precision, and the standard error that remains.
    fn trust(&self, stage: &Stage, aim: Aim) -> (f32, f32) {
        let (mean, walkers) = (self.mean_lead().score(aim), self.leads.len() as f32);
        let square = |lead: &Value| (lead.score(aim) / self.heats - mean).powi(2);
        let spread = self.leads.iter().map(square).sum::<f32>() / walkers;
        let signal = (stage.disagreement * aim.unit()).powi(2);
        let noise = (spread + signal) / walkers;
        let precision = signal / (signal + noise);
        (
            stage.carry_over * precision,
            stage.carry_over * (precision * noise).sqrt(),
        )
    }

    /// The lead over the favourite, and its standard error.
    fn estimate(&self, stage: &Stage, aim: Aim) -> (f32, f32) {
        let (trust, doubt) = self.trust(stage, aim);
        (
            self.prior + trust * (self.mean_lead().score(aim) - self.prior),
            doubt,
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
    let (favourite, stage) = (ranked[0], Stage::of(view));
    let prior = |candidate: &Candidate| candidate.value.score(aim) - favourite.value.score(aim);
    let is_in_reach = |rival: &&Candidate| prior(rival) > -stage.reach * aim.unit();
    let rivals = ranked[1..]
        .iter()
        .take(stage.most_candidates - 1)
        .take_while(is_in_reach);
    let walkers = WALKERS.min(rollouts as usize / (rivals.clone().count() + 1));
    let trial = |candidate: &Candidate| Trial {
        candidate: *candidate,
        prior: prior(candidate),
        heats: 0.0,
        leads: vec![Value::default(); walkers],
    };
    let mut trials: Vec<Trial> = rivals.map(trial).collect();
    let decided = aim == Aim::Wins && !(0.004..0.996).contains(&favourite.value.win);
    if trials.is_empty() || decided || walkers == 0 || evaluator.obvious(view).is_some() {
        return (ranked, Reason::Network);
    }

    let mut belief = Belief::new(view, network, aim, walkers);
    let mut results = FxHashMap::default();
    let mut result = |world: &World, turn: Turn| {
        *results
            .entry((world.position.hands, world.styles.0, turn))
            .or_insert_with(|| roll_out(world, turn, view.rules, evaluator, aim))
    };
    let mut running: Vec<&mut Trial> = trials.iter_mut().collect();
    let mut budget = rollouts as usize;
    while let Some(left) = budget.checked_sub(walkers * (running.len() + 1)) {
        budget = left;
        for (walker, world) in belief.sample(rng, cancel).iter().enumerate() {
            let baseline = result(world, favourite.turn) * -1.0;
            for trial in &mut running {
                trial.leads[walker] =
                    trial.leads[walker] + result(world, trial.candidate.turn) + baseline;
            }
        }
        if cancel.is_set() {
            return (ranked, Reason::Network);
        }
        running.iter_mut().for_each(|trial| trial.heats += 1.0);
        drop_the_beaten(&mut running, &stage, aim);
        if running.is_empty() {
            break;
        }
    }

    for (candidate, trial) in ranked[1..].iter_mut().zip(&trials) {
        let (measured, (trust, _)) = (
            favourite.value + trial.mean_lead(),
            trial.trust(&stage, aim),
        );
        candidate.value = candidate.value * (1.0 - trust) + measured * trust;
    }
    let reason = lookahead::reorder(&mut ranked, aim);
    (ranked, reason)
}

/// Leaves the trials that more rollouts could still decide: none, once one leads clearly or all trail.
fn drop_the_beaten(running: &mut Vec<&mut Trial>, stage: &Stage, aim: Aim) {
    let leads = running.iter().map(|trial| trial.estimate(stage, aim).0);
    let to_reach = leads.fold(WORTH_FINDING * aim.unit(), f32::max);
    running.retain(|trial| {
        let (lead, doubt) = trial.estimate(stage, aim);
        lead + LUCK * doubt > to_reach
    });
    if let [only] = &running[..] {
        let (lead, doubt) = only.estimate(stage, aim);
        running.retain(|_| lead <= LUCK * doubt);
    }
}

/// The hands that the shipped `master` would search in.
pub fn likely_worlds(
    view: &SeatView,
    count: usize,
    rng: &mut Rng,
    cancel: &Cancel,
) -> Vec<Position> {
    let network = Network::shipped(view.rules);
    let worlds = Belief::new(view, &network, Aim::Points, count).sample(rng, cancel);
    worlds.iter().map(|world| world.position).collect()
}

/// Plays `first` and then each seat in its style, seeing only its own sampled hand.
fn roll_out(
    world: &World,
    first: Turn,
    rules: &Rules,
    evaluator: &mut Evaluator,
    aim: Aim,
) -> Value {
    let mut position = world.position;
    let (me, mut turn, mut stake, mut decisions) = (position.public.turn, first, 1.0, 0);
    loop {
        if let Some(out) = position.advance_raising(turn, rules, &mut stake) {
            return Value::certain(out.sides_with(me), stake);
        }
        let view = position.view(rules, &[]);
        decisions += usize::from(view.role() == me && evaluator.obvious(&view).is_none());
        if decisions == HORIZON {
            return evaluator.best(&view, aim).value.staked(stake);
        }
        turn = world.styles[view.role()].turn(&view, evaluator, aim);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lead_that_one_walker_finds_again_and_again_counts_for_little() {
        let stage = Stage {
            most_candidates: 2,
            reach: 0.1,
            disagreement: 0.05,
            carry_over: 0.5,
        };
        let after_ten_heats = |lead_in: fn(usize) -> f32| {
            let sum = |walker| Value::certain(true, 0.0) * (10.0 * lead_in(walker));
            let trial = Trial {
                candidate: Candidate {
                    turn: None,
                    value: Value::default(),
                },
                prior: -0.015,
                heats: 10.0,
                leads: (0..20).map(sum).collect(),
            };
            trial.estimate(&stage, Aim::Wins).0
        };
        assert!(after_ten_heats(|_| 0.02) > 0.0);
        assert!(after_ten_heats(|walker| if walker == 0 { 0.4 } else { 0.0 }) < 0.0);
    }
}
