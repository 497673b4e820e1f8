//! The search itself: whether the side to move wins.

use super::OverLimit;
use super::controls::{Count, Opposition};
use super::holding::{Holding, Laid, Move, Part};
use super::key::{self, Key};
use crate::cancel::Cancel;
use crate::rules::{ByRole, Hand, Position, Ranks, Role, Rules, Terms};
use rustc_hash::FxHashMap;

/// The memo is emptied when it reaches this many entries, which holds it to about 70 MB.
const MOST_REMEMBERED: usize = 1_750_000;
/// Long plays are tried sooner, since they leave less to search.
const WORTH_OF_A_CARD: i32 = 30;
/// In place of a move's index.
const PASS: usize = usize::MAX;

/// How many nodes have been searched, and when to give up.
pub struct Budget {
    pub nodes: u64,
    pub limit: u64,
    pub cancel: Cancel,
}

#[derive(Clone, Copy)]
struct State {
    parts: ByRole<Part>,
    pinned: ByRole<Ranks>,
    turn: Role,
    /// The play to beat, and whose it is.
    table: Option<(Role, Laid)>,
}

/// What is known of the positions that differ only in how high the play to beat is.
#[derive(Clone, Copy)]
struct Bounds {
    wins_below: u8,
    loses_from: u8,
}

/// For one position, and all that can follow from it.
pub struct Search {
    rules: Rules,
    terms: Terms,
    holdings: ByRole<Holding>,
    memo: FxHashMap<Key, Bounds>,
    /// The moves still to try in each open node, each after its place in the order of trying.
    stack: Vec<(i32, usize)>,
}

impl Search {
    pub fn new(position: &Position, rules: &Rules) -> Search {
        Search {
            rules: *rules,
            terms: position.public.terms,
            holdings: Holding::of_each(position.hands, rules),
            memo: FxHashMap::default(),
            stack: Vec::new(),
        }
    }

    pub fn covers(&self, position: &Position) -> bool {
        let is_part = |&role: &Role| {
            let (whole, now) = (self.holdings[role].cards, position.hands[role]);
            whole.holds(now) && whole.is_empty() == now.is_empty()
        };
        self.terms == position.public.terms && Role::ALL.iter().all(is_part)
    }

    /// How bad it is for this role to be left with these cards.
    pub fn burden(&mut self, role: Role, cards: Hand) -> u16 {
        let part = self.holdings[role].part(cards);
        self.holdings[role].burden(part)
    }

