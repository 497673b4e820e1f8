//! Panics, and the log file that tells of them and of other failures.

use std::cell::Cell;
use std::fs::{self, File};
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// A longer log makes way for a new one, and is kept until that is full too.
const MOST_LOG_BYTES: u64 = 1 << 20;

static LOG: OnceLock<PathBuf> = OnceLock::new();
static FIRST_PANIC: OnceLock<String> = OnceLock::new();
static ALARM: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

thread_local! {
    static IS_TOLERATED: Cell<bool> = const { Cell::new(false) };
}

/// From now on a panic on any thread is noted and logged, unless it is [`tolerating`] one.
pub fn watch_for_panics() {
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if IS_TOLERATED.get() {
            return;
        }
        FIRST_PANIC.get_or_init(|| panic.to_string());
        log(&panic.to_string());
        print(panic);
        ALARM.get().inspect(|alarm| alarm());
    }));
}

/// With its place in the source.
pub fn first_panic() -> Option<&'static str> {
    FIRST_PANIC.get().map(String::as_str)
}

pub fn on_panic(alarm: impl Fn() + Send + Sync + 'static) {
    ALARM.get_or_init(|| Box::new(alarm));
}

/// For libraries that panic where they should return an error, which is then the panic's message.
pub fn tolerating<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    let was_tolerated = IS_TOLERATED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    IS_TOLERATED.set(was_tolerated);
    result.map_err(|payload| match payload.downcast::<String>() {
        Ok(message) => *message,
        Err(other) => other.downcast_ref::<&str>().unwrap_or(&"").to_string(),
    })
}

/// The file is made only when there is something to say.
pub fn keep_log_in(folder: &Path) {
    LOG.get_or_init(|| folder.join("log.txt"));
}

/// Returns the file, if the entry has reached it.
pub fn log(entry: &str) -> Option<&'static Path> {
    let path = LOG.get()?;
    append(path, entry).ok()?;
    Some(path)
}

fn append(path: &Path, entry: &str) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    if fs::metadata(path).is_ok_and(|log| log.len() > MOST_LOG_BYTES) {
        fs::rename(path, path.with_extension("old.txt"))?;
    }
    let time = chrono::Local::now().format("%F %T");
    let version = env!("CARGO_PKG_VERSION");
    let line = format!("{time} doudizhu {version}: {}\n", entry.trim_end());
    let mut file = File::options().create(true).append(true).open(path)?;
    file.write_all(line.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tolerated_panic_becomes_its_message() {
        assert_eq!(tolerating(|| 7), Ok(7));
        assert_eq!(tolerating(|| panic!("plain")), Err::<(), _>("plain".into()));
        let formatted = tolerating(|| panic!("number {}", String::from("3")));
        assert_eq!(formatted, Err::<(), _>("number 3".into()));
    }

    #[test]
    fn a_full_log_makes_way_for_a_new_one() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("新 文件夹/log.txt");
        append(&path, &"x".repeat(MOST_LOG_BYTES as usize)).unwrap();
        append(&path, "second").unwrap();
        append(&path, "third").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap().lines().count(), 2);
        assert!(path.with_file_name("log.old.txt").exists());
    }
}
