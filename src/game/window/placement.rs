//! Fits the window to its monitor, remembers where it was, and keeps it when the monitor goes.

use bevy::ecs::system::NonSendMarker;
use bevy::window::{Monitor, OnMonitor, PrimaryMonitor, WindowCreated, WindowMode, WindowResized};
use bevy::{prelude::*, winit::WINIT_WINDOWS};
use record::Store;
use record::{Placement, Stored};
use shell::{Clock, Storage};
use std::path::PathBuf;
use ui::STAGE;
use winit::dpi::PhysicalPosition;

/// Room for the window's frame and a task bar, in logical pixels. No system tells it beforehand.
const SURROUNDINGS: Vec2 = Vec2::new(16.0, 90.0);
pub const SMALLEST: Vec2 = Vec2::new(640.0, 360.0);

pub fn plugin(app: &mut App) {
    let storage = app.world().get_resource::<Storage>();
    let last = storage.and_then(|storage| storage.settled().placement());
    let folder = storage.map(|storage| storage.folder.clone());
    let has_changed = on_message::<WindowMoved>.or_eager(on_message::<WindowResized>);
    app.insert_resource(Latest {
        placement: last,
        folder,
    })
    .add_observer(outlive_the_monitor)
    .add_systems(First, move_again.run_if(resource_exists::<Corner>))
    .add_systems(PreUpdate, place.run_if(on_message::<WindowCreated>))
    .add_systems(Update, follow.run_if(has_changed));
}

#[derive(Resource)]
struct Latest {
    placement: Option<Placement>,
    folder: Option<PathBuf>,
}

/// Quitting from macOS's Dock, or logging out, runs no more systems.
impl Drop for Latest {
    fn drop(&mut self) {
        if let (Some(placement), Some(folder)) = (&self.placement, &self.folder) {
            Store::reader(folder).save_placement(placement);
        }
    }
}

/// Where the window that is about to be shown belongs.
#[derive(Resource)]
struct Corner(PhysicalPosition<i32>);

/// Bevy despawns a window along with the monitor that it is on, as when a laptop's lid is closed.
fn outlive_the_monitor(link: On<Insert, OnMonitor>, mut commands: Commands) {
    commands.entity(link.entity).try_remove::<OnMonitor>();
}

#[derive(Debug, PartialEq)]
struct Plan {
    /// `None` leaves it to the window manager.
    position: Option<IVec2>,
    size: Vec2,
    maximised: bool,
}

/// `monitors` has the main one first.
fn plan(last: Option<&Placement>, monitors: &[&Monitor]) -> Option<Plan> {
    let remembered = last.and_then(|last| {
        let is_same = |monitor: &&&Monitor| monitor.name.as_deref().unwrap_or("") == last.monitor;
        Some((last, *monitors.iter().find(is_same)?))
    });
    let monitor = remembered.map_or(*monitors.first()?, |(_, monitor)| monitor);
    let scale = monitor.scale_factor as f32;
    let whole = monitor.physical_size().as_vec2() / scale;
    let room = (whole - SURROUNDINGS).max(SMALLEST);
    let to_desktop = |logical: Vec2| monitor.physical_position + (logical * scale).as_ivec2();
    let Some((last, _)) = remembered else {
        let size = (STAGE * (room / STAGE).min_element().min(1.0)).round();
        return Some(Plan {
            // Windows would put it wherever its cascade has got to, perhaps partly off the screen.
            position: cfg!(windows).then(|| to_desktop((room - size) / 2.0)),
            size,
            maximised: size != STAGE,
        });
    };
    let size = Vec2::from(last.size.map(f32::from)).clamp(SMALLEST, room);
    let on_screen = |corner: [i32; 2]| {
        IVec2::from(corner).clamp(to_desktop(Vec2::ZERO), to_desktop(room - size))
    };
    Some(Plan {
        position: last.position.map(on_screen),
        size,
        maximised: last.maximised,
    })
}

