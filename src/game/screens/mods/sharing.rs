//! Installing, packing and removing mods. The files are moved on another thread.

use super::survey::Chosen;
use bevy::{ecs::system::NonSendMarker, winit::WINIT_WINDOWS};
use bevy::{ecs::system::SystemParam, prelude::*};
use content::package::{self, Unpacked};
use content::say;
use shell::Screen;
use shell::{Clock, CopyText, GameScene, Job, Jobs, Launch, Look, Notices, Prefs, Storage, Toast};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use support::text::Fault;
use ui::AddScreenState;
use ui::Confirm;

pub fn plugin(app: &mut App) {
    app.add_state(Screen::Mods, Transfers::default())
        .add_observer(share)
        .add_systems(Update, (take_dropped, collect).in_set(GameScene::Load));
}

#[derive(Event, Clone)]
pub enum Share {
    /// Asks for a zip to install.
    Choose,
    Unpack(PathBuf),
    /// Whoever takes it out installs it. If nobody does, it is deleted with the question.
    Install(Arc<Mutex<Option<Unpacked>>>),
    Pack(String),
    Remove(String),
    Open(PathBuf),
}

enum Done {
    Chosen(Option<PathBuf>),
    Unpacked(Unpacked),
    Packed(PathBuf, usize),
    Opened(PathBuf, bool),
}

#[derive(Component, Default)]
struct Transfers {
    jobs: Vec<Job<Result<Done, Fault>>>,
    /// The file dialog is open.
    is_choosing: bool,
}

#[derive(SystemParam)]
struct Desk<'w, 's> {
    storage: Res<'w, Storage>,
    look: Res<'w, Look>,
    prefs: ResMut<'w, Prefs>,
    chosen: Single<'w, 's, &'static mut Chosen>,
    notices: ResMut<'w, Notices>,
    commands: Commands<'w, 's>,
}

impl Desk<'_, '_> {
    fn complain(&mut self, fault: &Fault) {
        let name = Path::new(&fault.file)
            .file_name()
            .unwrap_or_default()
            .to_string_lossy();
        self.notices.alert(format!(
            "{name}: {:.400}",
            self.look.words.problem(&fault.cause)
        ));
    }

    fn install(&mut self, unpacked: Unpacked) {
        let (name, mods) = (unpacked.name.clone(), self.storage.mods_folder.clone());
        match unpacked.install(&mods) {
            Err(fault) => self.complain(&fault),
            Ok(kept) => {
                self.commands
                    .trigger(Toast(say!(self.look.words, "mods.now-on", name = name)));
                kept.iter().for_each(|kept| self.tell_where_kept(kept));
                if let Some(upgraded) = content::upgrade_newcomer(&mods, &name) {
                    self.notices.alert(upgraded.said(&self.look.words));
                }
                if !self.prefs.mods.contains(&name) {
                    self.prefs.mods.push(name.clone());
                }
                self.chosen.0 = Some(name);
            }
        }
    }

    fn tell_where_kept(&mut self, folder: &Path) {
        self.notices.alert(say!(
            self.look.words,
            "mods.kept",
            folder = folder.display()
        ));
    }
}

fn take_dropped(mut drops: MessageReader<FileDragAndDrop>, mut commands: Commands) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop
            && !crate::entering::is_a_game(path_buf)
        {
            commands.trigger(Share::Unpack(path_buf.clone()));
        }
    }
}

fn share(
    intent: On<Share>,
    mut desk: Desk,
    mut transfers: Single<&mut Transfers>,
    jobs: Res<Jobs>,
    launch: Res<Launch>,
    _main_thread: NonSendMarker,
) {
    let is_confined = launch.is_confined;
    let mods = desk.storage.mods_folder.clone();
    let work: Box<dyn FnOnce() -> Result<Done, Fault> + Send> = match intent.event().clone() {
        Share::Choose if transfers.is_choosing => return,
        Share::Choose => {
            transfers.is_choosing = true;
            desk.commands
                .trigger(Toast(desk.look.words.get("mods.drop")));
            let dialog = rfd::FileDialog::new()
                .set_title(desk.look.words.get("mods.install"))
                .add_filter("zip", &["zip"]);
            let dialog = WINIT_WINDOWS.with_borrow(|all| {
                all.windows
                    .values()
                    .fold(dialog, |dialog, window| dialog.set_parent(&**window))
            });

            Box::new(move || {
                Ok(Done::Chosen(
                    (!is_confined).then(|| dialog.pick_file()).flatten(),
                ))
            })
        }
        Share::Unpack(path) => Box::new(move || package::prepare(&path, &mods).map(Done::Unpacked)),
        Share::Pack(name) => {
            let zip = desk
                .storage
                .folder
                .join("packed")
                .join(format!("{name}.zip"));
            Box::new(move || {
                package::pack(&mods.join(name), &zip).map(|count| Done::Packed(zip, count))
            })
        }
        Share::Open(folder) => Box::new(move || {
            Ok(Done::Opened(
                folder.clone(),
                is_confined || show_folder(&folder).is_ok(),
            ))
        }),
        Share::Install(unpacked) => {
            return unpacked
                .lock()
                .ok()
                .and_then(|mut it| it.take())
                .into_iter()
                .for_each(|it| desk.install(it));
        }
        Share::Remove(name) => {
            match package::put_away(&mods, &name) {
                Ok(kept) => {
                    desk.prefs.mods.retain(|other| *other != name);
                    desk.tell_where_kept(&kept);
                }
                Err(fault) => desk.complain(&fault),
            }
            return;
        }
    };
    transfers.jobs.push(jobs.start(move |_| work()));
}

fn collect(mut transfers: Single<&mut Transfers>, clock: Res<Clock>, mut desk: Desk) {
    let mut results = Vec::new();
    transfers.jobs.retain(|job| {
        job.poll(&clock)
            .map(|result| results.push(result))
            .is_none()
    });
    for result in results {
        transfers.is_choosing &= !matches!(result, Ok(Done::Chosen(_)));
        match result {
            Err(fault) => desk.complain(&fault),
            Ok(Done::Chosen(path)) => path
                .into_iter()
                .for_each(|path| desk.commands.trigger(Share::Unpack(path))),
            Ok(Done::Unpacked(unpacked)) if unpacked.would_replace(&desk.storage.mods_folder) => {
                desk.commands.trigger(Confirm {
                    title: "mods.replace",
                    question: say!(
                        desk.look.words,
                        "mods.replace-question",
                        name = unpacked.name
                    ),
                    safe_answer: "mods.keep",
                    risky_answer: "mods.replace",
                    then: Share::Install(Arc::new(Mutex::new(Some(unpacked)))).into(),
                });
            }
            Ok(Done::Unpacked(unpacked)) => desk.install(unpacked),
            Ok(Done::Packed(zip, count)) => {
                desk.notices.alert(say!(
                    desk.look.words,
                    "mods.packed",
                    count = count,
                    file = zip.display()
                ));
                desk.commands
                    .trigger(Share::Open(zip.parent().unwrap_or(&zip).into()));
            }
            Ok(Done::Opened(_, true)) => {}
            Ok(Done::Opened(folder, false)) => desk
                .commands
                .trigger(CopyText(folder.display().to_string())),
        }
    }
}

fn show_folder(folder: &Path) -> Result<(), opener::OpenError> {
    // Opening a folder that is called `Skin.app` would launch it.
    #[cfg(target_os = "macos")]
    return opener::reveal(folder);
    #[cfg(not(target_os = "macos"))]
    opener::open(folder)
}
