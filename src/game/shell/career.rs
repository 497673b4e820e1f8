//! The player's career: the ladder, the daily deals, the campaign and the drills.

use super::storage::TookOver;
use super::{schedule::GameScene, storage::Storage};
use bevy::prelude::*;
use chrono::NaiveDate;
use record::career::Career;

pub fn plugin(app: &mut App) {
    let career = app.world().resource::<Storage>().settled().career();
    let has_news = resource_changed::<PlayerCareer>.and_then(not(resource_added::<PlayerCareer>));
    app.insert_resource(PlayerCareer(career))
        .add_observer(read_again)
        .add_systems(Update, save.run_if(has_news).in_set(GameScene::Animate));
}

/// Any change is saved at once.
#[derive(Resource, Deref, DerefMut)]
pub struct PlayerCareer(Career);

pub fn today() -> NaiveDate {
    chrono::Local::now().date_naive()
}

/// The local date of a time in milliseconds since 1970.
pub fn day_of(time: u64) -> Option<NaiveDate> {
    let time = chrono::DateTime::from_timestamp_millis(time.try_into().ok()?)?;
    Some(time.with_timezone(&chrono::Local).date_naive())
}

fn save(career: Res<PlayerCareer>, storage: Res<Storage>) {
    let career = career.0.clone();
    storage.save(move |store| store.save_career(&career));
}

fn read_again(_: On<TookOver>, mut career: ResMut<PlayerCareer>, storage: Res<Storage>) {
    let mut store = storage.settled();
    store.save_career(&career.0);
    career.0 = store.career();
}
