//! For tests and benchmarks that drive the real window from outside. Not a stable interface.

use bevy::{prelude::*, render::renderer::RenderDevice};
use serde_json::{Map, Value, json};
use shell::{Clock, GameScene, clock_plugin};
use std::{fs, io::Write, path::PathBuf, time::Instant};
use ui::{InputQueue, Reach};

/// Names a file that is rewritten after each frame with the controls and the text on screen.
const REPORT: &str = "DOUDIZHU_PROBE";
/// Opens a window with nothing in it, as the yardstick for start-up time and memory.
const EMPTY_WINDOW: &str = "DOUDIZHU_EMPTY_WINDOW";

#[derive(Resource)]
struct Probe {
    path: PathBuf,
    frames: u64,
    /// Frames in which a camera drew.
    drawn: u64,
    began: Instant,
    /// Gets a line for each frame: the milliseconds in the game's own systems.
    times: fs::File,
}

pub fn plugin(app: &mut App) {
    let Some(path) = std::env::var_os(REPORT).map(PathBuf::from) else {
        return;
    };
    let Ok(times) = fs::File::create(path.with_extension("times")) else {
        return;
    };
    app.insert_resource(Probe {
        path,
        frames: 0,
        drawn: 0,
        began: Instant::now(),
        times,
    })
    .add_systems(Update, start_timing.before(GameScene::Input))
    .add_systems(Update, stop_timing.after(GameScene::Animate))
    .add_systems(Last, (report, fail_on_request));
}

/// Returns false, and adds nothing, unless an empty window was asked for.
pub fn open_empty_window(app: &mut App) -> bool {
    if std::env::var_os(EMPTY_WINDOW).is_none() {
        return false;
    }
    let draw_once = (|clock: Res<Clock>| clock.stay_awake()).run_if(run_once);
    app.add_plugins(clock_plugin)
        .add_systems(Update, (draw_once, bevy::window::close_when_requested));
    app.world_mut().spawn(Camera2d);
    true
}

/// Failures that a test cannot cause from outside.
fn fail_on_request(keys: Res<ButtonInput<KeyCode>>, device: Res<RenderDevice>) {
    if keys.just_pressed(KeyCode::F7) {
        device.wgpu_device().destroy();
        // A real loss is reported at once, but this one only when the device is polled.
        device.poll(wgpu::PollType::wait_indefinitely()).ok();
    }
    if keys.just_pressed(KeyCode::F8) {
        std::thread::spawn(|| panic!("the probe was asked to panic on another thread"));
    }
    assert!(
        !keys.just_pressed(KeyCode::F9),
        "the probe was asked to panic"
    );
}

fn start_timing(mut probe: ResMut<Probe>) {
    probe.began = Instant::now();
}

fn stop_timing(probe: Res<Probe>) {
    let line = format!("{:.3}\n", probe.began.elapsed().as_secs_f64() * 1e3);
    (&probe.times).write_all(line.as_bytes()).ok();
}

fn report(
    mut probe: ResMut<Probe>,
    reach: Reach,
    texts: Query<&Text>,
    camera: Single<&Camera>,
    clock: Res<Clock>,
    input: Option<Res<InputQueue>>,
) {
    let mut controls = Map::new();
    for (entity, control) in reach.controls() {
        let area = reach.area(entity);
        // A card in a fan shows only its left edge.
        let share = if control.id.starts_with("card-") {
            0.125
        } else {
            0.5
        };
        let x = area.min.x + area.width() * share;
        let place = json!({"x": x as i32, "y": area.center().y as i32, "enabled": control.enabled});
        controls.insert(control.id.clone(), place);
    }
    probe.frames += 1;
    probe.drawn += u64::from(camera.is_active);
    let report = json!({
        "frames": probe.frames,
        "drawn": probe.drawn,
        "busy": clock.is_busy(),
        "presses": input.map_or(0, |input| input.presses),
        "controls": controls,
        "text": texts.iter().map(|text| text.as_str()).collect::<Value>(),
    });
    let draft = probe.path.with_extension("draft");
    if fs::write(&draft, report.to_string()).is_ok() {
        fs::rename(&draft, &probe.path).ok();
    }
}
