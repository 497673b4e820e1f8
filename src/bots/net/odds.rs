//! Corrections that make a network's win chances true, for each kind of table, aim and role.

use super::{Aim, features::part};
use rules::{Role, Rules, Shuffle};
use serde::{Deserialize, Serialize};

/// The tables whose games run so differently that each needs corrections of its own. At the large tables, four players count as plain.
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
            _ if rules.has_wilds() => TableKind::Wild,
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
    /// This one, and then a share of `next`.
    pub fn then(self, next: Correction, share: f32) -> Correction {
        let (scale, shift) = (1.0 + share * (next.0 - 1.0), share * next.1);
        Correction(scale * self.0, scale * self.1 + shift)
    }

    /// Corrects the first of the network's outputs.
    pub fn apply(self, [log_odds, in_win, in_loss]: [f32; 3]) -> [f32; 3] {
        [self.0 * log_odds + self.1, in_win, in_loss]
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Odds {
    /// By table, aim and role.
    play: [[[Correction; 3]; 2]; TableKind::ALL.len()],
    /// By table, for the other answers and for a pass.
    answers: [[Correction; 2]; TableKind::ALL.len()],
    /// Not calling is worth this share of a good call at most.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub most_for_not_calling: Option<f32>,
}

impl Odds {
    pub fn get(&self, table: TableKind, aim: Aim, role: Role) -> Correction {
        self.play[table as usize][aim as usize][part(role).0]
    }

    pub fn set(&mut self, table: TableKind, aim: Aim, role: Role, correction: Correction) {
        self.play[table as usize][aim as usize][part(role).0] = correction;
    }

    pub fn for_answers(&self, table: TableKind, passes: bool) -> Correction {
        self.answers[table as usize][usize::from(passes)]
    }

    pub fn set_for_answers(&mut self, table: TableKind, passes: bool, correction: Correction) {
        self.answers[table as usize][usize::from(passes)] = correction;
    }

    /// Whether every correction is a number, and keeps the order of the chances.
    pub fn is_sound(&self) -> bool {
        let play = self.play.as_flattened().as_flattened();
        let mut all = play.iter().chain(self.answers.as_flattened());
        all.all(|&Correction(scale, shift)| scale > 0.0 && scale.is_finite() && shift.is_finite())
            && self.most_for_not_calling.is_none_or(f32::is_finite)
    }
}
