//! Whether a mod's files will work on a friend's computer, and whether all of them are needed.

use super::source::files_under;
use std::{collections::BTreeMap, path::Path};
use support::text;
use support::text::{Fault, Problem, problem};

const DEVICES: [&str; 4] = ["con", "prn", "aux", "nul"];

/// Whether Windows can have a file or folder of this name.
pub fn suits_windows(name: &str) -> bool {
    let bare = name
        .split('.')
        .next()
        .unwrap_or_default()
        .trim_end()
        .to_lowercase();
    let port = bare.strip_prefix("com").or(bare.strip_prefix("lpt"));
    let is_device = DEVICES.contains(&bare.as_str())
        || port.is_some_and(|number| matches!(number.as_bytes(), [b'1'..=b'9']));
    let is_forbidden =
        |character: char| character.is_control() || r#"<>:"\|?*"#.contains(character);
    !is_device && !name.contains(is_forbidden) && !name.ends_with(['.', ' '])
}

/// `used` has the files as the mod spells them. It is `None` if a fault kept some from being named.
pub fn advise(folder: &Path, used: Option<&BTreeMap<String, u64>>) -> Vec<Fault> {
    let mut by_lower_case: BTreeMap<String, String> = BTreeMap::new();
    let mut advice = Vec::new();
    for path in files_under(folder) {
        let twin = by_lower_case.insert(path.to_lowercase(), path.clone());
        let problems = [
            twin.map(|twin| problem!("fault.case-twin", twin = twin)),
            (!path.split('/').all(suits_windows)).then(|| problem!("fault.windows-name")),
            folder
                .join(&path)
                .is_symlink()
                .then(|| problem!("fault.is-link")),
            used.and_then(|used| use_of(&path, used)),
            guessed_encoding(&folder.join(&path))
                .map(|guess| problem!("fault.not-utf-8", guess = guess)),
        ];
        let file = folder.join(&path).display().to_string();
        advice.extend(
            problems
                .into_iter()
                .flatten()
                .map(|problem| Fault::in_file(&file, problem).warning()),
        );
    }
    advice
}

fn use_of(path: &str, used: &BTreeMap<String, u64>) -> Option<Problem> {
    let lower = path.to_lowercase();
    let name = lower.rsplit('/').next().unwrap_or_default();
    let is_for_people = ["readme", "licen", "copying", "credits"]
        .iter()
        .any(|start| name.starts_with(start));
    if used.contains_key(path)
        || is_for_people
        || [".ron", ".txt", ".md"]
            .iter()
            .any(|ending| name.ends_with(ending))
    {
        return None;
    }
    Some(
        match used
            .keys()
            .find(|spelling| spelling.to_lowercase() == lower)
        {
            Some(spelling) => problem!("fault.wrong-case", spelling = spelling),
            None => problem!("fault.unused-file"),
        },
    )
}

pub fn is_ron(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("ron"))
}

/// Of a RON file that is text, but not in UTF-8.
fn guessed_encoding(file: &Path) -> Option<&'static str> {
    let bytes = is_ron(file)
        .then(|| text::read_limited(file, text::MAX_TEXT_BYTES))?
        .ok()?;
    let encoding = text::encoding_of(&bytes);
    (encoding != encoding_rs::UTF_8 && text::decode(&bytes).is_some()).then(|| encoding.name())
}
