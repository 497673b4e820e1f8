//! The network's speed and honesty.

use super::{milliseconds, spread};
use crate::arena::Arena;
use crate::duplicate::landlord_score;
use crate::stats::Tally;
use crate::train::{Recipe, Trainer, forecasts};
use anyhow::Result;
use bots::net::{Aim, Network};
use bots::{Bidder, Bot, Level};
use rules::opening;
use rules::{Deal, Round, Rules, Seat, SeatView, Start, seeded_rng};
use support::cancel::Cancel;

pub fn think(rules: &Rules) -> String {
    let report = [(Level::Expert, 2000), (Level::Master, 25)].map(|(level, games)| {
        let (bot, rules, rng, mut times) =
            (Bot::new(level), *rules, &mut seeded_rng(1, 0), Vec::new());
        Network::shipped(&rules);
        for _ in 0..games {
            let (position, rules) = opening(&rules, rng);
            landlord_score(position, &rules, &mut Vec::new(), |view: &SeatView| {
                let mut turn = None;
                let time = milliseconds(|| turn = bot.turn(view, rng));
                times.extend((!view.legal_plays().is_empty()).then_some(time));
                turn
            });
        }
        format!("{level:?}, turns with a legal play: {}", spread(times))
    });
    report.join("\n")
}

/// One thread and two play the same games, taking turns so that a busy machine slows both alike.
pub fn train() -> Result<String> {
    const TURNS: usize = 10;
    const GAMES_A_TURN: u64 = 4096;
    let stages = [("alone", u64::MAX), ("with the critic", 0)];
    let shipped = Network::shipped(&Rules::default());
    let mut report = Vec::new();
    for (name, critic_from) in stages {
        let recipe = Recipe {
            critic_from,
            novice_runs: 1,
            ..Recipe::default()
        };
        let mut runs = Vec::new();
        for threads in [1, 2] {
            let (pool, mut trainer) = (
                rayon::ThreadPoolBuilder::new()
                    .num_threads(threads)
                    .build()?,
                Trainer::starting_from(&shipped, recipe.clone()),
            );
            // The first step makes the novices and the working memory.
            pool.install(|| trainer.step());
            runs.push((pool, trainer, 0.0));
        }
        for _ in 0..TURNS {
            for (pool, trainer, time) in &mut runs {
                let end = trainer.progress.games + GAMES_A_TURN;
                *time += pool.install(|| milliseconds(|| trainer.play_until(end, |_| {})));
            }
        }
        let [one, two] = [0, 1].map(|run| (TURNS as u64 * GAMES_A_TURN) as f64 * 1e3 / runs[run].2);
        report.push(format!(
            "{name}: {one:.0} games a second on one thread, {two:.0} on two ({:.2} times)",
            two / one
        ));
    }
    Ok(report.join("\n"))
}

pub fn calibration(rules: &Rules) -> String {
    let network = Network::shipped(rules);
    let report = [Aim::Wins, Aim::Points].map(|aim| {
        let (mut tenths, decisions) = ([(0.0, 0.0, 0.0); 10], 500_000);
        for forecast in (0..)
            .flat_map(|game| forecasts(&network, rules, aim, 2026, game))
            .take(decisions)
        {
            let tenth = &mut tenths[((forecast.chance * 10.0) as usize).min(9)];
            *tenth = (
                tenth.0 + 1.0,
                tenth.1 + forecast.chance,
                tenth.2 + f64::from(forecast.won),
            );
        }
        let line = |(count, predicted, won): (f64, f64, f64)| {
            format!(
                "  predicted {:.3}, observed {:.3}, of {count}",
                predicted / count,
                won / count
            )
        };
        let worst = tenths
            .iter()
            .map(|(count, predicted, won)| ((predicted - won) / count).abs())
            .fold(0.0, f64::max);
        format!(
            "aim {aim:?}, {decisions} decisions: the worst tenth is off by {:.1} points\n{}",
            100.0 * worst,
            tenths.map(line).join("\n")
        )
    });
    report.join("\n")
}

pub fn bidding(rules: &Rules) -> Result<String> {
    let (expert, mut report) = (Bot::new(Level::Expert), Vec::new());
    for bidder in [Bidder::Sampled, Bidder::Random, Bidder::Highest] {
        let rival = Bot {
            bidder,
            ..expert.clone()
        };
        let arena = Arena {
            players: [("", &expert.clone().into()), ("", &rival.into())],
            rules: *rules,
            deals: 4000,
            seed: 1,
            records: None,
            cancel: &Cancel::NEVER,
        };
        let standing = arena.with_bidding(|| {}, None)?;
        report.push(format!(
            "against two that bid {bidder:?}: {} points a round over {} rounds",
            standing.adp, standing.games
        ));
    }
    for bidder in [Bidder::ByHand, Bidder::Sampled] {
        let share = thrown_in(
            &Bot {
                bidder,
                ..expert.clone()
            },
            rules,
        );
        report.push(format!("deals thrown in when all bid {bidder:?}: {share}"));
    }
    Ok(report.join("\n"))
}

/// The share of deals that everybody passes.
fn thrown_in(bot: &Bot, rules: &Rules) -> Tally {
    let all_pass = |number: u64| {
        let rng = &mut seeded_rng(1, number);
        let mut round = Round::new(*rules, Start::Deal(Deal::shuffled(rules, Seat::FIRST, rng)));
        while round.turn().is_some() && round.landlord().is_none() {
            bot.act(&mut round, rng, &Cancel::NEVER);
        }
        f64::from(round.landlord().is_none())
    };
    (0..4000).map(all_pass).collect()
}
