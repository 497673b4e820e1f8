//! What one Zha Jin Hua player may know, and is told.

use super::table::{Betting, Ending, Step, TableView};
use super::{Action, MAX_CHIPS, Strength, Trio};
use serde::{Deserialize, Serialize};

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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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

    /// For one that came from elsewhere: whether every seat that it names exists, and every amount is sane.
    pub fn is_well_formed(&self) -> bool {
        let (betting, seats) = (&self.betting, self.hands.len());
        let named = betting.steps.iter().flat_map(|step| {
            let rival = if let Action::Compare(rival) = step.action {
                Some(rival)
            } else {
                None
            };
            [Some(step.player), step.knocked_out, rival]
                .into_iter()
                .flatten()
        });
        let winnings = self
            .ending
            .iter()
            .flat_map(|ending| ending.winnings.clone());
        let mut amounts = (betting
            .players
            .iter()
            .flat_map(|player| [player.stack, player.staked]))
        .chain(betting.steps.iter().map(|step| step.paid))
        .chain(winnings)
        .chain([betting.pot]);
        let shown: Vec<_> = self
            .hands
            .iter()
            .flatten()
            .flat_map(|hand| hand.cards())
            .collect();
        betting.players.len() == seats
            && named
                .chain([self.player, betting.turn])
                .all(|player| player < seats)
            && self
                .ending
                .as_ref()
                .is_none_or(|ending| ending.winnings.len() == seats)
            && amounts.all(|amount| amount <= 8 * MAX_CHIPS)
            && (1..=betting.rules.stake_cap).contains(&betting.stake)
            && betting.rounds <= betting.rules.round_cap
            && shown
                .iter()
                .copied()
                .collect::<crate::rules::CardSet>()
                .len()
                == shown.len()
    }

    /// What the observer will see after an action of their own, if it shows them no card.
    pub fn after(&self, action: Action) -> Option<Observation> {
        let mut next = self.clone();
        let is_blind_to_cards = matches!(action, Action::Call | Action::Raise(_) | Action::Fold);
        (is_blind_to_cards
            && self.turn() == Some(self.player)
            && self.betting.actions().contains(&action))
        .then_some(())?;
        let rival = (1..self.hands.len())
            .map(|turns| (self.player + turns) % self.hands.len())
            .find(|&it| self.betting.players[it].playing)?;
        next.betting
            .take(action, (action == Action::Fold).then_some(self.player));
        next.betting.turn = rival;
        Some(next)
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
