//! The `assets` folder, embedded in the program.

use include_dir::{Dir, include_dir};

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

pub fn file(path: &str) -> Option<&'static [u8]> {
    ASSETS.get_file(path).map(include_dir::File::contents)
}

/// The names of the files directly in `folder`.
pub fn names_in(folder: &str) -> Vec<String> {
    let files = ASSETS.get_dir(folder).into_iter().flat_map(Dir::files);
    files.filter_map(|file| Some(file.path().file_name()?.to_str()?.to_string())).collect()
}
