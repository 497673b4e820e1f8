//! The split overlay's switches: showing the bots' hands, and holding the bots to step through.

use super::begin::Begin;
use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.init_resource::<Debugger>()
        .add_observer(start_afresh)
        .add_observer(toggle_overlay)
        .add_observer(steer);
}

#[derive(Resource, Default)]
pub struct Debugger {
    pub shown: bool,
    /// Bots wait for `step`.
    pub held: bool,
    pub step: bool,
}

impl Debugger {
    pub fn is_holding(&self) -> bool {
        self.shown && self.held
    }
}

#[derive(Event, Clone)]
pub struct ToggleOverlay;

#[derive(Event, Clone)]
pub enum Steer {
    HoldOrResume,
    OneTurn,
}

fn start_afresh(intent: On<Begin>, mut debugger: ResMut<Debugger>) {
    *debugger = Debugger {
        shown: matches!(*intent, Begin::Watch),
        ..default()
    };
}

fn toggle_overlay(_: On<ToggleOverlay>, mut debugger: ResMut<Debugger>) {
    debugger.shown ^= true;
}

fn steer(intent: On<Steer>, mut debugger: ResMut<Debugger>) {
    match *intent {
        Steer::HoldOrResume => debugger.held ^= true,
        Steer::OneTurn => {
            debugger.held = true;
            debugger.step = true;
        }
    }
}
