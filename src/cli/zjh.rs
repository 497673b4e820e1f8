//! `doudizhu zjh`: compares hands two at a time. It streams in constant memory, and answers before it waits for more.

use super::lines::{Utf8Lines, standard_input};
use super::{Shared, built_in::ids_in, complain, print};
use anyhow::{Result, anyhow, ensure};
use content::{Words, say};
use rules::zjh::{
    self, Strength, TypedError, has_suits, parse_compatible, parse_suited, parse_typed,
};
use std::cmp::Ordering;
use std::io::{self, Read, Write};

#[derive(clap::Args)]
pub struct Args {
    /// Read only 2-9, 10, J, Q, K and A, and let equal pairs tie whatever their third card
    #[arg(long)]
    compat: bool,
    // In place of the shared option, whose help lists the other game's presets.
    #[arg(long, value_name = "NAME", help = format!("Rank hands as at this table, suits included: {}; or one that a mod adds", ids_in("zjh-rules")))]
    rules: Option<String>,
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

const SUITS_WARNING: &str =
    "zjh: suits are ignored; to rank flushes as the table does, add --rules common\n";

#[derive(Clone, Copy, PartialEq)]
pub enum Ranking {
    RanksOnly,
    /// As `--compat` says.
    Compat,
    Table(zjh::Rules),
}

impl Ranking {
    fn strength(self, word: &[u8]) -> Result<Strength, TypedError> {
        Ok(match self {
            Ranking::RanksOnly => parse_typed(word)?.strength(),
            Ranking::Compat => parse_compatible(word)?.strength().without_kicker(),
            Ranking::Table(rules) => parse_suited(word)?.strength(rules.ranking),
        })
    }

    /// The hand as it was read.
    fn name(self, word: &[u8]) -> Result<String, TypedError> {
        Ok(match self {
            Ranking::RanksOnly | Ranking::Compat => parse_typed(word)?.to_string(),
            Ranking::Table(_) => parse_suited(word)?
                .cards()
                .iter()
                .map(ToString::to_string)
                .collect(),
        })
    }

    #[inline]
    fn compare(&self, first: u16, second: u16) -> Ordering {
        match self {
            Ranking::Table(rules) if rules.special_235 => Ranking::duel(rules, first, second),
            _ => first.cmp(&second),
        }
    }

    /// Out of line, so that the usual comparison stays a single instruction in the loop.
    #[cold]
    #[inline(never)]
    fn duel(rules: &zjh::Rules, first: u16, second: u16) -> Ordering {
        rules.duel(Strength::from_number(first), Strength::from_number(second))
    }

