//! Hints, grades, reviews and puzzles. Hint, tutor and review all read one [`Advice`], so they cannot disagree.

pub mod campaign;
pub mod daily;
pub mod picking;
pub mod puzzle;
pub mod rating;
mod review;
#[cfg(test)]
mod tests;
mod why;

/// The coach judges with the network, so it has nothing to say of rules that are beyond that.
pub use bots::net::beyond;
pub use review::{Grade, Review, experts_points, grades, mistakes, played_on, review};
pub use why::{Flaw, Why};

use bots::net::{Aim, Evaluator, Network, Value};
use bots::{bidding, expert};
use rules::{Action, Observation, Turn, View};
use std::collections::HashSet;

/// A loss of less than this share of the stake is treated as noise. `doudizhu bench grades` shows how little such plays really cost.
const NOISE: f32 = 0.15;
const BLUNDER: f32 = 0.5;
/// Bids are valued from samples and a rough model of the other bidders, so they get more room.
const BID_TOLERANCE: f32 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Best,
    /// Not the best, but within the noise.
    Fine,
    Mistake,
    Blunder,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        ["best", "fine", "mistake", "blunder"][self as usize]
    }

    pub fn is_mistake(self) -> bool {
        self >= Verdict::Mistake
    }
}

/// One choice, judged on what the seat knows. Points are the seat's own, as the round would pay them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Assessment {
    pub action: Action,
    pub win: f32,
    pub points: f32,
    /// Expected points given up against the best choice.
    pub loss: f32,
    /// The same as a share of the stake.
    pub share_lost: f32,
    pub verdict: Verdict,
}

/// Every choice of the seat to act, `expert`'s first.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice(Vec<Assessment>);

impl Advice {
    /// `None` unless the observer is asked, under rules that it can judge. Of the other hands it reads those that are face up.
    pub fn for_turn(observation: &Observation) -> Option<Advice> {
        let network = Network::shipped();
        Some(
            match observation
                .view()
                .filter(|view| beyond(view.rules()).is_none())?
            {
                View::Play(view) => {
                    let evaluator = &mut Evaluator::new(&network);
                    let (mut ranked, _) = expert::ranked(&view, evaluator, Aim::Points);
                    let listed: HashSet<Turn> =
                        ranked.iter().map(|candidate| candidate.turn).collect();
                    let wasteful = evaluator.wasteful(&view, Aim::Points).iter();
                    ranked.extend(wasteful.filter(|candidate| !listed.contains(&candidate.turn)));
                    let ranked = ranked.into_iter();
                    let ranked = ranked.map(|candidate| (candidate.turn.into(), candidate.value));
                    Advice::new(ranked.collect(), observation.at_stake(), 1.0)
                }
                View::Stake(view) => {
                    let ranked = bidding::ranked(&view, &network, 0.0);
                    Advice::new(ranked, observation.farmer_stake(), BID_TOLERANCE)
                }
            },
        )
    }

    fn new(ranked: Vec<(Action, Value)>, stake: i64, tolerance: f32) -> Advice {
        let (best, stake) = (ranked[0].1.points(), stake as f32);
        let assess = |(place, (action, value)): (usize, (Action, Value))| {
            let loss = (best - value.points()).max(0.0);
            let verdict = match loss / tolerance {
                _ if place == 0 => Verdict::Best,
                ..NOISE => Verdict::Fine,
                ..BLUNDER => Verdict::Mistake,
                _ => Verdict::Blunder,
            };
            Assessment {
                action,
                win: value.win,
                points: value.points() * stake,
                loss: loss * stake,
                share_lost: loss,
                verdict,
            }
        };
        Advice(ranked.into_iter().enumerate().map(assess).collect())
    }

    pub fn best(&self) -> Assessment {
        self.0[0]
    }

    pub fn is_forced(&self) -> bool {
        self.0.len() == 1
    }

    pub fn of(&self, action: Action) -> Option<Assessment> {
        self.0
            .iter()
            .copied()
            .find(|assessment| assessment.action == action)
    }

    /// The top three, counting plays that differ only in their wings once.
    pub fn top_three(&self) -> Vec<Assessment> {
        let idea = |assessment: &Assessment| {
            assessment
                .action
                .play()
                .map(|play| (play.kind(), play.body()))
                .ok_or(assessment.action)
        };
        let mut top: Vec<Assessment> = Vec::new();
        for assessment in &self.0 {
            if top.len() < 3 && top.iter().all(|known| idea(known) != idea(assessment)) {
                top.push(*assessment);
            }
        }
        top
    }

    /// What the coach's button cycles through: those of the top three that are not mistakes.
    pub fn hints(&self) -> Vec<Assessment> {
        self.top_three()
            .into_iter()
            .filter(|assessment| !assessment.verdict.is_mistake())
            .collect()
    }
}
