//! Plays a sheet of frames once, in the time that the theme gives an effect.

use super::media::{Media, cell};
use bevy::prelude::*;
use content::Blob;
use shell::{Clock, GameScene, Look};
use std::sync::Arc;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, turn_pages.in_set(GameScene::Animate));
}

#[derive(Component)]
pub struct Flipbook {
    pub sheet: Arc<Blob>,
    pub began: f64,
}

fn turn_pages(
    mut books: Query<(&Flipbook, &mut ImageNode)>,
    media: Res<Media>,
    look: Res<Look>,
    clock: Res<Clock>,
) {
    for (book, mut image) in &mut books {
        let (Some((grid, last)), Some(size)) = (book.sheet.cell, media.size_of(&book.sheet)) else {
            continue;
        };
        let share = (clock.now - book.began) as f32 / look.timings.effect.0.max(f32::EPSILON);
        let frame = (share * (last + 1) as f32) as u32;
        image.rect = Some(cell(size, grid, frame.min(last)));
        if frame < last {
            clock.stay_awake();
        }
    }
}
