//! The betting of this hand, and the hands before it.

use super::seats::{action_name, image_of, name_of};
use super::sitting::ZjhView;
use crate::content::say;
use crate::game::shell::{CloseDialog, Dialog};
use crate::game::ui::{AddViews, El, Ui, column, row};
use crate::rules::Seat;
use crate::rules::zjh::{Action, Step};
use bevy::prelude::*;

pub const ZJH_LOG: Dialog = Dialog("zha jin hua log");

pub fn plugin(app: &mut App) {
    app.add_dialog(ZJH_LOG, view);
}

fn line(ui: &Ui, view: &ZjhView, step: &Step) -> El {
    let mut what = action_name(ui, step.action, step.paid);
    if let (Action::Compare(rival), Some(loser)) = (step.action, step.knocked_out) {
        what = say!(
            ui.words,
            "zjh.compared",
            action = what,
            rival = name_of(ui, view, rival),
            loser = name_of(ui, view, loser)
        );
    }
    let text = format!("{}: {what}", name_of(ui, view, step.player));
    row().gap(8.0).children([
        ui.face(image_of(ui, view, step.player).as_ref(), 26.0),
        ui.small(text).grow(),
    ])
}

fn view(ui: &Ui) -> El {
    let view = ui.get::<ZjhView>();
    let observation = &view.observation;
    let steps = observation
        .betting
        .steps
        .iter()
        .rev()
        .map(|step| line(ui, view, step));
    let betting = column()
        .stretch()
        .gap(4.0)
        .w(290.0)
        .children([ui.heading("zjh.this-hands-bets"), ui.scrolling(4.0, steps)]);
    let seats = view.players.len();
    let player = |turns: usize| {
        let seat = Seat::new(observation.player).later(turns, seats);
        (
            seat,
            name_of(ui, view, seat.index()),
            image_of(ui, view, seat.index()),
        )
    };
    let players: Vec<_> = (0..seats).map(player).collect();
    let history = column().stretch().grow().children([
        ui.heading("zjh.history"),
        ui.score_sheet(&view.sheet, &view.totals, &players),
    ]);
    ui.dialog(
        "log.title",
        1240.0,
        CloseDialog,
        row()
            .stretch()
            .gap(20.0)
            .h(480.0)
            .children([betting, history]),
    )
}
