//! One hand at the table, from the ante to the pot.

use super::{MAX_CHIPS, MAX_PLAYERS, Observation, Rules, Strength, Trio};
use crate::{CardSet, Illegal, Rng};
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deal {
    pub hands: Vec<CardSet>,
    /// Before the ante.
    pub stacks: Vec<u64>,
    pub first: usize,
}

impl Deal {
    pub fn shuffled(stacks: Vec<u64>, first: usize, rng: &mut Rng) -> Deal {
        let mut deck = Trio::deck();
        deck.shuffle(rng);
        let hands = deck
            .chunks(3)
            .take(stacks.len())
            .map(|cards| cards.iter().copied().collect())
            .collect();
        Deal {
            hands,
            stacks,
            first,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Action {
    /// The turn goes on after a look.
    Look,
    Call,
    /// To this stake.
    Raise(u64),
    /// With this player.
    Compare(usize),
    Fold,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub player: usize,
    pub action: Action,
    /// Whether the player had looked.
    pub seen: bool,
    pub paid: u64,
    pub knocked_out: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    pub stack: u64,
    pub staked: u64,
    pub seen: bool,
    pub playing: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ending {
    /// What each player takes from the pot.
    pub winnings: Vec<u64>,
    pub showdown: bool,
}

/// What everyone at the table knows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Betting {
    pub rules: Rules,
    pub players: Vec<Player>,
    pub stake: u64,
    pub pot: u64,
    /// How many times the turn has gone round.
    pub rounds: u32,
    pub turn: usize,
    pub steps: Vec<Step>,
}

impl Betting {
    pub fn price(&self, player: usize, stake: u64) -> u64 {
        stake
            * if self.players[player].seen {
                self.rules.seen_pays
            } else {
                1
            }
    }

    pub fn rivals(&self, player: usize) -> impl Iterator<Item = usize> {
        (0..self.players.len()).filter(move |&other| other != player && self.players[other].playing)
    }

    /// Those of the players left whom none of the others beats.
    pub(super) fn winners(&self, left: &[(usize, Strength)]) -> Vec<usize> {
        let loses = |mine: Strength, theirs: Strength| match left.len() {
            2 => self.rules.duel(mine, theirs).is_lt(),
            _ => mine < theirs,
        };
        let unbeaten = left
            .iter()
            .filter(|mine| !left.iter().any(|theirs| loses(mine.1, theirs.1)));
        unbeaten.map(|&(player, _)| player).collect()
    }

    /// Notes an action of the player to act, and moves its chips.
    pub(super) fn take(&mut self, action: Action, knocked_out: Option<usize>) -> Step {
        let player = self.turn;
        if let Action::Raise(stake) = action {
            self.stake = stake;
        }
        let paid = if matches!(action, Action::Look | Action::Fold) {
            0
        } else {
            self.price(player, self.stake)
        };
        let step = Step {
            player,
            action,
            seen: self.players[player].seen,
            paid,
            knocked_out,
        };
        self.steps.push(step);
        self.pot += paid;
        self.players[player].stack = self.players[player].stack.saturating_sub(paid);
        self.players[player].staked += paid;
        self.players[player].seen |= action == Action::Look;
        if let Action::Compare(rival) = action {
            // Both have now seen their cards.
            (self.players[player].seen, self.players[rival].seen) = (true, true);
        }
        if let Some(loser) = knocked_out {
            self.players[loser].playing = false;
        }
        step
    }

    /// The choices of the player to act. Raises go up by one ante, by two, or to the cap.
    pub fn actions(&self) -> Vec<Action> {
        let (rules, player) = (self.rules, self.players[self.turn]);
        let mut raises = [
            self.stake + rules.ante,
            self.stake + 2 * rules.ante,
            rules.stake_cap,
        ]
        .map(|to| to.min(rules.stake_cap))
        .to_vec();
        raises.dedup();
        raises.retain(|&to| to > self.stake && self.price(self.turn, to) <= player.stack);
        let mut actions = Vec::from_iter((!player.seen).then_some(Action::Look));
        actions.push(Action::Call);
        actions.extend(raises.into_iter().map(Action::Raise));
        actions.extend(
            self.rivals(self.turn)
                .filter(|_| self.rounds >= rules.compare_after_rounds)
                .map(Action::Compare),
        );
        actions.push(Action::Fold);
        actions
    }
}

/// What one player knows: the betting, and their own cards once they have looked.
#[derive(Clone, Copy)]
pub struct TableView<'a> {
    pub betting: &'a Betting,
    pub player: usize,
    pub cards: Option<Trio>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    deal: Deal,
    hands: Vec<Trio>,
    betting: Betting,
    ending: Option<Ending>,
}

impl Table {
    /// Takes the antes. `None` unless there are 2 to 6 hands from one deck, each with chips for the ante.
    pub fn new(rules: Rules, deal: Deal) -> Option<Table> {
        let hands: Vec<Trio> = deal
            .hands
            .iter()
            .map(|&cards| Trio::new(cards))
            .collect::<Option<_>>()?;
        let (count, dealt) = (
            hands.len(),
            deal.hands
                .iter()
                .fold(CardSet::EMPTY, |all, &cards| all | cards),
        );
        let seated =
            (2..=MAX_PLAYERS).contains(&count) && deal.stacks.len() == count && deal.first < count;
        if !seated
            || dealt.len() != 3 * count
            || deal
                .stacks
                .iter()
                .any(|stack| !(rules.ante..=MAX_CHIPS).contains(stack))
        {
            return None;
        }
        let seat = |stack: &u64| Player {
            stack: stack - rules.ante,
            staked: rules.ante,
            seen: false,
            playing: true,
        };
        let (players, pot) = (
            deal.stacks.iter().map(seat).collect(),
            rules.ante * count as u64,
        );
        let betting = Betting {
            rules,
            players,
            stake: rules.ante,
            pot,
            rounds: 0,
            turn: deal.first,
            steps: Vec::new(),
        };
        let mut table = Table {
            deal,
            hands,
            betting,
            ending: None,
        };
        table.end_if_due();

        Some(table)
    }

    /// A fresh hand for 2 to 6 players. One who cannot pay the ante starts afresh.
    pub fn dealt(rules: Rules, stacks: &[u64], first: usize, rng: &mut Rng) -> Table {
        let stacks: Vec<u64> = stacks
            .iter()
            .map(|&it| rules.stack_to_sit_with(it))
            .collect();
        let first = first % stacks.len();
        Table::new(rules, Deal::shuffled(stacks, first, rng)).expect("every stack covers the ante")
    }

    pub fn observe(&self, player: usize) -> Observation {
        self.observe_as(Some(player), false)
    }

    /// A watcher has no seat, and sees only a showdown. Even with `sees_all`, a blind player stays
    /// blind to their own hand.
    pub fn observe_as(&self, observer: Option<usize>, sees_all: bool) -> Observation {
        let sees = |owner: usize| match observer {
            _ if sees_all && observer != Some(owner) => true,
            Some(player) => self.shows(player, owner),
            None => self.is_at_showdown(owner),
        };
        let hands = self.hands.iter().enumerate();
        Observation {
            player: observer.unwrap_or(0),
            is_watcher: observer.is_none(),
            betting: self.betting.clone(),
            hands: hands
                .map(|(owner, &hand)| sees(owner).then_some(hand))
                .collect(),
            ending: self.ending.clone(),
        }
    }

    fn is_at_showdown(&self, player: usize) -> bool {
        self.ending.as_ref().is_some_and(|ending| ending.showdown)
            && self.betting.players[player].playing
    }

    pub fn deal(&self) -> &Deal {
        &self.deal
    }

    pub fn betting(&self) -> &Betting {
        &self.betting
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    pub fn turn(&self) -> Option<usize> {
        self.ending.is_none().then_some(self.betting.turn)
    }

    pub fn strength(&self, player: usize) -> Strength {
        self.hands[player].strength(self.betting.rules.ranking)
    }

    pub fn view(&self, player: usize) -> TableView<'_> {
        TableView {
            betting: &self.betting,
            player,
            cards: self.betting.players[player]
                .seen
                .then(|| self.hands[player]),
        }
    }

    /// Whether `viewer` has been shown `owner`'s cards: by a look, in a compare between them, or at a showdown.
    pub fn shows(&self, viewer: usize, owner: usize) -> bool {
        let compared = |step: &Step| match step.action {
            Action::Compare(rival) => [viewer, owner]
                .iter()
                .all(|&player| player == step.player || player == rival),
            _ => false,
        };
        let own = viewer == owner && (self.betting.players[owner].seen || self.ending.is_some());
        own || self.is_at_showdown(owner) || self.betting.steps.iter().any(compared)
    }

    pub fn apply(&mut self, action: Action) -> Result<Step, Illegal> {
        let player = self.turn().ok_or(Illegal::RoundOver)?;
        if !self.betting.actions().contains(&action) {
            return Err(Illegal::NotAChoice);
        }
        let knocked_out = match action {
            Action::Fold => Some(player),
            Action::Compare(rival) => {
                let won = self
                    .betting
                    .rules
                    .duel(self.strength(player), self.strength(rival))
                    .is_gt();
                Some(if won { rival } else { player })
            }
            _ => None,
        };
        let step = self.betting.take(action, knocked_out);
        if action != Action::Look {
            self.pass_turn();
        }
        self.end_if_due();

        Ok(step)
    }

    fn pass_turn(&mut self) {
        let betting = &mut self.betting;
        loop {
            betting.turn = (betting.turn + 1) % betting.players.len();
            betting.rounds += u32::from(betting.turn == self.deal.first);
            if betting.players[betting.turn].playing {
                return;
            }
        }
    }

    fn end_if_due(&mut self) {
        let betting = &self.betting;
        let (count, rules) = (betting.players.len(), betting.rules);
        let in_order = (0..count).map(|offset| (self.deal.first + offset) % count);
        let left: Vec<usize> = in_order
            .filter(|&player| betting.players[player].playing)
            .collect();
        let can_pay =
            betting.players[betting.turn].stack >= betting.price(betting.turn, betting.stake);
        if left.len() > 1 && betting.rounds < rules.round_cap && can_pay {
            return;
        }
        let hands: Vec<_> = left.iter().map(|&it| (it, self.strength(it))).collect();
        let winners = betting.winners(&hands);
        let (pot, shares, mut winnings) = (betting.pot, winners.len() as u64, vec![0; count]);
        for (place, &winner) in (0..).zip(&winners) {
            // Odd chips go to the earliest in turn.
            winnings[winner] = pot / shares + u64::from(place < pot % shares);
            self.betting.players[winner].stack += winnings[winner];
        }
        self.betting.pot = 0;
        self.ending = Some(Ending {
            winnings,
            showdown: left.len() > 1,
        });
    }
}
