//! The table's one connection to its runner: requests go out, and updates come in.

use super::follow::{Shown, follow};
use super::local::LocalRunner;
use super::mode::Mode;
use super::overlay::Overlay;
use bevy::prelude::*;
use session::{Client, Move, Request, TableUpdate, TurnId};
use shell::{Clock, Friends, GoTo, Screen, SharedNews, TellHost};
use std::{any::Any, sync::Arc};

pub fn plugin(app: &mut App) {
    app.add_observer(sit_with_friends)
        .add_observer(hear_host)
        .add_observer(ask)
        .add_observer(submit);
}

/// It holds only what the viewer may know.
#[derive(Resource)]
pub struct Table {
    pub client: Client,
    pub mode: Arc<dyn Mode>,
    pub is_shared: bool,
}

impl Table {
    pub fn update(&self) -> &TableUpdate {
        self.client.table()
    }

    pub fn mode_as<M: Mode>(&self) -> Option<&M> {
        (&*self.mode as &dyn Any).downcast_ref()
    }

    /// Leaves whatever was on the table.
    pub(crate) fn put_on_screen(self, commands: &mut Commands) {
        let update = self.update();
        let screen = if update.options.game.is_zha_jin_hua() {
            Screen::ZjhTable
        } else {
            Screen::Table
        };
        let shown =
            update.play.as_ref().is_some_and(|play| play.sees_all) && update.seat().is_none();
        commands.insert_resource(Overlay { shown, ..default() });
        commands.insert_resource(self);
        commands.insert_resource(Shown::default());
        commands.run_system_cached(follow);
        commands.trigger(GoTo(screen));
    }
}

/// Puts the match that is shared with friends on the table.
#[derive(Event, Clone)]
pub struct SitWithFriends(pub Arc<dyn Mode>);

#[derive(Event, Clone)]
pub struct Ask(pub Request);

/// The person's move. It is dropped at any other turn.
#[derive(Event, Clone, Copy)]
pub struct Submit(pub TurnId, pub Move);

fn sit_with_friends(intent: On<SitWithFriends>, friends: Res<Friends>, mut commands: Commands) {
    if let Some(update) = friends.table.clone().filter(|update| update.play.is_some()) {
        commands.remove_resource::<LocalRunner>();
        Table {
            client: Client::new(update),
            mode: intent.0.clone(),
            is_shared: true,
        }
        .put_on_screen(&mut commands);
    }
}

fn hear_host(news: On<SharedNews>, friends: Res<Friends>, table: Option<ResMut<Table>>) {
    let Some(mut table) = table.filter(|table| table.is_shared) else {
        return;
    };
    match (*news, &friends.table) {
        (SharedNews::Undone, _) => table.client.undo(),
        (SharedNews::Table, Some(update)) if update.play.is_some() => {
            table.client.hear(update.clone())
        }
        _ => {}
    }
}

fn ask(
    intent: On<Ask>,
    local: Option<ResMut<LocalRunner>>,
    clock: Res<Clock>,
    mut commands: Commands,
) {
    match local {
        Some(mut local) => local.hear(intent.0.clone()),
        None => commands.trigger(TellHost(intent.0.clone())),
    }
    clock.stay_awake();
}

fn submit(
    intent: On<Submit>,
    mut table: ResMut<Table>,
    friends: Res<Friends>,
    mut commands: Commands,
) {
    if (!table.is_shared || friends.is_connected())
        && let Some(request) = table.client.act(intent.0, intent.1)
    {
        commands.trigger(Ask(request));
    }
}
