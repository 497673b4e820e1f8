//! Each seat is an entity, in both games. One that a bot in this window decides for also has the bot,
//! and in Dou Dizhu the bot's own hand.

use super::connection::{Table, changed_for_the_table};
use super::events::RoundBegan;
use super::local::LocalRunner;
use bevy::prelude::*;
use bots::Agent;
use rules::{CardSet, Rules, Seat};
use session::{AnyBot, Occupant, OpenHands, Seen};
use shell::{GameScene, Loaded};

pub fn plugin(app: &mut App) {
    let seat_bots = seat_bots.run_if(changed_for_the_table::<LocalRunner>());
    app.add_observer(spawn_seats).add_systems(
        Update,
        seat_bots.in_set(SeatPlayers).in_set(GameScene::NpcSplit),
    );
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SeatPlayers;

#[derive(Component)]
pub struct SeatOf(pub Seat);

#[derive(Component)]
pub struct Npc {
    pub id: String,
    pub bot: AnyBot,
}

impl Npc {
    /// `None` in Zha Jin Hua.
    pub fn agent(&self) -> Option<&Agent> {
        match &self.bot {
            AnyBot::Doudizhu(agent) => Some(agent),
            AnyBot::ZhaJinHua(_) => None,
        }
    }
}

/// What a bot sees of itself.
#[derive(Component, PartialEq)]
pub struct Holding {
    pub cards: CardSet,
    /// With the wild ranks that have been drawn.
    pub rules: Rules,
    /// What it put down, if its action was the latest.
    pub just_played: CardSet,
}

fn spawn_seats(
    _: On<RoundBegan>,
    table: Res<Table>,
    old: Query<Entity, With<SeatOf>>,
    local: Option<ResMut<LocalRunner>>,
    mut commands: Commands,
) {
    for entity in &old {
        commands.entity(entity).despawn();
    }
    for seat in table.update().seats() {
        commands.spawn((Name::new(format!("seat {seat}")), SeatOf(seat)));
    }
    local.into_iter().for_each(|mut local| local.set_changed());
}

fn seat_bots(
    (table, local): (Res<Table>, Res<LocalRunner>),
    content: Res<Loaded>,
    seats: Query<(Entity, &SeatOf, Option<&Npc>, Option<&Holding>)>,
    mut commands: Commands,
) {
    let update = table.update();
    for (entity, &SeatOf(seat), npc, holding) in &seats {
        let mut entity = commands.entity(entity);
        let (game, player) = (update.options.game, update.identity(seat));
        let auto_plays =
            matches!(update.occupant(seat), Occupant::Person(person) if person.auto_plays);
        let id = player
            .bot()
            .or((auto_plays && !game.is_zha_jin_hua()).then_some(game.stand_in()));
        let Some((id, mut bot)) = id.and_then(|id| Some((id, content.any_bot(game, id)?))) else {
            entity.remove::<(Npc, Holding)>();
            continue;
        };
        if let AnyBot::Doudizhu(Agent::BuiltIn(bot)) = &mut bot {
            bot.solves = update.allowed.open_hands == OpenHands::Always;
        }
        // An edited bot takes over at once.
        if content.is_changed() || npc.is_none_or(|npc| npc.id != id) {
            entity.insert(Npc { id: id.into(), bot });
        }
        let Some(Seen::Doudizhu(seen)) = local.runner.seen_by_bot(seat) else {
            continue;
        };
        let (cards, rules) = (seen.hand(), *seen.rules());
        if holding.is_none_or(|holding| (holding.cards, holding.rules) != (cards, rules)) {
            let own_step = seen.steps().last().filter(|step| step.seat == seat);
            entity.insert(Holding {
                cards,
                rules,
                just_played: own_step.map_or(CardSet::EMPTY, |step| step.cards),
            });
        }
    }
}
