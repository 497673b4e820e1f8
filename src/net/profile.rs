//! Who a friend is, and how text from another computer is made harmless.

use crate::record::Voice;
use serde::{Deserialize, Serialize};

const LONGEST_NAME: usize = 12;
/// No bot's file can be called this.
const ID: &str = "/friend/";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub name: String,
    pub portrait: u16,
    pub voice: Voice,
}

impl Profile {
    pub(super) fn cleaned(self) -> Profile {
        Profile {
            name: plain_text(&self.name, LONGEST_NAME),
            ..self
        }
    }

    /// A player's id, as tables and records have it.
    pub fn id(&self) -> String {
        format!("{ID}{}/{}/{}", self.portrait, self.voice.name(), self.name)
    }

    pub fn of_id(id: &str) -> Option<Profile> {
        let mut parts = id.strip_prefix(ID)?.splitn(3, '/');
        let (portrait, voice) = (parts.next()?.parse().ok()?, parts.next()?);
        let voice = Voice::ALL.into_iter().find(|it| it.name() == voice)?;
        Some(
            Profile {
                name: parts.next()?.into(),
                portrait,
                voice,
            }
            .cleaned(),
        )
    }
}

/// Without what could steer a terminal, break a line or turn the direction of writing.
pub fn plain_text(text: &str, longest: usize) -> String {
    let steers = |character: &char| {
        character.is_control()
            || matches!(character, '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
    };
    let plain: String = text
        .trim()
        .chars()
        .filter(|it| !steers(it))
        .take(longest)
        .collect();
    plain.trim().into()
}
