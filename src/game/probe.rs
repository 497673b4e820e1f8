//! For tests and benchmarks that drive the real window from outside. Not a stable interface.

use super::ui::{Control, Pending, controls_in_reach};
use super::{GameScene, clock::Clock};
use bevy::prelude::*;
use serde_json::{Value, json};
use std::{fs::File, io::Write, path::PathBuf, time::Instant};

/// Names a file that is rewritten after each frame with the controls and the text on screen.
const REPORT: &str = "DOUDIZHU_PROBE";
/// Opens a window with nothing in it, as the yardstick for start-up time and memory.
pub const EMPTY_WINDOW: &str = "DOUDIZHU_EMPTY_WINDOW";

#[derive(Resource)]
struct Probe {
    path: PathBuf,
    frames: u64,
    began: Instant,
    /// Gets a line for each frame: the milliseconds in the game's own systems.
    times: File,
}

pub fn plugin(app: &mut App) {
    let Some(path) = std::env::var_os(REPORT).map(PathBuf::from) else {
        return;
    };
    let Ok(times) = File::create(path.with_extension("times")) else {
        return;
    };
    app.insert_resource(Probe {
        path,
        frames: 0,
        began: Instant::now(),
        times,
    });
    let begin = |mut probe: ResMut<Probe>| probe.began = Instant::now();
    let end = |probe: Res<Probe>| {
        let line = format!("{:.3}\n", probe.began.elapsed().as_secs_f64() * 1e3);
        (&probe.times).write_all(line.as_bytes()).ok();
    };
    app.add_systems(
        Update,
        (
            begin.before(GameScene::Input),
            end.after(GameScene::Animate),
        ),
    )
    .add_systems(Last, report);
}

pub fn empty_window(app: &mut App) {
    app.add_plugins((super::clock::plugin, plugin))
        .world_mut()
        .spawn(Camera2d);
    app.add_systems(
        Update,
        (|clock: Res<Clock>| clock.stay_awake()).run_if(run_once),
    );
}

fn report(world: &mut World) {
    let describe = |(control, area): (Control, Rect)| {
        // A card in a fan shows only its left edge.
        let x = if control.id.starts_with("card-") {
            area.min.x + area.width() / 8.0
        } else {
            area.center().x
        };
        (
            control.id,
            json!({"x": x as i32, "y": area.center().y as i32, "enabled": control.enabled}),
        )
    };
    let controls: serde_json::Map<String, Value> =
        controls_in_reach(world).into_iter().map(describe).collect();
    let text: Vec<String> = world
        .query::<&Text>()
        .iter(world)
        .map(|text| text.0.clone())
        .collect();
    let busy = world.resource::<Clock>().is_busy();
    let presses = world
        .get_resource::<Pending>()
        .map_or(0, |pending| pending.presses);
    let mut probe = world.resource_mut::<Probe>();
    probe.frames += 1;
    let report = json!({"frames": probe.frames, "busy": busy, "presses": presses, "controls": controls, "text": text});
    let draft = probe.path.with_extension("draft");
    std::fs::write(&draft, report.to_string())
        .and_then(|()| std::fs::rename(&draft, &probe.path))
        .ok();
}
