//! `expert`'s second look at a close choice, once the opening is over: it plays on in the few likeliest deals.

mod lines;
#[cfg(test)]
mod tests;

use super::belief::Belief;
use super::net::{Aim, Candidate, Evaluator, Network, Value};
use super::prospect::Prospect;
use super::{Reason, expert};
use lines::Lines;
use rules::{SeatView, seeded_rng};

/// While the network is worth more deals than this, the few that there is time for would seldom overrule it.
const MOST_NETWORK_WEIGHT: f32 = 9.0;
const MOST_RIVALS: usize = 7;
const MOST_DEALS: usize = 12;
/// The deals to find the likeliest among, where the network is worth one deal. Where it is worth more there are a few fewer.
const DRAWS: f32 = 45.0;
/// One of the likeliest deals tells as much as this many that are drawn by chance.
const WORTH_OF_A_DEAL: f32 = 1.6;
/// The [`Evaluator::work`] after which no older turn is weighed, and that after which no further deal is played.
const MOST_WORK_TO_FIND: usize = 550;
const MOST_WORK: usize = 1400;
/// A rival is dropped once it cannot turn out better by this much, in win chance.
const WORTH_GOING_ON: f32 = 0.01;

struct Rival {
    place: usize,
    networks_value: Value,
    /// The weighted sum of its leads over the favourite.
    leads: Value,
}

/// Weighted deals, which count for fewer the more their weights differ.
#[derive(Clone, Copy, Default)]
struct Evidence {
    weight: f32,
    squares: f32,
}

impl Evidence {
    fn with(self, weight: f32) -> Evidence {
        Evidence {
            weight: self.weight + weight,
            squares: self.squares + weight * weight,
        }
    }

    fn deals(self) -> f32 {
        WORTH_OF_A_DEAL * self.weight * self.weight / self.squares
    }
}

/// As [`expert::by_network_and_proofs`], which is all that weights without a guesser do. The same view always gives the same result.
pub fn ranked(view: &SeatView, network: &Network, aim: Aim) -> (Vec<Candidate>, Reason) {
    let evaluator = &mut Evaluator::new(network);
    let (mut ranked, reason) = expert::by_network_and_proofs(view, evaluator, aim);
    if reason != Reason::Network || network.guesser.is_none() {
        return (ranked, reason);
    }
    let favourite = ranked[0];
    let prospect = Prospect::of(view, favourite.value, aim);
    if prospect.network_weight > MOST_NETWORK_WEIGHT {
        return (ranked, reason);
    }
    let reach = prospect.reach(0.0, MOST_DEALS as f32);
    let is_close = |it: &&Candidate| it.value.score(aim) + reach > favourite.value.score(aim);
    let rivals = ranked[1..].iter().take(MOST_RIVALS).take_while(is_close);
    let close = 1 + rivals.count();
    if close == 1 || evaluator.obvious(view).is_some() {
        return (ranked, reason);
    }

    revalue(&mut ranked[..close], view, network, aim, &prospect);
    let reason = expert::reorder(&mut ranked, aim);
    (ranked, reason)
}

/// Moves each rival's value towards the first candidate's, plus its lead over that one in the deals played.
fn revalue(
    close: &mut [Candidate],
    view: &SeatView,
    network: &Network,
    aim: Aim,
    prospect: &Prospect,
) {
    let favourite = close[0];
    let rival = |place: usize| Rival {
        place,
        networks_value: close[place].value,
        leads: Value::default(),
    };
    let mut rivals: Vec<Rival> = (1..close.len()).map(rival).collect();

    let mut belief = Belief::new(view, network, aim);
    let draws = (DRAWS / prospect.network_weight.powf(0.2)).ceil() as usize;
    let mut deals = belief.likeliest(draws, MOST_WORK_TO_FIND, &mut seeded_rng(0, 0));
    deals.truncate(MOST_DEALS);
    let weights = deals.iter().map(|deal| deal.1);
    let all = weights.fold(Evidence::default(), Evidence::with);
    let mut lines = Lines::new(view.rules, Evaluator::rough(network), aim);
    let mut done = Evidence::default();
    for (deal, weight) in deals {
        done = done.with(weight);
        let baseline = lines.value(deal, favourite.turn) * -1.0;
        let trust = prospect.trust(done.deals());
        for rival in &mut rivals {
            let candidate = &mut close[rival.place];
            rival.leads = rival.leads + (lines.value(deal, candidate.turn) + baseline) * weight;
            let measured = favourite.value + rival.leads * done.weight.recip();
            candidate.value = rival.networks_value * (1.0 - trust) + measured * trust;
        }
        let lead = |rival: &Rival| close[rival.place].value.score(aim) - favourite.value.score(aim);
        let front = rivals.iter().map(lead).fold(0.0, f32::max);
        let reach = prospect.reach(done.deals(), all.deals()) - WORTH_GOING_ON * aim.unit();
        rivals.retain(|rival| lead(rival) + reach.max(0.0) >= front);
        let is_plain = rivals.is_empty() || (rivals.len() == 1 && front > reach);
        if is_plain || belief.work() + lines.work() > MOST_WORK {
            break;
        }
    }
}
