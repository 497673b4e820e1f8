//! Cards as people type them.

use super::{Hand, MAX_HAND, Rank, card::RANK_LETTERS};

/// Why some text is not a hand.
///
/// ```
/// use doudizhu::{CardsError, Hand, Rank};
///
/// assert_eq!("33333".parse::<Hand>(), Err(CardsError::TooManyOfRank(Rank::THREE)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CardsError {
    /// Something in the text is no card.
    #[error(
        "{character:?} (character {place}) is not a card; use 3456789TJQKA2, and B and R for the jokers"
    )]
    #[non_exhaustive]
    Unknown {
        /// The first such character.
        character: char,
        /// Where it stands, counting from 1.
        place: usize,
    },
    /// One deck has fewer cards of this rank.
    #[error("too many of rank {}: a deck has {}", .0.letter(), .0.copies_in_deck())]
    TooManyOfRank(Rank),
    /// Nobody can hold this many cards.
    #[error("{0} cards, but a hand holds at most {MAX_HAND}")]
    TooManyCards(usize),
}

/// The ASCII twin of a full-width character.
pub fn narrow(character: char) -> char {
    match character {
        '\u{ff01}'..='\u{ff5e}' => char::from((character as u32 - 0xfee0) as u8),
        '\u{3000}' => ' ',
        other => other,
    }
}

/// Separators, suits, and the invisible marks that pasted text carries.
fn is_filler(character: char) -> bool {
    character.is_whitespace()
        || matches!(
            character,
            ',' | '、' | '♠'..='♧' | '❤' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' | '\u{200b}'
        )
}

/// Reads any cards that one deck can supply.
pub fn parse_cards(text: &str) -> Result<Hand, CardsError> {
    let mut hand = Hand::EMPTY;
    let mut characters = text.chars().enumerate().peekable();
    while let Some((index, character)) = characters.next() {
        let mut then = |wanted: char| {
            characters
                .next_if(|&(_, next)| narrow(next) == wanted)
                .is_some()
        };
        let rank = match narrow(character).to_ascii_uppercase() {
            filler if is_filler(filler) => continue,
            '1' if then('0') => Rank::TEN,
            '小' if then('王') => Rank::BLACK_JOKER,
            '大' if then('王') => Rank::RED_JOKER,
            'X' => Rank::BLACK_JOKER,
            'D' => Rank::RED_JOKER,
            letter => Rank::at(RANK_LETTERS.find(letter).ok_or(CardsError::Unknown {
                character,
                place: index + 1,
            })?),
        };
        if hand.count(rank) == rank.copies_in_deck() {
            return Err(CardsError::TooManyOfRank(rank));
        }
        hand += Hand::of(rank, 1);
    }
    Ok(hand)
}

/// Reads cards that one player could hold.
impl std::str::FromStr for Hand {
    type Err = CardsError;
    fn from_str(text: &str) -> Result<Hand, CardsError> {
        let hand = parse_cards(text)?;
        if hand.len() > MAX_HAND {
            Err(CardsError::TooManyCards(hand.len()))
        } else {
            Ok(hand)
        }
    }
}
