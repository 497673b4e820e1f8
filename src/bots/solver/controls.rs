//! A win that needs no search: the hand has a card to win the lead back for each weak one but its last.

use super::holding::Groups;
use rules::{Hand, Kind, Play, Rank, Ranks, Rules};

/// What the other side holds. The arrays are for singles and for pairs.
pub struct Opposition {
    /// The ranks that they can beat.
    weak: [Ranks; 2],
    /// The ranks that beat all of theirs, so that each wins a trick back.
    controls: [Ranks; 2],
    /// The fewest cards that one of them must still play.
    to_go: usize,
}

impl Opposition {
    /// From each hand and the cards that it may keep. `None` if one may hold a bomb.
    #[inline]
    pub fn new(hands: impl Iterator<Item = (Hand, usize)>, rules: &Rules) -> Option<Opposition> {
        let (mut held, mut to_go) = ([Ranks::default(); 2], usize::MAX);
        for (hand, kept) in hands {
            if hand.bombs() > 0 || rules.naturals(hand) != hand {
                return None;
            }
            held = [held[0] | hand.ranks(), held[1] | hand.at_least(2)];
            to_go = to_go.min(hand.len() - kept);
        }
        // A 3 beats nothing, so it can stand for having none.
        let tops = held.map(|ranks| {
            (ranks | Ranks::run(Rank::THREE, 1))
                .highest()
                .unwrap_or_default()
        });
        Some(Opposition {
            weak: tops.map(|top| Ranks::ALL - Ranks::starting_at(top)),
            controls: tops.map(Ranks::above),
            to_go,
        })
    }

    /// Whether the groups win from the lead, after `first` if that is given.
    /// `long_losers` counts the other groups that can only be played last, and `is_beatable` judges a long `first`.
    #[inline]
    pub fn loses_to(
        &self,
        groups: &Groups,
        first: Option<Play>,
        long_losers: impl FnOnce() -> usize,
        is_beatable: impl FnOnce() -> bool,
    ) -> bool {
        let kept_weak = [0, 1].map(|size| groups.small[size].only(self.weak[size]).len());
        let is_weak = |kind: Kind, size: usize| {
            first.is_some_and(|play| play.kind() == kind && self.weak[size].contains(play.rank()))
        };
        let singles = kept_weak[0] + usize::from(is_weak(Kind::Single, 0));
        let pairs = kept_weak[1] + usize::from(is_weak(Kind::Pair, 1));
        let covers = |singles: usize, pairs: usize| self.is_covered(groups, singles, pairs);
        // One weak group can wait until the end, though not the one that is played now.
        let may_wait = if covers(singles, pairs) {
            1
        } else if kept_weak[0] > 0 && covers(singles - 1, pairs)
            || kept_weak[1] > 0 && covers(singles, pairs - 1)
        {
            0
        } else {
            return false;
        };
        let is_long = first.is_some_and(|play| !play.kind().is_small());
        !(is_long && is_beatable()) && long_losers() <= may_wait
    }

    /// Each weak play lets an opponent shed as many cards, which must not take them out.
    #[inline]
    fn is_covered(&self, groups: &Groups, singles: usize, pairs: usize) -> bool {
        let controls = [0, 1].map(|size| groups.small[size].only(self.controls[size]).len());
        // These pairs would also be two single controls, and a bomb wins any trick back.
        let top_pairs = groups.small[1].only(self.controls[0]).len();
        let pairs_open = pairs.saturating_sub(controls[1]);
        let spare_pairs = top_pairs.min(controls[1].saturating_sub(pairs));
        let singles_open = singles.saturating_sub(controls[0] + 2 * spare_pairs);
        singles_open + pairs_open <= groups.bombs.into() && singles + 2 * pairs < self.to_go
    }
}
