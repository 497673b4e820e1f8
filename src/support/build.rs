//! `include_dir!` notices changed files, but not added or removed ones.

fn main() {
    println!("cargo::rerun-if-changed=../../assets");
}
