//! The `assets` folder, embedded in the program.

use include_dir::{Dir, include_dir};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

static ASSETS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../assets");

pub fn file(path: &str) -> Option<&'static [u8]> {
    // A screen asks for its icons each time that it is drawn, and `Dir::get_file` walks the whole tree.
    static FILES: LazyLock<FxHashMap<String, &[u8]>> =
        LazyLock::new(|| files_under(&ASSETS).into_iter().collect());
    FILES.get(path).copied()
}

fn files_under(folder: &'static Dir) -> Vec<(String, &'static [u8])> {
    let files = folder.files().map(|file| {
        (
            file.path().to_string_lossy().replace('\\', "/"),
            file.contents(),
        )
    });
    files.chain(folder.dirs().flat_map(files_under)).collect()
}

/// The names of the files directly in `folder`.
pub fn names_in(folder: &str) -> Vec<String> {
    let files = ASSETS.get_dir(folder).into_iter().flat_map(Dir::files);
    files
        .filter_map(|file| Some(file.path().file_name()?.to_str()?.to_string()))
        .collect()
}

/// The paths of all the files in `folder` and below it, sorted.
pub fn paths_under(folder: &str) -> Vec<String> {
    let files = ASSETS
        .get_dir(folder)
        .or(folder.is_empty().then_some(&ASSETS))
        .map(files_under)
        .unwrap_or_default();
    let mut paths: Vec<String> = files.into_iter().map(|(path, _)| path).collect();
    paths.sort();
    paths
}
