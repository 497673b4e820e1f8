//! Keeps each bot's patterns in a component. Split bots play from it and the overlay draws it, so the overlay cannot lie.

use super::Table;
use crate::bots::{Bot, Level};
use crate::game::{GameScene, mods::Loaded, ui::Stale};
use crate::record::HUMAN;
use crate::rules::{Hand, Play, Seat};
use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.world_mut().spawn_batch(Seat::ALL.map(|seat| {
        (
            Name::new(format!("{seat:?} seat")),
            SeatOf(seat),
            Holding::default(),
            NpcSplit::default(),
        )
    }));
    app.add_systems(
        Update,
        (seat_bots, track_hands, npc_split)
            .chain()
            .in_set(GameScene::NpcSplit),
    );
}

#[derive(Component)]
pub struct SeatOf(pub Seat);

/// A seat that a bot plays.
#[derive(Component)]
pub struct Npc {
    pub bot: Bot,
    /// The bot's name and the round's seed: a change of either seats it anew.
    sitting: (String, u64),
}

#[derive(Component, Default, PartialEq)]
pub struct Holding(Hand);

#[derive(Component, Clone, Debug, Default)]
pub struct NpcSplit {
    pub hand: Hand,
    pub groups: Vec<Play>,
    /// The cards left over from groups that the last play broke into.
    pub broken: Hand,
}

/// Auto-play is `expert` in the person's seat. An edited bot takes over at once.
fn seat_bots(
    mut commands: Commands,
    table: Res<Table>,
    content: Res<Loaded>,
    seats: Query<(Entity, &SeatOf, Option<&Npc>)>,
) {
    for (entity, &SeatOf(seat), npc) in &seats {
        let name = &table.players[seat];
        if name == HUMAN && !table.auto_play {
            if npc.is_some() {
                commands.entity(entity).remove::<Npc>();
            }
        } else if content.is_changed()
            || npc.is_none_or(|npc| npc.sitting.0 != *name || npc.sitting.1 != table.seed)
        {
            let bot = if name == HUMAN {
                Bot::new(Level::Expert)
            } else {
                content.bots.or_default(name).bot()
            };
            commands.entity(entity).insert(Npc {
                bot,
                sitting: (name.clone(), table.seed),
            });
        }
    }
}

fn track_hands(table: Res<Table>, mut seats: Query<(&SeatOf, &mut Holding)>) {
    for (&SeatOf(seat), mut holding) in &mut seats {
        holding.set_if_neq(Holding(table.round.cards(seat).hand()));
    }
}

type HandOrBotChanged = Or<(Changed<Holding>, Changed<Npc>)>;

fn npc_split(
    table: Res<Table>,
    mut npcs: Query<(&SeatOf, &Npc, &Holding, &mut NpcSplit), HandOrBotChanged>,
    mut stale: ResMut<Stale>,
) {
    for (&SeatOf(seat), npc, &Holding(hand), mut split) in &mut npcs {
        let played = table
            .round
            .steps()
            .last()
            .filter(|step| step.seat == seat)
            .map_or(Hand::EMPTY, |step| step.cards.hand());
        let broken = if split.hand == hand + played {
            crate::rules::split::left_broken(&split.groups, played)
        } else {
            Hand::EMPTY
        };
        *split = NpcSplit {
            hand,
            groups: npc.bot.split(hand, table.round.rules()),
            broken,
        };
        stale.0 = true;
    }
}

/// The component of the bot in this seat.
pub fn split_of(world: &World, seat: Seat) -> Option<(&Npc, &NpcSplit)> {
    let mut seats = world.try_query::<(&SeatOf, &Npc, &NpcSplit)>()?;
    seats
        .iter(world)
        .find(|(of, ..)| of.0 == seat)
        .map(|(_, npc, split)| (npc, split))
}
