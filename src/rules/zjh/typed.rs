//! Three-card hands as text.

use super::Faces;
use crate::rules::narrow;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TypedError {
    #[error("it is not text (UTF-8)")]
    NotText,
    #[error("{0:?} is not a card")]
    Unknown(char),
    #[error("it has {0} cards, not 3")]
    Count(usize),
}

/// Only what the seed's program takes: `2` to `9`, `10` and `JQKA`.
pub fn parse_compatible(word: &[u8]) -> Result<Faces, TypedError> {
    parse(word, |character| character, false)
}

/// Also lower case, `T`, full-width characters, suits, commas and a byte-order mark.
pub fn parse_typed(word: &[u8]) -> Result<Faces, TypedError> {
    parse(
        word,
        |character| narrow(character).to_ascii_uppercase(),
        true,
    )
}

fn parse(word: &[u8], tidy: impl Fn(char) -> char, lenient: bool) -> Result<Faces, TypedError> {
    let mut characters = str::from_utf8(word)
        .map_err(|_| TypedError::NotText)?
        .chars()
        .peekable();
    let (mut faces, mut count) = ([0; 3], 0);
    while let Some(character) = characters.next() {
        let face = match tidy(character) {
            digit @ '2'..='9' => digit as u8 - b'2',
            '1' if characters.next_if(|&next| tidy(next) == '0').is_some() => 8,
            'T' if lenient => 8,
            'J' => 9,
            'Q' => 10,
            'K' => 11,
            'A' => 12,
            '\u{feff}' | '\u{fe0f}' | ',' | '、' | '♠'..='♧' if lenient => continue,
            _ => return Err(TypedError::Unknown(character)),
        };
        faces[count.min(2)] = face;
        count += 1;
    }
    if count == 3 {
        Ok(Faces::new(faces))
    } else {
        Err(TypedError::Count(count))
    }
}
