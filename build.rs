//! What `Cargo.toml` cannot say.

use std::{env, process::Command};

fn main() {
    println!("cargo::rerun-if-changed=scripts/packaging");
    // Saves 4 MB. An older glibc could not start the program.
    let is_native = env::var("TARGET")
        .is_ok_and(|target| target.ends_with("linux-gnu") && env::var("HOST") == Ok(target));
    if is_native && glibc_version() >= Some((2, 36)) {
        println!("cargo::rustc-link-arg-bins=-Wl,-z,pack-relative-relocs");
    }
    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "windows") {
        describe_to_windows();
    }
}

/// The icon, the version details and the manifest. The program works without them.
fn describe_to_windows() {
    let compiled = winresource::WindowsResource::new()
        .set_icon("scripts/packaging/doudizhu.ico")
        .set_manifest_file("scripts/packaging/doudizhu.manifest")
        .set("ProductName", "Dou Dizhu")
        .set("FileDescription", "Dou Dizhu (斗地主)")
        .set("OriginalFilename", "doudizhu.exe")
        .set("LegalCopyright", env!("CARGO_PKG_LICENSE"))
        .compile_for("doudizhu");
    if let Err(error) = compiled {
        println!("cargo::warning=the program will have no icon: {error}");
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
