//! What the command line asked for.

use crate::rules::{Rng, seeded_rng};
use bevy::prelude::*;
use std::path::PathBuf;

pub fn plugin(app: &mut App) {
    let seed = app.world().resource::<Launch>().seed;
    app.insert_resource(TableRng(seeded_rng(seed.unwrap_or_else(rand::random), 0)));
}

#[derive(Resource, Clone, Default)]
pub struct Launch {
    /// Mod folders given with `--mod`.
    pub mods: Vec<PathBuf>,
    pub data_folder: PathBuf,
    pub seed: Option<u64>,
    pub language: Option<String>,
    pub rules: Option<String>,
    /// Opens the Split Lab with this text.
    pub lab_hand: Option<String>,
}

/// The source of every deal and every bot's seed.
#[derive(Resource, Deref, DerefMut)]
pub struct TableRng(pub Rng);
