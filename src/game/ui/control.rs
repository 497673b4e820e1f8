//! Controls, and the one road from any way of pressing one to its intent.

use bevy::{input::keyboard::Key, prelude::*, ui_widgets::Activate};
use content::theme::Cue;
use shell::{Clock, GameScene, Sound};
use std::sync::Arc;

const EARLY_CLICK_SECONDS: f32 = 0.3;

pub fn plugin(app: &mut App) {
    app.add_message::<PressControl>()
        .add_observer(press_activated_button)
        .add_systems(Update, time_early_clicks.in_set(GameScene::Animate))
        .configure_sets(Update, ReadInput.in_set(GameScene::Input))
        .add_systems(
            Update,
            send_intents.after(ReadInput).in_set(GameScene::Input),
        );
}

/// The systems that turn pointers, keys and screen readers into [`PressControl`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ReadInput;

/// Any event, kept until a control is pressed.
#[derive(Clone)]
pub struct Intent(Arc<dyn Fn(&mut Commands) + Send + Sync>);

impl Intent {
    pub fn send(&self, commands: &mut Commands) {
        self.0(commands);
    }
}

impl<E> From<E> for Intent
where
    E: Event + Clone,
    for<'a> E::Trigger<'a>: Default,
{
    fn from(event: E) -> Intent {
        Intent(Arc::new(move |commands| commands.trigger(event.clone())))
    }
}

#[derive(Clone, Default)]
pub enum ControlKind {
    #[default]
    Button,
    /// A card in the hand. A drag can run across several, and Enter passes over it.
    Card,
    /// Pressed by sliding over it with the button down, and left out of the Tab order.
    Surface,
    Field {
        text: String,
        /// Words may be composed with an input method. Cards and codes are typed key by key.
        takes_words: bool,
        /// Makes the intent that reports an edit.
        edited: Arc<dyn Fn(String) -> Intent + Send + Sync>,
    },
}

#[derive(Component, Clone, Default)]
pub struct Control {
    pub id: String,
    /// What a screen reader calls it.
    pub label: String,
    pub kind: ControlKind,
    pub enabled: bool,
    pub intent: Option<Intent>,
    pub hotkeys: Vec<Key>,
    /// The state of a switch or a tab.
    pub is_on: Option<bool>,
    /// Whether its label shows beside it while it is pointed at.
    pub has_tip: bool,
    /// It ignores clicks for a moment after it appears, since those were meant for what was there before.
    pub ignores_early_clicks: bool,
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

    pub fn sends(mut self, intent: impl Into<Intent>) -> Control {
        self.intent = Some(intent.into());
        self
    }

    pub fn of_kind(self, kind: ControlKind) -> Control {
        Control { kind, ..self }
    }

    pub fn enabled(self, enabled: bool) -> Control {
        Control { enabled, ..self }
    }

    pub fn hotkey(mut self, key: Key) -> Control {
        self.hotkeys.push(key);
        self
    }

    pub fn is_field(&self) -> bool {
        matches!(self.kind, ControlKind::Field { .. })
    }

    pub fn can_be_pressed(&self) -> bool {
        self.enabled && self.intent.is_some()
    }

    pub fn takes_focus(&self) -> bool {
        match self.kind {
            ControlKind::Button | ControlKind::Card => self.can_be_pressed(),
            ControlKind::Surface => false,
            ControlKind::Field { .. } => self.enabled,
        }
    }
}

#[derive(Message, Clone, Copy)]
pub struct PressControl(pub Entity);

/// When a control that ignores early clicks begins to take clicks.
#[derive(Component)]
struct Fresh(f64);

fn time_early_clicks(
    new: Query<(Entity, &Control), Added<Control>>,
    fresh: Query<(Entity, &Fresh)>,
    clock: Res<Clock>,
    mut commands: Commands,
) {
    for (entity, _) in new
        .iter()
        .filter(|(_, control)| control.ignores_early_clicks)
    {
        commands
            .entity(entity)
            .insert(Fresh(clock.after(EARLY_CLICK_SECONDS)));
    }
    for (entity, _) in fresh.iter().filter(|(_, fresh)| clock.reached(fresh.0)) {
        commands.entity(entity).remove::<Fresh>();
    }
}

/// Bevy's button widget has seen a click, or Space or Enter while it had the focus.
fn press_activated_button(
    activated: On<Activate>,
    fresh: Query<(), With<Fresh>>,
    mut presses: MessageWriter<PressControl>,
) {
    if !fresh.contains(activated.entity) {
        presses.write(PressControl(activated.entity));
    }
}

fn send_intents(
    mut presses: MessageReader<PressControl>,
    controls: Query<&Control>,
    mut sounds: MessageWriter<Sound>,
    mut commands: Commands,
) {
    // A second press in the same frame would come from a screen that the first has outdated.
    let pressed: Vec<Entity> = presses.read().map(|press| press.0).collect();
    let Some(control) = controls.iter_many(pressed).find(|it| it.can_be_pressed()) else {
        return;
    };
    sounds.write(Sound(match control.kind {
        ControlKind::Card | ControlKind::Surface => Cue::Select,
        _ => Cue::Click,
    }));
    if let Some(intent) = &control.intent {
        intent.send(&mut commands);
    }
}
