//! The user's own programs as bots. They come from the command line and the settings, never from a mod.

use super::mods::{Loaded, Reload, TakeReload};
use super::{launch::Launch, schedule::GameScene, settings::Prefs};
use bevy::prelude::*;
use bots::outside::{Engine, Limits, Line};
use std::sync::Arc;

pub fn plugin(app: &mut App) {
    let has_news = resource_changed::<Prefs>.or_eager(resource_changed::<Loaded>);
    let seat = add_to_the_bots
        .run_if(has_news)
        .after(TakeReload)
        .in_set(Reload);
    app.init_resource::<Engines>()
        .init_resource::<EngineLogs>()
        .add_observer(restart)
        .add_systems(PreStartup, add_to_the_bots)
        .add_systems(Update, (seat, follow_logs).in_set(GameScene::Load));
}

/// They outlast a reload of the mods.
#[derive(Resource, Default)]
struct Engines(Vec<Arc<Engine>>);

impl Drop for Engines {
    fn drop(&mut self) {
        self.0.iter().for_each(|engine| engine.shut_down());
    }
}

/// Each program's name, and the last lines that passed between it and the game.
#[derive(Resource, Default)]
pub struct EngineLogs(pub Vec<(String, Vec<Line>)>);

/// Ends every program. Whatever waits for one asks again, as after an edit to a bot's file.
#[derive(Event, Clone)]
pub struct RestartBots;

fn limits(launch: &Launch, prefs: &Prefs) -> Limits {
    let seconds = launch
        .engine_seconds
        .or(prefs.engine_seconds.map(f32::from));
    let set_bytes = prefs
        .engine_line_megabytes
        .map(|megabytes| u32::from(megabytes) << 20);
    let line_bytes = launch.engine_line_bytes.or(set_bytes);
    Limits {
        seconds: seconds.unwrap_or(Limits::default().seconds),
        line_bytes: line_bytes.map_or(Limits::default().line_bytes, |bytes| bytes as usize),
    }
}

fn add_to_the_bots(
    launch: Res<Launch>,
    prefs: Res<Prefs>,
    mut engines: ResMut<Engines>,
    mut loaded: ResMut<Loaded>,
) {
    let limits = limits(&launch, &prefs);
    let mut wanted: Vec<Arc<Engine>> = Vec::new();
    for program in launch.engines.iter().chain(&prefs.engines) {
        let is_twin = wanted
            .iter()
            .any(|other| other.program.name == program.name);
        if is_twin || !loaded.is_free_for_engine(&program.name) {
            continue;
        }
        let running = engines
            .0
            .iter()
            .find(|it| it.program == *program && it.limits == limits);
        wanted.extend(
            running
                .cloned()
                .or_else(|| Engine::new(program.clone(), limits).ok().map(Arc::new)),
        );
    }
    if wanted
        .iter()
        .map(Arc::as_ptr)
        .eq(loaded.engines().iter().map(Arc::as_ptr))
    {
        return;
    }
    for old in engines
        .0
        .iter()
        .filter(|old| !wanted.iter().any(|kept| Arc::ptr_eq(kept, old)))
    {
        old.restart();
    }
    loaded.remove_engines();
    for engine in &wanted {
        loaded.add_engine(engine.clone());
    }
    engines.0 = wanted;
}

fn restart(_: On<RestartBots>, mut loaded: ResMut<Loaded>) {
    loaded.engines().iter().for_each(|engine| engine.restart());
    loaded.set_changed();
}

fn follow_logs(engines: Res<Engines>, mut logs: ResMut<EngineLogs>) {
    let shown = logs
        .0
        .iter()
        .map(|(name, lines)| (name, lines.last().map_or(0, |line| line.number)));
    if !shown.eq(engines
        .0
        .iter()
        .map(|it| (&it.program.name, it.lines_so_far())))
    {
        logs.0 = engines
            .0
            .iter()
            .map(|it| (it.program.name.clone(), it.lines()))
            .collect();
    }
}
