//! The installed mods, with their switches and their order.

use super::survey::{Chosen, Installed, Survey};
use bevy::prelude::*;
use content::starter;
use shell::{Prefs, Storage, Toast};
use std::{cmp::Reverse, path::Path};
use ui::{Control, El, Ui, column, icon, picture, row};

pub fn plugin(app: &mut App) {
    app.add_observer(change);
}

#[derive(Event, Clone)]
pub enum Change {
    Choose(String),
    Toggle(String),
    /// Two places in the order of the enabled mods.
    Swap(usize, usize),
    NewMod,
}

fn change(
    intent: On<Change>,
    mut prefs: ResMut<Prefs>,
    mut chosen: Single<&mut Chosen>,
    storage: Res<Storage>,
    mut commands: Commands,
) {
    match intent.event() {
        Change::Choose(name) => chosen.0 = Some(name.clone()),
        Change::Toggle(name) if prefs.mods.contains(name) => {
            prefs.mods.retain(|other| other != name)
        }
        Change::Toggle(name) => prefs.mods.push(name.clone()),
        &Change::Swap(first, second) => prefs.mods.swap(first, second),
        Change::NewMod => match write_new_mod(&storage.mods_folder) {
            Ok(name) => {
                chosen.0 = Some(name.clone());
                prefs.mods.push(name);
            }
            Err(error) => commands.trigger(Toast(error.to_string())),
        },
    }
}

fn write_new_mod(folder: &Path) -> anyhow::Result<String> {
    let mut names = (1..).map(|number| format!("my-mod-{number}"));
    let name = names
        .find(|name| !folder.join(name).exists())
        .unwrap_or_default();
    starter::write_starter(&folder.join(&name))?;
    Ok(name)
}

pub fn title<'a>(ui: &Ui, installed: &'a Installed) -> &'a str {
    installed
        .manifest
        .as_ref()
        .map_or(&installed.name, |manifest| manifest.name.get(ui.words))
}

pub fn cover(ui: &Ui, installed: &Installed, height: f32) -> El {
    let frame = match installed
        .manifest
        .as_ref()
        .ok()
        .and_then(|manifest| manifest.cover.as_ref())
    {
        Some(image) => picture(Some(image), 1.6 * height, height),
        None => row()
            .centre()
            .size(1.6 * height, height)
            .fill(ui.colours.plate)
            .child(icon("box", height / 2.2).colour(ui.colours.dim_text)),
    };
    frame.round(8.0)
}

fn entry(ui: &Ui, installed: &Installed, is_chosen: bool) -> El {
    let (name, enabled) = (&installed.name, &ui.prefs.mods);
    let place = enabled.iter().position(|other| other == name);
    let has_faults = installed.manifest.is_err()
        || ui
            .content
            .faults
            .iter()
            .any(|it| Path::new(&it.file).starts_with(&installed.folder));
    let state = ui.say(if place.is_some() {
        "common.on"
    } else {
        "common.off"
    });
    let toggle = ui
        .labelled_button(format!("mod-{name}"), state)
        .small()
        .lit(place.is_some())
        .sends(Change::Toggle(name.clone()));
    let shift = |image: &'static str, key: &str, by: isize| {
        let button = ui
            .icon_button(&format!("mod-{name}/{image}"), image, key)
            .without_tip()
            .small();
        let to = place
            .and_then(|place| place.checked_add_signed(by))
            .filter(|&to| to < enabled.len());
        match place.zip(to) {
            Some((from, to)) => button.sends(Change::Swap(from, to)),
            None => button.enabled(false),
        }
    };
    let body = row()
        .gap(10.0)
        .pad(6.0, 6.0)
        .children([
            cover(ui, installed, 40.0),
            ui.bold(format!("{:.60}", title(ui, installed)), 16.0)
                .grow(),
        ])
        .children(has_faults.then(|| icon("warning", 18.0).colour(ui.colours.bad)));
    let control = Control::new(format!("mod-{name}/details"), title(ui, installed))
        .sends(Change::Choose(name.clone()));
    row()
        .gap(6.0)
        .key(name)
        .child(ui.list_item(control, is_chosen, body).grow())
        .children(ui.finish([
            toggle,
            shift("up", "mods.up", 1),
            shift("down", "mods.down", -1),
        ]))
}

pub fn view(ui: &Ui) -> El {
    let survey = ui.state::<Survey>();
    let shown = survey.shown(ui.state()).map(|it| &it.name);
    let mut mods: Vec<&Installed> = survey.mods.iter().collect();
    mods.sort_by_key(|it| Reverse(ui.prefs.mods.iter().position(|other| *other == it.name)));
    column().stretch().grow().gap(8.0).children([
        ui.heading("mods.installed"),
        ui.note(ui.say(if mods.is_empty() {
            "mods.none"
        } else {
            "mods.order"
        })),
        ui.note(ui.get::<Storage>().mods_folder.display().to_string()),
        ui.scrolling(
            8.0,
            mods.iter().map(|it| entry(ui, it, Some(&it.name) == shown)),
        ),
        ui.note(ui.say("mods.drop")),
    ])
}
