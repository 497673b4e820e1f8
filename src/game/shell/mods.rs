//! Loads the content, and loads it again on another thread whenever a mod's file changes.

use super::{clock::Waker, launch::Launch, schedule::GameScene, settings::Prefs, storage::Storage};
use bevy::prelude::*;
use content::{Content, Library, fingerprint, mods_in};
use std::{
    path::PathBuf,
    sync::{Mutex, mpsc},
    time::Duration,
};

const POLL: Duration = Duration::from_millis(200);

pub fn plugin(app: &mut App) {
    let world = app.world();
    let user_folder = world.resource::<Storage>().mods_folder.clone();
    let layers = layers(world.resource(), world.resource(), world.resource());
    let (launch, prefs) = (world.resource::<Launch>(), world.resource::<Prefs>());
    content::locale::read_files_for(launch.language.as_deref().or(prefs.language.as_deref()));
    let upgraded = content::upgrade_installed(&user_folder);
    let installed = mods_in(&user_folder);
    let seen = (fingerprint(&layers), installed.clone());
    let mut library = Library::default();
    let loaded = Loaded {
        content: library.load(&layers),
        installed,
    };

    let waker = world.resource::<Waker>().clone();
    let (orders, new_layers) = mpsc::channel();
    let (results, reloads) = mpsc::channel();
    let deliver = move |loaded: Loaded| {
        results.send(loaded).ok();
        waker.wake();
    };
    std::thread::spawn(move || {
        for folder in [
            &user_folder,
            &user_folder.with_file_name("packed"),
            &std::env::temp_dir(),
        ] {
            content::scratch::sweep(folder);
        }
        watch(library, layers, &user_folder, seen, &new_layers, deliver);
    });

    let systems = (
        send_layers.run_if(resource_changed::<Prefs>),
        take_reload.in_set(TakeReload),
    );
    app.insert_resource(loaded)
        .insert_resource(UpgradedMods(upgraded))
        .insert_resource(Watcher {
            orders,
            reloads: Mutex::new(reloads),
        })
        .add_systems(Startup, choose_rules_from_the_command_line)
        .add_systems(Update, systems.in_set(Reload).in_set(GameScene::Load));
}

/// The systems that replace [`Loaded`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Reload;

/// The one among them that takes what was read from the files.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TakeReload;

/// It is the player's choice like any other, so it is remembered. A mistyped name is not.
fn choose_rules_from_the_command_line(
    launch: Res<Launch>,
    loaded: Res<Loaded>,
    mut prefs: ResMut<Prefs>,
) {
    if let Some(id) = launch
        .rules
        .as_ref()
        .filter(|id| loaded.rules.get(id).is_some())
    {
        prefs.rules.clone_from(id);
    }
}

#[derive(Resource, Deref, DerefMut)]
pub struct Loaded {
    #[deref]
    content: Content,
    /// The mods in the user's folder, enabled or not.
    pub installed: Vec<String>,
}

/// At this start.
#[derive(Resource)]
pub struct UpgradedMods(pub Vec<content::Upgraded>);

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
    content::live_assets()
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
    content::locale::read_files_for(launch.language.as_deref().or(prefs.language.as_deref()));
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
