//! The window. Only this crate and those in its folder use Bevy, and no rule of either game lives in them.

mod app;
#[cfg(feature = "dev")]
mod probe;
#[cfg(test)]
mod tests;
mod window;

pub use shell::{Launch, Opening};
pub use window::{has_display, run};
