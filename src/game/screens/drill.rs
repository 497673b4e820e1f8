//! A drill: one turn with the other hands hidden, graded at once.

use super::judging::{ZOOM, choices, in_question, judgement};
use super::registry::ScreenPlugin;
use super::statistics::Figures;
use crate::coach::{Flaw, Grade};
use crate::content::say;
use crate::game::shell::{
    Achieved, Clock, GameScene, GoTo, Job, Jobs, Screen, Storage, TableRng, today,
};
use crate::game::table::{Picking, Scene, still_table};
use crate::game::ui::{AddViews, El, Ui, column, in_hand_order, row};
use crate::record::drills::Drill;
use crate::rules::{Action, Card, CardSet, Rank, Round, seeded_rng};
use bevy::prelude::*;
use rand::RngExt;
use std::sync::Arc;

/// The list that drills are begun from.
pub const HABITS: Screen = Screen("habits");
const DRILL: Screen = Screen("drill");

inventory::submit!(ScreenPlugin(module_path!(), plugin));

fn plugin(app: &mut App) {
    app.init_resource::<Drilling>()
        .add_screen(DRILL, view)
        .add_observer(begin)
        .add_observer(answer)
        .add_systems(OnExit(DRILL), |mut drilling: ResMut<Drilling>| {
            *drilling = default()
        })
        .add_systems(Update, collect.in_set(GameScene::Load));
}

pub fn habit_name(ui: &Ui, flaw: Option<Flaw>) -> String {
    ui.say(&format!("habit.{}", flaw.map_or("none", Flaw::name)))
}

#[derive(Resource, Default)]
struct Drilling {
    flaw: Option<Flaw>,
    finding: Option<Job<Option<Drill>>>,
    task: Option<Task>,
    right: u32,
    asked: u32,
}

struct Task {
    drill: Drill,
    round: Round,
    scene: Scene,
    picked: CardSet,
    grade: Option<Grade>,
}

/// The next drill for this habit; without one, the next that is due.
#[derive(Event, Clone)]
pub struct BeginDrills(pub Option<Flaw>);

#[derive(Event, Clone)]
enum Answer {
    Pick(Card),
    Choose(Action),
}

fn begin(
    intent: On<BeginDrills>,
    mut drilling: ResMut<Drilling>,
    (career, figures): (Res<Achieved>, Res<Figures>),
    (storage, jobs): (Res<Storage>, Res<Jobs>),
    mut rng: ResMut<TableRng>,
    mut commands: Commands,
) {
    let (flaw, drills, digests) = (intent.0, career.drills.clone(), figures.digests.clone());
    let (records, mut rng) = (storage.folder.join("records"), seeded_rng(rng.random(), 0));
    drilling.flaw = flaw;
    drilling.task = None;
    drilling.finding = Some(
        jobs.start(move |cancel| drills.next(flaw, today(), &digests, &records, &mut rng, cancel)),
    );
    commands.trigger(GoTo(DRILL));
}

fn collect(mut drilling: ResMut<Drilling>, clock: Res<Clock>) {
    if let Some(found) = drilling.finding.as_ref().and_then(|job| job.poll(&clock)) {
        drilling.finding = None;
        drilling.task = found.and_then(|drill| {
            let round = drill.position.replayed()?;
            let players = drill
                .position
                .players
                .iter()
                .map(|it| it.id.clone())
                .collect();
            let scene = Scene::new(
                Arc::new(round.observe(drill.position.viewpoint())),
                players,
                false,
            );
            Some(Task {
                drill,
                round,
                scene,
                picked: CardSet::EMPTY,
                grade: None,
            })
        });
    }
}

fn answer(intent: On<Answer>, mut drilling: ResMut<Drilling>, mut career: ResMut<Achieved>) {
    let Some(task) = drilling.task.as_mut().filter(|task| task.grade.is_none()) else {
        return;
    };
    match *intent {
        Answer::Pick(card) => task.picked = task.picked ^ card.into(),
        Answer::Choose(action) => {
            task.grade = Grade::of(
                &task.round,
                task.round.steps().len(),
                task.scene.viewer(),
                action,
            );
            let is_right = task
                .grade
                .as_ref()
                .is_some_and(|grade| !grade.made.verdict.is_mistake());
            career.drills.answered(&task.drill, is_right, today());
            drilling.asked += 1;
            drilling.right += u32::from(is_right);
        }
    }
}

fn table(ui: &Ui, task: &Task) -> El {
    let observation = &task.scene.observation;
    let picking = match &task.grade {
        None => Picking {
            picked: task.picked,
            pick: Some(|card| Answer::Pick(card).into()),
            ..default()
        },
        Some(grade) => Picking {
            picked: task.picked,
            in_question: in_question(grade, observation.hand(), task.picked),
            pick: None,
        },
    };
    let unseen = |rank: Rank| {
        column().grow().children([
            ui.note(ui.words.short_rank(rank)),
            ui.bold(observation.unseen().count(rank).to_string(), 18.0),
        ])
    };
    let counter = row()
        .child(ui.note(ui.say("settings.counter")).w(110.0))
        .children(observation.rules().sizes().ranks().rev().map(unseen));
    let played: CardSet = observation.steps().iter().map(|step| step.cards).collect();
    let gone = row()
        .child(ui.note(ui.say("habits.played")).w(110.0))
        .child(
            row()
                .grow()
                .clip()
                .child(ui.fan(&in_hand_order(played, observation.wild()), 28.0)),
        );
    column().stretch().gap(8.0).children([
        still_table(ui, &task.scene, &picking)
            .zoomed(ZOOM)
            .clip()
            .border(1.5, ui.colours.panel_edge),
        ui.panel(column().stretch().spread().grow().children([counter, gone]))
            .pad(14.0, 10.0)
            .grow(),
    ])
}

fn view(ui: &Ui) -> El {
    let drilling = ui.get::<Drilling>();
    let score = ui.text(say!(
        ui.words,
        "habits.score",
        right = drilling.right,
        asked = drilling.asked
    ));
    let Some(task) = &drilling.task else {
        let note = ui.text(ui.say(if drilling.finding.is_some() {
            "common.working"
        } else {
            "habits.no-more"
        }));
        return ui.page(
            "habits.drill",
            GoTo(HABITS),
            score,
            row().centre().child(ui.panel(note)),
        );
    };
    let next = ui
        .button("puzzle.next")
        .primary()
        .wary()
        .sends(BeginDrills(drilling.flaw));
    let source = ui.note(ui.say(if task.drill.is_own() {
        "habits.from-your-game"
    } else {
        "habits.made-up"
    }));
    // Named only afterwards, since the name would give the answer away.
    let habit = task
        .grade
        .is_some()
        .then(|| ui.accented(habit_name(ui, Some(task.drill.flaw)), 18.0));
    let side = column()
        .stretch()
        .grow()
        .gap(10.0)
        .children(habit)
        .child(source);
    let side = match &task.grade {
        None => side.child(choices(
            ui,
            &task.scene.observation,
            task.picked,
            Answer::Choose,
        )),
        Some(grade) => side
            .child(judgement(ui, grade).grow())
            .children(
                grade
                    .made
                    .verdict
                    .is_mistake()
                    .then(|| ui.note(ui.say("habits.comes-back"))),
            )
            .child(next.finish(ui)),
    };
    ui.page(
        "habits.drill",
        GoTo(HABITS),
        score,
        row()
            .stretch()
            .gap(16.0)
            .children([table(ui, task), ui.panel(side).grow()]),
    )
}
