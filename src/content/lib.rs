//! Rules, bots, themes, languages and scenarios, read from RON files: the built-in ones first, then each mod on top.

pub mod achievement;
mod archive;
mod asset;
mod blob;
mod card_name;
mod deck;
mod entries;
mod layered;
mod library;
mod loader;
pub mod locale;
mod manifest;
pub mod package;
mod phrases;
mod picture;
mod portable;
mod presets;
mod scenario;
pub mod scratch;
mod seating;
mod skin;
mod source;
pub mod starter;
mod svg;
pub mod talk;
mod template;
#[cfg(test)]
mod tests;
pub mod theme;
mod upgrade;
mod words;

pub use blob::Blob;
pub use entries::{BotEntry, RulesEntry, Speaker, ZjhBotEntry, ZjhRulesEntry};
pub use library::{Library, live_assets, mods_in};
pub use loader::open_sound;
pub use manifest::{Manifest, changes};
pub use phrases::{percent, signed};
pub use picture::{Frame, Grid};
pub use scenario::{Goal, Scenario};

pub use skin::{Frames, NineSlice, Replacements};
pub use source::fingerprint;
pub use template::template;
pub use theme::Theme;
pub use upgrade::{Upgraded, upgrade_installed, upgrade_newcomer};
pub use words::{LAST_FONTS, Language, Words};

use bots::outside::Engine;
use entries::{Entry, Label};

use std::collections::BTreeMap;
use std::sync::Arc;
use support::text::{Fault, Problem, nearest};

/// The format version of every file in a mod.
pub const FORMAT: u32 = 1;

#[derive(Clone, Default)]
pub struct Content {
    pub rules: Catalogue<RulesEntry>,
    pub bots: Catalogue<BotEntry>,
    pub themes: Catalogue<Theme>,
    pub languages: Catalogue<Language>,
    pub scenarios: Catalogue<Scenario>,
    pub achievements: Catalogue<achievement::Achievement>,
    pub zjh_rules: Catalogue<ZjhRulesEntry>,
    pub zjh_bots: Catalogue<ZjhBotEntry>,
    pub faults: Vec<Fault>,
    /// Mods' files that lie at the paths of built-in ones.
    pub replacements: Replacements,
    /// Each also has an entry among the bots. No file can add one.
    engines: Vec<Arc<Engine>>,
    /// The built-in English, which defines the keys and their `{names}` whatever mods do to it.
    reference: Option<Language>,
}

impl Content {
    pub fn builtin() -> Content {
        Library::default().load(&[])
    }

    /// The closest language to a tag such as `zh_HK`, or the one with this id.
    pub fn language_named(&self, tag: &str) -> Option<&str> {
        locale::closest(tag, &self.languages.ids())
    }

    /// The wanted language if there is one, else the system's, else English.
    pub fn language_id(&self, wanted: Option<&str>) -> String {
        let tags = wanted.map(String::from).into_iter();
        let mut tags = tags.chain(std::iter::once_with(sys_locale::get_locales).flatten());
        tags.find_map(|tag| self.language_named(&tag))
            .unwrap_or("en")
            .into()
    }

    /// Makes a user's program one of the bots. Returns false if its name is taken.
    pub fn add_engine(&mut self, engine: Arc<Engine>) -> bool {
        let name = &engine.program.name;
        if self.bots.get(name).is_some() {
            return false;
        }
        self.bots.put(name, BotEntry::called(name));
        self.engines.push(engine);
        true
    }

    pub fn remove_engines(&mut self) {
        for engine in std::mem::take(&mut self.engines) {
            self.bots
                .entries
                .retain(|(id, _)| *id != engine.program.name);
        }
    }

    pub fn engine(&self, id: &str) -> Option<&Arc<Engine>> {
        self.engines.iter().find(|engine| engine.program.name == id)
    }

    /// Whether a program may be called this: no file's bot is.
    pub fn is_free_for_engine(&self, name: &str) -> bool {
        self.bots.get(name).is_none() || self.engine(name).is_some()
    }

    pub fn engines(&self) -> &[Arc<Engine>] {
        &self.engines
    }

