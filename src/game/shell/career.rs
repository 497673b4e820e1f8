//! The player's career: the ladder, the daily deals, the campaign and the drills.

use super::{schedule::GameScene, storage::Storage};
use crate::record::career::Career;
use bevy::prelude::*;
use chrono::NaiveDate;

pub fn plugin(app: &mut App) {
    let career = app.world().resource::<Storage>().settled().career();
    let has_news = resource_changed::<Achieved>.and_then(not(resource_added::<Achieved>));
    app.insert_resource(Achieved(career))
        .add_systems(Update, save.run_if(has_news).in_set(GameScene::Animate));
}

/// Any change is saved at once.
#[derive(Resource, Deref, DerefMut)]
pub struct Achieved(Career);

pub fn today() -> NaiveDate {
    chrono::Local::now().date_naive()
}

fn save(achieved: Res<Achieved>, storage: Res<Storage>) {
    let career = achieved.0.clone();
    storage.save(move |store| store.save_career(&career));
}
