//! Loads the layers of content in order, and remembers each file's last good version across reloads.

use super::asset::{Blob, Loader};
use super::entries::Entry;
use super::source::{MAX_FILES, Source, is_hidden};
use super::*;
use crate::text::{Document, MAX_TEXT_BYTES};
use serde::Deserialize;
use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

const MANIFEST: &str = "mod.ron";
const FOLDERS: [&str; 7] = [
    RulesEntry::FOLDER,
    BotEntry::FOLDER,
    Theme::FOLDER,
    Language::FOLDER,
    Scenario::FOLDER,
    ZjhRulesEntry::FOLDER,
    ZjhBotEntry::FOLDER,
];

#[derive(Default)]
pub struct Library {
    last_good: HashMap<String, Document>,
    assets: HashMap<(&'static str, String), Arc<Blob>>,
}

/// The part of a file that has to be known before the rest is applied.
#[derive(Deserialize)]
struct Heading {
    base: Option<String>,
    name: Option<serde::de::IgnoredAny>,
}

impl Library {
    /// The built-in content with these mods on top, the last uppermost. It always gives content that can be played.
    pub fn load(&mut self, mods: &[PathBuf]) -> Content {
        let mut content = Content::default();
        for source in [Source::Builtin]
            .into_iter()
            .chain(mods.iter().cloned().map(Source::Folder))
        {
            if let Err(fault) = self.admit(&source, &mut content.faults) {
                content.faults.push(fault);
                if !self.last_good.contains_key(&source.describe(MANIFEST)) {
                    continue;
                }
            }
            self.load_kind(&source, &mut content, |content| &mut content.rules);
            self.load_kind(&source, &mut content, |content| &mut content.bots);
            self.load_kind(&source, &mut content, |content| &mut content.themes);
            self.load_kind(&source, &mut content, |content| &mut content.languages);
            self.load_kind(&source, &mut content, |content| &mut content.scenarios);
            self.load_kind(&source, &mut content, |content| &mut content.zjh_rules);
            self.load_kind(&source, &mut content, |content| &mut content.zjh_bots);
            content.reference = content
                .reference
                .or_else(|| content.languages.get("en").cloned());
        }
        content
    }

    pub fn manifest(folder: &Path) -> Result<Manifest, Fault> {
        read(&Source::Folder(folder.into()), MANIFEST)?.parse(FORMAT)
    }

    /// Checks the manifest, and warns of RON files in places where they would never be read.
    fn admit(&mut self, source: &Source, faults: &mut Vec<Fault>) -> Result<(), Fault> {
        let Source::Folder(folder) = source else {
            return Ok(());
        };
        if folder.is_file() {
            return Err(Fault::in_file(
                folder.display().to_string(),
                "this is a file; give the mod's folder",
            ));
        }
        let document = read(source, MANIFEST)?;
        document.parse::<Manifest>(FORMAT)?;
        self.last_good.insert(document.name.clone(), document);
        for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            let holds_ron = name.ends_with(".ron") || !source.ron_files(&name).is_empty();
            // The built-in assets keep the starter mod in a folder of its own.
            if holds_ron
                && name != MANIFEST
                && name != "starter"
                && !FOLDERS.contains(&name.as_str())
                && !is_hidden(&entry.path())
            {
                let hint = nearest(&name, FOLDERS)
                    .map_or(String::new(), |folder| format!(" did you mean `{folder}`?"));
                let problem = format!(
                    "this is not read;{hint} RON files go in one of: {}",
                    FOLDERS.join(", ")
                );
                faults.push(Fault::in_file(source.describe(&name), problem).warning());
            }
        }
        for subfolder in FOLDERS {
            let names = source
                .files(subfolder)
                .into_iter()
                .map(|name| format!("{subfolder}/{name}"));
            for path in names.filter(|path| {
                path.to_lowercase().ends_with(".ron.txt") || !source.ron_files(path).is_empty()
            }) {
                let problem = format!(
                    "this is not read: only files that end in .ron and lie directly in `{subfolder}` are"
                );
                faults.push(Fault::in_file(source.describe(&path), problem).warning());
            }
        }
        Ok(())
    }

