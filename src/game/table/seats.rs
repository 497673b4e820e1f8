//! Each seat is an entity. One that a bot decides for also has the bot, and the bot's own hand.

use super::state::{RoundBegan, Table};
use crate::bots::Agent;
use crate::game::shell::{GameScene, Loaded};
use crate::rules::{CardSet, Rank, Seat};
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
pub struct Npc(pub Agent);

/// What a bot sees of itself.
#[derive(Component, PartialEq)]
pub struct Holding {
    pub cards: CardSet,
    pub wild: Option<Rank>,
    /// What it put down, if its action was the latest.
    pub just_played: CardSet,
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
        let (cards, wild) = (observation.hand(), observation.wild());
        if holding.is_none_or(|holding| (holding.cards, holding.wild) != (cards, wild)) {
            let own_step = observation.steps().last().filter(|step| step.seat == seat);
            let just_played = own_step.map_or(CardSet::EMPTY, |step| step.cards);
            entity.insert(Holding {
                cards,
                wild,
                just_played,
            });
        }
    }
}
