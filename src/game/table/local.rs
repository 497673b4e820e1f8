//! Turn order at a table in this window: the one system that drives its runner.

use super::connection::Table;
use super::follow::Observe;
use super::mode::Mode;
use bevy::prelude::*;
use rand::RngExt;
use record::now_in_milliseconds;
use rules::{Round, Seat, seeded_rng};
use session::{
    Allowed, Client, Match, OpenHands, PersonId, Request, Runner, TableUpdate, TurnId, Update,
};
use shell::{GameScene, Storage, TableRng};
use std::sync::Arc;

pub fn plugin(app: &mut App) {
    let take_turns = take_turns.run_if(resource_exists_and_changed::<LocalRunner>);
    app.add_observer(sit_down)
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

/// Puts a match on the table, to be played here. With no seat of their own, the person watches.
/// A round whose `dealt_at` is 0 is dealt now.
#[derive(Event)]
pub struct SitDown {
    pub game: Match,
    pub allowed: Allowed,
    pub mode: Arc<dyn Mode>,
}

fn sit_down(
    intent: On<SitDown>,
    last: Option<Res<Table>>,
    mut rng: ResMut<TableRng>,
    mut commands: Commands,
) {
    let mut game = intent.game.clone();
    if game.dealt_at == 0 {
        let last_deal = last.and_then(|last| Some(last.update().play.as_ref()?.dealt_at));
        game.dealt_at = now_in_milliseconds().max(last_deal.unwrap_or(0).saturating_add(1));
    }
    let watches = game.own_seat().is_none();
    let (runner, you) = Runner::alone(game, intent.allowed, seeded_rng(rng.random(), 0));
    let mut local = LocalRunner {
        runner,
        you,
        next_bot: None,
    };
    local.hear(Request::Peek(watches));
    // The runner itself is first polled with the table up, so that its first save is made.
    if let Some((_, Update::Table(update))) = local.runner.clone().poll().updates.pop() {
        commands.insert_resource(local);
        Table {
            client: Client::new(*update),
            mode: intent.mode.clone(),
            is_shared: false,
        }
        .put_on_screen(&mut commands);
    }
}

fn take_turns(mut local: ResMut<LocalRunner>, mut table: ResMut<Table>, mut commands: Commands) {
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
