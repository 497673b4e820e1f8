//! Hints, grades, reviews and puzzles. The network only suspects a mistake; a verdict comes from playing
//! both choices out. Hint, tutor and review test a choice on the same deals, so they cannot disagree.

pub mod campaign;
pub mod daily;
mod grade;
pub mod picking;
pub mod puzzle;
pub mod ranks;
pub mod rating;
mod review;
#[cfg(test)]
mod tests;
mod trial;
mod why;

/// The coach judges with the network, so it has nothing to say of rules that are beyond that.
pub use bots::net::beyond;
pub use grade::{Findings, Grade, Verdict, grades, mistakes, tested_grades};
pub use review::{Review, best_play, experts_points, played_on, review, turning_point};
pub use trial::Basis;
pub use why::{Figures, Flaw, Why};

use bots::net::{Aim, Evaluator, Network, Value};
use bots::{bidding, lookahead};
use rules::{Action, Observation, Turn, View};
use std::collections::HashSet;

/// Bids move the stake itself, so their values lie further apart.
const BID_TOLERANCE: f32 = 4.0;
/// What a plain round's stake is expected to grow to. Where bombs are many it is far more, and so is every loss.
const USUAL_GROWTH: f32 = 2.0;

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

/// The network's estimate of every choice of the seat to act, `expert`'s first. It calls none a mistake.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    choices: Vec<Assessment>,
    /// The points that a share of 1 stands for.
    stake: f32,
    /// How many times larger than in a plain round a loss must be in order to matter.
    tolerance: f32,
}

impl Advice {
    /// `None` unless the observer is asked, under rules that it can judge. Of the other hands it reads those that are face up.
    pub fn for_turn(observation: &Observation) -> Option<Advice> {
        let network = Network::shipped(observation.rules());
        Some(
            match observation
                .view()
                .filter(|view| beyond(view.rules()).is_none())?
            {
                View::Play(view) => {
                    let evaluator = &mut Evaluator::new(&network);
                    let (mut ranked, _) = lookahead::ranked(&view, &network, Aim::Points);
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
        let (best, stake) = (ranked[0].1, stake as f32);
        let assess = |(place, (action, value)): (usize, (Action, Value))| {
            let loss = (best.points() - value.points()).max(0.0);
            Assessment {
                action,
                win: value.win,
                points: value.points() * stake,
                loss: loss * stake,
                share_lost: loss,
                verdict: if place == 0 {
                    Verdict::Best
                } else {
                    Verdict::Fine
                },
            }
        };
        // The smallest, since a bomb's own raise is part of what is judged.
        let growth = ranked
            .iter()
            .map(|(_, value)| value.gained + value.lost)
            .fold(f32::MAX, f32::min);
        Advice {
            choices: ranked.into_iter().enumerate().map(assess).collect(),
            stake,
            tolerance: tolerance.max(tolerance.sqrt() * growth / USUAL_GROWTH),
        }
    }

    pub fn best(&self) -> Assessment {
        self.choices[0]
    }

    pub fn is_forced(&self) -> bool {
        self.choices.len() == 1
    }

    pub fn of(&self, action: Action) -> Option<Assessment> {
        self.choices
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
        for assessment in &self.choices {
            if top.len() < 3 && top.iter().all(|known| idea(known) != idea(assessment)) {
                top.push(*assessment);
            }
        }
        top
    }

    /// How much of its chance the seat could give up here: what the other choices lose on average.
    fn room_for_error(&self) -> f32 {
        let lost = |other: &Assessment| (self.best().win - other.win).max(0.0);
        self.choices.iter().map(lost).sum::<f32>() / (self.choices.len() - 1).max(1) as f32
    }
}
