//! Turns at the Zha Jin Hua table: the person's, the bots', and the pauses between them.

use super::sitting::{Show, Sitting, ZJH_TABLE, ZjhView};
use crate::content::{talk, theme::Cue};
use crate::game::shell::{Call, Clock, GameScene, Loaded, Look, Prefs, Sound, no_dialog};
use crate::net::Profile;
use crate::rules::Seat;
use crate::rules::zjh::{Action, Event as Happened, Observation, Step};
use crate::session::PERSON;
use bevy::prelude::*;

/// A face-off lasts this many of the theme's effects.
const FACE_OFF_EFFECTS: f32 = 1.8;
/// Once the person is out, the rest of the hand goes this much more quickly.
const PAUSE_WHEN_OUT: f32 = 0.4;

pub fn plugin(app: &mut App) {
    let systems = (
        end_face_off_when_due,
        let_bot_act.run_if(resource_exists::<Sitting>),
        call_for_the_person,
    )
        .chain()
        .run_if(in_state(ZJH_TABLE).and_then(no_dialog));
    app.add_observer(act)
        .add_observer(show_step)
        .add_observer(call_aloud)
        .add_observer(steer)
        .add_systems(
            Update,
            systems.after(GameScene::Turn).before(GameScene::Think),
        );
}

#[derive(Event, Clone)]
pub struct Act(pub Seat, pub Action);

#[derive(Event, Clone)]
pub enum Steer {
    ToggleOverlay,
    ToggleCallToTheEnd,
    ChooseRival(bool),
    EndFaceOff,
}

/// An action has been taken by the player with this id, and the person now observes this.
#[derive(Event)]
pub struct Stepped {
    pub step: Step,
    pub player: String,
    pub observation: Observation,
}

/// The one place where actions reach a match that is played here.
fn act(intent: On<Act>, sitting: Option<ResMut<Sitting>>, mut commands: Commands) {
    let Act(seat, action) = *intent;
    let Some(Sitting { game, viewer, .. }) = sitting.map(ResMut::into_inner) else {
        return;
    };
    let submitted = game.submit(seat, game.turn(), action);
    if let (Ok(&[Happened::Acted(step), ..]), Ok(observation)) =
        (submitted.as_deref(), game.observe(*viewer))
    {
        commands.trigger(Stepped {
            step,
            player: game.players()[seat].id.clone(),
            observation,
        });
    }
}

fn show_step(
    stepped: On<Stepped>,
    mut show: ResMut<Show>,
    clock: Res<Clock>,
    look: Res<Look>,
    mut sounds: MessageWriter<Sound>,
) {
    let Stepped {
        step, observation, ..
    } = stepped.event();
    let (action, viewer) = (step.action, observation.player);
    let is_compare = matches!(action, Action::Compare(_));
    let shown_for = if is_compare {
        FACE_OFF_EFFECTS * look.timings.effect.0
    } else {
        0.0
    };
    let haste = if observation.betting.players[viewer].playing {
        1.0
    } else {
        PAUSE_WHEN_OUT
    };
    // At a shared table the others do not wait for a face-off to end.
    show.face_off = is_compare
        .then_some((*step, clock.after(shown_for)))
        .or(show.face_off);
    show.next_action_at = clock.after(shown_for + haste * look.timings.bot_pause.0);
    show.choosing_rival = false;
    let has_won = observation
        .ending
        .as_ref()
        .is_some_and(|it| it.winnings[viewer] > 0);
    sounds.write(Sound(match action {
        Action::Compare(_) => Cue::Duel,
        _ if has_won => Cue::Win,
        Action::Look => Cue::Flip,
        Action::Call | Action::Raise(_) => Cue::Chips,
        Action::Fold => Cue::Pass,
    }));
    clock.stay_awake();
}

fn steer(intent: On<Steer>, mut show: ResMut<Show>, clock: Res<Clock>, look: Res<Look>) {
    match *intent {
        Steer::ToggleCallToTheEnd => show.calls_to_the_end ^= true,
        Steer::ToggleOverlay => show.overlay ^= true,
        Steer::ChooseRival(is_choosing) => show.choosing_rival = is_choosing,
        Steer::EndFaceOff => {
            show.face_off = None;
            show.next_action_at = clock.after(look.timings.bot_pause.0);
        }
    }
}

fn end_face_off_when_due(show: Res<Show>, clock: Res<Clock>, mut commands: Commands) {
    if show.face_off.is_some_and(|(_, until)| clock.reached(until)) {
        commands.trigger(Steer::EndFaceOff);
    }
}

/// A bot's whole decision is a count of 22,100 hands, some microseconds, so it needs no thread.
fn let_bot_act(
    sitting: Res<Sitting>,
    mut show: ResMut<Show>,
    clock: Res<Clock>,
    mut commands: Commands,
) {
    let is_bots_turn = show.face_off.is_none() && sitting.game.bot_to_act().is_some();
    if is_bots_turn
        && clock.reached(show.next_action_at)
        && let Some(mut asked) = sitting.game.bot_turn()
    {
        let view = asked.observation.view(asked.seat.index());
        let (action, reason) = asked.bot.decide(&view, &mut asked.rng);
        show.reasons[asked.seat] = Some(reason);
        commands.trigger(Act(asked.seat, action));
    }
}

fn call_for_the_person(
    view: Option<Res<ZjhView>>,
    show: Res<Show>,
    clock: Res<Clock>,
    mut commands: Commands,
) {
    let asked = view.as_ref().and_then(|view| {
        view.observation
            .turn()
            .filter(|&turn| turn == view.observation.player)
    });
    if let Some(person) = asked.filter(|_| show.calls_to_the_end && show.face_off.is_none())
        && clock.reached(show.next_action_at)
    {
        commands.trigger(Act(Seat::new(person), Action::Call));
    }
}

fn call_aloud(
    stepped: On<Stepped>,
    content: Res<Loaded>,
    prefs: Res<Prefs>,
    mut commands: Commands,
) {
    let speaker = match stepped.player.as_str() {
        PERSON => prefs.voice.into(),
        id => Profile::of_id(id).map_or(content.zjh_bots.or_default(id).speaker, |friend| {
            friend.voice.into()
        }),
    };
    commands.trigger(Call {
        speaker,
        name: talk::zjh_call(stepped.step.action).into(),
        is_warning: false,
    });
}
