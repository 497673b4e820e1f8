//! Reading a zip that anybody may have made.

use crate::manifest::MANIFEST;
use crate::package::{Limits, MAX_BYTES, MAX_ENTRIES};
use crate::source::is_clutter;
use std::io::{self, Read, Seek};
use std::{cell::Cell, fs, path::Path, rc::Rc};
use support::text::{self, Problem, problem};
use zip::{ZipArchive, read::HasZipMetadata, result::ZipError};

/// Far more than the index of [`MAX_ENTRIES`] files takes. The whole index is held in memory.
const MAX_INDEX_BYTES: u64 = 4 << 20;

pub fn unreadable(error: ZipError) -> Problem {
    match error {
        ZipError::Io(error) if error.kind() == io::ErrorKind::FileTooLarge => error.into(),
        other => problem!("zip.unreadable", detail = other),
    }
}

pub fn open(zip: &Path) -> Result<ZipArchive<impl Read + Seek>, Problem> {
    text::metadata_within(zip, MAX_BYTES)?;
    let allowance = Rc::new(Cell::new(MAX_INDEX_BYTES));
    let archive = match ZipArchive::new(Rationed(fs::File::open(zip)?, allowance.clone())) {
        Err(_) if allowance.get() == 0 => {
            return Err(problem!("zip.index-too-large", limit = MAX_ENTRIES));
        }
        opened => opened.map_err(unreadable)?,
    };
    allowance.set(u64::MAX);
    Ok(archive)
}

/// Whether the file is a zip with this mod in it, and nothing else.
pub fn is_pack_of(zip: &Path, name: &str) -> bool {
    let top = format!("{name}/");
    open(zip).is_ok_and(|archive| {
        archive.file_names().all(|path| path.starts_with(&top))
            && archive
                .index_for_name(&format!("{top}{MANIFEST}"))
                .is_some()
    })
}

/// Windows writes names in the system's own encoding, and macOS in UTF-8, and neither says so. All
/// of them together make the guess surer.
fn unflagged_names(names: &[&[u8]]) -> Option<String> {
    let all = names.join(&b'\n');
    // Some everyday GBK, such as 水墨, is also UTF-8 for a few rare letters.
    let could_be_gbk = |text: &str| {
        text.bytes()
            .all(|byte| byte.is_ascii() || (0xa1..0xe0).contains(&byte))
    };
    match str::from_utf8(&all) {
        Ok(text) if text.is_ascii() || !could_be_gbk(text) => Some(text.into()),
        _ => text::decode_as(text::older_encoding(&all), &all),
    }
}

/// The index and path of each file that is no clutter, once every entry has been found harmless.
pub fn entries(
    archive: &mut ZipArchive<impl Read + Seek>,
) -> Result<Vec<(usize, String)>, Problem> {
    struct Entry {
        name: Vec<u8>,
        needs_guess: bool,
        bytes: u64,
        is_link: bool,
    }
    let mut entries = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(unreadable)?;
        if entry.encrypted() {
            return Err(problem!("zip.encrypted"));
        }
        let name = entry.name_raw().to_vec();
        let is_flagged = entry.get_metadata().is_utf8 && str::from_utf8(&name).is_ok();
        entries.push(Entry {
            needs_guess: !name.is_ascii() && !is_flagged,
            name,
            bytes: entry.size(),
            is_link: entry.is_symlink(),
        });
    }
    let unflagged: Vec<&[u8]> = entries
        .iter()
        .filter(|entry| entry.needs_guess)
        .map(|entry| &entry.name[..])
        .collect();
    let decoded =
        unflagged_names(&unflagged).filter(|names| names.lines().count() == unflagged.len());
    let decoded = decoded.ok_or(problem!("zip.names"))?;
    let mut decoded = decoded.lines();
    let (mut limits, mut files) = (Limits::default(), Vec::new());
    for (index, entry) in entries.iter().enumerate() {
        let guessed = entry.needs_guess.then(|| decoded.next()).flatten();
        let name = guessed
            .map_or(String::from_utf8_lossy(&entry.name), Into::into)
            .replace('\\', "/");
        limits.admit(&name, entry.bytes, entry.is_link)?;
        let parts: Vec<&str> = name
            .split('/')
            .filter(|part| !["", "."].contains(part))
            .collect();
        if !name.ends_with('/') && !parts.is_empty() && !parts.iter().copied().any(is_clutter) {
            files.push((index, parts.join("/")));
        }
    }
    Ok(files)
}

/// A file of which only so many more bytes may be read.
struct Rationed(fs::File, Rc<Cell<u64>>);

impl Read for Rationed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.get() == 0 {
            return Err(io::Error::other("the index is too large"));
        }
        let bytes = self.0.read(buffer)?;
        self.1.set(self.1.get().saturating_sub(bytes as u64));
        Ok(bytes)
    }
}

impl Seek for Rationed {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}
