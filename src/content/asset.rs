//! Images, sounds, fonts and weights named in RON files. Each is decoded once at load, so a bad one never gets further.

use super::{layered::Layered, source::Source};
use crate::bots::net::{Network, weights};
use crate::text::{Document, Fault};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::{borrow::Cow, collections::HashMap, io, marker::PhantomData, panic, sync::Arc};

pub const MAX_ASSET_BYTES: u64 = 64 << 20;
pub const MAX_IMAGE_SIDE: u32 = 8192;
pub const MAX_SOUND_SECONDS: u64 = 1200;

/// A file's checked contents.
pub struct Blob {
    /// Differs whenever the contents do.
    pub key: u64,
    pub bytes: Cow<'static, [u8]>,
    pub network: Option<Arc<Network>>,
}

impl PartialEq for Blob {
    fn eq(&self, other: &Blob) -> bool {
        self.key == other.key
    }
}

impl Blob {
    pub fn builtin(path: &str) -> Option<Arc<Blob>> {
        let bytes = crate::builtin::file(path)?;
        Some(Arc::new(Blob {
            key: bytes.as_ptr() as u64,
            bytes: Cow::Borrowed(bytes),
            network: None,
        }))
    }
}

pub trait Medium {
    const NAME: &'static str;
    const BUILTIN_FOLDER: &'static str;
    fn check(blob: &mut Blob) -> Result<(), String>;
}

/// A file of medium `M`, or none, which a RON file writes as `""`.
#[derive(Clone, Default)]
pub struct Asset<M>(Option<Arc<Blob>>, PhantomData<M>);

impl<M> Asset<M> {
    pub(super) fn builtin(path: &str) -> Self {
        Asset(Blob::builtin(path), PhantomData)
    }

    pub fn blob(&self) -> Option<&Arc<Blob>> {
        self.0.as_ref()
    }
}

/// What a file's patch needs in order to fetch the assets that it names.
pub struct Loader<'a> {
    pub source: &'a Source,
    pub document: &'a Document,
    /// The last good contents of each asset, by medium and path.
    pub checked: &'a mut HashMap<(&'static str, String), Arc<Blob>>,
    /// While falling back to a file's last good text, its assets fall back too.
    pub use_last_good: bool,
}

impl Loader<'_> {
    fn fetch<M: Medium>(&mut self, path: &str) -> Result<Arc<Blob>, String> {
        let name = (M::NAME, self.source.describe(path));
        if let Some(blob) = self.checked.get(&name).filter(|_| self.use_last_good) {
            return Ok(blob.clone());
        }
        let builtin = Blob::builtin(path)
            .filter(|_| path.starts_with(M::BUILTIN_FOLDER) && !path.ends_with(".txt"));
        let bytes = match (self.source.read(path, MAX_ASSET_BYTES), builtin) {
            (Ok(Cow::Borrowed(_)), Some(builtin)) => return Ok(builtin),
            (Ok(bytes), Some(builtin)) if bytes == builtin.bytes => return Ok(builtin),
            (Err(error), builtin) if error.kind() == io::ErrorKind::NotFound => {
                return builtin.ok_or("there is no such file".into());
            }
            (read, _) => read.map_err(|error| error.to_string())?,
        };
        let mut hasher = DefaultHasher::new();
        bytes.hash(&mut hasher);
        let mut blob = Blob {
            key: hasher.finish(),
            bytes,
            network: None,
        };
        if let Some(known) = self
            .checked
            .get(&name)
            .filter(|known| known.key == blob.key)
        {
            return Ok(known.clone());
        }
        // The decoders are not ours, and a mod must not be able to bring the game down through one.
        panic::catch_unwind(panic::AssertUnwindSafe(|| M::check(&mut blob)))
            .unwrap_or(Err("it cannot be decoded".into()))?;
        let blob = Arc::new(blob);
        self.checked.insert(name, blob.clone());
        Ok(blob)
    }
}

impl<M: Medium> Layered for Asset<M> {
    type Patch = String;

    fn apply(&mut self, path: String, loader: &mut Loader) -> Result<(), Fault> {
        let fetched = (!path.is_empty())
            .then(|| loader.fetch::<M>(&path))
            .transpose();
        self.0 = fetched.map_err(|why| {
            loader.document.fault_at_string(
                &path,
                0,
                format!("cannot use the {} `{path}`: {why}", M::NAME),
            )
        })?;
        Ok(())
    }
}

pub fn decode_image(bytes: &[u8]) -> Result<image::RgbaImage, String> {
    let reader = || {
        image::ImageReader::new(io::Cursor::new(bytes))
            .with_guessed_format()
            .map_err(|error| error.to_string())
    };
    let unreadable =
        |error: image::ImageError| format!("it is not a whole PNG or JPEG image ({error})");
    let (width, height) = reader()?.into_dimensions().map_err(unreadable)?;
    if width.max(height) > MAX_IMAGE_SIDE || width.min(height) == 0 {
        return Err(format!(
            "it is {width}×{height} pixels, and the limit is {MAX_IMAGE_SIDE} a side"
        ));
    }
    Ok(reader()?.decode().map_err(unreadable)?.into_rgba8())
}

