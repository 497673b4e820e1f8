//! Why hosting or joining did not work. Each message names the step, and what to try.

use crate::content::{Words, say};
use serde::{Deserialize, Serialize};

/// A host's reason for ending a connection.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Dismissal {
    WrongCode,
    TooManyTries,
    Full,
    TurnedAway,
    NoSuchSeat,
    /// The same person has joined again from elsewhere.
    Replaced,
    Closed,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    CannotListen {
        address: String,
        cause: String,
    },
    CannotSave(String),
    NotAnInvitation,
    NoSuchName(String),
    /// These three have the address.
    NothingThere(String),
    NoAnswer(String),
    NotATable(String),
    /// The host's.
    Version(u32),
    Dismissed(Dismissal),
    Lost,
}

impl Failure {
    /// Whether a guest who has a seat should try again.
    pub(super) fn may_pass(&self) -> bool {
        use Failure::*;
        matches!(
            self,
            NoSuchName(_) | NothingThere(_) | NoAnswer(_) | NotATable(_) | Lost
        )
    }

    pub fn said(&self, words: &Words) -> String {
        match self {
            Failure::CannotListen { address, cause } => say!(
                words,
                "link.cannot-listen",
                address = address,
                cause = cause
            ),
            Failure::CannotSave(problem) => say!(words, "trouble.cannot-write", problem = problem),
            Failure::NotAnInvitation => words.get("link.not-an-invitation"),
            Failure::NoSuchName(name) => say!(words, "link.no-such-name", name = name),
            Failure::NothingThere(address) => say!(words, "link.nothing-there", address = address),
            Failure::NoAnswer(address) => say!(words, "link.no-answer", address = address),
            Failure::NotATable(address) => say!(words, "link.not-a-table", address = address),
            Failure::Version(theirs) if *theirs > super::messages::PROTOCOL => {
                words.get("link.update-yours")
            }
            Failure::Version(_) => words.get("link.update-theirs"),
            Failure::Lost => words.get("link.lost"),
            Failure::Dismissed(why) => words.get(match why {
                Dismissal::WrongCode => "link.wrong-code",
                Dismissal::TooManyTries => "link.too-many-tries",
                Dismissal::Full => "link.full",
                Dismissal::TurnedAway => "link.turned-away",
                Dismissal::NoSuchSeat => "link.no-such-seat",
                Dismissal::Replaced => "link.replaced",
                Dismissal::Closed => "link.closed",
            }),
        }
    }
}
