//! Each seat is an entity. One that a bot decides for also has the bot, and the bot's own hand.

use super::state::{RoundBegan, Table};
use crate::bots::Bot;
use crate::game::shell::{GameScene, Loaded};
use crate::rules::{Hand, Seat};
use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    let follow = follow_match.run_if(resource_exists_and_changed::<Table>);
    app.add_observer(spawn_seats).add_systems(
        Update,
        follow.in_set(SeatPlayers).in_set(GameScene::NpcSplit),
    );
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SeatPlayers;

#[derive(Component)]
pub struct SeatOf(pub Seat);

#[derive(Component)]
pub struct Npc(pub Bot);

/// What a bot sees of itself.
#[derive(Component, PartialEq)]
pub struct Holding {
    pub hand: Hand,
    /// What it put down, if its action was the latest.
    pub just_played: Hand,
}

fn spawn_seats(
    _: On<RoundBegan>,
    table: Res<Table>,
    old: Query<Entity, With<SeatOf>>,
    mut commands: Commands,
) {
    for entity in &old {
        commands.entity(entity).despawn();
    }
    for seat in table.game.seats() {
        commands.spawn((Name::new(format!("seat {seat}")), SeatOf(seat)));
    }
}

fn follow_match(
    table: Res<Table>,
    content: Res<Loaded>,
    seats: Query<(Entity, &SeatOf, Option<&Holding>)>,
    mut commands: Commands,
) {
    for (entity, &SeatOf(seat), holding) in &seats {
        let mut entity = commands.entity(entity);
        let Some(bot) = table.game.players()[seat].deciding_bot() else {
            entity.remove::<(Npc, Holding)>();
            continue;
        };
        if holding.is_none() || content.is_changed() {
            entity.insert(Npc(bot.clone()));
        }
        let Ok(observation) = table.game.observe(seat) else {
            continue;
        };
        let hand = observation.hand().hand();
        if holding.is_none_or(|holding| holding.hand != hand) {
            let own_step = observation.steps().last().filter(|step| step.seat == seat);
            let just_played = own_step.map_or(Hand::EMPTY, |step| step.cards.hand());
            entity.insert(Holding { hand, just_played });
        }
    }
}