    fn load_kind<T: Entry>(
        &mut self,
        source: &Source,
        content: &mut Content,
        catalogue: fn(&mut Content) -> &mut Catalogue<T>,
    ) {
        let names = source.ron_files(T::FOLDER);
        if names.len() > MAX_FILES {
            return content.faults.push(Fault::in_file(
                source.describe(T::FOLDER),
                format!("more than the limit of {MAX_FILES} files"),
            ));
        }
        let file = |name: &String| {
            (
                name[..name.len() - ".ron".len()].to_string(),
                read(source, &format!("{}/{name}", T::FOLDER)),
            )
        };
        let mut waiting: Vec<(String, Result<Document, Fault>)> = names.iter().map(file).collect();
        waiting.sort_by_key(|(id, _)| {
            T::BUILTIN_ORDER
                .iter()
                .position(|known| known == id)
                .unwrap_or(usize::MAX)
        });
        let base_of = |document: &Document| document.parse::<Heading>(FORMAT).ok()?.base;
        let mut bases: Vec<Option<String>> = waiting
            .iter()
            .map(|(_, document)| base_of(document.as_ref().ok()?))
            .collect();
        while !waiting.is_empty() {
            // A file waits for its base if that is in the same mod; in a circle, the first goes and finds none.
            let is_ready = |index: &usize| {
                bases[*index].as_ref().is_none_or(|base| {
                    *base == waiting[*index].0 || waiting.iter().all(|(id, _)| id != base)
                })
            };
            let next = (0..waiting.len()).find(is_ready).unwrap_or(0);
            let ((id, document), _) = (waiting.remove(next), bases.remove(next));
            let name = document
                .as_ref()
                .map_or_else(|fault| fault.file.clone(), |document| document.name.clone());
            let fresh = document.and_then(|document| {
                self.apply(source, &id, &document, false, content, catalogue)?;
                self.last_good.insert(name.clone(), document);
                Ok(())
            });
            if let Err(fault) = fresh {
                content.faults.push(fault);
                if let Some(document) = self.last_good.get(&name).cloned() {
                    // If that fails too, the fault above has been reported and the layer below stands.
                    let _ = self.apply(source, &id, &document, true, content, catalogue);
                }
            }
        }
    }

    fn apply<T: Entry>(
        &mut self,
        source: &Source,
        id: &str,
        document: &Document,
        use_last_good: bool,
        content: &mut Content,
        catalogue: fn(&mut Content) -> &mut Catalogue<T>,
    ) -> Result<(), Fault> {
        let (patch, heading) = (
            document.parse::<T::Patch>(FORMAT)?,
            document.parse::<Heading>(FORMAT)?,
        );
        let known = catalogue(content);
        if heading.name.is_none() && known.get(id).is_none() {
            let hint = nearest(id, known.ids()).map_or(String::new(), |near| {
                format!("; to change `{near}`, call the file {near}.ron")
            });
            return Err(document
                .fault_at_field("name", format!("`{id}` is new, so it needs a `name`{hint}")));
        }
        let mut entry = match &heading.base {
            Some(base) => known
                .find("base", base)
                .map_err(|problem| document.fault_at_field("base", problem))?
                .clone(),
            None => known
                .get(id)
                .or_else(|| known.get(T::BUILTIN_ORDER.first()?))
                .cloned()
                .unwrap_or_default(),
        };
        entry.apply(
            patch,
            &mut Loader {
                source,
                document,
                checked: &mut self.assets,
                use_last_good,
            },
        )?;
        let warnings = entry.check(document, content)?;
        content.faults.extend(warnings);
        catalogue(content).put(id, entry);
        Ok(())
    }
}

fn read(source: &Source, path: &str) -> Result<Document, Fault> {
    let name = source.describe(path);
    match source.read(path, MAX_TEXT_BYTES) {
        Ok(bytes) => Document::new(name, &bytes),
        Err(error) if path == MANIFEST && error.kind() == std::io::ErrorKind::NotFound => {
            Err(Fault::in_file(
                name,
                "a mod is a folder with this manifest in it, and it is missing; `doudizhu mod new DIR` makes one",
            ))
        }
        Err(error) => Err(Fault::in_file(
            name,
            format!("cannot read the file: {error}"),
        )),
    }
}

/// The checkout's `assets` folder, when the program runs from one.
pub fn live_assets() -> Option<PathBuf> {
    let from_cargo = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
    let program = std::env::current_exe().ok()?;
    let is_checkout = |root: &&Path| {
        root.join("Cargo.toml").is_file() && root.join("assets").join(MANIFEST).is_file()
    };
    from_cargo
        .as_deref()
        .into_iter()
        .chain(program.ancestors())
        .find(is_checkout)
        .map(|root| root.join("assets"))
}

/// The names of the mods in a folder of mods, sorted.
pub fn mods_in(folder: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let mut names: Vec<String> = entries
        .filter(|path| path.is_dir() && !is_hidden(path))
        .filter_map(|path| Some(path.file_name()?.to_str()?.to_string()))
        .collect();
    names.sort();
    names
}
