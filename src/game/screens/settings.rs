//! Settings. Each is applied at once and remembered.

use super::own_bots::OWN_BOTS;
use super::registry::{AddMenuEntry, ScreenPlugin};
use crate::game::shell::{CloseDialog, Dialog, Number, ShowDialog, Switch};
use crate::game::ui::{AddViews, El, Ui, column, row};
use bevy::prelude::*;

pub const SETTINGS: Dialog = Dialog("settings");

const VOLUMES: &[u16] = &[0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100];
const SCALES: &[u16] = &[60, 70, 80, 90, 100];
const SPEEDS: &[u16] = &[50, 75, 100, 150, 200, 400];

inventory::submit!(ScreenPlugin(module_path!(), plugin));

fn plugin(app: &mut App) {
    app.add_dialog(SETTINGS, view).add_menu_entry(
        60,
        "title.settings",
        "gear",
        ShowDialog(SETTINGS),
    );
}

/// The help at the Dou Dizhu table, which its pause menu has too.
pub fn aids(ui: &Ui) -> [El; 3] {
    [
        ui.switch_setting("settings.counter", Switch::CardCounter),
        ui.switch_setting("settings.auto-pass", Switch::AutoPass),
        ui.switch_setting("settings.tutor", Switch::Tutor),
    ]
}

fn view(ui: &Ui) -> El {
    let display = column().stretch().grow().children([
        ui.heading("settings.display"),
        ui.setting("settings.language", ui.language_picker()),
        ui.theme_setting(),
        ui.number_setting("settings.scale", Number::InterfaceScale, SCALES, "%"),
        ui.number_setting("settings.speed", Number::AnimationSpeed, SPEEDS, "%"),
        ui.switch_setting("settings.reduced-motion", Switch::ReducedMotion),
        ui.switch_setting("settings.full-screen", Switch::FullScreen),
    ]);
    let sound = column().stretch().grow().children([
        ui.heading("settings.sound-and-help"),
        ui.number_setting("settings.effects", Number::EffectsVolume, VOLUMES, "%"),
        ui.number_setting("settings.music", Number::MusicVolume, VOLUMES, "%"),
        ui.switch_setting("table.mute", Switch::Muted),
    ]);
    let own_bots = ui
        .button("outside.title")
        .icon("robot")
        .quiet()
        .sends(ShowDialog(OWN_BOTS));
    let done = ui.button("common.done").primary().sends(CloseDialog);
    let body = column().stretch().gap(18.0).children([
        row()
            .start()
            .gap(56.0)
            .children([display, sound.children(aids(ui))]),
        row()
            .centre()
            .gap(16.0)
            .children([own_bots.finish(ui), done.finish(ui).w(180.0)]),
    ]);
    ui.dialog("title.settings", 980.0, CloseDialog, body)
}
