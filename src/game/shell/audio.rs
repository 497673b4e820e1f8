//! Sound effects and music. With no audio device the game runs silent.

use super::{look::Look, schedule::GameScene, settings::Prefs};
use crate::content::{Blob, open_sound, theme::Cue};
use bevy::audio::{AddAudioSource, AudioPlugin, Decodable, Volume};
use bevy::prelude::*;
use rand::seq::IndexedRandom;
use std::sync::Arc;

pub fn plugin(app: &mut App) {
    if app.is_plugin_added::<AudioPlugin>() {
        app.add_audio_source::<Playlist>();
    } else {
        app.init_asset::<Playlist>();
    }
    let systems = (
        clear_unplayed,
        play_effects,
        keep_music.run_if(resource_changed::<Look>),
    );
    app.add_message::<Sound>()
        .add_systems(Update, systems.chain().in_set(GameScene::Animate));
}

#[derive(Message, Clone, Copy)]
pub struct Sound(pub Cue);

#[derive(Component)]
pub(super) struct Effect;

/// With the keys of its tracks.
#[derive(Component)]
struct Music(Vec<u64>);

/// Tracks that follow one another for ever, with no frame needed between them.
#[derive(Asset, TypePath)]
struct Playlist(Vec<Arc<Blob>>);

impl Decodable for Playlist {
    type Decoder = Box<dyn rodio::Source + Send>;

    fn decoder(&self) -> Self::Decoder {
        let tracks = self.0.clone().into_iter().cycle();
        Box::new(rodio::source::from_iter(
            tracks.map_while(|track| open_sound(track.bytes().into()).ok()),
        ))
    }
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

/// A sound that got no sink in the frame it was made never will, and Bevy would keep it for ever.
fn clear_unplayed(
    mut commands: Commands,
    unplayed: Query<Entity, (With<Effect>, Without<AudioSink>)>,
) {
    unplayed
        .iter()
        .for_each(|entity| commands.entity(entity).despawn());
}

fn play_effects(
    mut commands: Commands,
    mut sounds: MessageReader<Sound>,
    (look, prefs): (Res<Look>, Res<Prefs>),
    mut sources: ResMut<Assets<AudioSource>>,
) {
    let volume = volume(&prefs, prefs.effects_volume);
    for &Sound(cue) in sounds.read().filter(|_| volume > 0.0) {
        if let Some(variant) = sounds_for(cue, &look).choose(&mut rand::rng()) {
            let source = sources.add(AudioSource {
                bytes: variant.bytes().into(),
            });
            let playback = PlaybackSettings::DESPAWN.with_volume(Volume::Linear(volume));
            commands.spawn((Name::new("sound"), Effect, AudioPlayer(source), playback));
        }
    }
}

fn keep_music(
    mut commands: Commands,
    playing: Option<Single<(Entity, &Music, Option<&mut AudioSink>)>>,
    (look, prefs): (Res<Look>, Res<Prefs>),
    mut playlists: ResMut<Assets<Playlist>>,
) {
    let volume = volume(&prefs, prefs.music_volume);
    let tracks = if volume > 0.0 {
        sounds_for(Cue::Music, &look)
    } else {
        Vec::new()
    };
    let keys: Vec<u64> = tracks.iter().map(|track| track.key).collect();
    if let Some((entity, music, sink)) = playing.map(Single::into_inner) {
        if music.0 == keys {
            return sink
                .into_iter()
                .for_each(|mut sink| sink.set_volume(Volume::Linear(volume)));
        }
        commands.entity(entity).despawn();
    }
    if !tracks.is_empty() {
        let playback = PlaybackSettings::ONCE.with_volume(Volume::Linear(volume));
        commands.spawn((
            Name::new("music"),
            Music(keys),
            AudioPlayer(playlists.add(Playlist(tracks))),
            playback,
        ));
    }
}
