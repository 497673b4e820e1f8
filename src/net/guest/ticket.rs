//! What brings a guest back to their seat. It lasts as long as its match can be continued.

use crate::{Invitation, slots::Kept};
use record::Stored;
use serde::{Deserialize, Serialize};
use session::shuffle::{Secret, Witness};
use support::text::{Document, Fault};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ticket {
    version: u32,
    pub invitation: Invitation,
    /// The name that its holder joined with. Format 1 had none.
    pub name: Option<String>,
    pub secret: Secret,
    /// The host's own person comes back by hosting again.
    pub is_hosts_own: bool,
    pub stage: Stage,
    pub witness: Witness,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Stage {
    Outside,
    Lobby,
    Playing,
    Finished { rounds: u32, totals: Vec<i64> },
}

impl Ticket {
    pub fn new(invitation: Invitation, name: String, secret: Secret, is_hosts_own: bool) -> Ticket {
        Ticket {
            version: Ticket::VERSION,
            invitation,
            name: Some(name),
            secret,
            is_hosts_own,
            stage: if is_hosts_own {
                Stage::Lobby
            } else {
                Stage::Outside
            },
            witness: Witness::default(),
        }
    }

    /// A code is the same at every address. Without one, only an unfinished match is meant.
    pub fn is_for(&self, invitation: &Invitation, name: &str) -> bool {
        let is_the_table = match invitation.code {
            Some(_) => self.invitation.code == invitation.code,
            None => self.invitation.place() == invitation.place() && self.has_match_to_continue(),
        };
        is_the_table && !self.is_hosts_own && self.name.as_ref().is_none_or(|own| own == name)
    }
}

impl Kept for Ticket {
    fn has_match_to_continue(&self) -> bool {
        self.stage == Stage::Playing
    }
}

impl Stored for Ticket {
    const VERSION: u32 = 2;
    type Live = ();

    fn parse(document: &Document) -> Result<Ticket, Fault> {
        record::parse_or_migrate::<Format1, Ticket>(document)
    }

    fn revive(&self, _: &Document) -> Result<(), Fault> {
        Ok(())
    }
}

#[derive(Deserialize)]
struct Format1 {
    invitation: Invitation,
    secret: Secret,
    is_seated: bool,
    is_hosts_own: bool,
    result: Option<(u32, Vec<i64>)>,
}

impl From<Format1> for Ticket {
    fn from(old: Format1) -> Ticket {
        let stage = match old.result {
            Some((rounds, totals)) => Stage::Finished { rounds, totals },
            None if old.is_seated => Stage::Playing,
            None => Stage::Outside,
        };
        Ticket {
            name: None,
            stage,
            ..Ticket::new(old.invitation, String::new(), old.secret, old.is_hosts_own)
        }
    }
}
