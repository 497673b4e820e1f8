//! The panel for a puzzle that can no longer be won.

use super::buttons::ROW_HEIGHT;
use crate::game::shell::GoTo;
use crate::game::table::begin::GoOn;
use crate::game::table::exits::PUZZLES;
use crate::game::table::verdict::{ShowSolution, Verdict};
use crate::game::ui::{El, Ui, column, row};
use crate::rules::{Role, Turn};
use bevy::prelude::*;

pub fn view(ui: &Ui) -> Option<El> {
    let verdict = ui.get::<Verdict>();
    let solution = verdict.solution.as_ref()?;
    let step = |&(role, turn): &(Role, Turn)| {
        column().children([
            ui.tiny(ui.words.role(role)).colour(ui.colours.dim_text),
            row()
                .h(56.0)
                .child(ui.action_picture(None, turn.into(), 38.0)),
        ])
    };
    let line = verdict.shows_solution.then(|| {
        row()
            .wrap()
            .centre()
            .gap(14.0)
            .max_w(1100.0)
            .children(solution.iter().map(step))
    });
    let buttons = [
        ui.button("puzzle.back-to-list")
            .quiet()
            .sends(GoTo(PUZZLES)),
        ui.button("puzzle.solution")
            .enabled(!verdict.shows_solution)
            .letter("s")
            .sends(ShowSolution),
        ui.button("result.try-again")
            .primary()
            .sends(GoOn::TryAgain),
    ];
    let news = ui.say("puzzle.lost");
    let body = column()
        .gap(8.0)
        .child(ui.bold(&news, 22.0).announced(news))
        .children(line)
        .child(
            row()
                .gap(14.0)
                .children(ui.finish(buttons.map(|it| it.wary()))),
        );
    let panel = ui
        .panel(body)
        .centred_at(Vec2::new(ui.size.x / 2.0, ui.size.y - ROW_HEIGHT - 20.0));
    Some(row().cover().modal().child(panel))
}
