//! Standard output and error, which may be closed at any time and on Windows may be missing.

use anyhow::Result;
use std::borrow::Cow;
use std::{
    fmt::Display,
    io::{self, Write},
};
#[cfg(all(windows, feature = "gui"))]
use windows_sys::Win32::System::Console;

/// With whatever could steer a terminal spelled out, in a way that leaves JSON meaning the same.
pub fn as_text(text: &str) -> Cow<'_, str> {
    let steers = |character: char| character.is_control() && !matches!(character, '\n' | '\t');
    if !text.contains(steers) {
        return text.into();
    }
    let spelled = |character: char| match steers(character) {
        true => format!("\\u{:04x}", u32::from(character)),
        false => character.into(),
    };
    text.chars().map(spelled).collect::<String>().into()
}

/// Unlike `println!`, reports a closed pipe instead of panicking.
pub fn print(text: impl Display) -> Result<bool> {
    writeln!(io::stdout(), "{}", as_text(&text.to_string()))?;
    Ok(true)
}

/// To standard error. If that is closed, there is nobody to tell.
pub fn complain(text: impl Display) {
    writeln!(io::stderr(), "{}", as_text(&text.to_string())).ok();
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
    use io::IsTerminal;
    let streams = [
        (Console::STD_INPUT_HANDLE, io::stdin().is_terminal()),
        (Console::STD_OUTPUT_HANDLE, io::stdout().is_terminal()),
        (Console::STD_ERROR_HANDLE, io::stderr().is_terminal()),
    ];
    // SAFETY: it takes no pointer.
    unsafe { Console::FreeConsole() };
    // The console's handles are closed now. Left in place, they would fail the start of any child
    // that inherits them, or come to stand for some other file.
    for (stream, _) in streams
        .into_iter()
        .filter(|&(_, was_the_console)| was_the_console)
    {
        // SAFETY: the standard library takes a null handle as a missing stream.
        unsafe { Console::SetStdHandle(stream, std::ptr::null_mut()) };
    }
}
