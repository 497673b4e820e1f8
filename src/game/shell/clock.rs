//! Time as deadlines. The window sleeps unless something moves, a deadline comes, or it is woken.

use bevy::time::{TimeSystems, TimeUpdateStrategy};
use bevy::winit::{EventLoopProxy, EventLoopProxyWrapper, WinitUserEvent};
use bevy::{prelude::*, window::RequestRedraw};
use std::panic::Location;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// Text and images settle a frame or two after the change that brought them.
const SETTLING_FRAMES: u8 = 3;
/// So that rounding never wakes the window just short of its deadline.
const MARGIN: Duration = Duration::from_millis(1);

pub fn plugin(app: &mut App) {
    let proxy = app.world().get_resource::<EventLoopProxyWrapper>();
    let waker = Waker(proxy.map(|proxy| (**proxy).clone()));
    app.insert_resource(Alarm::start(waker.clone()))
        .insert_resource(waker)
        .init_resource::<Clock>()
        .add_systems(First, read_the_time.before(TimeSystems))
        .add_systems(First, tick.after(TimeSystems))
        .add_systems(Last, (ask_for_frame, set_alarm));
}

#[derive(Resource, Default)]
pub struct Clock {
    /// Seconds since the game started.
    pub now: f64,
    wants: Mutex<Wants>,
}

/// What this frame has asked of the ones to come.
#[derive(Default)]
struct Wants {
    next_frame: bool,
    deadline: Option<f64>,
    reminder: Option<f64>,
    /// The last place that asked, for finding out what keeps the game from resting.
    asked_by: Option<&'static Location<'static>>,
}

impl Clock {
    pub fn after(&self, seconds: f32) -> f64 {
        self.now + f64::from(seconds)
    }

    /// Asks for another frame straight after this one.
    #[track_caller]
    pub fn stay_awake(&self) {
        self.ask().next_frame = true;
    }

    /// Whether the moment has come. If not, the window wakes for it.
    #[track_caller]
    pub fn reached(&self, deadline: f64) -> bool {
        if self.now < deadline {
            let earliest = &mut self.ask().deadline;
            *earliest = Some(earliest.map_or(deadline, |other| other.min(deadline)));
        }
        self.now >= deadline
    }

    /// As a deadline, for something that the player does not wait for.
    pub fn wake_in(&self, seconds: f32) {
        self.wants().reminder = Some(self.after(seconds));
    }

    /// Notes that another thread will wake the window.
    #[track_caller]
    pub fn expect_waking(&self) {
        drop(self.ask());
    }

    /// Whether anything is still to happen without the player.
    pub fn is_busy(&self) -> bool {
        self.busy_with().is_some()
    }

    pub fn busy_with(&self) -> Option<&'static Location<'static>> {
        self.wants().asked_by
    }

    pub fn wants_next_frame(&self) -> bool {
        self.wants().next_frame
    }

    #[track_caller]
    fn ask(&self) -> MutexGuard<'_, Wants> {
        let mut wants = self.wants();
        wants.asked_by = Some(Location::caller());
        wants
    }

    fn wants(&self) -> MutexGuard<'_, Wants> {
        self.wants.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Lets another thread ask for a frame.
#[derive(Resource, Clone)]
pub struct Waker(Option<EventLoopProxy<WinitUserEvent>>);

impl Waker {
    pub fn wake(&self) {
        if let Some(proxy) = &self.0 {
            // It fails only once the window has closed.
            proxy.send_event(WinitUserEvent::WakeUp).ok();
        }
    }
}

/// A thread that sleeps until the moment last sent to it, and then wakes the window.
#[derive(Resource)]
struct Alarm {
    moments: mpsc::Sender<Option<Instant>>,
    deadline: Option<f64>,
}

impl Alarm {
    fn start(waker: Waker) -> Alarm {
        let (moments, receiver) = mpsc::channel::<Option<Instant>>();
        std::thread::spawn(move || {
            let mut moment: Option<Instant> = None;
            loop {
                let left = |moment: Instant| moment.saturating_duration_since(Instant::now());
                match receiver.recv_timeout(moment.map_or(Duration::MAX, left)) {
                    Ok(next) => moment = next,
                    Err(RecvTimeoutError::Timeout) => {
                        moment = None;
                        waker.wake();
                    }
                    Err(RecvTimeoutError::Disconnected) => return,
                }
            }
        });
        Alarm {
            moments,
            deadline: None,
        }
    }
}

/// Bevy would use the moment at which the last frame ended, which after a sleep is long past.
fn read_the_time(mut strategy: ResMut<TimeUpdateStrategy>) {
    // Tests step the time themselves.
    if !matches!(*strategy, TimeUpdateStrategy::ManualDuration(_)) {
        *strategy = TimeUpdateStrategy::ManualInstant(Instant::now());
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
    mut frames_owed: Local<u8>,
) {
    *frames_owed = if clock.wants_next_frame() {
        SETTLING_FRAMES
    } else {
        frames_owed.saturating_sub(1)
    };
    if *frames_owed > 0 {
        redraw.write(RequestRedraw);
    }
}

fn set_alarm(clock: Res<Clock>, time: Res<Time<Real>>, mut alarm: ResMut<Alarm>) {
    let Wants {
        deadline, reminder, ..
    } = *clock.wants();
    let deadline = deadline.into_iter().chain(reminder).reduce(f64::min);
    if deadline == alarm.deadline {
        return;
    }
    alarm.deadline = deadline;
    let frame_began = time.last_update().unwrap_or_else(Instant::now);
    let moment =
        |deadline: f64| frame_began + Duration::from_secs_f64(deadline - clock.now) + MARGIN;
    alarm.moments.send(deadline.map(moment)).ok();
}
