//! What the pointer does beyond Bevy's buttons: sweeps across cards, sliding over a surface, and
//! the shade of a control that is pointed at.

use super::control::{Control, ControlKind, PressControl, ReadInput};
use super::parts::Shades;
use super::view::DrawViews;
use bevy::picking::hover::Hovered;
use bevy::picking::pointer::{PointerAction, PointerInput};
use bevy::prelude::*;
use bevy::ui::{Pressed, picking_backend::UiPickingSettings};
use content::theme::Cue;
use shell::{GameScene, Sound};

/// How far up a card has to be dragged to be played.
const FLING: f32 = 60.0;

pub fn plugin(app: &mut App) {
    // Only controls, barriers and scrolling lists are pickable, so other boxes swallow no clicks.
    app.insert_resource(UiPickingSettings {
        require_markers: true,
    })
    .init_resource::<Sweep>()
    .add_systems(Update, (sweep_cards, slide).in_set(ReadInput))
    .add_systems(
        Update,
        (shade, shade_skins)
            .after(DrawViews)
            .in_set(GameScene::Layout),
    );
}

/// The first and the latest card of a drag in progress.
#[derive(Resource, Default, PartialEq)]
pub struct Sweep(pub Option<(Entity, Entity)>);

/// A drag from one card to another has ended.
#[derive(Event, Clone)]
pub struct Swept(pub Entity, pub Entity);

/// A card has been dragged up and let go.
#[derive(Event, Clone)]
pub struct Flung(pub Entity);

fn lets_go(input: &PointerInput) -> bool {
    matches!(
        input.action,
        PointerAction::Release(_) | PointerAction::Cancel
    )
}

#[derive(bevy::ecs::system::SystemParam)]
struct PointerEvents<'w, 's> {
    presses: MessageReader<'w, 's, Pointer<Press>>,
    entries: MessageReader<'w, 's, Pointer<Over>>,
    inputs: MessageReader<'w, 's, PointerInput>,
    scale: Res<'w, UiScale>,
    pressed_at: Local<'s, Vec2>,
}

/// What the pointer did in this frame.
struct Gesture {
    pressed: Option<Entity>,
    entered: Option<Entity>,
    let_go: bool,
    /// From the press to the release, in the units of the layout.
    dragged: Vec2,
}

impl PointerEvents<'_, '_> {
    fn on(&mut self, matters: impl Fn(&Entity) -> bool) -> Gesture {
        let mut released_at = None;
        for input in self.inputs.read() {
            let at = input.location.position / self.scale.0;
            if lets_go(input) {
                released_at = Some(at);
            } else if matches!(input.action, PointerAction::Press(_)) {
                *self.pressed_at = at;
            }
        }
        Gesture {
            pressed: self
                .presses
                .read()
                .map(|it| it.entity)
                .filter(&matters)
                .last(),
            entered: self
                .entries
                .read()
                .map(|it| it.entity)
                .filter(&matters)
                .last(),
            let_go: released_at.is_some(),
            dragged: released_at.map_or(Vec2::ZERO, |at| at - *self.pressed_at),
        }
    }
}

fn sweep_cards(
    mut events: PointerEvents,
    controls: Query<&Control>,
    mut sweep: ResMut<Sweep>,
    mut presses: MessageWriter<PressControl>,
    mut sounds: MessageWriter<Sound>,
    mut commands: Commands,
) {
    let gesture = events.on(|&entity| {
        controls
            .get(entity)
            .is_ok_and(|it| matches!(it.kind, ControlKind::Card))
    });
    // A drag that runs off the end of the cards keeps the last card that it crossed.
    let span = match (gesture.pressed, sweep.0) {
        (Some(card), _) => Some((card, card)),
        (None, Some((first, last))) => Some((first, gesture.entered.unwrap_or(last))),
        (None, None) => None,
    };
    sweep.set_if_neq(Sweep(span.filter(|_| !gesture.let_go)));
    match span.filter(|_| gesture.let_go) {
        Some((first, _)) if -gesture.dragged.y > FLING.max(gesture.dragged.x.abs()) => {
            commands.trigger(Flung(first))
        }
        Some((first, last)) if first == last => _ = presses.write(PressControl(first)),
        Some((first, last)) => {
            sounds.write(Sound(Cue::Select));
            commands.trigger(Swept(first, last));
        }
        None => {}
    }
}

fn slide(
    mut events: PointerEvents,
    controls: Query<&Control>,
    mut is_sliding: Local<bool>,
    mut presses: MessageWriter<PressControl>,
) {
    let gesture = events.on(|&entity| {
        controls
            .get(entity)
            .is_ok_and(|it| matches!(it.kind, ControlKind::Surface))
    });
    let reached = gesture.pressed.or(gesture.entered.filter(|_| *is_sliding));
    presses.write_batch(reached.map(PressControl));
    *is_sliding = (*is_sliding || gesture.pressed.is_some()) && !gesture.let_go;
}

/// The same for a button that is an image.
fn shade_skins(mut controls: Query<(&Hovered, Has<Pressed>, &mut ImageNode), With<Shades>>) {
    for (hovered, is_pressed, mut image) in &mut controls {
        let light = match (is_pressed, hovered.get()) {
            (true, _) => 0.6,
            (false, true) => 1.5,
            (false, false) => 1.0,
        };
        let wanted = Color::linear_rgba(light, light, light, image.color.alpha());
        if image.color != wanted {
            image.color = wanted;
        }
    }
}

/// No view is drawn again for a hover: only the gradient of the control changes.
fn shade(mut controls: Query<(&Shades, &Hovered, Has<Pressed>, &mut BackgroundGradient)>) {
    for (shades, hovered, is_pressed, mut gradient) in &mut controls {
        let wanted = match (is_pressed, hovered.get()) {
            (true, _) => &shades.pressed,
            (false, true) => &shades.hovered,
            (false, false) => &shades.at_rest,
        };
        if gradient.0.first() != Some(wanted) {
            gradient.0 = vec![wanted.clone()];
        }
    }
}
