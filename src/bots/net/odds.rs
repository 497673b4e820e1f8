//! Corrections that make a network's win chances true, for each kind of table, aim and role.

use super::Aim;
use crate::rules::{Role, Rules, Shuffle};
use serde::{Deserialize, Serialize};

/// The tables whose games run so differently that each needs corrections of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TableKind {
    Plain,
    Clumped,
    Wild,
    TwoPlayers,
}

impl TableKind {
    pub const ALL: [TableKind; 4] = [Self::Plain, Self::Clumped, Self::Wild, Self::TwoPlayers];

    pub fn of(rules: &Rules) -> TableKind {
        match rules {
            _ if rules.seats() == 2 => TableKind::TwoPlayers,
            _ if rules.wilds => TableKind::Wild,
            _ if rules.deal != Shuffle::Fair => TableKind::Clumped,
            _ => TableKind::Plain,
        }
    }
}

/// A scale and then a shift of the log odds of winning.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Correction(pub f32, pub f32);

impl Default for Correction {
    fn default() -> Correction {
        Correction(1.0, 0.0)
    }
}

impl Correction {
    pub fn apply(self, log_odds: f32) -> f32 {
        self.0 * log_odds + self.1
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Odds([[[Correction; 3]; 2]; TableKind::ALL.len()]);

impl Odds {
    pub fn get(&self, table: TableKind, aim: Aim, role: Role) -> Correction {
        self.0[table as usize][aim as usize][role.index()]
    }

    pub fn set(&mut self, table: TableKind, aim: Aim, role: Role, correction: Correction) {
        self.0[table as usize][aim as usize][role.index()] = correction;
    }

    /// Whether every correction is a number, and keeps the order of the chances.
    pub fn is_sound(&self) -> bool {
        let mut all = self.0.as_flattened().as_flattened().iter();
        all.all(|&Correction(scale, shift)| scale > 0.0 && scale.is_finite() && shift.is_finite())
    }
}
