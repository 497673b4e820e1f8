//! "Why not this?" and the better line: another action at one of the person's turns, played out on the table.

use super::state::{REVIEW, Reviewing, Steer};
use crate::coach::{self, Grade};
use crate::game::shell::{Clock, GameScene, Look};
use crate::game::table::{ReviewRound, Scene};
use crate::rules::{Action, Card, CardSet, Round};
use bevy::prelude::*;
use std::sync::Arc;

const STEP_PAUSES: f32 = 1.4;

pub fn plugin(app: &mut App) {
    app.init_resource::<Trying>()
        .add_observer(|_: On<ReviewRound>, mut trying: ResMut<Trying>| *trying = Trying::Nothing)
        .add_observer(|_: On<Steer>, mut trying: ResMut<Trying>| *trying = Trying::Nothing)
        .add_observer(vary)
        .add_systems(
            Update,
            play_on.run_if(in_state(REVIEW)).in_set(GameScene::Load),
        );
}

#[derive(Resource, Default)]
pub enum Trying {
    #[default]
    Nothing,
    Choosing {
        step: usize,
        scene: Box<Scene>,
        picked: CardSet,
    },
    Showing(Box<Line>),
}

pub struct Line {
    pub grade: Grade,
    round: Round,
    /// How it ends for the person.
    pub points: Option<i64>,
    steps_shown: usize,
    pub scene: Scene,
    next_at: f64,
}

#[derive(Event, Clone)]
pub enum Vary {
    /// At the turn after this many steps.
    Begin(usize),
    Pick(Card),
    Choose(Action),
    Show(usize, Action),
    Stop,
}

fn scene(reviewing: &Reviewing, round: &Round, steps: usize) -> Scene {
    let observation = round.rewound(steps).observe_all(reviewing.seat);
    Scene::new(
        Arc::new(observation),
        reviewing.players(),
        reviewing.open_hands,
    )
}

fn line(reviewing: &Reviewing, step: usize, action: Action, now: f64) -> Option<Line> {
    let round = coach::played_on(reviewing.round(), step, reviewing.seat, action);
    Some(Line {
        grade: Grade::of(reviewing.round(), step, reviewing.seat, action)?,
        points: round
            .outcome()
            .map(|outcome| outcome.points[reviewing.seat]),
        steps_shown: step,
        scene: scene(reviewing, &round, step),
        next_at: now,
        round,
    })
}

fn vary(
    intent: On<Vary>,
    reviewing: Res<Reviewing>,
    clock: Res<Clock>,
    mut trying: ResMut<Trying>,
) {
    let show = |step, action| {
        line(&reviewing, step, action, clock.after(0.4))
            .map_or(Trying::Nothing, |it| Trying::Showing(Box::new(it)))
    };
    match (intent.event().clone(), &mut *trying) {
        (Vary::Begin(step), _) => {
            *trying = Trying::Choosing {
                step,
                scene: Box::new(scene(&reviewing, reviewing.round(), step)),
                picked: CardSet::EMPTY,
            }
        }
        (Vary::Pick(card), Trying::Choosing { picked, .. }) => *picked = *picked ^ card.into(),
        (Vary::Choose(action), &mut Trying::Choosing { step, .. })
        | (Vary::Show(step, action), _) => *trying = show(step, action),
        _ => *trying = Trying::Nothing,
    }
}

fn play_on(
    reviewing: Res<Reviewing>,
    clock: Res<Clock>,
    look: Res<Look>,
    mut trying: ResMut<Trying>,
) {
    let is_due = matches!(&*trying, Trying::Showing(line) if line.steps_shown < line.round.steps().len() && clock.reached(line.next_at));
    if is_due && let Trying::Showing(line) = &mut *trying {
        line.steps_shown += 1;
        line.scene = scene(&reviewing, &line.round, line.steps_shown);
        line.next_at = clock.after(STEP_PAUSES * look.timings.bot_pause.0);
    }
}
