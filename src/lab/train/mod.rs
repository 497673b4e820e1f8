//! Training by self-play. A run lives in a folder: a checkpoint, the networks so far, and a log.

mod batch;
mod self_play;
#[cfg(test)]
mod tests;
mod trainer;

pub use trainer::Trainer;

use super::duplicate::{Standing, both_ways, opening, run_match};
use crate::bots::net::{Aim, Evaluator, Network, weights};
use crate::disk::write_atomically;
use crate::rules::{Rules, SeatView};
use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};
use std::{
    convert::Infallible,
    fs,
    io::Write,
    path::{Path, PathBuf},
    time::Instant,
};

/// How to train. The defaults are the shipped network's recipe.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, clap::Parser)]
pub struct Recipe {
    /// Games of self-play in all
    #[arg(long, default_value_t = 14_000_000, value_parser = clap::value_parser!(u64).range(1..1 << 40))]
    pub games: u64,
    /// Widths of the hidden layers, each a multiple of 16
    #[arg(long, value_delimiter = ',', default_value = "384,64,32")]
    pub layers: Vec<usize>,
    /// Games in each step of the optimiser
    #[arg(long, default_value_t = 64, value_parser = clap::value_parser!(u64).range(1..=4096))]
    pub batch: u64,
    /// The highest learning rate
    #[arg(long, default_value_t = 1.5e-3)]
    pub rate: f32,
    /// λ of the returns: 0 trusts the network's next value, 1 only the result
    #[arg(long, default_value_t = 0.5)]
    pub lambda: f32,
    /// The share of plays made at random
    #[arg(long, default_value_t = 0.015)]
    pub explore: f32,
    /// Seed of the first weights and of every deal
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
}

impl Recipe {
    pub fn shipped() -> Recipe {
        <Recipe as clap::Parser>::parse_from(["train"])
    }

    fn check(&self) -> Result<()> {
        weights::check_widths(&self.layers).map_err(|problem| anyhow!("--layers: {problem}"))?;
        ensure!(self.rate > 0.0 && self.rate <= 0.1, "--rate must be above 0 and at most 0.1");
        ensure!((0.0..=1.0).contains(&self.lambda), "--lambda must be from 0 to 1");
        ensure!((0.0..=1.0).contains(&self.explore), "--explore must be from 0 to 1");
        Ok(())
    }
}

const CHECKPOINT: &str = "checkpoint.safetensors";
pub const LATEST: &str = "latest.safetensors";
const LOG: &str = "log.tsv";
const LOG_HEADER: &str = "games\tcore_seconds\tagainst_games\twp\twp_margin\tadp\tadp_margin\n";

pub struct Run {
    folder: PathBuf,
    pub trainer: Trainer,
}

impl Run {
    /// Resumes the run in `folder`, or starts one. Only the length of a run may change on the way.
    pub fn open(folder: &Path, recipe: Recipe) -> Result<Run> {
        recipe.check()?;
        fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
        let path = folder.join(CHECKPOINT);
        if !path.exists() {
            return Ok(Run { folder: folder.into(), trainer: Trainer::new(recipe) });
        }
        let read = || Trainer::from_checkpoint(&fs::read(&path)?);
        let mut trainer = read().with_context(|| format!("cannot resume from {}", path.display()))?;
        let saved = &mut trainer.progress.recipe;
        saved.games = recipe.games;
        ensure!(
            *saved == recipe,
            "{} holds a run with other settings ({saved:?}); give the same, or another --out",
            folder.display()
        );
        Ok(Run { folder: folder.into(), trainer })
    }

    /// Trains up to the next multiple of `every` games or the end, telling `stepped` the count so far, and saves.
    pub fn train_stretch(&mut self, every: u64, mut stepped: impl FnMut(u64)) -> Result<()> {
        let started = Instant::now();
        let until = (self.trainer.progress.games + 1).next_multiple_of(every).min(self.trainer.progress.recipe.games);
        while self.trainer.progress.games < until {
            self.trainer.step();
            stepped(self.trainer.progress.games);
        }
        self.trainer.progress.core_seconds += started.elapsed().as_secs_f64() * rayon::current_num_threads() as f64;
        let progress = &self.trainer.progress;
        let network = weights::encode(&self.trainer.average, &serde_json::to_string(progress)?)?;
        write_atomically(&self.folder.join(format!("games-{:012}.safetensors", progress.games)), &network)?;
        write_atomically(&self.folder.join(LATEST), &network)?;
        Ok(write_atomically(&self.folder.join(CHECKPOINT), &self.trainer.checkpoint()?)?)
    }

    /// Plays the network against the checkpoint before it and the one from half as many games, and logs the results.
    pub fn measure(&self, deals: u64) -> Result<Vec<(u64, Standing)>> {
        let progress = &self.trainer.progress;
        let games_of = |entry: fs::DirEntry| {
            entry.file_name().to_str()?.strip_prefix("games-")?.strip_suffix(".safetensors")?.parse::<u64>().ok()
        };
        let saved: Vec<u64> = fs::read_dir(&self.folder)?.flatten().filter_map(games_of).collect();
        let last_within = |limit: u64| saved.iter().copied().filter(|&games| games <= limit).max();
        let mut earlier: Vec<u64> =
            [progress.games - 1, progress.games / 2].into_iter().filter_map(last_within).collect();
        earlier.dedup();

        let mut log = fs::OpenOptions::new().create(true).append(true).open(self.folder.join(LOG))?;
        if log.metadata()?.len() == 0 {
            log.write_all(LOG_HEADER.as_bytes())?;
        }
        let mut results = Vec::new();
        for games in earlier {
            let path = self.folder.join(format!("games-{games:012}.safetensors"));
            let rival =
                weights::decode(&fs::read(&path)?).with_context(|| format!("cannot read {}", path.display()))?;
            let standing @ Standing { wp, adp, .. } = duel(&self.trainer.average, &rival, deals);
            let figures = [wp.mean(), wp.margin(), adp.mean(), adp.margin()].map(|figure| format!("{figure:.4}"));
            writeln!(log, "{}\t{:.0}\t{games}\t{}", progress.games, progress.core_seconds, figures.join("\t"))?;
            results.push((games, standing));
        }
        Ok(results)
    }
}

/// Duplicate deals between two networks, both playing for points.
pub fn duel(first: &Network, second: &Network, deals: u64) -> Standing {
    let rules = Rules::default();
    let Ok(standing) = run_match::<Infallible, 2>(deals, u64::MAX, |_, dice| {
        let mut players = [second, first].map(Evaluator::new);
        let choose = |is_first: bool, view: &SeatView| players[usize::from(is_first)].best_turn(view, Aim::Points);
        both_ways(opening(rules.deal, dice), &rules, choose, |_, _| Ok(()))
    });
    standing
}
