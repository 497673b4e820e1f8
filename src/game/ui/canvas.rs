//! The camera, and the scaling of every screen to the window.

use bevy::{prelude::*, ui::picking_backend::UiPickingCamera};
use shell::{GameScene, Minimised, Prefs};

/// Every screen is laid out for a canvas at least this large, which is then scaled to the window.
pub const STAGE: Vec2 = Vec2::new(1280.0, 720.0);
/// Each font size needs an atlas, so the scale moves in steps.
const SCALE_STEP: f32 = 1.0 / 16.0;
const SMALLEST_SCALE: f32 = 0.25;

pub fn plugin(app: &mut App) {
    let can_be_seen = resource_equals(Minimised(false));
    app.insert_resource(Canvas(STAGE))
        .insert_resource(ClearColor(Color::BLACK))
        .add_systems(Update, fit.run_if(can_be_seen).in_set(GameScene::Load));
    let camera = (Name::new("camera"), Camera2d, Msaa::Off, UiPickingCamera);
    app.world_mut().spawn(camera);
}

/// The window's size in the units that screens are laid out in.
#[derive(Resource, PartialEq)]
pub struct Canvas(pub Vec2);

fn fit(
    window: Single<&Window>,
    prefs: Res<Prefs>,
    mut scale: ResMut<UiScale>,
    mut canvas: ResMut<Canvas>,
) {
    let wanted = (window.size() / STAGE).min_element() * f32::from(prefs.interface_scale) / 100.0;
    // The nudge keeps an exact fit from being rounded down a step.
    let steps = (wanted / SCALE_STEP + 1e-3).floor();
    let stepped = (steps * SCALE_STEP).max(SMALLEST_SCALE);
    if scale.0 != stepped {
        scale.0 = stepped;
    }
    canvas.set_if_neq(Canvas((window.size() / stepped).max(STAGE)));
}
