//! Mouse, touch, keys and screen readers, turned into calls of the controls' handlers.
//!
//! Window events are read in the order that they happened, so a click straight after a move lands where the pointer is.

use super::{Redraws, Stale, element::Barrier};
use crate::content::theme::Cue;
use crate::game::{GameScene, audio::Sound};
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::touch::TouchPhase;
use bevy::ui::ComputedStackIndex;
use bevy::{a11y::ActionRequest, prelude::*, window::WindowEvent};
use std::{collections::VecDeque, sync::Arc};

pub fn plugin(app: &mut App) {
    app.add_message::<ActionRequest>();
    app.init_resource::<Pointer>()
        .init_resource::<Pending>()
        .redraw_on::<Pointer>();
    app.add_systems(
        Update,
        (collect, dispatch, follow_focus)
            .chain()
            .in_set(GameScene::Input),
    );
}

pub type Handler = Arc<dyn Fn(&mut World) + Send + Sync>;
/// Gets a key and whether Ctrl or Cmd is down; returns whether it used the key.
pub type KeyHandler = Arc<dyn Fn(&mut World, &Key, bool) -> bool + Send + Sync>;
/// Gets the id of the control that a drag ended on.
pub type DragHandler = Arc<dyn Fn(&mut World, &str) + Send + Sync>;

#[derive(Component, Clone, Default)]
pub struct Control {
    pub id: String,
    pub label: String,
    pub enabled: bool,
    pub press: Option<Handler>,
    pub hotkeys: Vec<Key>,
    /// A drag can run between controls that both have this.
    pub drag: Option<DragHandler>,
    /// Pressed by sliding over it with the button down, and left out of the Tab order.
    pub scrubs: bool,
    /// A field gets keys while it has the focus; anything else, those that nothing took.
    pub keys: Option<KeyHandler>,
    /// The text of a field.
    pub typed: Option<String>,
    /// The state of a switch or a tab.
    pub is_on: Option<bool>,
    pub right_click: Option<Handler>,
}

impl Control {
    pub fn new(id: impl Into<String>, label: impl Into<String>) -> Control {
        Control {
            id: id.into(),
            label: label.into(),
            enabled: true,
            ..default()
        }
    }

    pub fn on_press(self, handler: impl Fn(&mut World) + Send + Sync + 'static) -> Control {
        Control {
            press: Some(Arc::new(handler)),
            ..self
        }
    }

    pub fn is_field(&self) -> bool {
        self.typed.is_some()
    }

    pub fn takes_focus(&self) -> bool {
        self.enabled && !self.scrubs && (self.press.is_some() || self.is_field())
    }
}

/// Which controls the player is pointing at, by id.
#[derive(Resource, Clone, Default, PartialEq)]
pub struct Pointer {
    pub hovered: Option<String>,
    pub pressed: Option<String>,
    pub focused: Option<String>,
}

#[derive(Resource, Default)]
pub struct Pending {
    /// How many clicks and keys have been dealt with.
    pub presses: u64,
    events: VecDeque<Input>,
    position: Vec2,
    shift: bool,
    command: bool,
}

enum Input {
    Move(Vec2),
    Down,
    Up,
    RightClick,
    Key {
        key: Key,
        shift: bool,
        command: bool,
    },
    /// A screen reader's request, and the id of the control.
    Reader(accesskit::Action, String),
}

fn collect(
    mut events: MessageReader<WindowEvent>,
    mut requests: MessageReader<ActionRequest>,
    mut pending: ResMut<Pending>,
    controls: Query<&Control>,
) {
    for event in events.read() {
        let (shift, command) = (pending.shift, pending.command);
        match event {
            WindowEvent::CursorMoved(moved) => {
                pending.events.push_back(Input::Move(moved.position))
            }
            WindowEvent::MouseButtonInput(click) => {
                match (click.button, click.state.is_pressed()) {
                    (MouseButton::Left, down) => {
                        pending
                            .events
                            .push_back(if down { Input::Down } else { Input::Up })
                    }
                    (MouseButton::Right, true) => pending.events.push_back(Input::RightClick),
                    _ => {}
                }
            }
            WindowEvent::TouchInput(touch) => {
                let button = match touch.phase {
                    TouchPhase::Started => Some(Input::Down),
                    TouchPhase::Moved => None,
                    TouchPhase::Ended | TouchPhase::Canceled => Some(Input::Up),
                };
                pending
                    .events
                    .extend([Input::Move(touch.position)].into_iter().chain(button));
            }
            WindowEvent::KeyboardInput(KeyboardInput {
                logical_key: key,
                state,
                ..
            }) => match key {
                Key::Shift => pending.shift = state.is_pressed(),
                Key::Control | Key::Super => pending.command = state.is_pressed(),
                _ if state.is_pressed() => pending.events.push_back(Input::Key {
                    key: key.clone(),
                    shift,
                    command,
                }),
                _ => {}
            },
            WindowEvent::Ime(Ime::Commit { value, .. }) => {
                pending.events.push_back(Input::Key {
                    key: Key::Character(value.into()),
                    shift: false,
                    command: false,
                });
            }
            WindowEvent::KeyboardFocusLost(_) => (pending.shift, pending.command) = (false, false),
            _ => {}
        }
    }
    pending.events.extend(requests.read().filter_map(|request| {
        let control = controls
            .get(Entity::try_from_bits(request.target_node.0)?)
            .ok()?;
        Some(Input::Reader(request.action, control.id.clone()))
    }));
}

