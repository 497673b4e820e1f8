//! The kinds of play: the fourteen usual ones, and the shape that every kind has.

use super::CustomKind;
use serde::{Deserialize, Serialize};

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
    /// One that the rules define for themselves. [`Kind::name`] says which.
    #[serde(skip_deserializing)]
    Custom(CustomKind),
}

use Kind::*;

/// What each rank of a body carries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Carries {
    #[default]
    Nothing,
    Singles(u8),
    Pairs(u8),
}

/// All that a play needs in order to tell its body from its wings, and what it beats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shape {
    /// Cards of each rank in the body.
    pub width: u8,
    /// Whether the body is two or more ranks in a row.
    pub is_chain: bool,
    pub wings: Carries,
    /// Its place among the bombs, where the higher wins; 0 for no bomb.
    pub bomb: u8,
}

const fn shape(width: u8, is_chain: bool, wings: Carries, bomb: u8) -> Shape {
    Shape {
        width,
        is_chain,
        wings,
        bomb,
    }
}

const USUAL: [(&str, Shape); Kind::ALL.len()] = {
    use Carries::*;
    [
        ("single", shape(1, false, Nothing, 0)),
        ("pair", shape(2, false, Nothing, 0)),
        ("triple", shape(3, false, Nothing, 0)),
        ("triple-single", shape(3, false, Singles(1), 0)),
        ("triple-pair", shape(3, false, Pairs(1), 0)),
        ("straight", shape(1, true, Nothing, 0)),
        ("pair-chain", shape(2, true, Nothing, 0)),
        ("plane", shape(3, true, Nothing, 0)),
        ("plane-singles", shape(3, true, Singles(1), 0)),
        ("plane-pairs", shape(3, true, Pairs(1), 0)),
        ("four-singles", shape(4, false, Singles(2), 0)),
        ("four-pairs", shape(4, false, Pairs(2), 0)),
        ("bomb", shape(4, false, Nothing, 10)),
        ("rocket", shape(1, false, Nothing, 20)),
    ]
};

impl Kind {
    /// The usual kinds. [`Rules::kinds`](crate::Rules::kinds) has a table's own too.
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

    /// Its place in [`Kind::ALL`]. Every custom kind comes just after those.
    #[inline(always)]
    #[doc(hidden)]
    pub fn index(self) -> usize {
        match self {
            Single => 0,
            Pair => 1,
            Triple => 2,
            TripleSingle => 3,
            TriplePair => 4,
            Straight => 5,
            PairChain => 6,
            Plane => 7,
            PlaneSingles => 8,
            PlanePairs => 9,
            FourSingles => 10,
            FourPairs => 11,
            Bomb => 12,
            Rocket => 13,
            Custom(_) => 14,
        }
    }

    /// Its name in records and in JSON answers.
    pub fn name(self) -> &'static str {
        match self {
            Custom(own) => own.definition().id.as_str(),
            usual => USUAL[usual.index()].0,
        }
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn shape(self) -> Shape {
        match self {
            Custom(own) => own.definition().shape,
            usual => USUAL[usual.index()].1,
        }
    }

    /// Cards of each rank in the body; the fewest, for a bomb that can be longer.
    #[inline(always)]
    #[doc(hidden)]
    pub fn width(self) -> usize {
        self.shape().width.into()
    }

    /// Cards in each wing; 0 for a kind without wings.
    #[inline(always)]
    #[doc(hidden)]
    pub fn wing_width(self) -> usize {
        match self.shape().wings {
            Carries::Nothing => 0,
            Carries::Singles(_) => 1,
            Carries::Pairs(_) => 2,
        }
    }

    /// How many wings a body of `span` ranks carries.
    #[inline(always)]
    #[doc(hidden)]
    pub fn wing_count(self, span: usize) -> usize {
        match self.shape().wings {
            Carries::Nothing => 0,
            Carries::Singles(each) | Carries::Pairs(each) => usize::from(each) * span,
        }
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn is_chain(self) -> bool {
        self.shape().is_chain
    }

    /// Whether it beats plays of other kinds, as a bomb and the rocket do.
    #[inline(always)]
    pub fn is_bomb(self) -> bool {
        self.shape().bomb > 0
    }

    /// Whether it is a single or a pair.
    #[inline(always)]
    #[doc(hidden)]
    pub fn is_small(self) -> bool {
        matches!(self, Single | Pair)
    }

    /// The usual kind of the body alone.
    #[inline(always)]
    #[doc(hidden)]
    pub fn bare(self) -> Kind {
        match self {
            TripleSingle | TriplePair => Triple,
            PlaneSingles | PlanePairs => Plane,
            FourSingles | FourPairs => Bomb,
            other => other,
        }
    }

    /// The usual kinds that this body makes with single wings and with pairs.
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

/// A kind at one size. Bombs aside, only plays of one form meet each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Form {
    pub kind: Kind,
    span: u8,
    width: u8,
}

impl Form {
    /// With a body of this many ranks.
    #[inline(always)]
    pub fn new(kind: Kind, span: usize) -> Form {
        Form {
            kind,
            span: span as u8,
            width: kind.shape().width,
        }
    }

    /// With this many cards of each rank.
    #[inline(always)]
    pub fn widened(self, width: usize) -> Form {
        Form {
            width: width as u8,
            ..self
        }
    }

    #[inline(always)]
    pub fn span(self) -> usize {
        self.span.into()
    }

    #[inline(always)]
    pub fn width(self) -> usize {
        self.width.into()
    }

    #[inline(always)]
    pub fn wing_count(self) -> usize {
        self.kind.wing_count(self.span())
    }

    /// The cards of a whole play.
    #[inline(always)]
    pub fn size(self) -> usize {
        self.width() * self.span() + self.kind.wing_width() * self.wing_count()
    }
}
