//! Training by self-play. A run lives in a folder: a checkpoint, the networks so far, and a log.

mod auction;
mod batch;
mod calibrate;
mod critic;
mod explore;
mod guesses;
mod learner;
mod loss;
mod novices;
mod pupil;
mod recipe;
mod self_play;
mod strips;
mod tables;
mod temper;
#[cfg(test)]
mod tests;
mod trainer;

pub use calibrate::forecasts;
pub use recipe::Recipe;
pub use trainer::Trainer;

use super::duplicate::{Standing, both_ways, run_match};
use anyhow::{Context, Result, ensure};
use bots::net::{Aim, Evaluator, Network, TableKind, weights};
use rules::{SeatView, opening};
use std::{
    convert::Infallible,
    fs,
    io::Write,
    path::{Path, PathBuf},
    time::Instant,
};
use support::disk::write_atomically;

/// The most games that a network is calibrated on, for each kind of table and each aim.
const CALIBRATION_ON_THE_WAY: u64 = 2_000;
const CALIBRATION_AT_THE_END: u64 = 20_000;
const CHECKPOINT: &str = "checkpoint.safetensors";
const CRITIC: &str = "critic.safetensors";
const GUESSER: &str = "guesser.safetensors";
pub const LATEST: &str = "latest.safetensors";
const LOG: &str = "log.tsv";
const LOG_HEADER: &str = "games\tcore_seconds\tagainst_games\twp\twp_margin\tadp\tadp_margin\n";

pub struct Run {
    folder: PathBuf,
    pub trainer: Trainer,
}

impl Run {
    /// Resumes the run in `folder`, or starts one. Only the length of a run may change on the way.
    pub fn open(folder: &Path, recipe: Recipe, from: Option<&Path>) -> Result<Run> {
        recipe.check()?;
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        let path = folder.join(CHECKPOINT);
        if !path.exists() {
            ensure!(
                !folder.join(LATEST).exists(),
                "{} has a {LATEST} but no checkpoint, and training would replace it; give another --out",
                folder.display()
            );
            let trainer = match from {
                Some(from) => Trainer::starting_from(&read_network(from)?, recipe),
                None => Trainer::new(recipe),
            };
            return Ok(Run {
                folder: folder.into(),
                trainer,
            });
        }
        let read = || Trainer::from_checkpoint(&fs::read(&path)?, &recipe);
        let mut trainer =
            read().with_context(|| format!("cannot resume from {}", path.display()))?;
        if trainer.has_begun_with_the_critic() {
            let path = folder.join(CRITIC);
            let mut read = || trainer.restore_critic(&fs::read(&path)?);
            read().with_context(|| format!("cannot resume from {}", path.display()))?;
        }
        if trainer.has_begun_with_the_guesser() {
            let path = folder.join(GUESSER);
            let mut read = || trainer.restore_guesser(&fs::read(&path)?);
            read().with_context(|| format!("cannot resume from {}", path.display()))?;
        }
        let saved = &mut trainer.progress.recipe;
        saved.games = recipe.games;
        ensure!(
            *saved == recipe,
            "{} holds a run with other settings ({saved:?}); give the same, or another --out",
            folder.display()
        );
        Ok(Run {
            folder: folder.into(),
            trainer,
        })
    }

    /// Trains up to the next multiple of `every` games or the end, telling `stepped` the count so far, and saves.
    pub fn train_stretch(&mut self, every: u64, stepped: impl FnMut(u64)) -> Result<()> {
        let started = Instant::now();
        let until = (self.trainer.progress.games + 1)
            .next_multiple_of(every)
            .min(self.trainer.progress.recipe.games);
        self.trainer.play_until(until, stepped);
        self.trainer.progress.core_seconds +=
            started.elapsed().as_secs_f64() * rayon::current_num_threads() as f64;
        let progress = &self.trainer.progress;
        let most = if progress.games < progress.recipe.games {
            CALIBRATION_ON_THE_WAY
        } else {
            CALIBRATION_AT_THE_END
        };
        let mut calibrated =
            calibrate::calibrated(&self.trainer.average, (progress.games / 100).min(most));
        calibrated.guesser = self.trainer.guesser().cloned();
        let network = weights::encode(&calibrated, &serde_json::to_string(progress)?)?;
        write_atomically(&self.network_at(progress.games), &network)?;
        write_atomically(&self.folder.join(LATEST), &network)?;
        if let Some(critic) = self.trainer.critic_checkpoint()? {
            write_atomically(&self.folder.join(CRITIC), &critic)?;
        }
        if let Some(guesser) = self.trainer.guesser_checkpoint()? {
            write_atomically(&self.folder.join(GUESSER), &guesser)?;
        }
        Ok(write_atomically(
            &self.folder.join(CHECKPOINT),
            &self.trainer.checkpoint()?,
        )?)
    }

    /// Plays the network against the checkpoint before it and the one from half as many games, and logs the results.
    pub fn measure(&self, deals: u64) -> Result<Vec<(u64, Standing)>> {
        let progress = &self.trainer.progress;
        let games_of = |entry: fs::DirEntry| {
            entry
                .file_name()
                .to_str()?
                .strip_prefix("games-")?
                .strip_suffix(".safetensors")?
                .parse::<u64>()
                .ok()
        };
        let saved: Vec<u64> = fs::read_dir(&self.folder)?
            .flatten()
            .filter_map(games_of)
            .collect();
        let last_within = |limit: u64| saved.iter().copied().filter(|&games| games <= limit).max();
        let mut earlier: Vec<u64> = [progress.games - 1, progress.games / 2]
            .into_iter()
            .filter_map(last_within)
            .collect();
        earlier.dedup();

        let mut log = fs::OpenOptions::new()
            .create(true)
            .append(true)
            .open(self.folder.join(LOG))?;
        if log.metadata()?.len() == 0 {
            log.write_all(LOG_HEADER.as_bytes())?;
        }
        let (latest, mut results) = (read_network(&self.folder.join(LATEST))?, Vec::new());
        for games in earlier {
            let standing @ Standing { wp, adp, .. } =
                duel(&latest, &read_network(&self.network_at(games))?, deals);
            let figures = [wp.mean(), wp.margin(), adp.mean(), adp.margin()]
                .map(|figure| format!("{figure:.4}"));
            writeln!(
                log,
                "{}\t{:.0}\t{games}\t{}",
                progress.games,
                progress.core_seconds,
                figures.join("\t")
            )?;
            results.push((games, standing));
        }
        Ok(results)
    }

    fn network_at(&self, games: u64) -> PathBuf {
        self.folder.join(format!("games-{games:012}.safetensors"))
    }
}

fn read_network(path: &Path) -> Result<Network> {
    let read = || anyhow::Ok(weights::decode(&fs::read(path)?)?);
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Duplicate deals between two networks, both playing for points.
pub fn duel(first: &Network, second: &Network, deals: u64) -> Standing {
    let rules = tables::Table::of_kind(first.tables, TableKind::Plain).unwrap_or_default();
    let Ok(standing) = run_match::<Infallible, _>(deals, u64::MAX, |_, rng| {
        let mut players = [second, first].map(Evaluator::new);
        let choose = |is_first: bool, view: &SeatView| {
            Ok(players[usize::from(is_first)].best_turn(view, Aim::Points))
        };
        both_ways(opening(&rules, rng).0, &rules, choose, |_, _| Ok(()))
    });
    standing
}
