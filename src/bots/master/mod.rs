//! The network plus search: its best candidates race through ever more imagined deals, until one is left.

mod plans;
#[cfg(test)]
mod tests;

use super::belief::Belief;
use super::net::{Aim, Candidate, Evaluator, Network, Value};
use super::prospect::Prospect;
use super::{Reason, expert};
use plans::{Deal, Plans};
use rules::{Position, Rng, SeatView};
use support::cancel::Cancel;

pub const ROLLOUTS: u32 = 1200;
/// The [`Evaluator::work`] that a decision may take for each of its rollouts. Lines that are long or branch get fewer.
const WORK_A_ROLLOUT: f32 = 570.0;
/// Early in a round the network is worth more deals than this, and the search gets so much less of that work.
const FULL_EFFORT_UP_TO: f32 = 22.0;
/// With wilds or two decks, the same work takes this many times as long, since the turns are slow to list.
const SLOWNESS_OF_RICH_HANDS: f32 = 1.8;
const MOST_RIVALS: usize = 7;
/// A rival enters unless it trails by more than this many times what the network is usually out by.
const REACH: f32 = 2.0;
/// The deals of one walker are much alike, and count as so many.
const DEALS_A_WALKER: usize = 4;
const WORTH_OF_A_WALKER: f32 = 2.0;
const FIRST_WALKERS: usize = 10;
/// Each heat has up to this many times the deals of the one before, those included.
const GROWTH: f32 = 3.0;
/// A candidate stays in the race while it might lead by this much, given this many standard errors of luck.
const WORTH_FINDING: f32 = 0.004;
const LUCK: f32 = 1.7;

/// A candidate in the race.
struct Entry {
    place: usize,
    networks_value: Value,
    /// Its value in each deal of the latest heat, walker by walker.
    results: Vec<Value>,
}

impl Entry {
    fn walkers(&self) -> f32 {
        (self.results.len() / DEALS_A_WALKER) as f32
    }

    fn estimate(&self, prospect: &Prospect) -> Value {
        let trust = prospect.trust(WORTH_OF_A_WALKER * self.walkers());
        let share = trust / self.results.len() as f32;
        let results = self.results.iter().map(|&value| value * share);
        results.fold(self.networks_value * (1.0 - trust), |sum, part| sum + part)
    }

