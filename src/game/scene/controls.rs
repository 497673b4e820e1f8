//! The row of buttons above the hand, and the line that names the selection.

use super::assist::{attempt, hint};
use super::think::Thought;
use super::{ME, Mode, Pace, Selection, Table};
use crate::game::screens::{Dialog, close_dialog};
use crate::game::ui::{Button, *};
use crate::rules::{Action, Illegal, Phase, Play, Question, Round, selection};
use crate::say;
use bevy::{input::keyboard::Key, prelude::*};

/// Out of turn the play to beat is not known yet, so the cards are judged on their own.
fn readings(ui: &Ui, round: &Round) -> Result<Vec<Play>, Illegal> {
    let to_beat = round.to_beat().filter(|_| round.turn() == Some(ME));
    selection::playable(ui.get::<Selection>().cards.hand(), to_beat, round.rules())
}

pub fn buttons(ui: &Ui, table: &Table) -> Option<El> {
    let round = &table.round;
    let buttons = match round.phase() {
        _ if table.auto_play && round.turn().is_some() => {
            vec![
                ui.button("table.stop-auto-play")
                    .icon("robot")
                    .primary()
                    .on_press(edit(|table: &mut Table| table.auto_play = false)),
            ]
        }
        _ if !table.person_plays() || round.turn() != Some(ME) || !ui.get::<Pace>().is_ready() => {
            return None;
        }
        Phase::Asking(question) => answers(ui, question),
        _ => plays(ui, table),
    };
    let buttons = buttons.into_iter().map(|button| button.large().finish(ui));
    Some(
        row()
            .gap(18.0)
            .children(buttons)
            .z(200)
            .key("buttons")
            .centred_at(Vec2::new(ui.size.x / 2.0, ui.size.y - 260.0)),
    )
}

fn answers(ui: &Ui, question: Question) -> Vec<Button> {
    let legal = question.answers();
    let shown = if matches!(question, Question::Bid { .. }) {
        Question::Bid { above: 0 }.answers()
    } else {
        legal.clone()
    };
    let button = |(place, action): (usize, Action)| {
        let button = ui.labelled_button(
            format!("answer-{place}"),
            ui.words.action(Some(question), action),
        );
        let button = button
            .enabled(legal.contains(&action))
            .letter(&place.to_string())
            .on_press(move |world| attempt(world, action));
        match action {
            Action::Pass => button.letter("p"),
            // Gold, but not on Enter: that also skips the deal, and one press too many must not bid.
            _ if Some(&action) == legal.last() => button.gold(),
            _ => button,
        }
    };
    let hint = ui
        .icon_button("bid-hint", "bulb", "table.hint")
        .letter("h")
        .on_press(hint);
    shown
        .into_iter()
        .enumerate()
        .map(button)
        .chain([hint])
        .collect()
}

fn plays(ui: &Ui, table: &Table) -> Vec<Button> {
    let round = &table.round;
    let (readings, stuck) = (readings(ui, round).unwrap_or_default(), round.must_pass());
    let pass = ui
        .button("action.pass")
        .enabled(round.to_beat().is_some())
        .letter("p")
        .on_press(|world| attempt(world, Action::Pass));
    let hint = ui
        .button("table.hint")
        .enabled(!table.is_puzzle() || ui.get::<Thought>().decision(table).is_some())
        .letter("h")
        .on_press(hint);
    let play = ui
        .button("table.play")
        .enabled(!readings.is_empty())
        .on_press(move |world| match readings[..] {
            [only] => attempt(world, Action::Play(only)),
            _ => world.insert_resource(Dialog::Readings(readings.clone())),
        });
    if stuck {
        vec![pass.primary(), hint, play]
    } else {
        vec![pass, hint, play.primary()]
    }
}

/// What the selection is, or why it cannot be played, or else what the table is waiting for.
pub fn status(ui: &Ui, table: &Table) -> Option<El> {
    let (round, selection) = (&table.round, ui.get::<Selection>());
    let is_mine = round.turn() == Some(ME) && table.person_plays() && ui.get::<Pace>().is_ready();
    let (text, mark) = match round.phase() {
        Phase::Over => return None,
        Phase::AllPassed => (ui.say("table.all-passed"), None),
        _ if !selection.cards.is_empty() => match readings(ui, round) {
            Ok(plays) => (
                plays
                    .iter()
                    .map(|&play| ui.words.play(play))
                    .collect::<Vec<_>>()
                    .join(" / "),
                Some(("check", ui.colours.good)),
            ),
            Err(illegal) => (ui.words.illegal(illegal), Some(("warning", ui.colours.bad))),
        },
        _ if !is_mine => return None,
        Phase::Asking(Question::Bid { .. } | Question::Call)
            if table.mode != Mode::Guided
                && round.deal().is_some_and(|deal| deal.no_redeal)
                && round.stakes().base == 0 =>
        {
            (ui.say("table.no-redeal"), None)
        }
        Phase::Asking(_) => return None,
        _ if round.must_pass() => (
            ui.say("table.nothing-wins"),
            Some(("warning", ui.colours.accent)),
        ),
        _ if selection.hints_asked > 0 => {
            (ui.say("table.hint-pass"), Some(("bulb", ui.colours.accent)))
        }
        _ => (
            round.to_beat().map_or_else(
                || ui.say("table.your-lead"),
                |play| say!(ui.words, "table.to-beat", play = ui.words.play(play)),
            ),
            None,
        ),
    };
    let mark = mark.map(|(name, colour)| icon(name, 18.0).colour(colour));
    let line = ui
        .plate(
            row()
                .gap(8.0)
                .children(mark)
                .child(ui.text(&text).one_line()),
        )
        .pad(16.0, 2.0)
        .announced(text);
    Some(
        line.z(200)
            .key("status")
            .centred_at(Vec2::new(ui.size.x / 2.0, ui.size.y - 18.0)),
    )
}

/// Under house rules the same cards may be several plays.
pub fn readings_dialog(ui: &Ui, readings: &[Play]) -> El {
    let cards = ui.get::<Selection>().cards;
    let choice = |(place, &play): (usize, &Play)| {
        let control = Control::new(format!("reading-{place}"), ui.words.play(play))
            .on_press(move |world| attempt(world, Action::Play(play)));
        let hotkeys = [Key::Character((place + 1).to_string().into())]
            .into_iter()
            .chain((place == 0).then_some(Key::Enter))
            .collect();
        let body = row().spread().pad(12.0, 6.0).children([
            ui.text(ui.words.play(play)),
            ui.fan(&Ui::laid_out(play, cards), 40.0),
        ]);
        ui.list_item(Control { hotkeys, ..control }, false, body)
    };
    ui.dialog(
        "table.which-reading",
        820.0,
        close_dialog,
        column()
            .stretch()
            .gap(8.0)
            .children(readings.iter().enumerate().map(choice)),
    )
}
