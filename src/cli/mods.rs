//! `doudizhu mod`.

use super::{Shared, print};
use crate::content::{Library, starter};
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write a commented starter mod into a new folder
    New { dir: PathBuf },
    /// Load a mod, on top of any given with --mod, and list its faults
    Check { dir: PathBuf },
}

pub fn run(command: &Command, shared: &Shared) -> Result<bool> {
    match command {
        Command::New { dir } => {
            starter::write_starter(dir)?;
            let dir = format!("\"{}\"", dir.display());
            print(format!(
                "Wrote a starter mod. Edit its files while the game runs:\n  doudizhu --mod {dir}\n\
                 Check it, and measure its bot:\n  doudizhu mod check {dir}\n  doudizhu arena mybot planner --mod {dir}"
            ))
        }
        Command::Check { dir } => {
            let layers: Vec<PathBuf> = shared.mods.iter().chain([dir]).cloned().collect();
            let faults = Library::default().load(&layers).faults;
            for fault in &faults {
                print(format!("{fault}\n"))?;
            }
            let errors = faults.iter().filter(|fault| !fault.is_warning).count();
            print(format!(
                "{}: errors: {errors}, warnings: {}",
                dir.display(),
                faults.len() - errors
            ))?;
            Ok(errors == 0)
        }
    }
}
