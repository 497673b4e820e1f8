//! An exact solver for two to four open hands.

mod attempts;
mod budget;
mod controls;
mod guide;
mod holding;
mod key;
mod leads;
mod memo;
mod past_winners;
mod search;

use budget::Budget;
use guide::Guide;
use rules::{Hand, Play, Position, Role, Rules, Turn, legal_turns};
use search::Search;
use std::cmp::Reverse;
use support::cancel::Cancel;

pub const DEFAULT_NODE_LIMIT: u64 = 40_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not solved within the limit of {0} nodes")]
pub struct OverLimit(pub u64);

#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    pub landlord_wins: bool,
    /// Every turn that wins for the side to move.
    pub winning: Vec<Turn>,
    pub nodes: u64,
}

/// Whether some hand has so many parts that a table of them would not fit in memory. No hand of twenty cards has.
pub fn is_too_large(position: &Position) -> bool {
    const MOST_PARTS: usize = 1 << 21;
    let parts = |hand: &Hand| {
        hand.ranks()
            .map(|rank| hand.count(rank) + 1)
            .product::<usize>()
    };
    position.hands.0.iter().any(|hand| parts(hand) > MOST_PARTS)
}

pub struct Solver<'a> {
    rules: &'a Rules,
    budget: Budget,
    /// Kept for as long as the positions asked about follow from its own.
    search: Option<Search>,
}

impl<'a> Solver<'a> {
    pub fn new(rules: &'a Rules, limit: u64) -> Self {
        let budget = Budget {
            nodes: 0,
            limit,
            cancel: Cancel::NEVER,
            report: None,
        };
        Solver {
            rules,
            budget,
            search: None,
        }
    }

    /// Once the flag is set, it gives up as if it had reached its limit.
    pub fn until(mut self, cancel: &Cancel) -> Self {
        self.budget.cancel = cancel.clone();
        self
    }

    /// Tells `report` the count of nodes, many times a second.
    pub fn reporting(mut self, report: impl Fn(u64) + Send + 'static) -> Self {
        self.budget.report = Some(Box::new(report));
        self
    }

    pub fn solve(&mut self, position: &Position) -> Result<Solution, OverLimit> {
        let mut winning = self.turns(position);
        // Long plays leave small positions, whose results shorten the search of the others.
        let mut longest_first = winning.clone();
        longest_first.sort_by_key(|turn| Reverse(turn.map(|play| play.cards().len())));
        for turn in longest_first {
            if !self.turn_wins(position, turn)? {
                winning.retain(|&it| it != turn);
            }
        }
        Ok(Solution {
            landlord_wins: position.public.turn.is_landlord() != winning.is_empty(),
            winning,
            nodes: self.budget.nodes,
        })
    }

    /// Whether this one turn wins for the side to move.
    pub fn turn_wins(&mut self, position: &Position, turn: Turn) -> Result<bool, OverLimit> {
        let mut next = *position;
        if next.advance(turn).is_some() {
            return Ok(true);
        }
        let (search, budget) = self.search_from(position)?;
        Ok(search.side_to_move_wins(&next, budget)?
            == next.public.turn.sides_with(position.public.turn))
    }

    /// One turn that wins for the side to move, if any does.
    pub fn winning_turn(&mut self, position: &Position) -> Result<Option<Turn>, OverLimit> {
        let turns = self.turns_by_what_they_leave(position);
        self.first_winning(position, &turns)
    }

    /// A winning turn if there is one; otherwise the one that leaves the other side the fewest ways to go right.
    pub fn best_turn(&mut self, position: &Position) -> Result<Turn, OverLimit> {
        let turns = self.turns_by_what_they_leave(position);
        if let Some(turn) = self.first_winning(position, &turns)? {
            return Ok(turn);
        }
        let mut scored = Vec::new();
        for turn in turns {
            let mut next = *position;
            next.advance(turn);
            let right_in_a_hundred =
                100 * self.solve(&next)?.winning.len() / self.turns(&next).len();
            scored.push((right_in_a_hundred, turn));
        }
        Ok(scored.into_iter().min_by_key(|it| it.0).and_then(|it| it.1))
    }

    /// One way that the game goes to its end with perfect play. Empty if the search runs out.
    pub fn line(&mut self, position: &Position) -> Vec<(Role, Turn)> {
        let (mut position, mut line) = (*position, Vec::new());
        loop {
            let turns = self.turns_by_what_they_leave(&position);
            let Ok(winning) = self.first_winning(&position, &turns) else {
                return Vec::new();
            };
            // A lost side that only passed would show nothing of why it is lost.
            let turn = winning.unwrap_or_else(|| turns.into_iter().flatten().next());
            line.push((position.public.turn, turn));
            if position.advance(turn).is_some() {
                return line;
            }
        }
    }

    fn first_winning(
        &mut self,
        position: &Position,
        turns: &[Turn],
    ) -> Result<Option<Turn>, OverLimit> {
        for &turn in turns {
            if self.turn_wins(position, turn)? {
                return Ok(Some(turn));
            }
        }
        Ok(None)
    }

    fn turns(&self, position: &Position) -> Vec<Turn> {
        let mut turns = Vec::new();
        legal_turns(
            position.hand_to_move(),
            position.public.play_to_beat(),
            self.rules,
            &mut turns,
        );
        turns
    }

    /// Those that go out first, and then those that leave the best hand.
    fn turns_by_what_they_leave(&mut self, position: &Position) -> Vec<Turn> {
        let (mut turns, role) = (self.turns(position), position.public.turn);
        let Ok((search, _)) = self.search_from(position) else {
            return turns;
        };
        turns.sort_by_cached_key(|turn| {
            let rest = position.hand_to_move() - turn.map_or(Hand::EMPTY, Play::cards);
            (
                rest.len() > position.public.terms.out_at(role),
                search.burden(role, rest),
            )
        });
        turns
    }

    fn search_from(
        &mut self,
        position: &Position,
    ) -> Result<(&mut Search, &mut Budget), OverLimit> {
        self.search.take_if(|search| !search.covers(position));
        if self.search.is_none() && is_too_large(position) {
            return Err(OverLimit(self.budget.limit));
        }
        let search = self.search.get_or_insert_with(|| {
            let guide = Guide::of(position, self.rules, self.budget.limit);
            Search::new(position, self.rules, guide)
        });
        Ok((search, &mut self.budget))
    }
}
