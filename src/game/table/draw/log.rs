//! The log of the round and the score sheet, and the close of a match.

use crate::observe::TableView;
use crate::scene::Scene;
use bevy::prelude::*;
use content::say;
use rules::{CardSet, Seat, Step};
use shell::{CloseDialog, Dialog};

use ui::{AddViews, El, Ui, column, icon, in_hand_order, row};

const CARD_WIDTH: f32 = 34.0;

pub fn plugin(app: &mut App) {
    app.add_dialog(Dialog::Log, log)
        .add_dialog(Dialog::Closing, closing);
}

fn log(ui: &Ui) -> El {
    let view = ui.get::<TableView>();
    let tricks = view.observation.tricks();
    let newest_first = tricks
        .iter()
        .enumerate()
        .rev()
        .map(|(index, steps)| trick(ui, view, index + 1, steps));
    let round = column()
        .stretch()
        .grow()
        .gap(4.0)
        .children(
            ui.get::<Scene>()
                .seats()
                .map(|seat| seat_line(ui, view, seat)),
        )
        .child(ui.accented(
            ui.say(if tricks.is_empty() {
                "log.nothing-played"
            } else {
                "log.tricks"
            }),
            15.0,
        ))
        .child(ui.scrolling(4.0, newest_first));
    let sheet = view.offers.running_score.then(|| {
        column()
            .stretch()
            .w(440.0)
            .child(ui.heading("sheet.title"))
            .child(sheet(ui, view))
    });
    let width = if sheet.is_some() { 1200.0 } else { 760.0 };
    let close = ui
        .button("common.close")
        .primary()
        .letter("l")
        .sends(CloseDialog);
    let body = column().stretch().gap(10.0).children([
        row()
            .stretch()
            .gap(24.0)
            .h(490.0)
            .child(round)
            .children(sheet),
        row().centre().child(close.finish(ui)),
    ]);
    ui.dialog("log.title", width, CloseDialog, body)
}

/// What a seat said, and every card that it has played.
fn seat_line(ui: &Ui, view: &TableView, seat: Seat) -> El {
    let observation = &view.observation;
    let own = || observation.steps().iter().filter(|step| step.seat == seat);
    let said: Vec<String> = own()
        .filter(|step| step.question.is_some())
        .map(|step| ui.words.action(step.question, step.action))
        .collect();
    let played: CardSet = own().map(|step| step.cards).collect();
    let id = &view.players[seat];
    let badge = (observation.landlord() == Some(seat))
        .then(|| icon("badges/landlord", 20.0).spoken(ui.say("role.landlord")));
    let name = row()
        .gap(4.0)
        .child(ui.bold(ui.player_name(id), 16.0).one_line())
        .children(badge);
    row()
        .gap(8.0)
        .h(56.0)
        .pad(8.0, 0.0)
        .round(8.0)
        .fill(ui.colours.plate)
        .children([
            ui.face(ui.player_image(id).as_ref(), 40.0),
            column()
                .start()
                .w(226.0)
                .clip()
                .children([name, ui.tiny(said.join(" · ")).colour(ui.colours.dim_text)]),
            ui.fan_within(
                &in_hand_order(played, observation.rules().wild),
                CARD_WIDTH,
                380.0,
            ),
        ])
}

fn trick(ui: &Ui, view: &TableView, number: usize, steps: &[Step]) -> El {
    let play = |step: &Step| {
        let id = &view.players[step.seat];
        let spoken = format!(
            "{}: {}",
            ui.player_name(id),
            ui.words.action(None, step.action)
        );
        let what = if step.cards.is_empty() {
            ui.note(ui.say("action.pass"))
        } else {
            ui.step_picture(step, CARD_WIDTH)
        };
        row()
            .gap(3.0)
            .children([ui.face(ui.player_image(id).as_ref(), 24.0), what])
            .spoken(spoken)
    };
    let plays = row()
        .wrap()
        .grow()
        .gap(10.0)
        .children(steps.iter().map(play));
    row()
        .pad(0.0, 3.0)
        .children([ui.note(number.to_string()).w(26.0), plays])
}

fn sheet(ui: &Ui, view: &TableView) -> El {
    let player = |seat: Seat| {
        (
            seat,
            ui.player_name(&view.players[seat]),
            ui.player_image(&view.players[seat]),
        )
    };
    let players: Vec<_> = ui.get::<Scene>().seats().map(player).collect();
    ui.score_sheet(
        &view.sheet,
        &view.totals.clone().unwrap_or(vec![0; view.players.len()]),
        &players,
    )
}

fn closing(ui: &Ui) -> El {
    let view = ui.get::<TableView>();
    let total = |seat: Seat| view.totals.as_ref().map_or(0, |totals| totals[seat]);
    let place = |seat: Seat| {
        1 + view
            .observation
            .seats()
            .filter(|&other| total(other) > total(seat))
            .count()
    };
    let mut seats: Vec<Seat> = view.observation.seats().collect();
    seats.sort_by_key(|&seat| place(seat));
    let standing = |&seat: &Seat| {
        let (id, is_first) = (&view.players[seat], place(seat) == 1);
        let won = view
            .sheet
            .lines
            .iter()
            .filter(|line| line.points[seat] > 0)
            .count();
        let details = [
            ui.bold(ui.player_name(id), 18.0).one_line(),
            ui.note(say!(ui.words, "sheet.rounds-won", count = won)),
        ];
        row()
            .gap(14.0)
            .grow()
            .pad(16.0, 0.0)
            .round(12.0)
            .fill(ui.colours.plate)
            .children([
                ui.accented(place(seat).to_string(), 34.0),
                ui.portrait(
                    ui.player_image(id).as_ref(),
                    if seats.len() > 3 { 68.0 } else { 84.0 },
                    is_first,
                ),
                column().start().grow().clip().children(details),
                ui.points(total(seat), 34.0),
            ])
    };
    let own_place = place(view.observation.seat());
    let headline = if own_place == 1 {
        ui.say("sheet.you-are-first")
    } else {
        say!(ui.words, "sheet.your-place", place = own_place)
    };
    let podium = column()
        .stretch()
        .gap(10.0)
        .grow()
        .child(ui.accented(&headline, 34.0).centre().announced(headline))
        .children(seats.iter().map(standing));
    let buttons = [
        view.mode.way_out(ui).quiet(),
        ui.button("sheet.new-match")
            .primary()
            .ignoring_early_clicks()
            .sends(view.mode.another_match()),
    ];
    let body = column().stretch().gap(16.0).children([
        row()
            .stretch()
            .gap(28.0)
            .h(430.0)
            .children([podium, column().stretch().w(480.0).child(sheet(ui, view))]),
        row().centre().gap(16.0).children(ui.finish(buttons)),
    ]);
    ui.dialog("sheet.match-over", 1080.0, CloseDialog, body)
}
