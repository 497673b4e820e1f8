//! A deal as characters to copy and paste: where each card lies, the first bidder, the wilds, and a check.
//!
//! A code is one large number in base 32. Its length says how to read it: 24 characters for the
//! usual table, 25 with one wild rank or two players, and for any other table 35 or, with two decks, 60.

use rules::{Card, CardSet, Deal, Rank, Rules, Seat, Sizes, Wilds, narrow};

/// Crockford's base 32, which leaves out the letters that look like digits.
const ALPHABET: &str = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
/// A prime below 2^10, so the check catches any one wrong character.
const CHECK: u32 = 1021;
const CHECK_ROOM: u32 = 1024;
/// Room for a wild rank, counted from 1, and for the first bidder.
const WILD_ROOM: u32 = 16;
const SEAT_ROOM: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodeError {
    #[error("{0:?} is never part of a deal code")]
    Unknown(char),
    #[error("a deal code has 24, 25, 35 or 60 letters and digits, and this has {0}")]
    Length(usize),
    #[error("the code does not check out: some character is wrong")]
    Mistyped,
}

/// How the codes of one length number the piles.
#[derive(Clone, Copy, PartialEq)]
struct Layout {
    length: usize,
    decks: usize,
    piles: u32,
    kitty: u32,
    set_aside: u32,
}

/// With two players, the third hand's number is for the cards out of play.
const USUAL: Layout = Layout {
    length: 24,
    decks: 1,
    piles: 4,
    kitty: 3,
    set_aside: 2,
};
const NEARLY_USUAL: Layout = Layout {
    length: 25,
    ..USUAL
};
const ONE_DECK: Layout = Layout {
    length: 35,
    decks: 1,
    piles: 6,
    kitty: 4,
    set_aside: 5,
};
const TWO_DECKS: Layout = Layout {
    length: 60,
    decks: 2,
    ..ONE_DECK
};

impl Layout {
    fn of(deal: &Deal) -> Layout {
        match (deal.sizes(), deal.wild.map_or(0, Wilds::count)) {
            (Sizes::THREE_PLAYERS, 0) => USUAL,
            (Sizes::THREE_PLAYERS | Sizes::TWO_PLAYERS, 0 | 1) => NEARLY_USUAL,
            (Sizes { decks: 1, .. }, _) => ONE_DECK,
            _ => TWO_DECKS,
        }
    }

    fn cards(self) -> CardSet {
        Sizes {
            decks: self.decks,
            ..Sizes::THREE_PLAYERS
        }
        .cards()
    }

    fn is_short(self) -> bool {
        self.piles == USUAL.piles
    }
}

/// Digits in base 32, the lowest first.
struct Number(Vec<u32>);

impl Number {
    /// Appends a digit in another base.
    fn push(&mut self, digit: u32, base: u32) {
        let mut carry = digit;
        for place in &mut self.0 {
            carry += *place * base;
            *place = carry % 32;
            carry /= 32;
        }
    }

    /// Takes the last such digit off.
    fn pop(&mut self, base: u32) -> u32 {
        let mut rest = 0;
        for place in self.0.iter_mut().rev() {
            rest = rest * 32 + *place;
            *place = rest / base;
            rest %= base;
        }
        rest
    }

    fn remainder(&self, base: u32) -> u32 {
        Number(self.0.clone()).pop(base)
    }
}

pub fn write(deal: &Deal) -> String {
    let layout = Layout::of(deal);
    let mut number = Number(vec![0; layout.length]);
    let mut wilds = deal
        .wild
        .into_iter()
        .flat_map(Wilds::in_order)
        .map(|wild| wild.index() as u32 + 1);
    let (first, second) = (wilds.next().unwrap_or(0), wilds.next().unwrap_or(0));
    if layout.is_short() {
        number.push(u32::from(deal.hands.len() == 2), 2);
        number.push(first, WILD_ROOM);
    } else {
        number.push(second, WILD_ROOM);
        number.push(first, WILD_ROOM);
        number.push(deal.hands.len() as u32 - 1, SEAT_ROOM);
    }
    number.push(deal.first_bidder.index() as u32, SEAT_ROOM);
    let pile = |card: Card| match deal.hands.iter().position(|hand| hand.contains(card)) {
        Some(seat) => seat as u32,
        None if deal.kitty.contains(card) => layout.kitty,
        None => layout.set_aside,
    };
    layout
        .cards()
        .iter()
        .rev()
        .for_each(|card| number.push(pile(card), layout.piles));
    number.push(
        (CHECK - number.remainder(CHECK) * CHECK_ROOM % CHECK) % CHECK,
        CHECK_ROOM,
    );

    let letters: Vec<char> = number
        .0
        .iter()
        .rev()
        .map(|&digit| ALPHABET.as_bytes()[digit as usize].into())
        .collect();
    let groups = letters.chunks(if layout == USUAL { 6 } else { 5 });
    groups.map(String::from_iter).collect::<Vec<_>>().join("-")
}

pub fn read(code: &str) -> Result<Deal, CodeError> {
    let typed = code.chars().filter(|&typed| {
        !typed.is_whitespace() && !matches!(narrow(typed), '-' | '–' | '\u{feff}')
    });
    let digit = |typed: char| {
        let letter = match narrow(typed).to_ascii_uppercase() {
            'O' => '0',
            'I' | 'L' => '1',
            letter => letter,
        };
        ALPHABET
            .find(letter)
            .map(|digit| digit as u32)
            .ok_or(CodeError::Unknown(typed))
    };
    let mut digits = typed.map(digit).collect::<Result<Vec<u32>, _>>()?;
    digits.reverse();
    let layout = [USUAL, NEARLY_USUAL, ONE_DECK, TWO_DECKS]
        .into_iter()
        .find(|layout| layout.length == digits.len());
    let layout = layout.ok_or(CodeError::Length(digits.len()))?;
    decode(Number(digits), layout).ok_or(CodeError::Mistyped)
}

fn decode(mut number: Number, layout: Layout) -> Option<Deal> {
    (number.remainder(CHECK) == 0).then_some(())?;
    number.pop(CHECK_ROOM);
    let mut piles = vec![CardSet::EMPTY; layout.piles as usize];
    for card in layout.cards().iter() {
        let pile = &mut piles[number.pop(layout.piles) as usize];
        *pile = *pile | card.into();
    }
    let first_bidder = Seat::new(number.pop(SEAT_ROOM) as usize);
    let (wilds, seats) = if layout.is_short() {
        ([number.pop(WILD_ROOM), 0], 3 - number.pop(2))
    } else {
        let seats = number.pop(SEAT_ROOM) + 1;
        ([number.pop(WILD_ROOM), number.pop(WILD_ROOM)], seats)
    };
    let wilds: Vec<Rank> = wilds
        .into_iter()
        .filter_map(|wild| Rank::all().nth((wild as usize).checked_sub(1)?))
        .collect();
    let deal = Deal {
        hands: piles[..seats as usize].to_vec(),
        kitty: piles[layout.kitty as usize],
        first_bidder,
        no_redeal: true,
        face_up: Vec::new(),
        wild: Wilds::of(&wilds),
    };
    let rules = Rules::default().for_deal(&deal);
    let is_sound = number.0.iter().all(|&digit| digit == 0)
        && Layout::of(&deal) == layout
        && deal.is_whole(rules.table)
        && rules.check().is_ok()
        && rules.after_drawing(deal.wild).is_ok();
    is_sound.then_some(deal)
}
