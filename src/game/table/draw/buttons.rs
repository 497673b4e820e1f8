//! The row of buttons above the hand, and the line that names the selection.

use super::concession;
use super::readings::{READINGS, readings};
use crate::content::say;
use crate::game::shell::ShowDialog;
use crate::game::table::assist::{Attempt, Hint, Hints, ToggleAutoPlay};
use crate::game::table::observe::TableView;
use crate::game::table::pace::Pace;
use crate::game::table::selection::Selection;
use crate::game::table::state::Mode;
use crate::game::table::think::Thought;
use crate::game::ui::{Button, El, Ui, icon, row};
use crate::rules::{Action, Origin, Phase, Question};
use bevy::prelude::*;

pub fn buttons(ui: &Ui) -> Option<El> {
    let view = ui.get::<TableView>();
    let buttons = if view.is_auto_playing && !view.observation.has_ended() {
        vec![
            ui.button("table.stop-auto-play")
                .icon("robot")
                .primary()
                .sends(ToggleAutoPlay),
        ]
    } else if !view.is_persons_turn() || !ui.get::<Pace>().is_ready() {
        return None;
    } else if let Some(question) = view.observation.question() {
        answers(ui, question, &view.observation.legal_actions())
    } else {
        plays(ui, view)
    };
    let line = row()
        .gap(18.0)
        .children(ui.finish(buttons.into_iter().map(Button::large)));
    Some(line.centred_at(Vec2::new(ui.size.x / 2.0, ui.size.y - 260.0)))
}

fn answers(ui: &Ui, question: Question, legal: &[Action]) -> Vec<Button> {
    // Bids that are too low, and a pass that is not allowed, stay in their places, greyed.
    let shown = match question {
        Question::Bid { .. } => Question::Bid { above: 0 }.answers(),
        Question::Call => question.answers(),
        _ => legal.to_vec(),
    };
    let button = |(place, action): (usize, Action)| {
        let button = ui
            .labelled_button(
                format!("answer-{place}"),
                ui.words.action(Some(question), action),
            )
            .enabled(legal.contains(&action))
            .letter(&place.to_string())
            .sends(Attempt(action));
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
        .sends(Hint);
    shown
        .into_iter()
        .enumerate()
        .map(button)
        .chain([hint])
        .collect()
}

fn plays(ui: &Ui, view: &TableView) -> Vec<Button> {
    let may_pass = view.observation.to_beat().is_some();
    let has_hint = !view.mode.is_puzzle() || ui.get::<Thought>().about(view.turn).is_some();
    let pass = ui
        .button("action.pass")
        .enabled(may_pass)
        .letter("p")
        .sends(Attempt(Action::Pass));
    let hint = ui
        .button("table.hint")
        .enabled(has_hint)
        .letter("h")
        .sends(Hint);
    let play = ui.button("table.play");
    let play = match readings(ui).as_deref() {
        Ok(&[only]) => play.sends(Attempt(Action::Play(only))),
        several => play.enabled(several.is_ok()).sends(ShowDialog(READINGS)),
    };
    if view.must_pass {
        vec![pass.primary(), hint, play]
    } else {
        vec![pass, hint, play.primary()]
    }
}

/// What the selection is, or why it cannot be played, or else what the table is waiting for.
pub fn status(ui: &Ui) -> Option<El> {
    let view = ui.get::<TableView>();
    let observation = &view.observation;
    let mark = |name: &str, colour| Some(icon(name, 18.0).colour(colour));
    let is_opening_bid = matches!(
        observation.question(),
        Some(Question::Bid { above: 0 } | Question::Call)
    );
    let must_be_played = observation.origin() == Origin::Deal { no_redeal: true };
    let (text, mark) = match observation.phase() {
        Phase::Over => return None,
        Phase::AllPassed => (ui.say("table.all-passed"), None),
        _ if !ui.get::<Selection>().0.is_empty() => match readings(ui) {
            Ok(plays) => {
                let name = match plays.len() - 1 {
                    0 => ui.words.play(plays[0]),
                    more => say!(
                        ui.words,
                        "table.or-other-readings",
                        play = ui.words.play(plays[0]),
                        count = more
                    ),
                };
                (name, mark("check", ui.colours.good))
            }
            Err(illegal) => (ui.words.illegal(illegal), mark("warning", ui.colours.bad)),
        },
        _ if !view.is_persons_turn() || !ui.get::<Pace>().is_ready() => return None,
        _ if is_opening_bid && must_be_played && view.mode != Mode::Guided => {
            (ui.say("table.no-redeal"), None)
        }
        Phase::Asking(_) => (concession::offer(ui, observation)?, None),
        _ if view.must_pass => (
            ui.say("table.nothing-wins"),
            mark("warning", ui.colours.accent),
        ),
        _ if ui.get::<Hints>().times_asked > 0 => {
            (ui.say("table.hint-pass"), mark("bulb", ui.colours.accent))
        }
        _ => match observation.to_beat() {
            Some(play) => (
                say!(ui.words, "table.to-beat", play = ui.words.play(play)),
                None,
            ),
            None => (ui.say("table.your-lead"), None),
        },
    };
    let line = row()
        .gap(8.0)
        .children(mark)
        .child(ui.text(&text).one_line());
    let plate = ui.plate(line).pad(16.0, 2.0).announced(text);
    Some(plate.centred_at(Vec2::new(ui.size.x / 2.0, ui.size.y - 18.0)))
}
