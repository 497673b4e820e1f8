//! An exact solver for two or three open hands.

use crate::cancel::Cancel;
use crate::rules::{
    ByRole, Hand, Kind, Play, Position, Ranks, Role, Rules, Turn, for_each_play, legal_turns, split,
};
use rustc_hash::FxHashMap;

pub const DEFAULT_NODE_LIMIT: u64 = 20_000_000;
/// The memo is emptied when it reaches this many positions, which holds it to about 70 MB.
const MOST_REMEMBERED: usize = 1_750_000;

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

/// The hands, and everything else about a position packed into a number.
type Key = (ByRole<Hand>, u32);

#[derive(Clone, Copy)]
struct State {
    hands: ByRole<Hand>,
    turn: Role,
    table: Option<(Role, Play)>,
    concession: u8,
}

impl State {
    fn of(position: &Position) -> State {
        State {
            hands: position.hands,
            turn: position.public.turn,
            table: position.public.table,
            concession: position.public.terms.concession,
        }
    }

    fn after(mut self, turn: Turn) -> State {
        if let Some(play) = turn {
            self.hands[self.turn] -= play.cards();
            self.table = Some((self.turn, play));
        }
        self.turn = if self.hands[self.turn.next()].is_empty() {
            self.turn.previous()
        } else {
            self.turn.next()
        };
        self.table = self.table.filter(|&(owner, _)| owner != self.turn);
        self
    }

    /// Positions that play alike share a key. The play on the table matters only by its owner, shape and rank; and once
    /// no hand holds a chain, only the order of the ranks matters, so the gaps between them are closed.
    fn key(&self, rules: &Rules) -> Key {
        let has_chain = |hand: &Hand| {
            [Kind::Straight, Kind::PairChain, Kind::Plane]
                .iter()
                .any(|&kind| {
                    !hand
                        .bodies(kind, rules.shortest(kind), rules.chainable())
                        .is_empty()
                })
        };
        let has_wild = |hand: &Hand| rules.naturals(*hand) != *hand;
        let closed_up = !self
            .hands
            .0
            .iter()
            .any(|hand| has_wild(hand) || has_chain(hand));
        let in_use = if closed_up {
            self.hands.0.into_iter().sum::<Hand>().ranks() | Hand::ROCKET.ranks()
        } else {
            Ranks::ALL
        };
        let mut hands = self.hands;
        for gap in (Ranks::ALL - in_use).rev() {
            hands = ByRole(hands.0.map(|hand| hand.without_rank(gap)));
        }
        let table = self.table.map_or(0, |(owner, play)| {
            let ranks_above = (in_use & Ranks::above(play.rank())).size();
            1 | owner.index() << 1
                | (play.kind() as usize) << 3
                | play.span() << 7
                | ranks_above << 11
                | play.tier().map_or(0, |tier| tier as usize) << 15
        });
        (
            hands,
            (table << 7 | in_use.size() << 3 | usize::from(closed_up) << 2 | self.turn.index())
                as u32,
        )
    }

    fn goes_out(self, play: Play) -> bool {
        let kept = if self.turn.is_landlord() {
            0
        } else {
            self.concession
        };
        play.cards().len() + usize::from(kept) >= self.hands[self.turn].len()
    }

    fn to_beat(self) -> Option<Play> {
        self.table.map(|(_, play)| play)
    }
}

pub struct Solver<'a> {
    rules: &'a Rules,
    limit: u64,
    cancel: Cancel,
    nodes: u64,
    memo: FxHashMap<Key, bool>,
    /// How promising it is to be left with a hand: lower is better.
    burdens: FxHashMap<Hand, i32>,
    stack: Vec<(i32, Turn)>,
}

impl<'a> Solver<'a> {
    pub fn new(rules: &'a Rules, limit: u64) -> Self {
        Solver {
            rules,
            limit,
            cancel: Cancel::NEVER,
            nodes: 0,
            memo: FxHashMap::default(),
            burdens: FxHashMap::default(),
            stack: Vec::new(),
        }
    }

    /// Once the flag is set, it gives up as if it had reached its limit.
    pub fn until(mut self, cancel: &Cancel) -> Self {
        self.cancel = cancel.clone();
        self
    }

    pub fn solve(&mut self, position: &Position) -> Result<Solution, OverLimit> {
        let (state, mut turns, mut winning) = (State::of(position), Vec::new(), Vec::new());
        legal_turns(
            position.hand_to_move(),
            state.to_beat(),
            self.rules,
            &mut turns,
        );
        for turn in turns {
            if self.wins_by(state, turn)? {
                winning.push(turn);
            }
        }
        Ok(Solution {
            landlord_wins: state.turn.is_landlord() != winning.is_empty(),
            winning,
            nodes: self.nodes,
        })
    }

