//! Playing with friends: getting together, the lobby, and what a shared table adds to either game's.

mod at_table;
mod chat;
mod lobby;
mod meeting;
mod options;

use super::registry::{AddMenuEntry, ScreenPlugin};
use crate::game::shell::{FRIENDS, GoTo};
use bevy::prelude::*;

inventory::submit!(ScreenPlugin(module_path!(), plugin));

fn plugin(app: &mut App) {
    app.add_plugins((
        meeting::plugin,
        lobby::plugin,
        chat::plugin,
        at_table::plugin,
    ))
    .add_menu_entry(-2, "friends.title", "people", GoTo(FRIENDS));
}
