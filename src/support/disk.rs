//! Keeping files whole: writes that a kill or a full disk cannot tear, and a checksum.

use atomic_write_file::AtomicWriteFile;
use std::{
    io::{self, Write},
    path::Path,
    time::Duration,
};

/// They add up to a second and a quarter.
const PAUSES_IN_MILLISECONDS: [u64; 7] = [10, 20, 40, 80, 160, 320, 640];

/// On Windows, virus scanners, indexers and backup tools hold a file open for a moment, and until
/// they let go it cannot be replaced, moved or perhaps read.
pub fn patiently<T>(mut work: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    // "Access denied", "sharing violation" and "lock violation".
    let is_held =
        |error: &io::Error| cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32 | 33));
    for pause in PAUSES_IN_MILLISECONDS {
        match work() {
            Err(error) if is_held(&error) => std::thread::sleep(Duration::from_millis(pause)),
            result => return result,
        }
    }
    work()
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    patiently(|| std::fs::rename(from, to))
}

/// The error names the file.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_with(&AtomicWriteFile::options(), path, bytes)
}

/// The same, for its owner's eyes alone. On Windows the user's own folder already sees to that.
pub fn write_privately(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let options = &mut AtomicWriteFile::options();
    #[cfg(unix)]
    {
        use {
            atomic_write_file::unix::OpenOptionsExt as _, std::os::unix::fs::OpenOptionsExt as _,
        };
        options.preserve_mode(false).mode(0o600);
    }
    write_with(options, path, bytes)
}

fn write_with(
    options: &atomic_write_file::OpenOptions,
    path: &Path,
    bytes: &[u8],
) -> io::Result<()> {
    let write = || {
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder)?;
        }
        let mut file = options.open(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    patiently(write).map_err(|error| {
        io::Error::new(
            error.kind(),
            format!("cannot write {}: {error}", path.display()),
        )
    })
}

/// FNV-1a, which unlike the standard hasher never changes.
pub fn checksum<'a>(parts: impl Iterator<Item = &'a [u8]>) -> String {
    let hash = parts
        .flatten()
        .fold(0xcbf2_9ce4_8422_2325_u64, |hash, &byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
    format!("{hash:016x}")
}

#[cfg(all(test, windows))]
mod tests {
    use super::*;
    use std::os::windows::fs::OpenOptionsExt;

    #[test]
    fn a_file_that_another_program_holds_for_a_moment_is_still_saved() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("我的 存档.ron");
        write_atomically(&path, b"old").unwrap();
        let mut options = std::fs::File::options();
        let held = options.read(true).share_mode(0).open(&path).unwrap();
        assert!(std::fs::write(&path, b"impatient").is_err());
        let other_program = std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(100));
            drop(held);
        });
        write_atomically(&path, b"new").unwrap();
        other_program.join().unwrap();
        assert_eq!(std::fs::read(&path).unwrap(), b"new");
    }
}
