//! Players' names and faces.

use super::control::Intent;
use super::element::{El, picture, row};
use super::view::Ui;
use crate::content::Blob;
use crate::net::{LONGEST_NAME, PORTRAITS, Profile};
use crate::session::PERSON;
use std::sync::Arc;

pub fn own_portrait(choice: u16) -> Option<Arc<Blob>> {
    Blob::builtin(&match choice % PORTRAITS {
        0 => "images/portraits/player.png".into(),
        other => format!("images/portraits/player-{}.png", other + 1),
    })
}

impl Ui<'_> {
    /// The name of the person or a bot. One whose mod has gone is called by its id.
    pub fn player_name(&self, id: &str) -> String {
        match self.content.bots.get(id) {
            _ if id == PERSON && self.prefs.name.trim().is_empty() => self.say("table.you"),
            _ if id == PERSON => self.prefs.name.trim().chars().take(LONGEST_NAME).collect(),
            Some(entry) => entry.name.get(self.words).into(),
            None => Profile::of_id(id).map_or(id.into(), |friend| friend.name),
        }
    }

    pub fn player_image(&self, id: &str) -> Option<Arc<Blob>> {
        if id == PERSON {
            own_portrait(self.prefs.portrait)
        } else if let Some(friend) = Profile::of_id(id) {
            own_portrait(friend.portrait)
        } else {
            self.content.bots.or_default(id).portrait.blob().cloned()
        }
    }

    pub fn level(&self, id: &str) -> Option<String> {
        let title = self.content.bots.get(id)?.title.get(self.words);
        Some(if title.is_empty() {
            self.say(&self.level_key(id)?)
        } else {
            title.into()
        })
    }

    pub fn about_level(&self, id: &str) -> Option<String> {
        let entry = self.content.bots.get(id)?;
        let looks_twice = entry.notices > 0.0 && entry.level.plays_from_split();
        Some(self.say(&format!(
            "{}.{}",
            self.level_key(id)?,
            if looks_twice {
                "about-noticing"
            } else {
                "about"
            }
        )))
    }

    fn level_key(&self, id: &str) -> Option<String> {
        let level = self.content.bots.get(id)?.level;
        Some(match self.content.engine(id) {
            Some(_) => "level.outside".into(),
            None => format!("level.{level:?}").to_lowercase(),
        })
    }

    /// For people who build bots: its id, which flags and files use, or else the person's name.
    pub fn bot_label(&self, id: &str) -> String {
        if id == PERSON || Profile::of_id(id).is_some() {
            self.player_name(id)
        } else {
            id.into()
        }
    }

    /// Steps through all the bots.
    pub fn bot_picker<I: Into<Intent>>(
        &self,
        control: &str,
        id: &str,
        width: f32,
        choose: impl Fn(String) -> I,
    ) -> El {
        let others = self.neighbours(&self.content.bots.ids(), id);
        self.stepper(control, &self.bot_label(id), width, others.map(choose))
    }

    /// Any photo shows as a disc.
    pub fn face(&self, image: Option<&Arc<Blob>>, size: f32) -> El {
        picture(image, size, size).round(size / 2.0)
    }

    /// A portrait, in a bright ring while it is this player's turn.
    pub fn portrait(&self, image: Option<&Arc<Blob>>, size: f32, to_act: bool) -> El {
        let ring = to_act.then(|| {
            let ring = row().at(-5.0, -5.0).size(size + 10.0, size + 10.0);
            ring.round(size).border(4.0, self.colours.accent)
        });
        row()
            .size(size, size)
            .round(size / 2.0)
            .fill(self.colours.panel)
            .shadow(0.5, 4.0, 6.0)
            .when(to_act, |frame| frame.glow(self.colours.accent, 14.0))
            .child(self.face(image, size))
            .children(ring)
    }
}
