mod alone;
mod privacy;
mod shared;

use super::*;
use bots::{Bot, Level, zjh::Personality};
use content::Content;
use rules::testing::fresh_round;
use rules::{Action, Illegal, Rng, Rules, Seat, seeded_rng, zjh};
use support::cancel::Cancel;

/// Lets `classic`, or a plain Zha Jin Hua bot, make every decision that is due.
fn run_bots(runner: &mut Runner) {
    let think = |asked: BotTurn| -> Result<_, Refusal> {
        let bot = match asked.seen {
            Seen::Doudizhu(_) => AnyBot::Doudizhu(Bot::new(Level::Classic).into()),
            Seen::ZhaJinHua(_) => AnyBot::ZhaJinHua(Personality::default()),
        };
        let decision = asked.decide(Some(&bot), None, &Cancel::NEVER).unwrap();
        Ok(decision.map(|decision| decision.chosen()))
    };
    runner.run_bots(think).unwrap();
}

/// What this person would be told on arriving now.
fn told(runner: &Runner, person: PersonId) -> TableUpdate {
    let mut runner = runner.clone();
    runner.arrive(person);
    let own = |(to, update): (PersonId, Update)| match update {
        Update::Table(table) if to == person => Some(*table),
        _ => None,
    };
    runner
        .poll()
        .updates
        .into_iter()
        .rev()
        .find_map(own)
        .unwrap()
}

fn game(runner: &Runner) -> &Match {
    runner.game().unwrap()
}
