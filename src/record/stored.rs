//! What every file in the data folder has in common.

use serde::{Serialize, de::DeserializeOwned};
use support::text::{Document, Fault};

/// A versioned RON file.
pub trait Stored: Serialize + DeserializeOwned {
    const VERSION: u32;
    /// What the file stands for once it has been checked against the rules.
    type Live;

    /// Reads the file. A type with older versions migrates them here.
    fn parse(document: &Document) -> Result<Self, Fault> {
        document.parse(Self::VERSION)
    }

    fn revive(&self, document: &Document) -> Result<Self::Live, Fault>;

    fn from_document(document: &Document) -> Result<(Self, Self::Live), Fault> {
        let stored = Self::parse(document)?;
        let live = stored.revive(document)?;
        Ok((stored, live))
    }
}
