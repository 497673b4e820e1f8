//! Where hosts and guests keep what they need to come back. Several may share a data folder, so each
//! takes a file of its own, and holds its lock while it runs.

use super::Failure;
use record::{Store, Stored};
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;
use support::{disk::write_privately, text::to_ron};

/// A file with no match to come back to is kept this long.
const KEPT_FOR: Duration = Duration::from_secs(24 * 60 * 60);

pub trait Kept: Stored {
    fn has_match_to_continue(&self) -> bool;
}

pub struct Slot {
    path: PathBuf,
    _lock: fs::File,
}

/// The files of one kind that nobody is using.
pub struct Slots<T: Kept> {
    folder: PathBuf,
    kind: &'static str,
    /// Newest first.
    pub kept: Vec<(Slot, T, T::Live)>,
    /// One at a time chooses, or each would find the slots that the other is only looking at taken.
    _choosing: fs::File,
}

fn cannot_save(folder: &Path, why: std::io::Error) -> Failure {
    Failure::CannotSave(format!("{}: {why}", folder.display()))
}

impl<T: Kept> Slots<T> {
    /// A file that cannot be used is kept, and goes into the store's troubles.
    pub fn open(store: &mut Store, kind: &'static str) -> Result<Slots<T>, Failure> {
        let folder = store.folder().join("friends");
        let enter = || {
            fs::create_dir_all(&folder)?;
            // Not every file system has owners.
            #[cfg(unix)]
            fs::set_permissions(&folder, std::os::unix::fs::PermissionsExt::from_mode(0o700)).ok();
            let choosing = fs::File::create(folder.join("lock"))?;
            choosing.lock().ok();
            Ok((choosing, fs::read_dir(&folder)?))
        };
        let (choosing, files) = enter().map_err(|error| cannot_save(&folder, error))?;
        let is_ours = |name: &str| name.starts_with(&format!("{kind}-")) && name.ends_with(".ron");
        let files = files
            .flatten()
            .filter(|file| is_ours(&file.file_name().to_string_lossy()));
        let age = |file: &fs::DirEntry| {
            file.metadata()
                .and_then(|it| it.modified())
                .ok()?
                .elapsed()
                .ok()
        };
        let mut files: Vec<_> = files
            .map(|file| (age(&file).unwrap_or_default(), file.path()))
            .collect();
        files.sort();
        let mut kept = Vec::new();
        for (age, path) in files {
            let Ok(Some(slot)) = Slot::lock(path) else {
                continue;
            };
            match store.read::<T>(&slot.path) {
                Some((value, _)) if age > KEPT_FOR && !value.has_match_to_continue() => {
                    slot.clear()
                }
                Some((value, live)) => kept.push((slot, value, live)),
                None => {}
            }
        }
        Ok(Slots {
            folder,
            kind,
            kept,
            _choosing: choosing,
        })
    }

    /// The newest whose contents are wanted.
    pub fn take(&mut self, is_wanted: impl Fn(&T) -> bool) -> Option<(Slot, T, T::Live)> {
        let place = self
            .kept
            .iter()
            .position(|(_, value, _)| is_wanted(value))?;
        Some(self.kept.remove(place))
    }

    /// It never displaces another.
    pub fn empty(&self) -> Result<Slot, Failure> {
        let mut number = 0;
        loop {
            number += 1;
            let path = self.folder.join(format!("{}-{number}.ron", self.kind));
            if !path.exists()
                && let Some(slot) =
                    Slot::lock(path).map_err(|error| cannot_save(&self.folder, error))?
            {
                return Ok(slot);
            }
        }
    }
}

impl Slot {
    /// `None` if another program has it.
    fn lock(path: PathBuf) -> std::io::Result<Option<Slot>> {
        let lock = fs::File::create(path.with_extension("lock"))?;
        let is_taken = matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock));
        Ok((!is_taken).then_some(Slot { path, _lock: lock }))
    }

    pub fn save(&self, value: &impl Stored) -> Result<(), Failure> {
        write_privately(&self.path, to_ron(value).as_bytes())
            .map_err(|error| Failure::CannotSave(error.to_string()))
    }

    pub fn clear(&self) {
        fs::remove_file(&self.path).ok();
    }
}
