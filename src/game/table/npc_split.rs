//! Keeps each bot's patterns in a component. Split bots play from it and the overlay draws it, so
//! the overlay cannot lie.

use super::observe::TableView;
use super::seats::{Holding, Npc, SeatPlayers};
use crate::game::shell::GameScene;
use crate::rules::{Hand, Play, split};
use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.register_required_components::<Npc, NpcSplit>()
        .add_systems(
            Update,
            npc_split.after(SeatPlayers).in_set(GameScene::NpcSplit),
        );
}

#[derive(Component, Clone, Debug, Default, PartialEq)]
pub struct NpcSplit {
    pub hand: Hand,
    pub groups: Vec<Play>,
    /// The cards left over from groups that the last play broke into.
    pub broken: Hand,
}

type HandOrBotChanged = Or<(Changed<Holding>, Changed<Npc>)>;

fn npc_split(
    view: Res<TableView>,
    mut npcs: Query<(&Npc, &Holding, &mut NpcSplit), HandOrBotChanged>,
) {
    for (Npc(bot), holding, mut current) in &mut npcs {
        let broken = if current.hand == holding.hand + holding.just_played {
            split::left_broken(&current.groups, holding.just_played)
        } else {
            Hand::EMPTY
        };
        *current = NpcSplit {
            hand: holding.hand,
            groups: bot.split(holding.hand, view.observation.rules()),
            broken,
        };
    }
}
