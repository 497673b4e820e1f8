//! Where a mod's files come from. Nothing outside its folder can be read through here.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::{
    borrow::Cow,
    fs, io,
    path::{Path, PathBuf},
};
use support::builtin;
use support::text::{Problem, nearest, problem, read_limited};

/// Files of one kind in one mod.
pub const MAX_FILES: usize = 1000;
const MAX_WALKED: usize = 20_000;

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
        let mut names = self.files(subfolder);
        names.retain(|name| name.to_lowercase().ends_with(".ron"));
        names
    }

    /// The names in a subfolder, sorted.
    pub fn files(&self, subfolder: &str) -> Vec<String> {
        let mut names = match self {
            Source::Builtin => builtin::names_in(subfolder),
            Source::Folder(folder) => {
                let entries = locate(folder, subfolder)
                    .and_then(fs::read_dir)
                    .into_iter()
                    .flatten()
                    .flatten();
                entries
                    .take(MAX_WALKED)
                    .map(|entry| entry.file_name().to_string_lossy().into_owned())
                    .collect()
            }
        };
        names.retain(|name| !is_clutter(name));
        names.sort();
        names
    }

    pub fn read(&self, path: &str, limit: u64) -> io::Result<Cow<'static, [u8]>> {
        match self {
            Source::Builtin => builtin::file(path)
                .map(Cow::Borrowed)
                .ok_or(io::ErrorKind::NotFound.into()),
            Source::Folder(folder) => read_limited(&locate(folder, path)?, limit).map(Cow::Owned),
        }
    }

    /// Says what was probably meant, if a file differs only in case or ending.
    pub fn no_such_file(&self, path: &str) -> Problem {
        if path.contains(char::is_control) {
            return problem!("fault.backslash");
        }
        let Source::Folder(folder) = self else {
            return problem!("fault.no-such-file");
        };
        let files = files_under(folder);
        let bare = |path: &str| path.split('.').next().unwrap_or_default().to_lowercase();
        let twin = files
            .iter()
            .find(|file| bare(file) == bare(path))
            .map(String::as_str);
        let near = twin.or_else(|| nearest(path, files.iter().map(String::as_str)));
        problem!("fault.no-such-file").suggesting(near)
    }
}

/// Where a path that a mod gives lies on the disk.
pub fn locate(folder: &Path, path: &str) -> io::Result<PathBuf> {
    let outside = |key: &str| io::Error::other(problem!("fault.outside").because(problem!(key)));
    if path.starts_with(['/', '~']) || path.contains(':') {
        return Err(outside("fault.absolute"));
    }
    if path.split('/').any(|part| part == "..") {
        return Err(outside("fault.dots"));
    }
    let file = folder.join(path).canonicalize()?;
    if !file.starts_with(folder.canonicalize()?) {
        return Err(outside("fault.link"));
    }
    Ok(file)
}

/// Whatever is no folder, links included, but for clutter.
fn walk(folder: &Path) -> Vec<fs::DirEntry> {
    let (mut found, mut waiting, mut seen) = (Vec::new(), vec![folder.to_path_buf()], 0);
    while let Some(folder) = waiting.pop() {
        for entry in fs::read_dir(folder)
            .into_iter()
            .flatten()
            .flatten()
            .take(MAX_WALKED - seen)
        {
            seen += 1;
            match entry.file_type() {
                _ if is_clutter(&entry.file_name().to_string_lossy()) => {}
                Ok(kind) if kind.is_dir() => waiting.push(entry.path()),
                _ => found.push(entry),
            }
        }
    }
    found
}

/// The path within the folder of each file, with `/` on every system, sorted.
pub fn files_under(folder: &Path) -> Vec<String> {
    let within = |entry: &fs::DirEntry| {
        let path = entry.path();
        let parts = path
            .strip_prefix(folder)
            .ok()?
            .iter()
            .map(|part| part.to_string_lossy());
        Some(parts.collect::<Vec<_>>().join("/"))
    };
    let mut paths: Vec<String> = walk(folder).iter().filter_map(within).collect();
    paths.sort();
    paths
}

/// Changes whenever a file under these folders does. Polling it also catches editors that save by renaming.
pub fn fingerprint(folders: &[PathBuf]) -> u64 {
    let mut hasher = DefaultHasher::new();
    folders.hash(&mut hasher);
    for entry in folders.iter().flat_map(|folder| walk(folder)) {
        let stamp = entry
            .metadata()
            .ok()
            .map(|it| (it.len(), it.modified().ok()));
        (entry.path(), stamp).hash(&mut hasher);
    }
    hasher.finish()
}

/// What editors, archivers and file managers leave behind.
pub fn is_clutter(name: &str) -> bool {
    name.starts_with(['.', '~', '#']) || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name)
}

/// A path up to its last dot.
pub fn stem(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(stem, _)| stem)
}
