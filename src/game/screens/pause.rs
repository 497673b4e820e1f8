//! The pause menu of the Dou Dizhu table, and the part of it that both games share.

use super::help::{Page, ShowHelp};
use super::registry::ScreenPlugin;
use super::settings::{SETTINGS, aids};
use crate::game::shell::{CloseDialog, GoTo, Screen, ShowDialog};
use crate::game::table::{Overlay, PAUSE, overlay_intent};
use crate::game::ui::{AddViews, El, Ui, column};
use bevy::prelude::*;

inventory::submit!(ScreenPlugin(module_path!(), plugin));

fn plugin(app: &mut App) {
    app.add_dialog(PAUSE, |ui| {
        let overlay = ui.switch(
            "overlay.switch",
            ui.get::<Overlay>().shown,
            overlay_intent(ui),
        );
        menu(ui, [overlay].into_iter().chain(aids(ui)), Page::Goal)
    });
}

pub fn menu(ui: &Ui, switches: impl IntoIterator<Item = El>, help: Page) -> El {
    let buttons = [
        ui.button("pause.resume").primary().sends(CloseDialog),
        ui.button("title.help").sends(ShowHelp(help)),
        ui.button("title.settings").sends(ShowDialog(SETTINGS)),
        ui.button("pause.main-menu")
            .quiet()
            .sends(GoTo(Screen::TITLE)),
    ];
    let body = column()
        .stretch()
        .gap(12.0)
        .child(column().stretch().children(switches))
        .children(ui.finish(buttons));
    ui.dialog("pause.title", 440.0, CloseDialog, body)
}
