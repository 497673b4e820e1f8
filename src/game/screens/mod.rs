//! The screens and dialogs around the table. Each is one plugin that registers itself, so a new one
//! needs only its `mod` line here.

mod compare;
mod daily;
mod deal_code;
mod debugger;
mod drill;
mod friends;
mod habits;
mod help;
mod history;
mod judging;
mod lab;
mod ladder;
mod mods;
mod own_bots;
mod pause;
mod puzzles;
mod quit;
mod registry;
mod review;
mod rules_editor;
mod settings;
mod setup;
mod statistics;
mod title;
mod welcome;
mod zjh;

pub use registry::plugin;
#[cfg(test)]
pub use {
    debugger::Debugging,
    zjh::{Sitting, ZjhBegin},
};
