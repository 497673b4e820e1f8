//! What the table's systems tell each other.

use bevy::prelude::*;
use rules::{Event, zjh::Step};
use session::{Move, Request, TurnId};

#[derive(Event, Clone)]
pub struct Ask(pub Request);

/// The person's move. It is dropped at any other turn.
#[derive(Event, Clone, Copy)]
pub struct Submit(pub TurnId, pub Move);

/// The round on the table is another one, or has gone back. Whatever belonged to the old one resets.
#[derive(Event, Clone)]
pub struct RoundBegan {
    /// False after a take-back, when the cards on the table travel back instead.
    pub has_new_cards: bool,
}

/// Something that the viewer's seat was told in Dou Dizhu.
#[derive(Message)]
pub struct Happened(pub Event);

#[derive(Event)]
pub struct Stepped(pub Step);

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Observe;
