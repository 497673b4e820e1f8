//! The validator: what a given set of cards is, or why it is nothing.

use super::{Hand, Kind, MAX_HAND, Play, Ranks, Rules, wild};

/// Why some cards make no play.
///
/// ```
/// use doudizhu::{NotAPlay, Rules};
///
/// assert_eq!(Rules::default().classify("JQKA2".parse()?), Err(NotAPlay::PastTheAce));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotAPlay {
    /// Nothing is selected.
    #[error("there are no cards")]
    Empty,
    /// More cards than a hand holds.
    #[error("a play has at most {MAX_HAND} cards")]
    TooLong,
    /// A chain runs past its highest rank.
    #[error("chains end at the ace: a 2 or a joker is never part of one")]
    PastTheAce,
    /// A chain of too few ranks.
    #[error("a {} needs at least {shortest} ranks in a row", kind.name())]
    #[non_exhaustive]
    TooShort {
        /// What it would be.
        kind: Kind,
        /// The fewest ranks that would do.
        shortest: usize,
    },
    /// The body is fine, but not what it carries.
    #[error("these rules do not allow those cards as wings")]
    Wings,
    /// The rules ban this kind.
    #[error("these rules do not allow a {}", .0.name())]
    Banned(Kind),
    /// The wilds cannot make the cards into these.
    #[error("the cards cannot stand for {0}")]
    CannotStandFor(Hand),
    /// The wilds give the cards several readings, such as this one, and none was named.
    #[error("the wilds can be read in several ways; say which, as in {0}")]
    SeveralReadings(Play),
    /// Anything else.
    #[error("the cards form no pattern")]
    NoPattern,
}

/// Every pattern that the cards have the shape of, before bans, lengths and wings are checked.
fn shapes(cards: Hand, chainable: Ranks) -> impl Iterator<Item = Play> {
    let of_kind = move |kind: Kind| {
        let span = kind.span_of(cards.len());
        let (fits, len) = (span.is_some(), span.unwrap_or(0));
        let wide_enough = if fits && kind != Kind::Rocket {
            cards.at_least(kind.width())
        } else {
            Ranks::default()
        };
        let starts = if fits && kind.is_chain() {
            (wide_enough & chainable).chain_starts(len.min(14))
        } else {
            wide_enough
        };
        starts.filter_map(move |rank| {
            let wings = cards - Play::bare(kind, rank, len).cards();
            let paired = wings.ranks() == wings.exactly(2) | wings.exactly(4);
            (kind.wing_width() != 2 || paired).then(|| Play::new(kind, rank, len, wings))
        })
    };
    Kind::ALL
        .into_iter()
        .flat_map(of_kind)
        .chain((cards == Hand::ROCKET).then(Play::rocket))
}

fn fault(play: Play, rules: &Rules) -> Option<NotAPlay> {
    let (kind, shortest) = (play.kind(), rules.shortest(play.kind()));
    if play.cards().len() > MAX_HAND {
        Some(NotAPlay::TooLong)
    } else if !rules.allows(kind) {
        Some(NotAPlay::Banned(kind))
    } else if play.span() < shortest {
        Some(NotAPlay::TooShort {
            kind: kind.bare(),
            shortest,
        })
    } else {
        (!rules.allows_wings(play)).then_some(NotAPlay::Wings)
    }
}

/// Every legal reading, the likeliest first: a bomb, then the fewest wilds wasted on wings, the
/// plainest kind and the highest body. The default rules give at most one.
pub fn readings(cards: Hand, rules: &Rules) -> Vec<Play> {
    let mut plays = match rules.wild.filter(|&wild| cards.count(wild) > 0) {
        Some(wild) => wild::shapes(cards, wild, rules),
        None => shapes(cards, rules.chainable()).collect(),
    };
    plays.retain(|&play| fault(play, rules).is_none());
    plays.sort_by_key(|play| {
        let in_wings = play.wilds() - rules.naturals(cards).lacking(play.body()).len();
        let kind = play.kind();
        (
            !kind.is_bomb(),
            in_wings,
            kind,
            std::cmp::Reverse(play.rank()),
        )
    });
    plays
}

/// The first reading, or the most helpful reason that there is none.
pub fn classify(cards: Hand, rules: &Rules) -> Result<Play, NotAPlay> {
    if let Some(&play) = readings(cards, rules).first() {
        return Ok(play);
    }
    let nearest_shape = shapes(cards, rules.chainable())
        .filter_map(|play| fault(play, rules))
        .last();
    let ranks = cards.ranks();
    let chain_like = [(1, 5), (2, 3), (3, 2)]
        .iter()
        .any(|&(width, len)| cards == ranks.times(width) && ranks.size() >= len);
    Err(match nearest_shape {
        _ if cards.is_empty() => NotAPlay::Empty,
        _ if cards.len() > MAX_HAND => NotAPlay::TooLong,
        // Two neighbouring cards are no attempt at a straight.
        Some(reason) if cards.len() > 2 || cards.ranks().size() == 1 || cards == Hand::ROCKET => {
            reason
        }
        _ if rules.house.two_ends_chains => NotAPlay::NoPattern,
        _ if chain_like && !(ranks - Ranks::UP_TO_ACE).is_empty() => NotAPlay::PastTheAce,
        _ => NotAPlay::NoPattern,
    })
}
