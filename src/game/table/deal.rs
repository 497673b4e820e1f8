//! Dealing: the cards go from the deck to the seats, one by one.

use super::events::RoundBegan;
use super::observe::TableView;
use super::pace::{Pace, TurnTimer};
use super::piles::{Pile, TableCard};
use bevy::prelude::*;
use content::theme::Cue;
use rand::seq::SliceRandom;
use rules::{Card, Seat, seeded_rng};
use shell::{Clock, GameScene, Look, Minimised, Screen, Sound};

pub fn plugin(app: &mut App) {
    let is_dealing = resource_equals(Pace::Dealing);
    app.init_resource::<DealTimer>()
        .add_observer(|_: On<RoundBegan>, mut timer: ResMut<DealTimer>| *timer = default())
        // The cards are taken off a table that is left.
        .add_systems(OnEnter(Screen::Table), |mut timer: ResMut<DealTimer>| {
            *timer = default()
        })
        .add_systems(
            Update,
            (count_cards_due, deal_cards)
                .chain()
                .run_if(is_dealing)
                .in_set(GameScene::Deal),
        );
}

#[derive(Resource, Default)]
pub struct DealTimer {
    began: Option<f64>,
    due: usize,
    dealt: usize,
}

fn count_cards_due(
    mut timer: ResMut<DealTimer>,
    clock: Res<Clock>,
    look: Res<Look>,
    minimised: Res<Minimised>,
) {
    let began = *timer.began.get_or_insert(clock.now);
    let gap = f64::from(look.timings.deal_gap.0);
    timer.due = if look.reduced_motion || minimised.0 || gap <= 0.0 {
        usize::MAX
    } else {
        ((clock.now - began) / gap) as usize
    };
    clock.stay_awake();
}

fn deal_cards(
    mut timer: ResMut<DealTimer>,
    mut cards: Query<&mut TableCard>,
    view: Res<TableView>,
    mut pace: ResMut<Pace>,
    mut turn_timer: ResMut<TurnTimer>,
    (clock, look): (Res<Clock>, Res<Look>),
    mut sounds: MessageWriter<Sound>,
) {
    let sizes = view.observation.rules().sizes();
    let all = sizes.seats * sizes.hand;
    let due = timer.due.min(all);
    let deck = cards.iter_mut().filter(|card| card.pile == Pile::Deck);
    for (number, mut card) in (timer.dealt..due).zip(deck) {
        let seat = Seat::new(number % sizes.seats);
        *card = TableCard {
            face: in_dealing_order(&view, seat)
                .get(number / sizes.seats)
                .copied(),
            pile: Pile::Hand(seat),
        };
    }
    // One sound for each time round the table.
    if due.div_ceil(sizes.seats) > timer.dealt.div_ceil(sizes.seats) {
        sounds.write(Sound(Cue::Deal));
    }
    timer.dealt = due;
    if due == all {
        // Some rules draw a wild rank before the bidding.
        *pace = if view.observation.wild().is_some() {
            Pace::drawing_wild(&clock, &look)
        } else {
            Pace::Ready
        };
        turn_timer.began = clock.now;
    }
}

/// A deal keeps no order, so the cards that can be seen arrive in a fixed jumble.
fn in_dealing_order(view: &TableView, seat: Seat) -> Vec<Card> {
    let mut cards: Vec<Card> = view
        .observation
        .cards_of(seat)
        .unwrap_or_default()
        .iter()
        .collect();
    cards.shuffle(&mut seeded_rng(0, 0));
    cards
}
