//! Playing with friends. A host runs the match on a thread of its own, and every person, the host's
//! own too, is a guest who is sent only what their seat may know. `docs/friends.md` has the protocol.

mod channel;
mod door;
mod failure;
mod guest;
mod handshake;
mod host;
mod invitation;
mod messages;
pub mod nearby;
mod profile;
mod seen;
mod shuffle;
mod slots;
mod state;
#[cfg(test)]
mod tests;

pub use failure::Failure;
pub use guest::{Guest, Joining, Update};
pub use host::{Host, Hosting, Order, Report, Timing};
pub use invitation::{DEFAULT_PORT, Invitation};
pub use messages::{
    GameRules, LONGEST_CHAT, Move, Occupant, Options, PHRASES, Presence, Speech, ToHost, Turn,
};
pub use profile::Profile;
#[cfg(feature = "gui")]
pub use profile::{LONGEST_NAME, PORTRAITS};
pub use shuffle::Fairness;
#[cfg(any(test, fuzzing))]
pub use state::decode_anything;
pub use state::{Live, TableState};