fn place(
    window: Single<(Entity, &mut Window)>,
    monitors: Query<(&Monitor, Has<PrimaryMonitor>)>,
    latest: Res<Latest>,
    clock: Res<Clock>,
    mut commands: Commands,
    _main_thread: NonSendMarker,
) {
    let (entity, mut window) = window.into_inner();
    let mut monitors: Vec<_> = monitors.iter().collect();
    monitors.sort_by_key(|&(_, is_main)| !is_main);
    let monitors: Vec<&Monitor> = monitors.into_iter().map(|(monitor, _)| monitor).collect();
    window.visible = true;
    clock.stay_awake();
    let Some(plan) = plan(latest.placement.as_ref(), &monitors) else {
        return;
    };
    WINIT_WINDOWS.with_borrow(|all| {
        let Some(native) = all.get_window(entity) else {
            return;
        };
        // The move comes first, since it may change the scale.
        if let Some(corner) = plan.position {
            let corner = PhysicalPosition::new(corner.x, corner.y);
            native.set_outer_position(corner);
            if !plan.maximised {
                commands.insert_resource(Corner(corner));
            }
        }
        let size = (plan.size * native.scale_factor() as f32).as_uvec2();
        window.resolution.set_physical_resolution(size.x, size.y);
        // X11 ignores a wish to maximise a window that is hidden.
        if plan.maximised {
            native.set_visible(true);
            window.set_maximized(true);
        }
    });
}

/// As it shows a window, an X11 window manager puts it where it likes.
fn move_again(corner: Res<Corner>, mut commands: Commands, _main_thread: NonSendMarker) {
    WINIT_WINDOWS.with_borrow(|all| {
        for native in all.windows.values() {
            native.set_outer_position(corner.0);
        }
    });
    commands.remove_resource::<Corner>();
}

fn follow(
    window: Single<(Entity, &Window)>,
    mut latest: ResMut<Latest>,
    _main_thread: NonSendMarker,
) {
    let (entity, window) = *window;
    WINIT_WINDOWS.with_borrow(|all| {
        let native = all.get_window(entity)?;
        if window.mode != WindowMode::Windowed || native.is_minimized() == Some(true) {
            return None;
        }
        let mut now = Placement {
            version: Placement::VERSION,
            monitor: native.current_monitor()?.name().unwrap_or_default(),
            position: native.outer_position().ok().map(Into::into),
            size: window.size().to_array().map(|side| side.round() as u16),
            maximised: native.is_maximized(),
        };
        if let Some(before) = latest.placement.as_ref().filter(|_| now.maximised) {
            now.position = before.position;
            now.size = before.size;
        }
        latest.placement.replace(now)
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    fn full_hd(name: &str, left: i32, scale_factor: f64) -> Monitor {
        Monitor {
            name: Some(name.into()),
            physical_width: 1920,
            physical_height: 1080,
            physical_position: IVec2::new(left, 0),
            refresh_rate_millihertz: None,
            scale_factor,
            video_modes: Vec::new(),
        }
    }

    #[test]
    fn a_first_window_fits_at_every_scale() {
        for (scale, width, maximised) in [
            (1.0, 1280.0, false),
            (1.5, 1120.0, true),
            (2.0, 800.0, true),
        ] {
            let plan = plan(None, &[&full_hd("built-in", 0, scale)]).unwrap();
            assert_eq!((plan.size.x, plan.maximised), (width, maximised));
        }
    }

    #[test]
    fn a_stored_place_holds_while_its_monitor_is_there_and_never_leaves_it() {
        let samples =
            std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/formats/v1");
        let mut last = Store::reader(&samples).placement().unwrap();
        let (laptop, second) = (full_hd("built-in", 0, 1.0), full_hd("HDMI-1", 1920, 1.0));
        let as_it_was = plan(Some(&last), &[&laptop, &second]).unwrap();
        assert_eq!(as_it_was.position, Some(IVec2::new(2000, 60)));
        assert_eq!(as_it_was.size, Vec2::new(1000.0, 600.0));
        assert_eq!(plan(Some(&last), &[&laptop]), plan(None, &[&laptop]));

        last.position = Some([i32::MAX, i32::MIN]);
        last.size = [u16::MAX, 0];
        let pulled_in = plan(Some(&last), &[&laptop, &second]).unwrap();
        assert_eq!(pulled_in.position, Some(IVec2::new(1920, 0)));
        assert_eq!(pulled_in.size, Vec2::new(1904.0, 360.0));
    }

    #[test]
    fn the_window_outlives_its_monitor() {
        for is_guarded in [false, true] {
            let mut world = World::new();
            if is_guarded {
                world.add_observer(outlive_the_monitor);
            }
            let monitor = world.spawn(full_hd("lid", 0, 1.0)).id();
            let window = world.spawn((Window::default(), OnMonitor(monitor))).id();
            world.flush();
            world.despawn(monitor);
            assert_eq!(world.get_entity(window).is_ok(), is_guarded);
        }
    }
}
