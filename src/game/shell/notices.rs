//! Messages for above every screen: passing toasts, alerts that wait to be read, and a mod's fault.

use super::mods::UpgradedMods;
use super::storage::TookOver;
use super::{clock::Clock, look::Look, mods::Loaded, schedule::GameScene, storage::Storage};
use bevy::{clipboard::Clipboard, prelude::*};
use content::say;
use record::Trouble;
use support::text::Fault;

const TOAST_SECONDS: f32 = 2.5;

pub fn plugin(app: &mut App) {
    let systems = (
        expire_toast,
        show_fault.run_if(resource_changed::<Loaded>),
        report_troubles,
    );
    app.init_resource::<Notices>()
        .add_systems(Startup, tell_of_upgrades)
        .add_observer(show_toast)
        .add_observer(copy_text)
        .add_systems(
            Update,
            systems.after(GameScene::Think).before(GameScene::Layout),
        );
}

#[derive(Resource, Default)]
pub struct Notices {
    /// The message, and when it goes.
    pub toast: Option<(String, f64)>,
    pub alerts: Vec<String>,
    pub fault: Option<Fault>,
    /// Set by a screen that shows every fault itself.
    pub faults_are_listed: bool,
}

impl Notices {
    pub fn alert(&mut self, message: String) {
        if !self.alerts.contains(&message) {
            self.alerts.push(message);
        }
    }
}

#[derive(Event, Clone)]
pub struct Toast(pub String);

/// Puts text on the clipboard, and says whether that worked.
#[derive(Event, Clone)]
pub struct CopyText(pub String);

fn show_toast(toast: On<Toast>, clock: Res<Clock>, mut notices: ResMut<Notices>) {
    notices.toast = Some((toast.0.clone(), clock.after(TOAST_SECONDS)));
}

fn copy_text(
    intent: On<CopyText>,
    mut clipboard: ResMut<Clipboard>,
    look: Res<Look>,
    mut commands: Commands,
) {
    let key = match clipboard.set_text(intent.0.clone()) {
        Ok(()) => "notice.copied",
        Err(_) => "notice.not-copied",
    };
    commands.trigger(Toast(say!(look.words, key, text = intent.0)));
}

fn expire_toast(mut notices: ResMut<Notices>, clock: Res<Clock>) {
    if let Some((_, until)) = notices.toast
        && clock.reached(until)
    {
        notices.toast = None;
    }
}

fn tell_of_upgrades(upgraded: Res<UpgradedMods>, look: Res<Look>, mut notices: ResMut<Notices>) {
    upgraded
        .0
        .iter()
        .for_each(|upgraded| notices.alert(upgraded.said(&look.words)));
}

fn show_fault(loaded: Res<Loaded>, mut notices: ResMut<Notices>) {
    let worst = loaded.faults.iter().min_by_key(|fault| fault.is_warning);
    notices.fault = worst.cloned();
}

fn report_troubles(
    storage: Res<Storage>,
    look: Res<Look>,
    clock: Res<Clock>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    for trouble in storage.take_troubles(&clock) {
        if let Trouble::TookOver { .. } = trouble {
            commands.trigger(TookOver);
            let outdated = look.words.storage_trouble(Trouble::SecondCopy);
            notices.alerts.retain(|alert| *alert != outdated);
        }
        notices.alert(look.words.storage_trouble(trouble));
    }
}
