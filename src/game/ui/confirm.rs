//! Asks before something is lost. The safe answer is the gold button, and Escape gives it too.

use super::control::Intent;
use super::element::{El, column, icon, row};
use super::layers::AddViews;
use super::view::Ui;
use bevy::prelude::*;
use shell::{CloseDialog, Dialog, OpenDialog};

pub fn plugin(app: &mut App) {
    app.add_dialog(Dialog::Confirm, view)
        .add_observer(ask)
        .add_observer(answer);
}

#[derive(Event, Clone)]
pub struct Confirm {
    /// This and the two answers are keys of lines.
    pub title: &'static str,
    pub question: String,
    pub safe_answer: &'static str,
    pub risky_answer: &'static str,
    /// Sent if the player takes the risk.
    pub then: Intent,
}

impl Ui<'_> {
    /// The warning beneath a Start button that would replace a saved game.
    pub fn replacing_note(&self) -> El {
        let sign = icon("warning", 16.0).colour(self.colours.accent);
        row()
            .centre()
            .gap(6.0)
            .children([sign, self.note(self.say("setup.replaces-save"))])
    }

    /// The intent to see the bots' cards, which asks first.
    pub fn peeking(&self, question: &str, peek: impl Into<Intent>) -> Intent {
        Intent::from(Confirm {
            title: "overlay.ask",
            question: self.say(question),
            safe_answer: "overlay.keep-hidden",
            risky_answer: "overlay.show",
            then: peek.into(),
        })
    }

    /// The intent to start a game, which asks first if that would replace a saved one.
    pub fn replacing(&self, is_saved: bool, question: &str, start: impl Into<Intent>) -> Intent {
        if !is_saved {
            return start.into();
        }
        Intent::from(Confirm {
            title: "replace.title",
            question: self.say(question),
            safe_answer: "replace.keep",
            risky_answer: "replace.anyway",
            then: start.into(),
        })
    }
}

#[derive(Resource)]
struct Asking {
    confirm: Confirm,
    /// The dialog to go back to.
    beneath: Option<Dialog>,
}

#[derive(Event, Clone)]
struct ConfirmAnswer {
    goes_ahead: bool,
}

fn ask(
    confirm: On<Confirm>,
    earlier: Option<Res<Asking>>,
    mut open: ResMut<OpenDialog>,
    mut commands: Commands,
) {
    let beneath = match open.0.replace(Dialog::Confirm) {
        Some(Dialog::Confirm) => earlier.and_then(|earlier| earlier.beneath),
        other => other,
    };
    let confirm = confirm.event().clone();
    commands.insert_resource(Asking { confirm, beneath });
}

fn answer(
    answer: On<ConfirmAnswer>,
    mut asking: ResMut<Asking>,
    mut open: ResMut<OpenDialog>,
    mut commands: Commands,
) {
    open.0 = asking.beneath;
    // The intent may hold something that should go once it has been declined.
    let then = std::mem::replace(&mut asking.confirm.then, CloseDialog.into());
    if answer.goes_ahead {
        then.send(&mut commands);
    }
}

fn view(ui: &Ui) -> El {
    let confirm = &ui.get::<Asking>().confirm;
    let decline = ConfirmAnswer { goes_ahead: false };
    let buttons = [
        ui.labelled_button("confirm.yes", ui.say(confirm.risky_answer))
            .quiet()
            .sends(ConfirmAnswer { goes_ahead: true }),
        ui.labelled_button("confirm.no", ui.say(confirm.safe_answer))
            .primary()
            .sends(decline.clone()),
    ];
    let body = column().stretch().gap(20.0).children([
        ui.text(&confirm.question)
            .announced(confirm.question.clone()),
        row().centre().gap(16.0).children(ui.finish(buttons)),
    ]);
    ui.dialog(confirm.title, 620.0, decline, body)
}
