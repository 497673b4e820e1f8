//! Opening the window, or saying plainly why that cannot be done.

mod endings;
mod graphics;
#[cfg(target_os = "macos")]
mod mac_menu;
mod placement;

use crate::app;
use anyhow::{Result, bail};
use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::log::{BoxedLayer, DEFAULT_FILTER, LogPlugin, tracing_subscriber};
use bevy::render::{RenderPlugin, pipelined_rendering::PipelinedRenderingPlugin};
use bevy::winit::{UpdateMode, WINIT_WINDOWS, WinitSettings};
use bevy::{ecs::system::NonSendMarker, prelude::*, window::WindowCreated};
use shell::Launch;
use std::{env, io, panic, time::Duration};
use support::{crash, text::problem};
use ui::STAGE;

pub fn has_display() -> bool {
    let is_set = |name: &str| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
            .into_iter()
            .any(is_set)
}

pub fn run(launch: Launch) -> Result<bool> {
    if !has_display() {
        bail!(problem!("start.no-display"));
    }
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    give_back_large_blocks();
    let mut app = App::new();
    // The windowing library panics when the display refuses it or a system library is missing.
    if let Err(cause) = crash::tolerating(|| add_engine(&mut app)) {
        let cause = cause.rsplit("error: ").next().unwrap_or(&cause);
        let cause = cause.trim_end_matches([' ', '}', ')']);
        bail!(problem!("start.display-refused", detail = cause));
    }
    let session = graphics::Session::of(&app)?;
    let play = || {
        #[cfg(feature = "dev")]
        let is_empty = crate::probe::open_empty_window(app.add_plugins(crate::probe::plugin));
        #[cfg(not(feature = "dev"))]
        let is_empty = false;
        if !is_empty {
            app::build(&mut app, launch);
            graphics::tell_of_restart(&mut app);
        }
        #[cfg(target_os = "macos")]
        app.add_plugins(mac_menu::plugin);
        app.add_plugins((endings::plugin, placement::plugin))
            .add_systems(Update, set_icon.run_if(on_message::<WindowCreated>));
        app.run()
    };
    // However it ends, the app is dropped, and that writes whatever is still unsaved.
    let exit = panic::catch_unwind(panic::AssertUnwindSafe(play));
    drop(app);
    if let Some(cause) = session.failure() {
        return session.restart(cause);
    }
    if let Some(panic) = crash::first_panic() {
        bail!(problem!("start.panic", detail = panic));
    }
    match exit {
        // Ctrl+C has a code of its own.
        Ok(AppExit::Error(code)) => std::process::exit(code.get().into()),
        other => Ok(other.is_ok()),
    }
}

/// Once it has seen a decoded image, glibc would otherwise keep freed blocks of that size for good.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code, reason = "the standard library has no call for this")]
fn give_back_large_blocks() {
    // SAFETY: it takes no pointer, and only sets how later blocks are allocated.
    unsafe { libc::mallopt(libc::M_MMAP_THRESHOLD, 1 << 20) };
    // SAFETY: the same.
    unsafe { libc::mallopt(libc::M_TRIM_THRESHOLD, 2 << 20) };
}

/// For X11 and Windows. Wayland finds the icon through the desktop entry.
fn set_icon(_main_thread: NonSendMarker) {
    let image = content::Blob::builtin("images/icon.png").and_then(|icon| icon.decode(1).ok());
    let icon = image.and_then(|image| {
        winit::window::Icon::from_rgba(image.to_vec(), image.width(), image.height()).ok()
    });
    WINIT_WINDOWS.with_borrow(|all| {
        all.windows
            .values()
            .for_each(|window| window.set_window_icon(icon.clone()))
    });
}

/// Takes the errors that Bevy and its libraries report.
struct LogFile;

impl io::Write for LogFile {
    fn write(&mut self, entry: &[u8]) -> io::Result<usize> {
        crash::log(&String::from_utf8_lossy(entry));
        Ok(entry.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn log_to_file(_: &mut App) -> Option<BoxedLayer> {
    let layer = tracing_subscriber::fmt::layer().with_ansi(false);
    Some(Box::new(layer.without_time().with_writer(|| LogFile)))
}

fn add_engine(app: &mut App) {
    let resize_constraints = WindowResizeConstraints {
        min_width: placement::SMALLEST.x,
        min_height: placement::SMALLEST.y,
        ..default()
    };
    let window = Window {
        title: "Dou Dizhu".into(),
        name: Some("doudizhu".into()),
        resolution: STAGE.as_uvec2().into(),
        // Until it has been fitted to its monitor.
        visible: false,
        resize_constraints,
        ..default()
    };
    app.add_plugins(
        DefaultPlugins
            .set(WindowPlugin {
                primary_window: Some(window),
                // The game first makes sure that everything is saved.
                close_when_requested: false,
                ..default()
            })
            .set(LogPlugin {
                level: bevy::log::Level::ERROR,
                // With no adapter, its complaints would bury the real cause.
                filter: format!("{DEFAULT_FILTER}bevy_render::extract_resource=off"),
                custom_layer: log_to_file,
                ..default()
            })
            .add_before::<RenderPlugin>(graphics::plugin)
            .disable::<RenderPlugin>()
            .disable::<TerminalCtrlCHandlerPlugin>()
            // Frames are drawn on demand, so each must be shown before the loop sleeps.
            .disable::<PipelinedRenderingPlugin>(),
    );
    let on_demand = UpdateMode::reactive_low_power(Duration::from_secs(3600));
    app.insert_resource(WinitSettings {
        focused_mode: on_demand,
        unfocused_mode: on_demand,
    });
}
