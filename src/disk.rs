//! Keeping files whole: writes that a kill or a full disk cannot tear, and a checksum.

use atomic_write_file::AtomicWriteFile;
use std::{
    io::{self, Write},
    path::Path,
};

/// The error names the file.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let write = || {
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder)?;
        }
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map_err(|error| {
        io::Error::new(
            error.kind(),
            format!("cannot write {}: {error}", path.display()),
        )
    })
}

/// FNV-1a, which unlike the standard hasher never changes.
pub fn checksum<'a>(parts: impl Iterator<Item = &'a [u8]>) -> String {
    let hash = parts
        .flatten()
        .fold(0xcbf2_9ce4_8422_2325_u64, |hash, &byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
    format!("{hash:016x}")
}
