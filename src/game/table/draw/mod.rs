//! The views of the table. Each is drawn again only when what it shows has changed.

mod breakdown;
mod buttons;
mod concession;
mod effects;
mod footer;
mod help;
mod hud;
mod log;
mod outside;
mod overlay;
mod prompt;
mod readings;
mod result;
mod seats;
mod still;
mod ways_on;
mod wild;

pub use buttons::ROW_HEIGHT;
pub use effects::show_spectacle;
pub use hud::{common_tools, overlay_button, overlay_intent};
pub use result::{gain_plate, headline, result_panel};
pub use seats::portrait_at;
pub use still::{Picking, still_table};
pub use ways_on::{fairness, open_start_button, ready_button};

use super::cards::CARDS;
use super::pace::{Pace, Skip};
use super::selection::{DropSelection, Selection};
use bevy::{input::keyboard::Key, prelude::*};
use content::Blob;
use shell::Look;
use shell::Screen;
use ui::{AddViews, Control, ControlKind, El, Layer, Preload, Ui, row};

const SEATS: Layer = Layer(CARDS.0 - 1);
const LABELS: Layer = Layer(CARDS.0 + 1);
const CONTROLS: Layer = Layer(CARDS.0 + 2);
const PANELS: Layer = Layer(CARDS.0 + 3);
const EFFECTS: Layer = Layer(CARDS.0 + 4);
pub const RESULT: Layer = Layer(CARDS.0 + 5);
const TOOLS: Layer = Layer(CARDS.0 + 6);

pub fn plugin(app: &mut App) {
    app.add_screen_view(Screen::Table, Layer::PAGE, cloth)
        .add_screen_view(Screen::Table, SEATS, |ui| {
            seats::players(ui, &seats::live(ui))
        })
        .add_screen_view(Screen::Table, SEATS, |ui| hud::stakes(ui, &seats::live(ui)))
        .add_screen_view(Screen::Table, LABELS, |ui| {
            seats::labels(ui, &seats::live(ui))
        })
        .add_screen_view(Screen::Table, LABELS, |ui| {
            overlay::tags(ui, &seats::live(ui))
        })
        .add_screen_view(Screen::Table, CONTROLS, buttons::buttons)
        .add_screen_view(Screen::Table, CONTROLS, prompt::view)
        .add_screen_view(Screen::Table, PANELS, overlay::explanation)
        .add_screen_view(Screen::Table, PANELS, help::hints)
        .add_screen_view(Screen::Table, PANELS, help::guidance)
        .add_screen_view(Screen::Table, PANELS, hud::counter)
        .add_screen_view(Screen::Table, EFFECTS, effects::view)
        .add_screen_view(Screen::Table, EFFECTS, wild::draw)
        .add_screen_view(Screen::Table, PANELS, outside::log)
        .add_screen_view(Screen::Table, RESULT, result::view)
        .add_screen_view(Screen::Table, RESULT, outside::stall)
        .add_screen_view(Screen::Table, CONTROLS, footer::view)
        .add_screen_view(Screen::Table, TOOLS, seats::remark)
        .add_screen_view(Screen::Table, TOOLS, hud::tools)
        .add_plugins((readings::plugin, help::plugin, log::plugin, result::plugin))
        .add_systems(OnEnter(Screen::Table), preload_images);
}

/// The table itself. A click on it ends what is being shown, or drops the selection.
fn cloth(ui: &Ui) -> [El; 2] {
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
        let names = support::builtin::names_in(folder).into_iter();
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
