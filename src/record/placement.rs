//! Where the window was when the game was last closed.

use super::Stored;
use serde::{Deserialize, Serialize};
use support::text::{Document, Fault};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placement {
    pub version: u32,
    /// The system's name for it.
    pub monitor: String,
    /// Of the frame's top left corner, in the desktop's pixels. Wayland does not tell.
    pub position: Option<[i32; 2]>,
    /// In logical pixels, when not maximised.
    pub size: [u16; 2],
    pub maximised: bool,
}

impl Stored for Placement {
    const VERSION: u32 = 1;
    type Live = ();

    /// Any numbers will do, since the window is fitted to its monitor.
    fn revive(&self, _: &Document) -> Result<(), Fault> {
        Ok(())
    }
}
