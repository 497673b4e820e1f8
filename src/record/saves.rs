//! The match in progress at each table.

use super::{Record, Stored, v1, v2};
use rules::{DealSeries, Round, Start, zjh};
use serde::{Deserialize, Serialize};
use session::{AnyRound, Match, Player, Sheet, Standing};
use support::text::{Document, Fault};

#[derive(Serialize, Deserialize)]
pub enum AnySave<Zjh = ZjhSave> {
    Doudizhu(Box<Save>),
    ZhaJinHua(Box<Zjh>),
}

impl AnySave {
    /// `preset` is the id of the rules that the match was begun with.
    pub fn of(game: &Match, preset: String) -> AnySave {
        let (players, standing) = (game.players.clone(), game.standing.clone());
        match &game.round {
            AnyRound::Doudizhu(round) => {
                let record = Record::new(round, players, game.dealt_at);
                AnySave::Doudizhu(Box::new(Save::new(preset, standing, record)))
            }
            AnyRound::ZhaJinHua(hand) => AnySave::ZhaJinHua(Box::new(ZjhSave {
                version: ZjhSave::VERSION,
                preset,
                dealt_at: game.dealt_at,
                players,
                totals: standing.totals,
                sheet: standing.sheet,
                rules: hand.betting().rules,
                deal: hand.deal().clone(),
                actions: hand.betting().steps.iter().map(|it| it.action).collect(),
            })),
        }
    }

    pub fn revive(&self, document: &Document) -> Result<Match, Fault> {
        Ok(match self {
            AnySave::Doudizhu(save) => save.resumed(save.revive(document)?),
            AnySave::ZhaJinHua(save) => save.resumed(save.revive(document)?),
        })
    }
}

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
    pub fn new(preset: String, standing: Standing, round: Record) -> Save {
        Save {
            version: Save::VERSION,
            preset,
            totals: standing.totals,
            series: standing.series,
            sheet: standing.sheet,
            round,
        }
    }

    /// `round` is its own.
    pub fn resumed(&self, round: Round) -> Match {
        let standing = Standing {
            totals: self.totals.clone(),
            series: self.series,
            sheet: self.sheet.clone(),
        };
        self.round.resumed(round).resumed(Some(standing))
    }
}

impl Stored for Save {
    const VERSION: u32 = 3;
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
    /// Milliseconds since 1970; 0 if an older format did not say.
    pub dealt_at: u64,
    pub players: Vec<Player>,
    /// What each seat had won or lost before this hand.
    pub totals: Vec<i64>,
    #[serde(default)]
    pub sheet: Sheet,
    pub rules: zjh::Rules,
    pub deal: zjh::Deal,
    pub actions: Vec<zjh::Action>,
}

impl ZjhSave {
    /// `hand` is its own.
    pub fn resumed(&self, hand: zjh::Table) -> Match {
        let standing = Standing {
            totals: self.totals.clone(),
            sheet: self.sheet.clone(),
            ..Standing::default()
        };
        Match::new(hand, self.players.clone(), self.dealt_at).resumed(Some(standing))
    }
}

impl Stored for ZjhSave {
    const VERSION: u32 = 3;
    type Live = zjh::Table;

    fn parse(document: &Document) -> Result<ZjhSave, Fault> {
        match document.version() {
            Some(2) => document.parse::<v2::ZjhSave>(2).map(Into::into),
            _ => v1::parse_or_migrate::<v1::ZjhSave, ZjhSave>(document),
        }
    }

    fn revive(&self, document: &Document) -> Result<zjh::Table, Fault> {
        self.rules
            .check()
            .map_err(|bad| document.fault_at_field(bad.field, bad.to_string()))?;
        let seats = self.deal.hands.len();
        let is_seated =
            self.players.len() == seats && self.totals.len() == seats && self.sheet.is_for(seats);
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
