//! Entering a hand: by typing, pasting, clicking cards, or dealing at random.

use super::Lab;
use crate::game::{TableRng, ui::*};
use crate::lab::splits::random_hand;
use crate::rules::{Card, Hand, MAX_HAND, Rank, Suit};
use crate::say;
use bevy::prelude::*;

pub fn view(ui: &Ui, lab: &Lab) -> El {
    let set = |world: &mut World, field: Field| world.resource_mut::<Lab>().set_field(field);
    let paste = move |world: &mut World| {
        let pasted = Field::from_clipboard(world);
        set(world, pasted);
    };
    let deal = |world: &mut World| {
        let hand = random_hand(false, &mut world.resource_mut::<TableRng>());
        world.resource_mut::<Lab>().set_hand(hand);
    };
    let buttons = [
        ui.icon_button("paste", "paste", "common.paste")
            .on_press(paste),
        ui.icon_button("deal", "dice", "lab.deal").on_press(deal),
        ui.icon_button("clear", "close", "lab.clear")
            .on_press(move |world| set(world, default())),
    ];
    let message = match lab.field.text().parse::<Hand>() {
        Ok(hand) => ui.note(say!(ui.words, "lab.card-count", count = hand.len())),
        Err(error) => row().gap(6.0).children([
            icon("warning", 16.0).colour(ui.colours.bad),
            ui.small(ui.words.cards_error(error))
                .colour(ui.colours.bad)
                .one_line(),
        ]),
    };
    let line = row()
        .gap(6.0)
        .z(1)
        .child(
            ui.field("hand", ui.say("lab.field-hint"), &lab.field, set)
                .grow(),
        )
        .children(buttons.map(|button| button.finish(ui)));
    let typing = column()
        .stretch()
        .gap(2.0)
        .w(560.0)
        .children([line, message]);

    let adder = |rank: Rank| {
        let fits = lab.hand.len() < MAX_HAND && lab.hand.count(rank) < rank.copies_in_deck();
        let add = edit(move |lab: &mut Lab| lab.set_hand(lab.hand + Hand::of(rank, 1)));
        let control = Control {
            enabled: fits,
            ..Control::new(
                format!("add-{}", rank.letter()),
                say!(ui.words, "lab.add", rank = ui.words.rank(rank)),
            )
            .on_press(add)
        };
        let card = ui.card(
            Face::Up(Card::new(rank, Suit::ALL[3 - rank.index() % 4])),
            38.0,
        );
        ui.control(
            card.when(!fits, |card| {
                card.child(row().cover().fill(Color::BLACK.with_alpha(0.55)))
            }),
            control,
        )
    };
    ui.panel(
        row()
            .spread()
            .children([typing, row().gap(4.0).children(Rank::all().map(adder))]),
    )
    .pad(14.0, 9.0)
    .z(1)
}
