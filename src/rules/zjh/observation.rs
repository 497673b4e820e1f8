//! What one Zha Jin Hua player may know, and is told.

use super::table::{Betting, Ending, Step, TableView};
use super::{Strength, Trio};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Event {
    Acted(Step),
    /// One player saw a hand: by a look, in a compare, or at a showdown. Only they are told.
    Shown {
        to: usize,
        owner: usize,
        cards: Trio,
    },
    Over,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Observation {
    /// Whose observation it is.
    pub player: usize,
    pub betting: Betting,
    /// `None` for a hand that this player has not been shown, their own included.
    pub hands: Vec<Option<Trio>>,
    pub ending: Option<Ending>,
}

impl Observation {
    pub fn turn(&self) -> Option<usize> {
        self.ending.is_none().then_some(self.betting.turn)
    }

    pub fn strength(&self, player: usize) -> Option<Strength> {
        Some(self.hands[player]?.strength(self.betting.rules.ranking))
    }

    /// What `player` has to go on, as far as the observer can tell.
    pub fn view(&self, player: usize) -> TableView<'_> {
        TableView {
            betting: &self.betting,
            player,
            cards: self.hands[player].filter(|_| self.betting.players[player].seen),
        }
    }
}
