//! The command line: one file a subcommand. `docs/command-line.md` is its manual.

mod arena;
mod built_in;
mod check;
mod console;
mod engine;
mod engines;
mod export;
mod friends;
#[cfg(any(test, fuzzing))]
pub mod fuzz;
mod import;
mod lines;
#[cfg(feature = "gui")]
mod message_box;
mod mods;
mod queries;
mod review;
mod solve;
mod split;
mod tournament;
mod train;
mod window;
mod zjh;

use bots::Agent;
use content::{Content, Library, Words, live_assets};
use lab::bench::Bench;

use anyhow::{Result, anyhow, bail};
use clap::{CommandFactory, Parser, Subcommand};
use coach::campaign::{self, Chapter};
use console::{complain, print};
use indicatif::{ProgressBar, ProgressStyle};
use rules::Rules;
use std::{io, path::PathBuf, process::ExitCode};
use support::text::{Fault, Problem};

const EXAMPLES: &str = "\
Examples:
  doudizhu                                   play
  doudizhu lab 3456778899TTJQKKA             watch a hand being split
  doudizhu classify 33344455                 what is this play?
  doudizhu moves 3345678TTJQ22 / 99          what beats a pair of nines?
  doudizhu split --trace 3456778899TTJQKKA   each stage of the classic split
  doudizhu solve 3456JJQAA / 44788TJ         who wins with open hands?
  doudizhu arena expert planner --deals 2000 measure one bot against another
  doudizhu watch                             debug bots as they play
  doudizhu mod new my-mod                    start a mod
  doudizhu zjh --explain QQ2 10104           compare two Zha Jin Hua hands

Cards are 3456789TJQKA2, with B and R for the black and red joker.";

/// Dou Dizhu (斗地主) and Zha Jin Hua (扎金花). With no subcommand, opens the game.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Seed for the deals and the bots, to repeat a game
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten)]
    shared: Shared,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Shared options")]
struct Shared {
    /// Language: zh, zh-TW, en, or one that a mod adds [default: the system's]
    #[arg(long, global = true)]
    lang: Option<String>,
    /// Load this mod: a folder, a zip, or the name of an installed one; repeat for several, the last uppermost
    #[arg(long = "mod", value_name = "DIR", global = true)]
    mods: Vec<PathBuf>,
    /// The same, once they have been found.
    #[arg(skip)]
    named: Vec<mods::Named>,
    #[arg(long, value_name = "NAME", global = true, help = format!("Rules: {}; or those that a mod adds", built_in::ids_in("rules")))]
    rules: Option<String>,
    /// Folder for settings, saves, records and mods [default: the platform's]
    #[arg(long, value_name = "DIR", global = true)]
    data_dir: Option<PathBuf>,
    #[command(flatten)]
    engines: engines::Flags,
}

#[derive(Subcommand)]
enum Command {
    /// Name a play, or say why the cards are none
    #[command(after_help = "Example: doudizhu classify 33344455")]
    Classify(queries::Queries),
    /// List every legal play: HAND, or HAND / TO_BEAT
    #[command(after_help = "Example: doudizhu moves 3345678TTJQ22 / 99")]
    Moves(queries::Queries),
    /// Split a hand into groups
    #[command(after_help = "Example: doudizhu split --method fewest 3456778899TTJQKKA")]
    Split(split::Args),
    /// Solve an open-handed position: two or three hands (four under rules for four) in the order of play, the landlord's first
    #[command(after_help = "Example: doudizhu solve --turn 2 6788TJK2 / 34KKKAB / 366TTJ2")]
    Solve(solve::Args),
    /// Answer JSON requests as a bot, one a line
    #[command(
        after_help = r#"Example request: {"seat": 1, "hand": "3446789TTJQKKA22B", "kitty": "59R", "history": ["55"]}"#
    )]
    Engine(engine::Args),
    /// Play two bots against each other
    #[command(after_help = "Example: doudizhu arena mybot planner --deals 2000 --mod my-mod")]
    Arena(arena::Args),
    /// Play every pair of some bots on the same deals, and rate them
    #[command(after_help = "Example: doudizhu tournament classic planner expert --deals 2000")]
    Tournament(tournament::Args),
    /// Ask a bot the positions that the debugger saved, and fail if it gets one wrong
    #[command(
        after_help = "Example: doudizhu check checks --bot mine --engine mine=\"python3 bot.py\""
    )]
    Check(check::Args),
    #[command(
        about = "Train a network by self-play; run it again to resume",
        after_help = "Example: doudizhu train --out quick-run --games 250000"
    )]
    Train(train::Args),
    /// Grade recorded rounds, and sum up a player's costliest habits
    #[command(after_help = "Example: doudizhu review games/deal-000001-1.ron --seat 1")]
    Review(review::Args),
    /// Write a record of a game that was played elsewhere
    #[command(after_help = "Example: doudizhu import game.txt --out games")]
    Import(import::Args),
    /// Start, check, pack, install or remove a mod, or see the built-in files
    #[command(
        subcommand,
        after_help = "Example: doudizhu mod new my-mod && doudizhu --mod my-mod"
    )]
    Mod(mods::Command),
    /// Compare Zha Jin Hua hands, read two at a time from standard input
    #[command(after_help = "Example: echo KQ3 3Q9 | doudizhu zjh")]
    Zjh(zjh::Args),
    #[command(flatten)]
    Window(window::Command),
    /// Host a table without a window; bots fill the other seats
    #[command(after_help = "Example: doudizhu host --guests 2 --rounds 6 --pause 800")]
    Host(friends::HostArgs),
    /// Take a seat at a hosted table, and let a bot play it
    #[command(after_help = "Example: doudizhu join 192.168.1.5/4829-1357 --bot master")]
    Join(friends::JoinArgs),
    /// List the tables on this network
    #[command(after_help = "Example: doudizhu nearby")]
    Nearby {
        /// How long to look
        #[arg(long, default_value_t = 3)]
        seconds: u8,
    },
    /// Write records as JSON lines, for training
    #[command(after_help = "Example: doudizhu export games --decisions > decisions.jsonl")]
    Export(export::Args),
    /// Make the puzzle campaign again
    #[command(after_help = "Example: doudizhu campaign > assets/campaign/puzzles.tsv")]
    Campaign,
    /// Repeat a measurement from the docs
    #[command(after_help = "Example: doudizhu bench think")]
    Bench { name: Bench },
    /// Print a completion script for a shell
    #[command(
        after_help = "Example: doudizhu completions bash > ~/.local/share/bash-completion/completions/doudizhu"
    )]
    Completions { shell: clap_complete::Shell },
}

