//! The players. Each decides from one seat's observation and its own random numbers alone, so it cannot peek and its choices repeat.

mod agent;
pub mod belief;
pub mod bidding;
mod classic;
pub mod expert;
pub mod lookahead;
pub mod master;
pub mod net;
mod open_cards;
pub mod outside;
mod planner;
mod prospect;
pub mod protocol;
mod reason;
mod retake;
pub mod solver;
mod strength;
pub mod style;
mod sure;
#[cfg(test)]
mod tests;
mod threat;
pub mod zjh;

pub use agent::{Agent, Answer, BIDS_FOR_OTHERS, outside_turn};
pub use net::{Aim, Beyond, Value};
pub use open_cards::known_position;
pub use planner::PlannerWeights;
pub use reason::Reason;
pub use sure::sure_wins;

use net::Network;
use rand::seq::IndexedRandom;
use rules::split::{self, CLASSIC_STAGES, Stage};
use rules::{
    Action, Hand, Observation, Play, Rng, Round, Rules, SeatView, StakeView, Turn, View,
    legal_turns,
};
use serde::{Deserialize, Serialize};
use solver::{DEFAULT_NODE_LIMIT, Solver};
use std::{cell::RefCell, sync::Arc};
use support::cancel::Cancel;

/// The built-in bots, weakest first.
///
/// ```
/// use doudizhu::Level;
///
/// assert!(Level::Classic < Level::Expert);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Level {
    /// Any legal action.
    Random,
    /// Plays from the classic split.
    Classic,
    /// Plays from the split that costs it least, and helps its partner.
    Planner,
    /// A neural network, which looks ahead at a close choice late in a round.
    Expert,
    /// The network, with a search over the hands that the others may hold.
    Master,
}

impl Level {
    #[doc(hidden)]
    pub fn plays_from_split(self) -> bool {
        matches!(self, Level::Classic | Level::Planner)
    }
}

/// How a bot answers before the card play. The others are yardsticks for the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bidder {
    ByHand,
    Random,
    Highest,
    /// By sampling deals, as a network does that has not been trained to bid.
    Sampled,
}

/// A built-in player. It keeps nothing between turns, so one can play any number of seats.
///
/// ```
/// use doudizhu::{Bot, Level, Match, Rules, Seat};
///
/// let table = Match::new(Rules::default(), 1);
/// let observation = table.observe(Seat::new(0))?;
/// let action = Bot::new(Level::Expert).choose(&observation, 0).expect("this seat bids first");
/// assert!(observation.legal_actions().contains(&action));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Bot {
    #[doc(hidden)]
    pub level: Level,
    #[doc(hidden)]
    pub stages: Vec<Stage>,
    #[doc(hidden)]
    pub planner: PlannerWeights,
    #[doc(hidden)]
    pub bidder: Bidder,
    /// From -1 (timid) to 1 (reckless): shifts every bid, rob and double.
    #[doc(hidden)]
    pub boldness: f32,
    /// A split bot notices a mistake of its own that would cost this share of the stake or more. With 0, none.
    #[doc(hidden)]
    pub notices: f32,
    /// `master`'s budget for one decision.
    #[doc(hidden)]
    pub rollouts: u32,
    #[doc(hidden)]
    pub aim: Aim,
    /// `None` for the shipped network, which is only loaded when a bot needs it.
    #[doc(hidden)]
    pub network: Option<Arc<Network>>,
    /// Whether it plays perfectly when every hand is face up, as the defence of a puzzle does.
    #[doc(hidden)]
    pub solves: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    pub action: Action,
    pub reason: Reason,
    /// What a network bot weighed, its choice first.
    pub candidates: Vec<(Action, Value)>,
    /// These two are an outside bot's, if it gave them.
    pub own_words: Option<String>,
    pub groups: Option<Vec<Play>>,
}

impl Decision {
    fn plain(action: Action, reason: Reason) -> Decision {
        Decision {
            action,
            reason,
            candidates: Vec::new(),
            own_words: None,
            groups: None,
        }
    }

    fn first_of(candidates: Vec<(Action, Value)>, reason: Reason) -> Decision {
        let choice = Decision::plain(candidates[0].0, reason);
        Decision {
            candidates,
            ..choice
        }
    }
}

