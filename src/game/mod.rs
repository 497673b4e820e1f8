//! The window. This is the only module that uses Bevy, and no rule of either game lives in it.

mod audio;
mod clock;
mod job;
mod launch;
mod look;
mod mods;
mod notices;
mod probe;
mod scene;
mod screens;
mod storage;
#[cfg(test)]
mod tests;
mod ui;

pub use launch::{Launch, run};

use crate::rules::Rng;
use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};

/// The order of everything in a frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum GameScene {
    Input,
    Load,
    Deal,
    Turn,
    NpcSplit,
    Think,
    Layout,
    Animate,
}

/// The source of every deal and every bot's seed.
#[derive(Resource, Deref, DerefMut)]
struct TableRng(Rng);

/// The whole game, with or without a real window around it.
fn build(app: &mut App, launch: Launch) {
    use GameScene::*;
    // The sets run one after another and are short, so handing them to other threads would cost more than they do.
    app.edit_schedule(Update, |schedule| {
        _ = schedule.set_executor(SingleThreadedExecutor::new())
    });
    app.configure_sets(
        Update,
        (Input, Load, Deal, Turn, NpcSplit, Think, Layout, Animate).chain(),
    );
    app.insert_resource(TableRng(crate::rules::seeded_rng(
        launch.seed.unwrap_or_else(rand::random),
        0,
    )));
    app.insert_resource(launch);
    app.add_plugins((
        clock::plugin,
        ui::plugin,
        notices::plugin,
        storage::plugin,
        mods::plugin,
        look::plugin,
    ));
    app.add_plugins((audio::plugin, scene::plugin, screens::plugin, probe::plugin));
}
