//! Text, buttons, panels and the other pieces that every screen shares.

use super::element::Typeface;
use super::{Control, El, Pointer, Pose, STAGE, Ui, column, icon, picture, row};
use crate::content::theme::Backdrop;
use bevy::{input::keyboard::Key, prelude::*};

#[derive(Clone, Copy, PartialEq)]
enum Tone {
    Primary,
    Plain,
    Quiet,
}

pub struct Button {
    control: Control,
    icon: Option<&'static str>,
    shows_label: bool,
    tone: Tone,
    height: f32,
}

impl Button {
    pub fn on_press(mut self, handler: impl Fn(&mut World) + Send + Sync + 'static) -> Button {
        self.control = self.control.on_press(handler);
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
        Button {
            tone: if lit { Tone::Primary } else { Tone::Quiet },
            ..self
        }
    }

    pub fn small(self) -> Button {
        Button {
            height: 36.0,
            ..self
        }
    }

    pub fn large(self) -> Button {
        Button {
            height: 54.0,
            ..self
        }
    }

    pub fn icon(self, icon: &'static str) -> Button {
        Button {
            icon: Some(icon),
            ..self
        }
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
        let Button {
            control,
            icon: image,
            shows_label,
            tone,
            height,
        } = self;
        let (colours, pointer) = (ui.colours, ui.get::<Pointer>());
        let is = |state: &Option<String>| control.enabled && state.as_ref() == Some(&control.id);
        let (base, ink): (Color, Color) = match tone {
            _ if !control.enabled => (
                Color::from(colours.panel).mix(&Color::srgb(0.5, 0.5, 0.5), 0.3),
                Color::from(colours.text).with_alpha(0.3),
            ),
            Tone::Primary => (
                colours.primary_button.into(),
                colours.primary_button_text.into(),
            ),
            Tone::Plain => (colours.button.into(), colours.button_text.into()),
            Tone::Quiet => (
                Color::from(colours.panel).mix(&colours.panel_edge.into(), 0.16),
                colours.text.into(),
            ),
        };
        let shade = |amount: f32| {
            base.mix(
                &if amount > 0.0 {
                    Color::WHITE
                } else {
                    Color::BLACK
                },
                amount.abs(),
            )
        };
        let lift = if is(&pointer.pressed) {
            -0.12
        } else {
            0.12 * f32::from(u8::from(is(&pointer.hovered)))
        };
        let sheen = if tone == Tone::Quiet || !control.enabled {
            0.04
        } else {
            0.2
        };
        let edge = if tone == Tone::Quiet && control.enabled {
            Color::from(colours.panel_edge).with_alpha(0.6)
        } else {
            shade(2.0 * sheen)
        };
        let size = if height > 50.0 {
            22.0
        } else if height > 40.0 {
            18.0
        } else {
            15.0
        };
        let tip = (!shows_label
            && (is(&pointer.hovered) || is(&pointer.focused))
            && !control.id.contains('/'))
        .then(|| {
            ui.plate(ui.small(&control.label).one_line())
                .fill(colours.panel)
                .at(0.0, height + 6.0)
        });
        let body = row()
            .centre()
            .gap(8.0)
            .h(height)
            .round(height / 2.0)
            .border(1.5, edge)
            .shadow(0.4, 3.0, 4.0);
        let body = if shows_label {
            body.pad(height * 0.42, 0.0).min_w(height * 2.3)
        } else {
            body.w(height)
        };
        let body = body
            .gradient(LinearGradient::to_bottom(vec![
                shade(lift + sheen).into(),
                shade(lift - sheen * 0.6).into(),
            ]))
            .children(image.map(|name| icon(name, size + 3.0).colour(ink)))
            .children(shows_label.then(|| ui.bold(&control.label, size).colour(ink).one_line()))
            .children(tip);
        ui.control(body, control)
    }
}

/// The entry before or after `current`, going round.
pub fn wrapped_step(ids: &[&str], current: &str, step: isize) -> String {
    let index = ids.iter().position(|id| *id == current).unwrap_or(0);
    ids[(index as isize + step).rem_euclid(ids.len() as isize) as usize].to_string()
}

