//! How many players there are, and how the cards are shared out among them.

use super::{Card, CardSet, Hand, Rank, Ranks, Role, USUAL_HAND};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sizes {
    pub seats: usize,
    pub decks: usize,
    /// Each deck has every card of these ranks.
    pub ranks: Ranks,
    /// Cards dealt to each seat.
    pub hand: usize,
    pub kitty: usize,
    /// Cards that go to nobody, and are never shown.
    pub set_aside: usize,
}

impl Default for Sizes {
    fn default() -> Sizes {
        Sizes::THREE_PLAYERS
    }
}

impl Sizes {
    pub const THREE_PLAYERS: Sizes = Sizes {
        seats: 3,
        decks: 1,
        ranks: Ranks::ALL,
        hand: 17,
        kitty: 3,
        set_aside: 0,
    };
    pub const TWO_PLAYERS: Sizes = Sizes {
        seats: 2,
        ranks: Ranks::starting_at(Rank::FIVE),
        set_aside: 9,
        ..Sizes::THREE_PLAYERS
    };

    pub const FOUR_PLAYERS: Sizes = Sizes {
        seats: 4,
        decks: 2,
        hand: 25,
        kitty: 8,
        ..Sizes::THREE_PLAYERS
    };
    /// What each number of players usually has.
    pub const USUAL: [Sizes; 3] = [
        Sizes::TWO_PLAYERS,
        Sizes::THREE_PLAYERS,
        Sizes::FOUR_PLAYERS,
    ];

    /// The ranks that can be drawn as wild.
    pub fn wild_ranks(self) -> Ranks {
        self.ranks & Ranks::UP_TO_TWO
    }

    /// The decks before any rank is taken out.
    pub fn whole_decks(self) -> Hand {
        if self.decks == 2 {
            Hand::DECK + Hand::DECK
        } else {
            Hand::DECK
        }
    }

    pub fn deck(self) -> Hand {
        self.whole_decks().only(self.ranks)
    }

    pub fn cards(self) -> CardSet {
        let faces = Card::all().filter(|card| self.ranks.contains(card.rank()));
        faces
            .flat_map(|card| [card, card.twin()].into_iter().take(self.decks))
            .collect()
    }

    /// Cards held before the first lead; none for a role that nobody plays.
    pub fn full_hand(self, role: Role) -> usize {
        match role {
            Role::Landlord => self.hand + self.kitty,
            _ if role.index() < self.seats => self.hand,
            _ => 0,
        }
    }

    /// The most cards that may be called a hand or a play. Smaller tables still answer about twenty.
    pub fn longest_hand(self) -> usize {
        self.full_hand(Role::Landlord).max(USUAL_HAND)
    }

    /// The same, with whatever the hands and the kitty leave set aside.
    pub fn with_the_rest_aside(self) -> Sizes {
        let dealt = self.seats * self.hand + self.kitty;
        Sizes {
            set_aside: self.deck().len().saturating_sub(dealt),
            ..self
        }
    }
}
