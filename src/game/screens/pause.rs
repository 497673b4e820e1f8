//! The menu at the table of either game.

use super::friends::shared_table::leave_button;
use super::help::{Page, ShowHelp};
use super::settings::aids;
use bevy::prelude::*;
use shell::{CloseDialog, Dialog, GoTo, Screen, ShowDialog, Switch};
use table::{Overlay, Table, overlay_intent};
use ui::{AddViews, El, Ui, column};

pub fn plugin(app: &mut App) {
    app.add_dialog(Dialog::Pause, |ui| {
        menu(ui, "overlay.switch", aids(ui), Page::Goal)
    })
    .add_dialog(Dialog::ZjhPause, |ui| {
        menu(
            ui,
            "zjh.overlay",
            ui.switch_setting("zjh.odds", Switch::ZjhOdds),
            Page::ZhaJinHua,
        )
    });
}

/// A shared table has no overlay, and does not wait.
fn menu(ui: &Ui, overlay: &str, switches: impl IntoIterator<Item = El>, help: Page) -> El {
    let is_shared = ui.get::<Table>().is_shared;
    let overlay = ui.switch(overlay, ui.get::<Overlay>().shown, overlay_intent(ui));
    let buttons = [
        ui.button("pause.resume").primary().sends(CloseDialog),
        ui.button("title.help").sends(ShowHelp(help)),
        ui.button("title.settings")
            .sends(ShowDialog(Dialog::Settings)),
        if is_shared {
            leave_button(ui)
        } else {
            ui.button("pause.main-menu").sends(GoTo(Screen::Title))
        }
        .quiet(),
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
