//! The Split Lab: step through the classic stages, and compare splits side by side.

mod compare;
mod entry;
mod export;
mod script;
mod stages;
mod state;
mod steps;
mod worst;

use super::menu::AddMenuEntry;
use bevy::prelude::*;
use content::say;
use export::SavePicture;
use rules::{Rank, Ranks};
use shell::Screen;
use shell::{CopyText, GoTo};
use state::{Lab, LabCommand, OpenLab, Splits, Tab};
use ui::{AddViews, El, Ui, column, row};

pub fn plugin(app: &mut App) {
    app.add_screen(Screen::Lab, view)
        .add_menu_entry(20, "title.lab", "flask", OpenLab(String::new()))
        .add_plugins((state::plugin, export::plugin));
}

fn view(ui: &Ui) -> El {
    let lab = ui.state::<Lab>();
    let splits = ui.state::<Splits>();
    let tabs = [
        ("lab.steps", Tab::Steps),
        ("lab.compare", Tab::Compare),
        ("lab.worst", Tab::WorstHands),
    ];
    let tabs = tabs.map(|(key, tab)| {
        ui.button(key)
            .lit(lab.tab == tab)
            .sends(LabCommand::Tab(tab))
    });
    let exports = [
        ui.button("lab.copy")
            .quiet()
            .icon("copy")
            .sends(CopyText(lab.hand.to_string())),
        ui.button("lab.save-picture")
            .quiet()
            .icon("camera")
            .sends(SavePicture),
    ];
    let wilds: Vec<Option<Rank>> = [None]
        .into_iter()
        .chain(Ranks::UP_TO_TWO.map(Some))
        .collect();
    let name = lab.wild.map_or_else(
        || ui.say("wild.none"),
        |wild| say!(ui.words, "wild.rank", rank = wild.face()),
    );
    let wild = ui.picker(
        "lab-wild",
        (lab.wild, &name),
        &wilds,
        86.0,
        LabCommand::Wild,
    );
    let tools = row()
        .gap(8.0)
        .children([wild, row().w(12.0)])
        .children(ui.finish(tabs))
        .child(row().w(20.0))
        .children(ui.finish(exports));
    let main = match lab.tab {
        Tab::Steps => steps::view(ui, lab, splits),
        Tab::Compare => compare::view(ui, lab, splits),
        Tab::WorstHands => worst::view(ui, lab),
    };
    let lower = [stages::view(ui, lab, splits), main.grow().key(lab.tab)];
    let body = column()
        .stretch()
        .gap(12.0)
        .child(entry::view(ui, lab))
        .child(row().stretch().grow().gap(12.0).children(lower));
    ui.page("title.lab", GoTo(lab.came_from), tools, body)
}
