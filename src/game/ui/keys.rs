//! The keyboard: hotkeys, and moving the focus with Tab and the arrows.

use super::control::{Control, ControlKind, PressControl, ReadInput};
use super::focus::RememberedFocus;
use super::reach::Reach;
use bevy::ecs::system::SystemParam;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input_focus::directional_navigation::{AutoNavigationConfig, FocusableArea};
use bevy::input_focus::tab_navigation::{NavAction, TabNavigation};
use bevy::input_focus::{InputFocus, navigator::find_best_candidate};
use bevy::{math::CompassOctant, prelude::*, text::EditableText};
use shell::{Switch, Toggle};

/// Controls nearer to each other than this along an arrow's direction stand side by side.
const SAME_LINE: f32 = 4.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, read_keys.in_set(ReadInput));
}

/// A key that no control took.
#[derive(Event, Clone)]
pub struct UnusedKey(pub Key);

enum Meaning {
    Press(Entity),
    Focus(Entity),
    FullScreen,
    Unused,
    /// One of Bevy's widgets has dealt with it, or it does nothing.
    Nothing,
}

fn read_keys(
    mut inputs: MessageReader<KeyboardInput>,
    keyboard: Keyboard,
    controls: Query<&Control>,
    mut remembered: ResMut<RememberedFocus>,
    mut presses: MessageWriter<PressControl>,
    mut commands: Commands,
) {
    for input in inputs.read().filter(|input| input.state.is_pressed()) {
        match keyboard.meaning(input) {
            Meaning::Focus(entity) => {
                remembered.0 = controls.get(entity).ok().map(|it| it.id.clone())
            }
            // A held key may move the focus, but must never run through one screen after another.
            _ if input.repeat => {}
            Meaning::Press(entity) => _ = presses.write(PressControl(entity)),
            Meaning::FullScreen => commands.trigger(Toggle(Switch::FullScreen)),
            Meaning::Unused => commands.trigger(UnusedKey(as_shortcut(input))),
            Meaning::Nothing => {}
        }
    }
}

#[derive(SystemParam)]
struct Keyboard<'w, 's> {
    held: Res<'w, ButtonInput<Key>>,
    focus: Res<'w, InputFocus>,
    reach: Reach<'w, 's>,
    tabs: TabNavigation<'w, 's>,
    fields: Query<'w, 's, &'static EditableText>,
}

impl Keyboard<'_, '_> {
    fn meaning(&self, input: &KeyboardInput) -> Meaning {
        let key = &as_shortcut(input);
        if *key == Key::F11 {
            return Meaning::FullScreen;
        }
        let controls = self.reach.controls();
        let focused = controls.iter().find(|it| Some(it.0) == self.focus.get());
        if let Some(meaning) = focused.and_then(|&(entity, it)| self.for_focused(input, entity, it))
        {
            return meaning;
        }
        if self.held.any_pressed([Key::Control, Key::Super]) {
            return Meaning::Nothing;
        }
        let direction = direction_of(key);
        let arrows_move_the_focus = direction.is_some() && focused.is_some();
        if let Some(entity) = with_hotkey(&controls, key).filter(|_| !arrows_move_the_focus) {
            return Meaning::Press(entity);
        }
        let next = match (focused, direction) {
            (Some(&(from, _)), Some(direction)) => self.nearest(&controls, from, direction),
            (Some(_), None) if *key == Key::Tab => self.next_tab_stop(),
            (None, _) if *key == Key::Tab || direction.is_some() => first_stop(&controls),
            _ => return Meaning::Unused,
        };
        next.map_or(Meaning::Nothing, Meaning::Focus)
    }

    /// `None` if the focused control leaves the key to the rest of the screen.
    fn for_focused(
        &self,
        input: &KeyboardInput,
        entity: Entity,
        control: &Control,
    ) -> Option<Meaning> {
        let key = &input.logical_key;
        match control.kind {
            ControlKind::Field { .. } => {
                let is_composing = self
                    .fields
                    .get(entity)
                    .is_ok_and(EditableText::is_composing);
                let leaves = matches!(
                    key,
                    Key::Enter | Key::Escape | Key::Tab | Key::ArrowUp | Key::ArrowDown
                );
                (is_composing || !leaves).then_some(Meaning::Nothing)
            }
            ControlKind::Button if matches!(input.key_code, KeyCode::Enter | KeyCode::Space) => {
                Some(Meaning::Nothing)
            }
            // Bevy's button does not know the keypad's Enter.
            ControlKind::Button => (*key == Key::Enter).then_some(Meaning::Press(entity)),
            ControlKind::Card => (*key == Key::Space).then_some(Meaning::Press(entity)),
            ControlKind::Surface => None,
        }
    }

    fn next_tab_stop(&self) -> Option<Entity> {
        let action = if self.held.pressed(Key::Shift) {
            NavAction::Previous
        } else {
            NavAction::Next
        };
        self.tabs.navigate(&self.focus, action).ok()
    }

    fn nearest(
        &self,
        controls: &[(Entity, &Control)],
        from: Entity,
        direction: CompassOctant,
    ) -> Option<Entity> {
        // By their centres alone, or the overlapping cards of a hand would all be equally near.
        let point = |entity: Entity| FocusableArea {
            entity,
            position: self.reach.area(entity).center(),
            size: Vec2::ONE,
        };
        let origin = point(from);
        let ahead = *Dir2::from(direction) * Vec2::new(1.0, -1.0);
        let stops = controls.iter().filter(|it| it.1.takes_focus());
        let candidates: Vec<FocusableArea> = stops
            .map(|&(entity, _)| point(entity))
            .filter(|other| (other.position - origin.position).dot(ahead) > SAME_LINE)
            .collect();
        find_best_candidate(
            &origin,
            direction,
            &candidates,
            &AutoNavigationConfig::default(),
        )
    }
}

/// An input method or another alphabet hides a key's letter, and then its place counts instead.
fn as_shortcut(input: &KeyboardInput) -> Key {
    let is_hidden = match &input.logical_key {
        Key::Character(text) => !text.is_ascii(),
        other => *other == Key::Process,
    };
    let place = format!("{:?}", input.key_code);
    match place.strip_prefix("Key").or(place.strip_prefix("Digit")) {
        Some(letter) if is_hidden => Key::Character(letter.to_lowercase().into()),
        _ => input.logical_key.clone(),
    }
}

fn direction_of(key: &Key) -> Option<CompassOctant> {
    match key {
        Key::ArrowLeft => Some(CompassOctant::West),
        Key::ArrowRight => Some(CompassOctant::East),
        Key::ArrowUp => Some(CompassOctant::North),
        Key::ArrowDown => Some(CompassOctant::South),
        _ => None,
    }
}

/// The uppermost control that has this hotkey, in either case.
fn with_hotkey(controls: &[(Entity, &Control)], key: &Key) -> Option<Entity> {
    let key = match key {
        Key::Character(text) => Key::Character(text.to_lowercase().into()),
        other => other.clone(),
    };
    let answers = |control: &Control| control.can_be_pressed() && control.hotkeys.contains(&key);
    controls.iter().rfind(|it| answers(it.1)).map(|it| it.0)
}

/// The focus starts on the gold button.
fn first_stop(controls: &[(Entity, &Control)]) -> Option<Entity> {
    let mut stops = controls.iter().filter(|it| it.1.takes_focus());
    let primary = stops.clone().find(|it| it.1.hotkeys.contains(&Key::Enter));
    primary.or(stops.next()).map(|it| it.0)
}
