//! Where hosts and guests keep what they need to come back. Several may share a data folder, so each
//! takes a file of its own, and holds its lock while it runs.

use super::Failure;
use crate::disk::write_atomically;
use crate::record::Stored;
use crate::text::{Document, to_ron};
use std::{
    fs,
    path::{Path, PathBuf},
};

const SLOTS: usize = 8;

pub struct Slot {
    path: PathBuf,
    _lock: fs::File,
}

type Kept<T> = Option<(T, <T as Stored>::Live)>;

impl Slot {
    /// The newest slot whose contents are `wanted`; else an empty one; else the oldest that can be read.
    pub fn take<T: Stored>(
        data_folder: &Path,
        kind: &str,
        wanted: impl Fn(&T) -> bool,
    ) -> Result<(Slot, Kept<T>), Failure> {
        let folder = data_folder.join("friends");
        let cannot = |why: &dyn ToString| {
            Failure::CannotSave(format!("{}: {}", folder.display(), why.to_string()))
        };
        fs::create_dir_all(&folder).map_err(|error| cannot(&error))?;
        // One at a time chooses, or each would find the slots that the other is only looking at taken.
        let choosing = fs::File::create(folder.join("lock")).map_err(|error| cannot(&error))?;
        choosing.lock().ok();
        let free = (1..=SLOTS).filter_map(|number| {
            let path = folder.join(format!("{kind}-{number}.ron"));
            let lock = fs::File::create(path.with_extension("lock")).ok()?;
            (!matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)))
                .then_some(Slot { path, _lock: lock })
        });
        let mut slots: Vec<(Slot, Kept<T>)> = Vec::new();
        for slot in free {
            let kept = Document::read(&slot.path)
                .and_then(|document| T::from_document(&document))
                .ok();
            if kept.is_some() || !slot.path.exists() {
                slots.push((slot, kept));
            }
        }
        slots.sort_by_key(|(slot, _)| slot.path.metadata().and_then(|it| it.modified()).ok());
        match slots
            .iter()
            .rposition(|(_, kept)| kept.as_ref().is_some_and(|kept| wanted(&kept.0)))
        {
            Some(place) => Ok(slots.swap_remove(place)),
            None if slots.is_empty() => Err(cannot(&"every file for a table is in use")),
            None => Ok((slots.swap_remove(0).0, None)),
        }
    }

    pub fn save(&self, value: &impl Stored) -> Result<(), Failure> {
        write_atomically(&self.path, to_ron(value).as_bytes())
            .map_err(|error| Failure::CannotSave(error.to_string()))
    }

    pub fn clear(&self) {
        fs::remove_file(&self.path).ok();
    }
}
