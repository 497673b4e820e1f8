//! With wilds or house rules, the same cards may be several plays. The player picks from pictures.

use crate::assist::Attempt;
use crate::observe::TableView;
use crate::selection::{Hinted, Selection};
use bevy::{input::keyboard::Key, prelude::*};
use rules::{Action, Illegal, Play};
use shell::CloseDialog;
use shell::Dialog;
use ui::{AddViews, CARD_HEIGHT, Control, El, Ui, column, fan_width, laid_out, row};

const CARD_WIDTH: f32 = 56.0;
const NARROWEST_CHOICE: f32 = 240.0;
const CHOICE_HEIGHT: f32 = CARD_WIDTH * CARD_HEIGHT + 44.0;
const GAP: f32 = 10.0;
const WIDEST: f32 = 1080.0;
const ROWS_IN_VIEW: usize = 4;

pub fn plugin(app: &mut App) {
    app.add_dialog(Dialog::Readings, dialog);
}

pub fn readings(ui: &Ui) -> Result<Vec<Play>, Illegal> {
    ui.get::<Selection>()
        .readings(ui.get::<TableView>(), ui.get::<Hinted>())
}

fn choice(ui: &Ui, place: usize, play: Play, width: f32) -> El {
    let name = ui.words.play(play);
    let mut control =
        Control::new(format!("reading-{place}"), &name).sends(Attempt(Action::Play(play)));
    let digit = (place < 9).then(|| (place + 1).to_string());
    control
        .hotkeys
        .extend(digit.clone().map(|digit| Key::Character(digit.into())));
    control.hotkeys.extend((place == 0).then_some(Key::Enter));
    let caption = row()
        .gap(8.0)
        .children(digit.map(|digit| ui.accented(digit, 15.0)))
        .child(ui.small(name).one_line());
    let picture = ui.fan(&laid_out(play, ui.get::<Selection>().0), CARD_WIDTH);
    let body = column()
        .centre()
        .gap(4.0)
        .size(width, CHOICE_HEIGHT - 6.0)
        .children([picture, caption]);
    ui.list_item(control, place == 0, body)
}

fn dialog(ui: &Ui) -> El {
    let plays = readings(ui).unwrap_or_default();
    let width = NARROWEST_CHOICE.max(fan_width(ui.get::<Selection>().0.len(), CARD_WIDTH) + 24.0);
    let across = ((WIDEST / (width + GAP)) as usize).min(plays.len()).max(1);
    let numbered: Vec<(usize, Play)> = plays.into_iter().enumerate().collect();
    let line = |plays: &[(usize, Play)]| {
        row().gap(GAP).children(
            plays
                .iter()
                .map(|&(place, play)| choice(ui, place, play, width)),
        )
    };
    let rows = numbered.len().div_ceil(across).min(ROWS_IN_VIEW);
    let choices = column()
        .stretch()
        .h(rows as f32 * (CHOICE_HEIGHT + GAP))
        .child(ui.scrolling(GAP, numbered.chunks(across).map(line)));
    let frame = 76.0;
    ui.dialog(
        "table.which-reading",
        across as f32 * (width + GAP) + frame,
        CloseDialog,
        choices,
    )
}
