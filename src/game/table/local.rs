//! Turn order at a table in this window: the one system that drives its runner.

use super::connection::{Table, changed_for_the_table};
use super::events::Ask;
use super::events::Observe;
use bevy::prelude::*;
use record::now_in_milliseconds;
use rules::{Round, Seat};
use session::{Allowed, Match, OpenHands, PersonId, Request, Runner, TableUpdate, TurnId, Update};
use shell::{GameScene, Storage};

pub fn plugin(app: &mut App) {
    let take_turns = take_turns.run_if(changed_for_the_table::<LocalRunner>());
    app.add_observer(|ask: On<Ask>, mut local: If<ResMut<LocalRunner>>| local.hear(ask.0.clone()))
        .add_systems(Update, take_turns.before(Observe).in_set(GameScene::Turn));
}

/// It has every card, so no view reads it.
#[derive(Resource)]
pub struct LocalRunner {
    pub runner: Runner,
    you: PersonId,
    /// The first of the decisions that the runner waits for.
    pub(crate) next_bot: Option<(TurnId, Seat)>,
}

impl LocalRunner {
    pub(crate) fn new(game: Match, allowed: Allowed, rng: rules::Rng) -> LocalRunner {
        let (runner, you) = Runner::alone(game, allowed, rng);
        LocalRunner {
            runner,
            you,
            next_bot: None,
        }
    }

    /// A refused request changes nothing.
    pub(crate) fn hear(&mut self, request: Request) {
        self.runner.hear(self.you, request).ok();
    }

    /// The round, at a table where every hand is open anyway.
    pub fn public_round(&self, table: &Table) -> Option<&Round> {
        self.runner
            .round()
            .filter(|_| table.update().allowed.open_hands == OpenHands::Always)
    }
}

pub fn take_turns(
    mut local: ResMut<LocalRunner>,
    mut table: ResMut<Table>,
    mut commands: Commands,
) {
    local.runner.set_time(now_in_milliseconds());
    let wants = local.runner.poll();
    let next_bot = local
        .runner
        .bot_turns()
        .next()
        .map(|asked| (asked.turn, asked.seat));
    local.next_bot = next_bot;
    if let Some(game) = local.runner.game().filter(|_| wants.save).cloned() {
        let mode = table.mode.clone();
        commands.queue(move |world: &mut World| mode.keep(&game, world));
    }
    for (_, update) in wants.updates {
        match update {
            Update::Table(update) => {
                let turn = |update: &TableUpdate| update.play.as_ref().map(|play| play.turn);
                if table.mode.offers().records && turn(&update) != turn(table.update()) {
                    let update = update.clone();
                    commands
                        .queue(move |world: &mut World| world.resource::<Storage>().file(&update));
                }
                table.client.hear(*update);
            }
            Update::Refused => table.client.undo(),
            Update::Said(_) | Update::CommitNow(_) | Update::RevealNow(..) => {}
        }
    }
}
