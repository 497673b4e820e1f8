//! The runner's call for a bot's decision, and the bots that can meet it.

use super::{Move, Seen, TurnId};
use bots::zjh::{Personality, Reason};
use bots::{Agent, Answer, Decision};
use rules::{Play, Rng, Rules, Seat, zjh};
use support::cancel::Cancel;

/// The id of the bot that plays Dou Dizhu for a person.
pub fn stand_in(rules: &Rules) -> &'static str {
    if bots::net::beyond(rules).is_none() {
        "expert"
    } else {
        "planner"
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Decider {
    /// By its id.
    Bot(String),
    /// There is nothing to think about. The move only waits for its moment.
    Fixed(Move),
}

/// All that one decision needs. It borrows nothing, so it can go to another thread.
pub struct BotTurn {
    pub seat: Seat,
    pub turn: TurnId,
    pub decider: Decider,
    pub seen: Seen,
    /// The same for the same turn of the same match, so that a game repeats.
    pub rng: Rng,
}

#[derive(Clone)]
pub enum AnyBot {
    Doudizhu(Agent),
    ZhaJinHua(Personality),
}

#[derive(Clone)]
pub enum AnyDecision {
    Doudizhu(Decision),
    ZhaJinHua(zjh::Action, Reason),
    Fixed(Move),
}

impl AnyDecision {
    /// The bot that made it in place of the one that was asked.
    pub fn stand_in(&self) -> Option<&'static str> {
        matches!(self, AnyDecision::Doudizhu(it) if it.reason == bots::Reason::BidForIt)
            .then_some(bots::BIDS_FOR_OTHERS)
    }

    pub fn chosen(&self) -> Move {
        match *self {
            AnyDecision::Doudizhu(ref decision) => decision.action.into(),
            AnyDecision::ZhaJinHua(action, _) => Move::ZhaJinHua(action),
            AnyDecision::Fixed(chosen) => chosen,
        }
    }
}

impl AnyBot {
    /// `None` unless the observer is asked, in this bot's game. `groups` is its split, if that is at hand.
    pub fn think(
        &self,
        seen: &Seen,
        groups: Option<&[Play]>,
        rng: &mut Rng,
        cancel: &Cancel,
    ) -> Answer<Option<AnyDecision>> {
        Ok(match (self, seen) {
            (AnyBot::Doudizhu(agent), Seen::Doudizhu(seen)) => agent
                .think(seen, groups, rng, cancel)?
                .map(AnyDecision::Doudizhu),
            (AnyBot::ZhaJinHua(personality), Seen::ZhaJinHua(seen)) if seen.is_asked() => {
                let (action, reason) = personality.decide(&seen.view(seen.player), rng);
                Some(AnyDecision::ZhaJinHua(action, reason))
            }
            _ => None,
        })
    }
}

impl BotTurn {
    /// `bot` is the one that [`Self::decider`] names, if it names one.
    pub fn decide(
        mut self,
        bot: Option<&AnyBot>,
        groups: Option<&[Play]>,
        cancel: &Cancel,
    ) -> Answer<Option<AnyDecision>> {
        match (self.decider, bot) {
            (Decider::Fixed(chosen), _) => Ok(Some(AnyDecision::Fixed(chosen))),
            (Decider::Bot(_), Some(bot)) => bot.think(&self.seen, groups, &mut self.rng, cancel),
            (Decider::Bot(_), None) => Ok(None),
        }
    }
}
