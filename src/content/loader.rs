//! Fetches the files that a mod names. Each is checked once, and stays until it changes on the disk.

use super::blob::{Blob, Data, MAX_ASSET_BYTES};
use super::picture::{Frame, guarded};
use super::source::{Source, locate};
use bots::net::weights;
use skrifa::{FontRef, MetadataProvider, raw::TableProvider};
use std::collections::{BTreeMap, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::{io, sync::Arc};
use support::cancel::Cancel;
use support::text::{Document, Fault, Problem, metadata_within, problem};

/// What one mod may keep in memory, with its images as large as a 4K window needs them.
pub const MEMORY_BUDGET: u64 = 512 << 20;
const MOST_SUGGESTIONS: usize = 20;
const ZOOM_AT_4K: u32 = 3;
const MAX_SOUND_SECONDS: u64 = 1200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Medium {
    Image(Frame),
    Font,
    Sound,
    Weights,
}

impl Medium {
    /// The key of the line that refuses such a file.
    fn refusal(self) -> &'static str {
        match self {
            Medium::Image(_) => "fault.image",
            Medium::Font => "fault.font",
            Medium::Sound => "fault.sound",
            Medium::Weights => "fault.weights",
        }
    }

    pub fn endings(self) -> &'static [&'static str] {
        match self {
            Medium::Image(_) => &["png", "jpg", "jpeg", "webp", "svg"],
            Medium::Font => &["ttf", "otf", "ttc"],
            Medium::Sound => &["ogg", "oga", "wav", "mp3", "flac"],
            Medium::Weights => &["safetensors"],
        }
    }

    pub fn suits(self, name: &str) -> bool {
        let ending = name.rsplit('.').next().unwrap_or_default().to_lowercase();
        self.endings().contains(&ending.as_str())
    }
}

/// The files of one mod after another.
#[derive(Default)]
pub struct Files {
    /// The last good contents of each.
    checked: HashMap<(Medium, String), Arc<Blob>>,
    /// The memory that each takes which the present mod has named, by its path there.
    pub used: BTreeMap<String, u64>,
    /// Whether images and sounds are decoded to their ends.
    pub is_thorough: bool,
    /// Once it is set, they no longer are.
    pub cancel: Option<Cancel>,
    /// How many were not found.
    pub missing: usize,
}

impl Files {
    pub fn is_over_budget(&self) -> bool {
        self.used.values().sum::<u64>() > MEMORY_BUDGET
    }

    pub fn forget(&mut self, source: &Source) {
        let folder = source.describe("");
        self.checked
            .retain(|(_, name), _| !name.starts_with(&folder));
    }

    pub fn last_good(&self, source: &Source, medium: Medium, path: &str) -> Option<Arc<Blob>> {
        self.checked.get(&(medium, source.describe(path))).cloned()
    }

    /// Looks in the mod, and then among the built-in files.
    pub fn fetch(
        &mut self,
        source: &Source,
        medium: Medium,
        path: &str,
    ) -> Result<Arc<Blob>, Problem> {
        let fetched = self
            .find(source, medium, path)
            .and_then(|(blob, bytes)| self.admit(source, medium, path, blob, bytes));
        fetched.map_err(|why| problem!(medium.refusal(), path = path.escape_debug()).because(why))
    }

    /// The file, not yet read, and its length.
    fn find(
        &mut self,
        source: &Source,
        medium: Medium,
        path: &str,
    ) -> Result<(Blob, u64), Problem> {
        let builtin = Blob::builtin(path).filter(|_| medium.suits(path));
        let unchanged = |builtin: Arc<Blob>| ((*builtin).clone(), 0);
        let located = match source {
            Source::Builtin => Err(io::ErrorKind::NotFound.into()),
            Source::Folder(folder) => locate(folder, path),
        };
        let file = match located {
            Err(error)
                if [io::ErrorKind::NotFound, io::ErrorKind::InvalidFilename]
                    .contains(&error.kind()) =>
            {
                self.missing += usize::from(builtin.is_none());
                // Each suggestion walks the whole mod.
                let refusal = || {
                    if self.missing <= MOST_SUGGESTIONS {
                        source.no_such_file(path)
                    } else {
                        problem!("fault.no-such-file")
                    }
                };
                return builtin.map(unchanged).ok_or_else(refusal);
            }
            located => located?,
        };
        let metadata = metadata_within(&file, MAX_ASSET_BYTES)?;
        // A checkout's `assets` folder is loaded as a mod.
        let is_same = |builtin: &Arc<Blob>| {
            builtin.bytes().len() as u64 == metadata.len()
                && std::fs::read(&file).is_ok_and(|bytes| bytes == builtin.bytes())
        };
        if let Some(builtin) = builtin.filter(is_same) {
            return Ok(unchanged(builtin));
        }
        let mut hasher = DefaultHasher::new();
        (&file, medium, metadata.len(), metadata.modified().ok()).hash(&mut hasher);
        Ok((
            Blob::new(hasher.finish(), source.describe(path), Data::OnDisk(file)),
            metadata.len(),
        ))
    }

