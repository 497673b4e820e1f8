//! `doudizhu zjh`: the seed's protocol. It streams in constant memory, and answers before it waits for more.

use super::{Shared, print};
use crate::content::say;
use crate::rules::zjh::{Faces, TypedError, parse_compatible, parse_typed};
use anyhow::{Result, anyhow, ensure};
use std::io::{self, Read, Write};

#[derive(clap::Args)]
pub struct Args {
    /// Match the seed's program exactly: no kicker for equal pairs, and only 2-9, 10, J, Q, K, A
    #[arg(long)]
    compat: bool,
    /// Say which of two hands wins, and why
    #[arg(long, num_args = 2, value_names = ["FIRST", "SECOND"])]
    explain: Option<Vec<String>>,
}

/// A longer word is no hand, and only this much of it is kept.
const MAX_WORD_BYTES: usize = 60;
/// White space beyond ASCII that people type.
const WIDE_SPACES: [&str; 2] = ["\u{3000}", "\u{a0}"];
const CACHE_BITS: u32 = 16;
const WORD_BITS: u64 = (1 << 48) - 1;

pub fn run(args: &Args, shared: &Shared) -> Result<bool> {
    ensure!(
        shared.rules.is_none(),
        "--rules does not apply to zjh, which always compares ranks only"
    );
    let mut judge = Judge::new(args.compat);
    let Some(hands) = &args.explain else {
        judge.stream(io::stdin().lock(), io::stdout().lock(), io::stderr().lock())?;
        return Ok(true);
    };
    let words = shared.context()?.words;
    let faces = |text: &String| {
        judge
            .parse(text.as_bytes())
            .map_err(|why| anyhow!("{text:?} is not a hand: {why}"))
    };
    let (first, second) = (faces(&hands[0])?, faces(&hands[1])?);
    let [mine, theirs] = [first, second].map(|faces| {
        if args.compat {
            faces.strength().without_kicker()
        } else {
            faces.strength()
        }
    });
    let headline = match mine.cmp(&theirs) {
        std::cmp::Ordering::Equal => say!(words, "zjh.explain.tie", first = first, second = second),
        std::cmp::Ordering::Greater => {
            say!(words, "zjh.explain.beats", winner = first, loser = second)
        }
        std::cmp::Ordering::Less => {
            say!(words, "zjh.explain.beats", winner = second, loser = first)
        }
    };
    let why = if mine == theirs && first != second {
        words.get("zjh.verdict.no-kicker")
    } else {
        words.zjh_verdict(mine.verdict(theirs))
    };
    print(format!("{headline} {why}"))
}

pub struct Judge {
    compat: bool,
    /// Short words already parsed: each slot holds a word's bytes and, above them, its strength.
    cache: Vec<u64>,
    word: Vec<u8>,
    hands_read: u64,
    /// The first hand of a pair; the inner `None` if it was no hand.
    waiting: Option<Option<u16>>,
    answers: Vec<u8>,
    messages: Vec<u8>,
}

fn is_space(byte: u8) -> bool {
    byte == b' ' || (9..=13).contains(&byte)
}

fn slot(word: u64) -> usize {
    (word.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - CACHE_BITS)) as usize
}

impl Judge {
    pub fn new(compat: bool) -> Judge {
        let (word, answers, messages) = Default::default();
        Judge {
            compat,
            cache: vec![WORD_BITS; 1 << CACHE_BITS],
            word,
            hands_read: 0,
            waiting: None,
            answers,
            messages,
        }
    }

    fn parse(&self, word: &[u8]) -> Result<Faces, TypedError> {
        if self.compat {
            parse_compatible(word)
        } else {
            parse_typed(word)
        }
    }

    pub fn stream(
        &mut self,
        mut input: impl Read,
        mut output: impl Write,
        mut errors: impl Write,
    ) -> io::Result<()> {
        let mut buffer = vec![0; 1 << 16];
        loop {
            let count = match input.read(&mut buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                read => read?,
            };
            self.scan(if count == 0 { b"\n" } else { &buffer[..count] });
            if count == 0 && self.waiting.is_some() {
                writeln!(
                    self.messages,
                    "zjh: the input ended with hand {} left without a partner",
                    self.hands_read
                )?;
            }
            // A closed standard error is no reason to stop answering.
            let _ = errors.write_all(&self.messages);
            output.write_all(&self.answers)?;
            output.flush()?;
            self.answers.clear();
            self.messages.clear();
            if count == 0 {
                return Ok(());
            }
        }
    }

