//! The window. This is the only module that uses Bevy, and no rule of either game lives in it.
//! Each part uses only those before it.

mod shell;

mod ui;

mod table;

mod screens;

mod app;
mod probe;
mod window;

#[cfg(test)]
mod tests;

pub use shell::{Launch, Opening};
#[cfg(unix)]
pub use window::has_display;
pub use window::run;
