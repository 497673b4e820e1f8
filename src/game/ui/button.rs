//! Buttons, and the other boxes that light up under the pointer.

use super::control::{Control, Intent};
use super::element::{El, icon, row};
use super::parts::Shades;
use super::view::Ui;
use bevy::{input::keyboard::Key, prelude::*};
use shell::ToColor;

/// How much lighter a button is under the pointer, and how much darker while it is pressed.
const LIFT: f32 = 0.12;

#[derive(Clone, Copy, PartialEq)]
enum Tone {
    Primary,
    Plain,
    Quiet,
}

#[derive(Clone, Copy)]
struct Size {
    height: f32,
    font: f32,
}

const SMALL: Size = Size {
    height: 36.0,
    font: 15.0,
};
const USUAL: Size = Size {
    height: 44.0,
    font: 18.0,
};
const LARGE: Size = Size {
    height: 54.0,
    font: 22.0,
};

pub struct Button {
    control: Control,
    icon: Option<&'static str>,
    shows_label: bool,
    tone: Tone,
    size: Size,
}

impl Button {
    pub fn sends(mut self, intent: impl Into<Intent>) -> Button {
        self.control = self.control.sends(intent);
        self
    }

    /// The one obvious button of a screen. Enter presses it.
    pub fn primary(self) -> Button {
        self.gold().hotkey(Key::Enter)
    }

    pub fn gold(self) -> Button {
        Button {
            tone: Tone::Primary,
            ..self
        }
    }

    pub fn quiet(self) -> Button {
        Button {
            tone: Tone::Quiet,
            ..self
        }
    }

    /// For a tab or a switch that is on.
    pub fn lit(mut self, lit: bool) -> Button {
        self.control.is_on = Some(lit);
        if lit { self.gold() } else { self.quiet() }
    }

    pub fn small(self) -> Button {
        Button {
            size: SMALL,
            ..self
        }
    }

    pub fn large(self) -> Button {
        Button {
            size: LARGE,
            ..self
        }
    }

    pub fn icon(self, icon: &'static str) -> Button {
        Button {
            icon: Some(icon),
            ..self
        }
    }

    /// For an icon whose meaning is plain from what it stands beside.
    pub fn without_tip(mut self) -> Button {
        self.control.has_tip = false;
        self
    }

    /// Adds to what a screen reader calls it.
    pub fn described(mut self, detail: &str) -> Button {
        self.control.label = format!("{}: {detail}", self.control.label);
        self
    }

    /// For a button that comes up by itself, where the pointer may be about to click.
    pub fn ignoring_early_clicks(mut self) -> Button {
        self.control.ignores_early_clicks = true;
        self
    }

    pub fn enabled(mut self, enabled: bool) -> Button {
        self.control.enabled = enabled;
        self
    }

    pub fn hotkey(mut self, key: Key) -> Button {
        self.control.hotkeys.push(key);
        self
    }

    pub fn letter(self, letter: &str) -> Button {
        self.hotkey(Key::Character(letter.into()))
    }

    pub fn finish(self, ui: &Ui) -> El {
        let Size { height, font } = self.size;
        let enabled = self.control.enabled;
        let (base, ink) = self.colours(ui);
        let sheen = if self.tone == Tone::Quiet || !enabled {
            0.04
        } else {
            0.2
        };
        let edge = if self.tone == Tone::Quiet && enabled {
            ui.colours.panel_edge.color().with_alpha(0.6)
        } else {
            lightened(base, 2.0 * sheen)
        };
        let gradient = |lift: f32| {
            let lift = if enabled { lift } else { 0.0 };
            vertical(
                lightened(base, lift + sheen),
                lightened(base, lift - sheen * 0.6),
            )
        };
        let body = row()
            .centre()
            .gap(8.0)
            .h(height)
            .round(height / 2.0)
            .border(1.5, edge)
            .shadow(0.4, 3.0, 4.0)
            .shaded(Shades {
                at_rest: gradient(0.0),
                hovered: gradient(LIFT),
                pressed: gradient(-LIFT),
            })
            .children(self.icon.map(|name| icon(name, font + 3.0).colour(ink)));
        let body = if self.shows_label {
            let label = ui.bold(&self.control.label, font).colour(ink).one_line();
            body.pad(height * 0.42, 0.0)
                .min_w(height * 2.3)
                .child(label)
        } else {
            body.w(height)
        };
        let skins = &ui.theme.controls;
        let skin = match self.tone {
            _ if !enabled => &skins.quiet_button,
            Tone::Primary => &skins.primary_button,
            Tone::Plain => &skins.button,
            Tone::Quiet => &skins.quiet_button,
        };
        body.skinned(skin).control(self.control)
    }

    /// The colour of the button, and of what is on it.
    fn colours(&self, ui: &Ui) -> (Color, Color) {
        let colours = ui.colours;
        let panel = colours.panel.color();
        match self.tone {
            _ if !self.control.enabled => (
                panel.mix(&Color::srgb(0.5, 0.5, 0.5), 0.3),
                colours.text.color().with_alpha(0.3),
            ),
            Tone::Primary => (
                colours.primary_button.color(),
                colours.primary_button_text.color(),
            ),
            Tone::Plain => (colours.button.color(), colours.button_text.color()),
            Tone::Quiet => (
                panel.mix(&colours.panel_edge.color(), 0.16),
                colours.text.color(),
            ),
        }
    }
}

/// Towards white, or for a negative amount towards black.
fn lightened(colour: Color, amount: f32) -> Color {
    let extreme = if amount > 0.0 {
        Color::WHITE
    } else {
        Color::BLACK
    };
    colour.mix(&extreme, amount.abs())
}

fn vertical(top: Color, bottom: Color) -> Gradient {
    LinearGradient::to_bottom(vec![top.into(), bottom.into()]).into()
}

impl Ui<'_> {
    pub fn labelled_button(&self, id: impl Into<String>, label: impl Into<String>) -> Button {
        Button {
            control: Control::new(id, label),
            icon: None,
            shows_label: true,
            tone: Tone::Plain,
            size: USUAL,
        }
    }

    /// A button whose id is the key of its label.
    pub fn button(&self, key: &str) -> Button {
        self.labelled_button(key, self.say(key))
    }

    /// Its label shows as a tip.
    pub fn icon_button(&self, id: &str, icon: &'static str, key: &str) -> Button {
        let mut button = self.labelled_button(id, self.say(key)).icon(icon).quiet();
        button.shows_label = false;
        button.control.has_tip = true;
        button
    }

    pub fn finish(&self, buttons: impl IntoIterator<Item = Button>) -> Vec<El> {
        buttons
            .into_iter()
            .map(|button| button.finish(self))
            .collect()
    }

    /// A line of a list that can be pressed.
    pub fn list_item(&self, control: Control, chosen: bool, body: El) -> El {
        let tint = |lit: bool| {
            let colour = self
                .colours
                .panel_edge
                .color()
                .with_alpha(if lit { 0.3 } else { 0.06 });
            vertical(colour, colour)
        };
        let edge = if chosen {
            self.colours.accent.color()
        } else {
            Color::NONE
        };
        let shades = Shades {
            at_rest: tint(chosen),
            hovered: tint(true),
            pressed: tint(true),
        };
        body.round(8.0)
            .shaded(shades)
            .border(1.5, edge)
            .control(control)
    }
}
