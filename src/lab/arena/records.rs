//! The records that a match leaves in a folder.

use super::Arena;
use bots::Decision;
use record::{Record, Thought};
use session::Match;
use std::path::{Path, PathBuf};
use std::{fs, io};
use support::disk::write_atomically;
use support::text::to_ron;

impl Arena<'_> {
    /// Returns the file, if records are kept.
    pub(super) fn record(
        &self,
        deal: u64,
        game: usize,
        table: &Match,
        thoughts: &[Thought],
    ) -> io::Result<Option<PathBuf>> {
        let Some((folder, record)) = self
            .records
            .and_then(|folder| Some((folder, Record::of(table)?)))
        else {
            return Ok(None);
        };
        let path = record_path(folder, deal, game);
        write_atomically(
            &path,
            to_ron(&Record {
                thoughts: thoughts.into(),
                ..record
            })
            .as_bytes(),
        )?;
        Ok(Some(path))
    }
}

fn record_path(folder: &Path, deal: u64, game: usize) -> PathBuf {
    folder.join(format!("deal-{:06}-{}.ron", deal + 1, game + 1))
}

/// A folder for one run's records: `wanted` itself, or `run-2`, `run-3`, … within it if an earlier
/// run has used that.
pub fn claim_folder(wanted: &Path) -> io::Result<PathBuf> {
    let claim = |folder: &Path| -> io::Result<bool> {
        fs::create_dir_all(folder)?;
        let mut names = fs::read_dir(folder)?.flatten().map(|it| it.file_name());
        if names.any(|name| name.as_encoded_bytes().starts_with(b"deal-")) {
            return Ok(false);
        }
        // Making the first record's file now keeps out a run that starts at the same moment.
        match fs::File::create_new(record_path(folder, 0, 0)) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
            made => made.map(|_| true),
        }
    };
    let mut folder = wanted.to_path_buf();
    for run in 2.. {
        let named = |error: io::Error| {
            io::Error::other(format!("cannot write {}: {error}", folder.display()))
        };
        if claim(&folder).map_err(named)? {
            break;
        }
        folder = wanted.join(format!("run-{run}"));
    }
    Ok(folder)
}

/// What an outside bot said of its choice, if anything. A built-in one can be asked again at any time.
pub fn thought(decision: &Decision, step: usize) -> Option<Thought> {
    let groups: Vec<String> = decision
        .groups
        .iter()
        .flatten()
        .map(ToString::to_string)
        .collect();
    (decision.own_words.is_some() || !groups.is_empty()).then(|| Thought {
        step,
        reason: decision.own_words.clone().unwrap_or_default(),
        groups,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use bots::{Bot, Level};
    use rules::{Rules, Seat};
    use support::cancel::Cancel;

    #[test]
    fn records_without_bidding_hold_only_real_choices_and_score_as_the_arena_does() {
        const DEALS: u64 = 60;
        let folder = tempfile::tempdir().unwrap();
        let (planner, random) = (
            Bot::new(Level::Planner).into(),
            Bot::new(Level::Random).into(),
        );
        let mut rules = Rules::default();
        rules.multipliers.cap = 1;
        let arena = Arena {
            players: [("planner", &planner), ("random", &random)],
            rules,
            deals: DEALS,
            seed: 3,
            records: Some(folder.path()),
            cancel: &Cancel::NEVER,
        };
        let standing = arena.duplicate(|| {}, None).unwrap();

        let (mut total, mut springs) = (0, 0);
        for deal in 0..DEALS {
            for (game, planners_side) in [(0, 1), (1, -1)] {
                let (_, round) = Record::read(&record_path(folder.path(), deal, game)).unwrap();
                assert!(round.steps().iter().all(|step| step.question.is_none()));
                total += planners_side * round.outcome().unwrap().points[0];
                let plays = round.steps().iter().filter(|step| !step.cards.is_empty());
                springs += usize::from(plays.filter(|step| step.seat == Seat::FIRST).count() == 1);
            }
        }
        assert!(
            springs > 0,
            "the seed must have springs, which the arena does not count"
        );
        assert!((standing.adp.mean() - total as f64 / (2 * DEALS) as f64).abs() < 1e-9);
    }
}
