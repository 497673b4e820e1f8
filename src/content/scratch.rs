//! Temporary folders that do not stay for good when the program is killed.

use std::{fs, io, path::Path, time::Duration};
use tempfile::TempDir;

const PREFIX: &str = ".doudizhu-scratch-";
/// As release a0c19f7 named them, with no lock. Only in the data folder are those surely ours.
const OLD_PREFIX: &str = ".unpacking-";
const LOCK: &str = ".lock";
/// One without a lock may only just have been made.
const GRACE: Duration = Duration::from_secs(60 * 60);

/// It goes when this does. While it is in use its lock is held, which the system lets go of
/// however the program ends.
pub struct Scratch {
    /// Dropped first, since Windows deletes no open file.
    _lock: fs::File,
    folder: TempDir,
}

impl Scratch {
    pub fn within(parent: &Path) -> io::Result<Scratch> {
        fs::create_dir_all(parent)?;
        sweep(parent);
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?;
        // It gets its name only once it is held. Not every file system has locks.
        let unnamed = tempfile::NamedTempFile::new_in(&folder)?;
        unnamed.as_file().try_lock().ok();
        Ok(Scratch {
            _lock: unnamed.persist(folder.path().join(LOCK))?,
            folder,
        })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// Deletes those that nobody is using. One that resists is tried again the next time.
pub fn sweep(parent: &Path) {
    let is_among_mods = parent.ends_with("mods");
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_ours = name.starts_with(PREFIX) || is_among_mods && name.starts_with(OLD_PREFIX);
        if is_ours && entry.file_type().is_ok_and(|kind| kind.is_dir()) && is_stale(&entry.path()) {
            fs::remove_dir_all(entry.path()).ok();
        }
    }
}

fn is_stale(folder: &Path) -> bool {
    let age = || folder.metadata().ok()?.modified().ok()?.elapsed().ok();
    match fs::File::open(folder.join(LOCK)) {
        Ok(lock) => lock.try_lock().is_ok(),
        Err(_) => age().is_some_and(|age| age > GRACE),
    }
}
