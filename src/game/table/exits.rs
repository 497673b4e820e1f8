//! The ways from the table to other screens. Those screens observe these, so the table knows none.

use crate::coach::puzzle::Difficulty;
use crate::game::shell::{Dialog, Screen};
use crate::record::Record;
use crate::rules::{Hand, Round, Rules};
use bevy::prelude::*;

pub const PUZZLES: Screen = Screen("puzzles");
pub const LADDER: Screen = Screen("ladder");
pub const DAILY: Screen = Screen("daily");
pub const PAUSE: Dialog = Dialog("pause");
/// The choices before a new game.
pub const SETUP: Dialog = Dialog("setup");

/// Opens a hand in the Split Lab.
#[derive(Event, Clone)]
pub struct InspectHand {
    pub hand: Hand,
    /// The id of whoever held it.
    pub player: String,
    pub rules: Rules,
}

#[derive(Event, Clone)]
pub struct ReviewRound(pub Record, pub Round);

#[derive(Event, Clone)]
pub struct NewPuzzle(pub Difficulty);

/// Opens the debugger on a round, after this many steps. `players` has an id for each seat.
#[derive(Event, Clone)]
pub struct DebugRound {
    pub round: Round,
    pub players: Vec<String>,
    pub steps: usize,
}
