//! Entering a hand: by typing, pasting, clicking cards, or dealing at random.

use super::state::{BadHand, Lab, LabCommand};
use bevy::prelude::*;
use content::say;
use rules::{Card, Hand, Rank, Suit};
use ui::{Control, El, Face, Ui, column, icon, row};

pub fn view(ui: &Ui, lab: &Lab) -> El {
    let buttons = [
        ui.icon_button("paste", "paste", "common.paste")
            .sends(LabCommand::Paste),
        ui.icon_button("deal", "dice", "lab.deal")
            .sends(LabCommand::Deal),
        ui.icon_button("clear", "close", "lab.clear")
            .sends(LabCommand::Text(String::new())),
    ];
    let problem = |text: String| {
        row().gap(6.0).children([
            icon("warning", 16.0).colour(ui.colours.bad),
            ui.small(text).colour(ui.colours.bad).one_line(),
        ])
    };
    let message = match lab.read(&lab.text) {
        Ok(hand) => ui.note(say!(ui.words, "lab.card-count", count = hand.len())),
        Err(BadHand::Unreadable(error)) => problem(ui.words.cards_error(error)),
        Err(BadHand::NotInTheDeck(cards)) => {
            problem(say!(ui.words, "typed.not-in-deck", cards = cards))
        }
    };
    let field = ui
        .field(
            "hand",
            ui.say("lab.field-hint"),
            &lab.text,
            LabCommand::Text,
        )
        .typed_key_by_key();
    let line = row()
        .gap(6.0)
        .child(field.grow())
        .children(ui.finish(buttons));
    let typing = column()
        .stretch()
        .gap(2.0)
        .w(560.0)
        .children([line, message]);
    let adders = row()
        .gap(4.0)
        .children(Rank::all().rev().map(|rank| adder(ui, lab, rank)));
    ui.panel(row().spread().children([typing, adders]))
        .pad(14.0, 9.0)
}

/// A card that adds one of its rank to the hand.
fn adder(
    ui: &Ui,
    &Lab {
        hand, wild, table, ..
    }: &Lab,
    rank: Rank,
) -> El {
    let fits =
        hand.len() < table.table.longest_hand() && hand.count(rank) < table.deck().count(rank);
    let label = say!(ui.words, "lab.add", rank = ui.words.rank(rank));
    let control = Control::new(format!("add-{}", rank.letter()), label)
        .enabled(fits)
        .sends(LabCommand::Hand(hand + Hand::of(rank, 1)));
    let suit = Suit::ALL[3 - rank.index() % 4];
    let veil = (!fits).then(|| row().cover().fill(Color::BLACK.with_alpha(0.55)));
    ui.card(Face::held(Card::new(rank, suit), wild), 38.0)
        .children(veil)
        .control(control)
}
