//! The subcommands that open the window, and the game itself.

use super::Shared;
use anyhow::{Result, bail};
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Open the Split Lab
    #[command(after_help = "Example: doudizhu lab 3456778899TTJQKKA")]
    Lab {
        /// The hand to start with
        hand: Vec<String>,
    },
    /// Open a record in the debugger
    #[command(after_help = "Example: doudizhu replay games/deal-000001-1.ron --step 12")]
    Replay {
        file: PathBuf,
        /// How many of its actions have been taken
        #[arg(long, value_name = "N", default_value_t = 0)]
        step: usize,
    },
    /// Open the debugger on bots playing
    #[command(
        after_help = "Example: doudizhu watch --seats mine,planner,expert --engine mine=\"python3 bot.py\""
    )]
    Watch {
        /// A deal code [default: a new deal]
        #[arg(long, value_name = "CODE")]
        deal: Option<String>,
        /// A bot for each seat, in the order of play
        #[arg(long, value_name = "A,B,C", value_delimiter = ',')]
        seats: Vec<String>,
    },
}

/// Where a failure of the game goes besides standard error: into the log, and perhaps into a box.
pub struct Report {
    #[cfg(feature = "gui")]
    needs_box: bool,
}

#[cfg(not(feature = "gui"))]
impl Report {
    pub fn prepare(_: &Shared) -> Report {
        Report {}
    }

    pub fn file(&self, _: &str, _: &Shared) {}
}

#[cfg(not(feature = "gui"))]
pub fn open(_: Option<Command>, _: &Shared, _: Option<u64>) -> Result<bool> {
    bail!(
        "this build has no window (it was made with --no-default-features); see --help for the subcommands"
    )
}

#[cfg(feature = "gui")]
pub use with_a_window::open;

#[cfg(feature = "gui")]
mod with_a_window {
    use super::*;
    use crate::cli::{complain, message_box};
    use anyhow::anyhow;
    use content::{Content, Library};
    use game::{Launch, Opening};
    use record::{Record, code};

    impl Report {
        pub fn prepare(shared: &Shared) -> Report {
            support::crash::keep_log_in(&shared.data_folder());
            let needs_box = message_box::is_needed();
            #[cfg(windows)]
            if crate::cli::console::is_ours_alone() {
                crate::cli::console::close();
            }
            Report { needs_box }
        }

        pub fn file(&self, message: &str, shared: &Shared) {
            let log = support::crash::log(message);
            if self.needs_box {
                let message = message.strip_prefix("error: ").unwrap_or(message);
                message_box::show(message, log, &shared.plain_words());
            }
        }
    }

    pub fn open(command: Option<Command>, shared: &Shared, seed: Option<u64>) -> Result<bool> {
        let names_something =
            shared.lang.is_some() || shared.rules.is_some() || !shared.engines.programs.is_empty();
        if names_something {
            check_names(shared, &mut Library::default().load(&shared.layers()))?;
        }
        game::run(Launch {
            opening: command.map(opening).transpose()?.unwrap_or_default(),
            mods: shared.mods.clone(),
            data_folder: shared.data_folder(),
            seed,
            language: shared.lang.clone(),
            rules: shared.rules.clone(),
            engines: shared.engines.programs.clone(),
            engine_seconds: shared.engines.engine_timeout,
            engine_line_bytes: shared.engines.engine_line_limit,
            is_confined: false,
        })
    }

    /// The user's own mods may add rules and languages too, so an unknown one gets only a warning.
    fn check_names(shared: &Shared, content: &mut Content) -> Result<()> {
        let language = shared.unknown_language(content);
        let rules = shared
            .rules
            .as_deref()
            .and_then(|id| content.rules.find("rules", id).err());
        for problem in language.iter().chain(&rules) {
            complain(format!("warning: {problem}"));
        }
        shared.engines.seat_in(content)
    }

    fn opening(command: Command) -> Result<Opening> {
        Ok(match command {
            Command::Lab { hand } => Opening::Lab(hand.join(" ")),
            Command::Replay { file, step } => {
                let (record, round) = Record::read(&file)?;
                if step > record.actions.len() {
                    bail!(
                        "--step is {step}, but the record has {} actions",
                        record.actions.len()
                    );
                }
                Opening::Replay(Box::new((record, round)), step)
            }
            Command::Watch { deal, seats } => {
                let deal = deal
                    .as_deref()
                    .map(code::read)
                    .transpose()
                    .map_err(|error| anyhow!("--deal: {error}"))?;
                let counts = deal
                    .as_ref()
                    .map_or(2..=4, |deal| deal.hands.len()..=deal.hands.len());
                if !seats.is_empty() && !counts.contains(&seats.len()) {
                    bail!(
                        "--seats names {} bots, but the table has {} seats",
                        seats.len(),
                        counts.end()
                    );
                }
                Opening::Watch(deal, seats.iter().map(|id| id.trim().into()).collect())
            }
        })
    }
}
