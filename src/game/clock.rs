//! Time as deadlines. The window sleeps unless something asks for the next frame.

use bevy::winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent};
use bevy::{prelude::*, window::RequestRedraw};
use std::sync::atomic::{AtomicBool, Ordering};

pub fn plugin(app: &mut App) {
    let proxy = app
        .world()
        .get_resource::<EventLoopProxyWrapper>()
        .map(|proxy| (**proxy).clone());
    app.insert_resource(Waker(proxy))
        .init_resource::<Clock>()
        .add_systems(PreUpdate, tick)
        .add_systems(Last, ask_for_frame);
}

#[derive(Resource, Default)]
pub struct Clock {
    /// Seconds since the game started.
    pub now: f64,
    busy: AtomicBool,
}

impl Clock {
    pub fn after(&self, seconds: f32) -> f64 {
        self.now + f64::from(seconds)
    }

    /// Asks for another frame after this one.
    pub fn stay_awake(&self) {
        self.busy.store(true, Ordering::Relaxed);
    }

    /// Whether the moment has come. Until it has, frames keep coming.
    pub fn reached(&self, deadline: f64) -> bool {
        if self.now < deadline {
            self.stay_awake();
        }
        self.now >= deadline
    }

    pub fn is_busy(&self) -> bool {
        self.busy.load(Ordering::Relaxed)
    }
}

/// Lets another thread ask for a frame.
#[derive(Resource, Clone)]
pub struct Waker(Option<EventLoopProxy<WinitUserEvent>>);

impl Waker {
    pub fn wake(&self) {
        self.0
            .as_ref()
            .and_then(|proxy| proxy.send_event(WinitUserEvent::WakeUp).ok());
    }
}

fn tick(mut clock: ResMut<Clock>, time: Res<Time<Real>>) {
    *clock = Clock {
        now: time.elapsed_secs_f64(),
        ..default()
    };
}

fn ask_for_frame(
    clock: Res<Clock>,
    mut redraw: MessageWriter<RequestRedraw>,
    mut spare_frames: Local<u8>,
) {
    // Text and images settle a frame or two after the change that brought them.
    *spare_frames = if clock.is_busy() {
        3
    } else {
        spare_frames.saturating_sub(1)
    };
    if *spare_frames > 0 {
        redraw.write(RequestRedraw);
    }
}
