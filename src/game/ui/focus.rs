//! Keeps Bevy's input focus on a control that is in reach, and draws the ring around it.

use super::control::{Control, ReadInput};
use super::reach::Reach;
use super::view::DrawViews;
use bevy::input_focus::{FocusCause, InputFocus};
use bevy::picking::pointer::{PointerAction, PointerInput};
use bevy::{prelude::*, ui_widgets::ScrollIntoView};
use shell::ToColor;
use shell::{Clock, GameScene, Look, Screen};

pub fn plugin(app: &mut App) {
    let forget_on_new_screen = forget.run_if(state_changed::<Screen>);
    let systems = (forget_on_new_screen, restore, draw_ring).chain();
    app.init_resource::<RememberedFocus>()
        .add_systems(Update, follow_clicks.in_set(ReadInput))
        .add_systems(Update, systems.after(DrawViews).in_set(GameScene::Layout));
}

/// The id of the control that has the focus, or gets it back as soon as it is in reach again: a
/// button that returns each turn, or the one that opened a dialog.
#[derive(Resource, Default)]
pub struct RememberedFocus(pub Option<String>);

fn forget(mut remembered: ResMut<RememberedFocus>) {
    remembered.0 = None;
}

/// A click focuses only a field, so that Enter stays with the gold button.
fn follow_clicks(
    mut inputs: MessageReader<PointerInput>,
    mut presses: MessageReader<Pointer<Press>>,
    controls: Query<&Control>,
    mut remembered: ResMut<RememberedFocus>,
) {
    let pressed: Vec<Entity> = presses.read().map(|press| press.entity).collect();
    let is_press = |input: &&PointerInput| matches!(input.action, PointerAction::Press(_));
    if inputs.read().filter(is_press).count() > 0 {
        let field = controls.iter_many(pressed).find(|it| it.is_field());
        remembered.0 = field.map(|field| field.id.clone());
    }
}

fn restore(reach: Reach, remembered: Res<RememberedFocus>, mut focus: ResMut<InputFocus>) {
    let wanted = remembered.0.as_ref().and_then(|id| {
        let mut controls = reach.controls().into_iter();
        let found = controls.find(|(_, control)| control.id == *id && control.takes_focus());
        found.map(|(entity, _)| entity)
    });
    match wanted {
        _ if wanted == focus.get() => {}
        Some(entity) => focus.set(entity, FocusCause::Navigated),
        None => focus.clear(),
    }
}

fn draw_ring(
    focus: Res<InputFocus>,
    look: Res<Look>,
    clock: Res<Clock>,
    mut ringed: Local<Option<Entity>>,
    mut commands: Commands,
) {
    if *ringed == focus.get() && !look.is_changed() {
        return;
    }
    if let Some(mut before) = ringed.and_then(|entity| commands.get_entity(entity).ok()) {
        before.remove::<Outline>();
    }
    *ringed = focus.get();
    if let Some(entity) = *ringed {
        let ring = Outline::new(px(3), px(2), look.theme.colours.focus.color());
        commands.entity(entity).insert(ring);
        commands.trigger(ScrollIntoView { entity });
    }
    clock.stay_awake();
}
