//! The score sheet of a match, and how long the match is.

use rules::{CardSet, Seat};
use serde::{Deserialize, Serialize};

/// A match with no end keeps only this many lines. The totals count every round.
const MOST_LINES: usize = 100;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sheet {
    /// Rounds in the match; 0 for no end.
    pub length: u16,
    /// Rounds that were scored. A deal that was thrown in is none.
    pub played: u32,
    /// The latest of those, oldest first.
    pub lines: Vec<SheetLine>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SheetLine {
    pub points: Vec<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub landlord: Option<Seat>,
    /// In Zha Jin Hua, each seat's cards as far as the person saw them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hands: Vec<CardSet>,
}

impl Sheet {
    pub fn with(mut self, line: Option<SheetLine>) -> Sheet {
        self.played = self.played.saturating_add(line.is_some().into());
        self.lines.extend(line);
        self.lines
            .drain(..self.lines.len().saturating_sub(MOST_LINES));
        self
    }

    pub fn is_full(&self) -> bool {
        self.length > 0 && self.played >= self.length.into()
    }

    /// Each line with the number of its round, newest first.
    pub fn numbered(&self) -> impl Iterator<Item = (u32, &SheetLine)> {
        (1..=self.played).rev().zip(self.lines.iter().rev())
    }

    pub fn is_for(&self, seats: usize) -> bool {
        self.lines
            .iter()
            .all(|line| line.points.len() == seats && line.hands.len() <= seats)
    }
}
