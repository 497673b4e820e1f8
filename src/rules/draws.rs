//! Which ranks are wild (癞子), and when they are drawn.

use super::{Hand, Rank, Ranks, Rng, Rules, parse::parse_ranks};
use rand::seq::IteratorRandom;
use serde::{Deserialize, Serialize};
use std::fmt;

/// How many wild ranks are drawn before the bidding, and how many once the landlord is settled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Draws {
    pub before_bidding: u8,
    pub after_bidding: u8,
}

impl Draws {
    pub const NONE: Draws = Draws {
        before_bidding: 0,
        after_bidding: 0,
    };
    pub const ONE: Draws = Draws {
        before_bidding: 0,
        after_bidding: 1,
    };
    pub const TWO: Draws = Draws {
        before_bidding: 1,
        after_bidding: 1,
    };

    /// By the number of ranks.
    pub const USUAL: [Draws; 3] = [Draws::NONE, Draws::ONE, Draws::TWO];

    pub fn count(self) -> usize {
        usize::from(self.before_bidding) + usize::from(self.after_bidding)
    }
}

/// One wild rank or two, in the order of the draws. It is written `7` or `79`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Wilds {
    first: Rank,
    /// The first again, if there is only one.
    last: Rank,
}

impl Wilds {
    /// `None` unless they are one rank, or two different ones.
    pub fn of(ranks: &[Rank]) -> Option<Wilds> {
        match *ranks {
            [only] => Some(only.into()),
            [first, last] if first != last => Some(Wilds { first, last }),
            _ => None,
        }
    }

    pub fn first(self) -> Rank {
        self.first
    }

    pub fn count(self) -> usize {
        1 + usize::from(self.first != self.last)
    }

    pub fn in_order(self) -> impl Iterator<Item = Rank> + Clone {
        [self.first, self.last].into_iter().take(self.count())
    }

    #[inline(always)]
    pub fn ranks(self) -> Ranks {
        Ranks::only(self.first) | Ranks::only(self.last)
    }

    /// Those of the first draws.
    pub fn after(self, draws: usize) -> Option<Wilds> {
        match draws {
            0 => None,
            1 => Some(self.first.into()),
            _ => Some(self),
        }
    }
}

impl From<Rank> for Wilds {
    fn from(rank: Rank) -> Wilds {
        Wilds {
            first: rank,
            last: rank,
        }
    }
}

impl fmt::Display for Wilds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.in_order().map(Rank::letter).collect::<String>())
    }
}

impl fmt::Debug for Wilds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::str::FromStr for Wilds {
    type Err = String;

    fn from_str(text: &str) -> Result<Wilds, String> {
        let ranks = parse_ranks(text).map_err(|error| error.to_string())?;
        Wilds::of(&ranks).ok_or_else(|| {
            "expected one rank, such as 7 or J, or two different ones, such as 79".into()
        })
    }
}

impl TryFrom<String> for Wilds {
    type Error = String;

    fn try_from(text: String) -> Result<Wilds, String> {
        text.parse()
    }
}

impl From<Wilds> for String {
    fn from(wilds: Wilds) -> String {
        wilds.to_string()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WildError {
    #[error("these rules have wild cards, so they need the wild rank")]
    Needed,
    #[error("these rules have two wild ranks, so they need both, as in 79")]
    TwoNeeded,
    #[error("these rules have only one wild rank")]
    OnlyOne,
    #[error("these rules have no wild cards")]
    NotInTheRules,
    #[error("{} cannot be the wild rank", .0.letter())]
    CannotBeDrawn(Rank),
}

impl Rules {
    /// The same rules with this rank wild; `None` unless they have one wild rank and this can be drawn.
    ///
    /// The rules in an [`Observation`](crate::Observation) have their wild from the draw on.
    pub fn with_wild(&self, rank: Rank) -> Option<Rules> {
        self.with_wilds(&[rank])
    }

    /// The same, with a rank for each that the rules draw.
    pub fn with_wilds(&self, ranks: &[Rank]) -> Option<Rules> {
        self.after_drawing(Some(Wilds::of(ranks)?)).ok()
    }

    /// The wild rank, once it has been drawn; the first, where there are two.
    pub fn wild(&self) -> Option<Rank> {
        self.wild.map(Wilds::first)
    }

    /// Whether this rank has been drawn as wild.
    pub fn is_wild(&self, rank: Rank) -> bool {
        self.wild_ranks().contains(rank)
    }

    #[inline(always)]
    #[doc(hidden)]
    pub fn wild_ranks(&self) -> Ranks {
        self.wild.map_or(Ranks::default(), Wilds::ranks)
    }

    #[doc(hidden)]
    pub fn has_wilds(&self) -> bool {
        self.draws.count() > 0
    }

    /// The rules in force in a position with these wild ranks, or with none.
    #[doc(hidden)]
    pub fn after_drawing(&self, wild: Option<Wilds>) -> Result<Rules, WildError> {
        match (wild.map_or(0, Wilds::count), self.draws.count()) {
            (0, 1) => Err(WildError::Needed),
            (0 | 1, 2) => Err(WildError::TwoNeeded),
            _ => self.having_drawn(wild),
        }
    }

    /// The same, where more may be to come.
    #[doc(hidden)]
    pub fn having_drawn(&self, wild: Option<Wilds>) -> Result<Rules, WildError> {
        let rules = Rules { wild, ..*self };
        let foreign = rules.wild_ranks() - self.table.wild_ranks();
        match (wild.map_or(0, Wilds::count), self.draws.count()) {
            (1.., 0) => Err(WildError::NotInTheRules),
            (2, 1) => Err(WildError::OnlyOne),
            _ => foreign
                .lowest()
                .map_or(Ok(rules), |rank| Err(WildError::CannotBeDrawn(rank))),
        }
    }

    #[doc(hidden)]
    pub fn before_the_draw(&self) -> Rules {
        Rules {
            wild: None,
            ..*self
        }
    }

    /// As many ranks as the rules draw. Those of `kept` stay as far as they can.
    #[doc(hidden)]
    pub fn draw_wilds(&self, kept: Option<Wilds>, rng: &mut Rng) -> Option<Wilds> {
        let mut left = self.table.wild_ranks();
        let mut kept = kept.into_iter().flat_map(Wilds::in_order);
        let draw = |_| {
            let rank = kept
                .find(|&rank| left.contains(rank))
                .or_else(|| left.choose(rng))?;
            left = left - Ranks::only(rank);
            Some(rank)
        };
        Wilds::of(&(0..self.draws.count()).filter_map(draw).collect::<Vec<_>>())
    }

    /// Those of the cards that are not wild.
    #[inline(always)]
    #[doc(hidden)]
    pub fn naturals(&self, cards: Hand) -> Hand {
        self.wild
            .map_or(cards, |wild| cards - cards.only(wild.ranks()))
    }

    /// Those that are.
    #[inline(always)]
    #[doc(hidden)]
    pub fn wilds_in(&self, cards: Hand) -> Hand {
        cards.only(self.wild_ranks())
    }
}
