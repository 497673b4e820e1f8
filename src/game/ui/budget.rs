//! How long a frame may spend before views that can wait are left for the next one.
//!
//! A bot's play outdates a dozen views at once. Nobody sees them follow a few frames apart, but
//! the answer to a press, a new screen and a new look are always drawn whole.

use super::pacing::InputQueue;
use bevy::prelude::*;
use shell::{GameScene, Screen};
use std::time::{Duration, Instant};

/// No view is started once the game's systems have run this long in a frame.
const TIME_TO_START_VIEWS: Duration = Duration::from_micros(500);
/// However slow the machine, a view is this many frames late at most.
pub const MOST_FRAMES_LATE: u8 = 6;

pub fn plugin(app: &mut App) {
    app.insert_resource(ViewBudget(TIME_TO_START_VIEWS))
        .init_resource::<ViewDeadline>()
        .add_systems(Update, set_deadline.before(GameScene::Input));
}

#[derive(Resource)]
pub struct ViewBudget(pub Duration);

/// `None` in a frame that must draw everything.
#[derive(Resource, Default, Clone, Copy)]
pub struct ViewDeadline(Option<Instant>);

impl ViewDeadline {
    pub fn has_passed(self) -> bool {
        self.0.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

fn set_deadline(
    budget: Res<ViewBudget>,
    input: Res<InputQueue>,
    screen: Res<State<Screen>>,
    mut deadline: ResMut<ViewDeadline>,
) {
    let can_wait = input.is_quiet() && !screen.is_changed();
    deadline.0 = Instant::now().checked_add(budget.0).filter(|_| can_wait);
}
