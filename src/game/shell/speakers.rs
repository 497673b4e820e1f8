//! The sound device. Everything plays into one mixer, which a thread keeps connected to the
//! system's default output, so that music goes on when headphones come and go.

use super::launch::Launch;
use bevy::prelude::*;
use rodio::cpal::traits::{DeviceTrait, HostTrait};
use rodio::cpal::{self, DeviceId, StreamError};
use rodio::mixer::{Mixer, MixerSource};
use rodio::{
    ChannelCount, DeviceSinkBuilder, MixerDeviceSink, Player, SampleRate, Source, math::nz,
};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::sync::{atomic::AtomicU32, mpsc};
use std::time::Duration;

const CHANNELS: ChannelCount = nz!(2);
const SAMPLE_RATE: SampleRate = nz!(48_000);
/// Samples taken from the mixer at a time: five milliseconds, and whole frames.
const BLOCK: usize = 480;
/// Nothing tells of a new default device, so the thread looks this often.
const LOOK_AGAIN: Duration = Duration::from_secs(2);

/// An open stream can keep a laptop from sleeping, so it closes after this many blocks of silence: five seconds.
const SILENT_BLOCKS: u32 = 1000;

pub fn plugin(app: &mut App) {
    let (mixer, mixed) = rodio::mixer::mixer(CHANNELS, SAMPLE_RATE);
    let (state, (waker, wakings)) = (Arc::new(State::default()), mpsc::channel());
    if !app.world().resource::<Launch>().is_confined {
        let relay = Relay::of(mixed, state.clone());
        std::thread::spawn(move || stay_connected(&relay, &wakings));
    }
    app.insert_resource(Speakers {
        mixer,
        state,
        waker,
    });
}

#[derive(Resource)]
pub struct Speakers {
    mixer: Mixer,
    state: Arc<State>,
    waker: mpsc::Sender<()>,
}

#[derive(Default)]
struct State {
    /// Whether the device could be opened when that was last tried.
    is_connected: AtomicBool,
    has_music: AtomicBool,
    silent_blocks: AtomicU32,
}

impl State {
    fn needs_stream(&self) -> bool {
        self.has_music.load(Ordering::Relaxed)
            || self.silent_blocks.load(Ordering::Relaxed) < SILENT_BLOCKS
    }
}

impl Speakers {
    /// It plays until its end, or until the player is dropped. With no device it waits for one.
    pub fn start(&self, sound: impl Source + Send + 'static, volume: f32) -> Player {
        let player = Player::connect_new(&self.mixer);
        player.set_volume(volume);
        player.append(sound);
        self.wake();
        player
    }

    /// Music may have long rests, so it keeps the stream open by itself.
    pub fn note_music(&self, is_playing: bool) {
        if !self.state.has_music.swap(is_playing, Ordering::Relaxed) && is_playing {
            self.wake();
        }
    }

    fn wake(&self) {
        if self.state.silent_blocks.swap(0, Ordering::Relaxed) >= SILENT_BLOCKS {
            self.waker.send(()).ok();
        }
    }

    pub fn are_connected(&self) -> bool {
        self.state.is_connected.load(Ordering::Relaxed)
    }
}

struct Connection {
    device: Option<DeviceId>,
    is_broken: Arc<AtomicBool>,
    _stream: MixerDeviceSink,
}

fn stay_connected(relay: &Relay, wakings: &mpsc::Receiver<()>) {
    let host = cpal::default_host();
    let mut connection: Option<Connection> = None;
    loop {
        if !relay.state.needs_stream() {
            connection = None;
            if wakings.recv().is_err() {
                return;
            }
        }
        // ALSA would print a page of complaints at each try on a computer with no sound card.
        #[cfg(target_os = "linux")]
        let _complaints = alsa::Output::local_error_handler();
        let device = host.default_output_device();
        let id = device.as_ref().and_then(|device| device.id().ok());
        connection.take_if(|it| it.device != id || it.is_broken.load(Ordering::Relaxed));
        connection = connection.or_else(|| connect(device?, relay.clone()));
        relay
            .state
            .is_connected
            .store(connection.is_some(), Ordering::Relaxed);
        std::thread::sleep(LOOK_AGAIN);
    }
}

