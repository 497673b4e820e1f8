//! 残局: generated endgames, wins that the player missed, scenarios, and any position typed in.

mod campaign;
mod endless;
mod lists;
mod solver;

use super::registry::{AddMenuEntry, ScreenPlugin};
use crate::game::shell::{GoTo, Screen};
use crate::game::table::PUZZLES;
use crate::game::ui::{AddViews, El, Ui, column, row};
use bevy::prelude::*;

#[derive(Resource)]
struct ShowsCampaign(bool);

#[derive(Event, Clone)]
struct ShowCampaign(bool);

inventory::submit!(ScreenPlugin(module_path!(), plugin));

fn plugin(app: &mut App) {
    app.add_screen(PUZZLES, view)
        .add_menu_entry(10, "title.puzzles", "puzzle", GoTo(PUZZLES))
        .insert_resource(ShowsCampaign(true))
        .add_observer(|show: On<ShowCampaign>, mut shows: ResMut<ShowsCampaign>| shows.0 = show.0)
        .add_plugins((
            campaign::plugin,
            endless::plugin,
            lists::plugin,
            solver::plugin,
        ))
        .add_systems(OnEnter(PUZZLES), lists::find_missed_wins)
        .add_systems(OnExit(PUZZLES), (lists::stop, solver::stop));
}

fn view(ui: &Ui) -> El {
    let shows_campaign = ui.get::<ShowsCampaign>().0;
    let tab = |key: &str, is_campaign: bool| {
        ui.button(key)
            .lit(shows_campaign == is_campaign)
            .sends(ShowCampaign(is_campaign))
    };
    let tabs = row()
        .gap(8.0)
        .children(ui.finish([tab("puzzle.campaign", true), tab("puzzle.more", false)]));
    let body = if shows_campaign {
        campaign::view(ui)
    } else {
        more(ui)
    };
    ui.page(
        "title.puzzles",
        GoTo(Screen::TITLE),
        tabs,
        body.key(shows_campaign),
    )
}

fn more(ui: &Ui) -> El {
    let lists = [lists::missed_wins(ui), lists::scenarios(ui)];
    let to_play = column()
        .stretch()
        .grow()
        .gap(14.0)
        .child(endless::view(ui))
        .child(row().stretch().grow().gap(14.0).children(lists));
    row()
        .stretch()
        .gap(14.0)
        .children([to_play, solver::view(ui)])
}
