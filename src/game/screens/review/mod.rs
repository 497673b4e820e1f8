//! The replay of a round, with its graph and grades.

mod details;
mod graph;
mod state;

use super::registry::ScreenPlugin;
use crate::content::say;
use crate::game::shell::{CopyText, GoTo};
use crate::game::table::still_table;
use crate::game::ui::{AddViews, Button, El, Ui, column, row};
use bevy::prelude::*;
use state::{REVIEW, Reviewing, Steer};

/// Leaves room beside the table for the grades.
const ZOOM: f32 = 0.6875;

inventory::submit!(ScreenPlugin(module_path!(), plugin));

fn plugin(app: &mut App) {
    app.add_screen(REVIEW, view).add_plugins(state::plugin);
}

fn view(ui: &Ui) -> El {
    let reviewing = ui.get::<Reviewing>();
    let table = reviewing.scene.as_ref().map(|scene| {
        still_table(ui, scene)
            .zoomed(ZOOM)
            .clip()
            .border(1.5, ui.colours.panel_edge)
    });
    let main = column()
        .stretch()
        .spread()
        .children(table)
        .children([graph::view(ui, reviewing), transport(ui, reviewing)]);
    let next_mistake = reviewing.next_mistake();
    let actions = [
        ui.button("review.next-mistake")
            .icon("warning")
            .primary()
            .enabled(next_mistake.is_some())
            .sends(Steer::Seek(next_mistake.unwrap_or(0))),
        ui.button("review.play-on")
            .icon("play")
            .enabled(reviewing.can_play_on)
            .sends(Steer::PlayOn),
    ];
    let side = column()
        .stretch()
        .gap(10.0)
        .grow()
        .child(ui.panel(details::view(ui, reviewing)).grow().clip())
        .children(ui.finish(actions));
    let copy = reviewing.deal_code.clone().map(|code| {
        ui.labelled_button("result.copy-code", &code)
            .quiet()
            .small()
            .icon("copy")
            .sends(CopyText(code))
    });
    let debug = ui
        .button("debug.title")
        .icon("bug")
        .quiet()
        .small()
        .sends(Steer::Debug);
    let body = row().stretch().gap(16.0).children([main, side]);
    ui.page(
        "result.review",
        GoTo(reviewing.came_from),
        row()
            .gap(8.0)
            .children(ui.finish(copy.into_iter().chain([debug]))),
        body,
    )
}

fn transport(ui: &Ui, reviewing: &Reviewing) -> El {
    let steps = reviewing.steps();
    let switch = |key: &str, is_on: bool, icon_when_off: &'static str| {
        ui.button(key)
            .icon(if is_on { "check" } else { icon_when_off })
            .lit(is_on)
            .small()
    };
    let switches = [
        switch("review.open-hands", reviewing.open_hands, "eye").sends(Steer::ToggleOpenHands),
        switch("overlay.switch", reviewing.overlay, "flask")
            .letter("o")
            .sends(Steer::ToggleOverlay),
    ];
    let seekers = ui.transport("replay", reviewing.cursor, steps, Steer::Seek);
    row()
        .gap(8.0)
        .children(ui.finish(seekers.map(Button::small)))
        .child(
            ui.small(say!(
                ui.words,
                "review.step",
                step = reviewing.cursor,
                steps = steps
            ))
            .grow(),
        )
        .children(ui.finish(switches))
}
