//! Standard output and error, which may be closed at any time and on Windows may be missing.

use anyhow::Result;
use std::{
    fmt::Display,
    io::{self, Write},
};
#[cfg(all(windows, feature = "gui"))]
use windows_sys::Win32::System::Console;

/// Unlike `println!`, reports a closed pipe instead of panicking.
pub fn print(text: impl Display) -> Result<bool> {
    writeln!(io::stdout(), "{text}")?;
    Ok(true)
}

/// To standard error. If that is closed, there is nobody to tell.
pub fn complain(text: impl Display) {
    writeln!(io::stderr(), "{text}").ok();
}

/// Whether Windows has opened a console for this program alone, as it does for a double click.
/// Such a console closes with the program, so nobody would read it.
#[cfg(all(windows, feature = "gui"))]
#[expect(unsafe_code, reason = "the standard library has no call for this")]
pub fn is_ours_alone() -> bool {
    let mut processes = [0; 2];
    // SAFETY: it writes no more than the two ids that there is room for.
    unsafe { Console::GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 }
}

#[cfg(all(windows, feature = "gui"))]
#[expect(unsafe_code, reason = "the standard library has no call for this")]
pub fn close() {
    // SAFETY: it takes no pointer, and the standard library ignores writes to a missing console.
    unsafe { Console::FreeConsole() };
}
