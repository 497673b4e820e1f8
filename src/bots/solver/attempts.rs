//! The search of a large position, as attempts to prove that one side wins.
//!
//! That side tries only the few moves that the network likes, and the other tries every move. So a win is proven, but
//! a failure proves nothing, and the attempts grow wider until one succeeds. Little time goes on refuting bad moves.

use super::OverLimit;
use super::budget::Budget;
use super::guide::Guide;
use super::holding::Part;
use super::search::{Search, State};
use rules::{Ranks, Role};

/// The attempt of this width tries every move.
const FULL_WIDTH: u8 = 4;
/// For each step of width: how many moves are tried, and how much one may cost, outright or over the cheapest.
const MOVES_A_STEP: usize = 3;
const COST_A_STEP: i32 = 1500;
/// With fewer cards left, the plain search is quicker than asking the network.
const FEWEST_CARDS: usize = 12;
/// The nodes that go on asking whether one farmer wins unaided.
const NODES_UNAIDED: u64 = 50;
/// Playing the same cards in the same way leads to the same positions, which keeps a proof small.
const WORTH_OF_A_PAST_WINNER: i32 = 300;
/// Such a move gets this many nodes before the network is asked at all.
const NODES_FOR_A_PAST_WINNER: u64 = 30;
/// The nodes for the best move in its first turn. Later moves get fewer.
const FIRST_ALLOWANCE: u64 = 200_000;

/// For the side to move, from the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Loses,
    Unproven,
    Wins,
}

impl Verdict {
    fn of(wins: bool) -> Verdict {
        if wins { Verdict::Wins } else { Verdict::Loses }
    }

    /// The same for the side that moved before.
    fn seen_from(self, before: &State, now: &State) -> Verdict {
        match self {
            Verdict::Unproven => self,
            _ => Verdict::of((self == Verdict::Wins) == now.turn.sides_with(before.turn)),
        }
    }
}

/// Whether the side to move wins.
pub fn wins(
    search: &mut Search,
    guide: &mut Guide,
    state: &State,
    budget: &mut Budget,
) -> Result<bool, OverLimit> {
    let mut attempt = Attempt {
        search,
        guide,
        budget,
        for_landlord: false,
        width: 1,
    };
    loop {
        let verdict = attempt.verdict(state)?;
        if verdict != Verdict::Unproven {
            return Ok(verdict == Verdict::Wins);
        }
        attempt.width += u8::from(attempt.for_landlord);
        attempt.for_landlord = !attempt.for_landlord;
    }
}

struct Attempt<'a> {
    search: &'a mut Search,
    guide: &'a mut Guide,
    budget: &'a mut Budget,
    for_landlord: bool,
    width: u8,
}

