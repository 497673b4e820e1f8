//! The search itself: whether the side to move wins.

use super::budget::Budget;
use super::controls::Opposition;
use super::guide::Guide;
use super::holding::{Holding, Laid, Move, Part};
use super::key::{self, Key, Twins};
use super::leads::Leads;
use super::memo::Memo;
use super::{OverLimit, attempts};
use rules::{ByRole, Hand, Kind, Position, Ranks, Role, Rules, Terms};
use std::ops::Range;

/// The memo is emptied when it reaches this many entries, which holds it to about 35 MB, or in a guided search to 1.1 GB, and 1.7 GB while it grows.
const MOST_REMEMBERED: [usize; 2] = [1_750_000, 58_000_000];
/// A partner's trick is first left alone, unless a reply sheds more than this cost.
const WORTH_OF_A_PARTNERS_TRICK: i32 = 55;
/// In place of a move's index: a pass, and the play that lay on the table when the search began.
const PASS: usize = usize::MAX;
const GIVEN: usize = usize::MAX - 1;

#[derive(Clone, Copy)]
pub struct State {
    pub parts: ByRole<Part>,
    /// Only of use with up to three hands.
    pub pinned: [Ranks; 3],
    pub turn: Role,
    /// Whose the play to beat is, and its index among that hand's moves.
    pub table: Option<(Role, usize)>,
}

impl State {
    pub fn hands(&self) -> ByRole<Hand> {
        ByRole(self.parts.0.map(|part| part.cards))
    }

    pub fn cards(&self) -> usize {
        self.parts.0.iter().map(|part| part.cards.len()).sum()
    }
}

/// For one position, and all that can follow from it.
pub struct Search {
    rules: Rules,
    /// Whether positions that play alike share a key, and moves that do are tried once.
    has_likenesses: bool,
    /// Whether [`Opposition`] knows all that can beat a play.
    has_usual_kinds: bool,
    terms: Terms,
    /// Who plays after each role, and who plays against the landlord.
    next: ByRole<Role>,
    pub farmers: Vec<Role>,
    pub holdings: ByRole<Holding>,
    leads: ByRole<Leads>,
    guide: Option<Guide>,
    given: Option<Laid>,
    pub memo: Memo,
    /// The moves still to try in each open node, each after its place in the order of trying.
    pub stack: Vec<(i32, usize)>,
}

