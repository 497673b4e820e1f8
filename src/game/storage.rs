//! The data folder and the settings, as resources.

use super::{GameScene, Launch, clock::Clock, look::Look, notices::Notices, ui::Redraws};
use crate::record::{Settings, Store, Trouble};
use crate::say;
use bevy::{
    prelude::*,
    window::{MonitorSelection, WindowMode},
};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{path::PathBuf, thread::JoinHandle};

pub fn plugin(app: &mut App) {
    let launch = app.world().resource::<Launch>();
    let mut store = Store::open(&launch.data_folder);
    let mut settings = store.settings();
    settings.rules = launch.rules.clone().unwrap_or(settings.rules);
    app.insert_resource(Storage::new(store))
        .insert_resource(Prefs(settings))
        .redraw_on::<Prefs>();
    app.add_systems(
        Update,
        apply_settings
            .run_if(resource_changed::<Prefs>)
            .in_set(GameScene::Load),
    );
    app.add_systems(
        Update,
        report_troubles
            .after(GameScene::Think)
            .before(GameScene::Layout),
    );
}

/// Saving waits for the disk, so it is done on other threads, one save after another.
#[derive(Resource)]
pub struct Storage {
    pub folder: PathBuf,
    pub mods_folder: PathBuf,
    store: Arc<Mutex<Store>>,
    last_save: Option<JoinHandle<()>>,
}

impl Storage {
    fn new(store: Store) -> Storage {
        let (folder, mods_folder) = (store.folder().into(), store.mods_folder());
        Storage {
            folder,
            mods_folder,
            store: Arc::new(store.into()),
            last_save: None,
        }
    }

    pub fn save(&mut self, write: impl FnOnce(&mut Store) + Send + 'static) {
        let (store, earlier) = (self.store.clone(), self.last_save.take());
        self.last_save = Some(std::thread::spawn(move || {
            earlier.map(JoinHandle::join);
            write(&mut store.lock().unwrap_or_else(PoisonError::into_inner));
        }));
    }

    /// The store, once every save has reached it.
    pub fn settled(&mut self) -> MutexGuard<'_, Store> {
        self.last_save.take().map(JoinHandle::join);
        self.store.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Storage {
    fn drop(&mut self) {
        drop(self.settled());
    }
}

/// Any change is applied and saved at once.
#[derive(Resource, Deref, DerefMut)]
pub struct Prefs(Settings);

fn apply_settings(
    prefs: Res<Prefs>,
    mut storage: ResMut<Storage>,
    mut window: Single<&mut Window>,
) {
    window.mode = if prefs.full_screen {
        WindowMode::BorderlessFullscreen(MonitorSelection::Current)
    } else {
        WindowMode::Windowed
    };
    if !prefs.is_added() {
        let settings = Settings::clone(&prefs);
        storage.save(move |store| store.save_settings(&settings));
    }
}

fn report_troubles(
    mut storage: ResMut<Storage>,
    look: Res<Look>,
    clock: Res<Clock>,
    mut notices: ResMut<Notices>,
) {
    if storage
        .last_save
        .as_ref()
        .is_some_and(|save| !save.is_finished())
    {
        return clock.stay_awake();
    }
    for trouble in storage.settled().troubles.drain(..) {
        notices.alert(match trouble {
            Trouble::Damaged { fault, kept_as } => {
                say!(
                    look.words,
                    "trouble.damaged",
                    problem = fault.problem,
                    file = kept_as.display()
                )
            }
            Trouble::Newer(file) => say!(look.words, "trouble.newer", file = file.display()),
            Trouble::Unreadable(file, problem) => {
                say!(
                    look.words,
                    "trouble.unreadable",
                    file = file.display(),
                    problem = problem
                )
            }
            Trouble::SecondCopy => look.words.get("trouble.second-copy"),
            Trouble::CannotWrite(problem) => {
                say!(look.words, "trouble.cannot-write", problem = problem)
            }
        });
    }
}
