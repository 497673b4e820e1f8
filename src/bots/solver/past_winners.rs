//! The move that last won with one side's cards against a play, whatever the other side held.

use super::search::State;
use rules::{ByRole, Hand};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;

/// They are forgotten when there are this many, which holds them to 70 MB.
const MOST: usize = 3_500_000;

#[derive(Default)]
pub struct PastWinners(FxHashMap<u64, usize>);

impl PastWinners {
    fn key(state: &State) -> u64 {
        let own = ByRole::from_fn(|role| match role.sides_with(state.turn) {
            true => state.parts[role].cards,
            false => Hand::EMPTY,
        });
        FxBuildHasher.hash_one((own, state.turn, state.table))
    }

    pub fn get(&self, state: &State) -> Option<usize> {
        self.0.get(&PastWinners::key(state)).copied()
    }

    pub fn set(&mut self, state: &State, index: usize) {
        if self.0.len() >= MOST {
            self.0.clear();
        }
        self.0.insert(PastWinners::key(state), index);
    }
}
