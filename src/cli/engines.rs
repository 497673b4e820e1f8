//! The flags that turn programs into bots.

use anyhow::{Result, ensure};
use bots::outside::{Engine, Limits, Program};
use content::Content;
use std::sync::Arc;

#[derive(clap::Args)]
pub struct Flags {
    /// Makes a program a bot called NAME; repeat for several
    #[arg(long = "engine", value_name = "NAME=COMMAND", global = true, value_parser = program)]
    pub programs: Vec<Program>,
    /// How long such a bot may take over an answer; its first gets three times as long [default: 5]
    #[arg(long, value_name = "SECONDS", global = true, value_parser = seconds)]
    pub engine_timeout: Option<f32>,
    /// The longest line that it may write [default: 1048576]
    #[arg(long, value_name = "BYTES", global = true, value_parser = clap::value_parser!(u32).range(16..=1 << 26))]
    pub engine_line_limit: Option<u32>,
}

fn program(text: &str) -> Result<Program, String> {
    let (name, command) = text
        .split_once('=')
        .ok_or("expected NAME=COMMAND, such as mine=\"python3 bot.py\"")?;
    let program = Program {
        name: name.trim().into(),
        command: command.into(),
    };
    program.words().map_err(|problem| problem.to_string())?;
    Ok(program)
}

fn seconds(text: &str) -> Result<f32, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.01..=86_400.0).contains(seconds));
    seconds.ok_or("expected a number from 0.01 to 86400")
}

impl Flags {
    /// Adds the bots to the content.
    pub fn seat_in(&self, content: &mut Content) -> Result<()> {
        let usual = Limits::default();
        let limits = Limits {
            seconds: self.engine_timeout.unwrap_or(usual.seconds),
            line_bytes: self
                .engine_line_limit
                .map_or(usual.line_bytes, |bytes| bytes as usize),
        };
        for program in &self.programs {
            let is_added = content.add_engine(Arc::new(Engine::new(program.clone(), limits)?));
            ensure!(
                is_added,
                "--engine: there is already a bot called `{}`; choose another name",
                program.name
            );
        }
        Ok(())
    }
}
