//! Where a mod's files come from. Nothing outside its folder can be read through here.

use crate::{builtin, text::read_limited};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::{
    borrow::Cow,
    fs, io,
    path::{Path, PathBuf},
};

/// Files of one kind in one mod.
pub const MAX_FILES: usize = 1000;
const MAX_WATCHED: usize = 20_000;

#[derive(Clone, Debug)]
pub enum Source {
    Builtin,
    Folder(PathBuf),
}

impl Source {
    pub fn describe(&self, path: &str) -> String {
        match self {
            Source::Builtin => format!("built-in {path}"),
            Source::Folder(folder) => folder.join(path).display().to_string(),
        }
    }

    pub fn ron_files(&self, subfolder: &str) -> Vec<String> {
        self.files(subfolder)
            .into_iter()
            .filter(|name| name.to_lowercase().ends_with(".ron"))
            .collect()
    }

    /// The names in a subfolder, sorted, leaving out editors' hidden and lock files.
    pub fn files(&self, subfolder: &str) -> Vec<String> {
        let mut names = match self {
            Source::Builtin => builtin::names_in(subfolder),
            Source::Folder(folder) => {
                let entries = fs::read_dir(folder.join(subfolder))
                    .into_iter()
                    .flatten()
                    .flatten();
                entries
                    .map(|entry| entry.file_name().to_string_lossy().into_owned())
                    .collect()
            }
        };
        names.retain(|name| !name.starts_with(['.', '~', '#']));
        names.sort();
        names
    }

    pub fn read(&self, path: &str, limit: u64) -> io::Result<Cow<'static, [u8]>> {
        let outside = |how: &str| {
            io::Error::other(format!(
                "a mod may only use files in its own folder, and this path {how}"
            ))
        };
        let path = path.replace('\\', "/");
        if path.starts_with(['/', '~']) || path.contains(':') {
            return Err(outside("is absolute"));
        }
        if path.split('/').any(|part| part == "..") {
            return Err(outside("has `..` in it"));
        }
        match self {
            Source::Builtin => builtin::file(&path)
                .map(Cow::Borrowed)
                .ok_or(io::ErrorKind::NotFound.into()),
            Source::Folder(folder) => {
                let file = folder.join(path).canonicalize()?;
                if !file.starts_with(folder.canonicalize()?) {
                    return Err(outside("leaves it through a link"));
                }
                read_limited(&file, limit).map(Cow::Owned)
            }
        }
    }
}

/// Changes whenever a file under these folders does. Polling it also catches editors that save by renaming.
pub fn fingerprint(folders: &[PathBuf]) -> u64 {
    let (mut hasher, mut waiting, mut seen) = (DefaultHasher::new(), folders.to_vec(), 0);
    folders.hash(&mut hasher);
    while let Some(folder) = waiting.pop() {
        for entry in fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .take(MAX_WATCHED - seen)
        {
            seen += 1;
            match entry.metadata() {
                _ if is_hidden(&entry.path()) => {}
                Ok(metadata) if metadata.is_dir() => waiting.push(entry.path()),
                Ok(metadata) => {
                    (entry.path(), metadata.len(), metadata.modified().ok()).hash(&mut hasher)
                }
                Err(_) => {}
            }
        }
    }
    hasher.finish()
}

pub fn is_hidden(path: &Path) -> bool {
    path.file_name()
        .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
