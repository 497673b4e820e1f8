//! The debugger's table: a row for each seat, with its bot, its groups and its last action.

use super::state::{DebuggerCommand, Debugging};
use bevy::prelude::*;
use content::say;
use rules::{CardSet, Seat, split::Grouped};
use shell::ToColor;
use ui::{
    CARD_HEIGHT, Control, ControlKind, El, Face, Ui, column, fan_step, fan_width, fitting_width,
    in_hand_order, laid_out, row,
};

pub const TABLE_WIDTH: f32 = 790.0;
const HEIGHT: f32 = 456.0;
const GAP: f32 = 6.0;

const LIFT: f32 = 6.0;

pub fn view(ui: &Ui, debugging: &Debugging) -> El {
    let seats = Seat::all(debugging.branch().players.len());
    column()
        .stretch()
        .gap(GAP)
        .h(HEIGHT)
        .children(seats.map(|seat| seat_row(ui, debugging, seat).grow()))
}

/// Its role, or before there are roles its number.
pub fn seat_name(ui: &Ui, debugging: &Debugging, seat: Seat) -> String {
    let observation = &debugging.moment.observation;
    match observation.role(seat) {
        Some(role) if !role.is_landlord() && observation.rules().seats() == 2 => {
            ui.say("role.farmer")
        }
        Some(role) => ui.words.role(role),
        None => say!(ui.words, "debug.seat", seat = seat),
    }
}

fn seat_row(ui: &Ui, debugging: &Debugging, seat: Seat) -> El {
    let is_to_act = debugging.moment.cursor.actor() == Some(seat);
    let edge = if is_to_act {
        ui.colours.accent.color()
    } else {
        Color::NONE
    };
    column()
        .stretch()
        .centre()
        .gap(2.0)
        .pad(8.0, 0.0)
        .round(12.0)
        .fill(ui.colours.plate)
        .border(2.0, edge)
        .children([header(ui, debugging, seat), cards(ui, debugging, seat)])
}

fn header(ui: &Ui, debugging: &Debugging, seat: Seat) -> El {
    let round = debugging.moment.cursor.now();
    let id = &debugging.branch().players[seat].id;
    let name = seat_name(ui, debugging, seat);
    let picker = ui.bot_picker(&format!("seat-{seat}"), (id, round.rules()), 104.0, |id| {
        DebuggerCommand::Seat(seat, id)
    });
    let left = say!(
        ui.words,
        "table.cards-left",
        count = round.cards(seat).len()
    );
    let last = round
        .steps()
        .iter()
        .rfind(|step| step.seat == seat)
        .filter(|_| debugging.moment.cursor.actor() != Some(seat));
    let height = if round.rules().seats() == 4 {
        36.0
    } else {
        48.0
    };
    row()
        .gap(8.0)
        .h(height)
        .children([
            ui.portrait(ui.player_image(id).as_ref(), height - 8.0, false),
            picker.about(&name),
            if height < 48.0 {
                row().gap(8.0)
            } else {
                column().start()
            }
            .children([ui.bold(name, 15.0).one_line(), ui.note(left).one_line()]),
        ])
        .children(
            round
                .outcome()
                .map(|outcome| ui.points(outcome.points[seat], 22.0)),
        )
        .child(row().grow())
        .children(last.map(|step| ui.step_picture(step, height / 1.5)))
}

fn cards(ui: &Ui, debugging: &Debugging, seat: Seat) -> El {
    let round = debugging.moment.cursor.now();
    let is_to_act = debugging.moment.cursor.actor() == Some(seat);
    let raised = match debugging.next_step() {
        _ if !is_to_act => CardSet::EMPTY,
        Some(step) if debugging.picked.is_empty() => step.cards,
        _ => debugging.picked,
    };
    let fan = |faces: &[Face], width: f32| fan(ui, faces, width, raised, is_to_act);
    let widest = if round.rules().seats() == 4 {
        32.0
    } else {
        48.0
    };
    let line = row().start().gap(GAP).h(widest * CARD_HEIGHT + LIFT + 20.0);
    let split = debugging
        .branch()
        .splits_after(debugging.moment.cursor.done())
        .map(|splits| &splits[seat]);
    let Some(Ok(split)) = split else {
        let refusal = split.and_then(|split| split.as_ref().err());
        let said = refusal.map(|it| {
            ui.note(bots::outside::excerpt(&ui.words.trouble(it), 110))
                .one_line()
        });
        let cards = fan(
            &in_hand_order(round.cards(seat), round.rules().wild),
            fitting_width(&[round.cards(seat).len()], 0.0, TABLE_WIDTH - 20.0).min(widest),
        );
        return line.child(column().start().child(cards).children(said));
    };
    let leaving = debugging
        .next_step()
        .filter(|_| is_to_act)
        .map_or(CardSet::EMPTY, |step| step.cards);
    let Grouped {
        groups,
        cards,
        broken,
    } = split.releasing(leaving);
    let sizes: Vec<usize> = cards.iter().map(|cards| cards.len()).collect();
    let width = fitting_width(&sizes, GAP, TABLE_WIDTH - 20.0).min(widest);
    line.children(groups.into_iter().zip(cards).map(|(group, cards)| {
        let tag = ui.group_tag(
            group,
            fan_width(cards.len(), width),
            !(broken & cards).is_empty(),
        );
        column()
            .gap(2.0)
            .children([fan(&laid_out(group, cards), width), tag])
    }))
}

fn fan(ui: &Ui, faces: &[Face], width: f32, raised: CardSet, can_be_picked: bool) -> El {
    let draw = |(slot, &face): (usize, &Face)| {
        let card = face.card()?;
        let is_raised = raised.contains(card);
        let control =
            Control::new(format!("card-{card}"), ui.face_name(face)).of_kind(ControlKind::Card);
        let picture = ui.card(face, width).at(
            slot as f32 * fan_step(width),
            if is_raised { 0.0 } else { LIFT },
        );
        Some(
            picture
                .when(is_raised, |it| ui.highlighted(it))
                .when(can_be_picked, |it| {
                    it.control(control.sends(DebuggerCommand::Pick(card)))
                }),
        )
    };
    row()
        .size(fan_width(faces.len(), width), width * CARD_HEIGHT + LIFT)
        .children(faces.iter().enumerate().filter_map(draw))
}
