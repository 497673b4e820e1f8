//! Zha Jin Hua: the table, the quick duel, and the choices before them.

mod controls;
mod duel;
mod face_off;
mod log;
mod seats;
mod setup;
mod shared;
mod sitting;
mod table;
mod turns;

pub use seats::{image_of_player, portrait_at};
pub use sitting::ZJH_TABLE;
#[cfg(test)]
pub use sitting::{Sitting, ZjhBegin};

use super::registry::ScreenPlugin;
use bevy::prelude::*;

inventory::submit!(ScreenPlugin(module_path!(), plugin));

fn plugin(app: &mut App) {
    app.add_plugins((
        duel::plugin,
        log::plugin,
        setup::plugin,
        shared::plugin,
        sitting::plugin,
        table::plugin,
        turns::plugin,
    ));
}
