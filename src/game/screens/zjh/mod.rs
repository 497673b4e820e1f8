//! Before Zha Jin Hua: its choices, and the quick duel.

mod duel;
mod setup;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((duel::plugin, setup::plugin));
}
