//! What is known of the installed mods, and the full check of the one that is chosen.

use bevy::prelude::*;
use content::{Library, Manifest, changes};
use shell::{Clock, GameScene, Job, Jobs, Loaded, Prefs, Screen, Storage};
use std::{collections::BTreeSet, path::PathBuf};
use support::text::Fault;
use ui::AddScreenState;

pub fn plugin(app: &mut App) {
    let has_news = resource_changed::<Loaded>
        .or_eager(any_match_filter::<Changed<Chosen>>)
        .or_eager(state_changed::<Screen>);
    let systems = (start.run_if(has_news), collect)
        .chain()
        .run_if(in_state(Screen::Mods));
    app.add_state(Screen::Mods, Survey::default())
        .add_state(Screen::Mods, Chosen::default())
        .add_state(Screen::Mods, Work::default())
        .add_systems(
            Update,
            systems.after(GameScene::Deal).before(GameScene::Layout),
        );
}

/// The name of a mod's folder.
#[derive(Component, Default)]
pub struct Chosen(pub Option<String>);

pub struct Installed {
    pub name: String,
    pub folder: PathBuf,
    pub manifest: Result<Manifest, Fault>,
    pub changes: BTreeSet<String>,
}

#[derive(Component, Default)]
pub struct Survey {
    pub mods: Vec<Installed>,
    /// The mod that has been checked, and its faults.
    pub checked: Option<(String, Vec<Fault>)>,
}

impl Survey {
    pub fn shown(&self, chosen: &Chosen) -> Option<&Installed> {
        let named = self
            .mods
            .iter()
            .find(|it| Some(&it.name) == chosen.0.as_ref());
        named.or(self.mods.first())
    }
}

#[derive(Component, Default)]
struct Work {
    listing: Option<Job<Vec<Installed>>>,
    checking: Option<Job<(String, Vec<Fault>)>>,
}

fn start(mut work: Single<&mut Work>, loaded: Res<Loaded>, storage: Res<Storage>, jobs: Res<Jobs>) {
    let (names, mods) = (loaded.installed.clone(), storage.mods_folder.clone());
    let read = move |name: String| {
        let folder = mods.join(&name);
        Installed {
            name,
            manifest: Manifest::of(&folder),
            changes: changes(&folder),
            folder,
        }
    };
    work.listing = Some(jobs.start(move |_| names.into_iter().map(read).collect()));
}

fn collect(
    mut work: Single<&mut Work>,
    mut survey: Single<&mut Survey>,
    (chosen, prefs): (Single<&Chosen>, Res<Prefs>),
    storage: Res<Storage>,
    jobs: Res<Jobs>,
    clock: Res<Clock>,
) {
    if let Some(mods) = work.listing.as_ref().and_then(|job| job.poll(&clock)) {
        survey.mods = mods;
        work.checking = survey.shown(&chosen).map(|shown| {
            let (name, folder) = (shown.name.clone(), shown.folder.clone());
            let lower = prefs.mods.iter().take_while(|other| **other != name);
            let below: Vec<PathBuf> = lower.map(|name| storage.mods_folder.join(name)).collect();
            jobs.start(move |cancel| {
                let mut faults = Library::check(&below, &folder, cancel).faults;
                faults.retain(|fault| std::path::Path::new(&fault.file).starts_with(&folder));
                (name, faults)
            })
        });
    }
    if let Some(checked) = work.checking.as_ref().and_then(|job| job.poll(&clock)) {
        survey.checked = Some(checked);
    }
}
