//! The order of the person's hand, and which of its cards can answer the play.

use super::events::Observe;
use super::observe::TableView;
use bevy::prelude::*;
use coach::picking;
use rules::{CardSet, Hand, Wilds};
use shell::{GameScene, Prefs, Screen};

pub fn plugin(app: &mut App) {
    let has_news = resource_exists_and_changed::<TableView>.or_eager(resource_changed::<Prefs>);
    app.init_resource::<Arranged>().add_systems(
        Update,
        arrange
            .run_if(in_state(Screen::Table).and_then(has_news))
            .after(Observe)
            .in_set(GameScene::Turn),
    );
}

#[derive(Resource, Default)]
pub struct Arranged {
    of: (CardSet, Option<Wilds>, bool),
    /// From left to right. Sorted by rank, the whole hand is one.
    pub groups: Vec<CardSet>,
    pub useless: CardSet,
}

fn arrange(view: Res<TableView>, prefs: Res<Prefs>, mut arranged: ResMut<Arranged>) {
    let observation = &view.observation;
    let held = observation.hand();
    let subject = (held, observation.rules().wild, prefs.sort_by_groups);
    if arranged.of != subject {
        let mut rest = held;
        let take = |group: Hand| {
            let cards = rest.pick(group);
            rest = rest - cards;
            cards
        };
        arranged.of = subject;
        arranged.groups = if prefs.sort_by_groups {
            picking::groups(held.hand(), observation.rules())
                .into_iter()
                .map(take)
                .collect()
        } else {
            vec![held]
        };
    }
    let following = observation
        .seat_view()
        .filter(|it| view.person_plays && it.to_beat().is_some());
    let usable = following.map(|it| picking::usable(&it));
    arranged.useless = held
        .iter()
        .filter(|card| usable.is_some_and(|ranks| !ranks.contains(card.rank())))
        .collect();
}
