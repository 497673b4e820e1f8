//! The order of everything in a frame.

use bevy::{ecs::schedule::SingleThreadedExecutor, prelude::*};

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameScene {
    /// Pressed controls send their intents, and observers act on them.
    Input,
    /// Reloaded mods, changed settings, finished jobs and ended pauses take effect.
    Load,
    /// Cards go from the deck to the seats.
    Deal,
    /// Actions go to the match, and the table takes a new observation.
    Turn,
    /// Each bot's patterns go into its `NpcSplit`.
    NpcSplit,
    /// The bot to act decides, on another thread.
    Think,
    /// Cards get their targets, and views whose inputs changed are drawn again.
    Layout,
    /// Boxes ease towards their targets, and sounds start.
    Animate,
}

pub fn plugin(app: &mut App) {
    use GameScene::*;
    // The sets run one after another and are short, so other threads would cost more than they do.
    app.edit_schedule(Update, |schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
    });
    let order = (Input, Load, Deal, Turn, NpcSplit, Think, Layout, Animate);
    app.configure_sets(Update, order.chain());
}
