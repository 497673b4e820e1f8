//! Standard output and error, which may be closed at any time and on Windows may be missing.

use anyhow::Result;
use std::{
    fmt::Display,
    io::{self, Write},
};

/// Unlike `println!`, reports a closed pipe instead of panicking.
pub fn print(text: impl Display) -> Result<bool> {
    writeln!(io::stdout(), "{text}")?;
    Ok(true)
}

/// To standard error. If that is closed, there is nobody to tell.
pub fn complain(text: impl Display) {
    writeln!(io::stderr(), "{text}").ok();
}

/// The game opens no console of its own, so it prints to the one that it was started from, if any.
#[cfg(all(windows, feature = "gui"))]
#[expect(unsafe_code, reason = "the standard library has no call for this")]
pub fn attach() {
    use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
    // SAFETY: it takes no pointer, leaves redirected streams alone, and changes nothing when it fails.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}