    pub fn words(&self, language: &str) -> Words {
        let mut chain: Vec<(&str, &Language)> = Vec::new();
        let mut next = self.language_named(language);
        while let Some(id) = next.filter(|&id| chain.iter().all(|known| known.0 != id)) {
            let language = self.languages.or_default(id);
            chain.push((id, language));
            next = self.language_named(&language.fallback);
        }
        chain.push(("en", self.languages.or_default("en")));
        Words::new(&chain)
    }

    fn in_every_language(&self, say: impl Fn(&Words) -> String) -> Problem {
        let ids = self.languages.ids().into_iter();
        Problem::Worded(ids.map(|id| (id.into(), say(&self.words(id)))).collect())
    }

    /// Every text of every entry, by its key in a language's `names`.
    fn labels_mut(&mut self) -> impl Iterator<Item = (String, &mut Label)> {
        (self.rules.labels())
            .chain(self.bots.labels())
            .chain(self.themes.labels())
            .chain(self.scenarios.labels())
            .chain(self.achievements.labels())
            .chain(self.zjh_rules.labels())
            .chain(self.zjh_bots.labels())
    }

    fn labels(&self) -> BTreeMap<String, Label> {
        self.clone()
            .labels_mut()
            .map(|(key, label)| (key, label.clone()))
            .collect()
    }

    fn translate_names(&mut self) {
        let languages = std::mem::take(&mut self.languages);
        for (key, label) in self.labels_mut() {
            for (id, language) in languages.iter() {
                language
                    .names
                    .get(&key)
                    .into_iter()
                    .for_each(|text| label.translate(id, text));
            }
        }
        self.languages = languages;
    }
}

/// The entries of one kind, each under its file's name. The first is the default.
#[derive(Clone)]
pub struct Catalogue<T> {
    entries: Vec<(String, T)>,
    /// The ids of files with faults. To name one is no further fault.
    broken: Vec<String>,
}

impl<T> Default for Catalogue<T> {
    fn default() -> Self {
        Catalogue {
            entries: Vec::new(),
            broken: Vec::new(),
        }
    }
}

impl<T> Catalogue<T> {
    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> + Clone {
        self.entries.iter().map(|(id, entry)| (id.as_str(), entry))
    }

    pub fn ids(&self) -> Vec<&str> {
        self.iter().map(|(id, _)| id).collect()
    }

    pub fn get(&self, id: &str) -> Option<&T> {
        self.iter().find(|entry| entry.0 == id).map(|entry| entry.1)
    }

    /// For a saved choice, whose mod may have gone.
    pub fn or_default(&self, id: &str) -> &T {
        self.get(id).unwrap_or(&self.entries[0].1)
    }

    /// The id of what [`Self::or_default`] gives.
    pub fn id_or_default<'a>(&'a self, id: &'a str) -> &'a str {
        self.get(id).map_or(&self.entries[0].0, |_| id)
    }

    /// For a typed name: the error lists the choices.
    pub fn find(&self, what: &str, id: &str) -> Result<&T, String> {
        self.get(id).ok_or_else(|| {
            let hint = nearest(id, self.ids())
                .map_or(String::new(), |name| format!(" did you mean `{name}`?"));
            format!(
                "unknown {what} `{id}`;{hint} expected one of: {}",
                self.ids().join(", ")
            )
        })
    }

    /// For an id that a file names; `""` names nothing.
    fn unknown(&self, id: &str) -> Option<Problem> {
        let is_known = id.is_empty()
            || self.get(id).is_some()
            || self.broken.iter().any(|broken| broken == id);
        (!is_known).then(|| Problem::unknown("fault.unknown-id", id, &self.ids()))
    }

    fn labels(&mut self) -> impl Iterator<Item = (String, &mut Label)>
    where
        T: Entry,
    {
        self.entries.iter_mut().flat_map(|(id, entry)| {
            let id = id.clone();
            entry
                .labels()
                .into_iter()
                .map(move |(part, label)| (format!("{}/{id}{part}", T::FOLDER), label))
        })
    }

    fn put(&mut self, id: &str, entry: T) {
        match self.entries.iter_mut().find(|(known, _)| known == id) {
            Some(slot) => slot.1 = entry,
            None => self.entries.push((id.to_string(), entry)),
        }
    }
}