#[derive(Clone, Default)]
pub struct Image;

impl Medium for Image {
    const NAME: &'static str = "image";
    const BUILTIN_FOLDER: &'static str = "images/";

    fn check(blob: &mut Blob) -> Result<(), String> {
        decode_image(&blob.bytes).map(drop)
    }
}

#[derive(Clone, Default)]
pub struct Font;

impl Medium for Font {
    const NAME: &'static str = "font";
    const BUILTIN_FOLDER: &'static str = "fonts/";

    fn check(blob: &mut Blob) -> Result<(), String> {
        let face = ttf_parser::Face::parse(&blob.bytes, 0)
            .map_err(|error| format!("it is not a TrueType or OpenType font ({error})"))?;
        let tables = face.tables();
        let has_outlines = tables.glyf.is_some() || tables.cff.is_some() || tables.cff2.is_some();
        if tables.cmap.is_some() && tables.name.is_some() && has_outlines {
            Ok(())
        } else {
            Err("the font lacks its name, characters or outlines".into())
        }
    }
}

#[derive(Clone, Default)]
pub struct Weights;

impl Medium for Weights {
    const NAME: &'static str = "weights file";
    const BUILTIN_FOLDER: &'static str = "weights/";

    fn check(blob: &mut Blob) -> Result<(), String> {
        blob.network = Some(Arc::new(
            weights::decode(&blob.bytes).map_err(|error| error.to_string())?,
        ));
        Ok(())
    }
}

#[derive(Clone, Default)]
pub struct Sound;

impl Medium for Sound {
    const NAME: &'static str = "sound";
    const BUILTIN_FOLDER: &'static str = "sounds/";

    /// Rewrites the sound as plain 16-bit WAV, so that the player's own decoder, which unwraps, sees nothing unusual.
    fn check(blob: &mut Blob) -> Result<(), String> {
        let decoded = if blob.bytes.starts_with(b"OggS") {
            decode_vorbis(&blob.bytes)
        } else {
            decode_wav(&blob.bytes)
        };
        let (channels, sample_rate, mut samples) = decoded
            .map_err(|error| format!("it is not a usable Ogg Vorbis or WAV sound ({error})"))?;
        if !(1..=8).contains(&channels)
            || !(1000..=384_000).contains(&sample_rate)
            || samples.len() < channels.into()
        {
            return Err("it has no samples, or an unusable rate or number of channels".into());
        }
        samples.truncate(samples.len() - samples.len() % usize::from(channels));
        let mut wav = io::Cursor::new(Vec::new());
        let write = || {
            let spec = hound::WavSpec {
                channels,
                sample_rate,
                bits_per_sample: 16,
                sample_format: hound::SampleFormat::Int,
            };
            let mut writer = hound::WavWriter::new(&mut wav, spec)?;
            samples
                .into_iter()
                .try_for_each(|sample| writer.write_sample(sample))?;
            writer.finalize()
        };
        write().map_err(|error| error.to_string())?;
        blob.bytes = Cow::Owned(wav.into_inner());
        Ok(())
    }
}

/// Channels, sample rate and interleaved samples.
type Samples = (u16, u32, Vec<i16>);

fn decode_vorbis(bytes: &[u8]) -> anyhow::Result<Samples> {
    let mut stream = lewton::inside_ogg::OggStreamReader::new(io::Cursor::new(bytes))?;
    let mut samples = Vec::new();
    while let Some(packet) = stream.read_dec_packet_itl()? {
        samples.extend(packet);
        anyhow::ensure!(
            samples.len() as u64 <= MAX_SOUND_SECONDS * 96_000,
            "the limit is {MAX_SOUND_SECONDS} seconds of 48 kHz stereo"
        );
    }
    Ok((
        stream.ident_hdr.audio_channels.into(),
        stream.ident_hdr.audio_sample_rate,
        samples,
    ))
}

fn decode_wav(bytes: &[u8]) -> anyhow::Result<Samples> {
    let reader = hound::WavReader::new(bytes)?;
    let spec = reader.spec();
    let samples: Result<Vec<i16>, _> = match spec.sample_format {
        hound::SampleFormat::Float => reader
            .into_samples::<f32>()
            .map(|sample| sample.map(|value| (value * 32767.0) as i16))
            .collect(),
        hound::SampleFormat::Int => {
            let to_16_bits =
                |value: i32| ((i64::from(value) << 16) >> spec.bits_per_sample.min(32)) as i16;
            reader
                .into_samples::<i32>()
                .map(|sample| sample.map(to_16_bits))
                .collect()
        }
    };
    Ok((spec.channels, spec.sample_rate, samples?))
}
