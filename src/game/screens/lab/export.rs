//! Taking things out of the Lab: a picture of it, or its order of stages as a bot.

use super::state::Lab;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use content::{say, starter};
use record::now_in_milliseconds;
use shell::{Clock, Look, Prefs, Storage, Toast};
use std::path::Path;

const LAB_MOD: &str = "split-lab";

pub fn plugin(app: &mut App) {
    // A picture takes a few frames to come back from the graphics card.
    let wait_for_picture =
        (|clock: Res<Clock>| clock.stay_awake()).run_if(any_with_component::<Screenshot>);
    app.add_observer(save_picture)
        .add_observer(save_bot)
        .add_systems(Update, wait_for_picture);
}

#[derive(Event, Clone)]
pub struct SavePicture;

#[derive(Event, Clone)]
pub struct SaveBot;

fn save_picture(
    _: On<SavePicture>,
    lab: Single<&Lab>,
    storage: Res<Storage>,
    mut commands: Commands,
) {
    let name = format!("pictures/split-{}-{}.png", lab.hand, now_in_milliseconds());
    let path = storage.folder.join(name);
    let write = move |captured: On<ScreenshotCaptured>, look: Res<Look>, mut commands: Commands| {
        commands.trigger(Toast(match write_png(&captured.image, &path) {
            Ok(()) => say!(look.words, "lab.picture-saved", file = path.display()),
            Err(error) => error.to_string(),
        }));
    };
    commands.spawn(Screenshot::primary_window()).observe(write);
}

fn write_png(image: &Image, path: &Path) -> anyhow::Result<()> {
    let mut png = std::io::Cursor::new(Vec::new());
    let pixels = image.clone().try_into_dynamic()?.into_rgb8();
    pixels.write_to(&mut png, image::ImageFormat::Png)?;
    Ok(support::disk::write_atomically(path, png.get_ref())?)
}

fn save_bot(
    _: On<SaveBot>,
    lab: Single<&Lab>,
    storage: Res<Storage>,
    look: Res<Look>,
    mut prefs: ResMut<Prefs>,
    mut commands: Commands,
) {
    let saved = starter::save_split_bot(&storage.mods_folder.join(LAB_MOD), &lab.stages);
    if saved.is_ok() && !prefs.mods.iter().any(|name| name == LAB_MOD) {
        prefs.mods.push(LAB_MOD.into());
    }
    commands.trigger(Toast(match saved {
        Ok(id) => say!(look.words, "lab.bot-saved", id = id),
        Err(error) => error.to_string(),
    }));
}
