//! What a search has found out about the positions that it has met.

use super::key::Key;
use rustc_hash::FxHashMap;

/// What is known of the positions that differ only in how high the play to beat is.
#[derive(Clone, Copy)]
pub struct Bounds {
    wins_below: u8,
    loses_from: u8,
    /// For the side that is not to move and for the one that is, its latest attempt that proved nothing.
    failures: [Failure; 2],
}

#[derive(Clone, Copy, Default)]
struct Failure {
    /// 0 if there has been none.
    width: u8,
    height: u8,
}

impl Bounds {
    /// Whether the side to move wins, if that is proven.
    #[inline]
    pub fn wins(&self, height: u8) -> Option<bool> {
        (height < self.wins_below || height >= self.loses_from).then_some(height < self.wins_below)
    }

    pub fn set_wins(&mut self, height: u8, wins: bool) {
        if wins {
            self.wins_below = self.wins_below.max(height + 1);
        } else {
            self.loses_from = self.loses_from.min(height);
        }
    }

    /// Whether an attempt as wide has failed for this side, at a height that suited it as well.
    pub fn has_failed(&self, height: u8, for_mover: bool, width: u8) -> bool {
        let failure = self.failures[usize::from(for_mover)];
        failure.width >= width
            && match for_mover {
                true => height >= failure.height,
                false => height <= failure.height,
            }
    }

    pub fn set_failed(&mut self, height: u8, for_mover: bool, width: u8) {
        self.failures[usize::from(for_mover)] = Failure { width, height };
    }
}

pub struct Memo {
    known: FxHashMap<Key, Bounds>,
    most: usize,
}

impl Memo {
    /// It is emptied whenever it reaches `most` entries.
    pub fn new(most: usize) -> Memo {
        Memo {
            known: FxHashMap::default(),
            most,
        }
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<&Bounds> {
        self.known.get(&key)
    }

    #[inline]
    pub fn entry(&mut self, key: Key) -> &mut Bounds {
        if self.known.len() >= self.most {
            self.known.clear();
        }
        self.known.entry(key).or_insert(Bounds {
            wins_below: 0,
            loses_from: u8::MAX,
            failures: Default::default(),
        })
    }
}
