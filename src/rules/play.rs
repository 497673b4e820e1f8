//! The fourteen kinds of play, and which play beats which.

use super::{Hand, Rank, Ranks, WrittenPlay};
use serde::{Deserialize, Serialize};
use std::fmt;

/// The pattern of a play.
///
/// ```
/// use doudizhu::{Kind, Rules};
///
/// let kind = Rules::default().classify("33344".parse()?)?.kind();
/// assert_eq!((kind, kind.name()), (Kind::TriplePair, "triple-pair"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Kind {
    /// `3`
    Single,
    /// `33`
    Pair,
    /// `333`
    Triple,
    /// `3334`
    TripleSingle,
    /// `33344`
    TriplePair,
    /// `34567`
    Straight,
    /// `334455`
    PairChain,
    /// `333444`
    Plane,
    /// `33344456`
    PlaneSingles,
    /// `3334445566`
    PlanePairs,
    /// `333345`
    FourSingles,
    /// `33334455`
    FourPairs,
    /// `3333`
    Bomb,
    /// `BR`
    Rocket,
}

use Kind::*;

impl Kind {
    #[doc(hidden)]
    pub const ALL: [Kind; 14] = [
        Single,
        Pair,
        Triple,
        TripleSingle,
        TriplePair,
        Straight,
        PairChain,
        Plane,
        PlaneSingles,
        PlanePairs,
        FourSingles,
        FourPairs,
        Bomb,
        Rocket,
    ];

    /// Its name in records and in JSON answers.
    pub fn name(self) -> &'static str {
        match self {
            Single => "single",
            Pair => "pair",
            Triple => "triple",
            TripleSingle => "triple-single",
            TriplePair => "triple-pair",
            Straight => "straight",
            PairChain => "pair-chain",
            Plane => "plane",
            PlaneSingles => "plane-singles",
            PlanePairs => "plane-pairs",
            FourSingles => "four-singles",
            FourPairs => "four-pairs",
            Bomb => "bomb",
            Rocket => "rocket",
        }
    }

    /// Cards of each rank in the body.
    #[doc(hidden)]
    pub fn width(self) -> usize {
        match self {
            Single | Straight | Rocket => 1,
            Pair | PairChain => 2,
            Triple | TripleSingle | TriplePair | Plane | PlaneSingles | PlanePairs => 3,
            FourSingles | FourPairs | Bomb => 4,
        }
    }

    /// Cards in each wing; 0 for a kind without wings.
    #[doc(hidden)]
    pub fn wing_width(self) -> usize {
        match self {
            TripleSingle | PlaneSingles | FourSingles => 1,
            TriplePair | PlanePairs | FourPairs => 2,
            _ => 0,
        }
    }

    /// How many wings a body of `len` ranks carries.
    #[doc(hidden)]
    pub fn wing_count(self, len: usize) -> usize {
        match self {
            FourSingles | FourPairs => 2,
            _ if self.wing_width() > 0 => len,
            _ => 0,
        }
    }

    /// The cards of a play whose body covers `span` ranks.
    #[doc(hidden)]
    pub fn size(self, span: usize) -> usize {
        self.width() * span + self.wing_width() * self.wing_count(span)
    }

    /// The ranks that the body covers, if a play of this kind can have this many cards.
    #[doc(hidden)]
    pub fn span_of(self, cards: usize) -> Option<usize> {
        let span = cards / self.size(1);
        let fits = if self.is_chain() { span > 1 } else { span == 1 };
        (fits && self.size(span) == cards).then_some(span)
    }

    #[doc(hidden)]
    pub fn is_chain(self) -> bool {
        matches!(
            self,
            Straight | PairChain | Plane | PlaneSingles | PlanePairs
        )
    }

    /// Whether it is a bomb or the rocket.
    pub fn is_bomb(self) -> bool {
        matches!(self, Bomb | Rocket)
    }

    /// The kind of the body alone.
    #[doc(hidden)]
    pub fn bare(self) -> Kind {
        match self {
            TripleSingle | TriplePair => Triple,
            PlaneSingles | PlanePairs => Plane,
            FourSingles | FourPairs => Bomb,
            other => other,
        }
    }

    /// The kinds that this body makes with single wings and with pairs.
    #[doc(hidden)]
    pub fn winged(self) -> &'static [Kind] {
        match self {
            Triple => &[TripleSingle, TriplePair],
            Plane => &[PlaneSingles, PlanePairs],
            Bomb => &[FourSingles, FourPairs],
            _ => &[],
        }
    }
}

/// How a bomb is made, weakest first. Without wilds every bomb is hard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    /// With one to three wilds.
    Soft,
    Hard,
    /// The four wilds.
    Pure,
}

impl Tier {
    pub fn name(self) -> &'static str {
        ["soft", "hard", "pure"][self as usize]
    }
}