/// What the shared options select.
struct Context {
    content: Content,
    rules: Rules,
    words: Words,
}

impl Shared {
    fn data_folder(&self) -> PathBuf {
        self.data_dir
            .clone()
            .unwrap_or_else(record::Store::default_folder)
    }

    fn find_mods(&mut self) -> Result<()> {
        for typed in std::mem::take(&mut self.mods) {
            let named = mods::Named::find(&typed, self)?;
            self.mods.push(named.folder.clone());
            self.named.push(named);
        }
        Ok(())
    }

    /// The user's language, without any mod.
    fn plain_words(&self) -> Words {
        let content = Content::builtin();
        content.words(&content.language_id(self.lang.as_deref()))
    }

    fn shown(&self, fault: &Fault, words: &Words) -> Fault {
        self.named
            .iter()
            .fold(words.fault(fault), |fault, named| named.shown(fault))
    }

    fn unknown_language(&self, content: &Content) -> Option<String> {
        let tag = self
            .lang
            .as_ref()
            .filter(|tag| content.language_named(tag).is_none())?;
        content.languages.find("language", tag).err()
    }

    fn layers(&self) -> Vec<PathBuf> {
        live_assets()
            .into_iter()
            .chain(self.mods.iter().cloned())
            .collect()
    }

    fn context(&self) -> Result<Context> {
        self.context_under(self.rules.as_deref())
    }

    fn context_under(&self, preset: Option<&str>) -> Result<Context> {
        let (mut content, words) = self.content_and_words()?;
        self.engines.seat_in(&mut content)?;
        let name = preset.unwrap_or("classic");
        let entry = content.rules.find("rules", name);
        let hint = "a mod's rules need --mod, even once it is installed";
        let rules = entry
            .map_err(|problem| anyhow!("{problem} ({hint})"))?
            .rules;
        Ok(Context {
            content,
            rules,
            words,
        })
    }

    /// A faulty mod stops a subcommand: its results would not be the mod's.
    fn content_and_words(&self) -> Result<(Content, Words)> {
        let content = Library::default().load(&self.layers());
        let words = content.words(&content.language_id(self.lang.as_deref()));
        for fault in &content.faults {
            complain(format!("{}\n", self.shown(fault, &words)));
        }
        if content.faults.iter().any(|fault| !fault.is_warning) {
            bail!(words.get("mods.not-loaded"));
        }
        if let Some(problem) = self.unknown_language(&content) {
            bail!(problem);
        }
        Ok((content, words))
    }
}

impl Context {
    fn agent(&self, name: &str) -> Result<Agent> {
        let found = self.content.bots.find("bot", name);
        found.map_err(|problem| {
            anyhow!("{problem} (a mod's bots need --mod DIR, and a program --engine)")
        })?;
        Ok(self.content.agent_or_expert(name))
    }

    /// The same, for a bot that is to play by these rules.
    fn player(&self, name: &str, rules: &Rules) -> Result<Agent> {
        if let Some(beyond) = self.content.beyond(name, rules) {
            let able = self.content.bots_for(session::GameRules::Doudizhu(*rules));
            bail!(
                "`{name}` cannot play by these rules: its network has not learned {beyond}; these can: {}",
                able.join(", ")
            );
        }
        self.agent(name)
    }
}

