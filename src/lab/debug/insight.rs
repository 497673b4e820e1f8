//! What bots make of one moment. Each is given only what the seat to act may know.

use super::branch::{Seated, rng_at};
use bots::{Answer, Decision, master};
use coach::Advice;
use rules::{Action, Observation, Play, Rank, Seat, View};
use support::cancel::Cancel;

const WORLDS: usize = 200;

#[derive(Clone)]
pub struct Opinion {
    pub groups: Answer<Vec<Play>>,
    pub decision: Decision,
    /// `None` under rules that the coach cannot judge.
    pub cost: Option<f32>,
}

/// What an action gives up by `expert`'s measure, as a share of the stake.
pub fn cost(advice: &Advice, action: Action) -> f32 {
    advice
        .of(action)
        .map_or(0.0, |assessment| assessment.share_lost)
}

/// One for each bot; none unless the observer is asked.
pub fn opinions(
    observation: &Observation,
    bots: &[Seated],
    cancel: &Cancel,
) -> Answer<Vec<Opinion>> {
    if !observation.is_asked() {
        return Ok(Vec::new());
    }
    let advice = Advice::for_turn(observation);
    let mut opinions = Vec::new();
    for Seated { agent, .. } in bots {
        let groups = agent.split_if_any(observation.hand().hand(), observation.rules(), cancel)?;
        let rng = &mut rng_at(observation.steps().len());
        let decision = agent.think(observation, groups.as_deref().ok(), rng, cancel)?;
        opinions.extend(decision.map(|decision| Opinion {
            groups: decision.groups.clone().map_or(groups, Ok),
            cost: advice.as_ref().map(|advice| cost(advice, decision.action)),
            decision,
        }));
    }
    Ok(opinions)
}

#[derive(Clone)]
pub struct Belief {
    pub seat: Seat,
    /// How many cards of each rank `master` expects that seat to hold.
    pub counts: [f32; Rank::COUNT],
}

/// One for each other hand; none unless the observer is to play, by rules that the network knows.
pub fn beliefs(observation: &Observation, cancel: &Cancel) -> Vec<Belief> {
    let Some(View::Play(view)) = observation
        .view()
        .filter(|view| coach::beyond(view.rules()).is_none())
    else {
        return Vec::new();
    };
    let worlds = master::likely_worlds(&view, WORLDS, &mut rng_at(view.history.len()), cancel);
    let belief = |seat: Seat| {
        let role = observation.role(seat)?;
        let total = |index: usize| {
            worlds
                .iter()
                .map(|world| world.hands[role].count(Rank::at(index)))
                .sum::<usize>()
        };
        let counts = std::array::from_fn(|index| total(index) as f32 / worlds.len().max(1) as f32);
        Some(Belief { seat, counts })
    };
    let others = observation
        .seats()
        .filter(|&seat| seat != observation.seat() && observation.is_taken(seat));
    others.filter_map(belief).collect()
}
