//! Bots think on another thread, and their choice waits its moment.

use super::npc_split::{Npc, NpcSplit, SeatOf};
use super::turn::{Moment, Submit};
use super::{Debugger, ME, Mode, Pace, Table, table};
use crate::bots::solver::{DEFAULT_NODE_LIMIT, Solver};
use crate::bots::{Decision, Reason};
use crate::game::{GameScene, clock::Clock, job::Job, look::Look, storage::Prefs, ui::Stale};
use crate::rules::{Action, Round, seeded_rng};
use bevy::prelude::*;

/// With the overlay on there is more to read, so bots wait this many times as long.
const READING_TIME: f32 = 2.5;

pub fn plugin(app: &mut App) {
    app.init_resource::<Thought>();
    app.add_systems(
        Update,
        (think, act, pass_for_the_person, keep_watching)
            .chain()
            .in_set(GameScene::Think),
    );
}

/// What is being thought for the seat to act, or has been chosen.
#[derive(Resource, Default)]
pub struct Thought {
    moment: Option<Moment>,
    job: Option<Job<Option<Decision>>>,
    decision: Option<Decision>,
}

impl Thought {
    pub fn decision(&self, table: &Table) -> Option<&Decision> {
        self.decision
            .as_ref()
            .filter(|_| self.moment == Some(table.moment()))
    }
}

/// Perfect play with open hands, for puzzles.
fn solved(round: &Round) -> Option<Decision> {
    let turn = Solver::new(round.rules(), DEFAULT_NODE_LIMIT)
        .best_turn(round.position()?)
        .ok()?;
    Some(Decision {
        action: turn.into(),
        reason: Reason::Solved,
        candidates: Vec::new(),
    })
}

fn think(
    mut thought: ResMut<Thought>,
    (table, debugger): (Res<Table>, Res<Debugger>),
    clock: Res<Clock>,
    mut stale: ResMut<Stale>,
    npcs: Query<(&SeatOf, Ref<Npc>, &NpcSplit)>,
) {
    let npc = npcs
        .iter()
        .find(|(seat, ..)| Some(seat.0) == table.round.turn());
    if thought.moment != Some(table.moment())
        || npc.as_ref().is_some_and(|(_, npc, _)| npc.is_changed())
    {
        let (round, bot, is_puzzle) = (
            table.round.clone(),
            npc.map(|(_, npc, split)| (npc.bot.clone(), split.groups.clone())),
            table.is_puzzle(),
        );
        // In a puzzle the person's turn is solved too, ready for the hint.
        let is_wanted = round.turn().is_some() && (is_puzzle || bot.is_some());
        let mut rng = seeded_rng(table.seed, round.steps().len() as u64);
        let decide = move || {
            let by_bot = || {
                bot.and_then(|(bot, groups)| {
                    Some(bot.decide_from(&round.view()?, &groups, &mut rng))
                })
            };
            is_puzzle.then(|| solved(&round)).flatten().or_else(by_bot)
        };
        *thought = Thought {
            moment: Some(table.moment()),
            job: is_wanted.then(|| Job::start(decide)),
            decision: None,
        };
    }
    if let Some(decision) = thought.job.as_ref().and_then(|job| job.poll(&clock)) {
        (thought.job, thought.decision) = (None, decision);
        // Only the overlay and a puzzle's Hint button show a decision before it is made.
        stale.0 |= debugger.shown || table.is_puzzle();
    }
}

fn act(
    (thought, table, pace): (Res<Thought>, Res<Table>, Res<Pace>),
    (clock, look): (Res<Clock>, Res<Look>),
    mut debugger: ResMut<Debugger>,
    mut submit: MessageWriter<Submit>,
) {
    let (Some(decision), Some(seat), true) = (
        thought.decision(&table),
        table.bot_to_act(),
        pace.is_ready(),
    ) else {
        return;
    };
    let pause = look.timings.bot_pause.0 * if debugger.shown { READING_TIME } else { 1.0 };
    let due = if debugger.is_holding() {
        std::mem::take(&mut debugger.step)
    } else {
        clock.reached(pace.turn_began + f64::from(pause))
    };
    if due {
        submit.write(Submit {
            seat,
            action: decision.action,
            cards: None,
            moment: table.moment(),
        });
        clock.stay_awake();
    }
}

/// Auto-pass, when passing is all that the person could do.
fn pass_for_the_person(
    (table, pace, prefs): (Res<Table>, Res<Pace>, Res<Prefs>),
    (clock, look): (Res<Clock>, Res<Look>),
    mut submit: MessageWriter<Submit>,
) {
    let is_mine = prefs.auto_pass
        && table.person_plays()
        && table.round.turn() == Some(ME)
        && pace.is_ready();
    if is_mine
        && table.round.must_pass()
        && clock.reached(pace.turn_began + f64::from(look.timings.bot_pause.0))
    {
        submit.write(Submit {
            seat: ME,
            action: Action::Pass,
            cards: None,
            moment: table.moment(),
        });
        clock.stay_awake();
    }
}

/// Three bots go on to the next round by themselves, once the result has been up a while.
fn keep_watching(
    mut commands: Commands,
    (table, pace, debugger): (Res<Table>, Res<Pace>, Res<Debugger>),
    (clock, look): (Res<Clock>, Res<Look>),
) {
    let is_over = table.mode == Mode::Watch
        && table.round.outcome().is_some()
        && pace.is_ready()
        && !debugger.is_holding();
    if is_over && clock.reached(pace.turn_began + f64::from(6.0 * look.timings.result_delay.0)) {
        commands.queue(table::deal_again);
    }
}
