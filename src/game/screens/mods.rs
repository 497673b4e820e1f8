//! The Mods screen: list, enable and order the mods in the user's folder, and read their faults.

use super::registry::{AddMenuEntry, ScreenPlugin};
use crate::content::{Library, Manifest, starter};
use crate::game::shell::{
    CopyText, GameScene, GoTo, Loaded, Notices, Prefs, Screen, Storage, Toast,
};
use crate::game::ui::{AddViews, El, Ui, column, icon, row};
use crate::text::Fault;
use bevy::prelude::*;
use std::{cmp::Reverse, path::Path};

const MODS: Screen = Screen("mods");

inventory::submit!(ScreenPlugin(module_path!(), plugin));

fn plugin(app: &mut App) {
    let on_reload = read_manifests.run_if(in_state(MODS).and_then(resource_changed::<Loaded>));
    app.init_resource::<Manifests>()
        .add_screen(MODS, view)
        .add_menu_entry(50, "title.mods", "box", GoTo(MODS))
        .add_observer(change)
        .add_systems(OnEnter(MODS), (read_manifests, list_faults::<true>))
        .add_systems(OnExit(MODS), list_faults::<false>)
        .add_systems(
            Update,
            on_reload.after(GameScene::Load).before(GameScene::Layout),
        );
}

/// Of each installed mod, by the name of its folder.
#[derive(Resource, Default)]
struct Manifests(Vec<(String, Result<Manifest, Fault>)>);

#[derive(Event, Clone)]
enum Change {
    Toggle(String),
    /// Two places in the order of the enabled mods.
    Swap(usize, usize),
    NewMod,
}

fn read_manifests(mut manifests: ResMut<Manifests>, content: Res<Loaded>, storage: Res<Storage>) {
    let read = |name: &String| {
        (
            name.clone(),
            Library::manifest(&storage.mods_folder.join(name)),
        )
    };
    manifests.0 = content.installed.iter().map(read).collect();
}

fn list_faults<const HERE: bool>(mut notices: ResMut<Notices>) {
    notices.faults_are_listed = HERE;
}

fn change(
    intent: On<Change>,
    mut prefs: ResMut<Prefs>,
    storage: Res<Storage>,
    mut commands: Commands,
) {
    let enabled = &mut prefs.mods;
    match intent.event() {
        Change::Toggle(name) if enabled.contains(name) => enabled.retain(|other| other != name),
        Change::Toggle(name) => enabled.push(name.clone()),
        &Change::Swap(first, second) => enabled.swap(first, second),
        Change::NewMod => match write_new_mod(&storage.mods_folder) {
            Ok(name) => enabled.push(name),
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

fn entry(ui: &Ui, name: &str, manifest: &Result<Manifest, Fault>) -> El {
    let enabled = &ui.prefs.mods;
    let place = enabled.iter().position(|other| other == name);
    let folder = ui.get::<Storage>().mods_folder.join(name);
    let faults = ui
        .content
        .faults
        .iter()
        .filter(|it| Path::new(&it.file).starts_with(&folder))
        .count();
    let (title, about) = match manifest {
        Ok(manifest) => (
            manifest.name.get(ui.words),
            ui.note(manifest.description.get(ui.words)),
        ),
        Err(fault) => (name, ui.small(&fault.problem).colour(ui.colours.bad)),
    };
    let state = ui.say(if place.is_some() {
        "common.on"
    } else {
        "common.off"
    });
    let toggle = ui
        .labelled_button(format!("mod-{name}"), state)
        .small()
        .lit(place.is_some());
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
    let warning = (faults > 0).then(|| {
        row().gap(4.0).children([
            icon("warning", 18.0).colour(ui.colours.bad),
            ui.text(faults.to_string()),
        ])
    });
    row()
        .gap(10.0)
        .pad(12.0, 11.0)
        .round(10.0)
        .fill(ui.colours.plate)
        .key(name)
        .child(toggle.sends(Change::Toggle(name.into())).finish(ui))
        .child(
            column()
                .stretch()
                .grow()
                .children([ui.bold(title, 18.0), about]),
        )
        .children(warning)
        .children(ui.finish([shift("up", "mods.up", 1), shift("down", "mods.down", -1)]))
}

fn view(ui: &Ui) -> El {
    let faults = &ui.content.faults;
    let folder = ui.get::<Storage>().mods_folder.display().to_string();
    let mut mods: Vec<_> = ui.get::<Manifests>().0.iter().collect();
    mods.sort_by_key(|(name, _)| Reverse(ui.prefs.mods.iter().position(|other| other == name)));
    let list = column().stretch().grow().gap(8.0).children([
        ui.heading("mods.installed"),
        ui.note(ui.say(if mods.is_empty() {
            "mods.none"
        } else {
            "mods.order"
        })),
        ui.note(&folder),
        ui.scrolling(
            8.0,
            mods.iter()
                .map(|(name, manifest)| entry(ui, name, manifest)),
        ),
    ]);
    let fault_list = column()
        .stretch()
        .grow()
        .gap(9.0)
        .child(ui.heading("mods.faults"))
        .children(faults.is_empty().then(|| ui.note(ui.say("mods.no-faults"))))
        .child(ui.scrolling(14.0, faults.iter().map(|fault| ui.fault(fault))));
    let tools = [
        ui.button("mods.copy-folder")
            .quiet()
            .icon("copy")
            .sends(CopyText(folder)),
        ui.button("mods.new").icon("box").sends(Change::NewMod),
    ];
    let panels = [ui.panel(list).grow(), ui.panel(fault_list).grow()];
    let body = row().stretch().gap(16.0).children(panels);
    ui.page(
        "title.mods",
        GoTo(Screen::TITLE),
        row().gap(10.0).children(ui.finish(tools)),
        body,
    )
}
