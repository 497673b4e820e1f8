//! The settings of a Zha Jin Hua table.

use crate::BadSetting;
use serde::{Deserialize, Serialize};

pub const MAX_PLAYERS: usize = 6;
/// Far above any stack that play can reach, and far below overflow.
pub const MAX_CHIPS: u64 = 1 << 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ranking {
    /// With flushes, and `A23` as the lowest straight.
    Table,
    /// Ranks only: no flushes, and `A23` is no straight.
    Seed,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    pub ranking: Ranking,
    /// `235`, not a flush, beats a triple between two hands.
    pub special_235: bool,
    pub starting_chips: u64,
    /// Also the opening stake, and the step of a raise.
    pub ante: u64,
    /// The highest stake for a blind player.
    pub stake_cap: u64,
    /// What a player who has looked pays, as a multiple of the stake.
    pub seen_pays: u64,
    pub compare_after_rounds: u32,
    pub round_cap: u32,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules {
            ranking: Ranking::Table,
            special_235: false,
            starting_chips: 2000,
            ante: 10,
            stake_cap: 50,
            seen_pays: 2,
            compare_after_rounds: 1,
            round_cap: 10,
        }
    }
}

impl Rules {
    /// A player who cannot pay the ante starts afresh.
    pub fn stack_to_sit_with(&self, stack: u64) -> u64 {
        if stack < self.ante {
            self.starting_chips
        } else {
            stack.min(MAX_CHIPS)
        }
    }

    pub fn check(&self) -> Result<(), BadSetting> {
        BadSetting::unless_within("ante", self.ante, 1..=1_000_000)?;
        BadSetting::unless_within(
            "starting_chips",
            self.starting_chips,
            self.ante..=1_000_000_000,
        )?;
        BadSetting::unless_within("stake_cap", self.stake_cap, self.ante..=1_000_000_000)?;
        BadSetting::unless_within("seen_pays", self.seen_pays, 1..=10)?;
        BadSetting::unless_within("compare_after_rounds", self.compare_after_rounds, 0..=100)?;
        BadSetting::unless_within("round_cap", self.round_cap, 1..=100)
    }
}
