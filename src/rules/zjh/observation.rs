//! What one Zha Jin Hua player may know.

use super::table::{Betting, Ending, TableView};
use super::{Action, MAX_CHIPS, MAX_PLAYERS, Strength, Trio};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Observation {
    /// Whose observation it is.
    pub player: usize,
    /// A watcher looks on from that seat, and has no hand.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_watcher: bool,
    pub betting: Betting,
    /// `None` for a hand that this player has not been shown, their own included.
    pub hands: Vec<Option<Trio>>,
    pub ending: Option<Ending>,
}

impl Observation {
    pub fn turn(&self) -> Option<usize> {
        self.ending.is_none().then_some(self.betting.turn)
    }

    pub fn is_asked(&self) -> bool {
        !self.is_watcher && self.turn() == Some(self.player)
    }

    /// What each player won or lost; `None` until the end.
    pub fn points(&self) -> Option<Vec<i64>> {
        let players = self
            .betting
            .players
            .iter()
            .zip(&self.ending.as_ref()?.winnings);
        Some(
            players
                .map(|(player, &won)| won as i64 - player.staked as i64)
                .collect(),
        )
    }

    /// Whether the hands that it shows bear out its compares and its showdown.
    pub fn has_true_results(&self) -> bool {
        let beats = |one: usize, other: usize| {
            Some(
                self.betting
                    .rules
                    .duel(self.strength(one)?, self.strength(other)?)
                    .is_gt(),
            )
        };
        let compares_hold = self.betting.steps.iter().all(|step| match step.action {
            Action::Compare(rival) => {
                beats(step.player, rival).is_none_or(|won| won == (step.knocked_out == Some(rival)))
            }
            _ => true,
        });
        let Some(ending) = self.ending.as_ref().filter(|ending| ending.showdown) else {
            return compares_hold;
        };
        let seats = 0..self.hands.len();
        let left = seats.clone().filter(|&it| self.betting.players[it].playing);
        let hands: Option<Vec<_>> = left.map(|it| Some((it, self.strength(it)?))).collect();
        let winners = hands.map(|hands| self.betting.winners(&hands));
        compares_hold && winners == Some(seats.filter(|&it| ending.winnings[it] > 0).collect())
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
        betting.rules.check().is_ok()
            && (2..=MAX_PLAYERS).contains(&seats)
            && betting.players.len() == seats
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
            && shown.iter().copied().collect::<crate::CardSet>().len() == shown.len()
    }

    /// What the observer will see after an action of their own, if it shows them no card.
    pub fn after(&self, action: Action) -> Option<Observation> {
        let mut next = self.clone();
        let is_blind_to_cards = matches!(action, Action::Call | Action::Raise(_) | Action::Fold);
        (is_blind_to_cards && self.is_asked() && self.betting.actions().contains(&action))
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
