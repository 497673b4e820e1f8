//! A deal as 24 characters to copy and paste: where each card lies, the first bidder, and a check.

use crate::rules::{Card, CardSet, Deal, Seat, Sizes, narrow};

/// Crockford's base 32, which leaves out the letters that look like digits.
const ALPHABET: &str = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const LENGTH: usize = 24;
/// A prime below 2^10, so the check catches any one wrong character.
const CHECK: u128 = 1021;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodeError {
    #[error("{0:?} is never part of a deal code")]
    Unknown(char),
    #[error("a deal code has {LENGTH} letters and digits, and this has {0}")]
    Length(usize),
    #[error("the code does not check out: some character is wrong")]
    Mistyped,
}

pub fn write(deal: &Deal) -> String {
    let pile = |card: Card| {
        deal.hands
            .iter()
            .position(|hand| hand.contains(card))
            .unwrap_or(3) as u128
    };
    let body = Card::all()
        .rev()
        .fold(deal.first_bidder.index() as u128, |bits, card| {
            bits << 2 | pile(card)
        })
        << 10;
    let bits = body + (CHECK - body % CHECK) % CHECK;
    let letters: Vec<char> = (0..LENGTH)
        .rev()
        .map(|place| ALPHABET.as_bytes()[(bits >> (5 * place)) as usize % 32].into())
        .collect();
    letters
        .chunks(6)
        .map(String::from_iter)
        .collect::<Vec<_>>()
        .join("-")
}

pub fn read(code: &str) -> Result<Deal, CodeError> {
    let (mut bits, mut length) = (0u128, 0);
    for typed in code
        .chars()
        .filter(|&typed| !typed.is_whitespace() && !matches!(narrow(typed), '-' | '–' | '\u{feff}'))
    {
        let letter = match narrow(typed).to_ascii_uppercase() {
            'O' => '0',
            'I' | 'L' => '1',
            letter => letter,
        };
        bits = bits << 5 | ALPHABET.find(letter).ok_or(CodeError::Unknown(typed))? as u128;
        length += 1;
    }
    if length != LENGTH {
        return Err(CodeError::Length(length));
    }
    let pile = |number: u128| {
        Card::all()
            .filter(|card| bits >> (10 + 2 * card.index()) & 3 == number)
            .collect::<CardSet>()
    };
    let first_bidder = Seat::new((bits >> 118) as usize);
    let deal = Deal {
        hands: [0, 1, 2].map(pile).into(),
        kitty: pile(3),
        first_bidder,
        no_redeal: true,
        face_up: Vec::new(),
    };
    if bits.is_multiple_of(CHECK) && deal.is_whole(Sizes::THREE_PLAYERS) {
        Ok(deal)
    } else {
        Err(CodeError::Mistyped)
    }
}
