//! Choosing cards: by click, by a drag across them, or by typing their ranks.

use super::observe::{Observe, TableView};
use super::piles::TableCard;
use super::scene::Scene;
use super::state::{RoundBegan, TABLE};
use super::turn::Happened;
use crate::game::shell::{GameScene, no_dialog};
use crate::game::ui::{RememberedFocus, RightClicked, Swept, UnusedKey, cards_of, in_hand_order};
use crate::rules::{Action, Card, CardSet, Hand, Play, Rank, parse_cards, selection};
use bevy::{input::keyboard::Key, prelude::*};

pub fn plugin(app: &mut App) {
    let at_the_table = || in_state(TABLE).and_then(no_dialog);
    let after_each_action = keep_what_is_held.run_if(on_message::<Happened>);
    app.init_resource::<Selection>()
        .init_resource::<Hinted>()
        .add_observer(clear::<RoundBegan>)
        .add_observer(clear::<RightClicked>.run_if(at_the_table()))
        .add_observer(type_rank.run_if(at_the_table()))
        .add_observer(sweep.run_if(at_the_table()))
        .add_observer(toggle_card)
        .add_observer(select_action)
        .add_systems(
            Update,
            after_each_action.after(Observe).in_set(GameScene::Turn),
        );
}

#[derive(Resource, Default, PartialEq)]
pub struct Selection(pub CardSet);

/// The reading that a hint meant by the cards that it selected, until a card is clicked or the turn ends.
#[derive(Resource, Default, PartialEq)]
pub struct Hinted(pub Option<Play>);

#[derive(Event, Clone)]
pub struct ToggleCard(pub Card);

/// Selects the cards of an action, and nothing else.
#[derive(Event, Clone)]
pub struct SelectAction(pub Action);

fn clear<E: Event>(_: On<E>, mut selection: ResMut<Selection>) {
    selection.0 = CardSet::EMPTY;
}

/// Cards picked out of turn stay picked.
fn keep_what_is_held(
    view: Res<TableView>,
    mut selection: ResMut<Selection>,
    mut hinted: ResMut<Hinted>,
) {
    hinted.set_if_neq(Hinted(None));
    selection.set_if_neq(Selection(selection.0 & view.observation.hand()));
}

fn toggle_card(
    intent: On<ToggleCard>,
    mut selection: ResMut<Selection>,
    mut hinted: ResMut<Hinted>,
) {
    hinted.0 = None;
    selection.0 = selection.0 ^ intent.0.into();
}

fn select_action(
    intent: On<SelectAction>,
    view: Res<TableView>,
    mut selection: ResMut<Selection>,
    mut hinted: ResMut<Hinted>,
) {
    hinted.0 = intent.0.play();
    selection.0 = view
        .observation
        .cards_for(view.observation.seat(), intent.0);
}

/// The cards of the hand from one end of a drag to the other.
pub fn between(scene: &Scene, ends: [Option<&TableCard>; 2]) -> CardSet {
    let hand: Vec<Card> = cards_of(&in_hand_order(scene.observation.hand(), scene.wild)).collect();
    let slot = |end: Option<&TableCard>| {
        hand.iter()
            .position(|&card| Some(card) == end.and_then(|end| end.face))
    };
    let [Some(first), Some(last)] = ends.map(slot) else {
        return CardSet::EMPTY;
    };
    hand[first.min(last)..=first.max(last)]
        .iter()
        .copied()
        .collect()
}

/// A drag over selected cards puts them back. Otherwise it selects them, or on its own the chain
/// among them.
fn sweep(
    drag: On<Swept>,
    cards: Query<&TableCard>,
    scene: Res<Scene>,
    mut selection: ResMut<Selection>,
) {
    let observation = &scene.observation;
    let swept = between(&scene, [drag.0, drag.1].map(|end| cards.get(end).ok()));
    selection.0 = if (swept - selection.0).is_empty() {
        selection.0 - swept
    } else if selection.0.is_empty() {
        swept.pick(selection::from_drag(
            swept.hand(),
            observation.to_beat(),
            observation.rules(),
        ))
    } else {
        selection.0 | swept
    };
}

/// Each press selects one more card of the rank, and one too many puts them all back.
fn type_rank(
    key: On<UnusedKey>,
    view: Res<TableView>,
    mut selection: ResMut<Selection>,
    mut focus: ResMut<RememberedFocus>,
) {
    let held = view.observation.hand();
    selection.0 = match (&key.0, rank_typed(&key.0)) {
        _ if !view.person_plays => return,
        (Key::Backspace | Key::Delete, _) => CardSet::EMPTY,
        (_, None) => return,
        (_, Some(rank)) => match (held - selection.0).pick(Hand::of(rank, 1)) {
            CardSet::EMPTY => selection.0 - held.pick(Hand::of(rank, rank.copies_in_deck())),
            one_more => selection.0 | one_more,
        },
    };
    // Enter now means the play that was typed, not the button that had the focus.
    focus.0 = None;
}

fn rank_typed(key: &Key) -> Option<Rank> {
    match key {
        // The ten is typed as T, or as 10 with the 1 doing nothing.
        Key::Character(typed) => parse_cards(typed).ok()?.ranks().lowest(),
        _ => None,
    }
}
