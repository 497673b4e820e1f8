//! Choosing cards: by click, by a drag across them, or by typing their ranks.

use super::arrangement::Arranged;
use super::events::{Happened, Observe, RoundBegan};
use super::observe::TableView;
use super::piles::TableCard;
use super::scene::Scene;
use bevy::{input::keyboard::Key, prelude::*};
use coach::picking;
use rules::{Action, Card, CardSet, Hand, Illegal, Play, Rank, Ranks, parse_cards, selection};
use shell::Screen;
use shell::{GameScene, Prefs, no_dialog};
use ui::{Flung, RememberedFocus, RightClicked, Swept, UnusedKey, cards_of};

pub fn plugin(app: &mut App) {
    let at_the_table = || in_state(Screen::Table).and_then(no_dialog);
    let after_each_action = keep_what_is_held.run_if(on_message::<Happened>);
    app.init_resource::<Selection>()
        .init_resource::<Hinted>()
        .add_observer(clear::<RoundBegan>)
        .add_observer(clear::<RightClicked>.run_if(at_the_table()))
        .add_observer(type_rank.run_if(at_the_table()))
        .add_observer(sweep.run_if(at_the_table()))
        .add_observer(clear::<DropSelection>)
        .add_observer(fling.run_if(at_the_table()))
        .add_observer(toggle_card)
        .add_observer(select_action)
        .add_systems(
            Update,
            after_each_action.after(Observe).in_set(GameScene::Turn),
        );
}

#[derive(Resource, Default, PartialEq)]
pub struct Selection(pub CardSet);

impl Selection {
    /// What it can be played as, the likeliest first. A hint has already chosen its reading.
    /// Out of turn the play to beat is not known yet, so the cards are judged on their own.
    pub fn readings(&self, view: &TableView, hinted: &Hinted) -> Result<Vec<Play>, Illegal> {
        let observation = &view.observation;
        let to_beat = observation.to_beat().filter(|_| observation.is_asked());
        let plays = selection::playable(
            self.0.hand(),
            observation.hand().hand(),
            to_beat,
            observation.rules(),
        )?;
        let hinted = hinted.0.filter(|play| plays.contains(play));
        Ok(hinted.map_or(plays, |play| vec![play]))
    }
}

/// The reading that a hint meant by the cards that it selected, until a card is clicked or the turn ends.
#[derive(Resource, Default, PartialEq)]
pub struct Hinted(pub Option<Play>);

#[derive(Event, Clone)]
pub struct ToggleCard(pub Card);

#[derive(Event, Clone)]
pub struct DropSelection;

/// Plays it, or asks how it is meant.
#[derive(Event, Clone)]
pub struct PlaySelection;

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
    view: Res<TableView>,
    arranged: Res<Arranged>,
    prefs: Res<Prefs>,
    mut selection: ResMut<Selection>,
    mut hinted: ResMut<Hinted>,
) {
    let card = intent.0;
    hinted.0 = None;
    let toggled = Selection(selection.0 ^ card.into());
    let is_playable = |cards: &Selection| cards.readings(&view, &hinted).is_ok();
    // With a whole answer up, a card that does not add to it means another answer.
    let means_another = is_playable(&selection)
        && !is_playable(&toggled)
        && selection.0.hand().count(card.rank()) == 0;
    let begins_a_play = prefs.complete_plays && (selection.0.is_empty() || means_another);
    let following = view.observation.seat_view().filter(|_| begins_a_play);
    *selection = match following.and_then(|it| picking::completion(&it, card.rank())) {
        Some(play) => Selection(including(
            card,
            picking::take(play.cards(), &arranged.groups),
        )),
        None => toggled,
    };
}

/// The same ranks, with `card` as one of its own.
fn including(card: Card, cards: CardSet) -> CardSet {
    (cards | card.into()).pick_from_first(card.into(), cards.hand())
}

fn fling(
    flung: On<Flung>,
    cards: Query<&TableCard>,
    selection: Res<Selection>,
    mut commands: Commands,
) {
    let face = cards.get(flung.0).ok().and_then(|card| card.face);
    if let Some(card) = face.filter(|&card| !selection.0.contains(card)) {
        commands.trigger(ToggleCard(card));
    }
    commands.trigger(PlaySelection);
}

fn select_action(
    intent: On<SelectAction>,
    arranged: Res<Arranged>,
    mut selection: ResMut<Selection>,
    mut hinted: ResMut<Hinted>,
) {
    hinted.0 = intent.0.play();
    selection.0 = picking::take(intent.0.cards(), &arranged.groups);
}

/// The cards of the hand from one end of a drag to the other.
pub fn between(scene: &Scene, ends: [Option<&TableCard>; 2]) -> CardSet {
    let hand: Vec<Card> = cards_of(&scene.own_groups(scene.observation.hand()).concat()).collect();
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
            CardSet::EMPTY => selection.0 - held.pick(held.hand().only(Ranks::only(rank))),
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
