//! 残局: generated endgames, wins that the player missed, scenarios, and any position typed in.

mod endless;
mod lists;
mod solver;

use super::registry::{AddMenuEntry, ScreenPlugin};
use crate::game::shell::{GoTo, Screen};
use crate::game::ui::{AddViews, El, Ui, column, row};
use bevy::prelude::*;

const PUZZLES: Screen = Screen("puzzles");

inventory::submit!(ScreenPlugin(module_path!(), plugin));

fn plugin(app: &mut App) {
    app.add_screen(PUZZLES, view)
        .add_menu_entry(10, "title.puzzles", "puzzle", GoTo(PUZZLES))
        .add_plugins((endless::plugin, lists::plugin, solver::plugin))
        .add_systems(OnEnter(PUZZLES), lists::find_missed_wins)
        .add_systems(OnExit(PUZZLES), (lists::stop, solver::stop));
}

fn view(ui: &Ui) -> El {
    let lists = [lists::missed_wins(ui), lists::scenarios(ui)];
    let to_play = column()
        .stretch()
        .grow()
        .gap(14.0)
        .child(endless::view(ui))
        .child(row().stretch().grow().gap(14.0).children(lists));
    let body = row()
        .stretch()
        .gap(14.0)
        .children([to_play, solver::view(ui)]);
    ui.page("title.puzzles", GoTo(Screen::TITLE), row(), body)
}
