//! The label of an icon button, shown while it is pointed at or has the focus.

use super::control::Control;
use super::element::El;
use super::layers::{AddViews, Layer};
use super::view::{DrawViews, Ui};
use crate::game::shell::GameScene;
use bevy::{input_focus::InputFocus, picking::hover::Hovered, prelude::*};

const GAP: f32 = 6.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Tooltip>()
        .add_view(Layer::TOOLTIP, view)
        .add_systems(Update, find.before(DrawViews).in_set(GameScene::Layout));
}

/// The words, and their top left corner.
#[derive(Resource, Default, PartialEq)]
struct Tooltip(Option<(String, Vec2)>);

fn find(
    controls: Query<(
        Entity,
        &Control,
        &Hovered,
        &ComputedNode,
        &UiGlobalTransform,
    )>,
    focus: Res<InputFocus>,
    mut tooltip: ResMut<Tooltip>,
) {
    let tip = controls
        .iter()
        .find_map(|(entity, control, hovered, node, transform)| {
            let is_pointed_at = hovered.get() || focus.get() == Some(entity);
            let corner = transform.translation + node.size * Vec2::new(-0.5, 0.5);
            (control.has_tip && control.enabled && is_pointed_at)
                .then(|| (control.label.clone(), corner * node.inverse_scale_factor))
        });
    tooltip.set_if_neq(Tooltip(tip));
}

fn view(ui: &Ui) -> Option<El> {
    let (words, corner) = ui.get::<Tooltip>().0.as_ref()?;
    let tip = ui.plate(ui.small(words).one_line()).fill(ui.colours.panel);
    // A screen reader has these words already, as the control's name.
    Some(tip.at(corner.x, corner.y + GAP).spoken(String::new()))
}
