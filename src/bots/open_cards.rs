//! What a seat can work out exactly once the cards that it sees give every hand away.

use super::solver::Solver;
use rules::{ByRole, Hand, Position, Role, SeatView, Turn};

/// For all the turns of one decision together.
pub const SOLVER_NODES: u64 = 30_000;

/// The whole position, if the cards that are face up give it away.
pub fn known_position(view: &SeatView) -> Option<Position> {
    let hands = ByRole::from_fn(|role| match role {
        _ if role == view.role() => view.hand,
        _ if view.cards_left(role) == 0 => Hand::EMPTY,
        _ => view.possible(role),
    });
    let is_known = |role: Role| hands[role].len() == view.cards_left(role);
    Role::ALL.into_iter().all(is_known).then_some(Position {
        hands,
        public: *view.public,
    })
}

/// A turn that is proven to win, where `intended` is proven to lose.
pub fn win_instead_of(intended: Turn, view: &SeatView) -> Option<Turn> {
    let position = known_position(view)?;
    let mut solver = Solver::new(view.rules, SOLVER_NODES);
    if solver.turn_wins(&position, intended).ok()? {
        return None;
    }
    solver.winning_turn(&position).ok()?
}
