//! Two things that `Cargo.toml` cannot say.

use std::{env, process::Command};

fn main() {
    // `include_dir!` notices changed files, but not added or removed ones.
    println!("cargo::rerun-if-changed=assets");
    // Saves 10 MB. An older glibc could not start the program.
    let is_native = env::var("TARGET")
        .is_ok_and(|target| target.ends_with("linux-gnu") && env::var("HOST") == Ok(target));
    if is_native && glibc_version() >= Some((2, 36)) {
        println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
    }
}

fn glibc_version() -> Option<(u32, u32)> {
    let answer = String::from_utf8(
        Command::new("getconf")
            .arg("GNU_LIBC_VERSION")
            .output()
            .ok()?
            .stdout,
    )
    .ok()?;
    let mut numbers = answer
        .strip_prefix("glibc ")?
        .trim()
        .split('.')
        .map(str::parse);
    Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
}
