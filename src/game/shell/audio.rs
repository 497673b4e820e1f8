//! Sound effects and music. With no audio device the game runs silent.

use super::visibility::Minimised;
use super::{look::Look, schedule::GameScene, settings::Prefs, speakers::Speakers};
use bevy::prelude::*;
use content::{Blob, open_sound, theme::Cue};
use rand::seq::IndexedRandom;
use std::sync::Arc;

pub fn plugin(app: &mut App) {
    let systems = (
        play_effects,
        keep_music.run_if(resource_changed::<Look>.or_eager(resource_changed::<Minimised>)),
    );
    app.add_message::<Sound>()
        .add_systems(Update, systems.chain().in_set(GameScene::Animate));
}

#[derive(Message, Clone, Copy)]
pub struct Sound(pub Cue);

struct Music {
    tracks: Vec<Arc<Blob>>,
    player: rodio::Player,
}

/// Tracks that follow one another for ever, with no frame needed between them.
fn playlist(tracks: Vec<Arc<Blob>>) -> impl rodio::Source + Send {
    let tracks = tracks.into_iter().cycle();
    rodio::source::from_iter(tracks.map_while(|track| open_sound(track.bytes().into()).ok()))
}

pub(super) fn volume(prefs: &Prefs, percent: u16) -> f32 {
    if prefs.muted {
        0.0
    } else {
        f32::from(percent) / 100.0
    }
}

fn sounds_for(cue: Cue, look: &Look) -> Vec<Arc<Blob>> {
    let named = look
        .theme
        .sounds
        .get(&cue)
        .into_iter()
        .flat_map(|sounds| &sounds.0);
    named
        .map(|sound| look.replacements.of(sound).clone())
        .collect()
}

fn play_effects(
    mut sounds: MessageReader<Sound>,
    (look, prefs): (Res<Look>, Res<Prefs>),
    speakers: Res<Speakers>,
) {
    let volume = volume(&prefs, prefs.effects_volume);
    for &Sound(cue) in sounds
        .read()
        .filter(|_| volume > 0.0 && speakers.are_connected())
    {
        if let Some(variant) = sounds_for(cue, &look).choose(&mut rand::rng())
            && let Ok(sound) = open_sound(variant.bytes().into())
        {
            speakers.start(sound, volume).detach();
        }
    }
}

fn keep_music(
    mut playing: Local<Option<Music>>,
    (look, prefs): (Res<Look>, Res<Prefs>),
    speakers: Res<Speakers>,
    minimised: Res<Minimised>,
) {
    let volume = volume(&prefs, prefs.music_volume);
    let tracks = sounds_for(Cue::Music, &look);
    match &*playing {
        _ if volume == 0.0 || tracks.is_empty() => *playing = None,
        Some(music) if music.tracks == tracks => music.player.set_volume(volume),
        _ => {
            let player = speakers.start(playlist(tracks.clone()), volume);
            *playing = Some(Music { tracks, player });
        }
    }
    match &*playing {
        Some(music) if minimised.0 => music.player.pause(),
        Some(music) => music.player.play(),
        None => {}
    }
    speakers.note_music(playing.is_some() && !minimised.0);
}
