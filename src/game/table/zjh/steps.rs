//! Gives each action its sound, its call and its pause.

use super::view::ZjhView;
use crate::connection::Table;
use crate::events::RoundBegan;
use crate::events::Stepped;
use crate::pace::{Pace, TurnTimer};
use bevy::prelude::*;
use content::{talk, theme::Cue};
use rules::zjh::Action;
use shell::{Call, Clock, Loaded, Look, Prefs, Sound};

/// A face-off lasts this many of the theme's effects.
const FACE_OFF_EFFECTS: f32 = 1.8;
/// Once the person is out, the rest of the hand goes this much more quickly.
const PAUSE_WHEN_OUT: f32 = 0.4;

pub fn plugin(app: &mut App) {
    app.add_observer(sound_the_antes)
        .add_observer(pace_step)
        .add_observer(sound_step);
}

fn sound_the_antes(began: On<RoundBegan>, table: Res<Table>, mut sounds: MessageWriter<Sound>) {
    if began.has_new_cards && table.update().options.game.is_zha_jin_hua() {
        sounds.write(Sound(Cue::Chips));
    }
}

fn pace_step(
    stepped: On<Stepped>,
    view: Res<ZjhView>,
    (mut pace, mut timer): (ResMut<Pace>, ResMut<TurnTimer>),
    (clock, look): (Res<Clock>, Res<Look>),
) {
    let (step, observation) = (stepped.0, &view.observation);
    if let Action::Compare(_) = step.action {
        *pace = Pace::FaceOff {
            step,
            until: clock.after(FACE_OFF_EFFECTS * look.timings.effect.0),
        };
    }
    timer.began = clock.now;
    timer.bot_pauses = if observation.betting.players[observation.player].playing {
        1.0
    } else {
        PAUSE_WHEN_OUT
    };
    clock.stay_awake();
}

fn sound_step(
    stepped: On<Stepped>,
    (view, table): (Res<ZjhView>, Res<Table>),
    (content, prefs): (Res<Loaded>, Res<Prefs>),
    mut sounds: MessageWriter<Sound>,
    mut commands: Commands,
) {
    let (step, observation) = (stepped.0, &view.observation);
    let has_won = observation
        .ending
        .as_ref()
        .is_some_and(|it| it.winnings[observation.player] > 0);
    sounds.write(Sound(match step.action {
        Action::Compare(_) => Cue::Duel,
        _ if has_won => Cue::Win,
        Action::Look => Cue::Flip,
        Action::Call | Action::Raise(_) => Cue::Chips,
        Action::Fold => Cue::Pass,
    }));
    commands.trigger(Call {
        speaker: crate::talk::speaker(
            table.update().options.game,
            &view.players[step.player],
            &content,
            &prefs,
        ),
        name: talk::zjh_call(step.action).into(),
        is_warning: false,
    });
}
