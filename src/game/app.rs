//! The whole game, with or without a real window around it.

use super::shell::{self, Launch};
use super::{probe, screens, table, ui};
use bevy::prelude::*;

pub fn build(app: &mut App, launch: Launch) {
    app.insert_resource(launch).add_plugins((
        shell::plugin,
        ui::plugin,
        table::plugin,
        screens::plugin,
        probe::plugin,
    ));
}
