//! What is kept on disk: records of rounds, the games in progress, and settings. `docs/formats.md` describes them.

pub mod code;
mod notation;
mod saves;
mod settings;
pub mod statistics;
mod store;
#[cfg(test)]
mod tests;

pub use notation::action_name;
pub use saves::{Save, ZjhSave};
pub use settings::Settings;
pub use store::{Store, Stored, Trouble};

use crate::rules::{BySeat, Round, Rules, Start};
use crate::text::{Document, Fault};
use serde::{Deserialize, Serialize};
use std::path::Path;

/// The name that records give the person at the table. No bot's file can be called this.
pub const HUMAN: &str = "/you";

/// A round: the deal, the rules and the actions, never only a seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    pub version: u32,
    /// Milliseconds since 1970 when the cards were dealt.
    pub dealt_at: u64,
    pub players: BySeat<String>,
    /// Whether the person used a hint, a take-back, the tutor, auto-play or the split overlay.
    pub assisted: bool,
    /// The person's mistakes as graded when the round ended, for the statistics.
    pub mistakes: Option<u16>,
    pub rules: Rules,
    pub start: Start,
    pub actions: Vec<String>,
}

impl Record {
    pub fn new(round: &Round, players: BySeat<String>, dealt_at: u64) -> Record {
        let (rules, start, actions) = (
            *round.rules(),
            *round.start(),
            round.steps().iter().map(notation::write).collect(),
        );
        Record {
            version: Record::VERSION,
            dealt_at,
            players,
            assisted: false,
            mistakes: None,
            rules,
            start,
            actions,
        }
    }

    pub fn read(path: &Path) -> Result<(Record, Round), Fault> {
        Record::from_document(&Document::read(path)?)
    }

    /// Plays the actions through the rules. A fault points at the first that is illegal.
    pub fn replay(&self, document: &Document) -> Result<Round, Fault> {
        self.rules
            .check()
            .map_err(|bad| document.fault_at_field(bad.field, bad.to_string()))?;
        match self.start {
            Start::Deal(deal) if !deal.is_whole() => {
                Err("the deal is not three hands of 17 and a kitty of 3 from one deck".into())
            }
            Start::Deal(_) => Ok(()),
            Start::Endgame { endgame, .. } => endgame.check().map_err(|error| error.to_string()),
        }
        .map_err(|problem| document.fault_at_field("start", problem))?;
        let mut round = Round::new(self.rules, self.start);
        for (index, action) in self.actions.iter().enumerate() {
            notation::apply(action, &mut round).map_err(|why| {
                let twins_before = self.actions[..index]
                    .iter()
                    .filter(|earlier| *earlier == action)
                    .count();
                document.fault_at_string(
                    action,
                    twins_before,
                    format!("action {} is illegal: {why}", index + 1),
                )
            })?;
        }
        Ok(round)
    }
}

impl Stored for Record {
    const VERSION: u32 = 1;
    type Live = Round;

    fn revive(&self, document: &Document) -> Result<Round, Fault> {
        self.replay(document)
    }
}

pub fn now_in_milliseconds() -> u64 {
    std::time::UNIX_EPOCH
        .elapsed()
        .map_or(0, |since| since.as_millis() as u64)
}
