//! The engine protocol: one JSON line in, one out, with no state between lines.
//! `docs/command-line.md` describes it.

mod answer;
pub mod asking;
pub mod reply;
mod request;
mod situation;
#[cfg(test)]
mod tests;

pub use answer::answer;
pub use request::Request;
