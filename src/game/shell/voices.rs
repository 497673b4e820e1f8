//! Players' calls, one at a time. When play outruns the voices, calls are left out, never piled up.

use super::{audio::volume, speakers::Speakers};
use super::{clock::Clock, look::Look, schedule::GameScene, settings::Prefs};
use bevy::prelude::*;
use content::{Speaker, open_sound, talk};
use rand::seq::IndexedRandom;
use rodio::Source;
use std::collections::VecDeque;

/// A call that has waited this long would be about a play that has gone.
const PATIENCE: f32 = 0.7;
const WARNING_PATIENCE: f32 = 2.5;
/// Nothing wakes the window when a clip ends, so it looks this often while another waits.
const LOOK_AGAIN: f32 = 0.08;

pub fn plugin(app: &mut App) {
    app.init_resource::<Waiting>()
        .add_observer(queue)
        .add_systems(Update, speak.after(GameScene::Animate));
}

#[derive(Event, Clone)]
pub struct Call {
    pub speaker: Speaker,
    pub name: String,
    /// "One card left" is worth waiting for.
    pub is_warning: bool,
}

/// Each with the time at which it goes stale.
#[derive(Resource, Default)]
struct Waiting(VecDeque<(Call, f64)>);

impl Waiting {
    /// A new call takes the place of one of its kind that is still waiting.
    fn add(&mut self, call: Call, now: f64) {
        self.0
            .retain(|(other, _)| other.is_warning != call.is_warning);
        let patience = if call.is_warning {
            WARNING_PATIENCE
        } else {
            PATIENCE
        };
        self.0.push_back((call, now + f64::from(patience)));
    }

    fn next(&mut self, now: f64) -> Option<Call> {
        self.0.retain(|&(_, stale_at)| now < stale_at);
        self.0.pop_front().map(|(call, _)| call)
    }
}

fn queue(
    call: On<Call>,
    mut waiting: ResMut<Waiting>,
    prefs: Res<Prefs>,
    clock: Res<Clock>,
    speakers: Res<Speakers>,
) {
    if volume(&prefs, prefs.voice_volume) > 0.0 && speakers.are_connected() {
        waiting.add(call.event().clone(), clock.now);
    }
}

fn speak(
    mut waiting: ResMut<Waiting>,
    mut speaking: Local<Option<rodio::Player>>,
    (look, prefs, clock): (Res<Look>, Res<Prefs>, Res<Clock>),
    speakers: Res<Speakers>,
) {
    let next = speaking
        .as_ref()
        .is_none_or(rodio::Player::empty)
        .then(|| waiting.next(clock.now))
        .flatten();
    if waiting.0.iter().any(|&(_, stale_at)| clock.now < stale_at) {
        clock.reached(clock.after(LOOK_AGAIN));
    }
    let Some(Call { speaker, name, .. }) = next else {
        return;
    };
    if let Some(clip) = talk::clips(
        &look.theme,
        &look.replacements,
        &look.words,
        speaker.voice,
        &name,
    )
    .choose(&mut rand::rng())
        && let Ok(sound) = open_sound(clip.bytes().into())
    {
        let pitched = sound.speed(speaker.pitch.0 / 100.0);
        *speaking = Some(speakers.start(pitched, volume(&prefs, prefs.voice_volume)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn call(name: &str, is_warning: bool) -> Call {
        Call {
            speaker: default(),
            name: name.into(),
            is_warning,
        }
    }

    #[test]
    fn of_a_flood_of_calls_only_the_warning_and_the_latest_are_left_and_stale_ones_go() {
        let mut waiting = Waiting::default();
        for (name, is_warning) in [
            ("bomb", false),
            ("one-left", true),
            ("pass", false),
            ("rocket", false),
        ] {
            waiting.add(call(name, is_warning), 0.0);
        }
        assert_eq!(waiting.next(0.1).unwrap().name, "one-left");
        assert_eq!(waiting.next(0.2).unwrap().name, "rocket");
        waiting.add(call("pass", false), 1.0);
        assert!(waiting.next(2.0).is_none());
    }
}
