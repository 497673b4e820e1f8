//! Turns each update into what happened since the last one, and into what the views read.

use super::connection::{Table, changed_for_the_table};
use super::events::Stepped;
use super::events::{Happened, Observe, RoundBegan};
use super::observe::TableView;
use super::zjh::view::ZjhView;
use bevy::prelude::*;
use session::{Seen, Time};
use shell::GameScene;

pub fn plugin(app: &mut App) {
    app.add_message::<Happened>()
        .configure_sets(Update, Observe.in_set(GameScene::Turn))
        .add_systems(
            Update,
            follow
                .run_if(changed_for_the_table::<Table>())
                .in_set(Observe),
        );
}

/// When the round on show was dealt, and how far it has been shown.
#[derive(Resource, Default)]
pub struct Shown(Option<(Time, Seen)>);

pub fn follow(
    table: Res<Table>,
    mut shown: ResMut<Shown>,
    mut happened: MessageWriter<Happened>,
    mut commands: Commands,
) {
    let (Some(play), Some(seen)) = (&table.update().play, table.client.seen()) else {
        return;
    };
    match seen {
        Seen::Doudizhu(seen) => commands.insert_resource(TableView::new(&table, play, seen)),
        Seen::ZhaJinHua(seen) => commands.insert_resource(ZjhView::new(&table, play, seen)),
    }
    let before = shown.0.replace((play.dealt_at, seen.clone()));
    let before = before
        .filter(|before| before.0 == play.dealt_at)
        .map(|before| before.1);
    match (&before, seen) {
        (Some(Seen::Doudizhu(before)), Seen::Doudizhu(now))
            if let Some(events) = now.events_since(before) =>
        {
            happened.write_batch(events.into_iter().map(Happened));
        }
        (Some(Seen::ZhaJinHua(before)), Seen::ZhaJinHua(now))
            if let Some(steps) = now.betting.steps.strip_prefix(&before.betting.steps[..]) =>
        {
            steps
                .iter()
                .for_each(|&step| commands.trigger(Stepped(step)));
        }
        _ => commands.trigger(RoundBegan {
            has_new_cards: before.is_none(),
        }),
    }
}
