//! In a puzzle, a losing play is answered and then called lost at once.

use super::state::{RoundBegan, TABLE, Table};
use crate::bots::solver::{DEFAULT_NODE_LIMIT, Solver};
use crate::coach::puzzle::is_thrown_away;
use crate::game::shell::{Clock, GameScene, Job, Jobs};
use crate::rules::{Endgame, Role, Start, Turn};
use crate::session::TurnId;
use bevy::prelude::*;

type Line = Vec<(Role, Turn)>;

pub fn plugin(app: &mut App) {
    app.init_resource::<Verdict>()
        .add_observer(|_: On<RoundBegan>, mut verdict: ResMut<Verdict>| *verdict = default())
        .add_observer(show_solution)
        .add_systems(OnExit(TABLE), stop_judging)
        .add_systems(Update, judge.in_set(GameScene::Think));
}

#[derive(Resource, Default)]
pub struct Verdict {
    turn: Option<TurnId>,
    job: Option<Job<Option<Line>>>,
    /// The puzzle's start.
    pub endgame: Option<Endgame>,
    /// Once it is lost, the way that it could have been won.
    pub solution: Option<Line>,
    pub shows_solution: bool,
}

#[derive(Event, Clone)]
pub struct ShowSolution;

fn show_solution(_: On<ShowSolution>, mut verdict: ResMut<Verdict>) {
    verdict.shows_solution = true;
}

fn stop_judging(mut verdict: ResMut<Verdict>) {
    (verdict.turn, verdict.job) = (None, None);
}

fn judge(table: Res<Table>, jobs: Res<Jobs>, clock: Res<Clock>, mut verdict: ResMut<Verdict>) {
    let Some(round) = table.game.public_round() else {
        return;
    };
    let seat = table.viewer;
    let is_due = table.game.asked().contains(&seat)
        || round.outcome().is_some_and(|outcome| !outcome.won(seat));
    if is_due && verdict.turn != Some(table.game.turn()) {
        let (round, role) = (
            round.clone(),
            round.observe(seat).role(seat).unwrap_or_default(),
        );
        verdict.endgame = match round.start() {
            Start::Endgame { endgame, .. } => Some(*endgame),
            _ => None,
        };
        verdict.turn = Some(table.game.turn());
        verdict.job = Some(jobs.start(move |cancel| {
            let start = *round.rewound(0).position()?;
            let now = round.position().filter(|_| round.outcome().is_none());
            let solver = Solver::new(round.rules(), DEFAULT_NODE_LIMIT);
            is_thrown_away(&start, now, role, round.rules(), cancel)
                .then(|| solver.until(cancel).line(&start))
        }));
    }
    if let Some(solution) = verdict.job.as_ref().and_then(|job| job.poll(&clock)) {
        verdict.solution = solution;
    }
}
