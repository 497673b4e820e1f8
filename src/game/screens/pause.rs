//! The pause menu of the Dou Dizhu table, and the part of it that both games share.

use super::help::{Page, ShowHelp};
use super::registry::ScreenPlugin;
use super::settings::{SETTINGS, aids};
use crate::game::shell::{CloseDialog, Friends, GoTo, Screen, ShowDialog};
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
        menu(ui, overlay, aids(ui), Page::Goal)
    });
}

/// A shared table has no overlay, and does not wait.
pub fn menu(ui: &Ui, overlay: El, switches: impl IntoIterator<Item = El>, help: Page) -> El {
    let is_shared = ui.get::<Friends>().table.is_some();
    let buttons = [
        ui.button("pause.resume").primary().sends(CloseDialog),
        ui.button("title.help").sends(ShowHelp(help)),
        ui.button("title.settings").sends(ShowDialog(SETTINGS)),
        ui.button(if is_shared {
            "friends.leave"
        } else {
            "pause.main-menu"
        })
        .quiet()
        .sends(GoTo(Screen::TITLE)),
    ];
    let body = column()
        .stretch()
        .gap(12.0)
        .child(
            column()
                .stretch()
                .children((!is_shared).then_some(overlay))
                .children(switches),
        )
        .children(ui.finish(buttons));
    ui.dialog(
        if is_shared {
            "table.menu"
        } else {
            "pause.title"
        },
        440.0,
        CloseDialog,
        body,
    )
}