impl Search {
    pub fn new(position: &Position, rules: &Rules, guide: Option<Guide>) -> Search {
        let holdings = Holding::of_each(position.hands, rules);
        let has_partner = |role: Role| !role.is_landlord() && !position.hands[Role::Up].is_empty();
        let has_likenesses = key::has_likenesses(rules);
        let is_taken = |&role: &Role| !position.hands[role].is_empty();
        let is_kept_for_last = |kind: Kind| rules.kinds.terms(kind).last_only;
        Search {
            rules: *rules,
            has_likenesses,
            has_usual_kinds: !rules.kinds.has_custom()
                && !Kind::ALL.into_iter().any(is_kept_for_last),
            terms: position.public.terms,
            next: ByRole::from_fn(|role| position.public.after(role)),
            farmers: Role::Landlord.others().filter(is_taken).collect(),
            leads: ByRole::from_fn(|role| {
                Leads::new(&holdings[role], has_likenesses && !has_partner(role))
            }),
            holdings,
            memo: Memo::new(MOST_REMEMBERED[usize::from(guide.is_some())]),
            guide,
            given: None,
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
        self.given = table.map(|(_, play)| Holding::lay(&self.holdings, play));
        let state = State {
            parts: ByRole::from_fn(|role| self.holdings[role].part(position.hands[role])),
            pinned: Role::OF_THREE.map(|role| key::pinned(position.hands[role], &self.rules)),
            turn: position.public.turn,
            table: table.map(|(owner, _)| (owner, GIVEN)),
        };
        self.stack.clear();
        let Some(mut guide) = self.guide.take() else {
            return self.wins(&state, budget);
        };
        let wins = attempts::wins(self, &mut guide, &state, budget);
        self.guide = Some(guide);
        wins
    }

    pub fn wins(&mut self, state: &State, budget: &mut Budget) -> Result<bool, OverLimit> {
        let first = self.stack.len();
        self.list_replies(state);
        // An outright win is quicker to see again than to look up.
        let won = match self.wins_outright(state, first) {
            true => Ok(true),
            false => self.wins_by_search(state, first, budget),
        };
        self.stack.truncate(first);
        won
    }

    /// The replies lie on the stack from `first` on.
    fn wins_by_search(
        &mut self,
        state: &State,
        first: usize,
        budget: &mut Budget,
    ) -> Result<bool, OverLimit> {
        let (key, height) = self.key(state);
        if let Some(wins) = self.memo.get(key).and_then(|known| known.wins(height)) {
            return Ok(wins);
        }
        budget.spend_a_node()?;
        self.order_moves(state, first);
        let wins = self.wins_by_any(state, first, budget)?;
        self.memo.entry(key).set_wins(height, wins);
        Ok(wins)
    }

    fn wins_by_any(
        &mut self,
        state: &State,
        first: usize,
        budget: &mut Budget,
    ) -> Result<bool, OverLimit> {
        let twins = self.twins(state);
        for place in first..self.stack.len() {
            let index = self.stack[place].1;
            let wins = match self.plain_result(state, index, &twins) {
                Some(wins) => wins,
                None => {
                    let next = self.after(state, index);
                    self.wins(&next, budget)? == next.turn.sides_with(state.turn)
                }
            };
            if wins {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A move that goes out wins, and one that only repeats its twin counts as lost. Any other needs a search.
    #[inline]
    pub fn plain_result(&self, state: &State, index: usize, twins: &Twins) -> Option<bool> {
        let made = self.holdings[state.turn].moves.get(index)?;
        if self.has_likenesses && twins.repeat(made.laid.play) {
            return Some(false);
        }
        self.goes_out(state, made).then_some(true)
    }

    /// A higher play to beat is worse for the mover, unless it also shuts out an opponent who is still to answer.
    pub fn key(&self, state: &State) -> (Key, u8) {
        let [landlord, down, up] = state.pinned;
        let hands = state.hands();
        let table = self.to_beat(state).map(|(owner, laid)| (owner, laid.play));
        if !self.has_likenesses {
            return (Key::exact(hands, state.turn, table), 0);
        }
        let (key, height) = Key::new(hands, landlord | down | up, state.turn, table);
        let next = self.next[state.turn];
        match table {
            Some((owner, _))
                if !owner.is_landlord() && next != owner && !hands[next].is_empty() =>
            {
                (key.at_height(height), 0)
            }
            _ => (key, height),
        }
    }

    pub fn twins(&self, state: &State) -> Twins {
        let ([landlord, down, up], me) = (state.pinned, state.turn);
        let held =
            state.parts[me.next_of_three()].cards + state.parts[me.previous_of_three()].cards;
        let to_beat = self.to_beat(state).map(|(_, laid)| laid.play);
        Twins::new(
            state.parts[me].cards,
            held.ranks() | landlord | down | up,
            to_beat,
        )
    }

    pub fn list_replies(&mut self, state: &State) {
        let Some((_, laid)) = self.to_beat(state) else {
            return;
        };
        let (holding, part) = (&self.holdings[state.turn], state.parts[state.turn]);
        for moves in holding.answering(laid, state.turn) {
            // Each is written and then kept or not, since a branch here is often guessed wrong.
            let mut end = self.stack.len();
            self.stack.resize(end + moves.len(), (0, 0));
            for index in moves {
                self.stack[end].1 = index;
                end += usize::from(holding.moves[index].is_legal_from(part));
            }
            self.stack.truncate(end);
        }
    }

    /// Whether the mover goes out or runs out, from the lead or by one of the replies.
    pub fn wins_outright(&mut self, state: &State, first: usize) -> bool {
        let (me, part) = (state.turn, state.parts[state.turn]);
        let opponents = self
            .opponents(me)
            .map(|role| (state.parts[role].cards, self.terms.out_at(role)))
            .filter(|(cards, _)| !cards.is_empty());
        let opposition = Opposition::new(opponents, &self.rules).filter(|_| self.has_usual_kinds);
        if state.table.is_none() {
            self.holdings[me].burden(part);
            return opposition.is_some_and(|it| self.runs_out(state, &it, None));
        }
        (first..self.stack.len()).any(|place| {
            let index = self.stack[place].1;
            let rest = self.holdings[me].moves[index].leaves(part);
            self.stack[place].0 = self.holdings[me].cost(rest);
            let made = &self.holdings[me].moves[index];
            self.goes_out(state, made)
                || (opposition.as_ref()).is_some_and(|it| self.runs_out(state, it, Some(made)))
        })
    }

    /// Leaves every move on the stack, the most promising first.
    pub fn order_moves(&mut self, state: &State, first: usize) {
        let (me, part) = (state.turn, state.parts[state.turn]);
        let Some((owner, _)) = state.table else {
            let leads = self.leads[me].of(part, &mut self.holdings[me], &self.rules);
            return (self.stack).extend(leads.iter().map(|&index| (0, index as usize)));
        };
        let cost_of_passing = match owner.sides_with(me) {
            true => self.holdings[me].cost(part) - WORTH_OF_A_PARTNERS_TRICK,
            false => i32::MAX,
        };
        self.stack.push((cost_of_passing, PASS));
        self.stack[first..].sort_unstable_by_key(|entry| entry.0);
    }

    fn goes_out(&self, state: &State, made: &Move) -> bool {
        made.leaves(state.parts[state.turn]).cards.len() <= self.terms.out_at(state.turn)
    }

    /// Whether the mover wins by its controls, from the lead or after making `first`.
    fn runs_out(&self, state: &State, opposition: &Opposition, first: Option<&Move>) -> bool {
        let is_beatable = |made: &Move| {
            let mut opponents = self.opponents(state.turn);
            opponents.any(|role| self.can_beat(state, role, &made.laid))
        };
        let (holding, part) = (&self.holdings[state.turn], state.parts[state.turn]);
        let rest = first.map_or(part, |made| made.leaves(part));
        let long_losers = || {
            let is_loser = |group: &&Move| group.must_go_last || is_beatable(group);
            holding.long_groups(rest).filter(is_loser).count()
        };
        opposition.loses_to(
            holding.groups(rest),
            first.map(|made| made.laid.play),
            long_losers,
            || first.is_some_and(is_beatable),
        )
    }

    #[inline]
    fn can_beat(&self, state: &State, role: Role, laid: &Laid) -> bool {
        let (play, holding, part) = (laid.play, &self.holdings[role], state.parts[role]);
        let any_legal =
            |moves: Range<usize>| holding.moves[moves].iter().any(|it| it.is_legal_from(part));
        let [alike, bombs] = holding.answering(laid, role);
        if !play.kind().is_small() || self.rules.wild.is_some() || !self.has_usual_kinds {
            return any_legal(alike) || any_legal(bombs);
        }
        let higher = part.cards.at_least(1 + play.kind().index()) & Ranks::above(play.rank());
        !higher.is_empty() || any_legal(bombs)
    }

    /// The next position in which somebody has a choice.
    pub fn after(&self, state: &State, index: usize) -> State {
        let (mut next, me) = (*state, state.turn);
        if let Some(made) = self.holdings[me].moves.get(index) {
            next.parts[me] = made.leaves(state.parts[me]);
            next.table = Some((me, index));
            if let Some(pinned) = next.pinned.get_mut(me.index()).filter(|it| !it.is_empty()) {
                *pinned = key::pinned(next.parts[me].cards, &self.rules);
            }
        }
        if let Some((owner, laid)) = self.to_beat(&next) {
            next.turn = self.next[me];
            while next.turn != owner && !self.can_beat(&next, next.turn, laid) {
                next.turn = self.next[next.turn];
            }
            next.table = next.table.filter(|_| next.turn != owner);
        }
        next
    }

    #[inline]
    pub fn to_beat(&self, state: &State) -> Option<(Role, &Laid)> {
        let (owner, index) = state.table?;
        let made = self.holdings[owner].moves.get(index);
        Some((owner, made.map(|it| &it.laid).or(self.given.as_ref())?))
    }

    fn opponents(&self, me: Role) -> impl Iterator<Item = Role> {
        let roles: &[Role] = if me.is_landlord() {
            &self.farmers
        } else {
            &[Role::Landlord]
        };
        roles.iter().copied()
    }
}