    fn scan(&mut self, mut bytes: &[u8]) {
        while let Some((&byte, rest)) = bytes.split_first() {
            if self.word.is_empty()
                && let Some((strength, len)) = self.known_word(bytes)
            {
                self.take_hand(Some(strength));
                bytes = &bytes[len + 1..];
                continue;
            }
            bytes = rest;
            if is_space(byte) {
                self.end_word();
                continue;
            }
            if self.word.len() > MAX_WORD_BYTES + 3 {
                self.word.remove(MAX_WORD_BYTES);
            }
            self.word.push(byte);
            if let Some(space) = WIDE_SPACES
                .iter()
                .find(|space| !self.compat && self.word.ends_with(space.as_bytes()))
            {
                self.word.truncate(self.word.len() - space.len());
                self.end_word();
            }
        }
    }

    /// The strength and length of the word that `bytes` start with, if it has been seen before. Eight bytes at a time.
    #[inline]
    fn known_word(&self, bytes: &[u8]) -> Option<(u16, usize)> {
        let eight = u64::from_le_bytes(*bytes.first_chunk()?);
        let up_to_space =
            eight.wrapping_sub(0x2121_2121_2121_2121) & !eight & 0x8080_8080_8080_8080;
        let len = (up_to_space.trailing_zeros() as usize / 8).min(6);
        let word = eight & ((1 << (8 * len)) - 1);
        let entry = self.cache[slot(word)];
        (entry & WORD_BITS == word && is_space(bytes[len])).then_some(((entry >> 48) as u16, len))
    }

    fn end_word(&mut self) {
        if !self.word.is_empty() && (self.compat || self.word != "\u{feff}".as_bytes()) {
            let parsed = if self.word.len() > MAX_WORD_BYTES {
                Err("it is far too long".into())
            } else {
                self.parse(&self.word).map_err(|why| why.to_string())
            };
            let strength = parsed.map(|faces| {
                if self.compat {
                    faces.strength().without_kicker()
                } else {
                    faces.strength()
                }
                .number()
            });
            match &strength {
                Ok(strength) if self.word.len() <= 6 => {
                    let word = self
                        .word
                        .iter()
                        .rev()
                        .fold(0, |word, &byte| word << 8 | u64::from(byte));
                    self.cache[slot(word)] = word | u64::from(*strength) << 48;
                }
                Ok(_) => {}
                Err(why) => {
                    let text = String::from_utf8_lossy(&self.word);
                    self.messages.extend(
                        format!(
                            "zjh: hand {} ({text:?}) is not three cards: {why}\n",
                            self.hands_read + 1
                        )
                        .bytes(),
                    );
                }
            }
            self.take_hand(strength.ok());
        }
        self.word.clear();
    }

    #[inline]
    fn take_hand(&mut self, strength: Option<u16>) {
        self.hands_read += 1;
        match (self.waiting.take(), strength) {
            (None, _) => self.waiting = Some(strength),
            (Some(Some(first)), Some(second)) => {
                // Written without a branch, since who wins is a coin toss.
                let answer =
                    [*b"-1\n", *b"0\n\n", *b"1\n\n"][(first.cmp(&second) as i8 + 1) as usize];
                self.answers.extend(answer);
                self.answers
                    .truncate(self.answers.len() - usize::from(first >= second));
            }
            _ => self.answers.extend(b"-2\n"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn judge(compat: bool, input: impl Read) -> (String, String) {
        let (mut output, mut errors) = (Vec::new(), Vec::new());
        Judge::new(compat)
            .stream(input, &mut output, &mut errors)
            .unwrap();
        (
            String::from_utf8(output).unwrap().replace('\n', " "),
            String::from_utf8(errors).unwrap(),
        )
    }

    #[test]
    fn only_compat_overlooks_the_kicker_and_refuses_loose_spelling() {
        let input = "QQ3 QQ2\n\u{feff}qqt\u{3000}ＡＡ１０\r\n222 AAA".as_bytes();
        assert_eq!(judge(false, input), ("1 -1 -1 ".into(), String::new()));
        assert_eq!(judge(true, input).0, "0 -2 ");
    }

    #[test]
    fn says_why_on_standard_error() {
        let (answers, errors) = judge(false, &b"\xff\xfe 234 1JQ AA KQJ"[..]);
        assert_eq!(answers, "-2 -2 ");
        for reason in [
            "not text",
            "'1' is not a card",
            "it has 2 cards",
            "hand 5 left without a partner",
        ] {
            assert!(errors.contains(reason), "{reason} in {errors}");
        }
    }

    struct ByteAtATime<'a>(&'a [u8]);

    impl Read for ByteAtATime<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }

    proptest! {
        #![proptest_config(crate::rules::testing::seeded(200))]

        #[test]
        fn the_cached_path_agrees_with_the_slow_one(input in "((AK2|101010|KK3|1010103|AK|k23|\\x00|\\x01|A{70})[ \n\t\u{3000}]{0,2}){0,60}", compat: bool) {
            prop_assert_eq!(judge(compat, input.as_bytes()), judge(compat, ByteAtATime(input.as_bytes())));
        }
    }
}
