//! Passing mods around: packing one into a zip, and installing one whole or not at all.

use super::manifest::{MANIFEST, Manifest};
use super::source::{files_under, is_clutter};
use super::{blob::MAX_ASSET_BYTES, portable::suits_windows};
use crate::archive::{self, unreadable};
use crate::{portable::is_ron, scratch::Scratch};
use std::io::Write;
use std::io::{self, Read};
use std::{
    fs,
    path::{Path, PathBuf},
};
use support::text::{self, Fault, Problem, problem};
use zip::{ZipWriter, write::SimpleFileOptions};

pub const MAX_ENTRIES: usize = 5000;
pub const MAX_BYTES: u64 = 1 << 30;
const MAX_DEPTH: usize = 16;

/// Beside the folder of mods. What is replaced or removed goes there.
const KEPT: &str = "old-mods";

fn fault(path: &Path) -> impl Fn(Problem) -> Fault {
    move |problem| Fault::in_file(path.display().to_string(), problem)
}

/// Returns how many files went in. They lie in one top folder, which has the mod's name.
pub fn pack(folder: &Path, zip: &Path) -> Result<usize, Fault> {
    Manifest::of(folder)?;
    let write = || -> Result<usize, Problem> {
        let mut paths = listed(folder)?;
        let own = zip.canonicalize().ok();
        paths.retain(|path| folder.join(path).canonicalize().ok() != own);
        let name = name_of(&folder.canonicalize()?);
        if zip.symlink_metadata().is_ok() && !archive::is_pack_of(zip, &name) {
            return Err(problem!("zip.in-the-way"));
        }
        let scratch = Scratch::within(std::path::absolute(zip)?.parent().unwrap_or(zip))?;
        let draft = scratch.path().join("draft");
        let mut writer = ZipWriter::new(fs::File::create(&draft)?);
        for path in &paths {
            let file = folder.join(path);
            writer
                .start_file(format!("{name}/{path}"), SimpleFileOptions::default())
                .map_err(unreadable)?;
            // In UTF-8 it reads alike on every computer.
            let as_text = is_ron(&file)
                .then(|| text::read_limited(&file, MAX_ASSET_BYTES))
                .transpose()?;
            match as_text
                .filter(|bytes| str::from_utf8(bytes).is_err())
                .and_then(|bytes| text::decode(&bytes))
            {
                Some(text) => writer.write_all(text.as_bytes())?,
                None => _ = io::copy(&mut fs::File::open(&file)?, &mut writer)?,
            }
        }
        writer.finish().map_err(unreadable)?.sync_all()?;
        support::disk::rename(&draft, zip)?;
        Ok(paths.len())
    };
    write().map_err(fault(zip))
}

/// The files of a folder, if they are fit to be passed on.
fn listed(folder: &Path) -> Result<Vec<String>, Problem> {
    let paths = files_under(folder);
    let mut limits = Limits::default();
    for path in &paths {
        let metadata = folder.join(path).symlink_metadata()?;
        limits.admit(path, metadata.len(), !metadata.is_file())?;
    }
    Ok(paths)
}

#[derive(Default)]
pub(super) struct Limits {
    entries: usize,
    bytes: u64,
}

impl Limits {
    pub(super) fn admit(&mut self, path: &str, bytes: u64, is_link: bool) -> Result<(), Problem> {
        self.entries += 1;
        self.bytes = self.bytes.saturating_add(bytes);
        let shown = format!("{:.200}", path.escape_debug().to_string());
        let parts = || path.split('/').filter(|part| !["", "."].contains(part));
        let has_drive = path.as_bytes().get(1) == Some(&b':');
        Err(match () {
            () if path.starts_with('/') || has_drive || parts().any(|part| part == "..") => {
                problem!("zip.outside", name = shown)
            }
            () if is_link => problem!("zip.link", name = shown),
            () if parts().count() > MAX_DEPTH => {
                problem!("zip.too-deep", name = shown, limit = MAX_DEPTH)
            }
            () if !parts().any(is_clutter) && !parts().all(suits_windows) => {
                problem!("zip.entry", name = shown).because(problem!("fault.windows-name"))
            }
            () if bytes > MAX_ASSET_BYTES => problem!("zip.entry", name = shown).because(problem!(
                "fault.file-too-large",
                bytes = bytes,
                limit = MAX_ASSET_BYTES >> 20
            )),
            () if self.entries > MAX_ENTRIES => problem!("zip.too-many", limit = MAX_ENTRIES),
            () if self.bytes > MAX_BYTES => problem!("zip.too-large", limit = MAX_BYTES >> 20),
            () => return Ok(()),
        })
    }
}

/// A name for a mod's folder that every system takes.
fn name_of(path: &Path) -> String {
    let name = if path.is_file() {
        path.file_stem()
    } else {
        path.file_name()
    };
    let name = name.unwrap_or_default().to_string_lossy();
    if suits_windows(&name) && !is_clutter(&name) && !name.is_empty() {
        name.into()
    } else {
        "mod".into()
    }
}

/// A mod in a temporary folder, which goes when this does.
pub struct Unpacked {
    temporary: Scratch,
    pub name: String,
}

