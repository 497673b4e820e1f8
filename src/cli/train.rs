//! `doudizhu train`.

use super::{Threads, print, progress_bar};
use anyhow::Result;
use lab::train::{LATEST, Recipe, Run};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// Folder for the checkpoint, the networks and the log
    #[arg(long, value_name = "DIR", default_value = "training")]
    out: PathBuf,
    /// Weights to start from, in place of random ones
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Games between checkpoints
    #[arg(long, value_name = "N", default_value_t = 500_000, value_parser = clap::value_parser!(u64).range(1..1 << 40))]
    checkpoint_every: u64,
    /// Deals in each match against an earlier checkpoint
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u64).range(2..1 << 40))]
    match_deals: u64,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    recipe: Recipe,
}

pub fn run(args: Args) -> Result<bool> {
    let total = args.recipe.games;
    let mut run = Run::open(&args.out, args.recipe, args.from.as_deref())?;
    let bar = progress_bar(total, "games").with_position(run.trainer.progress.games);
    bar.reset_eta();
    if bar.position() >= total {
        print(format!(
            "the run has played {} games already; give a larger --games to go on",
            bar.position()
        ))?;
    } else if bar.position() > 0 {
        print(format!("going on from {} games", bar.position()))?;
    }
    args.threads.pool()?.install(|| {
        while run.trainer.progress.games < total {
            run.train_stretch(args.checkpoint_every, |games| bar.set_position(games))?;
            let progress = &run.trainer.progress;
            let mut line = format!(
                "{} games, {:.0} core-seconds",
                progress.games, progress.core_seconds
            );
            for (games, standing) in run.measure(args.match_deals)? {
                line += &format!(
                    "; against {games}: WP {}, ADP {}",
                    standing.wp, standing.adp
                );
            }
            bar.suspend(|| print(line))?;
        }
        bar.finish_and_clear();
        print(format!(
            "the network is {}",
            args.out.join(LATEST).display()
        ))
    })
}
