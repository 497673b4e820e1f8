//! Dou Dizhu and Zha Jin Hua. `docs/architecture.md` is the map; each module uses only those listed before it.

// Without the window, the parts that only it calls are unused.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]
#![cfg_attr(
    all(windows, feature = "gui", not(test)),
    windows_subsystem = "windows"
)]
#![cfg_attr(fuzzing, no_main)]

mod builtin;
mod disk;

mod rules;

mod text;

mod bots;

mod coach;
mod record;

mod content;

mod lab;

#[cfg(feature = "gui")]
mod game;

mod cli;

fn main() -> std::process::ExitCode {
    cli::run()
}
