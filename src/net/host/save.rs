//! What a host keeps, so that the match goes on after it has been killed.

use super::game::{AnyMatch, AnySave};
use crate::net::{Options, Profile, shuffle::Secret};
use crate::record::Stored;
use crate::text::{Document, Fault};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HostSave {
    pub version: u32,
    pub code: String,
    pub wrong_codes: u32,
    pub port: u16,
    pub options: Options,
    /// In the order of their seats.
    pub people: Vec<Member>,
    pub deal: u64,
    pub dealt_at: u64,
    pub secrets: Vec<Secret>,
    pub game: Option<AnySave>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Member {
    pub profile: Profile,
    pub ticket: Secret,
    /// They said goodbye, so nobody waits for them.
    pub has_left: bool,
}

impl Stored for HostSave {
    const VERSION: u32 = 1;
    type Live = Option<AnyMatch>;

    fn revive(&self, document: &Document) -> Result<Option<AnyMatch>, Fault> {
        let game = self
            .game
            .as_ref()
            .map(|save| AnyMatch::revived(save, document))
            .transpose()?;
        let seats = self.options.game.seats();
        if !self.options.are_sound()
            || self.people.len() > seats
            || game.as_ref().is_some_and(|it| it.totals().len() != seats)
        {
            return Err(document.fault_at_field("options", "these do not suit the saved table"));
        }
        Ok(game)
    }
}
