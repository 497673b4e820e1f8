//! Zha Jin Hua: the table, the quick duel, and the choices before them.

mod controls;
mod duel;
mod session;
mod table;

pub use duel::view as duel_view;
pub use session::Session;
pub use table::view as table_view;

use super::settings::{choice, number, theme_picker};
use super::{
    Dialog, close_dialog, help, show,
    title::{Saved, replaces_save},
};
use crate::game::ui::*;
use crate::say;
use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins(session::plugin);
}

pub fn setup_view(ui: &Ui) -> El {
    let entry = ui.content.zjh_rules.or_default(&ui.prefs.zjh_rules);
    let rules = choice(
        ui,
        "zjh-rules",
        entry.name.get(ui.words),
        |content| content.zjh_rules.ids(),
        |it| &mut it.zjh_rules,
    );
    let about = say!(
        ui.words,
        "zjh.rules-about",
        chips = entry.rules.starting_chips,
        ante = entry.rules.ante,
        cap = entry.rules.stake_cap,
        rounds = entry.rules.round_cap
    );
    let portraits = session::line_up(ui.content, ui.prefs)
        .into_iter()
        .map(|id| {
            let bot = ui.content.zjh_bots.or_default(&id);
            column().gap(4.0).w(110.0).clip().children([
                picture(bot.portrait.blob(), 84.0, 84.0),
                ui.small(bot.name.get(ui.words)).one_line(),
            ])
        });
    let start = ui.button("setup.start").on_press(session::start);
    let mut buttons = vec![
        ui.button("title.help")
            .quiet()
            .icon("book")
            .on_press(show(Dialog::Help(help::ZJH_PAGE))),
        ui.button("zjh.duel").on_press(duel::open),
    ];
    match ui.get::<Saved>().zjh {
        true => buttons.extend([
            start,
            ui.button("title.continue")
                .icon("play")
                .primary()
                .on_press(session::resume),
        ]),
        false => buttons.push(start.icon("play").primary()),
    }
    let body = column().stretch().gap(8.0).children([
        row().centre().gap(10.0).children(portraits),
        number(ui, "zjh.opponents", "", &[1, 2, 3, 4, 5], |it| {
            &mut it.zjh_bots
        }),
        ui.setting("setup.rules", rules),
        ui.note(about),
        theme_picker(ui),
        row()
            .centre()
            .gap(12.0)
            .children(buttons.into_iter().map(|button| button.finish(ui))),
    ]);
    ui.dialog(
        "title.zjh",
        720.0,
        close_dialog,
        body.children(ui.get::<Saved>().zjh.then(|| replaces_save(ui))),
    )
}
