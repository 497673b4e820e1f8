//! Three-card hands as text.

use super::{Faces, Trio};
use crate::{Card, Suit, narrow};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TypedError {
    #[error("it is not text (UTF-8)")]
    NotText,
    #[error("{0:?} is not a card")]
    Unknown(char),
    #[error("it has {0} cards, not 3")]
    Count(usize),
    #[error("each card needs its suit, as in ♠2♠7♠J or 2♠7♠J♠")]
    Suits,
    #[error("it has the same card twice")]
    Twice,
}

#[derive(Clone, Copy, PartialEq)]
enum Spelling {
    /// Only what the seed's program takes: `2` to `9`, `10` and `JQKA`.
    Strict,
    /// Also lower case, `T`, full-width characters, suits, commas and a byte-order mark.
    AsTyped,
}

#[derive(Clone, Copy)]
enum Mark {
    Face(u8),
    Suit(Suit),
}

pub fn parse_compatible(word: &[u8]) -> Result<Faces, TypedError> {
    faces(&marks(word, Spelling::Strict)?)
}

/// Suits are overlooked.
pub fn parse_typed(word: &[u8]) -> Result<Faces, TypedError> {
    faces(&marks(word, Spelling::AsTyped)?)
}

/// Every card has its suit, all before their ranks or all after.
pub fn parse_suited(word: &[u8]) -> Result<Trio, TypedError> {
    let marks = marks(word, Spelling::AsTyped)?;
    faces(&marks)?;
    let card = |marks: &[Mark]| match *marks {
        [Mark::Face(face), Mark::Suit(suit)] | [Mark::Suit(suit), Mark::Face(face)] => {
            Ok(Card::new(Faces::rank_of(face), suit))
        }
        _ => Err(TypedError::Suits),
    };
    Trio::new(marks.chunks(2).map(card).collect::<Result<_, _>>()?).ok_or(TypedError::Twice)
}

pub fn has_suits(word: &[u8]) -> bool {
    str::from_utf8(word).is_ok_and(|text| text.chars().any(|mark| suit_of(mark).is_some()))
}

fn suit_of(symbol: char) -> Option<Suit> {
    match symbol {
        '♠' | '♤' => Some(Suit::Spade),
        '♥' | '♡' | '❤' => Some(Suit::Heart),
        '♣' | '♧' => Some(Suit::Club),
        '♦' | '♢' => Some(Suit::Diamond),
        _ => None,
    }
}

fn marks(word: &[u8], spelling: Spelling) -> Result<Vec<Mark>, TypedError> {
    let is_lenient = spelling == Spelling::AsTyped;
    let tidy = |character: char| match spelling {
        Spelling::Strict => character,
        Spelling::AsTyped => narrow(character).to_ascii_uppercase(),
    };
    let text = str::from_utf8(word).map_err(|_| TypedError::NotText)?;
    let mut characters = text.chars().peekable();
    let mut marks = Vec::with_capacity(6);
    while let Some(character) = characters.next() {
        marks.push(match tidy(character) {
            digit @ '2'..='9' => Mark::Face(digit as u8 - b'2'),
            '1' if characters.next_if(|&next| tidy(next) == '0').is_some() => Mark::Face(8),
            'T' if is_lenient => Mark::Face(8),
            'J' => Mark::Face(9),
            'Q' => Mark::Face(10),
            'K' => Mark::Face(11),
            'A' => Mark::Face(12),
            '\u{feff}' | '\u{fe0f}' | ',' | '、' if is_lenient => continue,
            other => {
                let suit = suit_of(other).filter(|_| is_lenient);
                Mark::Suit(suit.ok_or(TypedError::Unknown(character))?)
            }
        });
    }
    Ok(marks)
}

fn faces(marks: &[Mark]) -> Result<Faces, TypedError> {
    let face = |mark: &Mark| match *mark {
        Mark::Face(face) => Some(face),
        Mark::Suit(_) => None,
    };
    let faces: Vec<u8> = marks.iter().filter_map(face).collect();
    let three = faces[..]
        .try_into()
        .map_err(|_| TypedError::Count(faces.len()))?;
    Ok(Faces::new(three))
}
