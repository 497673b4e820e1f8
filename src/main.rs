//! The `doudizhu` program: the game, and its subcommands.

#![cfg_attr(fuzzing, no_main)]

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| doudizhu::check_parsers(bytes));

#[cfg(not(fuzzing))]
fn main() -> std::process::ExitCode {
    doudizhu::run_program()
}