/// Controls and barriers from the top down to the first modal, with their areas in window coordinates.
fn layers(world: &mut World) -> Vec<(Option<Control>, Rect)> {
    let factor = world
        .query::<&Window>()
        .iter(world)
        .next()
        .map_or(1.0, Window::scale_factor);
    let mut query = world.query::<(
        AnyOf<(&Control, &Barrier)>,
        &ComputedNode,
        &UiGlobalTransform,
        &ComputedStackIndex,
    )>();
    let mut found: Vec<_> = query.iter(world).collect();
    found.sort_by_key(|(.., stack)| std::cmp::Reverse(stack.0));
    let reach = found
        .iter()
        .position(|((_, barrier), ..)| *barrier == Some(&Barrier::Modal))
        .map_or(found.len(), |modal| modal + 1);
    let area = |node: &ComputedNode, transform: &UiGlobalTransform| {
        Rect::from_center_size(transform.translation / factor, node.size / factor)
    };
    found[..reach]
        .iter()
        .map(|((control, _), node, transform, _)| (control.cloned(), area(node, transform)))
        .collect()
}

/// In the order that they are drawn, which is also the Tab order.
pub fn controls_in_reach(world: &mut World) -> Vec<(Control, Rect)> {
    layers(world)
        .into_iter()
        .rev()
        .filter_map(|(control, area)| Some((control?, area)))
        .collect()
}

/// Stops after each event that does something, so that the next one meets the screen as that left it.
fn dispatch(world: &mut World) {
    while let Some(input) = world.resource_mut::<Pending>().events.pop_front() {
        world.resource_mut::<Pending>().presses +=
            u64::from(matches!(input, Input::Up | Input::Key { .. }));
        let mut pointer = world.resource::<Pointer>().clone();
        let focused_before = pointer.focused.clone();
        let acted = match input {
            Input::Key {
                key,
                shift,
                command,
            } => on_key(world, &mut pointer, &key, shift, command),
            Input::Reader(accesskit::Action::Click, id) => controls_in_reach(world)
                .iter()
                .any(|(control, _)| control.id == id && press(world, control)),
            Input::Reader(action, id) => {
                pointer.focused = (action == accesskit::Action::Focus)
                    .then_some(id)
                    .or(pointer.focused);
                false
            }
            pointing => on_pointer(world, &mut pointer, &pointing),
        };
        // A handler may have moved the focus itself.
        if world.resource::<Pointer>().focused != focused_before {
            pointer
                .focused
                .clone_from(&world.resource::<Pointer>().focused);
        }
        world.resource_mut::<Pointer>().set_if_neq(pointer);
        if acted {
            world.resource_mut::<Stale>().0 = true;
            // A change of screen shows at once, not a frame later.
            return world.run_schedule(StateTransition);
        }
    }
}

fn press(world: &mut World, control: &Control) -> bool {
    let Some(handler) = control.press.as_ref().filter(|_| control.enabled) else {
        return false;
    };
    world.write_message(Sound(if control.drag.is_some() || control.scrubs {
        Cue::Select
    } else {
        Cue::Click
    }));
    handler(world);
    true
}