impl Bot {
    /// The built-in bot of this level.
    pub fn new(level: Level) -> Bot {
        let (stages, planner) = (CLASSIC_STAGES.to_vec(), PlannerWeights::default());
        Bot {
            level,
            stages,
            planner,
            bidder: Bidder::ByHand,
            boldness: 0.0,
            notices: 0.0,
            rollouts: master::ROLLOUTS,
            aim: Aim::Points,
            network: None,
            solves: false,
        }
    }

    /// Whether it can play by these rules. No network knows wilds among four players, for one.
    /// Asked all the same, a bot that cannot play gives the planner's choice.
    pub fn can_play(&self, rules: &Rules) -> bool {
        self.beyond(rules).is_none()
    }

    /// Why it cannot.
    #[doc(hidden)]
    pub fn beyond(&self, rules: &Rules) -> Option<Beyond> {
        let uses_network = self.level >= Level::Expert || self.notices > 0.0;
        match &self.network {
            _ if !uses_network => None,
            Some(own) => own.tables.beyond(rules),
            None => net::beyond(rules),
        }
    }

    /// What it would do; `None` unless the observer is asked. The same seed gives the same choice.
    pub fn choose(&self, observation: &Observation, seed: u64) -> Option<Action> {
        let rng = &mut rules::seeded_rng(seed, observation.steps().len() as u64);
        Some(self.think(observation, None, rng, &Cancel::NEVER)?.action)
    }

    /// Decides with its reason. `groups` is [`Self::split`] of the hand, if that is at hand.
    #[doc(hidden)]
    pub fn think(
        &self,
        observation: &Observation,
        groups: Option<&[Play]>,
        rng: &mut Rng,
        cancel: &Cancel,
    ) -> Option<Decision> {
        let view = observation.view()?;
        if let Some(decision) = self.solve(observation, cancel) {
            return Some(decision);
        }
        Some(match groups {
            Some(groups) => self.decide_from(&view, groups, rng, cancel),
            None => self.decide_from(&view, &self.groups_for(&view), rng, cancel),
        })
    }

    fn solve(&self, observation: &Observation, cancel: &Cancel) -> Option<Decision> {
        let position = observation.position().filter(|_| self.solves)?;
        let mut solver = Solver::new(observation.rules(), DEFAULT_NODE_LIMIT).until(cancel);
        Some(Decision::plain(
            solver.best_turn(&position).ok()?.into(),
            Reason::Solved,
        ))
    }

    #[doc(hidden)]
    pub fn network(&self, rules: &Rules) -> Arc<Network> {
        (self.network.clone()).unwrap_or_else(|| Network::shipped(rules))
    }

    /// The groups that it splits a hand into. A bot that uses no split gives the fewest plays.
    pub fn split(&self, hand: Hand, rules: &Rules) -> Vec<Play> {
        match self.level {
            Level::Classic => split::classic(hand, &self.stages, rules),
            Level::Planner => split::cheapest(hand, rules, &self.planner).0,
            Level::Random | Level::Expert | Level::Master => split::fewest(hand, rules),
        }
    }

    /// Decides from `groups`, which must be [`Self::split`] of the view's hand if the bot plays from a split.
    fn decide_from(
        &self,
        view: &View,
        groups: &[Play],
        rng: &mut Rng,
        cancel: &Cancel,
    ) -> Decision {
        let plain = |(turn, reason): (Turn, Reason)| Decision::plain(turn.into(), reason);
        if !self.can_play(view.rules()) {
            let planner = Bot::new(Level::Planner);
            return Decision::plain(planner.decide(view, rng).action, Reason::BeyondNetwork);
        }
        let view = match view {
            View::Stake(view) => return self.answer(view, rng),
            View::Play(view) => view,
        };
        let (candidates, reason) = match self.level {
            Level::Random => return plain((random_turn(view, rng), Reason::Random)),
            Level::Classic => {
                return plain(self.on_second_thoughts(view, classic::choose(view, groups)));
            }
            Level::Planner => {
                let planned = planner::choose(view, groups, &self.planner);
                let intended = self.on_second_thoughts(view, planned);
                let win = open_cards::win_instead_of(intended.0, view);
                return plain(win.map_or(intended, |turn| (turn, Reason::Solved)));
            }
            Level::Expert => lookahead::ranked(view, &self.network(view.rules), self.aim),
            Level::Master => master::search(
                view,
                &self.network(view.rules),
                self.aim,
                self.rollouts,
                rng,
                cancel,
            ),
        };
        let reason = match candidates[0].turn {
            Some(play) if view.goes_out(play) => Reason::GoesOut,
            None if candidates.len() == 1 => Reason::NothingWins,
            _ => reason,
        };
        let candidates: Vec<(Action, Value)> = candidates
            .iter()
            .map(|candidate| (candidate.turn.into(), candidate.value))
            .collect();
        Decision::first_of(candidates, reason)
    }

