//! A win that needs no search: the hand has a card to win the lead back for each weak one but its last.

use crate::rules::{Hand, Kind, Play, Rank, Rules};

/// What the other side holds, as far as singles and pairs go.
pub struct Opposition {
    /// Their highest single and their highest pair.
    top: [Option<Rank>; 2],
    /// The fewest cards that one of them must still play.
    to_go: usize,
}

impl Opposition {
    /// From each hand and the cards that it may keep. `None` if one may hold a bomb.
    pub fn new(hands: impl Iterator<Item = (Hand, usize)>, rules: &Rules) -> Option<Opposition> {
        let mut all = Opposition {
            top: [None; 2],
            to_go: usize::MAX,
        };
        for (hand, kept) in hands {
            if hand.bombs() > 0 || rules.naturals(hand) != hand {
                return None;
            }
            all.top = [1, 2].map(|width| all.top[width - 1].max(hand.at_least(width).highest()));
            all.to_go = all.to_go.min(hand.len() - kept);
        }
        Some(all)
    }
}

/// The groups of a hand, counted against the opposition. The arrays are for singles and for pairs.
pub struct Count<'a> {
    opposition: &'a Opposition,
    weak: [usize; 2],
    /// Higher than all of theirs, so that each wins a trick back.
    controls: [usize; 2],
    /// Pairs that would also be two single controls.
    top_pairs: usize,
    /// Longer groups that can only be played last.
    long_losers: usize,
}

impl<'a> Count<'a> {
    pub fn new(opposition: &'a Opposition) -> Self {
        Count {
            opposition,
            weak: [0; 2],
            controls: [0; 2],
            top_pairs: 0,
            long_losers: 0,
        }
    }

    /// `is_loser` is asked only of a group that is no single or pair.
    pub fn add(&mut self, group: Play, is_loser: impl FnOnce() -> bool) {
        let (rank, top) = (Some(group.rank()), self.opposition.top);
        match small(group) {
            None => self.long_losers += usize::from(is_loser()),
            Some(size) if rank < top[size] => self.weak[size] += 1,
            Some(1) if rank > top[0] && group.wilds() == 0 => self.top_pairs += 1,
            Some(size) => self.controls[size] += usize::from(rank > top[size]),
        }
    }

    /// Whether the groups win from the lead, after `first` if that is given.
    pub fn wins(mut self, first: Option<Play>, is_beatable: impl FnOnce() -> bool) -> bool {
        // One weak group can wait until the end, though not the one that is played now.
        let mut may_wait = [self.weak[0] > 0, self.weak[1] > 0];
        match first.map(|play| (small(play), Some(play.rank()))) {
            Some((None, _)) if is_beatable() => return false,
            Some((Some(size), rank)) if rank < self.opposition.top[size] => self.weak[size] += 1,
            _ => {}
        }
        match self.long_losers {
            0 => {}
            1 => may_wait = [false; 2],
            _ => return false,
        }
        let [singles, pairs] = self.weak;
        self.covers(singles, pairs)
            || may_wait[0] && self.covers(singles - 1, pairs)
            || may_wait[1] && self.covers(singles, pairs - 1)
    }

    /// Each weak play lets an opponent shed as many cards, which must not take them out.
    fn covers(&self, singles: usize, pairs: usize) -> bool {
        let spare_pairs = self
            .top_pairs
            .checked_sub(pairs.saturating_sub(self.controls[1]));
        spare_pairs.is_some_and(|spare| singles <= self.controls[0] + 2 * spare)
            && singles + 2 * pairs < self.opposition.to_go
    }
}

/// 0 for a single and 1 for a pair.
fn small(play: Play) -> Option<usize> {
    (play.kind() <= Kind::Pair).then_some(play.kind() as usize)
}
