//! The players. Each decides from a [`View`] and its own random numbers alone, so it cannot peek and its choices repeat.

mod belief;
pub mod bidding;
mod classic;
pub mod master;
pub mod net;
mod planner;
mod reason;
pub mod solver;
#[cfg(test)]
mod tests;
pub mod zjh;

pub use net::{Aim, Value};
pub use planner::PlannerWeights;
pub use reason::Reason;

use crate::rules::split::{self, CLASSIC_STAGES, Stage};
use crate::rules::{
    Action, Hand, Play, Rng, Round, Rules, SeatView, StakeView, Turn, View, legal_turns,
};
use net::{Evaluator, Network};
use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};
use std::{cell::RefCell, sync::Arc};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Level {
    Random,
    Classic,
    Planner,
    Expert,
    Master,
}

impl Level {
    pub fn plays_from_split(self) -> bool {
        matches!(self, Level::Classic | Level::Planner)
    }
}

/// How a bot answers before the card play. The last two are yardsticks for the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bidder {
    ByHand,
    Random,
    Highest,
}

#[derive(Clone)]
pub struct Bot {
    pub level: Level,
    pub stages: Vec<Stage>,
    pub planner: PlannerWeights,
    pub bidder: Bidder,
    /// From -1 (timid) to 1 (reckless): shifts every bid, rob and double.
    pub boldness: f32,
    /// `master`'s budget for one decision.
    pub rollouts: u32,
    pub aim: Aim,
    /// `None` for the shipped network, which is only loaded when a bot needs it.
    pub network: Option<Arc<Network>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    pub action: Action,
    pub reason: Reason,
    /// What a network bot weighed, its choice first.
    pub candidates: Vec<(Action, Value)>,
}

impl Bot {
    pub fn new(level: Level) -> Bot {
        let (stages, planner) = (CLASSIC_STAGES.to_vec(), PlannerWeights::default());
        Bot {
            level,
            stages,
            planner,
            bidder: Bidder::ByHand,
            boldness: 0.0,
            rollouts: master::ROLLOUTS,
            aim: Aim::Points,
            network: None,
        }
    }

    fn network(&self) -> Arc<Network> {
        self.network.clone().unwrap_or_else(Network::shipped)
    }

    /// The groups that a split bot plays from. Other bots get the fewest plays, for show.
    pub fn split(&self, hand: Hand, rules: &Rules) -> Vec<Play> {
        match self.level {
            Level::Classic => split::classic(hand, &self.stages, rules),
            Level::Planner => split::cheapest(hand, rules, &self.planner).0,
            Level::Random | Level::Expert | Level::Master => split::fewest(hand, rules),
        }
    }

    /// Decides from `groups`, which must be [`Self::split`] of the view's hand if the bot plays from a split.
    pub fn decide_from(&self, view: &View, groups: &[Play], rng: &mut Rng) -> Decision {
        let plain = |(turn, reason): (Turn, Reason)| Decision {
            action: turn.into(),
            reason,
            candidates: Vec::new(),
        };
        let view = match view {
            View::Stake(view) => return self.answer(view, rng),
            View::Play(view) => view,
        };
        let (candidates, reason) = match self.level {
            Level::Random => return plain((random_turn(view, rng), Reason::Random)),
            Level::Classic => return plain(classic::choose(view, groups)),
            Level::Planner => return plain(planner::choose(view, groups, &self.planner)),
            Level::Expert => (
                Evaluator::new(&self.network()).ranked(view, self.aim),
                Reason::Network,
            ),
            Level::Master => master::search(view, &self.network(), self.aim, self.rollouts, rng),
        };
        let reason = match candidates[0].turn {
            Some(play) if play.cards() == view.hand => Reason::GoesOut,
            None if candidates.len() == 1 => Reason::NothingWins,
            _ => reason,
        };
        let candidates: Vec<(Action, Value)> = candidates
            .iter()
            .map(|candidate| (candidate.turn.into(), candidate.value))
            .collect();
        Decision {
            action: candidates[0].0,
            reason,
            candidates,
        }
    }

    pub fn decide(&self, view: &View, rng: &mut Rng) -> Decision {
        let groups = match view {
            View::Play(view) if self.level.plays_from_split() => self.split(view.hand, view.rules),
            _ => Vec::new(),
        };
        self.decide_from(view, &groups, rng)
    }

    /// Takes the turn of whichever seat is to act.
    pub fn act(&self, round: &mut Round, rng: &mut Rng) {
        if let (Some(seat), Some(view)) = (round.turn(), round.view()) {
            let action = self.decide(&view, rng).action;
            round
                .apply(seat, action)
                .expect("a property test holds that bots act legally");
        }
    }

    /// The same turn as [`Self::decide`], without the cost of explaining it.
    pub fn turn(&self, view: &SeatView, rng: &mut Rng) -> Turn {
        match self.level {
            Level::Random => random_turn(view, rng),
            Level::Expert => Evaluator::new(&self.network()).best_turn(view, self.aim),
            _ => self.decide(&View::Play(*view), rng).action.play(),
        }
    }

    fn answer(&self, view: &StakeView, rng: &mut Rng) -> Decision {
        let (action, reason) = match (self.bidder, self.level) {
            (Bidder::Highest, _) => (
                view.question.answers().pop().unwrap_or(Action::Pass),
                Reason::AlwaysBids,
            ),
            (Bidder::Random, _) | (_, Level::Random) => (
                *view.question.answers().choose(rng).unwrap_or(&Action::Pass),
                Reason::Random,
            ),
            (_, Level::Classic | Level::Planner) => (
                bidding::by_strength(view, self.boldness),
                Reason::HandStrength,
            ),
            (_, Level::Expert | Level::Master) => {
                let candidates = bidding::ranked(view, &self.network(), self.boldness);
                return Decision {
                    action: candidates[0].0,
                    reason: Reason::HandValue,
                    candidates,
                };
            }
        };
        Decision {
            action,
            reason,
            candidates: Vec::new(),
        }
    }
}

/// Uniform over the legal turns.
fn random_turn(view: &SeatView, rng: &mut Rng) -> Turn {
    thread_local!(static TURNS: RefCell<Vec<Turn>> = const { RefCell::new(Vec::new()) });
    TURNS.with_borrow_mut(|turns| {
        legal_turns(view.hand, view.to_beat(), view.rules, turns);
        if let [only] = turns[..] {
            only
        } else {
            turns.choose(rng).copied().flatten()
        }
    })
}
