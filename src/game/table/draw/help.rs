//! The hints, the tutor's warning, and the mode's line of guidance.

use crate::assist::{Commit, Objection, ThinkAgain};
use crate::observe::TableView;
use crate::suggestions::Suggestions;

use crate::mode::Interrupted;
use crate::scene::Scene;
use crate::selection::{SelectAction, Selection};
use bevy::prelude::*;
use coach::Assessment;
use content::{percent, say, signed};
use shell::CloseDialog;
use shell::Dialog;
use ui::{AddViews, Control, El, Ui, column, icon, row};

const PANEL_WIDTH: f32 = 290.0;
const MARGIN: f32 = 12.0;
const CLEAR_OF_THE_HAND: f32 = 230.0;
/// Usually, and with four players.
const CLEAR_OF_THE_SEAT: [f32; 2] = [256.0, 334.0];

pub fn plugin(app: &mut App) {
    app.add_dialog(Dialog::Tutor, tutor);
}

/// The top three with their win chances, once the coach has been asked. A mistake is marked as that.
pub fn hints(ui: &Ui) -> Option<El> {
    let suggestions = ui.get::<Suggestions>();
    let top = Some(&suggestions.shown).filter(|top| !top.is_empty())?;
    let header = row().spread().children([
        ui.accented(ui.say("table.coach"), 15.0),
        ui.note(ui.say(if suggestions.is_testing() {
            "verdict.pending"
        } else {
            "hint.columns"
        })),
    ]);
    let lines = top
        .iter()
        .enumerate()
        .map(|(place, hint)| hint_line(ui, place, hint));
    let body = column()
        .stretch()
        .gap(3.0)
        .child(header)
        .children(lines)
        .children(suggestions.warning().map(|grade| {
            let name = ui.words.action(
                ui.get::<TableView>().observation.question(),
                grade.made.action,
            );
            ui.small(say!(
                ui.words,
                "hint.why-not",
                action = name,
                why = ui.words.flaw(grade)
            ))
        }));
    let body = ui.scrolling_if_squeezed(body);
    let panel = ui.panel(body).pad(10.0, 7.0).w(PANEL_WIDTH).solid();
    let tallest = px(ui.size.y
        - CLEAR_OF_THE_HAND
        - CLEAR_OF_THE_SEAT[usize::from(ui.get::<Scene>().is_for_four())]);
    // It grows upwards.
    Some(
        panel
            .at(ui.size.x - PANEL_WIDTH - MARGIN, 0.0)
            .style(|node| (node.top, node.bottom) = (auto(), px(CLEAR_OF_THE_HAND)))
            .style(|node| node.max_height = tallest),
    )
}

fn hint_line(ui: &Ui, place: usize, hint: &Assessment) -> El {
    let selected = ui.get::<Selection>().0;
    let name = ui
        .words
        .action(ui.get::<TableView>().observation.question(), hint.action);
    let is_chosen = match hint.action.play() {
        Some(play) => play.cards() == selected.hand(),
        None => place == 0 && selected.is_empty(),
    };
    let sign = hint.verdict.is_mistake().then(|| {
        ui.tiny(ui.say("hint.worse"))
            .colour(ui.colours.bad)
            .one_line()
    });
    let body = row()
        .gap(5.0)
        .pad(6.0, 1.0)
        .child(ui.small(&name).grow())
        .children(sign)
        .children([
            ui.small(percent(hint.win))
                .colour(ui.colours.accent)
                .w(42.0),
            ui.note(signed(hint.points)).one_line().min_w(42.0),
        ]);
    let label = format!("{name}, {}", ui.words.prospects(hint));
    let control = Control::new(format!("hint-{place}"), label).sends(SelectAction(hint.action));
    ui.list_item(control, is_chosen, body)
}

fn tutor(ui: &Ui) -> El {
    let Objection(grade @ coach::Grade { made, best, .. }) = ui.get();
    let question = ui.get::<TableView>().observation.question();
    let line = |key: &str, choice: &Assessment| {
        let action = ui.words.action(question, choice.action);
        ui.text(say!(
            ui.words,
            key,
            action = action,
            prospects = ui.words.prospects(choice)
        ))
    };
    let buttons = [
        ui.button("tutor.anyway").sends(Commit(made.action)),
        ui.button("tutor.think-again").primary().sends(ThinkAgain),
    ];
    let body = column().stretch().gap(12.0).children([
        line("tutor.yours", made),
        ui.why(grade),
        line("tutor.better", best),
        row().centre().gap(16.0).children(ui.finish(buttons)),
    ]);
    ui.dialog("tutor.title", 620.0, CloseDialog, body)
}

pub fn guidance(ui: &Ui) -> Option<El> {
    let view = ui.get::<TableView>();
    let declined = view
        .beyond_the_coach
        .filter(|_| ui.get::<Suggestions>().was_declined);
    let text = declined
        .map(|beyond| ui.words.no_coach(beyond))
        .or_else(|| view.mode.guidance(ui))
        .or_else(|| {
            ui.get::<crate::tips::Tip>()
                .0
                .filter(|tip| tip.1 == view.turn)
                .map(|tip| ui.say(tip.0))
        })?;
    let its_place_is_taken =
        !ui.get::<Suggestions>().shown.is_empty() || ui.get::<Scene>().intention.is_some();
    if view.observation.has_ended() || its_place_is_taken || ui.get::<Interrupted>().0 {
        return None;
    }
    let bulb = icon("bulb", 22.0).colour(ui.colours.accent);
    let body = row()
        .start()
        .gap(10.0)
        .children([bulb, ui.small(&text).announced(text).shrink()]);
    let panel = ui.panel(body).pad(12.0, 9.0).w(PANEL_WIDTH);
    Some(panel.at(
        ui.size.x - PANEL_WIDTH - MARGIN,
        ui.size.y
            - if ui.get::<Scene>().is_for_four() {
                340.0
            } else {
                360.0
            },
    ))
}
