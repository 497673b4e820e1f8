//! Steppers and switches, and the same bound to the player's settings.

use super::button::Button;
use super::control::{Control, Intent};
use super::element::{El, icon, row};
use super::motion::Pose;
use super::view::Ui;
use bevy::{input::keyboard::Key, prelude::*};
use rules::{Rank, Ranks, Rules, Wilds};
use shell::{Choice, Choose, Number, SetNumber, Switch, Toggle};

const VALUE_WIDTH: f32 = 150.0;

impl Ui<'_> {
    /// A value between two arrows, which send the two intents.
    pub fn stepper<I: Into<Intent>>(
        &self,
        id: &str,
        value: &str,
        width: f32,
        [back, on]: [I; 2],
    ) -> El {
        let arrow = |side: &'static str, key: &str, intent: I| {
            let button = self.icon_button(&format!("{id}/{side}"), side, key);
            button
                .without_tip()
                .small()
                .described(value)
                .sends(intent)
                .finish(self)
        };
        row().gap(4.0).children([
            arrow("left", "common.previous", back),
            row()
                .centre()
                .w(width)
                .clip()
                .child(self.text(value).one_line()),
            arrow("right", "common.next", on),
        ])
    }

    /// Steps through `values`, going round. `now` may be none of them.
    pub fn picker<T: Copy + PartialEq, I: Into<Intent>>(
        &self,
        id: &str,
        (now, name): (T, &str),
        values: &[T],
        width: f32,
        choose: impl Fn(T) -> I,
    ) -> El {
        let index = values.iter().position(|&value| value == now).unwrap_or(0);
        let neighbours =
            [index + values.len() - 1, index + 1].map(|index| choose(values[index % values.len()]));
        self.stepper(id, name, width, neighbours)
    }

    /// The ids before and after `current`, going round.
    pub fn neighbours(&self, ids: &[&str], current: &str) -> [String; 2] {
        let index = ids.iter().position(|id| *id == current).unwrap_or(0);
        [index + ids.len() - 1, index + 1].map(|index| ids[index % ids.len()].to_string())
    }

    /// First, previous, next and last, for a sequence that stands at `at` out of `0..=last`.
    pub fn transport<I: Into<Intent>>(
        &self,
        id: &str,
        at: usize,
        last: usize,
        seek: impl Fn(usize) -> I,
    ) -> [Button; 4] {
        let moves = [
            ("first", Key::Home, 0),
            ("previous", Key::ArrowLeft, at.saturating_sub(1)),
            ("next", Key::ArrowRight, last.min(at + 1)),
            ("last", Key::End, last),
        ];
        moves.map(|(name, key, to)| {
            self.icon_button(&format!("{id}/{name}"), name, &format!("common.{name}"))
                .without_tip()
                .enabled(to != at)
                .hotkey(key)
                .sends(seek(to))
        })
    }

    /// A labelled line of a form.
    pub fn setting(&self, key: &str, control: El) -> El {
        self.labelled_setting(self.say(key), control)
    }

    fn labelled_setting(&self, label: String, control: El) -> El {
        row()
            .spread()
            .gap(16.0)
            .h(42.0)
            .children([self.text(&label).shrink(), control.about(&label)])
    }

    /// A labelled switch, with a tick so that it does not depend on colour.
    pub fn switch(&self, key: &str, on: bool, toggle: impl Into<Intent>) -> El {
        self.labelled_switch(key, self.say(key), on, toggle)
    }

    pub fn labelled_switch(
        &self,
        id: &str,
        label: String,
        on: bool,
        toggle: impl Into<Intent>,
    ) -> El {
        let knob = row()
            .centre()
            .size(24.0, 24.0)
            .round(12.0)
            .fill(self.colours.text)
            .children(on.then(|| icon("check", 16.0).colour(self.colours.panel)))
            .posed(Pose::at(Vec2::new(if on { 41.0 } else { 15.0 }, 14.5)))
            .timed(0.0, 0.5);
        let track = row()
            .size(58.0, 32.0)
            .round(16.0)
            .border(1.5, self.colours.panel_edge)
            .fill(if on {
                self.colours.primary_button
            } else {
                self.colours.plate
            })
            .child(knob);
        let mut control = Control::new(id, &label).sends(toggle);
        control.is_on = Some(on);
        self.labelled_setting(label, track)
            .round(8.0)
            .control(control)
    }

    pub fn switch_setting(&self, key: &str, switch: Switch) -> El {
        self.switch(key, *switch.get(self.prefs), Toggle(switch))
    }

    /// Steps through `values`, and stops at either end.
    pub fn number_setting(&self, key: &str, number: Number, values: &[u16], unit: &str) -> El {
        let value = *number.get(self.prefs);
        let lower = values.iter().rfind(|&&other| other < value);
        let higher = values.iter().find(|&&other| other > value);
        let intents = [lower, higher].map(|next| SetNumber(number, next.copied().unwrap_or(value)));
        let shown = format!("{value}{unit}");
        self.setting(key, self.stepper(key, &shown, VALUE_WIDTH, intents))
    }

    /// Steps through the entries of a catalogue. `name` is that of the one chosen.
    pub fn chooser(&self, id: &str, choice: Choice, ids: &[&str], name: &str) -> El {
        let neighbours = self.neighbours(ids, choice.get(self.prefs));
        let intents = neighbours.map(|entry| Choose::Setting(choice, entry));
        self.stepper(id, name, VALUE_WIDTH, intents)
    }

    /// A picker for each wild rank that the rules draw. The two are never the same.
    pub fn wild_pickers<I: Into<Intent>>(
        &self,
        id: &str,
        now: Wilds,
        rules: &Rules,
        width: f32,
        choose: impl Fn(Wilds) -> I,
    ) -> El {
        let picker = |(place, rank): (usize, Rank)| {
            let free: Vec<Rank> =
                (rules.table.wild_ranks() - (now.ranks() - Ranks::only(rank))).collect();
            let with = |other: Rank| {
                let ranks: Vec<Rank> = now
                    .in_order()
                    .map(|it| if it == rank { other } else { it })
                    .collect();
                choose(Wilds::of(&ranks).unwrap_or(now))
            };
            self.picker(
                &[id, "-second"][..=place].concat(),
                (rank, rank.face()),
                &free,
                width,
                with,
            )
        };
        row()
            .gap(8.0)
            .children(now.in_order().enumerate().map(picker))
    }

    pub fn language_picker(&self) -> El {
        let languages = &self.content.languages;
        let name = &languages.or_default(&self.words.language).name;
        let neighbours = self.neighbours(&languages.ids(), &self.words.language);
        self.stepper(
            "language",
            name,
            VALUE_WIDTH,
            neighbours.map(Choose::Language),
        )
    }

    pub fn theme_setting(&self) -> El {
        let name = self.theme.name.get(self.words);
        let chooser = self.chooser("theme", Choice::Theme, &self.content.themes.ids(), name);
        self.setting("settings.theme", chooser)
    }
}
