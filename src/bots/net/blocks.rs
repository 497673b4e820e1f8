//! Which rows of the later layers a decision uses.
//!
//! Every network has a block for each role, and one for everything before the first lead. One that has been split has
//! three more for each role, since the middle of a round, its end, and a deal that was not shuffled each play differently.

use super::features::part;
use super::{Matrix, Tables};
use rules::{SeatView, Shuffle};

const ROLES: usize = 3;
pub const STAKES: usize = ROLES;
pub const PLAIN: usize = ROLES + 1;
pub const SPLIT: usize = PLAIN + 3 * ROLES;

/// The most cards that are unseen in the middle of a round, and at its end.
const MIDDLE: usize = 24;
const END: usize = 13;

/// The block for a turn, in a network of so many.
pub fn of(view: &SeatView, blocks: usize) -> usize {
    let role = part(view.role()).0;
    let phase = match view.unseen().len() {
        _ if blocks == PLAIN || Tables::of(view.rules) == Tables::Large => return role,
        ..=END => 0,
        _ if view.rules.deal != Shuffle::Fair => 1,
        unseen if unseen <= MIDDLE => 2,
        _ => return role,
    };
    PLAIN + phase * ROLES + role
}

/// A plain layer with each role's rows copied to all its blocks.
pub fn split(plain: &Matrix) -> Matrix {
    let mut layer = Matrix::zeros(plain.rows() / PLAIN * SPLIT, plain.width());
    let (own, copies) = layer.values_mut().split_at_mut(plain.values().len());
    own.copy_from_slice(plain.values());
    for phase in copies.chunks_mut(own.len() / PLAIN * ROLES) {
        phase.copy_from_slice(&own[..phase.len()]);
    }
    layer
}
