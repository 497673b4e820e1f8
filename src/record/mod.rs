//! What is kept on disk: records of rounds, the games in progress, and settings.
//! `docs/formats.md` describes them.

pub mod career;
pub mod code;
pub mod drills;
pub mod notation;
mod placement;
mod round;
mod saves;
mod settings;
pub mod statistics;
mod store;
mod stored;
#[cfg(test)]
mod tests;
mod v1;

pub use placement::Placement;
pub use round::{Record, RecordedPlayer, now_in_milliseconds};
pub use saves::{Save, ZjhSave};
pub use settings::{Settings, Voice};
pub use store::{Store, Trouble, Unsaved};
pub use stored::Stored;
pub(crate) use v1::NamedSeat;
