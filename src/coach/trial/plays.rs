//! A turn of the card play: solved if every hand is known, counted if few deals are possible, and else sampled.

use super::{Basis, CHAINS, Finding, Line, sample};
use bots::belief::{Belief, World};
use bots::known_position;
use bots::net::{Aim, Evaluator, Network};
use bots::solver::Solver;
use rules::{Action, Position, SeatView, seeded_rng};
use support::cancel::Cancel;

const MOST_COUNTED: usize = 250;
const SOLVER_NODES: u64 = 300_000;

pub fn test(
    view: &SeatView,
    network: &Network,
    best: Action,
    choices: &[Action],
    tolerance: f32,
    cancel: &Cancel,
) -> Option<Vec<Finding>> {
    let (mut evaluator, mut belief) = (
        Evaluator::new(network),
        Belief::new(view, network, Aim::Points),
    );
    let mut play_out = |position: Position, action: Action| {
        Line::played_out(position, action.play(), view.rules, &mut evaluator)
    };
    let Some(worlds) = belief.every_world(MOST_COUNTED) else {
        let rng = &mut seeded_rng(0, 0);
        let mut walkers = belief.walkers(CHAINS, rng, cancel);
        let in_world = |world: &World, action| play_out(world.position, action);
        return sample(
            || belief.next_worlds(&mut walkers, rng, cancel),
            in_world,
            best,
            choices,
            tolerance,
            cancel,
        );
    };
    let mut counted = |action: Action| {
        let mut line = Line::default();
        for &(position, chance) in worlds.iter().take_while(|_| !cancel.is_set()) {
            line.add(&play_out(position, action), chance);
        }
        line
    };
    let favourite = counted(best);
    let finding = |&choice: &Action| {
        let finding = Finding {
            basis: Basis::Counted(worlds.len()),
            made: counted(choice),
            best: favourite,
            error: 0.0,
        };
        solved(view, &finding, [choice, best], cancel).unwrap_or(finding)
    };
    Some(choices.iter().map(finding).collect()).filter(|_| !cancel.is_set())
}

/// With perfect play from here on, where that decides otherwise than the line that was played out.
fn solved(
    view: &SeatView,
    played: &Finding,
    [made, best]: [Action; 2],
    cancel: &Cancel,
) -> Option<Finding> {
    let (position, mut solver) = (
        known_position(view)?,
        Solver::new(view.rules, SOLVER_NODES).until(cancel),
    );
    let mut corrected = |line: Line, action: Action| {
        let wins = solver.turn_wins(&position, action.play()).ok()?;
        let paid = view.rules.raise(action.play(), view.public.bombs);
        let certain = Line {
            win: wins.into(),
            points: if wins { paid } else { -paid },
            paid,
            ..Line::default()
        };
        Some(if wins == (line.win > 0.5) {
            line
        } else {
            certain
        })
    };
    Some(Finding {
        basis: Basis::Solved,
        made: corrected(played.made, made)?,
        best: corrected(played.best, best)?,
        error: 0.0,
    })
}
