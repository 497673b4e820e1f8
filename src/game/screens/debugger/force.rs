//! What comes next in this branch, and the buttons that make something else happen.

use super::opinions::cost_label;
use super::state::{DebuggerCommand, Debugging};
use super::work::Insight;
use content::say;
use lab::debug::cost;
use rules::{Action, selection};
use ui::{Button, El, Ui, row};

/// As many as fit on the line.
const MOST_READINGS: usize = 4;

pub fn view(ui: &Ui, debugging: &Debugging) -> El {
    let moment = &debugging.moment;
    let (held, rules) = (
        moment.observation.hand().hand(),
        moment.cursor.now().rules(),
    );
    let line = row()
        .gap(8.0)
        .h(44.0)
        .pad(12.0, 0.0)
        .round(12.0)
        .fill(ui.colours.plate);
    if moment.cursor.actor().is_none() {
        return line.child(ui.text(ui.say("illegal.round-over")));
    }
    let force = |id: String, action: Action| {
        let name = ui.words.action(moment.observation.question(), action);
        ui.labelled_button(id, say!(ui.words, "debug.force", action = name))
            .sends(DebuggerCommand::Force(action))
    };
    let spoken = moment.legal.iter().filter(|action| action.play().is_none());
    let (note, buttons): (Option<El>, Vec<Button>) =
        if debugging.picked.is_empty() || moment.observation.question().is_some() {
            let buttons = spoken
                .enumerate()
                .map(|(place, &action)| force(format!("force-{place}"), action).quiet());
            (Some(next(ui, debugging)), buttons.collect())
        } else {
            match selection::playable(
                debugging.picked.hand(),
                held,
                moment.observation.to_beat(),
                rules,
            ) {
                Err(illegal) => (
                    Some(
                        ui.small(ui.words.illegal(illegal))
                            .colour(ui.colours.bad)
                            .one_line(),
                    ),
                    Vec::new(),
                ),
                Ok(plays) => {
                    let button = |(place, &play)| {
                        let button = force(format!("force-play-{place}"), Action::Play(play));
                        if place == 0 { button.primary() } else { button }
                    };
                    (
                        None,
                        plays
                            .iter()
                            .take(MOST_READINGS)
                            .enumerate()
                            .map(button)
                            .collect(),
                    )
                }
            }
        };
    line.child(row().grow().clip().children(note))
        .children(ui.finish(buttons.into_iter().map(Button::small)))
}

fn next(ui: &Ui, debugging: &Debugging) -> El {
    let is_playing = debugging.moment.observation.question().is_none();
    let how = is_playing.then(|| ui.note(ui.say("debug.how-to-force")).one_line());
    let Some(step) = debugging.next_step() else {
        return row().children(how);
    };
    let advice = ui
        .state::<Insight>()
        .findings
        .as_ref()
        .and_then(|it| it.advice.as_ref());
    let action = ui.words.action(step.question, step.action);
    row()
        .gap(10.0)
        .child(
            ui.small(say!(ui.words, "debug.next", action = action))
                .one_line(),
        )
        .children(advice.map(|advice| cost_label(ui, cost(advice, step.action))))
        .children(how.filter(|_| step.cards.len() < 8))
}
