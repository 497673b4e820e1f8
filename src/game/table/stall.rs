//! An outside bot has failed. The round waits until it is restarted, or another bot takes its seat.

use super::local::LocalRunner;
use super::seats::SeatOf;
use bevy::prelude::*;
use bots::outside::Failure;

use shell::GameScene;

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

/// Why the first seat has stalled, for the views.
#[derive(Resource, Default, PartialEq)]
pub struct Stall(pub Option<Failure>);

/// For the bot with this id.
#[derive(Event, Clone)]
pub struct Substitute(pub String);

fn notice_stalls(seats: Query<(&SeatOf, &Stalled)>, mut stall: ResMut<Stall>) {
    let first = seats.iter().min_by_key(|(seat, _)| seat.0);
    stall.set_if_neq(Stall(first.map(|(_, stalled)| (*stalled.0).clone())));
}

fn substitute(intent: On<Substitute>, mut local: ResMut<LocalRunner>) {
    local.runner.replace_failed_bot(&intent.0, SUBSTITUTE);
}
