//! The campaign's chapters, and the puzzles of one.

use crate::modes::BeginPuzzle;
use bevy::prelude::*;
use coach::campaign::{Chapter, written};
use rules::{Endgame, Rules};
use shell::PlayerCareer;
use shell::Screen;
use ui::AddScreenState;
use ui::{Control, El, Ui, column, icon, row};

const ACROSS: usize = 7;

pub fn plugin(app: &mut App) {
    app.add_state(Screen::Puzzles, OpenChapter(Chapter::Control))
        .add_observer(|show: On<ShowChapter>, mut open: Single<&mut OpenChapter>| open.0 = show.0);
}

#[derive(Component)]
struct OpenChapter(Chapter);

#[derive(Event, Clone)]
struct ShowChapter(Chapter);

fn is_solved(ui: &Ui, endgame: &Endgame) -> bool {
    ui.get::<PlayerCareer>().solved.contains(&written(endgame))
}

fn chapter_line(ui: &Ui, chapter: Chapter, is_open: bool) -> El {
    let key = format!("chapter.{}", chapter.name());
    let (all, solved) = (
        chapter.puzzles().len(),
        chapter
            .puzzles()
            .iter()
            .filter(|it| is_solved(ui, it))
            .count(),
    );
    let heading = row().gap(10.0).children([
        ui.bold(ui.say(&key), 20.0).grow(),
        ui.bar(solved as f32 / all.max(1) as f32, 90.0, ui.colours.good),
        ui.small(format!("{solved}/{all}")),
    ]);
    let body = column()
        .stretch()
        .centre()
        .grow()
        .gap(4.0)
        .pad(14.0, 0.0)
        .children([heading, ui.note(ui.say(&format!("{key}.about")))]);
    ui.list_item(
        Control::new(&key, ui.say(&key)).sends(ShowChapter(chapter)),
        is_open,
        body,
    )
}

pub fn view(ui: &Ui) -> El {
    let open = ui.state::<OpenChapter>().0;
    let puzzles = open.puzzles();
    let begin = |endgame: &Endgame| BeginPuzzle::new(*endgame, Rules::default(), None);
    let next = puzzles.iter().find(|it| !is_solved(ui, it));
    let tile = |place: usize| {
        let endgame = &puzzles[place];
        let tick = is_solved(ui, endgame).then(|| icon("check", 22.0).colour(ui.colours.good));
        let label = format!(
            "{} {}",
            place + 1,
            if tick.is_some() {
                ui.say("result.solved")
            } else {
                String::new()
            }
        );
        let body = row()
            .centre()
            .grow()
            .gap(4.0)
            .child(ui.bold((place + 1).to_string(), 22.0))
            .children(tick);
        ui.list_item(
            Control::new(format!("puzzle-{place}"), label).sends(begin(endgame)),
            next == Some(endgame),
            body,
        )
    };
    let line = |first: usize| {
        row()
            .stretch()
            .grow()
            .gap(8.0)
            .children((first..puzzles.len().min(first + ACROSS)).map(tile))
    };
    let go_on = next.map(|endgame| {
        ui.button("puzzle.next")
            .icon("play")
            .primary()
            .sends(begin(endgame))
            .finish(ui)
    });
    let grid = column()
        .stretch()
        .grow()
        .gap(8.0)
        .children((0..puzzles.len()).step_by(ACROSS).map(line))
        .children(go_on);
    let chapters = column()
        .stretch()
        .grow()
        .gap(8.0)
        .children(Chapter::ALL.map(|chapter| chapter_line(ui, chapter, chapter == open)));
    row()
        .stretch()
        .gap(14.0)
        .children([ui.panel(chapters).w(480.0), ui.panel(grid).grow()])
}
