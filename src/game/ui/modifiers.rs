//! Lets go of a modifier whose release never came, as after a screenshot on macOS.
//! The system still says which ones are down, but Bevy does not listen.

use bevy::input::ButtonState;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::{prelude::*, window::WindowEvent, winit::RawWinitWindowEvent};
use winit::{event::WindowEvent as SystemEvent, keyboard::ModifiersState};

/// The press of each modifier that is thought to be down.
#[derive(Default)]
pub struct HeldModifiers(Vec<KeyboardInput>);

fn flag_of(key: &Key) -> Option<ModifiersState> {
    match key {
        Key::Shift => Some(ModifiersState::SHIFT),
        Key::Control => Some(ModifiersState::CONTROL),
        Key::Alt => Some(ModifiersState::ALT),
        Key::Super => Some(ModifiersState::SUPER),
        _ => None,
    }
}

/// What the system last said in this frame, if anything.
pub fn reported(events: &mut MessageReader<RawWinitWindowEvent>) -> Option<ModifiersState> {
    let states = events.read().filter_map(|raw| match raw.event {
        SystemEvent::ModifiersChanged(modifiers) => Some(modifiers.state()),
        _ => None,
    });
    states.last()
}

impl HeldModifiers {
    /// Takes a frame's events, and returns the releases that should have come before them.
    pub fn missed_releases(
        &mut self,
        events: &[WindowEvent],
        reported: Option<ModifiersState>,
    ) -> Vec<WindowEvent> {
        for event in events {
            if let WindowEvent::KeyboardInput(input) = event
                && flag_of(&input.logical_key).is_some()
            {
                self.0.retain(|held| held.logical_key != input.logical_key);
                self.0
                    .extend(input.state.is_pressed().then(|| input.clone()));
            }
        }
        let is_up = |held: &mut KeyboardInput| {
            let both = reported.zip(flag_of(&held.logical_key));
            both.is_some_and(|(down, flag)| !down.contains(flag))
        };
        let release = |press: KeyboardInput| {
            WindowEvent::KeyboardInput(KeyboardInput {
                state: ButtonState::Released,
                repeat: false,
                ..press
            })
        };
        self.0.extract_if(.., is_up).map(release).collect()
    }
}