fn connect(device: cpal::Device, relay: Relay) -> Option<Connection> {
    let id = device.id().ok();
    let is_broken = Arc::new(AtomicBool::new(false));
    let flag = is_broken.clone();
    let on_error = move |error: StreamError| {
        if error != StreamError::BufferUnderrun {
            flag.store(true, Ordering::Relaxed);
            // A broken stream reports its error again at once, and would take a whole core.
            std::thread::sleep(Duration::from_millis(50));
        }
    };
    let builder = DeviceSinkBuilder::from_device(device).ok()?;
    let mut stream = builder
        .with_error_callback(on_error)
        .open_sink_or_fallback()
        .ok()?;
    stream.log_on_drop(false);
    stream.mixer().add(relay);
    Some(Connection {
        device: id,
        is_broken,
        _stream: stream,
    })
}

/// The mixer's output, which outlives any one device and never ends.
#[derive(Clone)]
struct Relay {
    mixed: Arc<Mutex<MixerSource>>,
    state: Arc<State>,
    block: [f32; BLOCK],
    played: usize,
}

impl Relay {
    fn of(mixed: MixerSource, state: Arc<State>) -> Relay {
        Relay {
            state,
            mixed: Arc::new(Mutex::new(mixed)),
            block: [0.0; BLOCK],
            played: BLOCK,
        }
    }
}

impl Iterator for Relay {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.played == BLOCK {
            let mut mixed = self.mixed.lock().unwrap_or_else(PoisonError::into_inner);
            self.block.fill_with(|| mixed.next().unwrap_or(0.0));
            self.played = 0;
            match self.block.iter().all(|&sample| sample == 0.0) {
                true => _ = self.state.silent_blocks.fetch_add(1, Ordering::Relaxed),
                false => self.state.silent_blocks.store(0, Ordering::Relaxed),
            }
        }
        self.played += 1;
        Some(self.block[self.played - 1])
    }
}

impl Source for Relay {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        CHANNELS
    }

    fn sample_rate(&self) -> SampleRate {
        SAMPLE_RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_device_goes_on_where_the_first_left_off_and_then_gets_silence() {
        let (mixer, mixed) = rodio::mixer::mixer(CHANNELS, SAMPLE_RATE);
        let tune: Vec<f32> = (0..2 * BLOCK).map(|index| index as f32).collect();
        mixer.add(rodio::buffer::SamplesBuffer::new(
            CHANNELS,
            SAMPLE_RATE,
            tune.clone(),
        ));
        let relay = Relay::of(mixed, default());
        let first: Vec<f32> = relay.clone().take(BLOCK).collect();
        let second: Vec<f32> = relay.take(2 * BLOCK).collect();
        assert_eq!([first, second].concat(), [tune, vec![0.0; BLOCK]].concat());
    }

    #[test]
    fn the_stream_is_wanted_only_until_a_while_after_the_last_sound() {
        let (mixer, mixed) = rodio::mixer::mixer(CHANNELS, SAMPLE_RATE);
        let (state, (waker, wakings)) = (Arc::new(State::default()), mpsc::channel());
        let mut relay = Relay::of(mixed, state.clone());
        let speakers = Speakers {
            mixer,
            state: state.clone(),
            waker,
        };
        let mut play_on = || relay.nth(2 * SILENT_BLOCKS as usize * BLOCK);
        play_on();
        assert!(!state.needs_stream());
        let _player = speakers.start(
            rodio::buffer::SamplesBuffer::new(CHANNELS, SAMPLE_RATE, vec![0.5; BLOCK]),
            1.0,
        );
        assert!(state.needs_stream() && wakings.try_recv().is_ok());
        play_on();
        assert!(!state.needs_stream());
        speakers.note_music(true);
        play_on();
        assert!(state.needs_stream());
    }
}
