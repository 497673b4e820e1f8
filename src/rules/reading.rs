//! The validator: what a given set of cards is, or why it is nothing.

use super::{Form, Hand, Kind, Play, Ranks, Rules, USUAL_HAND, wild};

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
    #[error("a play has at most {USUAL_HAND} cards")]
    TooLong,
    /// More cards than this, which is the most that a hand or a chain has under these rules.
    #[error("such a play has at most {0} cards")]
    LongerThan(usize),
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
    /// The cards were called a mixed bomb, and are none.
    #[error("only four or more wilds of two ranks are a mixed bomb")]
    NoMixedBomb,
    /// The wilds give the cards several readings, such as this one, and none was named.
    #[error("the wilds can be read in several ways; say which, as in {0}")]
    SeveralReadings(Play),
    /// Anything else.
    #[error("the cards form no pattern")]
    NoPattern,
}

/// Every form with this many cards, the rocket aside, before bans and the lengths of chains are checked.
pub(super) fn forms_of_size(size: usize, rules: &Rules) -> impl Iterator<Item = Form> {
    let kinds = Kind::ALL.into_iter().chain(rules.kinds.custom());
    kinds
        .filter(|&kind| kind != Kind::Rocket)
        .filter_map(move |kind| {
            let narrowest = Form::new(kind, 1);
            let form = match size / narrowest.size() {
                span @ 2..=13 if kind.is_chain() => Form::new(kind, span),
                _ if kind.is_chain() => return None,
                _ if kind.is_bomb() => {
                    narrowest.widened(size.clamp(kind.width(), rules.widest(kind)))
                }
                _ => narrowest,
            };
            (form.size() == size).then_some(form)
        })
}

/// Every pattern that the cards have the shape of, before bans, lengths and wings are checked.
fn shapes(cards: Hand, rules: &Rules) -> impl Iterator<Item = Play> {
    let of_form = move |form: Form| {
        cards
            .bodies(form, rules.chain_ranks(form.kind))
            .filter_map(move |rank| {
                let body = Play::body_of(form, rank);
                let wings = cards - body.cards();
                (form.kind.wing_width() != 2 || wings.odd().is_empty())
                    .then(|| body.carrying(wings))
            })
    };
    let rocket = Some(rules.rocket()).filter(|rocket| rocket.cards() == cards);
    forms_of_size(cards.len(), rules)
        .flat_map(of_form)
        .chain(rocket)
}

fn too_long(cards: Hand, rules: &Rules) -> Option<NotAPlay> {
    match rules.table.longest_hand() {
        most if cards.len() <= most => None,
        USUAL_HAND => Some(NotAPlay::TooLong),
        most => Some(NotAPlay::LongerThan(most)),
    }
}

fn fault(play: Play, rules: &Rules) -> Option<NotAPlay> {
    let (kind, shortest) = (play.kind(), rules.shortest(play.kind()));
    if let Some(fault) = too_long(play.cards(), rules) {
        Some(fault)
    } else if !rules.allows(kind) {
        Some(NotAPlay::Banned(kind))
    } else if play.span() < shortest {
        Some(NotAPlay::TooShort {
            kind: kind.bare(),
            shortest,
        })
    } else if kind.is_chain() && play.span() > rules.longest(kind) {
        Some(NotAPlay::LongerThan(
            Form::new(kind, rules.longest(kind)).size(),
        ))
    } else {
        (!rules.allows_wings(play)).then_some(NotAPlay::Wings)
    }
}

/// Every legal reading, the likeliest first: a bomb, then the fewest wilds wasted on wings, the
/// plainest kind and the highest body. The default rules give at most one.
pub fn readings(cards: Hand, rules: &Rules) -> Vec<Play> {
    let mut plays = match rules.naturals(cards) == cards {
        true => shapes(cards, rules).collect(),
        false => wild::shapes(cards, rules),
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
    if let Some(fault) = too_long(cards, rules) {
        return Err(fault);
    }
    let nearest_shape = shapes(cards, rules)
        .filter_map(|play| fault(play, rules))
        .last();
    let ranks = cards.ranks();
    let chain_like = [(1, 5), (2, 3), (3, 2)]
        .iter()
        .any(|&(width, len)| cards == ranks.times(width) && ranks.size() >= len);
    Err(match nearest_shape {
        _ if cards.is_empty() => NotAPlay::Empty,

        // Two neighbouring cards are no attempt at a straight.
        Some(reason)
            if cards.len() > 2 || cards.ranks().size() == 1 || cards == rules.rocket().cards() =>
        {
            reason
        }
        _ if rules.chain_ranks(Kind::Straight) != Ranks::UP_TO_ACE => NotAPlay::NoPattern,
        _ if chain_like && !(ranks - Ranks::UP_TO_ACE).is_empty() => NotAPlay::PastTheAce,
        _ => NotAPlay::NoPattern,
    })
}
