//! Failures of a game that was started with a double click, where nobody reads standard error.

use content::{Words, say};
use rfd::{MessageDialog, MessageDialogResult, MessageLevel};
use std::{io, path::Path};

#[cfg(windows)]
pub fn is_needed() -> bool {
    use std::os::windows::io::AsRawHandle;
    io::stderr().as_raw_handle().is_null() || super::console::is_ours_alone()
}

/// A desktop sends standard error to its journal or to a file. A person reads it in a terminal,
/// and a program through a pipe.
#[cfg(unix)]
pub fn is_needed() -> bool {
    use std::io::IsTerminal;
    use std::os::{fd::AsFd, unix::fs::FileTypeExt};
    let stream = io::stderr().as_fd().try_clone_to_owned();
    let details = stream.and_then(|stream| std::fs::File::from(stream).metadata());
    let is_pipe = details.is_ok_and(|details| details.file_type().is_fifo());
    game::has_display() && !is_pipe && !io::stderr().is_terminal()
}

pub fn show(message: &str, log: Option<&Path>, words: &Words) {
    let text = match log {
        Some(log) => say!(
            words,
            "start.see-log",
            problem = message,
            file = log.display()
        ),
        None => message.into(),
    };
    let answer = MessageDialog::new()
        .set_level(MessageLevel::Error)
        .set_title(words.get("title.name"))
        .set_description(text)
        .show();
    // On Linux the box is Zenity's, and not every desktop has that.
    if let Some(log) = log.filter(|_| answer != MessageDialogResult::Ok) {
        opener::open(log).ok();
    }
}
