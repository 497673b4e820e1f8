//! The data folder and the settings, as resources.

use super::{GameScene, Launch, look::Look, notices::Notices, ui::Redraws};
use crate::record::{Settings, Store, Trouble};
use crate::say;
use bevy::{
    prelude::*,
    window::{MonitorSelection, WindowMode},
};

pub fn plugin(app: &mut App) {
    let launch = app.world().resource::<Launch>();
    let mut store = Store::open(&launch.data_folder);
    let mut settings = store.settings();
    settings.rules = launch.rules.clone().unwrap_or(settings.rules);
    app.insert_resource(Storage(store)).insert_resource(Prefs(settings)).redraw_on::<Prefs>();
    app.add_systems(
        Update,
        (apply_settings.run_if(resource_changed::<Prefs>), report_troubles).in_set(GameScene::Load),
    );
}

#[derive(Resource, Deref, DerefMut)]
pub struct Storage(Store);

/// Any change is applied and saved at once.
#[derive(Resource, Deref, DerefMut)]
pub struct Prefs(Settings);

fn apply_settings(prefs: Res<Prefs>, mut storage: ResMut<Storage>, mut window: Single<&mut Window>) {
    window.mode = if prefs.full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    if !prefs.is_added() {
        storage.save_settings(&prefs);
    }
}

fn report_troubles(mut storage: ResMut<Storage>, look: Res<Look>, mut notices: ResMut<Notices>) {
    for trouble in storage.troubles.drain(..) {
        notices.alert(match trouble {
            Trouble::Damaged { fault, kept_as } => {
                say!(look.words, "trouble.damaged", problem = fault.problem, file = kept_as.display())
            }
            Trouble::Newer(file) => say!(look.words, "trouble.newer", file = file.display()),
            Trouble::Unreadable(file, problem) => {
                say!(look.words, "trouble.unreadable", file = file.display(), problem = problem)
            }
            Trouble::SecondCopy => look.words.get("trouble.second-copy"),
            Trouble::CannotWrite(problem) => say!(look.words, "trouble.cannot-write", problem = problem),
        });
    }
}
