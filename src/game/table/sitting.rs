//! Puts a match on the table: one that is played here, or one that is shared with friends.

use super::connection::Table;
use super::follow::{Shown, follow};
use super::local::LocalRunner;
use super::mode::Mode;
use super::overlay::Overlay;
use bevy::prelude::*;
use rand::RngExt;
use record::now_in_milliseconds;
use rules::seeded_rng;
use session::{Allowed, Client, Match, Request, Update};
use shell::{Friends, GoTo, Screen, TableRng};
use std::sync::Arc;

pub fn plugin(app: &mut App) {
    app.add_observer(sit_down).add_observer(sit_with_friends);
}

/// Puts a match on the table, to be played here. With no seat of their own, the person watches.
/// A round whose `dealt_at` is 0 is dealt now.
#[derive(Event)]
pub struct SitDown {
    pub game: Match,
    pub allowed: Allowed,
    pub mode: Arc<dyn Mode>,
}

/// Puts the match that is shared with friends on the table.
#[derive(Event, Clone)]
pub struct SitWithFriends(pub Arc<dyn Mode>);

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
    let mut local = LocalRunner::new(game, intent.allowed, seeded_rng(rng.random(), 0));
    local.hear(Request::Peek(watches));
    // The runner itself is first polled with the table up, so that its first save is made.
    if let Some((_, Update::Table(update))) = local.runner.clone().poll().updates.pop() {
        commands.insert_resource(local);
        let table = Table {
            client: Client::new(*update),
            mode: intent.mode.clone(),
            is_shared: false,
        };
        put_on_screen(table, &mut commands);
    }
}

fn sit_with_friends(intent: On<SitWithFriends>, friends: Res<Friends>, mut commands: Commands) {
    if let Some(update) = friends.table.clone().filter(|update| update.play.is_some()) {
        commands.remove_resource::<LocalRunner>();
        let table = Table {
            client: Client::new(update),
            mode: intent.0.clone(),
            is_shared: true,
        };
        put_on_screen(table, &mut commands);
    }
}

/// Leaves whatever was on the table.
fn put_on_screen(table: Table, commands: &mut Commands) {
    let update = table.update();
    let screen = if update.options.game.is_zha_jin_hua() {
        Screen::ZjhTable
    } else {
        Screen::Table
    };
    let shown = update.play.as_ref().is_some_and(|play| play.sees_all) && update.seat().is_none();
    commands.insert_resource(Overlay { shown, ..default() });
    commands.insert_resource(table);
    commands.insert_resource(Shown::default());
    commands.run_system_cached(follow);
    commands.trigger(GoTo(screen));
}
