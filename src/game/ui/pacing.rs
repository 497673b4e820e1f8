//! Hands the window's input to Bevy one act at a time.
//!
//! Bevy takes all of a frame's events against one screen and one pointer position, and gives a
//! release to what was under the pointer a frame earlier. So a quick click would be lost, and a
//! quick second key would meet a screen that the first has already changed.

use super::modifiers::{self, HeldModifiers};
use bevy::ecs::message::{MessageCursor, MessageUpdateSystems};
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::touch::TouchPhase;
use bevy::winit::RawWinitWindowEvent;
use bevy::{picking::PickingSystems, prelude::*, time::TimeSystems, window::WindowEvent};
use shell::{Clock, GameScene};
use std::collections::VecDeque;

pub fn plugin(app: &mut App) {
    let pace = (hold_back, let_through)
        .chain()
        .after(MessageUpdateSystems)
        .after(TimeSystems)
        .before(PickingSystems::Input);
    app.init_resource::<InputQueue>()
        .add_message::<RawWinitWindowEvent>()
        .add_systems(First, pace)
        .add_systems(Update, report.in_set(GameScene::Input));
}

#[derive(Resource, Default)]
pub struct InputQueue {
    /// How many clicks and keys have been let through.
    pub presses: u64,
    waiting: VecDeque<WindowEvent>,
    seen: MessageCursor<WindowEvent>,
    acted: bool,
    right_clicked: bool,
}

impl InputQueue {
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Whether this frame has no press, and none is waiting.
    pub fn is_quiet(&self) -> bool {
        self.is_empty() && !self.acted
    }
}

/// Anywhere in the window. It never presses a control, as it would if Bevy's buttons saw it.
#[derive(Event, Clone)]
pub struct RightClicked;

#[derive(Clone, Copy, PartialEq)]
enum Act {
    Move,
    Down,
    Up,
    Key,
    Nothing,
}

fn act_of(event: &WindowEvent) -> Act {
    match event {
        WindowEvent::CursorMoved(_) => Act::Move,
        WindowEvent::MouseButtonInput(click) if click.state.is_pressed() => Act::Down,
        WindowEvent::MouseButtonInput(_) => Act::Up,
        WindowEvent::TouchInput(touch) => match touch.phase {
            TouchPhase::Started => Act::Down,
            TouchPhase::Moved => Act::Move,
            TouchPhase::Ended | TouchPhase::Canceled => Act::Up,
        },
        WindowEvent::KeyboardInput(key) if key.state.is_pressed() => match key.logical_key {
            Key::Shift | Key::Control | Key::Alt | Key::Super => Act::Nothing,
            _ => Act::Key,
        },
        _ => Act::Nothing,
    }
}

fn hold_back(
    mut queue: ResMut<InputQueue>,
    mut events: ResMut<Messages<WindowEvent>>,
    mut keys: ResMut<Messages<KeyboardInput>>,
    mut from_system: MessageReader<RawWinitWindowEvent>,
    mut held: Local<HeldModifiers>,
) {
    let InputQueue { waiting, seen, .. } = &mut *queue;
    let arrived: Vec<WindowEvent> = seen.read(&events).cloned().collect();
    waiting.extend(held.missed_releases(&arrived, modifiers::reported(&mut from_system)));
    for event in arrived {
        // When frames are slow, a held key must not build a backlog that outlasts it.
        let is_repeat = matches!(&event, WindowEvent::KeyboardInput(key) if key.repeat);
        if !(is_repeat && waiting.iter().any(|it| act_of(it) == Act::Key)) {
            waiting.push_back(event);
        }
    }
    events.clear();
    keys.clear();
}

fn let_through(
    mut queue: ResMut<InputQueue>,
    mut events: ResMut<Messages<WindowEvent>>,
    mut keys: ResMut<Messages<KeyboardInput>>,
) {
    let mut moved = false;
    while let Some(event) = queue
        .waiting
        .pop_front_if(|it| !(moved && act_of(it) == Act::Up))
    {
        let act = act_of(&event);
        match &event {
            WindowEvent::KeyboardInput(key) => _ = keys.write(key.clone()),
            WindowEvent::MouseButtonInput(click) if click.button != MouseButton::Left => {
                queue.right_clicked |= click.button == MouseButton::Right && act == Act::Down;
                continue;
            }
            _ => {}
        }
        events.write(event);
        moved |= act == Act::Move;
        queue.presses += u64::from(matches!(act, Act::Up | Act::Key));
        if matches!(act, Act::Down | Act::Up | Act::Key) {
            queue.acted = true;
            break;
        }
    }
    queue.seen.clear(&events);
}

fn report(mut queue: ResMut<InputQueue>, clock: Res<Clock>, mut commands: Commands) {
    if std::mem::take(&mut queue.acted) || !queue.is_empty() {
        clock.stay_awake();
    }
    if std::mem::take(&mut queue.right_clicked) {
        commands.trigger(RightClicked);
    }
}
