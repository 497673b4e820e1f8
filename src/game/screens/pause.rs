//! The pause menu of both tables.

use super::{Dialog, Screen, close_dialog, help, settings::flag, show, to_title, zjh};
use crate::game::scene::{Debugger, toggle_overlay};
use crate::game::ui::*;

pub fn view(ui: &Ui, screen: Screen) -> El {
    let is_zjh = screen == Screen::ZjhTable;
    let switches = match is_zjh {
        true => vec![
            ui.switch(
                "zjh.overlay",
                ui.get::<zjh::Session>().overlay,
                edit(|session: &mut zjh::Session| session.overlay ^= true),
            ),
            flag(ui, "zjh.odds", |it| &mut it.zjh_odds),
        ],
        false => vec![
            ui.switch("overlay.switch", ui.get::<Debugger>().shown, toggle_overlay),
            flag(ui, "settings.counter", |it| &mut it.card_counter),
            flag(ui, "settings.auto-pass", |it| &mut it.auto_pass),
            flag(ui, "settings.tutor", |it| &mut it.tutor),
        ],
    };
    let buttons = [
        ui.button("pause.resume").primary().on_press(close_dialog),
        ui.button("title.help")
            .on_press(show(Dialog::Help(if is_zjh { help::ZJH_PAGE } else { 0 }))),
        ui.button("title.settings").on_press(show(Dialog::Settings)),
        ui.button("pause.main-menu").quiet().on_press(to_title),
    ];
    let body = column()
        .stretch()
        .gap(12.0)
        .child(column().stretch().children(switches))
        .children(buttons.map(|button| button.finish(ui)));
    ui.dialog("pause.title", 440.0, close_dialog, body)
}
