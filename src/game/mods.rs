//! Loads the content, and loads it again on another thread whenever a mod's file changes.

use super::storage::{Prefs, Storage};
use super::{GameScene, Launch, clock::Waker, notices::Notices, ui::Redraws};
use crate::content::{Content, Library, fingerprint, mods_in};
use bevy::prelude::*;
use std::{
    path::PathBuf,
    sync::{Mutex, mpsc},
    time::Duration,
};

const POLL: Duration = Duration::from_millis(300);

pub fn plugin(app: &mut App) {
    let world = app.world();
    let (user_folder, mut library) = (
        world.resource::<Storage>().mods_folder.clone(),
        Library::default(),
    );
    let layers = layers(world.resource(), world.resource(), world.resource());
    let (seen, installed) = (
        (fingerprint(&layers), mods_in(&user_folder)),
        mods_in(&user_folder),
    );
    let loaded = Loaded {
        content: library.load(&layers),
        installed,
    };
    let waker = world.resource::<Waker>().clone();
    let ((orders, new_layers), (results, reloads)) = (mpsc::channel(), mpsc::channel());
    let deliver = move |loaded: Loaded| {
        results.send(loaded).ok();
        waker.wake();
    };
    std::thread::spawn(move || watch(library, layers, &user_folder, seen, &new_layers, deliver));

    app.insert_resource(loaded)
        .insert_resource(Watcher {
            orders,
            reloads: Mutex::new(reloads),
        })
        .redraw_on::<Loaded>();
    let systems = (
        send_layers.run_if(resource_changed::<Prefs>),
        take_reload,
        show_faults.run_if(resource_changed::<Loaded>),
    );
    app.add_systems(
        Update,
        systems
            .chain()
            .in_set(GameScene::Load)
            .before(super::look::refresh),
    );
}

#[derive(Resource, Deref)]
pub struct Loaded {
    #[deref]
    content: Content,
    /// The mods in the user's folder, enabled or not.
    pub installed: Vec<String>,
}

#[derive(Resource)]
struct Watcher {
    orders: mpsc::Sender<Vec<PathBuf>>,
    reloads: Mutex<mpsc::Receiver<Loaded>>,
}

/// The checkout's assets, the user's enabled mods, then those from the command line.
fn layers(launch: &Launch, prefs: &Prefs, storage: &Storage) -> Vec<PathBuf> {
    let installed = mods_in(&storage.mods_folder);
    let enabled = prefs
        .mods
        .iter()
        .filter(|name| installed.contains(name))
        .map(|name| storage.mods_folder.join(name));
    crate::content::live_assets()
        .into_iter()
        .chain(enabled)
        .chain(launch.mods.iter().cloned())
        .collect()
}

/// Runs until the game drops its end of the channel.
fn watch(
    mut library: Library,
    mut layers: Vec<PathBuf>,
    user_folder: &std::path::Path,
    mut seen: (u64, Vec<String>),
    new_layers: &mpsc::Receiver<Vec<PathBuf>>,
    deliver: impl Fn(Loaded),
) {
    loop {
        match new_layers.recv_timeout(POLL) {
            Ok(changed) => layers = changed,
            Err(mpsc::RecvTimeoutError::Timeout) => {}
            Err(mpsc::RecvTimeoutError::Disconnected) => return,
        }
        let now = || (fingerprint(&layers), mods_in(user_folder));
        if now() != seen {
            // Lets an editor finish a save that takes it several steps.
            std::thread::sleep(POLL / 5);
            seen = now();
            deliver(Loaded {
                content: library.load(&layers),
                installed: seen.1.clone(),
            });
        }
    }
}

fn send_layers(
    watcher: Res<Watcher>,
    launch: Res<Launch>,
    prefs: Res<Prefs>,
    storage: Res<Storage>,
) {
    watcher.orders.send(layers(&launch, &prefs, &storage)).ok();
}

fn take_reload(watcher: Res<Watcher>, mut loaded: ResMut<Loaded>) {
    if let Some(fresh) = watcher
        .reloads
        .lock()
        .ok()
        .and_then(|reloads| reloads.try_iter().last())
    {
        *loaded = fresh;
    }
}

fn show_faults(loaded: Res<Loaded>, mut notices: ResMut<Notices>) {
    notices.fault = loaded
        .faults
        .iter()
        .min_by_key(|fault| fault.is_warning)
        .cloned();
}