    /// It plays by habit, as people do, and looks twice only when the habit would cost much.
    fn on_second_thoughts(&self, view: &SeatView, habit: (Turn, Reason)) -> (Turn, Reason) {
        if self.notices == 0.0 {
            return habit;
        }
        let (ranked, _) = lookahead::ranked(view, &self.network(view.rules), Aim::Points);
        let own = ranked.iter().find(|candidate| candidate.turn == habit.0);
        match own.map(|own| ranked[0].value.points() - own.value.points()) {
            Some(cost) if cost >= self.notices => (ranked[0].turn, Reason::SecondThoughts),
            _ => habit,
        }
    }

    #[doc(hidden)]
    pub fn decide(&self, view: &View, rng: &mut Rng) -> Decision {
        self.decide_from(view, &self.groups_for(view), rng, &Cancel::NEVER)
    }

    fn groups_for(&self, view: &View) -> Vec<Play> {
        match view {
            View::Play(view) if self.level.plays_from_split() => self.split(view.hand, view.rules),
            _ => Vec::new(),
        }
    }

    /// Takes the turn of whichever seat is to act, in a round that is only imagined.
    #[doc(hidden)]
    pub fn act(&self, round: &mut Round, rng: &mut Rng, cancel: &Cancel) {
        if let Some(seat) = round.turn()
            && let Some(decision) = self.think(&round.observe(seat), None, rng, cancel)
        {
            round
                .apply(seat, decision.action)
                .expect("a property test holds that bots act legally");
        }
    }

    /// The same turn as [`Self::decide`], without the cost of explaining it.
    #[doc(hidden)]
    pub fn turn(&self, view: &SeatView, rng: &mut Rng) -> Turn {
        match self.level {
            Level::Random => random_turn(view, rng),
            Level::Expert if self.can_play(view.rules) => {
                lookahead::ranked(view, &self.network(view.rules), self.aim).0[0].turn
            }
            _ => self.decide(&View::Play(*view), rng).action.play(),
        }
    }

    fn answer(&self, view: &StakeView, rng: &mut Rng) -> Decision {
        let (action, reason) = match (self.bidder, self.level) {
            (Bidder::Highest, _) => (
                view.answers().pop().unwrap_or(Action::Pass),
                Reason::AlwaysBids,
            ),
            (Bidder::Random, _) | (_, Level::Random) => (
                *view.answers().choose(rng).unwrap_or(&Action::Pass),
                Reason::Random,
            ),
            (_, Level::Classic | Level::Planner) => {
                (strength::answer(view, self.boldness), Reason::HandStrength)
            }
            (bidder, Level::Expert | Level::Master) => {
                let rank = if bidder == Bidder::Sampled {
                    bidding::sampled
                } else {
                    bidding::ranked
                };
                let candidates = rank(view, &self.network(view.rules), self.boldness);
                return Decision::first_of(candidates, Reason::HandValue);
            }
        };
        Decision::plain(action, reason)
    }
}

/// What `planner` would play if it never asked the solver: the turn that looks right.
pub fn obvious_turn(view: &SeatView) -> Turn {
    let planner = Bot::new(Level::Planner);
    let groups = planner.split(view.hand, view.rules);
    planner::choose(view, &groups, &planner.planner).0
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
