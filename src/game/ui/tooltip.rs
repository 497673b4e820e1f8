//! The label of an icon button, shown while it is pointed at or has the focus.

use super::control::Control;
use super::element::El;
use super::layers::{AddViews, Layer};
use super::view::{DrawViews, Ui};
use bevy::{input_focus::InputFocus, picking::hover::Hovered, prelude::*};
use shell::GameScene;

const GAP: f32 = 6.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Tooltip>()
        .add_view(Layer::TOOLTIP, view)
        .add_systems(Update, find.before(DrawViews).in_set(GameScene::Layout));
}

/// The words, and the area of their control.
#[derive(Resource, Default, PartialEq)]
struct Tooltip(Option<(String, Rect)>);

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
            let scale = node.inverse_scale_factor;
            let area = Rect::from_center_size(transform.translation * scale, node.size * scale);
            (control.has_tip && control.enabled && is_pointed_at)
                .then(|| (control.label.clone(), area))
        });
    tooltip.set_if_neq(Tooltip(tip));
}

fn view(ui: &Ui) -> Option<El> {
    let (words, area) = ui.get::<Tooltip>().0.as_ref()?;
    let tip = ui.plate(ui.small(words).one_line()).fill(ui.colours.panel);
    let mut tip = tip.at(area.min.x, area.max.y + GAP);
    // Lower down it would cover the hand, or leave the window.
    if area.center().y > ui.size.y / 2.0 {
        let above = px(ui.size.y - area.min.y + GAP);
        tip = tip.style(|node| (node.top, node.bottom) = (auto(), above));
    }
    // A screen reader has these words already, as the control's name.
    Some(tip.spoken(String::new()))
}
