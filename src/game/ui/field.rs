//! A one-line text field. Bevy edits the text; each edit is reported as an intent.

use super::control::{Control, ControlKind, Intent, ReadInput};
use super::element::{El, row};
use super::view::Ui;
use bevy::text::{EditableText, apply_text_edits};
use bevy::{clipboard::Clipboard, input_focus::InputFocus, prelude::*, ui_widgets::ImeSystems};
use shell::ToColor;
use std::sync::Arc;

/// Enough for a command with a long path.
const MOST_CHARACTERS: usize = 400;

pub fn plugin(app: &mut App) {
    // Bevy would apply the edits at the end of the frame, too late for a key that comes next.
    let systems = (apply_text_edits, report_edits, hide_hint_while_composing).chain();
    let has_fields = any_with_component::<EditableText>;
    app.add_systems(Update, systems.run_if(has_fields).in_set(ReadInput))
        .add_systems(
            PreUpdate,
            turn_input_method_off.after(ImeSystems::ToggleWindowIMEInput),
        );
}

/// Bevy turns it on for every field.
fn turn_input_method_off(
    focus: Res<InputFocus>,
    controls: Query<&Control>,
    mut window: Single<&mut Window>,
) {
    let focused = focus.get().and_then(|entity| controls.get(entity).ok());
    if let Some(ControlKind::Field {
        takes_words: false, ..
    }) = focused.map(|it| &it.kind)
        && window.ime_enabled
    {
        window.ime_enabled = false;
    }
}

/// The hint follows its editor, and shows for as long as no text has been committed.
fn hide_hint_while_composing(
    editors: Query<(&EditableText, &ChildOf)>,
    children: Query<&Children>,
    mut visibilities: Query<&mut Visibility>,
) {
    for (editor, parent) in &editors {
        let hint = children.get(parent.0).ok().and_then(|both| both.get(1));
        if let Some(mut visibility) = hint.and_then(|&hint| visibilities.get_mut(hint).ok()) {
            visibility.set_if_neq(if editor.is_composing() {
                Visibility::Hidden
            } else {
                Visibility::Inherited
            });
        }
    }
}

/// Text as a field holds it: short, and on one line.
fn one_line(text: &str) -> String {
    let plain = |character: char| {
        if character.is_control() {
            ' '
        } else {
            character
        }
    };
    text.chars().map(plain).take(MOST_CHARACTERS).collect()
}

/// What is on the clipboard, fit for a field.
pub fn clipboard_line(clipboard: &mut Clipboard) -> String {
    let text = clipboard.fetch_text().poll_result().and_then(Result::ok);
    one_line(text.unwrap_or_default().trim())
}

fn report_edits(fields: Query<(&Control, &EditableText)>, mut commands: Commands) {
    for (control, field) in &fields {
        if let ControlKind::Field { text, edited, .. } = &control.kind
            && field.value() != text.as_str()
        {
            edited(one_line(&field.value().to_string())).send(&mut commands);
        }
    }
}

impl Ui<'_> {
    /// `edited` makes the intent that carries the new text. Its observer must keep that text.
    pub fn field<I: Into<Intent>>(
        &self,
        id: &str,
        hint: String,
        text: &str,
        edited: impl Fn(String) -> I + Send + Sync + 'static,
    ) -> El {
        let faint = self.colours.dim_text.color().with_alpha(0.5);
        let placeholder = text.is_empty().then(|| {
            let words = self.text(&hint).colour(faint).one_line();
            row().cover().pad(13.0, 0.0).clip().child(words)
        });
        let kind = ControlKind::Field {
            text: text.into(),
            takes_words: true,
            edited: Arc::new(move |text| edited(text).into()),
        };
        let editor = self
            .text(text)
            .one_line()
            .editable()
            .grow()
            .h(42.0)
            .pad(10.0, 8.0)
            .round(8.0)
            .fill(self.colours.plate)
            .border(1.0, self.colours.panel_edge)
            .control(Control::new(id, hint).of_kind(kind));
        row().child(editor).children(placeholder)
    }
}

impl El {
    /// For a field of cards or of a code, where an input method would only be in the way.
    pub fn typed_key_by_key(mut self) -> El {
        if let Some(ControlKind::Field { takes_words, .. }) =
            self.control.as_mut().map(|it| &mut it.kind)
        {
            *takes_words = false;
        }
        self.children = self
            .children
            .into_iter()
            .map(El::typed_key_by_key)
            .collect();
        self
    }
}
