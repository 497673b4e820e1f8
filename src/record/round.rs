//! The record of one round of Dou Dizhu.

use super::{Stored, notation, v1};
use crate::rules::{Round, Rules, Seat, Start};
use crate::session::{Match, PERSON, Player};
use crate::text::{Document, Fault};
use serde::{Deserialize, Serialize};
use std::path::Path;

/// A round: the deal, the rules and the actions, never only a seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    pub version: u32,
    /// Milliseconds since 1970 when the cards were dealt.
    pub dealt_at: u64,
    /// One for each seat.
    pub players: Vec<RecordedPlayer>,
    pub rules: Rules,
    pub start: Start,
    pub actions: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RecordedPlayer {
    /// [`PERSON`], or the id of a bot.
    pub id: String,
    /// Whether a person used a hint, a take-back, the tutor, auto-play or the split overlay.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub assisted: bool,
    /// A person's mistakes as graded when the round ended, for the statistics.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mistakes: Option<u16>,
}

impl RecordedPlayer {
    pub fn called(id: &str) -> RecordedPlayer {
        RecordedPlayer {
            id: id.into(),
            ..RecordedPlayer::default()
        }
    }

    /// The same player back at a table. `bot` finds a bot by its id.
    pub fn seated<B>(&self, bot: impl FnOnce(&str) -> B) -> Player<B> {
        Player {
            assisted: self.assisted,
            ..Player::with_id(&self.id, bot)
        }
    }
}

impl Record {
    pub fn new(round: &Round, players: Vec<RecordedPlayer>, dealt_at: u64) -> Record {
        Record {
            version: Record::VERSION,
            dealt_at,
            players,
            rules: round.rules().before_the_draw(),
            start: round.start().clone(),
            actions: round
                .chosen_steps()
                .map(|(_, step)| notation::write(step))
                .collect(),
        }
    }

    /// The present round of a match.
    pub fn of(table: &Match<Round>, dealt_at: u64) -> Record {
        let players = table.players().iter().map(|player| RecordedPlayer {
            assisted: player.assisted,
            ..RecordedPlayer::called(&player.id)
        });
        Record::new(table.secret_round(), players.collect(), dealt_at)
    }

    pub fn read(path: &Path) -> Result<(Record, Round), Fault> {
        Record::from_document(&Document::read(path)?)
    }

    /// For a record that has been checked, or was made from a round.
    pub fn replayed(&self) -> Option<Round> {
        let mut round = Round::new(self.rules, self.start.clone());
        self.actions
            .iter()
            .try_for_each(|action| notation::apply(action, &mut round))
            .ok()?;
        Some(round)
    }

    /// Where the person sat, if one did.
    pub fn person(&self) -> Option<Seat> {
        Seat::all(self.players.len()).find(|&seat| self.players[seat].id == PERSON)
    }

    /// The person's seat, or the first in a round between bots.
    pub fn viewpoint(&self) -> Seat {
        self.person().unwrap_or(Seat::FIRST)
    }

    pub fn is_assisted(&self) -> bool {
        self.players.iter().any(|player| player.assisted)
    }
}

impl Stored for Record {
    const VERSION: u32 = 2;
    type Live = Round;

    fn parse(document: &Document) -> Result<Record, Fault> {
        v1::parse_or_migrate::<v1::Record, Record>(document)
    }

    /// Plays the actions through the rules. A fault points at the first that is illegal.
    fn revive(&self, document: &Document) -> Result<Round, Fault> {
        self.rules
            .check()
            .map_err(|bad| document.fault_at_field(bad.field, bad.to_string()))?;
        self.start
            .check(&self.rules)
            .map_err(|problem| document.fault_at_field("start", problem))?;
        if self.players.len() != self.rules.seats() {
            let problem = format!("these rules are for {} players", self.rules.seats());
            return Err(document.fault_at_field("players", problem));
        }
        let mut round = Round::new(self.rules, self.start.clone());
        for (index, action) in self.actions.iter().enumerate() {
            notation::apply(action, &mut round).map_err(|why| {
                let earlier = &self.actions[..index];
                let twins_before = earlier.iter().filter(|twin| *twin == action).count();
                let problem = format!("action {} is illegal: {why}", index + 1);
                document.fault_at_string(action, twins_before, problem)
            })?;
        }
        Ok(round)
    }
}

pub fn now_in_milliseconds() -> u64 {
    let since_1970 = std::time::UNIX_EPOCH.elapsed().unwrap_or_default();
    since_1970.as_millis() as u64
}