    fn overlooks_suits_in(self, word: &[u8]) -> bool {
        self == Ranking::RanksOnly && has_suits(word)
    }
}

pub fn run(args: &Args, shared: &Shared) -> Result<bool> {
    let preset = args.rules.as_ref().or(shared.rules.as_ref());
    if preset.is_none() && args.explain.is_none() && !shared.mods.is_empty() {
        // The stream needs no mod, but a faulty one stops every subcommand.
        shared.content_and_words()?;
    }
    let ranking = match preset {
        None if args.compat => Ranking::Compat,
        None => Ranking::RanksOnly,
        Some(name) => {
            ensure!(
                !args.compat,
                "--compat has its own ranking, so it takes no --rules"
            );
            let (content, _) = shared.content_and_words()?;
            let entry = content.zjh_rules.find("Zha Jin Hua rules", name);
            Ranking::Table(entry.map_err(|problem| anyhow!(problem))?.rules)
        }
    };
    let Some(hands) = &args.explain else {
        Judge::new(ranking).stream(
            Utf8Lines::new(standard_input()?),
            io::stdout().lock(),
            io::stderr().lock(),
        )?;
        return Ok(true);
    };
    if hands
        .iter()
        .any(|hand| ranking.overlooks_suits_in(hand.as_bytes()))
    {
        complain(SUITS_WARNING.to_string());
    }
    let (_, words) = shared.content_and_words()?;
    print(explain(&hands[0], &hands[1], ranking, &words)?)
}

fn explain(first: &str, second: &str, ranking: Ranking, words: &Words) -> Result<String> {
    let read = |text: &str| {
        let word = text.as_bytes();
        let hand = ranking
            .strength(word)
            .and_then(|strength| Ok((strength, ranking.name(word)?)));
        hand.map_err(|why| anyhow!("{text:?} is not a hand: {why}"))
    };
    let ((mine, first), (theirs, second)) = (read(first)?, read(second)?);
    let order = ranking.compare(mine.number(), theirs.number());
    let headline = match order {
        Ordering::Equal => say!(words, "zjh.explain.tie", first = first, second = second),
        Ordering::Greater => say!(words, "zjh.explain.beats", winner = first, loser = second),
        Ordering::Less => say!(words, "zjh.explain.beats", winner = second, loser = first),
    };
    let why = if order != mine.cmp(&theirs) {
        words.get("zjh.verdict.235")
    } else if ranking == Ranking::Compat && mine == theirs && first != second {
        words.get("zjh.verdict.no-kicker")
    } else {
        words.zjh_verdict(mine.verdict(theirs))
    };
    Ok(format!("{headline} {why}"))
}

pub struct Judge {
    ranking: Ranking,
    has_warned_of_suits: bool,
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
    pub fn new(ranking: Ranking) -> Judge {
        let (word, answers, messages) = Default::default();
        Judge {
            ranking,
            has_warned_of_suits: false,
            cache: vec![WORD_BITS; 1 << CACHE_BITS],
            word,
            hands_read: 0,
            waiting: None,
            answers,
            messages,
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
            if let Some(space) = WIDE_SPACES.iter().find(|space| {
                self.ranking != Ranking::Compat && self.word.ends_with(space.as_bytes())
            }) {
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
        if !self.word.is_empty()
            && (self.ranking == Ranking::Compat || self.word != "\u{feff}".as_bytes())
        {
            let parsed = if self.word.len() > MAX_WORD_BYTES {
                Err("it is far too long".into())
            } else {
                self.ranking
                    .strength(&self.word)
                    .map_err(|why| why.to_string())
            };
            let strength = parsed.map(Strength::number);
            if !self.has_warned_of_suits && self.ranking.overlooks_suits_in(&self.word) {
                self.has_warned_of_suits = true;
                self.messages.extend(SUITS_WARNING.bytes());
            }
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

    #[inline(always)]
    fn take_hand(&mut self, strength: Option<u16>) {
        self.hands_read += 1;
        match (self.waiting.take(), strength) {
            (None, _) => self.waiting = Some(strength),
            (Some(Some(first)), Some(second)) => {
                let order = self.ranking.compare(first, second);
                // Written without a branch, since who wins is a coin toss.
                let answer = [*b"-1\n", *b"0\n\n", *b"1\n\n"][(order as i8 + 1) as usize];
                self.answers.extend(answer);
                self.answers
                    .truncate(self.answers.len() - usize::from(order.is_ge()));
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
        judge_by(
            if compat {
                Ranking::Compat
            } else {
                Ranking::RanksOnly
            },
            input,
        )
    }

    fn judge_by(ranking: Ranking, input: impl Read) -> (String, String) {
        let (mut output, mut errors) = (Vec::new(), Vec::new());
        Judge::new(ranking)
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

    #[test]
    fn table_rules_rank_flushes_and_need_suits() {
        let input = "♠2♠7♠J ♥9♦9♣K  A♥2♣3♦ ♤a♡a♢10  ♠2♥3♦5 ♠K♥K♦K".as_bytes();
        let common = zjh::Rules::default();
        assert_eq!(
            judge_by(Ranking::Table(common), input),
            ("1 1 -1 ".into(), String::new())
        );
        let special = zjh::Rules {
            special_235: true,
            ..common
        };
        assert_eq!(judge_by(Ranking::Table(special), input).0, "1 1 1 ");
        assert_eq!(
            judge(false, input),
            ("-1 -1 -1 ".into(), SUITS_WARNING.into())
        );

        let (answers, errors) = judge_by(Ranking::Table(common), "27J ♠2♠2♥3".as_bytes());
        assert_eq!(answers, "-2 ");
        assert!(
            errors.contains("needs its suit") && errors.contains("twice"),
            "{errors}"
        );
    }

    #[test]
    fn a_strength_survives_being_a_number() {
        for trio in zjh::Trio::all() {
            let strength = trio.strength(zjh::Ranking::Table);
            assert_eq!(Strength::from_number(strength.number()), strength);
        }
    }

    struct ByteAtATime<'a>(&'a [u8]);

    impl Read for ByteAtATime<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }

    proptest! {
        #![proptest_config(rules::testing::seeded(200))]

        #[test]
        fn the_cached_path_agrees_with_the_slow_one(input in "((AK2|101010|KK3|1010103|AK|k23|\\x00|\\x01|A{70})[ \n\t\u{3000}]{0,2}){0,60}", compat: bool) {
            prop_assert_eq!(judge(compat, input.as_bytes()), judge(compat, ByteAtATime(input.as_bytes())));
        }
    }
}
