//! One key for all the positions that play alike.
//!
//! Only the order of the ranks matters, and which neighbours can make a chain, so the gaps between
//! ranks are closed. Cards of one hand never meet each other, so ranks that one hand alone holds,
//! with no other card between them, are sorted by their count.

use crate::rules::{ByRole, Hand, Kind, Play, Rank, Ranks, Role, Rules};
use std::hash::{Hash, Hasher};

/// Marks a rank that is next to the one before it in a chain or in the rocket.
const LINKED: u8 = 128;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Key {
    /// For each rank in play, its count in each hand. The last byte says whose turn it is.
    ranks: [u8; Rank::COUNT + 1],
    /// The owner, kind and span of the play to beat, and its height where that is part of the key.
    table: [u8; 4],
}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u128(u128::from_le_bytes(self.ranks));
        state.write_u32(u32::from_le_bytes(self.table));
    }
}

/// The ranks whose place matters: those in one of the hand's chains or its rocket, and all of them
/// if it holds a wild.
pub fn pinned(hand: Hand, rules: &Rules) -> Ranks {
    if rules.naturals(hand) != hand {
        return Ranks::ALL;
    }
    let in_chains = |kind: Kind| {
        (hand.at_least(kind.width()) & rules.chainable()).in_chains(rules.shortest(kind))
    };
    let rocket = if hand.holds(Hand::ROCKET) {
        Hand::ROCKET
    } else {
        Hand::EMPTY
    };
    in_chains(Kind::Straight) | in_chains(Kind::PairChain) | in_chains(Kind::Plane) | rocket.ranks()
}

impl Key {
    /// The key, and the height of the play to beat: how many of the ranks in play are no higher.
    pub fn new(
        hands: ByRole<Hand>,
        pinned: Ranks,
        turn: Role,
        table: Option<(Role, Play)>,
    ) -> (Key, u8) {
        let in_play = hands.0.into_iter().sum::<Hand>().ranks() | pinned;
        let height = table.map_or(0, |(_, play)| (in_play - Ranks::above(play.rank())).size());
        let mut key = Key::default();
        let (mut run_start, mut run_owner) = (0, None);
        let mut previous = Rank::RED_JOKER;
        for (place, rank) in in_play.enumerate() {
            let [landlord, down, up] = hands.0.map(|hand| hand.count(rank) as u8);
            let owners = u8::from(landlord > 0) | u8::from(down > 0) << 1 | u8::from(up > 0) << 2;
            let sole_owner =
                Some(owners).filter(|it| it.is_power_of_two() && !pinned.contains(rank));
            if sole_owner.is_none() || sole_owner != run_owner || place == height {
                run_start = place;
            }
            let is_linked = pinned.contains(rank)
                && pinned.contains(previous)
                && previous.index() + 1 == rank.index()
                && rank != Rank::BLACK_JOKER;
            key.insert(
                landlord + 5 * down + 25 * up + LINKED * u8::from(is_linked),
                run_start,
                place,
            );
            (run_owner, previous) = (sole_owner, rank);
        }
        key.ranks[Rank::COUNT] = turn.index() as u8;
        if let Some((owner, play)) = table {
            let tier = play.tier().map_or(0, |tier| tier as usize);
            key.table = [
                1 + owner.index() + 4 * tier,
                play.kind() as usize,
                play.span(),
                0,
            ]
            .map(|it| it as u8);
        }
        (key, height as u8)
    }

    /// For a position whose worth does not simply fall as the play to beat rises.
    pub fn at_height(mut self, height: u8) -> Key {
        self.table[3] = height;
        self
    }

    /// Keeps `ranks[start..=end]` sorted.
    fn insert(&mut self, code: u8, start: usize, mut end: usize) {
        while end > start && self.ranks[end - 1] > code {
            self.ranks[end] = self.ranks[end - 1];
            end -= 1;
        }
        self.ranks[end] = code;
    }
}
