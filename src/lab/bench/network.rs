//! The network's speed and honesty.

use super::{milliseconds, spread};
use crate::bots::net::{Aim, Evaluator, Network};
use crate::bots::{Bidder, Bot, Level};
use crate::lab::arena::Arena;
use crate::lab::duplicate::{landlord_score, opening};
use crate::lab::train::{Recipe, Trainer};
use crate::rules::{Rules, SeatView, dice};
use anyhow::Result;

pub fn think() -> String {
    let report = [(Level::Expert, 2000), (Level::Master, 25)].map(|(level, games)| {
        let (bot, rules, dice, mut times) = (Bot::new(level), Rules::default(), &mut dice(1, 0), Vec::new());
        Network::shipped();
        for _ in 0..games {
            landlord_score(opening(rules.deal, dice), &rules, &mut Vec::new(), |view: &SeatView| {
                let mut turn = None;
                let time = milliseconds(|| turn = bot.turn(view, dice));
                times.extend((!view.legal_plays().is_empty()).then_some(time));
                turn
            });
        }
        format!("{level:?}, turns with a legal play: {}", spread(times))
    });
    report.join("\n")
}

/// Goes on from the shipped network, because a trained one is sparser and so quicker than a fresh one.
pub fn train() -> Result<String> {
    const STEPS: u64 = 250;
    let recipe = Recipe::shipped();
    let rate = |threads: usize, network: Option<Network>| -> Result<f64> {
        let mut trainer = network
            .map_or_else(|| Trainer::new(recipe.clone()), |network| Trainer::starting_from(network, recipe.clone()));
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
        Ok((STEPS * recipe.batch) as f64 * 1e3
            / milliseconds(|| pool.install(|| (0..STEPS).for_each(|_| trainer.step()))))
    };
    let shipped = || Some(Network::clone(&Network::shipped()));
    let (fresh, one, two) = (rate(1, None)?, rate(1, shipped())?, rate(2, shipped())?);
    Ok(format!(
        "games a second: {one:.0} on one thread, {two:.0} on two ({:.2} times); {fresh:.0} on one from nothing",
        two / one
    ))
}

pub fn calibration() -> String {
    let (network, rules) = (Network::shipped(), Rules::default());
    let report = [Aim::Wins, Aim::Points].map(|aim| {
        let (mut evaluator, dice) = (Evaluator::new(&network), &mut dice(1, 0));
        let (mut tenths, mut decisions) = ([(0.0, 0.0, 0.0); 10], 0);
        while decisions < 500_000 {
            let mut predictions = Vec::new();
            let score = landlord_score(opening(rules.deal, dice), &rules, &mut Vec::new(), |view: &SeatView| {
                evaluator.obvious(view).unwrap_or_else(|| {
                    let best = evaluator.best(view, aim);
                    predictions.push((f64::from(best.value.win), view.role().is_landlord()));
                    best.turn
                })
            });
            decisions += predictions.len();
            for (chance, is_landlord) in predictions {
                let tenth = &mut tenths[((chance * 10.0) as usize).min(9)];
                *tenth = (tenth.0 + 1.0, tenth.1 + chance, tenth.2 + f64::from(is_landlord == (score > 0.0)));
            }
        }
        let line = |(count, predicted, won): (f64, f64, f64)| {
            format!("  predicted {:.3}, observed {:.3}, of {count}", predicted / count, won / count)
        };
        let worst = tenths.iter().map(|(count, predicted, won)| ((predicted - won) / count).abs()).fold(0.0, f64::max);
        format!(
            "aim {aim:?}, {decisions} decisions: the worst tenth is off by {:.1} points\n{}",
            100.0 * worst,
            tenths.map(line).join("\n")
        )
    });
    report.join("\n")
}

pub fn bidding() -> Result<String> {
    let (expert, mut report) = (Bot::new(Level::Expert), Vec::new());
    for bidder in [Bidder::Random, Bidder::Highest] {
        let rival = Bot { bidder, ..expert.clone() };
        let arena = Arena {
            players: [("", &expert), ("", &rival)],
            rules: Rules::default(),
            deals: 2000,
            seed: 1,
            records: None,
        };
        let standing = arena.with_bidding(|| {})?;
        report.push(format!(
            "against two that bid {bidder:?}: {} points a round over {} rounds",
            standing.adp, standing.games
        ));
    }
    Ok(report.join("\n"))
}
