//! What the command line asked for.

use bevy::prelude::*;
use bots::outside::Program;
use record::Record;
use rules::{Deal, Rng, Round, seeded_rng};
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
    pub opening: Opening,
    /// These three come before the same in the settings.
    pub engines: Vec<Program>,
    pub engine_seconds: Option<f32>,
    pub engine_line_bytes: Option<u32>,
    /// For tests: it reaches no other computer, opens no other program, and makes no sound.
    pub is_confined: bool,
}

/// What is on screen first.
#[derive(Clone, Default)]
pub enum Opening {
    #[default]
    Title,
    /// The Split Lab, with this text.
    Lab(String),
    /// The debugger on a record, after this many steps.
    Replay(Box<(Record, Round)>, usize),
    /// The debugger on these bots, or the usual ones, playing this deal or a new one.
    Watch(Option<Deal>, Vec<String>),
}

/// The source of every deal and every bot's seed.
#[derive(Resource, Deref, DerefMut)]
pub struct TableRng(pub Rng);
