//! Choosing cards: by click, by a drag across them, or by typing their ranks.

use super::{ME, Table};
use crate::game::ui::{Control, Pointer, Ui, edit};
use crate::rules::{Card, CardSet, Hand, Rank, parse_cards, selection};
use bevy::{input::keyboard::Key, prelude::*};
use std::sync::Arc;

#[derive(Resource, Default)]
pub struct Selection {
    pub cards: CardSet,
    /// How many times Hint was pressed this turn.
    pub hints_asked: usize,
}

impl Selection {
    /// Cards picked out of turn stay picked.
    pub(super) fn turn_passed(&mut self, held: CardSet) {
        *self = Selection {
            cards: self.cards & held,
            hints_asked: 0,
        };
    }
}

fn card_id(card: Card) -> String {
    format!("card-{card}")
}

/// The cards of the hand from one control to the other.
fn between(hand: CardSet, first: &str, second: &str) -> CardSet {
    let ends = [first, second].map(|id| hand.iter().find(|&card| card_id(card) == id));
    let [Some(first), Some(second)] = ends else {
        return CardSet::EMPTY;
    };
    hand.iter()
        .filter(|card| (first.min(second)..=first.max(second)).contains(card))
        .collect()
}

/// The cards under a drag in progress.
pub fn swept(ui: &Ui, hand: CardSet) -> CardSet {
    let Pointer {
        pressed, hovered, ..
    } = ui.get();
    pressed
        .as_ref()
        .zip(hovered.as_ref())
        .map_or(CardSet::EMPTY, |(from, to)| between(hand, from, to))
}

pub fn card_control(ui: &Ui, card: Card, selected: bool) -> Control {
    let name = ui.words.card(card);
    let label = if selected {
        crate::say!(ui.words, "card.selected", card = name)
    } else {
        name
    };
    let toggle =
        edit(move |selection: &mut Selection| selection.cards = selection.cards ^ card.into());
    Control {
        drag: Some(Arc::new(move |world, end| drag(world, &card_id(card), end))),
        ..Control::new(card_id(card), label).on_press(toggle)
    }
}

/// A drag over selected cards puts them back. Otherwise it selects them, or on its own the chain among them.
fn drag(world: &mut World, from: &str, to: &str) {
    let (round, selected) = (
        &world.resource::<Table>().round,
        world.resource::<Selection>().cards,
    );
    let swept = between(round.cards(ME), from, to);
    let cards = match () {
        () if (swept - selected).is_empty() => selected - swept,
        () if selected.is_empty() => swept.pick(selection::from_drag(
            swept.hand(),
            round.to_beat(),
            round.rules(),
        )),
        () => selected | swept,
    };
    world.resource_mut::<Selection>().cards = cards;
}

/// The table itself: a right click clears the selection, and typed ranks add to it.
pub fn table_control(ui: &Ui) -> Control {
    let clear = edit(|selection: &mut Selection| selection.cards = CardSet::EMPTY);
    let skip = |world: &mut World| world.resource_mut::<super::Pace>().skip();
    let waiting = !ui.get::<super::Pace>().is_ready();
    let control = Control {
        right_click: Some(Arc::new(clear)),
        keys: Some(Arc::new(type_rank)),
        scrubs: true,
        ..Control::new("table", ui.say("title.name"))
    };
    if waiting {
        Control {
            hotkeys: vec![Key::Enter, Key::Space],
            ..control.on_press(skip)
        }
    } else {
        control
    }
}

/// Each press selects one more card of the rank, and one too many puts them all back.
fn type_rank(world: &mut World, key: &Key, command: bool) -> bool {
    let (table, selected) = (
        world.resource::<Table>(),
        world.resource::<Selection>().cards,
    );
    let held = table.round.cards(ME);
    let rank = match key {
        _ if command || !table.person_plays() => return false,
        Key::Backspace | Key::Delete => None,
        // The ten is typed as T, or as 10 with the 1 doing nothing.
        Key::Character(typed) if typed == "0" => Some(Rank::TEN),
        Key::Character(typed) => match parse_cards(typed)
            .ok()
            .and_then(|cards| cards.ranks().lowest())
        {
            None => return false,
            rank => rank,
        },
        _ => return false,
    };
    world.resource_mut::<Selection>().cards = rank.map_or(CardSet::EMPTY, |rank| {
        match (held - selected).pick(Hand::of(rank, 1)) {
            CardSet::EMPTY => selected - held.pick(Hand::of(rank, 4)),
            one_more => selected | one_more,
        }
    });
    true
}
