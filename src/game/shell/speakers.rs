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
use std::time::Duration;

const CHANNELS: ChannelCount = nz!(2);
const SAMPLE_RATE: SampleRate = nz!(48_000);
/// Samples taken from the mixer at a time: five milliseconds, and whole frames.
const BLOCK: usize = 480;
/// Nothing tells of a new default device, so the thread looks this often.
const LOOK_AGAIN: Duration = Duration::from_secs(2);

pub fn plugin(app: &mut App) {
    let (mixer, mixed) = rodio::mixer::mixer(CHANNELS, SAMPLE_RATE);
    let is_connected = Arc::new(AtomicBool::new(false));
    if !app.world().resource::<Launch>().is_confined {
        let is_connected = is_connected.clone();
        std::thread::spawn(move || stay_connected(&Relay::of(mixed), &is_connected));
    }
    app.insert_resource(Speakers {
        mixer,
        is_connected,
    });
}

#[derive(Resource)]
pub struct Speakers {
    mixer: Mixer,
    is_connected: Arc<AtomicBool>,
}

impl Speakers {
    /// It plays until its end, or until the player is dropped. With no device it waits for one.
    pub fn start(&self, sound: impl Source + Send + 'static, volume: f32) -> Player {
        let player = Player::connect_new(&self.mixer);
        player.set_volume(volume);
        player.append(sound);
        player
    }

    pub fn are_connected(&self) -> bool {
        self.is_connected.load(Ordering::Relaxed)
    }
}

struct Connection {
    device: Option<DeviceId>,
    is_broken: Arc<AtomicBool>,
    _stream: MixerDeviceSink,
}

fn stay_connected(relay: &Relay, is_connected: &AtomicBool) {
    let host = cpal::default_host();
    let mut connection: Option<Connection> = None;
    loop {
        // ALSA would print a page of complaints at each try on a computer with no sound card.
        #[cfg(target_os = "linux")]
        let _complaints = alsa::Output::local_error_handler();
        let device = host.default_output_device();
        let id = device.as_ref().and_then(|device| device.id().ok());
        connection.take_if(|it| it.device != id || it.is_broken.load(Ordering::Relaxed));
        connection = connection.or_else(|| connect(device?, relay.clone()));
        is_connected.store(connection.is_some(), Ordering::Relaxed);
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
    block: [f32; BLOCK],
    played: usize,
}

impl Relay {
    fn of(mixed: MixerSource) -> Relay {
        Relay {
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
        let relay = Relay::of(mixed);
        let first: Vec<f32> = relay.clone().take(BLOCK).collect();
        let second: Vec<f32> = relay.take(2 * BLOCK).collect();
        assert_eq!([first, second].concat(), [tune, vec![0.0; BLOCK]].concat());
    }
}
