//! The Mods screen: list, enable and order the mods in the user's folder, and read their faults.

use super::to_title;
use crate::content::{Library, Manifest, starter};
use crate::game::storage::{Prefs, Storage};
use crate::game::{GameScene, mods::Loaded, notices, ui::*};
use crate::text::Fault;
use bevy::prelude::*;

const MODS_A_PAGE: usize = 6;
const FAULTS_A_PAGE: usize = 3;

pub fn plugin(app: &mut App) {
    app.init_resource::<Shelf>()
        .add_systems(OnEnter(super::Screen::Mods), read_manifests);
    app.add_systems(
        Update,
        read_manifests
            .run_if(resource_changed::<Loaded>)
            .in_set(GameScene::Load),
    )
    .redraw_on::<Shelf>();
}

#[derive(Resource, Default)]
struct Shelf {
    manifests: Vec<(String, Result<Manifest, Fault>)>,
    page: usize,
    fault_page: usize,
}

fn read_manifests(mut shelf: ResMut<Shelf>, content: Res<Loaded>, storage: Res<Storage>) {
    shelf.manifests = content
        .installed
        .iter()
        .map(|name| {
            (
                name.clone(),
                Library::manifest(&storage.mods_folder.join(name)),
            )
        })
        .collect();
}

fn entry(ui: &Ui, name: &str, manifest: &Result<Manifest, Fault>) -> El {
    let place = ui.prefs.mods.iter().position(|enabled| enabled == name);
    let folder = ui.get::<Storage>().mods_folder.join(name);
    let faults = ui
        .content
        .faults
        .iter()
        .filter(|fault| std::path::Path::new(&fault.file).starts_with(&folder))
        .count();
    let (title, about) = match manifest {
        Ok(manifest) => (
            manifest.name.get(ui.words),
            ui.note(manifest.description.get(ui.words)),
        ),
        Err(fault) => (name, ui.small(&fault.problem).colour(ui.colours.bad)),
    };
    let owned = name.to_string();
    let toggle = edit(move |prefs: &mut Prefs| match place {
        Some(place) => drop(prefs.mods.remove(place)),
        None => prefs.mods.push(owned.clone()),
    });
    let toggle = ui
        .labelled_button(
            format!("mod-{name}"),
            ui.say(if place.is_some() {
                "common.on"
            } else {
                "common.off"
            }),
        )
        .small()
        .lit(place.is_some())
        .on_press(toggle);
    let shift = |image: &'static str, key: &str, by: isize| {
        let swap = place.and_then(|place| {
            Some((
                place,
                place
                    .checked_add_signed(by)
                    .filter(|&to| to < ui.prefs.mods.len())?,
            ))
        });
        let button = ui
            .icon_button(&format!("mod-{name}/{image}"), image, key)
            .small()
            .enabled(swap.is_some());
        button
            .on_press(edit(move |prefs: &mut Prefs| {
                swap.into_iter()
                    .for_each(|(from, to)| prefs.mods.swap(from, to))
            }))
            .finish(ui)
    };
    let warning = (faults > 0).then(|| {
        row().gap(4.0).children([
            icon("warning", 18.0).colour(ui.colours.bad),
            ui.text(faults.to_string()),
        ])
    });
    let text = column()
        .start()
        .grow()
        .clip()
        .children([ui.bold(title, 18.0).one_line(), about.one_line()]);
    row()
        .gap(10.0)
        .h(66.0)
        .pad(12.0, 0.0)
        .round(10.0)
        .fill(ui.colours.plate)
        .key(name)
        .children([toggle.finish(ui), text])
        .children(warning)
        .children([shift("up", "mods.up", 1), shift("down", "mods.down", -1)])
}

fn new_mod(world: &mut World) {
    let folder = world.resource::<Storage>().mods_folder.clone();
    let Some(name) = (1..)
        .map(|number| format!("my-mod-{number}"))
        .find(|name| !folder.join(name).exists())
    else {
        return;
    };
    match starter::write_starter(&folder.join(&name)) {
        Ok(()) => world.resource_mut::<Prefs>().mods.push(name),
        Err(error) => notices::toast(world, error.to_string()),
    }
}

pub fn view(ui: &Ui) -> El {
    let (shelf, faults, folder) = (
        ui.get::<Shelf>(),
        &ui.content.faults,
        ui.get::<Storage>().mods_folder.display().to_string(),
    );
    let mut mods: Vec<_> = shelf.manifests.iter().collect();
    mods.sort_by_key(|(name, _)| {
        std::cmp::Reverse(ui.prefs.mods.iter().position(|enabled| enabled == name))
    });
    let within =
        |page: usize, count: usize, per_page: usize| page.min(count.saturating_sub(1) / per_page);
    let (page, fault_page) = (
        within(shelf.page, mods.len(), MODS_A_PAGE),
        within(shelf.fault_page, faults.len(), FAULTS_A_PAGE),
    );
    let list = column()
        .stretch()
        .gap(8.0)
        .children([
            ui.heading("mods.installed"),
            ui.note(ui.say(if mods.is_empty() {
                "mods.none"
            } else {
                "mods.order"
            })),
            ui.note(&folder),
        ])
        .children(
            mods.iter()
                .skip(page * MODS_A_PAGE)
                .take(MODS_A_PAGE)
                .map(|(name, manifest)| entry(ui, name, manifest)),
        )
        .children(
            ui.pager("mods", page, mods.len(), MODS_A_PAGE, |world, page| {
                world.resource_mut::<Shelf>().page = page
            }),
        );
    let fault_list = column()
        .stretch()
        .gap(14.0)
        .child(ui.heading("mods.faults"))
        .children(faults.is_empty().then(|| ui.note(ui.say("mods.no-faults"))))
        .children(
            faults
                .iter()
                .skip(fault_page * FAULTS_A_PAGE)
                .take(FAULTS_A_PAGE)
                .map(|fault| notices::fault_text(ui, fault)),
        )
        .children(ui.pager(
            "faults",
            fault_page,
            faults.len(),
            FAULTS_A_PAGE,
            |world, page| world.resource_mut::<Shelf>().fault_page = page,
        ));
    let tools = row().gap(10.0).children([
        ui.button("mods.copy-folder")
            .quiet()
            .icon("copy")
            .on_press(move |world| notices::copy(world, &folder))
            .finish(ui),
        ui.button("mods.new")
            .icon("box")
            .on_press(new_mod)
            .finish(ui),
    ]);
    ui.page(
        "title.mods",
        to_title,
        tools,
        row()
            .stretch()
            .gap(16.0)
            .children([ui.panel(list).grow(), ui.panel(fault_list).grow()]),
    )
}
