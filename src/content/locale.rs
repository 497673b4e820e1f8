//! Language tags: one spelling for each, the closest among several, and their plural rules.

use icu_locale::{LanguageIdentifier, LocaleExpander};
use icu_plurals::{PluralCategory, PluralRules};

pub const PLURAL_FORMS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

/// It takes a system's spelling too, such as `zh_TW.UTF-8`.
fn parse(tag: &str) -> Option<LanguageIdentifier> {
    tag.split(['.', '@']).next()?.replace('_', "-").parse().ok()
}

/// `zh_tw` becomes `zh-TW`. A name that is no tag stays as it is.
pub fn canonical(tag: &str) -> String {
    parse(tag)
        .filter(|_| !tag.contains('.'))
        .map_or(tag.into(), |tag| tag.to_string())
}

/// The same language comes first in the same script, and then in the same region.
pub fn closest<'a>(wanted: &str, known: &[&'a str]) -> Option<&'a str> {
    let spelled_out = |tag: &str| {
        let mut tag = parse(tag)?;
        LocaleExpander::new_common().maximize(&mut tag);
        Some(tag)
    };
    if let Some(exact) = known
        .iter()
        .find(|id| id.eq_ignore_ascii_case(&canonical(wanted)))
    {
        return Some(exact);
    }
    let wanted = spelled_out(wanted)?;
    let likeness = |&id: &&'a str| {
        let tag = spelled_out(id).filter(|tag| tag.language == wanted.language)?;
        Some((
            (tag.script == wanted.script, tag.region == wanted.region),
            id,
        ))
    };
    known
        .iter()
        .rev()
        .filter_map(likeness)
        .max_by_key(|&(likeness, _)| likeness)
        .map(|(_, id)| id)
}

fn plural_rules(language: &str) -> Option<PluralRules> {
    PluralRules::try_new_cardinal((&parse(language)?).into()).ok()
}

fn name(category: PluralCategory) -> &'static str {
    PLURAL_FORMS[category as usize]
}

pub fn plural_form(language: &str, number: u64) -> &'static str {
    plural_rules(language).map_or("other", |rules| name(rules.category_for(number)))
}

/// The forms that the language has.
pub fn plural_forms(language: &str) -> Vec<&'static str> {
    plural_rules(language).map_or(vec!["other"], |rules| {
        rules.categories().map(name).collect()
    })
}

/// Makes files in an older encoding read as a user of this language, or of the system's, would have saved them.
pub fn read_files_for(wanted: Option<&str>) {
    let mut tags = wanted
        .map(String::from)
        .into_iter()
        .chain(std::iter::once_with(sys_locale::get_locales).flatten());
    let language = tags.find_map(|tag| closest(&tag, &["en", "zh", "zh-TW"]));
    support::text::prefer_traditional(language == Some("zh-TW"));
}
