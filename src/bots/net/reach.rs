//! Which rules the network has no inputs for.

use rules::{Draws, Kind, Rules, Sizes};

/// A play of this many cards comes up so seldom that the network can take it for a plane.
const RARE_PLAY: usize = 8;

/// What puts some rules beyond the network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Beyond {
    #[error("four players")]
    Seats,
    #[error("two decks")]
    Decks,
    #[error("these ranks and sizes of hand")]
    Sizes,
    #[error("two wild ranks, or one drawn before the bidding")]
    Wilds,
    #[error("the kind of play `{}`", .0.name())]
    Kind(Kind),
}

/// `None` if the network can play by these rules.
pub fn beyond(rules: &Rules) -> Option<Beyond> {
    let is_new = |&kind: &Kind| match kind {
        Kind::Custom(_) => kind.is_bomb() || rules.forms(kind).any(|form| form.size() < RARE_PLAY),
        Kind::Bomb => rules.has_wilds() && rules.widest(kind) > kind.width(),
        _ => false,
    };
    Some(match rules.table {
        Sizes { seats: 4.., .. } => Beyond::Seats,
        Sizes { decks: 2.., .. } => Beyond::Decks,
        table if table != Sizes::THREE_PLAYERS && table != Sizes::TWO_PLAYERS => Beyond::Sizes,
        _ if rules.has_wilds() && rules.draws != Draws::ONE => Beyond::Wilds,
        _ if rules.kinds.has_custom() || rules.has_wilds() => {
            Beyond::Kind(rules.kinds().find(is_new)?)
        }
        _ => return None,
    })
}
