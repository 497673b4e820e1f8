//! A one-line text field.

use super::{Control, El, Pointer, Ui, row};
use bevy::{clipboard::Clipboard, input::keyboard::Key, prelude::*};
use std::sync::Arc;

const MOST_CHARACTERS: usize = 80;

#[derive(Clone, Default, PartialEq)]
pub struct Field {
    /// The text on either side of the caret.
    before: String,
    after: String,
    all_selected: bool,
}

impl Field {
    pub fn new(text: &str) -> Field {
        let mut field = Field::default();
        field.insert(text);
        field
    }

    pub fn text(&self) -> String {
        format!("{}{}", self.before, self.after)
    }

    fn insert(&mut self, text: &str) {
        let room = MOST_CHARACTERS.saturating_sub(self.text().chars().count());
        self.before.extend(
            text.chars()
                .map(|character| {
                    if character.is_control() {
                        ' '
                    } else {
                        character
                    }
                })
                .take(room),
        );
    }

    /// Returns whether the key means anything to a field.
    fn press(&mut self, key: &Key, command: bool, pasted: &str) -> bool {
        let shortcut = |letter: &str| {
            command && matches!(key, Key::Character(typed) if typed.eq_ignore_ascii_case(letter))
        };
        let replaces = shortcut("v")
            || !command
                && matches!(
                    key,
                    Key::Character(_) | Key::Space | Key::Backspace | Key::Delete
                );
        if std::mem::replace(&mut self.all_selected, shortcut("a")) && replaces {
            *self = Field::default();
        }
        match key {
            _ if shortcut("v") => self.insert(pasted.trim()),
            _ if command => {}
            Key::Character(typed) => self.insert(typed),
            Key::Space => self.insert(" "),
            Key::Backspace => drop(self.before.pop()),
            Key::Delete => self.after = self.after.chars().skip(1).collect(),
            Key::ArrowLeft => {
                self.after = self
                    .before
                    .pop()
                    .into_iter()
                    .chain(self.after.chars())
                    .collect()
            }
            Key::ArrowRight if !self.after.is_empty() => self.before.push(self.after.remove(0)),
            Key::Home => (self.after, self.before) = (self.text(), String::new()),
            Key::End => *self = Field::new(&self.text()),
            _ => return false,
        }
        true
    }

    pub fn from_clipboard(world: &mut World) -> Field {
        let text = world
            .resource_mut::<Clipboard>()
            .fetch_text()
            .poll_result()
            .and_then(Result::ok)
            .unwrap_or_default();
        Field::new(text.trim())
    }
}

impl Ui<'_> {
    /// `changed` gets the field as each key leaves it.
    pub fn field(
        &self,
        id: &str,
        hint: String,
        field: &Field,
        changed: impl Fn(&mut World, Field) + Send + Sync + 'static,
    ) -> El {
        let (focused, current) = (
            self.get::<Pointer>().focused.as_deref() == Some(id),
            field.clone(),
        );
        let on_key = move |world: &mut World, key: &Key, command: bool| {
            let (mut field, pasted) = (
                current.clone(),
                if command {
                    Field::from_clipboard(world).text()
                } else {
                    String::new()
                },
            );
            let used = field.press(key, command, &pasted);
            if used {
                changed(world, field);
            }
            used
        };
        let caret = row()
            .size(2.0, 22.0)
            .when(focused, |caret| caret.fill(self.colours.accent));
        let rest = if field.text().is_empty() {
            self.text(&hint)
                .colour(Color::from(self.colours.dim_text).with_alpha(0.5))
        } else {
            self.text(&field.after)
        };
        let text = row()
            .children([self.text(&field.before).one_line(), caret, rest.one_line()])
            .when(field.all_selected && focused, |text| {
                text.fill(self.colours.button)
            });
        let frame = row()
            .h(42.0)
            .pad(10.0, 0.0)
            .round(8.0)
            .fill(self.colours.plate)
            .border(1.0, self.colours.panel_edge)
            .child(row().grow().clip().child(text));
        self.control(
            frame,
            Control {
                keys: Some(Arc::new(on_key)),
                typed: Some(field.text()),
                ..Control::new(id, hint)
            },
        )
    }
}