    pub fn side_to_move_wins(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Result<bool, OverLimit> {
        let table = position.public.table;
        let state = State {
            parts: ByRole::from_fn(|role| self.holdings[role].part(position.hands[role])),
            pinned: ByRole(position.hands.0.map(|hand| key::pinned(hand, &self.rules))),
            turn: position.public.turn,
            table: table.map(|(owner, play)| (owner, Holding::lay(&self.holdings, play))),
        };
        self.stack.clear();
        self.wins(&state, budget)
    }

    fn wins(&mut self, state: &State, budget: &mut Budget) -> Result<bool, OverLimit> {
        let (key, height) = self.key(state);
        match self.memo.get(&key) {
            Some(known) if height < known.wins_below => return Ok(true),
            Some(known) if height >= known.loses_from => return Ok(false),
            _ => {}
        }
        budget.nodes += 1;
        if budget.nodes > budget.limit || budget.cancel.is_set() {
            return Err(OverLimit(budget.limit));
        }
        let first = self.stack.len();
        let mut won = self.list_moves_or_win_outright(state);
        for place in first..self.stack.len() {
            if won {
                break;
            }
            let next = self.after(
                state,
                self.holdings[state.turn].moves.get(self.stack[place].1),
            );
            won = self.wins(&next, budget)? == next.turn.sides_with(state.turn);
        }
        self.stack.truncate(first);
        self.remember(key, height, won);
        Ok(won)
    }

    /// A higher play to beat is worse for the mover, unless it also shuts out an opponent who is still to answer.
    fn key(&self, state: &State) -> (Key, u8) {
        let [landlord, down, up] = state.pinned.0;
        let hands = ByRole(state.parts.0.map(|part| part.cards));
        let table = state.table.map(|(owner, laid)| (owner, laid.play));
        let (key, height) = Key::new(hands, landlord | down | up, state.turn, table);
        match table {
            Some((owner, _)) if !owner.is_landlord() && self.next(state.turn) != owner => {
                (key.at_height(height), 0)
            }
            _ => (key, height),
        }
    }

    fn remember(&mut self, key: Key, height: u8, won: bool) {
        if self.memo.len() >= MOST_REMEMBERED {
            self.memo.clear();
        }
        let bounds = self.memo.entry(key).or_insert(Bounds {
            wins_below: 0,
            loses_from: u8::MAX,
        });
        if won {
            bounds.wins_below = bounds.wins_below.max(height + 1);
        } else {
            bounds.loses_from = bounds.loses_from.min(height);
        }
    }

    /// Puts the moves on the stack, those that leave the lightest hand first and the pass last.
    /// Returns true at once if the mover wins without any search.
    fn list_moves_or_win_outright(&mut self, state: &State) -> bool {
        let (me, part) = (state.turn, state.parts[state.turn]);
        let opponents = self
            .opponents(me)
            .map(|role| (state.parts[role].cards, self.terms.out_at(role)));
        let opposition = Opposition::new(opponents, &self.rules);
        let first = self.stack.len();
        if let Some((_, laid)) = &state.table {
            let replies = replies(&self.holdings, state, me, laid);
            self.stack.extend(replies.map(|index| (0, index)));
        } else {
            self.holdings[me].burden(part);
            if opposition
                .as_ref()
                .is_some_and(|it| self.runs_out(state, it, None))
            {
                return true;
            }
            let moves = self.holdings[me].moves.iter().enumerate();
            let leads = moves.filter(|(_, lead)| lead.is_legal_from(part));
            self.stack.extend(leads.map(|(index, _)| (0, index)));
        }
        for place in first..self.stack.len() {
            let made = self.holdings[me].moves[self.stack[place].1];
            let rest = made.leaves(part);
            let burden = i32::from(self.holdings[me].burden(rest));
            let as_reply = opposition.as_ref().filter(|_| state.table.is_some());
            if rest.cards.len() <= self.terms.out_at(me)
                || as_reply.is_some_and(|it| self.runs_out(state, it, Some(&made)))
            {
                return true;
            }
            self.stack[place].0 = burden + WORTH_OF_A_CARD * rest.cards.len() as i32;
        }
        self.stack[first..].sort_unstable_by_key(|entry| entry.0);
        self.stack.extend(state.table.map(|_| (0, PASS)));
        false
    }

    /// Whether the mover wins by its controls, from the lead or after making `first`.
    fn runs_out(&self, state: &State, opposition: &Opposition, first: Option<&Move>) -> bool {
        let is_beatable = |made: &Move| {
            let mut opponents = self.opponents(state.turn);
            opponents.any(|role| {
                replies(&self.holdings, state, role, &made.laid)
                    .next()
                    .is_some()
            })
        };
        let part = state.parts[state.turn];
        let mut count = Count::new(opposition);
        for group in self.holdings[state.turn].groups(first.map_or(part, |made| made.leaves(part)))
        {
            count.add(group.laid.play, || group.must_go_last || is_beatable(group));
        }
        count.wins(first.map(|made| made.laid.play), || {
            first.is_some_and(is_beatable)
        })
    }

    /// The next position in which somebody has a choice.
    fn after(&self, state: &State, made: Option<&Move>) -> State {
        let (mut next, me) = (*state, state.turn);
        if let Some(made) = made {
            next.parts[me] = made.leaves(state.parts[me]);
            next.table = Some((me, made.laid));
            if !next.pinned[me].is_empty() {
                next.pinned[me] = key::pinned(next.parts[me].cards, &self.rules);
            }
        }
        while let Some((owner, laid)) = &next.table {
            next.turn = self.next(next.turn);
            if next.turn == *owner {
                next.table = None;
            } else if replies(&self.holdings, &next, next.turn, laid)
                .next()
                .is_some()
            {
                break;
            }
        }
        next
    }

    fn next(&self, role: Role) -> Role {
        if self.holdings[role.next()].cards.is_empty() {
            role.previous()
        } else {
            role.next()
        }
    }

    fn opponents(&self, me: Role) -> impl Iterator<Item = Role> + use<> {
        let roles: &[Role] = match me {
            Role::Landlord if self.holdings[Role::Up].cards.is_empty() => &[Role::Down],
            Role::Landlord => &[Role::Down, Role::Up],
            Role::Down | Role::Up => &[Role::Landlord],
        };
        roles.iter().copied()
    }
}

/// The indices of the moves with which `role` could beat a play.
fn replies<'a>(
    holdings: &'a ByRole<Holding>,
    state: &State,
    role: Role,
    laid: &Laid,
) -> impl Iterator<Item = usize> + use<'a> {
    let (holding, part, (first, end)) = (&holdings[role], state.parts[role], laid.higher[role]);
    let bombs = if laid.play.kind().is_bomb() {
        0..0
    } else {
        holding.bombs.clone()
    };
    (first as usize..end as usize)
        .chain(bombs)
        .filter(move |&index| holding.moves[index].is_legal_from(part))
}
