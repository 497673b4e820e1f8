//! Settings. Each is applied at once and remembered.

use super::close_dialog;
use crate::game::{Launch, mods::Loaded, storage::Prefs, ui::*};
use crate::record::Settings;
use bevy::prelude::*;

const VALUE_WIDTH: f32 = 150.0;
const VOLUMES: &[u16] = &[0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100];
const SCALES: &[u16] = &[60, 70, 80, 90, 100];
const SPEEDS: &[u16] = &[50, 75, 100, 150, 200, 400];

pub fn flag(ui: &Ui, key: &str, field: fn(&mut Settings) -> &mut bool) -> El {
    ui.switch(
        key,
        *field(&mut Settings::clone(ui.prefs)),
        edit(move |prefs: &mut Prefs| *field(prefs) ^= true),
    )
}

/// Steps through `choices`, and stops at either end.
pub fn number(
    ui: &Ui,
    key: &str,
    unit: &str,
    choices: &'static [u16],
    field: fn(&mut Settings) -> &mut u16,
) -> El {
    let value = *field(&mut Settings::clone(ui.prefs));
    let step = move |world: &mut World, by: isize| {
        let next = if by > 0 {
            choices.iter().find(|&&choice| choice > value)
        } else {
            choices.iter().rfind(|&&choice| choice < value)
        };
        *field(&mut world.resource_mut::<Prefs>()) = next.copied().unwrap_or(value);
    };
    ui.setting(
        key,
        ui.stepper(key, format!("{value}{unit}"), VALUE_WIDTH, step),
    )
}

/// Steps through the entries of a catalogue.
pub fn choice(
    ui: &Ui,
    id: &str,
    name: &str,
    ids: fn(&Loaded) -> Vec<&str>,
    field: impl Fn(&mut Settings) -> &mut String + Copy + Send + Sync + 'static,
) -> El {
    let step = move |world: &mut World, by: isize| {
        let current = field(&mut Settings::clone(world.resource::<Prefs>())).clone();
        *field(&mut world.resource_mut::<Prefs>()) =
            wrapped_step(&ids(world.resource()), &current, by);
    };
    ui.stepper(id, name, VALUE_WIDTH, step)
}

pub fn language_picker(ui: &Ui) -> El {
    let step = |world: &mut World, by: isize| {
        let next = wrapped_step(
            &world.resource::<Loaded>().languages.ids(),
            &words(world).language,
            by,
        );
        world.resource_mut::<Prefs>().language = Some(next);
        world.resource_mut::<Launch>().language = None;
    };
    ui.stepper(
        "language",
        &ui.content.languages.or_default(&ui.words.language).name,
        VALUE_WIDTH,
        step,
    )
}

pub fn theme_picker(ui: &Ui) -> El {
    ui.setting(
        "settings.theme",
        choice(
            ui,
            "theme",
            ui.theme.name.get(ui.words),
            |content| content.themes.ids(),
            |it| &mut it.theme,
        ),
    )
}

pub fn view(ui: &Ui) -> El {
    let display = column().stretch().grow().children([
        ui.heading("settings.display"),
        ui.setting("settings.language", language_picker(ui)),
        theme_picker(ui),
        number(ui, "settings.scale", "%", SCALES, |it| {
            &mut it.interface_scale
        }),
        number(ui, "settings.speed", "%", SPEEDS, |it| {
            &mut it.animation_speed
        }),
        flag(ui, "settings.reduced-motion", |it| &mut it.reduced_motion),
        flag(ui, "settings.full-screen", |it| &mut it.full_screen),
    ]);
    let sound_and_help = column().stretch().grow().children([
        ui.heading("settings.sound-and-help"),
        number(ui, "settings.effects", "%", VOLUMES, |it| {
            &mut it.effects_volume
        }),
        number(ui, "settings.music", "%", VOLUMES, |it| {
            &mut it.music_volume
        }),
        flag(ui, "table.mute", |it| &mut it.muted),
        flag(ui, "settings.counter", |it| &mut it.card_counter),
        flag(ui, "settings.auto-pass", |it| &mut it.auto_pass),
        flag(ui, "settings.tutor", |it| &mut it.tutor),
    ]);
    let done = row().centre().child(
        ui.button("common.done")
            .primary()
            .on_press(close_dialog)
            .finish(ui)
            .w(180.0),
    );
    ui.dialog(
        "title.settings",
        980.0,
        close_dialog,
        column().stretch().gap(18.0).children([
            row().start().gap(56.0).children([display, sound_and_help]),
            done,
        ]),
    )
}
