//! The table as Zha Jin Hua lays it out.

mod cards;
mod controls;
mod face_off;
mod log;
mod pot;
mod result;
mod seats;
mod steps;
pub(crate) mod view;

pub use cards::ZjhCard;
pub use log::betting_lines;
pub use seats::{faces, image_of, name_of, portrait_at};

use crate::draw::{common_tools, overlay_button};
use bevy::prelude::*;
use shell::{Dialog, Screen, ShowDialog};
use ui::{AddViews, El, Layer, Ui};

pub fn plugin(app: &mut App) {
    app.add_screen(Screen::ZjhTable, |ui| ui.backdrop(&ui.theme.table))
        .add_screen_view(Screen::ZjhTable, Layer(2), pot::chips)
        .add_screen_view(Screen::ZjhTable, Layer(3), pot::pot)
        .add_screen_view(Screen::ZjhTable, Layer(6), controls::odds_panel)
        .add_screen_view(Screen::ZjhTable, Layer(7), result::view)
        .add_screen_view(Screen::ZjhTable, Layer(8), controls::buttons)
        .add_screen_view(Screen::ZjhTable, Layer(8), controls::call_to_the_end)
        .add_screen_view(Screen::ZjhTable, Layer(9), face_off::view)
        .add_screen_view(Screen::ZjhTable, Layer(10), tools)
        .add_plugins((
            cards::plugin,
            controls::plugin,
            log::plugin,
            seats::plugin,
            steps::plugin,
        ));
}

fn tools(ui: &Ui) -> El {
    let log = ui
        .icon_button("log", "list", "log.title")
        .letter("g")
        .sends(ShowDialog(Dialog::ZjhLog));
    let buttons = [log].into_iter().chain(overlay_button(ui, "zjh.overlay"));
    common_tools(ui, Dialog::ZjhPause).children(ui.finish(buttons))
}
