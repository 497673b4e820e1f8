//! Languages: every line that a player reads.

use super::asset::{Asset, Font};
use super::{Content, entries::Entry, layered::layered};
use crate::text::{Document, Fault, nearest};
use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Display,
    sync::Arc,
};

layered! {
    #[derive(Clone, Default)]
    pub struct Language {
        pub version: u32,
        pub base: String,
        pub name: String,
        pub font: Asset<Font>,
        pub words: BTreeMap<String, String>,
    }
}

/// The names between braces.
pub fn placeholders(line: &str) -> BTreeSet<&str> {
    line.split('{')
        .skip(1)
        .filter_map(|rest| Some(rest.split_once('}')?.0))
        .collect()
}

impl Language {
    /// The characters of its lines that this font cannot draw.
    pub fn missing_from(&self, font: &Asset<Font>) -> String {
        let Some(Ok(face)) = font
            .blob()
            .map(|blob| ttf_parser::Face::parse(&blob.bytes, 0))
        else {
            return String::new();
        };
        let used: BTreeSet<char> = self
            .words
            .values()
            .chain([&self.name])
            .flat_map(|line| line.chars())
            .collect();
        used.into_iter()
            .filter(|&character| !character.is_control() && face.glyph_index(character).is_none())
            .collect()
    }
}

impl Entry for Language {
    const FOLDER: &'static str = "languages";
    const BUILTIN_ORDER: &'static [&'static str] = &["en", "zh"];

    fn check(&self, document: &Document, content: &Content) -> Result<Vec<Fault>, Fault> {
        let Some(english) = &content.reference else {
            return Ok(Vec::new());
        };
        for (key, line) in &self.words {
            let Some(original) = english.words.get(key) else {
                let hint = nearest(key, english.words.keys().map(String::as_str))
                    .map_or(String::new(), |key| format!("; did you mean `{key}`?"));
                return Err(document.fault_at_string(
                    key,
                    0,
                    format!("the game has no line called `{key}`{hint}"),
                ));
            };
            let known = placeholders(original);
            if let Some(unknown) = placeholders(line).difference(&known).next() {
                return Err(document.fault_at_string(
                    key,
                    0,
                    format!("`{{{unknown}}}` means nothing in this line; expected only {known:?}"),
                ));
            }
        }
        let font = if self.font.blob().is_some() {
            &self.font
        } else {
            &content.themes.or_default("").fonts.text
        };
        let missing = self.missing_from(font);
        let problem = format!(
            "the font lacks {} of this language's characters ({missing:.40}); name one that has them in `font`",
            missing.chars().count()
        );
        Ok(Vec::from_iter((!missing.is_empty()).then(|| {
            document.fault_at_field("words", problem).warning()
        })))
    }
}

/// One language's lines, with English for those that it lacks.
#[derive(Clone)]
pub struct Words {
    pub language: String,
    lines: Arc<BTreeMap<String, String>>,
}

impl Words {
    pub(super) fn new(id: &str, language: &Language, english: &Language) -> Words {
        Words {
            language: id.into(),
            lines: Arc::new(
                english
                    .words
                    .clone()
                    .into_iter()
                    .chain(language.words.clone())
                    .collect(),
            ),
        }
    }

    pub fn get(&self, key: &str) -> String {
        self.fill(key, &[])
    }

    /// Fills each `{name}` in one pass, so that braces in a value stay text.
    pub fn fill(&self, key: &str, values: &[(&str, &dyn Display)]) -> String {
        debug_assert!(self.lines.contains_key(key), "no line `{key}`");
        let mut parts = self.lines.get(key).map_or(key, String::as_str).split('{');
        let mut line = parts.next().unwrap_or_default().to_string();
        for part in parts {
            let filled = part.split_once('}').and_then(|(name, rest)| {
                Some((values.iter().find(|value| value.0 == name)?.1, rest))
            });
            line += &filled.map_or_else(
                || format!("{{{part}"),
                |(value, rest)| format!("{value}{rest}"),
            );
        }
        line
    }
}

/// `say!(words, "key", name = value, …)`.
macro_rules! say {
    ($words:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $words.fill($key, &[$((stringify!($name), &$value)),*])
    };
}

pub(crate) use say;
