//! The `doudizhu` program: the game, and its subcommands.

#![cfg_attr(fuzzing, no_main)]

mod cli;

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| cli::fuzz::check(bytes));

#[cfg(not(fuzzing))]
fn main() -> std::process::ExitCode {
    cli::run()
}