impl Ui<'_> {
    pub fn text(&self, text: impl Into<String>) -> El {
        El::lettering(text.into(), 18.0, Typeface::Text).colour(self.colours.text)
    }

    pub fn small(&self, text: impl Into<String>) -> El {
        El::lettering(text.into(), 15.0, Typeface::Text).colour(self.colours.text)
    }

    pub fn note(&self, text: impl Into<String>) -> El {
        self.small(text).colour(self.colours.dim_text)
    }

    pub fn bold(&self, text: impl Into<String>, size: f32) -> El {
        El::lettering(text.into(), size, Typeface::Bold).colour(self.colours.text)
    }

    pub fn heading(&self, key: &str) -> El {
        self.bold(self.say(key), 18.0).colour(self.colours.accent)
    }

    /// Signed, so that it never depends on colour alone.
    pub fn points(&self, points: i64, size: f32) -> El {
        let colour = [self.colours.bad, self.colours.text, self.colours.good]
            [(points.signum() + 1) as usize];
        self.bold(
            if points == 0 {
                "0".into()
            } else {
                format!("{points:+}")
            },
            size,
        )
        .colour(colour)
        .one_line()
    }

    /// Makes any box a control, with a ring when it has the focus.
    pub fn control(&self, body: El, control: Control) -> El {
        let focused =
            self.get::<Pointer>().focused.as_ref() == Some(&control.id) && control.enabled;
        let body = if body.key.is_some() {
            body
        } else {
            body.key(&control.id)
        };
        El {
            control: Some(control),
            ..body
        }
        .when(focused, |body| body.outline(self.colours.focus))
    }

    pub fn labelled_button(&self, id: impl Into<String>, label: impl Into<String>) -> Button {
        Button {
            control: Control::new(id, label),
            icon: None,
            shows_label: true,
            tone: Tone::Plain,
            height: 44.0,
        }
    }

    /// A button whose id is the key of its label.
    pub fn button(&self, key: &str) -> Button {
        self.labelled_button(key, self.say(key))
    }

    /// Its label shows as a tip, unless the id has a `/`, as those within other widgets do.
    pub fn icon_button(&self, id: &str, icon: &'static str, key: &str) -> Button {
        Button {
            shows_label: false,
            ..self.labelled_button(id, self.say(key)).icon(icon).quiet()
        }
    }

    pub fn panel(&self, body: El) -> El {
        let base = Color::from(self.colours.panel);
        let sheen = LinearGradient::to_bottom(vec![
            base.mix(&self.colours.panel_edge.into(), 0.1).into(),
            base.into(),
        ]);
        column()
            .stretch()
            .pad(18.0, 14.0)
            .round(14.0)
            .gradient(sheen)
            .border(1.5, self.colours.panel_edge)
            .shadow(0.5, 5.0, 10.0)
            .child(body)
    }

    /// A dark pill, for text that lies on the table.
    pub fn plate(&self, body: El) -> El {
        row()
            .centre()
            .gap(8.0)
            .pad(11.0, 3.0)
            .round(13.0)
            .fill(self.colours.plate)
            .child(body)
    }

    pub fn backdrop(&self, backdrop: &Backdrop) -> El {
        let light = RadialGradient::new(
            UiPosition::CENTER,
            RadialGradientShape::FarthestCorner,
            vec![
                Color::from(backdrop.centre).into(),
                Color::from(backdrop.edge).into(),
            ],
        );
        picture(backdrop.image.blob(), 0.0, 0.0)
            .cover()
            .when(backdrop.image.blob().is_none(), |plain| {
                plain.gradient(light)
            })
            .key("backdrop")
    }

    /// A full screen: a title, a way back, and a body of a fixed size in the middle.
    pub fn page(
        &self,
        title: &str,
        back: impl Fn(&mut World) + Send + Sync + 'static,
        tools: El,
        body: El,
    ) -> El {
        let back = self
            .icon_button("back", "back", "common.back")
            .hotkey(Key::Escape)
            .on_press(back)
            .finish(self);
        let heading = self
            .bold(self.say(title), 26.0)
            .colour(self.colours.accent)
            .shadow(0.7, 2.0, 0.0)
            .one_line();
        let bar = row().gap(14.0).h(64.0).z(1).children([
            back,
            heading.announced(self.say(title)),
            row().grow(),
            tools,
        ]);
        let stage = column()
            .stretch()
            .size(STAGE.x, STAGE.y)
            .pad(20.0, 0.0)
            .children([bar, body.h(STAGE.y - 80.0)]);
        row().cover().centre().children([
            self.backdrop(&self.theme.table),
            row().cover().fill(Color::BLACK.with_alpha(0.45)),
            stage,
        ])
    }

    /// A panel over a dimmed screen. Escape closes it.
    pub fn dialog(
        &self,
        title: &str,
        width: f32,
        close: impl Fn(&mut World) + Send + Sync + 'static,
        body: El,
    ) -> El {
        let close = self
            .icon_button("dialog/close", "close", "common.close")
            .small()
            .hotkey(Key::Escape)
            .on_press(close)
            .finish(self);
        let bar = row().spread().children([
            self.bold(self.say(title), 26.0)
                .colour(self.colours.accent)
                .announced(self.say(title)),
            close,
        ]);
        let panel = self
            .panel(column().stretch().gap(14.0).children([bar, body]))
            .pad(28.0, 20.0)
            .w(width);
        row()
            .cover()
            .centre()
            .modal()
            .fill(Color::BLACK.with_alpha(0.7))
            .key(title)
            .child(panel.entering(Pose::default().scaled(0.92)))
    }

    /// A value between two arrows. `step` gets -1 or 1.
    pub fn stepper(
        &self,
        id: &str,
        value: impl Into<String>,
        width: f32,
        step: impl Fn(&mut World, isize) + Send + Sync + Clone + 'static,
    ) -> El {
        let value: String = value.into();
        let arrow = |side: &'static str, key: &str, by: isize| {
            let (step, mut button) = (
                step.clone(),
                self.icon_button(&format!("{id}/{side}"), side, key).small(),
            );
            button.control.label = format!("{}: {value}", button.control.label);
            button.on_press(move |world| step(world, by)).finish(self)
        };
        let shown = row()
            .centre()
            .w(width)
            .clip()
            .child(self.text(&value).one_line());
        row().gap(4.0).children([
            arrow("left", "common.previous", -1),
            shown,
            arrow("right", "common.next", 1),
        ])
    }

    /// First, previous, next and last, for a sequence that stands at `at` out of `0..=last`.
    pub fn transport<H: Fn(&mut World) + Send + Sync + 'static>(
        &self,
        id: &str,
        at: usize,
        last: usize,
        seek: impl Fn(usize) -> H,
    ) -> [Button; 4] {
        let moves = [
            ("first", Key::Home, 0),
            ("previous", Key::ArrowLeft, at.saturating_sub(1)),
            ("next", Key::ArrowRight, last.min(at + 1)),
            ("last", Key::End, last),
        ];
        moves.map(|(name, key, to)| {
            self.icon_button(&format!("{id}/{name}"), name, &format!("common.{name}"))
                .enabled(to != at)
                .hotkey(key)
                .on_press(seek(to))
        })
    }

    /// A labelled line of a form.
    pub fn setting(&self, key: &str, control: El) -> El {
        row().spread().gap(16.0).h(42.0).children([
            self.text(self.say(key)).shrink(),
            control.about(&self.say(key)),
        ])
    }

    /// A labelled switch, with a tick so that it does not depend on colour.
    pub fn switch(
        &self,
        key: &str,
        on: bool,
        toggle: impl Fn(&mut World) + Send + Sync + 'static,
    ) -> El {
        let knob = row()
            .centre()
            .size(24.0, 24.0)
            .round(12.0)
            .fill(self.colours.text)
            .children(on.then(|| icon("check", 16.0).colour(self.colours.panel)));
        let track = row()
            .size(58.0, 32.0)
            .round(16.0)
            .border(1.5, self.colours.panel_edge)
            .fill(if on {
                self.colours.primary_button
            } else {
                self.colours.plate
            });
        let track = track.child(
            knob.posed(Pose::at(Vec2::new(if on { 41.0 } else { 15.0 }, 14.5)))
                .timed(0.0, 0.5),
        );
        let control = Control {
            is_on: Some(on),
            ..Control::new(key, self.say(key)).on_press(toggle)
        };
        self.control(self.setting(key, track).round(8.0), control)
    }

    pub fn bar(&self, share: f32, width: f32, colour: impl Into<Color>) -> El {
        row()
            .size(width, 10.0)
            .round(5.0)
            .fill(self.colours.plate)
            .child(
                row()
                    .size(width * share.clamp(0.0, 1.0), 10.0)
                    .round(5.0)
                    .fill(colour),
            )
    }

    /// A line of a list that can be pressed.
    pub fn list_item(&self, control: Control, chosen: bool, body: El) -> El {
        let lit = chosen || self.get::<Pointer>().hovered.as_ref() == Some(&control.id);
        let tint = Color::from(self.colours.panel_edge).with_alpha(if lit { 0.3 } else { 0.06 });
        self.control(
            body.round(8.0).fill(tint).border(
                1.5,
                if chosen {
                    self.colours.accent.into()
                } else {
                    Color::NONE
                },
            ),
            control,
        )
    }

    /// Previous and next, for a list of `count` things shown `per_page` at a time. Nothing if they all fit.
    pub fn pager(
        &self,
        id: &str,
        page: usize,
        count: usize,
        per_page: usize,
        turn: impl Fn(&mut World, usize) + Send + Sync + Clone + 'static,
    ) -> Option<El> {
        let pages = count.div_ceil(per_page);
        let step = move |world: &mut World, by: isize| {
            turn(
                world,
                (page as isize + by).rem_euclid(pages as isize) as usize,
            )
        };
        (pages > 1).then(|| {
            self.stepper(id, format!("{} / {pages}", page + 1), 120.0, step)
                .centre()
        })
    }
}
