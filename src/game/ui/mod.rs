//! One small set of widgets for all screens.
//!
//! A screen is a function from the world to a tree of [`El`]. When a watched resource changes, the tree is built again
//! and `mount` edits the entities to match, so a new theme, language or window size needs no code in any screen.

mod atlases;
mod cards;
mod element;
mod field;
mod input;
mod media;
mod motion;
mod mount;
mod speech;
mod widgets;

pub use cards::{CARD_HEIGHT, Face};
pub use element::{El, column, icon, picture, row};
pub use field::Field;
pub use input::{Control, Pending, Pointer, controls_in_reach};
pub use motion::Pose;
pub use widgets::{Button, wrapped_step};
#[cfg(test)]
pub use {
    element::Barrier,
    mount::ScreenRoot,
    speech::{Spoken, reader_tree},
};

use super::{GameScene, look::Look, mods::Loaded, storage::Prefs};
use crate::content::theme::Colours;
use crate::content::{Theme, Words};
use bevy::prelude::*;

/// Every screen is laid out for a canvas at least this large, which is then scaled to the window.
pub const STAGE: Vec2 = Vec2::new(1280.0, 720.0);

pub fn plugin(app: &mut App) {
    app.init_resource::<Stale>()
        .init_resource::<Canvas>()
        .redraw_on::<Canvas>()
        .redraw_on::<UiScale>();
    app.add_plugins((
        atlases::plugin,
        input::plugin,
        mount::plugin,
        motion::plugin,
        speech::plugin,
    ));
    app.add_systems(Update, fit_canvas.in_set(GameScene::Load));
    app.insert_resource(ClearColor(Color::BLACK))
        .world_mut()
        .spawn((Name::new("camera"), Camera2d, Msaa::Off));
}

/// Whether the screen has to be built again.
#[derive(Resource, Default)]
pub struct Stale(pub bool);

pub trait Redraws {
    fn redraw_on<R: Resource>(&mut self) -> &mut Self;
}

impl Redraws for App {
    fn redraw_on<R: Resource>(&mut self) -> &mut App {
        let mark =
            (|mut stale: ResMut<Stale>| stale.0 = true).run_if(resource_exists_and_changed::<R>);
        self.add_systems(Update, mark.in_set(GameScene::Layout).before(mount::redraw))
    }
}

#[derive(Resource, Default, PartialEq)]
struct Canvas(Vec2);

fn fit_canvas(
    window: Single<&Window>,
    prefs: Res<Prefs>,
    mut scale: ResMut<UiScale>,
    mut canvas: ResMut<Canvas>,
) {
    // Each font size needs an atlas, so the scale moves in steps.
    let fit = (window.size() / STAGE).min_element() * f32::from(prefs.interface_scale) / 100.0;
    let stepped = ((fit * 16.0 + 1e-3).floor() / 16.0).max(0.25);
    if scale.0 != stepped {
        scale.0 = stepped;
    }
    canvas.set_if_neq(Canvas((window.size() / stepped).max(STAGE)));
}

/// What a screen is drawn from.
#[derive(Clone, Copy)]
pub struct Ui<'w> {
    pub world: &'w World,
    pub size: Vec2,
    pub theme: &'w Theme,
    pub colours: &'w Colours,
    pub words: &'w Words,
    pub content: &'w Loaded,
    pub prefs: &'w Prefs,
}

impl<'w> Ui<'w> {
    fn new(world: &'w World) -> Self {
        let Look { theme, words, .. } = world.resource();
        Ui {
            world,
            size: world.resource::<Canvas>().0,
            theme,
            colours: &theme.colours,
            words,
            content: world.resource(),
            prefs: world.resource(),
        }
    }

    pub fn get<R: Resource>(&self) -> &'w R {
        self.world.resource()
    }

    pub fn say(&self, key: &str) -> String {
        self.words.get(key)
    }
}

/// For handlers, which have the world but no [`Ui`].
pub fn words(world: &World) -> &Words {
    &world.resource::<Look>().words
}

/// A handler that edits one resource.
pub fn edit<R: Resource<Mutability = bevy::ecs::component::Mutable>>(
    change: impl Fn(&mut R) + Send + Sync + 'static,
) -> impl Fn(&mut World) + Send + Sync + 'static {
    move |world| change(&mut world.resource_mut::<R>())
}