impl Unpacked {
    /// `from` is a zip or a folder. To be installed, it must be unpacked `within` the folder of mods.
    pub fn new(from: &Path, within: &Path) -> Result<Unpacked, Fault> {
        let unpack = || -> Result<Unpacked, Problem> {
            let temporary = Scratch::within(within)?;
            let mut unpacked = Unpacked {
                temporary,
                name: name_of(&from.canonicalize()?),
            };
            if from.is_dir() {
                unpacked.copy(from)?;
            } else {
                unpacked.extract(from)?;
            }
            Ok(unpacked)
        };
        unpack().map_err(fault(from))
    }

    pub fn folder(&self) -> PathBuf {
        self.temporary.path().join(&self.name)
    }

    /// The same fault, in a file named as it is within `origin`.
    pub fn as_in(&self, origin: &Path, mut fault: Fault) -> Fault {
        if let Ok(within) = Path::new(&fault.file).strip_prefix(self.folder()) {
            fault.file = origin.join(within).display().to_string();
        }
        fault
    }

    /// The folder that has the manifest, as the start of a path. It gives the mod its name.
    fn find_top(&mut self, paths: &[String]) -> Result<String, Problem> {
        let top_of = |path: &String| {
            let (top, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
            name.to_lowercase()
                .starts_with(MANIFEST)
                .then(|| top.to_string())
        };
        let tops: std::collections::BTreeSet<String> = paths.iter().filter_map(top_of).collect();
        let top = tops.first().ok_or(problem!("zip.no-manifest"))?;
        if let Some(other) = tops.iter().find(|other| !other.starts_with(top)) {
            return Err(problem!("zip.several", first = top, second = other));
        }
        if let Some(name) = top.split('/').rfind(|part| !part.is_empty()) {
            self.name = name.into();
        }
        Ok(top.clone())
    }

    /// No more is read than was declared, whatever an archive holds.
    fn write(&self, path: &str, contents: impl Read, bytes: u64) -> Result<(), Problem> {
        let write = || {
            let file = self.folder().join(path);
            fs::create_dir_all(file.parent().unwrap_or(&file))?;
            io::copy(
                &mut contents.take(bytes + 1),
                &mut fs::File::create_new(file)?,
            )
        };
        let refusal = problem!("zip.entry", name = path);
        match write() {
            Ok(written) if written == bytes => Ok(()),
            Ok(_) => Err(refusal.because(problem!("zip.wrong-size"))),
            Err(error) => Err(refusal.because(error)),
        }
    }

    fn copy(&mut self, folder: &Path) -> Result<(), Problem> {
        let paths = listed(folder)?;
        let top = self.find_top(&paths)?;
        for path in &paths {
            if let Some(within) = path.strip_prefix(&top) {
                let file = fs::File::open(folder.join(path))?;
                self.write(within, &file, file.metadata()?.len())?;
            }
        }
        Ok(())
    }

    fn extract(&mut self, zip: &Path) -> Result<(), Problem> {
        let mut archive = archive::open(zip)?;
        let files = archive::entries(&mut archive)?;
        let top = self.find_top(&Vec::from_iter(files.iter().map(|(_, path)| path.clone())))?;
        for (index, path) in files {
            if let Some(within) = path.strip_prefix(&top) {
                let entry = archive.by_index(index).map_err(unreadable)?;
                let bytes = entry.size();
                self.write(within, entry, bytes)?;
            }
        }
        Ok(())
    }

    pub fn would_replace(&self, mods: &Path) -> bool {
        mods.join(&self.name).exists()
    }

    /// Returns where the copy that it replaced now lies.
    pub fn install(self, mods: &Path) -> Result<Option<PathBuf>, Fault> {
        let home = mods.join(&self.name);
        let kept = self
            .would_replace(mods)
            .then(|| put_away(mods, &self.name))
            .transpose()?;
        if let Err(error) = support::disk::rename(&self.folder(), &home) {
            kept.iter()
                .for_each(|kept| _ = support::disk::rename(kept, &home));
            return Err(fault(&home)(error.into()));
        }
        Ok(kept)
    }
}

/// Unpacks a mod beside those installed, and refuses it unless it has a sound manifest.
pub fn prepare(from: &Path, mods: &Path) -> Result<Unpacked, Fault> {
    let unpacked = Unpacked::new(from, mods)?;
    Manifest::of(&unpacked.folder()).map_err(|fault| unpacked.as_in(from, fault))?;
    Ok(unpacked)
}

/// Takes a mod out of the folder of mods, and returns where it is kept.
pub fn put_away(mods: &Path, name: &str) -> Result<PathBuf, Fault> {
    let place = place_to_keep(mods, name);
    let moved = fs::create_dir_all(mods.with_file_name(KEPT))
        .and_then(|()| support::disk::rename(&mods.join(name), &place));
    moved.map_err(|error| fault(&mods.join(name))(error.into()))?;
    Ok(place)
}

pub(super) fn place_to_keep(mods: &Path, name: &str) -> PathBuf {
    let mut places = (1..).map(|number| mods.with_file_name(KEPT).join(format!("{name}-{number}")));
    places.find(|place| !place.exists()).unwrap_or_default()
}