    /// The standard error of its estimated gap to `other`.
    fn doubt(&self, other: &Entry, prospect: &Prospect, aim: Aim) -> f32 {
        let sums = |entry: &Entry| -> Vec<f32> {
            let sum = |deals: &[Value]| deals.iter().map(|it| it.score(aim)).sum::<f32>();
            entry.results.chunks(DEALS_A_WALKER).map(sum).collect()
        };
        let gaps = std::iter::zip(sums(self), sums(other));
        let gaps: Vec<f32> = gaps.map(|(a, b)| (a - b) / DEALS_A_WALKER as f32).collect();
        let mean = gaps.iter().sum::<f32>() / self.walkers();
        let squares: f32 = gaps.iter().map(|gap| (gap - mean).powi(2)).sum();
        // The deal that tells them apart may not have come up yet.
        let unseen = prospect.error.powi(2);
        let trust = prospect.trust(WORTH_OF_A_WALKER * self.walkers());
        ((squares + unseen) * trust).sqrt() / self.walkers()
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
    let (mut ranked, reason) = expert::by_network_and_proofs(view, evaluator, aim);
    if reason != Reason::Network || evaluator.obvious(view).is_some() {
        return (ranked, reason);
    }
    let prospect = Prospect::of(view, ranked[0].value, aim);
    let mut race = entries(&ranked, &prospect, aim);
    let most_work = most_work(view, &prospect, rollouts);
    let most_walkers = |race: &[Entry]| rollouts as usize / DEALS_A_WALKER / race.len();
    let mut walkers = FIRST_WALKERS.min(most_walkers(&race));
    if race.len() == 1 || walkers == 0 {
        return (ranked, reason);
    }

    let mut belief = Belief::new(view, network, aim);
    let mut plans = Plans::new(view, Evaluator::rough(network), aim, cancel);
    let mut deals = Vec::new();
    let mut values: Vec<Value> = ranked.iter().map(|candidate| candidate.value).collect();
    loop {
        let more = walkers - deals.len() / DEALS_A_WALKER;
        deals.extend(imagine(&mut belief, more, rng, cancel));
        // Deals are missing once it is cancelled, or if a mod's weights overflow.
        if deals.len() < walkers * DEALS_A_WALKER {
            return (ranked, reason);
        }
        let work_before = plans.work();
        for entry in &mut race {
            entry.results = plans.values(&deals, ranked[entry.place].turn);
        }
        if cancel.is_set() {
            return (ranked, reason);
        }
        let entered = race.len() as f32;
        judge(&mut race, &mut values, &prospect, aim);

        // The next heat must find its new deals, and play the old ones again too.
        let to_play = (plans.work() - work_before) as f32 * race.len() as f32 / entered;
        let (to_find, left) = (belief.work() as f32, most_work - plans.work() as f32);
        let growth = (left / (to_find + to_play + 1.0)).min(GROWTH);
        let next = ((growth * walkers as f32) as usize).min(most_walkers(&race));
        if race.len() == 1 || 2 * next < 3 * walkers {
            break;
        }
        walkers = next;
    }
    for (candidate, value) in ranked.iter_mut().zip(values) {
        candidate.value = value;
    }
    let reason = expert::reorder(&mut ranked, aim);
    (ranked, reason)
}

fn most_work(view: &SeatView, prospect: &Prospect, rollouts: u32) -> f32 {
    let effort = (FULL_EFFORT_UP_TO / prospect.network_weight)
        .powi(2)
        .min(1.0);
    let work = WORK_A_ROLLOUT * effort * rollouts as f32;
    match view.rules.has_wilds() || view.rules.table.decks > 1 {
        true => work / SLOWNESS_OF_RICH_HANDS,
        false => work,
    }
}

fn entries(ranked: &[Candidate], prospect: &Prospect, aim: Aim) -> Vec<Entry> {
    let floor = ranked[0].value.score(aim) - REACH * prospect.error;
    let rivals = ranked[1..].iter().take(MOST_RIVALS);
    let rivals = rivals.take_while(|rival| rival.value.score(aim) > floor);
    let entry = |place: usize| Entry {
        place,
        networks_value: ranked[place].value,
        results: Vec::new(),
    };
    (0..=rivals.count()).map(entry).collect()
}

/// The deals of so many new walkers, one walker after another.
fn imagine(belief: &mut Belief, walkers: usize, rng: &mut Rng, cancel: &Cancel) -> Vec<Deal> {
    let mut deals = Vec::new();
    for mut walker in belief.walkers(walkers, rng, cancel) {
        for _ in (0..DEALS_A_WALKER).take_while(|_| !cancel.is_set()) {
            deals.push(Deal::of(&belief.next_world(&mut walker, rng), rng));
        }
    }
    deals
}

/// Gives the entries their new `values`, and keeps those that more deals could still put first.
fn judge(race: &mut Vec<Entry>, values: &mut [Value], prospect: &Prospect, aim: Aim) {
    let score = |entry: &Entry| entry.estimate(prospect).score(aim);
    // Only gaps are measured well, so a turn that is out of the race keeps its gap to the leader so far.
    let shift = race[0].estimate(prospect) + values[race[0].place] * -1.0;
    values.iter_mut().for_each(|value| *value = *value + shift);
    for entry in race.iter() {
        values[entry.place] = entry.estimate(prospect);
    }
    race.sort_by(|a, b| score(b).total_cmp(&score(a)));
    let leader = race.remove(0);
    let to_reach = score(&leader) + WORTH_FINDING * aim.unit();
    race.retain(|entry| score(entry) + LUCK * entry.doubt(&leader, prospect, aim) > to_reach);
    race.insert(0, leader);
}

/// The hands that the shipped `master` would search in.
pub fn likely_worlds(
    view: &SeatView,
    count: usize,
    rng: &mut Rng,
    cancel: &Cancel,
) -> Vec<Position> {
    let network = Network::shipped(view.rules);
    let mut belief = Belief::new(view, &network, Aim::Points);
    let mut walkers = belief.walkers(count, rng, cancel);
    let worlds = belief.next_worlds(&mut walkers, rng, cancel);
    worlds.iter().map(|world| world.position).collect()
}