    fn admit(
        &mut self,
        source: &Source,
        medium: Medium,
        path: &str,
        mut blob: Blob,
        bytes: u64,
    ) -> Result<Arc<Blob>, Problem> {
        let used = self.used.entry(path.into()).or_default();
        if blob.is_builtin() && !path.ends_with(".svg") {
            return Ok(Arc::new(blob));
        }
        if !matches!(medium, Medium::Image(_)) {
            // Weights are stored as halves, and held as floats beside a rounded copy.
            *used = if medium == Medium::Weights {
                3 * bytes
            } else {
                bytes
            };
            if self.is_over_budget() {
                return Ok(Arc::new(blob));
            }
        }
        let known = self
            .last_good(source, medium, path)
            .filter(|known| known.key == blob.key);
        let blob = match known {
            Some(known) => known,
            None => {
                let is_futile =
                    self.is_over_budget() || self.cancel.as_ref().is_some_and(Cancel::is_set);
                guarded(|| check(&mut blob, medium, self.is_thorough && !is_futile))?;
                Arc::new(blob)
            }
        };
        if let Some([width, height]) = blob
            .plan(ZOOM_AT_4K)
            .map(|plan| plan.texture.map(u64::from))
        {
            // Four bytes a pixel, and a third more for the smaller copies.
            self.used.insert(path.into(), width * height * 16 / 3);
        }
        self.checked
            .insert((medium, source.describe(path)), blob.clone());
        Ok(blob)
    }
}

fn check(blob: &mut Blob, medium: Medium, is_thorough: bool) -> Result<(), Problem> {
    match medium {
        Medium::Image(frame) => {
            blob.shape = Some((blob.measure()?, frame));
            if is_thorough {
                blob.decode(1)?;
            }
        }
        Medium::Weights => {
            let network = weights::decode(&blob.read()?).map_err(|error| error.to_string())?;
            blob.network = Some(Arc::new(network));
        }
        Medium::Font | Medium::Sound => {
            let bytes: Arc<[u8]> = blob.read()?.into();
            if medium == Medium::Font {
                check_font(&bytes)?;
            } else {
                check_sound(bytes.clone(), is_thorough)?;
            }
            blob.data = Data::Held(bytes);
        }
    }
    Ok(())
}

fn check_font(bytes: &[u8]) -> Result<(), Problem> {
    let font = FontRef::from_index(bytes, 0)
        .map_err(|error| problem!("fault.not-a-font", detail = error))?;
    if font.cmap().is_ok()
        && font.name().is_ok()
        && font.head().is_ok()
        && font.outline_glyphs().format().is_some()
    {
        Ok(())
    } else {
        Err(problem!("fault.font-incomplete"))
    }
}

/// As Bevy opens it, which would panic where this gives an error.
pub fn open_sound(bytes: Arc<[u8]>) -> Result<rodio::Decoder<io::Cursor<Arc<[u8]>>>, Problem> {
    let builder = rodio::Decoder::builder().with_byte_len(bytes.len() as u64);
    builder
        .with_data(io::Cursor::new(bytes))
        .build()
        .map_err(|error| problem!("fault.not-a-sound", detail = error))
}

pub(super) fn check_sound(bytes: Arc<[u8]>, is_thorough: bool) -> Result<(), Problem> {
    use rodio::Source;
    const SAMPLES_A_SECOND: u64 = 96_000;
    let sound = open_sound(bytes)?;
    let is_usual =
        sound.channels().get() <= 8 && (1000..=384_000).contains(&sound.sample_rate().get());
    let most = MAX_SOUND_SECONDS * SAMPLES_A_SECOND;
    let tried = if is_thorough {
        most + 1
    } else {
        SAMPLES_A_SECOND
    };
    match sound.take(tried as usize).count() as u64 {
        samples if samples == 0 || !is_usual => Err(problem!("fault.sound-empty")),
        samples if samples > most => {
            Err(problem!("fault.sound-too-long", limit = MAX_SOUND_SECONDS))
        }
        _ => Ok(()),
    }
}

/// What a RON file's patch needs in order to fetch the files that it names.
pub struct Loader<'a> {
    pub source: &'a Source,
    pub document: &'a Document,
    pub files: &'a mut Files,
    /// While falling back to a file's last good text, its assets fall back too.
    pub use_last_good: bool,
    /// What `mod check` should mention.
    pub advice: Vec<Fault>,
}

impl Loader<'_> {
    /// A path as it was written, made fit for every system.
    pub fn path(&mut self, written: &str) -> String {
        if written.contains('\\') {
            self.advice
                .push(self.fault(written, problem!("fault.backslash")).warning());
        }
        written
            .replace('\\', "/")
            .trim_start_matches("./")
            .trim_end_matches('/')
            .into()
    }

    pub fn fault(&self, written: &str, problem: Problem) -> Fault {
        self.document.fault_at_string(written, 0, problem)
    }

    pub fn fetch(&mut self, medium: Medium, written: &str) -> Result<Arc<Blob>, Fault> {
        let path = self.path(written);
        self.fetch_found(medium, &path, written)
    }

    /// For a file that was found through the folder or pattern `written`.
    pub fn fetch_found(
        &mut self,
        medium: Medium,
        path: &str,
        written: &str,
    ) -> Result<Arc<Blob>, Fault> {
        match self
            .files
            .last_good(self.source, medium, path)
            .filter(|_| self.use_last_good)
        {
            Some(blob) => Ok(blob),
            None => self
                .files
                .fetch(self.source, medium, path)
                .map_err(|problem| self.fault(written, problem)),
        }
    }

    /// The names of the files of this medium in a folder of the mod, or else in a built-in one.
    pub fn names_in(&self, folder: &str, medium: Medium) -> Vec<String> {
        let mut names = self.source.files(folder);
        if names.is_empty() {
            names = Source::Builtin.files(folder);
        }
        names.retain(|name| medium.suits(name));
        names
    }
}
