//! The match in progress at each table.

use super::{Record, Stored, v1};
use crate::rules::{DealSeries, Round, Seat, Start, zjh};
use crate::session::{Game, Match, PERSON, Sheet, Standing};
use crate::text::{Document, Fault};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    pub version: u32,
    /// The id of the rules that the match was begun with. The rules themselves are in the round.
    pub preset: String,
    /// Scores before this round.
    pub totals: Vec<i64>,
    pub series: DealSeries,
    #[serde(default)]
    pub sheet: Sheet,
    pub round: Record,
}

impl Save {
    pub fn new(preset: String, standing: Standing<DealSeries>, round: Record) -> Save {
        Save {
            version: Save::VERSION,
            preset,
            totals: standing.totals,
            series: standing.series,
            sheet: standing.sheet,
            round,
        }
    }

    /// Whether `round`, which is its own, has ended the match.
    pub fn is_over(&self, round: &Round) -> bool {
        self.sheet
            .clone()
            .with(round.sheet_line(Seat::FIRST))
            .is_full()
    }

    pub fn standing(&self) -> Standing<DealSeries> {
        Standing {
            totals: self.totals.clone(),
            series: self.series,
            sheet: self.sheet.clone(),
        }
    }
}

impl Stored for Save {
    const VERSION: u32 = 2;
    type Live = Round;

    fn parse(document: &Document) -> Result<Save, Fault> {
        v1::parse_or_migrate::<v1::Save, Save>(document)
    }

    fn revive(&self, document: &Document) -> Result<Round, Fault> {
        if self.round.version > Record::VERSION || !matches!(self.round.start, Start::Deal(_)) {
            let problem = "the saved round is not a deal that this version can continue";
            return Err(document.fault_at_field("round", problem));
        }
        let round = self.round.revive(document)?;
        let seats = round.rules().seats();
        if self.totals.len() != seats {
            return Err(document.fault_at_field("totals", format!("expected {seats} scores")));
        }
        if !self.sheet.is_for(seats) {
            return Err(
                document.fault_at_field("sheet", format!("expected {seats} scores in each line"))
            );
        }
        if self.series.first_bidder.index() >= seats {
            let problem = format!("there is no seat {}", self.series.first_bidder);
            return Err(document.fault_at_field("series", problem));
        }
        Ok(round)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ZjhSave {
    pub version: u32,
    pub preset: String,
    /// For each seat, [`PERSON`] or the id of a bot.
    pub players: Vec<String>,
    /// What each seat had won or lost before this hand.
    pub totals: Vec<i64>,
    #[serde(default)]
    pub sheet: Sheet,
    pub rules: zjh::Rules,
    pub deal: zjh::Deal,
    pub actions: Vec<zjh::Action>,
}

impl ZjhSave {
    pub fn of(table: &Match<zjh::Table>, preset: String) -> ZjhSave {
        let hand = table.secret_round();
        ZjhSave {
            version: ZjhSave::VERSION,
            preset,
            players: table.players().iter().map(|it| it.id.clone()).collect(),
            totals: table.standing().totals.clone(),
            sheet: table.standing().sheet.clone(),
            rules: hand.betting().rules,
            deal: hand.deal().clone(),
            actions: hand.betting().steps.iter().map(|it| it.action).collect(),
        }
    }

    pub fn standing(&self) -> Standing<()> {
        Standing {
            totals: self.totals.clone(),
            series: (),
            sheet: self.sheet.clone(),
        }
    }
}

impl Stored for ZjhSave {
    const VERSION: u32 = 2;
    type Live = zjh::Table;

    fn parse(document: &Document) -> Result<ZjhSave, Fault> {
        v1::parse_or_migrate::<v1::ZjhSave, ZjhSave>(document)
    }

    fn revive(&self, document: &Document) -> Result<zjh::Table, Fault> {
        self.rules
            .check()
            .map_err(|bad| document.fault_at_field(bad.field, bad.to_string()))?;
        let seats = self.deal.hands.len();
        let is_seated = self.players.len() == seats
            && self.totals.len() == seats
            && self.sheet.is_for(seats)
            && self.players.iter().filter(|id| *id == PERSON).count() == 1;
        let table = zjh::Table::new(self.rules, self.deal.clone()).filter(|_| is_seated);
        let mut table = table.ok_or_else(|| {
            let problem = "this is not a deal for 2 to 6 players with chips for the ante";
            document.fault_at_field("deal", problem)
        })?;
        for (number, &action) in (1..).zip(&self.actions) {
            table.apply(action).map_err(|why| {
                document.fault_at_field("actions", format!("action {number} is illegal: {why}"))
            })?;
        }
        Ok(table)
    }
}
