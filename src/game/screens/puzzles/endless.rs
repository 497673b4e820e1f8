//! Puzzles made to order.

use crate::modes::{BeginPuzzle, NewPuzzle};
use bevy::prelude::*;
use coach::puzzle::{self, Difficulty};
use rand::RngExt;
use rules::{Endgame, Rules, Turn, seeded_rng};
use shell::Screen;
use shell::{Clock, GameScene, GoTo, Job, Jobs, TableRng};
use ui::AddScreenState;
use ui::{El, Ui, column, row};

pub fn plugin(app: &mut App) {
    app.add_state(Screen::Puzzles, Making::default())
        .add_observer(make)
        .add_observer(give_up)
        .add_systems(Update, play_when_made.in_set(GameScene::Load));
}

/// A position, and its one winning turn.
type Puzzle = (Endgame, Turn);

#[derive(Component, Default)]
struct Making(Option<(Difficulty, Job<Option<Puzzle>>)>);

fn make(
    intent: On<NewPuzzle>,
    mut making: Single<&mut Making>,
    mut rng: ResMut<TableRng>,
    jobs: Res<Jobs>,
) {
    let difficulty = intent.0;
    let mut rng = seeded_rng(rng.random(), 0);
    let job = jobs.start(move |cancel| puzzle::generate(difficulty, &mut rng, cancel));
    making.0 = Some((difficulty, job));
}

/// A puzzle that is still being made must not pull the player out of whatever they went on to.
fn give_up(_: On<GoTo>, mut making: Single<&mut Making>) {
    making.0 = None;
}

fn play_when_made(making: Single<&Making>, clock: Res<Clock>, mut commands: Commands) {
    if let Some((difficulty, job)) = &making.0
        && let Some(Some((endgame, _))) = job.poll(&clock)
    {
        commands.trigger(BeginPuzzle::new(
            endgame,
            Rules::default(),
            Some(*difficulty),
        ));
    }
}

pub fn view(ui: &Ui) -> El {
    let being_made = ui.state::<Making>().0.as_ref().map(|making| making.0);
    let button = |difficulty: Difficulty| {
        let key = format!("puzzle.{}", difficulty.name());
        let label = ui.say(if being_made == Some(difficulty) {
            "common.working"
        } else {
            &key
        });
        ui.labelled_button(key, label)
            .icon("puzzle")
            .sends(NewPuzzle(difficulty))
            .finish(ui)
            .grow()
    };
    ui.panel(column().stretch().gap(8.0).children([
        ui.heading("puzzle.endless"),
        ui.note(ui.say("puzzle.about")),
        row().gap(12.0).children(Difficulty::ALL.map(button)),
    ]))
}
