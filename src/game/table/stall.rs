//! An outside bot has failed. The round waits until it is restarted, or another bot takes its seat.

use super::seats::SeatOf;
use super::state::{RoundBegan, Table};
use crate::bots::outside::Failure;
use crate::game::shell::{GameScene, Loaded};
use crate::rules::Seat;
use crate::session::Player;
use bevy::prelude::*;

pub const SUBSTITUTE: &str = "planner";

pub fn plugin(app: &mut App) {
    app.init_resource::<Stall>()
        .add_observer(substitute)
        .add_systems(
            Update,
            notice_stalls
                .after(GameScene::Think)
                .before(GameScene::Layout),
        );
}

#[derive(Component)]
pub struct Stalled(pub Box<Failure>);

/// The first seat that has stalled, for the views.
#[derive(Resource, Default, PartialEq)]
pub struct Stall(pub Option<(Seat, Failure)>);

#[derive(Event, Clone)]
pub struct Substitute(pub Seat);

fn notice_stalls(seats: Query<(&SeatOf, &Stalled)>, mut stall: ResMut<Stall>) {
    let first = seats.iter().min_by_key(|(seat, _)| seat.0);
    stall.set_if_neq(Stall(
        first.map(|(seat, stalled)| (seat.0, (*stalled.0).clone())),
    ));
}

fn substitute(
    intent: On<Substitute>,
    mut table: ResMut<Table>,
    content: Res<Loaded>,
    mut commands: Commands,
) {
    let player = Player::bot(SUBSTITUTE, content.agent_or_expert(SUBSTITUTE));
    if table.game.reseat(intent.0, player).is_ok() {
        commands.trigger(RoundBegan {
            has_new_cards: false,
        });
    }
}
