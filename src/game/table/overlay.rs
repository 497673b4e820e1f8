//! The split overlay's switches: showing the bots' hands, and holding the bots to step through.

use super::begin::Begin;
use super::exits::DebugRound;
use super::state::{Mode, RoundBegan, Table};
use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.init_resource::<Overlay>()
        .add_observer(start_afresh)
        .add_observer(hide_among_friends)
        .add_observer(toggle_overlay)
        .add_observer(steer)
        .add_observer(open_debugger);
}

#[derive(Resource, Default)]
pub struct Overlay {
    pub shown: bool,
    /// Bots wait for `step`.
    pub held: bool,
    pub step: bool,
    /// Whether the lines that pass to and from outside bots are on show.
    pub log: bool,
}

impl Overlay {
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
    ToggleLog,
}

#[derive(Event, Clone)]
pub struct OpenDebugger;

fn start_afresh(intent: On<Begin>, mut overlay: ResMut<Overlay>) {
    *overlay = Overlay {
        shown: matches!(*intent, Begin::Watch),
        ..default()
    };
}

fn hide_among_friends(_: On<RoundBegan>, table: Res<Table>, mut overlay: ResMut<Overlay>) {
    if table.mode == Mode::Friends {
        *overlay = Overlay::default();
    }
}

fn toggle_overlay(_: On<ToggleOverlay>, mut overlay: ResMut<Overlay>) {
    overlay.shown ^= true;
}

fn steer(intent: On<Steer>, mut overlay: ResMut<Overlay>) {
    match *intent {
        Steer::HoldOrResume => overlay.held ^= true,
        Steer::ToggleLog => overlay.log ^= true,
        Steer::OneTurn => {
            overlay.held = true;
            overlay.step = true;
        }
    }
}

fn open_debugger(_: On<OpenDebugger>, mut table: ResMut<Table>, mut commands: Commands) {
    let viewer = table.viewer;
    if let Ok(round) = table.game.open_round(viewer) {
        let players = table
            .game
            .players()
            .iter()
            .map(|it| it.id.clone())
            .collect();
        commands.trigger(DebugRound {
            steps: round.steps().len(),
            round,
            players,
        });
    }
}
