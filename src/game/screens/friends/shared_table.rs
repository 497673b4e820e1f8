//! The shared table as a mode: sitting down at it, leaving it, and the way back from other screens.

use bevy::prelude::*;
use content::Words;
use shell::{Friends, GameScene, GoTo, LeaveTable, LinkStatus, Screen, SharedNews};
use std::sync::Arc;
use table::{Mode, Offers, SitWithFriends, Table};
use ui::{AddViews, Button, Confirm, El, Intent, Layer, Ui, icon, row};

const OVER_EVERY_SCREEN: Layer = Layer(30);

pub fn plugin(app: &mut App) {
    app.add_observer(follow_host)
        .add_observer(go_back)
        .add_view(OVER_EVERY_SCREEN, way_back)
        .add_systems(Update, tidy_up.in_set(GameScene::Load));
}

struct SharedTable;

impl Mode for SharedTable {
    fn offers(&self) -> Offers {
        Offers::MATCH
    }

    fn way_out(&self, ui: &Ui) -> Button {
        leave_button(ui)
    }

    fn another_match(&self) -> Intent {
        LeaveTable(Screen::Friends).into()
    }
}

/// An intent that closes the table, which asks first if others are at it.
pub fn minding_guests(friends: &Friends, words: &Words, then: impl Into<Intent>) -> Intent {
    let Some(table) = friends.table.as_ref().filter(|_| friends.has_guests()) else {
        return then.into();
    };
    Intent::from(Confirm {
        title: "friends.leave",
        question: words.get(if table.play.is_some() {
            "friends.leave-match"
        } else {
            "friends.leave-lobby"
        }),
        safe_answer: "friends.stay",
        risky_answer: "friends.close-table",
        then: then.into(),
    })
}

pub fn leave_button(ui: &Ui) -> Button {
    ui.button("friends.leave").sends(minding_guests(
        ui.get(),
        ui.words,
        LeaveTable(Screen::Title),
    ))
}

#[derive(Event, Clone)]
struct BackToTheTable;

fn go_back(_: On<BackToTheTable>, friends: Res<Friends>, mut commands: Commands) {
    match friends.table.as_ref().map(|table| &table.play) {
        Some(Some(_)) => commands.trigger(SitWithFriends(Arc::new(SharedTable))),
        Some(None) => commands.trigger(GoTo(Screen::Lobby)),
        None => {}
    }
}

/// It takes the player on only from where they are waiting for it.
fn follow_host(
    news: On<SharedNews>,
    friends: Res<Friends>,
    screen: Res<State<Screen>>,
    mut commands: Commands,
) {
    let has_begun = friends
        .table
        .as_ref()
        .is_some_and(|table| table.play.is_some());
    if *news == SharedNews::Seated || *screen == Screen::Lobby && has_begun {
        commands.trigger(BackToTheTable);
    }
}

fn is_on_screen(screen: Screen, table: impl FnOnce() -> bool) -> bool {
    screen == Screen::Lobby || matches!(screen, Screen::Table | Screen::ZjhTable) && table()
}

/// Takes the player off a table that has gone, and lets go of one that is no longer wanted.
fn tidy_up(
    friends: Res<Friends>,
    table: Option<Res<Table>>,
    (screen, next): (Res<State<Screen>>, Res<NextState<Screen>>),
    mut commands: Commands,
) {
    if !matches!(*next, NextState::Unchanged) {
        return;
    }
    let is_trying = matches!(
        friends.status,
        LinkStatus::Connecting | LinkStatus::Reconnecting
    );
    match &friends.table {
        None if is_on_screen(**screen, || table.is_some_and(|it| it.is_shared)) => {
            commands.trigger(GoTo(Screen::Friends))
        }
        None if is_trying && *screen != Screen::Friends => commands.trigger(LeaveTable(**screen)),
        Some(table) if matches!(**screen, Screen::Title | Screen::Friends) && table.is_over() => {
            commands.trigger(LeaveTable(**screen));
        }
        _ => {}
    }
}

fn way_back(ui: &Ui) -> Option<El> {
    let table = ui
        .get::<Friends>()
        .table
        .as_ref()
        .filter(|table| !table.is_over())?;
    if is_on_screen(**ui.get::<State<Screen>>(), || ui.get::<Table>().is_shared) {
        return None;
    }
    let seen = table.play.as_ref().map(|play| &play.seen);
    let are_others_ready = table
        .people
        .iter()
        .all(|it| it.is_ready != (it.id == table.you));
    let news = ui.say(match seen {
        Some(seen) if seen.is_asked() => "friends.your-turn",
        Some(seen) if !seen.has_ended() => "friends.round-begun",
        _ if are_others_ready && table.people.len() > 1 => "friends.others-ready",
        _ => "friends.still-seated",
    });
    let line = row().gap(10.0).children([
        icon("people", 20.0).colour(ui.colours.accent),
        ui.small(&news).one_line().announced(news),
        ui.button("friends.back-to-table")
            .small()
            .gold()
            .sends(BackToTheTable)
            .finish(ui),
    ]);
    Some(
        ui.panel(line)
            .pad(12.0, 4.0)
            .solid()
            .centred_at(Vec2::new(ui.size.x / 2.0, 26.0)),
    )
}
