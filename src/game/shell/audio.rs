//! Sound effects and music. With no audio device the game runs silent.

use super::{look::Look, schedule::GameScene, settings::Prefs};
use crate::content::{Blob, theme::Cue};
use bevy::{audio::Volume, platform::collections::HashMap, prelude::*};

pub fn plugin(app: &mut App) {
    app.add_message::<Sound>().init_resource::<Clips>();
    app.add_systems(
        Update,
        (
            clear_unplayed,
            play_effects,
            keep_music.run_if(resource_changed::<Look>),
        )
            .chain()
            .in_set(GameScene::Animate),
    );
}

#[derive(Message, Clone, Copy)]
pub struct Sound(pub Cue);

/// Each cue's clip, with the key of the file that it came from.
#[derive(Resource, Default)]
struct Clips(HashMap<u8, (u64, Handle<AudioSource>)>);

impl Clips {
    fn get(
        &mut self,
        cue: Cue,
        blob: &Blob,
        sources: &mut Assets<AudioSource>,
    ) -> Handle<AudioSource> {
        if self
            .0
            .get(&(cue as u8))
            .is_none_or(|clip| clip.0 != blob.key)
        {
            self.0.insert(
                cue as u8,
                (
                    blob.key,
                    sources.add(AudioSource {
                        bytes: blob.bytes.as_ref().into(),
                    }),
                ),
            );
        }
        self.0[&(cue as u8)].1.clone()
    }
}

#[derive(Component)]
pub(super) struct Effect;

#[derive(Component)]
struct Music(u64);

pub(super) fn volume(prefs: &Prefs, percent: u16) -> f32 {
    if prefs.muted {
        0.0
    } else {
        f32::from(percent) / 100.0
    }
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
    (mut clips, mut sources): (ResMut<Clips>, ResMut<Assets<AudioSource>>),
) {
    let volume = volume(&prefs, prefs.effects_volume);
    for &Sound(cue) in sounds.read().filter(|_| volume > 0.0) {
        if let Some(blob) = look.theme.sounds.get(&cue).and_then(|sound| sound.blob()) {
            let playback = PlaybackSettings::DESPAWN.with_volume(Volume::Linear(volume));
            commands.spawn((
                Name::new("sound"),
                Effect,
                AudioPlayer(clips.get(cue, blob, &mut sources)),
                playback,
            ));
        }
    }
}

fn keep_music(
    mut commands: Commands,
    playing: Option<Single<(Entity, &Music, Option<&mut AudioSink>)>>,
    (look, prefs): (Res<Look>, Res<Prefs>),
    (mut clips, mut sources): (ResMut<Clips>, ResMut<Assets<AudioSource>>),
) {
    let volume = volume(&prefs, prefs.music_volume);
    let wanted = look
        .theme
        .sounds
        .get(&Cue::Music)
        .and_then(|sound| sound.blob())
        .filter(|_| volume > 0.0);
    if let Some((entity, music, sink)) = playing.map(Single::into_inner) {
        if wanted.is_some_and(|blob| blob.key == music.0) {
            return sink
                .into_iter()
                .for_each(|mut sink| sink.set_volume(Volume::Linear(volume)));
        }
        commands.entity(entity).despawn();
    }
    if let Some(blob) = wanted {
        let playback = PlaybackSettings::LOOP.with_volume(Volume::Linear(volume));
        commands.spawn((
            Name::new("music"),
            Music(blob.key),
            AudioPlayer(clips.get(Cue::Music, blob, &mut sources)),
            playback,
        ));
    }
}
