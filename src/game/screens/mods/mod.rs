//! The Mods screen: list, order, install, pack and remove mods, and read their faults.

mod details;
mod gallery;
mod list;
mod sharing;
mod survey;

use super::registry::{AddMenuEntry, ScreenPlugin};
use crate::game::shell::{GoTo, Notices, Screen, Storage};
use crate::game::ui::{AddViews, El, Ui, row};
use bevy::prelude::*;
use sharing::Share;
use survey::MODS;

inventory::submit!(ScreenPlugin(module_path!(), plugin));

fn plugin(app: &mut App) {
    app.add_plugins((
        survey::plugin,
        list::plugin,
        sharing::plugin,
        gallery::plugin,
    ))
    .add_screen(MODS, view)
    .add_menu_entry(50, "title.mods", "box", GoTo(MODS))
    .add_systems(OnEnter(MODS), list_faults::<true>)
    .add_systems(OnExit(MODS), list_faults::<false>);
}

fn list_faults<const HERE: bool>(mut notices: ResMut<Notices>) {
    notices.faults_are_listed = HERE;
}

fn view(ui: &Ui) -> El {
    let tools = [
        ui.button("gallery.title")
            .quiet()
            .icon("eye")
            .sends(GoTo(gallery::GALLERY)),
        ui.button("mods.open-folder")
            .quiet()
            .sends(Share::Open(ui.get::<Storage>().mods_folder.clone())),
        ui.button("mods.new")
            .icon("box")
            .sends(list::Change::NewMod),
        ui.button("mods.install")
            .gold()
            .icon("down")
            .sends(Share::Choose),
    ];
    let panels = [
        ui.panel(list::view(ui)).w(500.0),
        ui.panel(details::view(ui)).grow(),
    ];
    let body = row().stretch().gap(16.0).children(panels);
    ui.page(
        "title.mods",
        GoTo(Screen::TITLE),
        row().gap(10.0).children(ui.finish(tools)),
        body,
    )
}