impl Attempt<'_> {
    fn is_for_mover(&self, state: &State) -> bool {
        state.turn.is_landlord() == self.for_landlord
    }

    fn verdict(&mut self, state: &State) -> Result<Verdict, OverLimit> {
        if state.cards() < FEWEST_CARDS {
            return self.search.wins(state, self.budget).map(Verdict::of);
        }
        if let Some(known) = self.recall(state) {
            return Ok(known);
        }
        self.budget.spend_a_node()?;
        let first = self.search.stack.len();
        self.search.list_replies(state);
        let verdict = match self.search.wins_outright(state, first) {
            true => Verdict::Wins,
            false => self.try_moves(state, first)?,
        };
        self.search.stack.truncate(first);
        self.remember(state, verdict);
        Ok(verdict)
    }

    fn recall(&self, state: &State) -> Option<Verdict> {
        let (key, height) = self.search.key(state);
        let known = self.search.memo.get(key)?;
        let proven = known.wins(height).map(Verdict::of);
        let has_failed = known.has_failed(height, self.is_for_mover(state), self.width);
        proven.or(has_failed.then_some(Verdict::Unproven))
    }

    fn remember(&mut self, state: &State, verdict: Verdict) {
        let ((key, height), for_mover) = (self.search.key(state), self.is_for_mover(state));
        let known = self.search.memo.entry(key);
        match verdict {
            Verdict::Unproven => known.set_failed(height, for_mover, self.width),
            _ => known.set_wins(height, verdict == Verdict::Wins),
        }
    }

    /// The replies lie on the stack from `first` on.
    fn try_moves(&mut self, state: &State, first: usize) -> Result<Verdict, OverLimit> {
        self.search.order_moves(state, first);
        let mut best = self.drop_plain_moves(state, first)?;
        if self.settles(state, best) {
            return Ok(best);
        }
        if self.is_for_mover(state) && self.search.stack.len() > first + 1 {
            if self.past_winner_soon_wins(state, first)? {
                return Ok(Verdict::Wins);
            }
            self.sort_moves(state, first);
            if self.narrow(first) {
                best = Verdict::Unproven;
            }
        }
        Ok(best.max(self.search_moves(state, first)?))
    }

    /// Whether a move with this verdict ends the search of a position. Against the attempt, it need only escape the proof.
    fn settles(&self, state: &State, verdict: Verdict) -> bool {
        verdict == Verdict::Wins || verdict == Verdict::Unproven && !self.is_for_mover(state)
    }

    /// Takes the moves that can be told at a glance off the stack, and returns their best verdict.
    fn drop_plain_moves(&mut self, state: &State, first: usize) -> Result<Verdict, OverLimit> {
        let twins = self.search.twins(state);
        self.sift(state, first, |it, index, _| {
            if let Some(wins) = it.search.plain_result(state, index, &twins) {
                return Ok(Some(Verdict::of(wins)));
            }
            let next = it.search.after(state, index);
            Ok(it.glance(&next)?.map(|told| told.seen_from(state, &next)))
        })
    }

    /// A proof is often far smaller after another move, so the moves take turns, with more nodes each time.
    fn search_moves(&mut self, state: &State, first: usize) -> Result<Verdict, OverLimit> {
        let (mut best, mut allowance) = (Verdict::Loses, FIRST_ALLOWANCE);
        while self.search.stack.len() > first && !self.settles(state, best) {
            let has_choice = self.is_for_mover(state) && self.search.stack.len() > first + 1;
            best = best.max(self.sift(state, first, |it, index, open| {
                let nodes = if has_choice {
                    allowance / (1 + open as u64)
                } else {
                    u64::MAX
                };
                let verdict = it.try_move(state, index, nodes)?;
                if verdict == Some(Verdict::Wins) && it.is_for_mover(state) {
                    it.guide.past_winners.set(state, index);
                }
                Ok(verdict)
            })?);
            allowance = allowance.saturating_mul(4);
        }
        Ok(best)
    }

    /// Gives `judge` each move and the number of those left open so far, until one settles the position.
    /// The open ones stay on the stack, and the best verdict of the others is returned.
    fn sift(
        &mut self,
        state: &State,
        first: usize,
        judge: impl Fn(&mut Self, usize, usize) -> Result<Option<Verdict>, OverLimit>,
    ) -> Result<Verdict, OverLimit> {
        let (mut best, mut open) = (Verdict::Loses, 0);
        for place in first..self.search.stack.len() {
            match judge(self, self.search.stack[place].1, open)? {
                Some(verdict) if self.settles(state, verdict) => return Ok(verdict),
                Some(verdict) => best = best.max(verdict),
                None => {
                    self.search.stack.swap(first + open, place);
                    open += 1;
                }
            }
        }
        self.search.stack.truncate(first + open);
        Ok(best)
    }

    fn try_move(
        &mut self,
        state: &State,
        index: usize,
        nodes: u64,
    ) -> Result<Option<Verdict>, OverLimit> {
        let next = self.search.after(state, index);
        let verdict = self.within(nodes, |it| it.verdict(&next))?;
        Ok(verdict.map(|it| it.seen_from(state, &next)))
    }

    fn past_winner_soon_wins(&mut self, state: &State, first: usize) -> Result<bool, OverLimit> {
        let is_open = |index: &usize| self.search.stack[first..].iter().any(|it| it.1 == *index);
        match self.guide.past_winners.get(state).filter(is_open) {
            Some(index) => {
                Ok(self.try_move(state, index, NODES_FOR_A_PAST_WINNER)? == Some(Verdict::Wins))
            }
            None => Ok(false),
        }
    }

    /// `None` if the work takes more than this many nodes. The memo keeps what it found on the way.
    fn within<T>(
        &mut self,
        nodes: u64,
        work: impl FnOnce(&mut Self) -> Result<T, OverLimit>,
    ) -> Result<Option<T>, OverLimit> {
        let (limit, first) = (self.budget.limit, self.search.stack.len());
        self.budget.limit = limit.min(self.budget.nodes.saturating_add(nodes));
        let result = work(self);
        self.budget.limit = limit;
        self.search.stack.truncate(first);
        match result {
            Ok(done) => Ok(Some(done)),
            Err(_) => self.budget.check().map(|()| None),
        }
    }

    /// What can be told of a position without the network.
    fn glance(&mut self, state: &State) -> Result<Option<Verdict>, OverLimit> {
        if let Some(known) = self.recall(state) {
            return Ok(Some(known));
        }
        let first = self.search.stack.len();
        self.search.list_replies(state);
        let wins_outright = self.search.wins_outright(state, first);
        self.search.stack.truncate(first);
        if wins_outright {
            return Ok(Some(Verdict::Wins));
        }
        Ok(self.loses_to_one_farmer(state)?.then_some(Verdict::Loses))
    }

    /// Whether the landlord is to move, and soon shown to lose even if all farmers but one always pass.
    /// Such games are small, and many positions share each.
    fn loses_to_one_farmer(&mut self, state: &State) -> Result<bool, OverLimit> {
        if !state.turn.is_landlord() || self.search.farmers.len() < 2 {
            return Ok(false);
        }
        for place in 0..self.search.farmers.len() {
            let farmer = self.search.farmers[place];
            if state.table.is_some_and(|(owner, _)| owner != farmer) {
                continue;
            }
            let alone = unaided(state, farmer);
            if self.within(NODES_UNAIDED, |it| it.search.wins(&alone, it.budget))? == Some(false) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn sort_moves(&mut self, state: &State, first: usize) {
        let search = &mut *self.search;
        let table = search
            .to_beat(state)
            .map(|(owner, laid)| (owner, laid.play));
        let (moves, entries) = (
            &search.holdings[state.turn].moves,
            &mut search.stack[first..],
        );
        let turn = |entry: &(i32, usize)| moves.get(entry.1).map(|made| made.laid.play);
        let costs = (self.guide).costs(state.hands(), state.turn, table, entries.iter().map(turn));
        let past_winner = self.guide.past_winners.get(state);
        for (entry, cost) in entries.iter_mut().zip(costs) {
            entry.0 = cost - WORTH_OF_A_PAST_WINNER * i32::from(past_winner == Some(entry.1));
        }
        entries.sort_unstable_by_key(|entry| entry.0);
    }

    /// Drops the sorted moves that are beyond this attempt's width, and says whether there were any.
    fn narrow(&mut self, first: usize) -> bool {
        if self.width >= FULL_WIDTH {
            return false;
        }
        let stack = &mut self.search.stack;
        let most_cost = COST_A_STEP * i32::from(self.width) + stack[first].0.min(0);
        let cheap = stack[first..].partition_point(|entry| entry.0 < most_cost);
        let (end, all) = (
            first + cheap.min(MOVES_A_STEP * usize::from(self.width)),
            stack.len(),
        );
        stack.truncate(end);
        end < all
    }
}

/// The position without the other farmers' cards.
fn unaided(state: &State, farmer: Role) -> State {
    let mut state = *state;
    for other in Role::Landlord.others().filter(|&role| role != farmer) {
        state.parts[other] = Part::default();
        if let Some(pinned) = state.pinned.get_mut(other.index()) {
            *pinned = Ranks::default();
        }
    }
    state
}

#[cfg(test)]
mod tests {
    use super::super::Solver;
    use super::*;
    use rand::seq::IndexedRandom;
    use rules::testing::preset;
    use rules::{Position, Rules, legal_turns, opening, seeded_rng};

    /// Played at random until few cards are left.
    fn late_position(rules: &Rules, seed: u64) -> Option<(Position, Rules)> {
        let rng = &mut seeded_rng(seed, 0);
        let (mut position, rules) = opening(rules, rng);
        let mut turns = Vec::new();
        while position
            .hands
            .0
            .iter()
            .map(|hand| hand.len())
            .sum::<usize>()
            > 22
        {
            let (hand, to_beat) = (position.hand_to_move(), position.public.play_to_beat());
            legal_turns(hand, to_beat, &rules, &mut turns);
            if position.advance(*turns.choose(rng)?).is_some() {
                return None;
            }
        }
        Some((position, rules))
    }

    #[test]
    fn attempts_find_the_same_winning_turns_as_the_plain_search() {
        for name in ["classic", "wild", "two-player", "four-player"] {
            let mut landlord_wins = [0; 2];
            let positions = (0..).filter_map(|seed| late_position(&preset(name), seed));
            for (position, rules) in positions.take(60) {
                let plain = Solver::new(&rules, u64::MAX).solve(&position).unwrap();
                let mut guided = Solver::new(&rules, u64::MAX);
                let guide = Guide::new(&position, &rules);
                guided.search = Some(Search::new(&position, &rules, Some(guide)));
                let guided = guided.solve(&position).unwrap();
                assert_eq!(guided.winning, plain.winning, "{name} {:?}", position.hands);
                landlord_wins[usize::from(plain.landlord_wins)] += 1;
            }
            assert!(landlord_wins.iter().all(|&count| count > 0), "{name}");
        }
    }
}