/// Cards together with the way that they are read.
///
/// ```
/// use doudizhu::Rules;
///
/// let rules = Rules::default();
/// let eights = rules.classify("8883".parse()?)?;
/// assert_eq!((eights.body(), eights.wings()), ("888".parse()?, "3".parse()?));
/// assert!(eights.beats(rules.classify("777A".parse()?)?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Play {
    cards: Hand,
    kind: Kind,
    rank: Rank,
    len: u8,
    /// The wild rank, if the play has any of it.
    wild: Option<Rank>,
    /// What those wilds stand for: four bits each, the lowest first.
    stand_ins: u16,
}

/// What a seat does when it is to play: a play, or `None` to pass.
pub type Turn = Option<Play>;

impl Play {
    pub(super) fn new(kind: Kind, rank: Rank, len: usize, wings: Hand) -> Play {
        Play {
            cards: Ranks::run(rank, len).times(kind.width()) + wings,
            kind,
            rank,
            len: len as u8,
            wild: None,
            stand_ins: 0,
        }
    }

    pub(super) fn bare(kind: Kind, rank: Rank, len: usize) -> Play {
        Play::new(kind, rank, len, Hand::EMPTY)
    }

    pub(super) fn rocket() -> Play {
        Play::bare(Rocket, Rank::BLACK_JOKER, 2)
    }

    /// The same play made of `spent`, whose wilds stand for the cards that it lacks.
    pub(super) fn paid_with(self, spent: Hand, wild: Rank) -> Play {
        let (naturals, wilds) = spent.set_apart(wild);
        let stood_for = (self.cards - naturals).cards().enumerate();
        Play {
            cards: spent,
            wild: (wilds > 0).then_some(wild),
            stand_ins: stood_for
                .map(|(place, rank)| (rank.index() as u16) << (4 * place))
                .sum(),
            ..self
        }
    }

    /// The cards that it takes from the hand.
    pub fn cards(self) -> Hand {
        self.cards
    }

    /// The cards that it counts as: each wild replaced by what it stands for.
    pub fn shown(self) -> Hand {
        match self.wild {
            None => self.cards,
            Some(wild) => self.cards.set_apart(wild).0 + self.stand_ins().collect(),
        }
    }

    /// How many wilds it spends.
    #[doc(hidden)]
    pub fn wilds(self) -> usize {
        self.wild.map_or(0, |wild| self.cards.count(wild))
    }

    /// What each of its wilds stands for, ascending.
    fn stand_ins(self) -> impl Iterator<Item = Rank> {
        (0..self.wilds())
            .map(move |place| Rank::at(usize::from(self.stand_ins >> (4 * place) & 15)))
    }

    /// The wild rank, if it spends any.
    #[doc(hidden)]
    pub fn wild(self) -> Option<Rank> {
        self.wild
    }

    /// Wilds with no other card can only be their own rank.
    pub(super) fn can_stand_alone(self) -> bool {
        self.wilds() < self.cards.len() || self.shown() == self.cards
    }

    /// `None` unless it is a bomb of four cards.
    #[doc(hidden)]
    pub fn tier(self) -> Option<Tier> {
        (self.kind == Bomb).then(|| match self.wilds() {
            0 => Tier::Hard,
            4 => Tier::Pure,
            _ => Tier::Soft,
        })
    }

    /// Its pattern.
    pub fn kind(self) -> Kind {
        self.kind
    }

    /// The lowest rank of the body.
    pub fn rank(self) -> Rank {
        self.rank
    }

    /// The highest rank of the body.
    #[doc(hidden)]
    pub fn top(self) -> Rank {
        Rank::at(self.rank.index() + self.span() - 1)
    }

    /// How many ranks the body covers.
    #[doc(hidden)]
    pub fn span(self) -> usize {
        self.len.into()
    }

    /// The cards that decide how high it is.
    pub fn body(self) -> Hand {
        Ranks::run(self.rank, self.span()).times(self.kind.width())
    }

    /// The cards that the body carries.
    pub fn wings(self) -> Hand {
        self.shown() - self.body()
    }

    #[doc(hidden)]
    pub fn same_shape(self, other: Play) -> bool {
        self.kind == other.kind && self.len == other.len
    }

    /// Whether it may be played on `other`.
    pub fn beats(self, other: Play) -> bool {
        if self.same_shape(other) {
            (self.tier(), self.rank) > (other.tier(), other.rank)
        } else {
            self.kind.is_bomb() && self.kind > other.kind
        }
    }
}

/// Its cards, and after `=` what they count as if wilds change that.
impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        WrittenPlay::from(*self).fmt(f)
    }
}

impl fmt::Debug for Play {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{self} ({} from {})",
            self.kind.name(),
            self.rank.letter()
        )
    }
}

impl Serialize for Play {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Written {
            cards: Hand,
            kind: &'static str,
            body: Hand,
            #[serde(skip_serializing_if = "Option::is_none")]
            shown: Option<Hand>,
        }
        let written = Written {
            cards: self.cards,
            kind: self.kind.name(),
            body: self.body(),
            shown: self.wild.map(|_| self.shown()),
        };
        written.serialize(serializer)
    }
}
