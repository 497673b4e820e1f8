//! The match on the table, and what kind of sitting it is.

use super::stand_ins::StandIns;
use crate::coach::puzzle::Difficulty;
use crate::game::shell::Screen;
use crate::record::Record;
use crate::record::career::Errand;
use crate::rules::{Round, Rules, Seat};
use crate::session::Match;
use bevy::prelude::*;
use chrono::NaiveDate;

pub const TABLE: Screen = Screen("table");

#[derive(Clone, Debug, PartialEq)]
pub enum Mode {
    /// Round after round, scored and saved.
    Match,
    /// Bots in every seat.
    Watch,
    /// One round from a deal code: recorded, but outside the running score.
    Code,
    /// Playing on from a review.
    Practice,
    Guided,
    /// One rated round.
    Ladder,
    Daily(NaiveDate),
    Scenario(String),
    /// Open hands against the solver. A generated puzzle has a difficulty.
    Puzzle(Option<Difficulty>),
    /// At a hosted table. The match here is only this seat's picture of the host's.
    Friends,
}

impl Mode {
    pub fn is_puzzle(&self) -> bool {
        matches!(self, Mode::Puzzle(_))
    }

    /// What the career keeps this round as.
    pub fn errand(&self) -> Option<Errand> {
        match self.clone() {
            Mode::Ladder => Some(Errand::Ladder),
            Mode::Daily(date) => Some(Errand::Daily(date)),
            Mode::Puzzle(difficulty) => Some(Errand::Puzzle(difficulty)),
            Mode::Scenario(id) => Some(Errand::Scenario(id)),
            Mode::Match
            | Mode::Watch
            | Mode::Code
            | Mode::Practice
            | Mode::Guided
            | Mode::Friends => None,
        }
    }

    /// Whether round follows round, with a running score.
    pub fn goes_on(&self) -> bool {
        matches!(self, Mode::Match | Mode::Watch | Mode::Friends)
    }
}

impl From<Errand> for Mode {
    fn from(errand: Errand) -> Mode {
        match errand {
            Errand::Ladder => Mode::Ladder,
            Errand::Daily(date) => Mode::Daily(date),
            Errand::Puzzle(difficulty) => Mode::Puzzle(difficulty),
            Errand::Scenario(id) => Mode::Scenario(id),
        }
    }
}

/// Systems act on it. Views read `TableView` instead, which holds only what the viewer may know.
#[derive(Resource, Clone)]
pub struct Table {
    pub game: Match<Round>,
    pub mode: Mode,
    /// The seat drawn at the bottom: the person's, if one plays.
    pub viewer: Seat,
    pub stand_ins: StandIns<Rules>,
    /// Milliseconds since 1970. Records are named by it, so no two rounds share one.
    pub dealt_at: u64,
}

impl Table {
    pub fn record(&self) -> Record {
        Record::of(&self.game, self.dealt_at)
    }

    /// Whether the person's clicks decide the viewer's actions.
    pub fn person_plays(&self) -> bool {
        self.game.players()[self.viewer].deciding_bot().is_none()
    }
}

/// The round on the table is another one, or has gone back. Whatever belonged to the old one resets.
#[derive(Event, Clone)]
pub struct RoundBegan {
    /// False after a take-back, when the cards on the table travel back instead.
    pub has_new_cards: bool,
}