fn on_pointer(world: &mut World, pointer: &mut Pointer, input: &Input) -> bool {
    if let Input::Move(position) = input {
        world.resource_mut::<Pending>().position = *position;
    }
    let (position, layers) = (world.resource::<Pending>().position, layers(world));
    let named = |id: &Option<String>| {
        layers
            .iter()
            .filter_map(|layer| layer.0.as_ref())
            .find(|control| Some(&control.id) == id.as_ref())
    };
    let under = layers
        .iter()
        .find(|layer| layer.1.contains(position))
        .and_then(|layer| layer.0.as_ref());
    let held = named(&pointer.pressed);
    let hovered_before = pointer.hovered.clone();
    // A drag that runs off the end of the cards keeps the last card that it crossed.
    if held.is_none_or(|held| held.drag.is_none())
        || under.is_some_and(|under| under.drag.is_some())
    {
        pointer.hovered = under.map(|control| control.id.clone());
    }
    match input {
        Input::Down => {
            pointer.pressed.clone_from(&pointer.hovered);
            pointer.focused = under
                .filter(|control| control.is_field())
                .map(|control| control.id.clone());
            under.is_some_and(|control| control.scrubs && press(world, control))
        }
        Input::Up => match (named(&pointer.pressed.take()), &pointer.hovered) {
            (Some(held), Some(end)) if held.id == *end => !held.scrubs && press(world, held),
            (
                Some(Control {
                    drag: Some(drag),
                    enabled: true,
                    ..
                }),
                Some(end),
            ) => {
                world.write_message(Sound(Cue::Select));
                drag(world, end);
                true
            }
            _ => false,
        },
        Input::RightClick => layers
            .iter()
            .find_map(|layer| layer.0.as_ref()?.right_click.as_ref())
            .map(|handler| handler(world))
            .is_some(),
        _ => {
            let scrubbing =
                held.is_some_and(|held| held.scrubs) && pointer.hovered != hovered_before;
            under.is_some_and(|control| scrubbing && control.scrubs && press(world, control))
        }
    }
}

fn on_key(world: &mut World, pointer: &mut Pointer, key: &Key, shift: bool, command: bool) -> bool {
    let controls = controls_in_reach(world);
    let stops: Vec<&(Control, Rect)> = controls
        .iter()
        .filter(|(control, _)| control.takes_focus())
        .collect();
    let focus = stops
        .iter()
        .position(|(control, _)| Some(&control.id) == pointer.focused.as_ref());
    let focused = focus.map(|index| &stops[index].0);
    let offer = |world: &mut World, control: &Control| {
        control
            .keys
            .as_ref()
            .is_some_and(|handler| handler(world, key, command))
    };
    if focused.is_some_and(|control| control.is_field() && offer(world, control)) {
        return true;
    }
    // On a card, Space selects and Enter goes on to the screen's main button.
    let activates =
        |control: &&Control| *key == Key::Space || *key == Key::Enter && control.drag.is_none();
    if focused
        .filter(activates)
        .is_some_and(|control| press(world, control))
    {
        return true;
    }
    let plain = if let Key::Character(text) = key {
        Key::Character(text.to_lowercase().into())
    } else {
        key.clone()
    };
    let direction = [
        (Key::ArrowLeft, Vec2::NEG_X),
        (Key::ArrowRight, Vec2::X),
        (Key::ArrowUp, Vec2::NEG_Y),
        (Key::ArrowDown, Vec2::Y),
    ];
    let direction = direction
        .into_iter()
        .find(|arrow| arrow.0 == *key)
        .map(|arrow| arrow.1);
    let hotkey =
        |(control, _): &(Control, Rect)| control.hotkeys.contains(&plain) && press(world, control);
    if !command && (direction.is_none() || focus.is_none()) && controls.iter().rev().any(hotkey) {
        return true;
    }
    let next = match (focus, direction) {
        (Some(from), Some(direction)) => nearest_towards(&stops, from, direction),
        (Some(from), None) if *key == Key::Tab => {
            Some((from + if shift { stops.len() - 1 } else { 1 }) % stops.len())
        }
        (None, _) if *key == Key::Tab || direction.is_some() => Some(
            stops
                .iter()
                .position(|stop| stop.0.hotkeys.contains(&Key::Enter))
                .unwrap_or(0),
        ),
        _ => {
            let taken = controls
                .iter()
                .rev()
                .any(|(control, _)| !control.is_field() && offer(world, control));
            pointer.focused.take_if(|_| taken);
            return taken;
        }
    };
    if let Some(stop) = next.and_then(|index| stops.get(index)) {
        pointer.focused = Some(stop.0.id.clone());
    }
    false
}

fn nearest_towards(stops: &[&(Control, Rect)], from: usize, direction: Vec2) -> Option<usize> {
    let cost = |index: usize| {
        let offset = stops[index].1.center() - stops[from].1.center();
        (offset.dot(direction) > 4.0).then(|| {
            (
                offset.dot(direction) + 2.5 * offset.perp_dot(direction).abs(),
                index,
            )
        })
    };
    (0..stops.len())
        .filter_map(cost)
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|nearest| nearest.1)
}

/// Lets an input method in only for fields.
fn follow_focus(pointer: Res<Pointer>, controls: Query<&Control>, mut window: Single<&mut Window>) {
    let typing = controls
        .iter()
        .any(|control| control.is_field() && Some(&control.id) == pointer.focused.as_ref());
    if window.ime_enabled != typing {
        window.ime_enabled = typing;
    }
}
