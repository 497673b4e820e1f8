//! Players' names and faces.

use super::element::{El, picture, row};
use super::view::Ui;
use crate::content::Blob;
use crate::session::PERSON;
use std::sync::Arc;

impl Ui<'_> {
    /// The name of the person or a bot. One whose mod has gone is called by its id.
    pub fn player_name(&self, id: &str) -> String {
        match self.content.bots.get(id) {
            _ if id == PERSON => self.say("table.you"),
            Some(entry) => entry.name.get(self.words).into(),
            None => id.into(),
        }
    }

    pub fn player_image(&self, id: &str) -> Option<Arc<Blob>> {
        if id == PERSON {
            Blob::builtin("images/portraits/player.png")
        } else {
            self.content.bots.or_default(id).portrait.blob().cloned()
        }
    }

    pub fn level(&self, id: &str) -> Option<String> {
        let level = self.content.bots.get(id)?.level;
        Some(self.say(&format!("level.{level:?}").to_lowercase()))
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
            .child(picture(image, size, size).round(size / 2.0))
            .children(ring)
    }
}
