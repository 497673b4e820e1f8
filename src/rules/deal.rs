//! How a round starts: from a deal, or from a set position.

use super::{ByRole, BySeat, Card, CardSet, Hand, Position, Rank, Rng, Role, Seat, Shuffle};
use rand::{RngExt, seq::SliceRandom};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Start {
    Deal(Deal),
    /// A position with no bidding and no past; the bottom seat plays `player`.
    Endgame {
        endgame: Endgame,
        player: Role,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deal {
    pub hands: BySeat<CardSet>,
    pub kitty: CardSet,
    pub first_bidder: Seat,
    /// If all pass, the first bidder is landlord at 1 instead of a redeal.
    pub no_redeal: bool,
}

impl Deal {
    pub fn shuffled(shuffle: Shuffle, first_bidder: Seat, rng: &mut Rng) -> Deal {
        let mut deck: Vec<Card> = Card::all().collect();
        let packet = match shuffle {
            Shuffle::Fair => {
                deck.shuffle(rng);
                17
            }
            Shuffle::Clumped { swaps, packet } => {
                let mut order: Vec<Rank> = Rank::all().collect();
                order.shuffle(rng);
                deck.sort_by_key(|card| order[card.rank().index()]);
                for _ in 0..swaps {
                    deck.swap(
                        rng.random_range(0..Card::COUNT),
                        rng.random_range(0..Card::COUNT),
                    );
                }
                usize::from(packet)
            }
        };
        let mut hands = [CardSet::EMPTY; 3];
        let mut deck = deck.into_iter();
        while hands[2].len() < 17 {
            for hand in &mut hands {
                *hand = *hand | deck.by_ref().take(packet.min(17 - hand.len())).collect();
            }
        }
        // Packets cut the rank groups differently for each pile, so the piles go to random seats.
        hands.shuffle(rng);
        Deal {
            hands: BySeat(hands),
            kitty: deck.collect(),
            first_bidder,
            no_redeal: false,
        }
    }

    /// A fixed deal from ranks alone; `None` unless they make three hands of 17 from one deck.
    pub fn fixed(hands: BySeat<Hand>, first_bidder: Seat) -> Option<Deal> {
        let hands = BySeat(with_suits(hands.0));
        let kitty = hands
            .0
            .into_iter()
            .fold(CardSet::DECK, |rest, hand| rest - hand);
        Some(Deal {
            hands,
            kitty,
            first_bidder,
            no_redeal: true,
        })
        .filter(Deal::is_whole)
    }

    pub fn is_whole(&self) -> bool {
        let [first, second, third] = self.hands.0;
        self.hands.0.iter().all(|hand| hand.len() == 17)
            && self.kitty.len() == 3
            && first | second | third | self.kitty == CardSet::DECK
    }

    /// The card play that follows if `landlord` wins the bidding.
    pub fn position(&self, landlord: Seat) -> Position {
        let mut hands = ByRole::from_fn(|role| self.hands[role.seat(landlord)].hand());
        hands[Role::Landlord] += self.kitty.hand();
        Position::opening(hands, self.kitty.hand())
    }
}

/// Gives each hand physical cards out of one deck, with the suits mixed.
pub fn with_suits(hands: [Hand; 3]) -> [CardSet; 3] {
    let mut deck: Vec<Card> = Card::all().collect();
    deck.sort_by_key(|card| (card.index() + card.rank().index() * 3) % 4);
    hands.map(|hand| {
        let take = |rank: Rank| {
            deck.iter()
                .position(|card| card.rank() == rank)
                .map(|index| deck.remove(index))
        };
        hand.cards().filter_map(take).collect()
    })
}

/// Deal after deal at one table: the first bidder rotates, and passing cannot go on for ever.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DealSeries {
    pub first_bidder: Seat,
    pub passed_in_a_row: u8,
}

impl DealSeries {
    pub fn deal(&self, shuffle: Shuffle, rng: &mut Rng) -> Deal {
        Deal {
            no_redeal: self.passed_in_a_row >= 2,
            ..Deal::shuffled(shuffle, self.first_bidder, rng)
        }
    }

    pub fn move_on(&mut self, all_passed: bool) {
        self.passed_in_a_row = if all_passed {
            self.passed_in_a_row.saturating_add(1)
        } else {
            0
        };
        self.first_bidder = self.first_bidder.next();
    }
}

/// Two or three hands and a leader. With two, `Up` is empty.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Endgame {
    pub hands: ByRole<Hand>,
    pub turn: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EndgameError {
    #[error("the hands together hold too many of rank {}: a deck has {}", .0.letter(), .0.copies_in_deck())]
    TooManyOfRank(Rank),
    #[error("seat {} has no cards", .0.index())]
    NoCards(Role),
}

impl Endgame {
    pub fn check(&self) -> Result<(), EndgameError> {
        let total = |rank: Rank| {
            self.hands
                .0
                .iter()
                .map(|hand| hand.count(rank))
                .sum::<usize>()
        };
        if let Some(rank) = Rank::all().find(|&rank| total(rank) > rank.copies_in_deck()) {
            return Err(EndgameError::TooManyOfRank(rank));
        }
        let empty = [Role::Landlord, Role::Down, self.turn]
            .into_iter()
            .find(|&role| self.hands[role].is_empty());
        empty.map_or(Ok(()), |role| Err(EndgameError::NoCards(role)))
    }

    pub fn position(&self) -> Position {
        Position::endgame(self.hands, self.turn)
    }
}
