//! Cards without suits, packed so that they are cheap to copy, subtract and hash.

use super::{CardsError, Form, Rank, Supply};
use serde::{Deserialize, Serialize};
use std::{fmt, ops};

/// The landlord's 17 cards and the kitty.
pub const USUAL_HAND: usize = 20;
/// The most that anybody holds at any table.
pub const MAX_HAND: usize = 33;

const ONES: u64 = 0x0111_1111_1111_1111;
/// The top bit of each count, and the three below it. Two decks need all four, so sums are taken of
/// the low bits alone, where they cannot run into the next rank.
const EIGHTS: u64 = ONES * 8;
const SEVENS: u64 = ONES * 7;

/// Cards without suits. It parses from cards as people type them.
///
/// Adding hands is for cards from one table, and subtracting for cards that the hand
/// [`holds`](Self::holds); any other result is meaningless.
///
/// ```
/// use doudizhu::{Hand, Rank};
///
/// let hand: Hand = "10 10 3 大王".parse()?;
/// assert_eq!(hand.to_string(), "3TTR");
/// assert_eq!(hand.count(Rank::TEN), 2);
/// assert_eq!((hand - "TT".parse()?).len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
// Fifteen 4-bit counts, one for each rank.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Hand(u64);

impl Hand {
    #[doc(hidden)]
    pub const EMPTY: Hand = Hand(0);
    #[doc(hidden)]
    pub const DECK: Hand = Hand(0x0114_4444_4444_4444);
    #[doc(hidden)]
    pub const ROCKET: Hand = Hand(0x0110_0000_0000_0000);

    #[doc(hidden)]
    pub fn of(rank: Rank, count: usize) -> Hand {
        Hand((count as u64) << (4 * rank.index()))
    }

    /// How many cards of this rank it has.
    pub fn count(self, rank: Rank) -> usize {
        (self.0 >> (4 * rank.index()) & 15) as usize
    }

    /// How many cards it has.
    pub fn len(self) -> usize {
        const LOW: u64 = 0x0f0f_0f0f_0f0f_0f0f;
        (((self.0 & LOW) + (self.0 >> 4 & LOW)).wrapping_mul(0x0101_0101_0101_0101) >> 56) as usize
    }

    /// Whether it has no cards.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether it has all of these cards.
    pub fn holds(self, cards: Hand) -> bool {
        let borrows = self.0 ^ cards.0 ^ self.0.wrapping_sub(cards.0);
        borrows & ONES << 4 == 0
    }

    /// The cards that both hands have.
    #[doc(hidden)]
    pub fn common(self, other: Hand) -> Hand {
        other - self.lacking(other)
    }

    /// Those of the `wanted` cards that it does not have.
    #[doc(hidden)]
    pub fn lacking(self, wanted: Hand) -> Hand {
        let low_difference = (wanted.0 | EIGHTS) - (self.0 & SEVENS);
        let tops_agree = !(wanted.0 ^ self.0) & EIGHTS;
        let is_short = (wanted.0 & !self.0 & EIGHTS) | (tops_agree & low_difference);
        Hand((low_difference ^ tops_agree) & ((is_short >> 3) * 15))
    }

    /// The cards of every other rank, and how many it has of this one.
    #[doc(hidden)]
    pub fn set_apart(self, rank: Rank) -> (Hand, usize) {
        let count = self.count(rank);
        (self - Hand::of(rank, count), count)
    }

    /// The ranks held an odd number of times.
    #[doc(hidden)]
    pub fn odd(self) -> Ranks {
        Ranks(self.0 & ONES)
    }

    /// The ranks held `copies` times or more, for up to 16.
    #[inline(always)]
    #[doc(hidden)]
    pub fn at_least(self, copies: usize) -> Ranks {
        let low = self.0 & SEVENS;
        let tops = match copies as u64 {
            few @ ..=8 => (low + ONES * (8 - few)) | self.0,
            many => (low + ONES * (16 - many)) & self.0,
        };
        Ranks(tops >> 3 & ONES)
    }

    #[doc(hidden)]
    pub fn exactly(self, copies: usize) -> Ranks {
        self.at_least(copies) - self.at_least(copies + 1)
    }

    /// The lowest rank of each body of this form that the hand holds.
    #[inline(always)]
    #[doc(hidden)]
    pub fn bodies(self, form: Form, chainable: Ranks) -> Ranks {
        let wide_enough = self.at_least(form.width());
        if form.kind.is_chain() {
            (wide_enough & chainable).chain_starts(form.span())
        } else {
            wide_enough
        }
    }

    #[doc(hidden)]
    pub fn ranks(self) -> Ranks {
        self.at_least(1)
    }

    /// Only the cards of these ranks.
    #[doc(hidden)]
    pub fn only(self, ranks: Ranks) -> Hand {
        Hand(self.0 & (ranks.0 * 15))
    }

    /// Every card's rank, ascending.
    pub fn cards(self) -> impl Iterator<Item = Rank> {
        self.ranks()
            .flat_map(move |rank| std::iter::repeat_n(rank, self.count(rank)))
    }

    /// How many bombs it holds with one deck and the usual kinds, the rocket included.
    #[doc(hidden)]
    pub fn bombs(self) -> usize {
        self.at_least(4).size() + usize::from(self.holds(Hand::ROCKET))
    }
}

impl ops::Add for Hand {
    type Output = Hand;
    fn add(self, other: Hand) -> Hand {
        Hand(self.0 + other.0)
    }
}

impl ops::Sub for Hand {
    type Output = Hand;
    fn sub(self, other: Hand) -> Hand {
        debug_assert!(self.holds(other), "{self} does not hold {other}");
        Hand(self.0 - other.0)
    }
}

