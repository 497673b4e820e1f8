//! A window that cannot be seen draws nothing. The game goes on beneath, waking only to take turns.

use super::clock::Clock;
use bevy::ecs::system::NonSendMarker;
use bevy::{prelude::*, window::WindowOccluded, winit::WINIT_WINDOWS};

pub fn plugin(app: &mut App) {
    app.init_resource::<Minimised>()
        .add_systems(PreUpdate, (notice_minimising, switch_camera).chain());
}

/// Also true of a window that is wholly covered.
#[derive(Resource, Default, PartialEq)]
pub struct Minimised(pub bool);

fn notice_minimising(
    mut occlusions: MessageReader<WindowOccluded>,
    mut is_covered: Local<bool>,
    window: Single<(Entity, &Window)>,
    mut minimised: ResMut<Minimised>,
    _main_thread: NonSendMarker,
) {
    if let Some(latest) = occlusions.read().last() {
        *is_covered = latest.occluded;
    }
    let (entity, window) = *window;
    // X11 and Windows send no event for it. Asking costs a trip to the display server, which a
    // window with the focus can spare itself.
    let is_iconified = !window.focused
        && WINIT_WINDOWS.with_borrow(|all| all.get_window(entity)?.is_minimized()) == Some(true);
    let has_no_area = window.physical_size().min_element() == 0;
    minimised.set_if_neq(Minimised(*is_covered || is_iconified || has_no_area));
}

fn switch_camera(minimised: Res<Minimised>, mut cameras: Query<&mut Camera>, clock: Res<Clock>) {
    if minimised.is_changed() {
        for mut camera in &mut cameras {
            camera.is_active = !minimised.0;
        }
        clock.stay_awake();
    }
}
