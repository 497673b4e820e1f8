//! The built-in presets, read from the same files that the game loads.

use crate::{KindEntry, Kinds, Rules, RulesChanges};
use serde::Deserialize;
use std::sync::LazyLock;

macro_rules! presets {
    ($($id:literal),* $(,)?) => {
        /// In the order that menus show them.
        pub const PRESETS: &[&str] = &[$($id),*];
        const FILES: &[&str] = &[$(include_str!(concat!("../../assets/rules/", $id, ".ron"))),*];
    };
}

presets![
    "classic",
    "competition",
    "casual",
    "no-shuffle",
    "wild",
    "double-wild",
    "two-player",
    "four-player",
    "douzero",
    "botzone"
];

#[derive(Deserialize)]
struct PresetFile {
    base: Option<String>,
    rules: RulesChanges,
}

pub(crate) fn read<T: serde::de::DeserializeOwned>(text: &str) -> T {
    let options =
        ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    options
        .from_str(text)
        .expect("a test reads every built-in file")
}

impl Rules {
    /// A built-in preset: `classic`, `competition`, `casual`, `no-shuffle`, `wild`, `double-wild`,
    /// `two-player`, `four-player`, `douzero` or `botzone`.
    pub fn preset(name: &str) -> Option<Rules> {
        let file: PresetFile = read(FILES[PRESETS.iter().position(|&id| id == name)?]);
        let base = file
            .base
            .map_or(Some(Rules::default()), |base| Rules::preset(&base))?;
        file.rules.applied_to(&base).ok()
    }
}

/// Kinds of play that many families add, which the rules editor offers.
pub fn family_kinds() -> &'static Kinds {
    static KINDS: LazyLock<Kinds> = LazyLock::new(|| {
        let mut rules = Rules::default();
        KindEntry::apply_all(read(include_str!("family_kinds.ron")), &mut rules)
            .expect("a test reads every built-in file");
        rules.kinds
    });
    &KINDS
}