    /// Whether this one turn wins for the side to move.
    pub fn turn_wins(&mut self, position: &Position, turn: Turn) -> Result<bool, OverLimit> {
        self.wins_by(State::of(position), turn)
    }

    /// A winning turn if there is one; otherwise the one that leaves the other side the fewest ways to go right.
    pub fn best_turn(&mut self, position: &Position) -> Result<Turn, OverLimit> {
        let by_burden = |solver: &mut Self, turn: Turn| {
            solver.burden(position.hand_to_move() - turn.map_or(Hand::EMPTY, Play::cards))
        };
        let solution = self.solve(position)?;
        if let Some(&turn) = solution
            .winning
            .iter()
            .min_by_key(|&&turn| by_burden(self, turn))
        {
            return Ok(turn);
        }
        let (mut turns, mut replies, mut scored) = (Vec::new(), Vec::new(), Vec::new());
        legal_turns(
            position.hand_to_move(),
            position.public.play_to_beat(),
            self.rules,
            &mut turns,
        );
        for turn in turns {
            let mut next = *position;
            next.advance(turn);
            legal_turns(
                next.hand_to_move(),
                next.public.play_to_beat(),
                self.rules,
                &mut replies,
            );
            let right_in_a_hundred = 100 * self.solve(&next)?.winning.len() / replies.len();
            scored.push(((right_in_a_hundred, by_burden(self, turn)), turn));
        }
        Ok(scored
            .into_iter()
            .min_by_key(|scored| scored.0)
            .and_then(|scored| scored.1))
    }

    /// One way that the game goes to its end with perfect play. Empty if the search runs out.
    pub fn line(&mut self, position: &Position) -> Vec<(Role, Turn)> {
        let (mut position, mut line) = (*position, Vec::new());
        while let Ok(turn) = self.natural_turn(&position) {
            line.push((position.public.turn, turn));
            if position.advance(turn).is_some() {
                return line;
            }
        }
        Vec::new()
    }

    /// The turn that leaves the best hand, among those that win if any does.
    fn natural_turn(&mut self, position: &Position) -> Result<Turn, OverLimit> {
        let (hand, mut turns) = (position.hand_to_move(), Vec::new());
        legal_turns(hand, position.public.play_to_beat(), self.rules, &mut turns);
        turns.sort_by_cached_key(|turn| self.burden(hand - turn.map_or(Hand::EMPTY, Play::cards)));
        for &turn in &turns {
            if self.turn_wins(position, turn)? {
                return Ok(turn);
            }
        }
        // A lost side that only passed would show nothing of why it is lost.
        Ok(turns.into_iter().flatten().next())
    }

    fn wins_by(&mut self, state: State, turn: Turn) -> Result<bool, OverLimit> {
        if turn.is_some_and(|play| state.goes_out(play)) {
            return Ok(true);
        }
        let next = state.after(turn);
        Ok(self.wins(next)? == next.turn.sides_with(state.turn))
    }

    /// Whether the side to move wins.
    fn wins(&mut self, state: State) -> Result<bool, OverLimit> {
        let (hand, first) = (state.hands[state.turn], self.stack.len());
        let (stack, mut goes_out) = (&mut self.stack, false);
        for_each_play(hand, state.to_beat(), self.rules, |play| {
            goes_out |= state.goes_out(play);
            stack.push((0, Some(play)));
        });
        if self.stack.len() == first {
            return self.wins_by(state, None);
        }
        let key = state.key(self.rules);
        if let Some(known) = goes_out
            .then_some(true)
            .or_else(|| self.memo.get(&key).copied())
        {
            self.stack.truncate(first);
            return Ok(known);
        }
        self.nodes += 1;
        if self.nodes > self.limit || self.cancel.is_set() {
            return Err(OverLimit(self.limit));
        }
        self.stack.extend(state.table.map(|_| (0, None)));
        for index in first..self.stack.len() {
            // First the plays that leave the lightest hand, and the pass last.
            self.stack[index].0 = self.stack[index]
                .1
                .map_or(i32::MAX, |play| self.burden(hand - play.cards()));
        }
        self.stack[first..].sort_unstable_by_key(|entry| entry.0);
        let mut won = false;
        for index in first..self.stack.len() {
            won = self.wins_by(state, self.stack[index].1)?;
            if won {
                break;
            }
        }
        self.stack.truncate(first);
        if self.memo.len() >= MOST_REMEMBERED {
            self.memo.clear();
        }
        self.memo.insert(key, won);
        Ok(won)
    }

    fn burden(&mut self, hand: Hand) -> i32 {
        let of_play = |play: &Play| {
            if play.kind().is_bomb() {
                0
            } else {
                50 - 4 * play.top().index() as i32
            }
        };
        let burden = || {
            if hand.is_empty() {
                -1000
            } else {
                split::fewest(hand, self.rules).iter().map(of_play).sum()
            }
        };
        *self.burdens.entry(hand).or_insert_with(burden)
    }
}
