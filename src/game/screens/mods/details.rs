//! The chosen mod: who made it, what it changes, where it collides, and every fault.

use super::list::{cover, title};
use super::sharing::Share;
use super::survey::{Installed, Survey};
use content::say;
use std::{collections::BTreeMap, path::Path};
use ui::{Confirm, El, Ui, column, row};

const MOST_NAMES: usize = 6;

pub fn view(ui: &Ui) -> El {
    let survey = ui.state::<Survey>();
    let shown = survey.shown(ui.state());
    let checked = survey
        .checked
        .as_ref()
        .filter(|(name, _)| shown.is_some_and(|it| it.name == *name));
    let is_covered = |file: &str| {
        checked
            .and(shown)
            .is_some_and(|it| Path::new(file).starts_with(&it.folder))
    };
    let others = ui
        .content
        .faults
        .iter()
        .filter(|fault| !is_covered(&fault.file));
    let faults: Vec<El> = checked
        .into_iter()
        .flat_map(|it| &it.1)
        .chain(others)
        .take(200)
        .map(|fault| ui.fault(fault))
        .collect();
    let all_clear = ui.say(if shown.is_some() && checked.is_none() {
        "common.working"
    } else {
        "mods.no-faults"
    });

    let mut items = Vec::from_iter(shown.into_iter().flat_map(|shown| about(ui, shown, survey)));
    items.push(ui.heading("mods.faults"));
    items.extend(faults.is_empty().then(|| ui.note(all_clear)));
    items.extend(faults);
    column()
        .stretch()
        .grow()
        .gap(12.0)
        .children(shown.map(|shown| heading(ui, shown)))
        .child(ui.scrolling(10.0, items))
}

fn heading(ui: &Ui, shown: &Installed) -> El {
    let facts = shown.manifest.iter().flat_map(|it| {
        [
            ("mods.author", &it.author),
            ("mods.release", &it.release),
            ("mods.licence", &it.licence),
        ]
    });
    let facts: Vec<String> = facts
        .filter(|(_, text)| !text.is_empty())
        .map(|(key, text)| say!(ui.words, key, text = format!("{text:.60}")))
        .collect();
    let remove = Confirm {
        title: "mods.remove",
        question: say!(ui.words, "mods.remove-question", name = title(ui, shown)),
        safe_answer: "mods.keep",
        risky_answer: "mods.remove",
        then: Share::Remove(shown.name.clone()).into(),
    };
    let buttons = [
        ui.button("mods.pack")
            .sends(Share::Pack(shown.name.clone())),
        ui.button("mods.open-its-folder")
            .quiet()
            .sends(Share::Open(shown.folder.clone())),
        ui.button("mods.remove").quiet().sends(remove),
    ];
    let text = column().stretch().grow().gap(6.0).children([
        ui.accented(format!("{:.60}", title(ui, shown)), 22.0),
        ui.note(facts.join(" · ")),
        row()
            .wrap()
            .gap(8.0)
            .children(ui.finish(buttons.map(|button| button.small()))),
    ]);
    row().gap(16.0).children([cover(ui, shown, 130.0), text])
}

fn some_of<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let names: Vec<&str> = names.into_iter().collect();
    let rest = names
        .len()
        .checked_sub(MOST_NAMES + 1)
        .map_or(String::new(), |more| format!(" +{}", more + 1));
    names[..names.len().min(MOST_NAMES)].join(", ") + &rest
}

fn about(ui: &Ui, shown: &Installed, survey: &Survey) -> Vec<El> {
    let description = shown
        .manifest
        .iter()
        .map(|it| it.description.get(ui.words))
        .filter(|it| !it.is_empty());
    let mut items: Vec<El> = description
        .map(|text| ui.small(format!("{text:.4000}")))
        .collect();
    let mut kinds: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for (kind, name) in shown
        .changes
        .iter()
        .filter_map(|change| change.split_once('/'))
    {
        kinds.entry(kind).or_default().push(name);
    }
    items.extend((!kinds.is_empty()).then(|| ui.heading("mods.changes")));
    items.extend(kinds.into_iter().map(|(kind, names)| {
        row().start().children([
            ui.note(ui.say(&format!("mods.kind.{kind}"))).w(150.0),
            ui.small(some_of(names)).grow(),
        ])
    }));

    let place = |it: &Installed| ui.prefs.mods.iter().position(|name| *name == it.name);
    for other in survey
        .mods
        .iter()
        .filter(|other| other.name != shown.name && place(other).is_some())
    {
        let shared = some_of(
            shown
                .changes
                .intersection(&other.changes)
                .map(String::as_str),
        );
        let key = if place(shown).is_none_or(|own| Some(own) > place(other)) {
            "mods.wins-over"
        } else {
            "mods.loses-to"
        };
        let line = say!(ui.words, key, name = title(ui, other), files = shared);
        items.extend((!shared.is_empty()).then(|| ui.small(line).colour(ui.colours.accent)));
    }
    items
}
