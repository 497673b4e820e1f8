//! The views of the table. Each is drawn again only when what it shows has changed.

mod buttons;
mod concession;
mod effects;
mod footer;
mod help;
mod hud;
mod log;
mod lost;
mod outside;
mod overlay;
mod prompt;
mod readings;
mod result;
mod seats;
mod still;
mod wild;

pub use effects::show_spectacle;
pub use hud::{common_tools, overlay_intent};
pub use result::{fairness, open_start_button, ready_button};
pub use seats::portrait_at;
pub use still::{Picking, still_table};

use super::cards::CARDS;
use super::pace::{Pace, Skip};
use super::selection::{DropSelection, Selection};
use super::state::TABLE;
use crate::content::Blob;
use crate::game::shell::Look;
use crate::game::ui::{AddViews, Control, ControlKind, El, Layer, Preload, Ui, row};
use bevy::{input::keyboard::Key, prelude::*};

const SEATS: Layer = Layer(CARDS.0 - 1);
const LABELS: Layer = Layer(CARDS.0 + 1);
const CONTROLS: Layer = Layer(CARDS.0 + 2);
const PANELS: Layer = Layer(CARDS.0 + 3);
const EFFECTS: Layer = Layer(CARDS.0 + 4);
const RESULT: Layer = Layer(CARDS.0 + 5);
const TOOLS: Layer = Layer(CARDS.0 + 6);

pub fn plugin(app: &mut App) {
    app.add_screen_view(TABLE, Layer::PAGE, felt)
        .add_screen_view(TABLE, SEATS, |ui| seats::players(ui, &seats::live(ui)))
        .add_screen_view(TABLE, SEATS, |ui| hud::stakes(ui, &seats::live(ui)))
        .add_screen_view(TABLE, LABELS, |ui| seats::labels(ui, &seats::live(ui)))
        .add_screen_view(TABLE, LABELS, |ui| overlay::tags(ui, &seats::live(ui)))
        .add_screen_view(TABLE, CONTROLS, buttons::buttons)
        .add_screen_view(TABLE, CONTROLS, prompt::view)
        .add_screen_view(TABLE, PANELS, overlay::explanation)
        .add_screen_view(TABLE, PANELS, help::hints)
        .add_screen_view(TABLE, PANELS, help::guidance)
        .add_screen_view(TABLE, PANELS, hud::counter)
        .add_screen_view(TABLE, EFFECTS, effects::view)
        .add_screen_view(TABLE, EFFECTS, wild::draw)
        .add_screen_view(TABLE, PANELS, outside::log)
        .add_screen_view(TABLE, RESULT, result::view)
        .add_screen_view(TABLE, RESULT, outside::stall)
        .add_screen_view(TABLE, RESULT, lost::view)
        .add_screen_view(TABLE, CONTROLS, footer::view)
        .add_screen_view(TABLE, TOOLS, seats::remark)
        .add_screen_view(TABLE, TOOLS, hud::tools)
        .add_plugins((readings::plugin, help::plugin, log::plugin, result::plugin))
        .add_systems(OnEnter(TABLE), preload_images);
}

/// The table itself. A click on it ends what is being shown, or drops the selection.
fn felt(ui: &Ui) -> [El; 2] {
    let surface = Control::new("table", ui.say("title.name")).of_kind(ControlKind::Surface);
    let control = if !ui.get::<Pace>().is_ready() {
        surface.hotkey(Key::Enter).hotkey(Key::Space).sends(Skip)
    } else if ui.get::<Selection>().0.is_empty() {
        surface
    } else {
        surface.sends(DropSelection)
    };
    [ui.backdrop(&ui.theme.table), row().cover().control(control)]
}

/// What first appears in the middle of a round.
fn preload_images(look: Res<Look>, mut commands: Commands) {
    let in_folder = |folder: &'static str| {
        let names = crate::builtin::names_in(folder).into_iter();
        names.filter_map(move |name| Blob::builtin(&format!("{folder}/{name}")))
    };
    let themed = look
        .theme
        .pictures()
        .into_iter()
        .filter(|blob| !blob.name.starts_with("images/tables/"))
        .cloned();
    let built_in = [
        "images/suits",
        "images/badges",
        "images/icons",
        "images/effects",
    ]
    .map(in_folder);
    commands.trigger(Preload(
        themed.chain(built_in.into_iter().flatten()).collect(),
    ));
}