/// Runs the subcommand on the command line, or opens the game.
pub fn run() -> ExitCode {
    support::crash::watch_for_panics();
    let Cli {
        command,
        seed,
        mut shared,
    } = Cli::try_parse().unwrap_or_else(|error| refuse_arguments(&error));
    content::locale::read_files_for(shared.lang.as_deref());
    let opens_window = matches!(command, None | Some(Command::Window(_)));
    let report = opens_window.then(|| window::Report::prepare(&shared));
    let pipe_closed = |error: &anyhow::Error| {
        error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    };
    let error = match shared
        .find_mods()
        .and_then(|()| dispatch(command, seed, &shared))
    {
        Ok(succeeded) => return ExitCode::from(u8::from(!succeeded)),
        Err(error) if pipe_closed(&error) => return ExitCode::SUCCESS,
        Err(error) => error,
    };
    let message = describe(&error, &shared);
    complain(&message);
    report.inspect(|report| report.file(&message, &shared));
    ExitCode::FAILURE
}

fn refuse_arguments(error: &clap::Error) -> ! {
    // As when a file is dropped on the program's icon.
    #[cfg(all(windows, feature = "gui"))]
    if error.use_stderr() && message_box::is_needed() {
        let content = Content::builtin();
        let words = content.words(&content.language_id(None));
        message_box::show(&error.to_string(), None, &words);
    }
    let message = error.to_string();
    let is_plain =
        |argument: std::ffi::OsString| !argument.to_string_lossy().contains(char::is_control);
    if error.use_stderr() && !std::env::args_os().all(is_plain) {
        complain(message.trim_end());
        std::process::exit(error.exit_code());
    }
    error.exit()
}

fn describe(error: &anyhow::Error, shared: &Shared) -> String {
    let has_no_context = error.chain().count() == 1;
    match (
        error.downcast_ref::<Fault>(),
        error.downcast_ref::<Problem>(),
    ) {
        (Some(fault), _) if has_no_context => {
            shared.shown(fault, &shared.plain_words()).to_string()
        }
        (_, Some(problem)) if has_no_context => {
            format!("error: {}", shared.plain_words().problem(problem))
        }
        _ => format!("error: {error:#}"),
    }
}

fn dispatch(command: Option<Command>, seed: Option<u64>, shared: &Shared) -> Result<bool> {
    let in_context = |run: &dyn Fn(&Context) -> Result<bool>| run(&shared.context()?);
    match command {
        None => window::open(None, shared, seed),
        Some(Command::Window(command)) => window::open(Some(command), shared, seed),
        Some(_) if seed.is_some() => Err(anyhow!(
            "--seed before a subcommand is the game's; put it after arena, tournament, engine or train"
        )),
        Some(Command::Classify(queries)) => {
            in_context(&|context| queries::classify(&queries, context))
        }
        Some(Command::Moves(queries)) => in_context(&|context| queries::moves(&queries, context)),
        Some(Command::Split(args)) => in_context(&|context| split::run(&args, context)),
        Some(Command::Solve(args)) => in_context(&|context| solve::run(&args, context)),
        Some(Command::Engine(args)) => in_context(&|context| engine::run(&args, context)),
        Some(Command::Arena(args)) => arena::run(&args, shared),
        Some(Command::Tournament(args)) => in_context(&|context| tournament::run(&args, context)),
        Some(Command::Check(args)) => in_context(&|context| check::run(&args, context)),
        Some(Command::Review(args)) => in_context(&|context| review::run(&args, shared, context)),
        Some(Command::Import(args)) => {
            in_context(&|context| import::run(&args, &shared.data_folder(), context))
        }
        Some(Command::Host(args)) => friends::host(&args, shared),
        Some(Command::Join(args)) => friends::join(&args, shared),
        Some(Command::Nearby { seconds }) => friends::nearby(seconds),
        Some(Command::Export(args)) => in_context(&|_| export::run(&args)),
        Some(Command::Campaign) => Chapter::ALL
            .into_iter()
            .try_fold(true, |_, chapter| print(campaign::generate(chapter))),
        Some(Command::Train(args)) => train::run(args),
        Some(Command::Mod(command)) => mods::run(&command, shared),
        Some(Command::Zjh(args)) => zjh::run(&args, shared),
        Some(Command::Bench { name }) => shared
            .context()
            .and_then(|context| name.run(&context.rules))
            .and_then(print),
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "doudizhu", &mut script);
            print(String::from_utf8_lossy(&script))
        }
    }
}

fn progress_bar(total: u64, unit: &str) -> ProgressBar {
    let template = format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left");
    ProgressBar::new(total).with_style(
        ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar()),
    )
}

#[derive(clap::Args)]
struct Threads {
    /// Threads to use [default: one a core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    fn pool(&self) -> Result<rayon::ThreadPool> {
        Ok(rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .build()?)
    }
}
