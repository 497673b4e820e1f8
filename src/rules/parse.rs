//! Cards as people type them.

use super::{Rank, USUAL_HAND, card::RANK_LETTERS};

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
    /// A `1` that is not the start of `10`: it might be a ten or an ace.
    #[error("a lone 1 (character {place}) is unclear; write 10 or T for a ten, and A for an ace")]
    #[non_exhaustive]
    LoneOne {
        /// Where it stands, counting from 1.
        place: usize,
    },
    /// A word for a joker that does not say which.
    #[error("the joker at character {place} is unclear; write B for the black and R for the red")]
    #[non_exhaustive]
    WhichJoker {
        /// Where it starts, counting from 1.
        place: usize,
    },
    /// A letter for a suit. They are refused because `D` is the red joker.
    #[error("{character:?} (character {place}) looks like a suit; leave suits out, or write ♠♥♣♦")]
    #[non_exhaustive]
    SuitLetter {
        /// The letter.
        character: char,
        /// Where it stands, counting from 1.
        place: usize,
    },
    /// A count such as `三个` with no rank after it.
    #[error("the count at character {place} needs a rank after it, as in 对3 or 三个4")]
    #[non_exhaustive]
    CountWithoutRank {
        /// Where it starts, counting from 1.
        place: usize,
    },
    /// A word that players of other programs mean otherwise, such as `BJ` or `3d`.
    #[error("the word at character {place} is ambiguous; {}", .doubt.advice())]
    #[non_exhaustive]
    Ambiguous {
        /// Where it starts, counting from 1.
        place: usize,
        /// What it might mean.
        doubt: Doubt,
    },
    /// One deck has fewer cards of this rank.
    #[error("too many of rank {}: a deck has {}", .0.letter(), .0.copies_in_deck())]
    TooManyOfRank(Rank),
    /// Nobody can hold this many cards.
    #[error("{0} cards, but a hand holds at most {USUAL_HAND}")]
    TooManyCards(usize),
    /// A table with two decks has fewer cards of this rank, or its wilds cannot stand for so many.
    #[error("too many of rank {}: there can be {most}", rank.letter())]
    #[non_exhaustive]
    MoreOfRankThan {
        /// Which.
        rank: Rank,
        /// How many there can be.
        most: usize,
    },
    /// Nobody can hold this many cards, even at a table with long hands.
    #[error("{cards} cards, but a hand holds at most {most}")]
    #[non_exhaustive]
    MoreCardsThan {
        /// How many there are.
        cards: usize,
        /// How many there can be.
        most: usize,
    },
}

/// The two things that a word could mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// `BJ`: one joker, or a joker and a jack.
    JokerOrJack,
    /// `3d`: a diamond, or that rank and the red joker.
    DiamondOrJoker,
    /// `20`: DouZero's joker, or a 2 and a ten.
    JokerOrTen,
}

impl Doubt {
    fn advice(self) -> &'static str {
        match self {
            Doubt::JokerOrJack => {
                "write B or R for a joker alone, and JB or JR for a jack and a joker"
            }
            Doubt::DiamondOrJoker => {
                "write 3 or 3♦ for a diamond, and 3R for that rank and the red joker"
            }
            Doubt::JokerOrTen => "write B and R for DouZero's 20 and 30, and 2T or 3T for a ten",
        }
    }

    /// `word` stands between separators, and `has_company` if it is not the only one.
    fn about(word: &str, has_company: bool, in_square_brackets: bool) -> Option<Doubt> {
        let is_rank = |text: &str| {
            matches!(text.as_bytes(), b"10" | [b'0' | b'2'..=b'9'])
                || ["T", "J", "Q", "K", "A"].contains(&&*text.to_uppercase())
        };
        let has_suit = |letter: char| {
            word.strip_suffix(letter)
                .or(word.strip_prefix(letter))
                .is_some_and(is_rank)
        };
        match &*word.to_uppercase() {
            "BJ" | "RJ" | "BWJ" => Some(Doubt::JokerOrJack),
            "20" | "30" if has_company && !in_square_brackets => Some(Doubt::JokerOrTen),
            _ => (has_suit('d') || has_company && has_suit('D')).then_some(Doubt::DiamondOrJoker),
        }
    }
}

