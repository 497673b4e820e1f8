//! Who sits in a seat, and who decides for it.

use super::game::Game;
use super::table::TurnId;
use crate::rules::{Rng, Seat};

/// The id of the person at this computer. No bot's file can be called this.
pub const PERSON: &str = "/you";

#[derive(Clone)]
pub enum Controller<B> {
    /// The match waits for this seat's actions to be submitted.
    Person,
    /// A bot plays for a person until they take over again.
    AutoPlay(B),
    Bot(B),
}

#[derive(Clone)]
pub struct Player<B> {
    /// [`PERSON`], or the id of a bot.
    pub id: String,
    pub controller: Controller<B>,
    /// Whether a person had any help in this round.
    pub assisted: bool,
}

impl<B> Player<B> {
    pub fn person() -> Self {
        Player {
            id: PERSON.into(),
            controller: Controller::Person,
            assisted: false,
        }
    }

    pub fn bot(id: impl Into<String>, bot: impl Into<B>) -> Self {
        Player {
            id: id.into(),
            controller: Controller::Bot(bot.into()),
            assisted: false,
        }
    }

    /// The person, or the bot that `bot` finds for the id.
    pub fn with_id(id: &str, bot: impl FnOnce(&str) -> B) -> Self {
        if id == PERSON {
            Player::person()
        } else {
            Player::bot(id, bot(id))
        }
    }

    pub fn is_person(&self) -> bool {
        !matches!(self.controller, Controller::Bot(_))
    }

    /// The bot that decides for this seat, if one does.
    pub fn deciding_bot(&self) -> Option<&B> {
        match &self.controller {
            Controller::Person => None,
            Controller::AutoPlay(bot) | Controller::Bot(bot) => Some(bot),
        }
    }
}

/// All that a bot needs for one decision. It borrows nothing, so it can go to another thread.
pub struct BotTurn<G: Game> {
    pub seat: Seat,
    pub turn: TurnId,
    pub bot: G::Bot,
    pub observation: G::Observation,
    /// The same for the same turn of the same match, so that a game repeats.
    pub rng: Rng,
}
