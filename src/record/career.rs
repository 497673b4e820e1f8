//! What the player has achieved, with the rounds of it that are under way. It is one file, so that no
//! kill can count a round twice or lose it.

use super::{Record, Stored, drills::Drills};
use chrono::NaiveDate;
use coach::rating::{RANKS, Rating};
use coach::{daily::DEALS_A_DAY, puzzle::Difficulty};
use rules::Round;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use support::text::{Document, Fault};

pub(super) const MOST_RATED_ROUNDS: usize = 500;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Career {
    pub version: u32,
    pub ladder: Ladder,
    pub daily: BTreeMap<NaiveDate, Vec<DailyResult>>,
    /// The campaign's puzzles, as `campaign::written` has them.
    pub solved: BTreeSet<String>,
    /// The ids of the scenarios whose goal has been reached.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub scenarios: BTreeSet<String>,
    pub drills: Drills,
    /// One for each kind, but only the latest puzzle or scenario.
    pub under_way: Vec<(CareerRound, Record)>,
}

impl Default for Career {
    fn default() -> Career {
        Career {
            version: Career::VERSION,
            ladder: Ladder::default(),
            daily: BTreeMap::new(),
            solved: BTreeSet::new(),
            scenarios: BTreeSet::new(),
            drills: Drills::default(),
            under_way: Vec::new(),
        }
    }
}

/// What a single round is played for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum CareerRound {
    Ladder,
    Daily(NaiveDate),
    Puzzle(Option<Difficulty>),
    Scenario(String),
}

impl CareerRound {
    pub fn is_puzzle_or_scenario(&self) -> bool {
        matches!(self, CareerRound::Puzzle(_) | CareerRound::Scenario(_))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ladder {
    pub winnings: i64,
    pub rounds: u32,
    pub wins: u32,
    /// An index into [`RANKS`].
    pub rank: usize,
    /// Of the latest rated rounds, oldest first.
    pub performances: Vec<f32>,
}

impl Ladder {
    pub fn rating(&self) -> Rating {
        Rating::of(&self.performances)
    }

    /// An assisted round has no performance. The rank moves one step at a time, and never down on a win.
    pub fn add(&mut self, points: i64, performance: Option<f32>) {
        self.winnings = self.winnings.saturating_add(points);
        self.rounds = self.rounds.saturating_add(1);
        self.wins = self.wins.saturating_add(u32::from(points > 0));
        let Some(performance) = performance else {
            return;
        };
        self.performances.push(performance);
        self.performances
            .drain(..self.performances.len().saturating_sub(MOST_RATED_ROUNDS));
        let lowest = if points > 0 {
            self.rank
        } else {
            self.rank.saturating_sub(1)
        };
        self.rank = self.rating().rank().clamp(lowest, self.rank + 1);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DailyResult {
    pub points: i32,
    pub expert: i32,
    pub assisted: bool,
}

impl DailyResult {
    pub fn lead(&self) -> i64 {
        i64::from(self.points) - i64::from(self.expert)
    }
}

impl Career {
    pub fn daily(&self, date: NaiveDate) -> &[DailyResult] {
        self.daily.get(&date).map_or(&[], Vec::as_slice)
    }

    pub fn round_of(&self, kind: &CareerRound) -> Option<(&Record, Round)> {
        let (_, record) = self.under_way.iter().find(|(other, _)| other == kind)?;
        Some((record, record.replayed()?))
    }

    /// With `None`, the round has ended. A puzzle or a scenario takes the place of any other.
    pub fn keep(&mut self, kind: CareerRound, record: Option<Record>) {
        self.under_way.retain(|(other, _)| {
            *other != kind && !(other.is_puzzle_or_scenario() && kind.is_puzzle_or_scenario())
        });
        self.under_way.extend(record.map(|record| (kind, record)));
    }
}

impl Stored for Career {
    const VERSION: u32 = 1;
    type Live = ();

    fn revive(&self, document: &Document) -> Result<(), Fault> {
        let is_sane = |performance: &f32| (-2.0..=2.0).contains(performance);
        if self.ladder.rank >= RANKS.len() || !self.ladder.performances.iter().all(is_sane) {
            return Err(
                document.fault_at_field("ladder", "a rank or a performance is out of range")
            );
        }
        if self
            .daily
            .values()
            .any(|results| results.len() > DEALS_A_DAY)
        {
            return Err(
                document.fault_at_field("daily", format!("a day has only {DEALS_A_DAY} deals"))
            );
        }
        let mut records = self
            .under_way
            .iter()
            .map(|(_, record)| record)
            .chain(self.drills.missed.iter().map(|it| &it.drill.position));
        records.try_for_each(|record| record.revive(document).map(drop))
    }
}
