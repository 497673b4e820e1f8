//! Zha Jin Hua: the bots, and the comparison's speed.

use super::milliseconds;
use crate::stats::Tally;
use anyhow::{Result, ensure};
use bots::zjh::Personality;
use content::Content;
use rand::RngExt;
use rayon::prelude::*;
use rules::seeded_rng;
use rules::zjh::{Action, Deal, Faces, Kind, Rules, Table, TableView};
use std::process::{Command, Stdio};

const HANDS: u64 = 100_000;

type Strategy = fn(&TableView) -> Action;

fn always_raise(view: &TableView) -> Action {
    view.betting
        .actions()
        .into_iter()
        .rfind(|action| matches!(action, Action::Raise(_)))
        .unwrap_or(Action::Call)
}

fn pair_or_better(view: &TableView) -> Action {
    let plays = |kind: Kind| {
        if kind >= Kind::Pair {
            Action::Call
        } else {
            Action::Fold
        }
    };
    view.cards.map_or(Action::Look, |cards| {
        plays(cards.strength(view.betting.rules.ranking).kind)
    })
}

/// The bot's chips a hand against `rivals` copies of a strategy. Each deal is played from every seat.
fn winnings(bot: &Personality, strategy: Strategy, rivals: usize) -> Tally {
    let (rules, seats) = (Rules::default(), rivals + 1);
    let deal_result = |number: u64| {
        let rng = &mut seeded_rng(1, number);
        let deal = Deal::shuffled(vec![rules.starting_chips; seats], 0, rng);
        let from_seat = |seat: usize| {
            let mut table = Table::new(rules, deal.clone())?;
            while let Some(player) = table.turn() {
                let view = table.view(player);
                let action = if player == seat {
                    bot.decide(&view, rng).0
                } else {
                    strategy(&view)
                };
                table.apply(action).ok()?;
            }
            Some(table.betting().players[seat].stack as f64 - rules.starting_chips as f64)
        };
        (0..seats)
            .map(from_seat)
            .sum::<Option<f64>>()
            .expect("every strategy acts legally")
            / seats as f64
    };
    (0..HANDS / seats as u64)
        .into_par_iter()
        .map(deal_result)
        .collect::<Vec<f64>>()
        .into_iter()
        .collect()
}

pub fn bots() -> String {
    let strategies: [(&str, Strategy); 3] = [
        ("always call", |_| Action::Call),
        ("always raise", always_raise),
        ("pair or better", pair_or_better),
    ];
    let mut report = vec![format!(
        "chips a hand (the ante is {}) over {HANDS} hands, against one rival and against three",
        Rules::default().ante
    )];
    for (id, entry) in Content::builtin().zjh_bots.iter() {
        for (name, strategy) in strategies {
            let [alone, crowded] =
                [1, 3].map(|rivals| winnings(&entry.personality, strategy, rivals));
            report.push(format!("{id:>8} against {name:<14}  {alone}  {crowded}"));
        }
    }
    report.join("\n")
}

pub fn pipe() -> Result<String> {
    let rng = &mut seeded_rng(1, 0);
    let mut hand = || {
        [(); 3]
            .map(|()| Faces::rank_of(rng.random_range(0..13)).face())
            .concat()
    };
    let path = std::env::temp_dir().join(format!("doudizhu-bench-{}.txt", std::process::id()));
    std::fs::write(
        &path,
        (0..2_000_000)
            .map(|_| format!("{} {}\n", hand(), hand()))
            .collect::<String>(),
    )?;
    let best_time = |program: &std::path::Path, argument: &str| {
        (0..5).try_fold(f64::MAX, |best, _| {
            let mut cat = Command::new("cat")
                .arg(&path)
                .stdout(Stdio::piped())
                .spawn()?;
            let (input, mut output) = (cat.stdout.take().map_or(Stdio::null(), Stdio::from), None);
            let time = milliseconds(|| {
                output = Some(
                    Command::new(program)
                        .arg(argument)
                        .stdin(input)
                        .stdout(Stdio::null())
                        .status(),
                )
            });
            ensure!(
                output.transpose()?.is_some_and(|status| status.success()) && cat.wait()?.success(),
                "{} failed",
                program.display()
            );
            Ok(best.min(time))
        })
    };
    let (ours, peer) = (
        best_time(&std::env::current_exe()?, "zjh")?,
        best_time("wc".as_ref(), "-w")?,
    );
    std::fs::remove_file(path)?;
    Ok(format!(
        "two million piped pairs, best of five: zjh {ours:.0} ms, wc -w {peer:.0} ms, ratio {:.2}",
        ours / peer
    ))
}
