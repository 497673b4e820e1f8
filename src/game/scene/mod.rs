//! The Dou Dizhu table. Systems submit actions to the round, and show the events that come back.

mod assist;
mod controls;
mod deal;
mod draw;
pub mod effects;
mod hand;
mod hud;
pub mod npc_split;
mod overlay;
mod places;
mod result;
mod seats;
pub mod table;
mod think;
mod turn;

pub use assist::tutor_dialog;
pub use controls::readings_dialog;
pub use deal::Pace;
pub use draw::{Sight, still_table, view};
pub use hand::Selection;
pub use hud::common_tools;
pub use overlay::{Debugger, toggle as toggle_overlay};
pub use table::{Mode, Table};

use super::screens::{Dialog, Screen};
use super::{GameScene, ui::Redraws};
use crate::rules::Seat;
use bevy::prelude::*;

/// The person always sits at the bottom.
pub const ME: Seat = Seat::Bottom;

pub fn plugin(app: &mut App) {
    use GameScene::*;
    for set in [Deal, Turn, NpcSplit, Think] {
        app.configure_sets(Update, set.run_if(in_state(Screen::Table)));
    }
    app.configure_sets(Update, (Deal, Think).run_if(resource_equals(Dialog::None)));
    app.add_plugins((
        deal::plugin,
        turn::plugin,
        npc_split::plugin,
        think::plugin,
        effects::plugin,
    ));
    app.init_resource::<Selection>()
        .init_resource::<Debugger>()
        .redraw_on::<Selection>()
        .redraw_on::<Table>();
}
