//! Typed cards as a hand, held to what the decks have.

use super::parse::for_each_rank;
use super::{CardsError, Hand, MAX_HAND, Rank, Rules, USUAL_HAND};

/// The most cards that some text may name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Supply {
    decks: usize,
    longest_hand: usize,
}

impl Supply {
    pub const USUAL: Supply = Supply {
        decks: 1,
        longest_hand: USUAL_HAND,
    };
    pub const TWO_DECKS: Supply = Supply {
        decks: 2,
        longest_hand: MAX_HAND,
    };
    /// What wilds can be shown as: up to a bomb of twelve.
    pub const SHOWN: Supply = Supply {
        decks: 3,
        longest_hand: MAX_HAND,
    };

    /// Reads any cards that the decks have. `docs/command-line.md` lists the spellings.
    pub fn read_cards(self, text: &str) -> Result<Hand, CardsError> {
        self.read(text, true)
    }

    /// Reads cards that one player could hold.
    pub fn read_hand(self, text: &str) -> Result<Hand, CardsError> {
        let hand = self.read_cards(text)?;
        match (hand.len(), self.longest_hand) {
            (cards, most) if cards <= most => Ok(hand),
            (cards, USUAL_HAND) => Err(CardsError::TooManyCards(cards)),
            (cards, most) => Err(CardsError::MoreCardsThan { cards, most }),
        }
    }

    /// Why the decks cannot have one more of this rank than `count`, if they cannot.
    pub(super) fn refuses_another(self, rank: Rank, count: usize) -> Option<CardsError> {
        let most = self.decks * rank.copies_in_deck();
        (count >= most).then_some(match self.decks {
            1 => CardsError::TooManyOfRank(rank),
            _ => CardsError::MoreOfRankThan { rank, most },
        })
    }

    fn read(self, text: &str, refuses_doubt: bool) -> Result<Hand, CardsError> {
        let mut hand = Hand::EMPTY;
        for_each_rank(text, refuses_doubt, |rank| {
            match self.refuses_another(rank, hand.count(rank)) {
                Some(error) => Err(error),
                None => {
                    hand += Hand::of(rank, 1);
                    Ok(())
                }
            }
        })?;
        Ok(hand)
    }
}

/// Reads any cards that one deck can supply.
pub fn parse_cards(text: &str) -> Result<Hand, CardsError> {
    Supply::USUAL.read_cards(text)
}

/// As earlier releases read it: letter by letter, even where others mean something else.
pub fn parse_cards_literally(text: &str) -> Result<Hand, CardsError> {
    Supply::USUAL.read(text, false)
}

/// Reads cards that one player could hold at the usual table. [`Rules::read_hand`] is for any table.
impl std::str::FromStr for Hand {
    type Err = CardsError;

    fn from_str(text: &str) -> Result<Hand, CardsError> {
        Supply::USUAL.read_hand(text)
    }
}

impl Rules {
    /// Reads cards that one player could hold under these rules, which may have two decks.
    pub fn read_hand(&self, text: &str) -> Result<Hand, CardsError> {
        self.supply().read_hand(text)
    }

    #[doc(hidden)]
    pub fn supply(&self) -> Supply {
        Supply {
            decks: self.table.decks,
            longest_hand: self.table.longest_hand(),
        }
    }
}
