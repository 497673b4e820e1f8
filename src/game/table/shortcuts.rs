//! Turns that the person need not wait for: a pass chosen ahead, a pass with nothing to play, and a last hand.

use super::assist::Due;
use super::events::RoundBegan;
use super::observe::TableView;
use super::pace::{Pace, TurnTimer};
use super::selection::SelectAction;
use bevy::prelude::*;
use rules::Action;
use shell::{Clock, GameScene, Look, Prefs, Screen};

pub fn plugin(app: &mut App) {
    app.init_resource::<EarlyPass>()
        .add_observer(|_: On<RoundBegan>, mut early: ResMut<EarlyPass>| early.0 = None)
        .add_observer(toggle_early_pass)
        .add_systems(
            Update,
            take_the_turn
                .run_if(in_state(Screen::Table))
                .in_set(GameScene::Think),
        );
}

/// The index of the step that the person has chosen to pass on. Any other play makes it lapse.
#[derive(Resource, Default)]
pub struct EarlyPass(Option<usize>);

#[derive(Event, Clone)]
pub struct ToggleEarlyPass;

/// The index of the play that the person will have to answer, unless another comes first.
pub fn play_ahead(view: &TableView) -> Option<usize> {
    let (index, step) = view.observation.step_to_beat()?;
    let seat = view.observation.seat();
    let has_answered = view.observation.steps()[index..]
        .iter()
        .any(|step| step.seat == seat);
    (view.person_plays && step.seat != seat && !has_answered && !view.observation.has_ended())
        .then_some(index)
}

impl EarlyPass {
    pub fn holds(&self, view: &TableView) -> bool {
        self.0.is_some() && self.0 == play_ahead(view)
    }
}

fn toggle_early_pass(_: On<ToggleEarlyPass>, view: Res<TableView>, mut early: ResMut<EarlyPass>) {
    early.0 = play_ahead(&view).filter(|_| !early.holds(&view));
}

fn take_the_turn(
    view: Res<TableView>,
    early: Res<EarlyPass>,
    prefs: Res<Prefs>,
    (pace, timer): (Res<Pace>, Res<TurnTimer>),
    (clock, look): (Res<Clock>, Res<Look>),
    mut commands: Commands,
) {
    if !view.is_persons_turn() || !pace.is_ready() {
        return;
    }
    let pause = look.timings.bot_pause.0;
    let (action, wait) = match view.last_play {
        _ if early.holds(&view) => (Action::Pass, pause / 3.0),
        _ if view.must_pass && prefs.auto_pass && view.offers.shortcuts => (Action::Pass, pause),
        Some(play) if prefs.auto_finish && view.offers.shortcuts => (Action::Play(play), pause),
        _ => return,
    };
    if timer.has_run(wait, &clock) {
        if action != Action::Pass {
            commands.trigger(SelectAction(action));
        }
        commands.insert_resource(Due(view.turn, action));
        clock.stay_awake();
    }
}
