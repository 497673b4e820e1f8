//! An image, sound, font or weights file that has been found and checked.

use super::picture::{Frame, Grid};
use bots::net::Network;
use std::{borrow::Cow, io, path::PathBuf, sync::Arc};
use support::text::read_limited;

pub const MAX_ASSET_BYTES: u64 = 64 << 20;

#[derive(Clone)]
pub struct Blob {
    /// Differs whenever the contents do.
    pub key: u64,
    /// Its path among the built-in files, or on the disk.
    pub name: String,
    pub(super) data: Data,
    /// The size of an image, the right way up, and the box that it is drawn in. A built-in PNG or JPEG has none.
    pub(super) shape: Option<([f32; 2], Frame)>,
    /// For one picture of a sheet: the sheet's grid, and the number of its cell.
    pub cell: Option<(Grid, u32)>,
    pub network: Option<Arc<Network>>,
}

#[derive(Clone)]
pub(super) enum Data {
    Builtin(&'static [u8]),
    Held(Arc<[u8]>),
    /// Images are read only to be decoded.
    OnDisk(PathBuf),
}

impl PartialEq for Blob {
    fn eq(&self, other: &Blob) -> bool {
        (self.key, self.cell) == (other.key, other.cell)
    }
}

impl Blob {
    pub(super) fn new(key: u64, name: String, data: Data) -> Blob {
        Blob {
            key,
            name,
            data,
            shape: None,
            cell: None,
            network: None,
        }
    }

    pub fn builtin(path: &str) -> Option<Arc<Blob>> {
        let bytes = support::builtin::file(path)?;
        Some(Arc::new(Blob::new(
            bytes.as_ptr() as u64,
            path.into(),
            Data::Builtin(bytes),
        )))
    }

    pub fn is_builtin(&self) -> bool {
        matches!(self.data, Data::Builtin(_))
    }

    pub fn read(&self) -> io::Result<Cow<'_, [u8]>> {
        match &self.data {
            Data::OnDisk(path) => read_limited(path, MAX_ASSET_BYTES).map(Cow::Owned),
            _ => Ok(self.bytes().into()),
        }
    }

    /// Of a sound or a font, which are held in memory.
    pub fn bytes(&self) -> &[u8] {
        match &self.data {
            Data::Builtin(bytes) => bytes,
            Data::Held(bytes) => bytes,
            Data::OnDisk(_) => &[],
        }
    }

    /// In the file's own pixels.
    pub fn width(&self) -> f32 {
        self.shape.map_or(1.0, |([width, _], _)| width)
    }

    pub fn frame(&self) -> Option<Frame> {
        self.shape.map(|(_, frame)| frame)
    }

    pub(super) fn cell_of(&self, grid: Grid, number: u32) -> Arc<Blob> {
        Arc::new(Blob {
            cell: Some((grid, number)),
            ..self.clone()
        })
    }
}