impl ops::AddAssign for Hand {
    fn add_assign(&mut self, other: Hand) {
        *self = *self + other;
    }
}

impl ops::SubAssign for Hand {
    fn sub_assign(&mut self, other: Hand) {
        *self = *self - other;
    }
}

impl std::iter::Sum for Hand {
    fn sum<I: Iterator<Item = Hand>>(hands: I) -> Hand {
        hands.fold(Hand::EMPTY, ops::Add::add)
    }
}

impl FromIterator<Rank> for Hand {
    fn from_iter<I: IntoIterator<Item = Rank>>(ranks: I) -> Hand {
        ranks.into_iter().map(|rank| Hand::of(rank, 1)).sum()
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.cards().map(Rank::letter).collect::<String>())
    }
}

impl fmt::Debug for Hand {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A file's cards are read before its rules are known, and held to them afterwards.
impl TryFrom<String> for Hand {
    type Error = CardsError;
    fn try_from(text: String) -> Result<Hand, CardsError> {
        Supply::TWO_DECKS.read_hand(text.as_str())
    }
}

impl From<Hand> for String {
    fn from(hand: Hand) -> String {
        hand.to_string()
    }
}

/// A set of ranks, laid out like a hand with one card of each. It iterates in ascending order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Hand", from = "Hand")]
pub struct Ranks(u64);

impl Ranks {
    pub const ALL: Ranks = Ranks(ONES);
    pub const UP_TO_ACE: Ranks = Ranks(ONES >> 12);
    pub const UP_TO_TWO: Ranks = Ranks(ONES >> 8);

    pub fn run(low: Rank, len: usize) -> Ranks {
        Ranks((ONES & ((1 << (4 * len)) - 1)) << (4 * low.index()))
    }

    pub const fn starting_at(low: Rank) -> Ranks {
        Ranks(ONES << (4 * low.index()) & ONES)
    }

    pub fn above(rank: Rank) -> Ranks {
        Ranks(ONES << (4 * rank.index() + 4) & ONES)
    }

    pub fn up_to(rank: Rank) -> Ranks {
        Ranks::ALL - Ranks::above(rank)
    }

    pub fn only(rank: Rank) -> Ranks {
        Ranks::run(rank, 1)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn size(self) -> usize {
        (self.0.wrapping_mul(0x1111_1111_1111_1111) >> 60) as usize
    }

    pub fn contains(self, rank: Rank) -> bool {
        self.0 >> (4 * rank.index()) & 1 == 1
    }

    #[inline]
    pub fn lowest(self) -> Option<Rank> {
        (self.0 != 0).then(|| Rank::at(self.0.trailing_zeros() as usize / 4))
    }

    #[inline]
    pub fn highest(self) -> Option<Rank> {
        (self.0 != 0).then(|| Rank::at(self.0.ilog2() as usize / 4))
    }

    pub fn times(self, copies: usize) -> Hand {
        Hand(self.0 * copies as u64)
    }

    /// The lowest rank of every chain of `len` ranks within the set.
    #[inline]
    pub fn chain_starts(self, len: usize) -> Ranks {
        Ranks((1..len).fold(self.0, |starts, step| starts & self.0 >> (4 * step)))
    }

    /// The ranks that lie in some chain of `len` ranks.
    #[inline]
    pub fn in_chains(self, len: usize) -> Ranks {
        let starts = self.chain_starts(len).0;
        Ranks((0..len).fold(0, |covered, step| covered | starts << (4 * step)))
    }

    /// The ranks that would lengthen this chain at either end.
    pub fn neighbours(self) -> Ranks {
        (Ranks(self.0 << 4 | self.0 >> 4) - self) & Ranks::ALL
    }

    /// For each of these ranks, the next higher one of `all`, which holds them.
    pub fn followers_in(self, all: Ranks) -> Ranks {
        // A carry runs through the ranks between, since they are filled with ones.
        Ranks((self.0 << 4).wrapping_add((Ranks::ALL - all).0 * 15)) & all
    }

    /// Each unbroken run of ranks, as its lowest rank and its length.
    #[inline]
    pub fn maximal_runs(self) -> impl Iterator<Item = (Rank, usize)> {
        let length_from = move |low: Rank| {
            let gaps = !(self.0 >> (4 * low.index())) & 0x1111_1111_1111_1111;
            gaps.trailing_zeros() as usize / 4
        };
        Ranks(self.0 & !(self.0 << 4)).map(move |low| (low, length_from(low)))
    }
}

impl Iterator for Ranks {
    type Item = Rank;
    #[inline]
    fn next(&mut self) -> Option<Rank> {
        let lowest = self.lowest()?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}

impl DoubleEndedIterator for Ranks {
    #[inline]
    fn next_back(&mut self) -> Option<Rank> {
        let highest = self.highest()?;
        *self = *self - Ranks::run(highest, 1);
        Some(highest)
    }
}

impl ops::BitAnd for Ranks {
    type Output = Ranks;
    fn bitand(self, other: Ranks) -> Ranks {
        Ranks(self.0 & other.0)
    }
}

impl ops::BitOr for Ranks {
    type Output = Ranks;
    fn bitor(self, other: Ranks) -> Ranks {
        Ranks(self.0 | other.0)
    }
}

impl ops::Sub for Ranks {
    type Output = Ranks;
    fn sub(self, other: Ranks) -> Ranks {
        Ranks(self.0 & !other.0)
    }
}

impl From<Ranks> for Hand {
    fn from(ranks: Ranks) -> Hand {
        ranks.times(1)
    }
}

impl From<Hand> for Ranks {
    fn from(cards: Hand) -> Ranks {
        cards.ranks()
    }
}
