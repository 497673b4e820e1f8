//! Everything that passes between a host and a guest, as JSON.

use super::failure::Dismissal;
use super::profile::{Profile, plain_text};
use super::seen::SeenRound;
use super::shuffle::Secret;
use crate::rules::{Rules, Seat, zjh};
use crate::session::Sheet;
use serde::{Deserialize, Serialize};

/// It changes with the messages, the rules or the shuffle.
pub const PROTOCOL: u32 = 1;
pub const LONGEST_CHAT: usize = 60;
/// The keys of the quick phrases, which each person reads in their own language.
pub const PHRASES: [&str; 8] = [
    "chat.hello",
    "chat.hurry",
    "chat.well-played",
    "chat.sorry",
    "chat.good-partner",
    "chat.one-moment",
    "chat.again",
    "chat.goodbye",
];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum GameRules {
    Doudizhu(Rules),
    ZhaJinHua { rules: zjh::Rules, seats: usize },
}

impl GameRules {
    pub fn seats(&self) -> usize {
        match *self {
            GameRules::Doudizhu(rules) => rules.seats(),
            GameRules::ZhaJinHua { seats, .. } => seats,
        }
    }
}

/// What the host chooses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Options {
    pub game: GameRules,
    /// Only a name: the guest need not have it.
    pub preset: String,
    /// 0 for no end.
    pub rounds: u16,
    /// 0 for no clock.
    pub turn_seconds: u16,
    pub counter: bool,
    pub hints: bool,
    /// For each seat, the id of the bot that takes it if no person does.
    pub bots: Vec<String>,
}

impl Options {
    pub fn are_sound(&self) -> bool {
        let has_sound_rules = match self.game {
            GameRules::Doudizhu(rules) => rules.check().is_ok(),
            GameRules::ZhaJinHua { rules, seats } => {
                rules.check().is_ok() && (2..=zjh::MAX_PLAYERS).contains(&seats)
            }
        };
        has_sound_rules && self.bots.len() == self.game.seats()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Move {
    /// As a line of a record.
    Doudizhu(String),
    ZhaJinHua(zjh::Action),
}

/// Names one decision of one seat, so that an action that comes late or twice is refused.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    pub deal: u64,
    /// How many actions that seat has taken in it.
    pub taken: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Speech {
    Phrase(usize),
    Typed(String),
}

impl Speech {
    pub(super) fn cleaned(self) -> Option<Speech> {
        match self {
            Speech::Phrase(number) => (number < PHRASES.len()).then_some(self),
            Speech::Typed(text) => Some(plain_text(&text, LONGEST_CHAT))
                .filter(|text| !text.is_empty())
                .map(Speech::Typed),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToHost {
    /// The first message. The ticket brings the guest back to the same seat.
    Join {
        profile: Profile,
        ticket: Secret,
    },
    /// For the deal that follows this one, which in the lobby is 0.
    Ready {
        deal: u64,
        is_ready: bool,
        face_up: bool,
    },
    Act(Turn, Move),
    Say(Speech),
    /// These two have the number of the shuffle.
    Commit(u64, Secret),
    Reveal(u64, Secret),
    Leave,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ToGuest {
    /// The host has been asked to let the guest in.
    Knocked,
    Table(Box<Snapshot>),
    Said(Seat, Speech),
    /// The guest's action was not taken.
    Refused,
    CommitNow(u64),
    /// With everybody's commitments, the host's first.
    RevealNow(u64, Vec<Secret>),
    Dismissed(Dismissal),
}

/// All that one guest knows of the table. Each makes the ones before it needless.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// Rises with each one on a connection.
    pub serial: u64,
    pub you: Seat,
    pub options: Options,
    pub seats: Vec<Occupant>,
    /// The seat of the host's own person, if there is one.
    pub owner: Option<Seat>,
    /// Who asks to be let in. Only the host's own person is told.
    pub knocking: Vec<(u64, String)>,
    /// `None` in the lobby.
    pub play: Option<InPlay>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Occupant {
    Bot(String),
    Person {
        profile: Profile,
        presence: Presence,
        is_ready: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Presence {
    Here,
    Awaited,
    /// A bot plays for them.
    Away,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InPlay {
    /// From 1, counting those thrown in.
    pub deal: u64,
    pub dealt_at: u64,
    /// This and the sheet are as they stood before the deal.
    pub totals: Vec<i64>,
    pub sheet: Sheet,
    pub milliseconds_left: Option<u32>,
    pub seen: Seen,
    /// What the shuffle was made from. Empty until the round has ended.
    pub secrets: Vec<Secret>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Seen {
    Doudizhu(SeenRound),
    ZhaJinHua(zjh::Observation),
}
