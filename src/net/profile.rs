//! Who a friend is, and how text from another computer is made harmless.

use crate::record::Voice;
use crate::rules::Seat;
use serde::{Deserialize, Serialize};

pub const LONGEST_NAME: usize = 12;
pub const PORTRAITS: u16 = 4;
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

    /// Most people keep the first portrait, and some the first name.
    pub(super) fn told_apart(mut self, seat: Seat, others: &[&Profile]) -> Profile {
        if others.iter().any(|other| other.name == self.name) {
            self.name = format!("{:.10} {}", self.name, seat.index() + 1);
        }
        let is_free = |face: &u16| others.iter().all(|it| it.portrait % PORTRAITS != *face);
        let mut faces = std::iter::once(self.portrait % PORTRAITS).chain(0..PORTRAITS);
        self.portrait = faces.find(is_free).unwrap_or(self.portrait);
        self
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_newcomer_keeps_a_name_and_a_portrait_unless_they_are_taken() {
        let person = |name: &str, portrait| Profile {
            name: name.into(),
            portrait,
            ..Profile::default()
        };
        let seated = [&person("Hua", 0), &person("Li", 1)];
        let arrive = |newcomer: Profile| newcomer.told_apart(Seat::new(2), &seated);
        assert_eq!(arrive(person("Wen", 3)), person("Wen", 3));
        assert_eq!(arrive(person("Li", PORTRAITS)), person("Li 3", 2));
    }
}
