//! What every screen stands on: time, background work, files, settings, the look, sound and
//! navigation. It draws nothing.

mod audio;
mod career;
mod clock;
mod engines;
mod friends;
mod jobs;
mod launch;
mod look;
mod mods;
mod navigation;
mod notices;
mod schedule;
mod settings;
mod speakers;
mod storage;
mod visibility;
mod voices;

pub use audio::Sound;
pub use career::{PlayerCareer, day_of, today};
pub use clock::{Clock, Waker, plugin as clock_plugin};
pub use engines::{EngineLogs, RestartBots};
pub use friends::{
    Chat, Friends, HostTable, JoinTable, LeaveTable, LinkStatus, ServePhones, SharedNews, TellHost,
};
pub use jobs::{Job, Jobs, Progress};
pub use launch::{Launch, Opening, TableRng};
pub use look::{Look, ToColor};
pub use mods::Loaded;
pub use navigation::{CloseDialog, Dialog, GoTo, OpenDialog, Screen, ShowDialog, no_dialog};
pub use notices::{CopyText, Notices, Toast};
pub use schedule::GameScene;
pub use settings::{Choice, Choose, Number, Prefs, SetNumber, Switch, Toggle};
pub use storage::Storage;
pub use visibility::Minimised;
pub use voices::Call;

use bevy::prelude::*;

/// Needs the [`Launch`] resource.
pub fn plugin(app: &mut App) {
    // Each builds its resources from those of the ones before it.
    app.add_plugins((
        schedule::plugin,
        launch::plugin,
        clock::plugin,
        jobs::plugin,
        visibility::plugin,
        navigation::plugin,
        storage::plugin,
        settings::plugin,
        career::plugin,
        mods::plugin,
        engines::plugin,
        look::plugin,
        notices::plugin,
    ))
    .add_plugins((
        speakers::plugin,
        audio::plugin,
        voices::plugin,
        friends::plugin,
    ));
}