/// The ASCII twin of a full-width character.
pub fn narrow(character: char) -> char {
    match character {
        '\u{ff01}'..='\u{ff5e}' => char::from((character as u32 - 0xfee0) as u8),
        '\u{3000}' => ' ',
        other => other,
    }
}

/// The Simplified twin of each Traditional character in our words.
fn simplified(character: char) -> char {
    let mut twins = "對個張兩雙帶".chars().zip("对个张两双带".chars());
    twins
        .find(|twins| twins.0 == character)
        .map_or(character, |twins| twins.1)
}

const BOTH_JOKERS: [&str; 7] = ["王炸", "鬼炸", "火箭", "大小王", "大小鬼", "双王", "双鬼"];
const EITHER_JOKER: [&str; 3] = ["王", "鬼", "joker"];
const RANK_WORDS: [(&str, Rank); 5] = [
    ("10", Rank::TEN),
    ("小王", Rank::BLACK_JOKER),
    ("小鬼", Rank::BLACK_JOKER),
    ("大王", Rank::RED_JOKER),
    ("大鬼", Rank::RED_JOKER),
];
/// Those that are not the rank's own face.
const DOUZERO_NUMBERS: [(&str, Rank); 7] = [
    ("11", Rank::JACK),
    ("12", Rank::QUEEN),
    ("13", Rank::KING),
    ("14", Rank::ACE),
    ("17", Rank::TWO),
    ("20", Rank::BLACK_JOKER),
    ("30", Rank::RED_JOKER),
];
const COUNTS: [(&str, usize); 10] = [
    ("一个", 1),
    ("一张", 1),
    ("对", 2),
    ("一对", 2),
    ("两个", 2),
    ("两张", 2),
    ("三个", 3),
    ("三张", 3),
    ("四个", 4),
    ("四张", 4),
];

/// Separators, suits, and the invisible marks that pasted text carries.
fn is_filler(character: char) -> bool {
    character.is_whitespace()
        || ",、带+-|()[]【】'\"‘’“”「」".contains(character)
        || matches!(
            character,
            '♠'..='♧' | '❤' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' | '\u{200b}'
        )
}

fn rank_of_letter(letter: char) -> Option<Rank> {
    match letter {
        '0' => Some(Rank::TEN),
        // The only letter whose case counts.
        'w' => Some(Rank::BLACK_JOKER),
        'W' => Some(Rank::RED_JOKER),
        _ => match letter.to_ascii_uppercase() {
            'X' | 'Y' => Some(Rank::BLACK_JOKER),
            'D' | 'Z' => Some(Rank::RED_JOKER),
            upper => RANK_LETTERS.find(upper).map(Rank::at),
        },
    }
}

/// Walks through typed text, a card or a word at a time.
struct Reader {
    /// The text, with full-width characters narrowed.
    characters: Vec<char>,
    next: usize,
    in_square_brackets: bool,
}

impl Reader {
    /// The character after skipping this many.
    fn ahead(&self, count: usize) -> Option<char> {
        self.characters.get(self.next + count).copied()
    }

    fn previous(&self) -> Option<char> {
        self.characters[..self.next].last().copied()
    }

    fn sees(&self, word: &str) -> bool {
        let is_at = |(offset, wanted): (usize, char)| {
            self.ahead(offset)
                .is_some_and(|found| found.eq_ignore_ascii_case(&wanted))
        };
        word.chars().enumerate().all(is_at)
    }

    fn take(&mut self, word: &str) -> bool {
        let is_there = self.sees(word);
        if is_there {
            self.next += word.chars().count();
        }
        is_there
    }

    fn take_one_of<T: Copy>(&mut self, words: &[(&str, T)]) -> Option<T> {
        let found = words.iter().find(|(word, _)| self.take(word));
        found.map(|&(_, meaning)| meaning)
    }

