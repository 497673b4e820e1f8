//! A deal as 24 characters to copy and paste: where each card lies, the first bidder, and a check.
//! A deal with a wild rank or for two players has a 25th character in front, which says so.

use rules::{Card, CardSet, Deal, Rank, Seat, Sizes, narrow};

/// Crockford's base 32, which leaves out the letters that look like digits.
const ALPHABET: &str = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const LENGTH: usize = 24;
/// The 25th character is this for two players, plus the wild rank counted from 1.
const TWO_PLAYERS: u128 = 16;
/// A prime below 2^10, so the check catches any one wrong character.
const CHECK: u128 = 1021;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodeError {
    #[error("{0:?} is never part of a deal code")]
    Unknown(char),
    #[error("a deal code has {LENGTH} or 25 letters and digits, and this has {0}")]
    Length(usize),
    #[error("the code does not check out: some character is wrong")]
    Mistyped,
}

pub fn write(deal: &Deal) -> String {
    let pile = |card: Card| match deal.hands.iter().position(|hand| hand.contains(card)) {
        Some(seat) => seat as u128,
        None if deal.kitty.contains(card) => 3,
        // With two players, the third hand's number is for the cards out of play.
        None => 2,
    };
    let wild = deal.wild.map_or(0, |wild| wild.index() as u128 + 1);
    let table = wild
        + if deal.hands.len() == 2 {
            TWO_PLAYERS
        } else {
            0
        };
    let head = table << 2 | deal.first_bidder.index() as u128;
    let body = Card::all()
        .rev()
        .fold(head, |bits, card| bits << 2 | pile(card))
        << 10;
    let (length, group) = if table == 0 {
        (LENGTH, 6)
    } else {
        (LENGTH + 1, 5)
    };
    let bits = body + (CHECK - body % CHECK) % CHECK;
    let letters: Vec<char> = (0..length)
        .rev()
        .map(|place| ALPHABET.as_bytes()[(bits >> (5 * place)) as usize % 32].into())
        .collect();
    letters
        .chunks(group)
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
    let table = bits >> (5 * LENGTH);
    if length != LENGTH && length != LENGTH + 1 {
        return Err(CodeError::Length(length));
    }
    let pile = |number: u128| {
        Card::all()
            .filter(|card| bits >> (10 + 2 * card.index()) & 3 == number)
            .collect::<CardSet>()
    };
    let sizes = if table & TWO_PLAYERS == 0 {
        Sizes::THREE_PLAYERS
    } else {
        Sizes::TWO_PLAYERS
    };
    let wild = ((table % TWO_PLAYERS) as usize)
        .checked_sub(1)
        .map(Rank::at);
    let deal = Deal {
        hands: (0..sizes.seats as u128).map(pile).collect(),
        kitty: pile(3),
        first_bidder: Seat::new((bits >> 118 & 3) as usize),
        no_redeal: true,
        face_up: Vec::new(),
        wild,
    };
    let is_sound = bits.is_multiple_of(CHECK)
        && (table == 0) == (length == LENGTH)
        && wild.is_none_or(|wild| sizes.wild_ranks().contains(wild));
    if is_sound && deal.is_whole(sizes) {
        Ok(deal)
    } else {
        Err(CodeError::Mistyped)
    }
}
