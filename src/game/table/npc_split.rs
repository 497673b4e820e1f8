//! Keeps each bot's patterns in a component. Split bots play from it and the overlay draws it, so
//! the overlay cannot lie.

use super::seats::{Holding, Npc, SeatPlayers};
use super::stall::Stalled;
use bevy::prelude::*;
use bots::outside::Failure;
use bots::{Agent, Answer};
use rules::{Play, split::Grouped};
use shell::{Clock, GameScene, Job, Jobs};

pub fn plugin(app: &mut App) {
    let systems = (npc_split, collect_outside_splits).chain();
    app.register_required_components::<Npc, NpcSplit>()
        .add_systems(
            Update,
            systems.after(SeatPlayers).in_set(GameScene::NpcSplit),
        );
}

#[derive(Component, Clone, Debug, Default, PartialEq, Deref, DerefMut)]
pub struct NpcSplit(pub Grouped);

/// An outside program has been asked for its groups.
#[derive(Component)]
pub struct Splitting(Job<Answer<Answer<Vec<Play>>>>);

/// It gave none, and plays on without.
#[derive(Component)]
pub struct NoSplit(pub Box<Failure>);

impl NpcSplit {
    fn follow(&mut self, holding: &Holding, groups: Vec<Play>) {
        let has_just_played =
            !holding.just_played.is_empty() && self.held() == holding.cards | holding.just_played;
        self.0 = if has_just_played {
            self.after(holding.just_played, groups, holding.cards)
        } else {
            self.regrouped(groups, holding.cards)
        };
    }
}

type HandOrBotChanged = Or<(Changed<Holding>, Changed<Npc>)>;

fn npc_split(
    jobs: Res<Jobs>,
    mut npcs: Query<(Entity, &Npc, &Holding, &mut NpcSplit), HandOrBotChanged>,
    mut commands: Commands,
) {
    for (entity, npc, holding, mut split) in &mut npcs {
        let (Some(agent), rules) = (npc.agent(), holding.rules) else {
            continue;
        };
        let (mut entity, hand) = (commands.entity(entity), holding.cards.hand());
        entity.remove::<(Splitting, Stalled, NoSplit)>();
        match agent.clone() {
            Agent::BuiltIn(bot) => split.follow(holding, bot.split(hand, &rules)),
            outside => {
                entity.insert(Splitting(
                    jobs.start(move |cancel| outside.split_if_any(hand, &rules, cancel)),
                ));
            }
        }
    }
}

fn collect_outside_splits(
    mut npcs: Query<(Entity, &Splitting, &Holding, &mut NpcSplit)>,
    clock: Res<Clock>,
    mut commands: Commands,
) {
    for (entity, Splitting(job), holding, mut split) in &mut npcs {
        let Some(answer) = job.poll(&clock) else {
            continue;
        };
        let mut entity = commands.entity(entity);
        entity.remove::<Splitting>();
        match answer {
            Ok(Ok(groups)) => split.follow(holding, groups),
            Ok(Err(refusal)) => {
                *split = default();
                entity.insert(NoSplit(refusal));
            }
            Err(failure) => {
                entity.insert(Stalled(failure));
            }
        }
    }
}
