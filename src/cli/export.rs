//! `doudizhu export`: records as JSON lines, for training.

use super::{complain, print};
use anyhow::Result;
use bots::protocol::asking;
use record::Record;
use rules::{Round, Seat};
use serde_json::{Value, json};
use std::io;
use std::path::{Path, PathBuf};

/// Folders within folders are followed this deep, which also ends a circle of links.
const DEEPEST_FOLDER: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    /// Records, or folders of them
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// A line for each decision, with the engine request that asks for it
    #[arg(long)]
    decisions: bool,
}

/// Goes on past a bad file. Returns whether all were good.
pub fn run(args: &Args) -> Result<bool> {
    let mut all_good = true;
    for path in &args.paths {
        let files = match records_in(path, 0) {
            Ok(files) if files.is_empty() => Err(io::Error::other("it holds no .ron files")),
            listed => listed,
        };
        let files = files.unwrap_or_else(|error| {
            complain(format!("error: cannot export {}: {error}", path.display()));
            all_good = false;
            Vec::new()
        });
        for file in files {
            match Record::read(&file) {
                Ok((_, round)) if args.decisions => {
                    decisions(&round).try_for_each(|line| print(line).map(drop))?
                }
                Ok((record, round)) => print(whole(&file, &record, &round)).map(drop)?,
                Err(fault) => {
                    complain(fault.to_string());
                    all_good = false;
                }
            }
        }
    }
    Ok(all_good)
}

fn records_in(path: &Path, depth: usize) -> io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        let is_record = path
            .extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("ron"));
        return Ok(Vec::from_iter(
            (depth == 0 || is_record).then(|| path.into()),
        ));
    }
    let mut files = Vec::new();
    for entry in path.read_dir()?.filter(|_| depth < DEEPEST_FOLDER) {
        files.extend(records_in(&entry?.path(), depth + 1)?);
    }
    files.sort();
    Ok(files)
}

fn whole(file: &Path, record: &Record, round: &Round) -> Value {
    let (kitty, start) = (round.deal().map(|deal| deal.kitty), round.rewound(0));
    // As they were dealt, or before any play that came with a set position.
    let dealt = |seat: Seat| {
        let laid = start
            .steps()
            .iter()
            .filter(|step| step.seat == seat)
            .map(|step| step.cards);
        ((start.cards(seat) | laid.collect()) - kitty.unwrap_or_default()).hand()
    };
    let actions = round
        .steps()
        .iter()
        .map(|step| json!({"seat": step.seat, "action": step.action.to_string()}));
    json!({
        "rules": record.rules,
        "hands": Seat::all(record.players.len()).map(dealt).collect::<Vec<_>>(),
        "kitty": kitty.unwrap_or_default().hand(),
        "players": record.players.iter().map(|player| &player.id).collect::<Vec<_>>(),
        "stand_ins": record.players.iter().map(|player| &player.stand_in).collect::<Vec<_>>(),
        "actions": actions.collect::<Value>(),
        "points": round.outcome().map(|outcome| &outcome.points),
        "landlord": round.landlord(),
        "wild": round.rules().wild,
        "concede": round.stakes().concession,
        "file": file.to_string_lossy(),
    })
}

fn decisions(round: &Round) -> impl Iterator<Item = Value> {
    round.chosen_steps().map(|(index, step)| {
        json!({
            "request": asking::request(&round.rewound(index).observe(step.seat), 0),
            "play": step.action.to_string(),
            "points": round.outcome().map(|outcome| outcome.points[step.seat]),
        })
    })
}
