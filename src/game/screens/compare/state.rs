//! The terms of a comparison, the match on other threads, and the way from a deal to the debugger.

use crate::bots::outside::Failure;
use crate::game::screens::debugger::DebugBranches;
use crate::game::shell::{Clock, GameScene, GoTo, Job, Jobs, Loaded, Prefs, Progress, Screen};
use crate::lab::arena::{Arena, round_without_bidding};
use crate::lab::comparison::Comparison;
use crate::lab::debug::{Branch, Lineage, Seated};
use crate::lab::duplicate::Standing;
use crate::rules::{Rules, Seat};
use bevy::prelude::*;
use std::sync::atomic::{AtomicU64, Ordering};

pub const COMPARE: Screen = Screen("compare");
/// As `arena` has by default, so that both give the same figures, and a second run the same deals.
const SEED: u64 = 1;

pub fn plugin(app: &mut App) {
    app.add_observer(open)
        .add_observer(change)
        .add_observer(run)
        .add_observer(debug_deal)
        .add_systems(OnExit(COMPARE), |mut commands: Commands| {
            commands.trigger(Change::Cancel)
        })
        .add_systems(
            Update,
            collect
                .run_if(resource_exists::<Running>)
                .in_set(GameScene::Load),
        );
}

#[derive(Clone, PartialEq)]
pub struct Terms {
    pub bots: [String; 2],
    pub rules: String,
    pub deals: u64,
}

#[derive(Resource)]
pub struct Comparing {
    pub terms: Terms,
    /// The share that is done, during a run.
    pub progress: Option<f32>,
    pub result: Option<Finished>,
    pub failure: Option<Failure>,
}

pub struct Finished {
    pub terms: Terms,
    rules: Rules,
    pub comparison: Comparison,
    /// Of the run before, if that was on the same terms.
    pub before: Option<Standing>,
}

/// Removing it stops the match.
#[derive(Resource)]
struct Running {
    rules: Rules,
    job: Job<anyhow::Result<Comparison>>,
    progress: Progress,
}

#[derive(Event, Clone)]
pub struct Open;

#[derive(Event, Clone)]
pub struct Run;

#[derive(Event, Clone)]
pub enum Change {
    Bot(usize, String),
    Rules(String),
    Deals(u64),
    Cancel,
}

/// By its place in the list.
#[derive(Event, Clone)]
pub struct DebugDeal(pub usize);

fn open(
    _: On<Open>,
    last: Option<Res<Comparing>>,
    content: Res<Loaded>,
    prefs: Res<Prefs>,
    mut commands: Commands,
) {
    if last.is_none() {
        let own = content
            .engines()
            .first()
            .map_or("classic", |engine| &engine.program.name);
        let terms = Terms {
            bots: [own.into(), "planner".into()],
            rules: prefs.rules.clone(),
            deals: 1000,
        };
        commands.insert_resource(Comparing {
            terms,
            progress: None,
            result: None,
            failure: None,
        });
    }
    commands.trigger(GoTo(COMPARE));
}

fn change(intent: On<Change>, mut comparing: ResMut<Comparing>, mut commands: Commands) {
    commands.remove_resource::<Running>();
    comparing.progress = None;
    match intent.event().clone() {
        Change::Bot(place, id) => comparing.terms.bots[place] = id,
        Change::Rules(id) => comparing.terms.rules = id,
        Change::Deals(deals) => comparing.terms.deals = deals,
        Change::Cancel => {}
    }
}

fn run(
    _: On<Run>,
    mut comparing: ResMut<Comparing>,
    content: Res<Loaded>,
    jobs: Res<Jobs>,
    mut commands: Commands,
) {
    let Terms { bots, rules, deals } = comparing.terms.clone();
    // A program that has been edited since it was started should play as it now is.
    bots.iter()
        .filter_map(|id| content.engine(id))
        .for_each(|engine| engine.restart());
    let rules = content.rules.or_default(&rules).rules;
    let agents = bots.each_ref().map(|id| content.agent_or_expert(id));
    let progress = jobs.progress();
    let reporter = progress.clone();
    let job = jobs.start(move |cancel| {
        let players = [0, 1].map(|place| (bots[place].as_str(), &agents[place]));
        let arena = Arena {
            players,
            rules,
            deals,
            seed: SEED,
            records: None,
            cancel,
        };
        let done = AtomicU64::new(1);
        Comparison::of(&arena, || {
            reporter.report(done.fetch_add(1, Ordering::Relaxed) as f32 / deals as f32)
        })
    });
    commands.insert_resource(Running {
        rules,
        job,
        progress,
    });
    comparing.progress = Some(0.0);
    comparing.failure = None;
}

fn collect(
    running: Res<Running>,
    mut comparing: ResMut<Comparing>,
    clock: Res<Clock>,
    mut commands: Commands,
) {
    let Some(result) = running.job.poll(&clock) else {
        if comparing.progress != Some(running.progress.share()) {
            comparing.progress = Some(running.progress.share());
        }
        return;
    };
    commands.remove_resource::<Running>();
    comparing.progress = None;
    match result {
        Ok(comparison) => {
            let terms = comparing.terms.clone();
            let before = comparing
                .result
                .take()
                .filter(|last| last.terms == terms)
                .map(|last| last.comparison.standing);
            comparing.result = Some(Finished {
                terms,
                rules: running.rules,
                comparison,
                before,
            });
        }
        Err(error) => comparing.failure = error.downcast().ok(),
    }
}

fn debug_deal(
    intent: On<DebugDeal>,
    comparing: Res<Comparing>,
    content: Res<Loaded>,
    mut commands: Commands,
) {
    let Some(Finished {
        terms,
        rules,
        comparison,
        ..
    }) = &comparing.result
    else {
        return;
    };
    let Some(played) = comparison.deals.get(intent.0) else {
        return;
    };
    let branch = |(game, turns): (usize, &Vec<_>)| {
        let player = |seat: Seat| {
            let id = &terms.bots[usize::from((seat == Seat::FIRST) != (game == 0))];
            Seated {
                id: id.clone(),
                agent: content.agent_or_expert(id),
            }
        };
        let round = round_without_bidding(rules, &played.deal, turns).ok()?;
        Some(Branch::new(
            round,
            Seat::all(rules.seats()).map(player).collect(),
            Lineage::Duplicate,
        ))
    };
    let mut branches: Vec<Branch> = played.turns.iter().enumerate().filter_map(branch).collect();
    let steps = played.first_difference().unwrap_or(0);
    // The game in which that turn is the first bot's comes first.
    if steps % rules.seats() != 0 {
        branches.reverse();
    }
    if !branches.is_empty() {
        commands.trigger(DebugBranches {
            branches,
            steps,
            rival: terms.bots[1].clone(),
        });
    }
}
