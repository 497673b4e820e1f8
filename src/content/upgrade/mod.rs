//! Converts the mods of earlier releases, once, so that they go on playing as they did.

mod guess;

use crate::manifest::{MANIFEST, is_entry};
use crate::{Library, Words, mods_in, package, say, source::files_under};
use rules::{CardsError, parse_cards, parse_cards_literally};
use std::path::{Path, PathBuf};
use std::{fs, io};
use support::disk::write_atomically;
use support::text::{Document, MAX_TEXT_BYTES, decode_as, read_limited};

/// Among the mods, once all of them have been converted.
const MARK: &str = ".upgraded.ron";
const CARD_FIELDS: [&str; 9] = [
    "you", "right", "left", "kitty", "landlord", "down", "up", "cards", "shown",
];

pub struct Upgraded {
    pub name: String,
    /// Where the files that were changed are kept as they were.
    pub originals: io::Result<PathBuf>,
}

impl Upgraded {
    pub fn said(&self, words: &Words) -> String {
        match &self.originals {
            Ok(folder) => say!(
                words,
                "mods.upgraded",
                name = self.name,
                folder = folder.display()
            ),
            Err(error) => say!(
                words,
                "mods.not-upgraded",
                name = self.name,
                problem = error
            ),
        }
    }
}

/// Returns those that needed it. After a failure it is tried again the next time.
pub fn upgrade_installed(mods: &Path) -> Vec<Upgraded> {
    if mods.join(MARK).exists() || !mods.is_dir() {
        return Vec::new();
    }
    let upgraded = |name: String| upgrade(mods, name);
    let all: Vec<Upgraded> = mods_in(mods).into_iter().filter_map(upgraded).collect();
    if all.iter().all(|it| it.originals.is_ok()) {
        // Without it the mods are only looked through again.
        write_atomically(&mods.join(MARK), b"(version: 1)\n").ok();
    }
    all
}

/// For a mod that has just been installed. Its files do not say which release they were written for, so it is converted only if it has errors.
pub fn upgrade_newcomer(mods: &Path, name: &str) -> Option<Upgraded> {
    let faults = Library::default().load(&[mods.join(name)]).faults;
    let has_errors = faults.iter().any(|fault| !fault.is_warning);
    has_errors.then(|| upgrade(mods, name.into()))?
}

fn upgrade(mods: &Path, name: String) -> Option<Upgraded> {
    let originals = convert_files(mods, &name).transpose()?;
    Some(Upgraded { name, originals })
}

fn convert_files(mods: &Path, name: &str) -> io::Result<Option<PathBuf>> {
    let (folder, kept) = (mods.join(name), package::place_to_keep(mods, name));
    for path in files_under(&folder)
        .iter()
        .filter(|path| *path == MANIFEST || is_entry(path))
    {
        let file = folder.join(path);
        // What could not be read then is reported when the mod is loaded.
        let Ok(bytes) = read_limited(&file, MAX_TEXT_BYTES) else {
            continue;
        };
        if let Some(text) = converted(path, &bytes) {
            write_atomically(&kept.join(path), &bytes)?;
            write_atomically(&file, text.as_bytes())?;
        }
    }
    Ok(fs::exists(&kept)?.then_some(kept))
}

/// `None` if the file reads the same as it is.
fn converted(path: &str, bytes: &[u8]) -> Option<String> {
    let encoding = guess::guess(bytes);
    let document = Document::new(path.into(), decode_as(encoding, bytes)?.as_bytes()).ok()?;
    let mut text = document.text.clone();
    for (name, value) in document.simple_fields().into_iter().rev() {
        let written = document.text[value.clone()].trim_matches('"');
        let holds_cards =
            path.starts_with("scenarios/") && CARD_FIELDS.contains(&&document.text[name.clone()]);
        if holds_cards && matches!(parse_cards(written), Err(CardsError::Ambiguous { .. })) {
            text.replace_range(
                value,
                &format!("\"{}\"", parse_cards_literally(written).ok()?),
            );
        } else if &document.text[value.clone()] == "None" && path != MANIFEST {
            // It counted as leaving the field out.
            let rest = &text[value.end..];
            let end = rest
                .trim_start()
                .strip_prefix(',')
                .map_or(value.end, |after| text.len() - after.len());
            text.insert_str(end, " */");
            text.insert_str(name.start, "/* ");
        }
    }
    (encoding != encoding_rs::UTF_8 || text != document.text).then_some(text)
}
