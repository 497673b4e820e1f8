//! The game in progress at each table.

use super::{Record, Stored};
use crate::rules::{BySeat, DealSeries, Round, zjh};
use crate::text::{Document, Fault};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    pub version: u32,
    /// The rules to deal the next round by.
    pub preset: String,
    /// Scores before this round.
    pub totals: BySeat<i64>,
    pub series: DealSeries,
    pub round: Record,
}

impl Stored for Save {
    const VERSION: u32 = 1;
    type Live = Round;

    fn revive(&self, document: &Document) -> Result<Round, Fault> {
        if self.round.version > Record::VERSION
            || !matches!(self.round.start, crate::rules::Start::Deal(_))
        {
            return Err(document.fault_at_field(
                "round",
                "the saved round is not a deal that this version can continue",
            ));
        }
        self.round.replay(document)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ZjhSave {
    pub version: u32,
    pub preset: String,
    /// The bot in each seat after the player's.
    pub bots: Vec<String>,
    pub rules: zjh::Rules,
    pub deal: zjh::Deal,
    pub actions: Vec<zjh::Action>,
}

impl ZjhSave {
    pub fn new(table: &zjh::Table, preset: String, bots: Vec<String>) -> ZjhSave {
        let actions = table
            .betting()
            .steps
            .iter()
            .map(|step| step.action)
            .collect();
        ZjhSave {
            version: ZjhSave::VERSION,
            preset,
            bots,
            rules: table.betting().rules,
            deal: table.deal().clone(),
            actions,
        }
    }
}

impl Stored for ZjhSave {
    const VERSION: u32 = 1;
    type Live = zjh::Table;

    fn revive(&self, document: &Document) -> Result<zjh::Table, Fault> {
        self.rules
            .check()
            .map_err(|bad| document.fault_at_field(bad.field, bad.to_string()))?;
        let table = zjh::Table::new(self.rules, self.deal.clone())
            .filter(|_| self.bots.len() + 1 == self.deal.hands.len());
        let mut table = table.ok_or_else(|| {
            document.fault_at_field(
                "deal",
                "this is not a deal for 2 to 6 players with chips for the ante",
            )
        })?;
        for (number, &action) in (1..).zip(&self.actions) {
            table.apply(action).map_err(|why| {
                document.fault_at_field("actions", format!("action {number} is illegal: {why}"))
            })?;
        }
        Ok(table)
    }
}
