//! The table's one connection to its runner: requests go out, and updates come in.

use super::events::{Ask, Submit};
use super::mode::Mode;
use bevy::prelude::*;
use session::{Client, TableUpdate};
use shell::OpenDialog;
use shell::{Clock, Friends, Screen, SharedNews, TellHost};
use std::{any::Any, sync::Arc};

pub fn plugin(app: &mut App) {
    app.add_observer(hear_host)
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

/// A runner in this window hears the request for itself.
fn ask(intent: On<Ask>, table: Option<Res<Table>>, clock: Res<Clock>, mut commands: Commands) {
    if table.is_none_or(|table| table.is_shared) {
        commands.trigger(TellHost(intent.0.clone()));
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

pub fn at_the_table(screen: Res<State<Screen>>) -> bool {
    matches!(**screen, Screen::Table | Screen::ZjhTable)
}

/// A set's condition does not stop those of its systems, which would use up a change made away from the table.
pub fn changed_for_the_table<R: Resource>() -> impl SystemCondition<()> {
    at_the_table.and_then(resource_exists_and_changed::<R>)
}

/// A dialog pauses a game alone. Nothing on one screen stops a shared table.
pub fn is_running(dialog: Res<OpenDialog>, table: Option<Res<Table>>) -> bool {
    dialog.0.is_none() || table.is_some_and(|table| table.is_shared)
}