    /// Returns whether any text is left.
    fn skip_filler(&mut self) -> bool {
        while let Some(filler) = self.ahead(0).filter(|&next| is_filler(next)) {
            match filler {
                '[' | '【' => self.in_square_brackets = true,
                ']' | '】' => self.in_square_brackets = false,
                _ => {}
            }
            self.next += 1;
        }
        self.ahead(0).is_some()
    }

    /// Of the word that begins here, if one does.
    fn doubt(&self) -> Option<Doubt> {
        const LONGEST_IN_DOUBT: usize = 3;
        if !self.previous().is_none_or(is_filler) {
            return None;
        }
        let (before, rest) = self.characters.split_at(self.next);
        let length =
            (0..=LONGEST_IN_DOUBT).find(|&length| self.ahead(length).is_none_or(is_filler))?;
        let (word, after) = rest.split_at(length);
        let has_company = before.iter().chain(after).any(|&other| !is_filler(other));
        Doubt::about(
            &String::from_iter(word),
            has_company,
            self.in_square_brackets,
        )
    }

    /// The next card, or the cards of the next phrase.
    fn cards(&mut self) -> Result<Vec<Rank>, CardsError> {
        let place = self.next + 1;
        if BOTH_JOKERS.iter().any(|word| self.take(word)) {
            return Ok(vec![Rank::BLACK_JOKER, Rank::RED_JOKER]);
        }
        let count = self.take_one_of(&COUNTS);
        if count.is_some() && !self.skip_filler() {
            return Err(CardsError::CountWithoutRank { place });
        }
        Ok(vec![self.rank()?; count.unwrap_or(1)])
    }

    fn rank(&mut self) -> Result<Rank, CardsError> {
        let place = self.next + 1;
        if EITHER_JOKER.iter().any(|word| self.sees(word)) {
            return Err(CardsError::WhichJoker { place });
        }
        let is_item_of_two =
            self.previous().is_some_and(is_filler) && self.ahead(2).is_none_or(is_filler);
        if self.in_square_brackets
            && is_item_of_two
            && let Some(rank) = self.take_one_of(&DOUZERO_NUMBERS)
        {
            return Ok(rank);
        }
        if let Some(rank) = self.take_one_of(&RANK_WORDS) {
            return Ok(rank);
        }
        let character = self.characters[self.next];
        let rank = rank_of_letter(character).ok_or_else(|| self.why_no_rank(character))?;
        self.next += 1;
        Ok(rank)
    }

    fn why_no_rank(&self, character: char) -> CardsError {
        let place = self.next + 1;
        let is_beside_a_rank = [self.previous(), self.ahead(1)]
            .into_iter()
            .flatten()
            .any(|neighbour| rank_of_letter(neighbour).is_some());
        match character.to_ascii_uppercase() {
            '1' => CardsError::LoneOne { place },
            'S' | 'H' | 'C' if is_beside_a_rank => CardsError::SuitLetter { character, place },
            _ => CardsError::Unknown { character, place },
        }
    }
}

pub(super) fn for_each_rank(
    text: &str,
    refuses_doubt: bool,
    mut take: impl FnMut(Rank) -> Result<(), CardsError>,
) -> Result<(), CardsError> {
    let mut reader = Reader {
        characters: text.chars().map(narrow).map(simplified).collect(),
        next: 0,
        in_square_brackets: false,
    };
    while reader.skip_filler() {
        if let Some(doubt) = reader.doubt().filter(|_| refuses_doubt) {
            return Err(CardsError::Ambiguous {
                place: reader.next + 1,
                doubt,
            });
        }
        reader.cards()?.into_iter().try_for_each(&mut take)?;
    }
    Ok(())
}

/// In the order in which they are written.
pub(super) fn parse_ranks(text: &str) -> Result<Vec<Rank>, CardsError> {
    let mut ranks = Vec::new();
    for_each_rank(text, true, |rank| {
        ranks.push(rank);
        Ok(())
    })?;
    Ok(ranks)
}
