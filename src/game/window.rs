//! Opening the window, or saying plainly why that cannot be done.

use super::{app, probe, shell::Launch};
use anyhow::{Result, bail};
use bevy::render::{RenderPlugin, pipelined_rendering::PipelinedRenderingPlugin};
use bevy::winit::{UpdateMode, WINIT_WINDOWS, WinitSettings};
use bevy::{ecs::system::NonSendMarker, log::LogPlugin, prelude::*, window::WindowCreated};
use std::{env, panic, time::Duration};

const NO_DISPLAY: &str = "there is no display to open a window on. Run this from a desktop session (X11 or Wayland). \
                          The subcommands in --help work without one";
const NO_ADAPTER: &str = "no graphics adapter was found. Install your graphics card's Vulkan or OpenGL driver; \
                          on Debian and Ubuntu, `sudo apt install mesa-vulkan-drivers libvulkan1` also brings a software one";

pub fn run(launch: Launch) -> Result<bool> {
    let needs_variable = cfg!(all(unix, not(target_os = "macos")));
    if needs_variable
        && ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
            .iter()
            .all(|name| env::var_os(name).is_none_or(|value| value.is_empty()))
    {
        bail!(NO_DISPLAY);
    }
    let backends = wgpu::Backends::from_env().unwrap_or(wgpu::Backends::all());
    let has_adapter = |backends: wgpu::Backends| {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            backends,
            ..wgpu::InstanceDescriptor::new_without_display_handle()
        });
        bevy::tasks::block_on(instance.request_adapter(&default())).is_ok()
    };
    // OpenGL is slow to start, so it is only tried when nothing better is there.
    let Some(backends) = [backends & wgpu::Backends::PRIMARY, backends]
        .into_iter()
        .find(|&backends| has_adapter(backends))
    else {
        bail!(NO_ADAPTER);
    };

    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    give_back_large_blocks();
    let mut app = App::new();
    // The windowing library panics when the display refuses it or a system library is missing.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let opened = panic::catch_unwind(panic::AssertUnwindSafe(|| add_engine(&mut app, backends)));
    panic::set_hook(usual_hook);
    if let Err(cause) = opened {
        let cause = cause
            .downcast_ref::<String>()
            .map_or("", |cause| cause.rsplit("error: ").next().unwrap_or(cause));
        bail!("{NO_DISPLAY} ({})", cause.trim_end_matches([' ', '}', ')']));
    }
    app.add_systems(Update, set_icon.run_if(on_message::<WindowCreated>));
    if env::var_os(probe::EMPTY_WINDOW).is_some() {
        probe::empty_window(&mut app);
        app.add_systems(Update, bevy::window::close_when_requested);
    } else {
        app::build(&mut app, launch);
    }
    Ok(app.run().is_success())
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
    let image =
        crate::content::Blob::builtin("images/icon.png").and_then(|icon| icon.decode(1).ok());
    let icon = image.and_then(|image| {
        winit::window::Icon::from_rgba(image.to_vec(), image.width(), image.height()).ok()
    });
    WINIT_WINDOWS.with_borrow(|all| {
        all.windows
            .values()
            .for_each(|window| window.set_window_icon(icon.clone()))
    });
}

fn add_engine(app: &mut App, backends: wgpu::Backends) {
    let resize_constraints = WindowResizeConstraints {
        min_width: 640.0,
        min_height: 360.0,
        ..default()
    };
    let window = Window {
        title: "Dou Dizhu".into(),
        name: Some("doudizhu".into()),
        resolution: (1280, 720).into(),
        resize_constraints,
        ..default()
    };
    let render_creation = bevy::render::settings::WgpuSettings {
        backends: Some(backends),
        memory_hints: wgpu::MemoryHints::MemoryUsage,
        ..default()
    }
    .into();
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
                ..default()
            })
            // Frames are drawn on demand, so each must be complete and shown before the loop sleeps.
            .set(RenderPlugin {
                render_creation,
                synchronous_pipeline_compilation: true,
                ..default()
            })
            .disable::<PipelinedRenderingPlugin>(),
    );
    let on_demand = UpdateMode::reactive_low_power(Duration::from_secs(3600));
    app.insert_resource(WinitSettings {
        focused_mode: on_demand,
        unfocused_mode: on_demand,
    });
}
