//! For outside bots: the log of their lines, and what to do when one has failed.

use crate::observe::TableView;
use crate::overlay::Overlay;
use crate::stall::{SUBSTITUTE, Stall, Substitute};
use bevy::prelude::*;
use content::say;
use shell::EngineLogs;
use ui::{El, Ui, column, row};

const LOG_WIDTH: f32 = 600.0;
const LOG_LINES: usize = 8;
const CHARACTERS_IN_A_LINE: usize = 74;

pub fn stall(ui: &Ui) -> Option<El> {
    let failure = ui.get::<Stall>().0.as_ref()?;
    let substitute = say!(
        ui.words,
        "outside.substitute",
        name = ui.bot_name(SUBSTITUTE)
    );
    let buttons = [
        ui.labelled_button("outside.substitute", substitute)
            .sends(Substitute(failure.bot.clone())),
        ui.restart_button().primary(),
    ];
    let body = column().stretch().gap(12.0).children([
        ui.failure(failure),
        ui.note(ui.say("outside.round-waits")),
        row().centre().gap(16.0).children(ui.finish(buttons)),
    ]);
    let veil = row()
        .cover()
        .centre()
        .solid()
        .fill(Color::BLACK.with_alpha(0.6));
    Some(veil.child(ui.panel(body).w(860.0)))
}

/// Requests hold the bots' hands, so it is a part of the overlay.
pub fn log(ui: &Ui) -> Option<El> {
    let overlay = ui.get::<Overlay>();
    if !overlay.shown || !overlay.log {
        return None;
    }
    let players = &ui.get::<TableView>().players;
    let logs: Vec<_> = ui
        .get::<EngineLogs>()
        .0
        .iter()
        .filter(|log| players.iter().any(|player| player.bot() == Some(&log.0)))
        .collect();
    let each = LOG_LINES.checked_div(logs.len())?;
    let body = column()
        .stretch()
        .gap(2.0)
        .children(logs.into_iter().map(|(name, lines)| {
            let latest = lines[lines.len().saturating_sub(each)..].iter();
            let heading = row()
                .spread()
                .children([ui.accented(name, 15.0), ui.note(ui.say("outside.restart"))]);
            column()
                .stretch()
                .child(heading)
                .children(latest.map(|line| ui.log_line(line, CHARACTERS_IN_A_LINE)))
        }));
    let panel = ui.panel(body).pad(10.0, 6.0).w(LOG_WIDTH);
    Some(panel.at((ui.size.x - LOG_WIDTH) / 2.0, ui.size.y / 2.0 - 110.0))
}
