//! How many players there are, and how the deck is shared out among them.

use super::{Card, CardSet, Hand, Rank, Ranks, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sizes {
    pub seats: usize,
    /// The deck holds every card of this rank and above.
    pub lowest_rank: Rank,
    /// Cards dealt to each seat.
    pub hand: usize,
    pub kitty: usize,
}

impl Default for Sizes {
    fn default() -> Sizes {
        Sizes::THREE_PLAYERS
    }
}

impl Sizes {
    pub const THREE_PLAYERS: Sizes = Sizes {
        seats: 3,
        lowest_rank: Rank::THREE,
        hand: 17,
        kitty: 3,
    };

    pub const TWO_PLAYERS: Sizes = Sizes {
        seats: 2,
        lowest_rank: Rank::FIVE,
        ..Sizes::THREE_PLAYERS
    };

    /// The ranks that can be drawn as the wild one.
    pub fn wild_ranks(self) -> Ranks {
        self.ranks() & Ranks::UP_TO_TWO
    }

    pub fn ranks(self) -> Ranks {
        Ranks::starting_at(self.lowest_rank)
    }

    pub fn deck(self) -> Hand {
        Hand::DECK.only(self.ranks())
    }

    pub fn cards(self) -> CardSet {
        Card::all()
            .filter(|card| card.rank() >= self.lowest_rank)
            .collect()
    }

    /// Cards that go to nobody, and are never shown.
    pub fn set_aside(self) -> usize {
        self.deck().len() - self.seats * self.hand - self.kitty
    }

    /// Cards held before the first lead; none for a role that nobody plays.
    pub fn full_hand(self, role: Role) -> usize {
        match role {
            Role::Landlord => self.hand + self.kitty,
            _ if role.index() < self.seats => self.hand,
            _ => 0,
        }
    }
}
