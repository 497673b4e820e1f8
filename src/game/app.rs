//! The whole game, with or without a real window around it.

use bevy::prelude::*;
use shell::Launch;

pub fn build(app: &mut App, launch: Launch) {
    app.insert_resource(launch).add_plugins((
        shell::plugin,
        ui::plugin,
        table::plugin,
        screens::plugin,
    ));
}
