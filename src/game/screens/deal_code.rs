//! Playing a deal from its code.

use super::title::Saved;
use crate::modes::Begin;
use bevy::{clipboard::Clipboard, prelude::*};
use content::say;
use record::code::{self, CodeError};
use shell::{Dialog, ShowDialog};
use ui::AddScreenState;
use ui::{AddViews, El, RememberedFocus, Ui, clipboard_line, column, row};

const FIELD: &str = "code";

pub fn plugin(app: &mut App) {
    app.add_state(Dialog::DealCode, TypedCode::default())
        .add_dialog(Dialog::DealCode, view)
        .add_observer(open)
        .add_observer(edit);
}

#[derive(Component, Default)]
struct TypedCode(String);

#[derive(Event, Clone)]
pub struct EnterDealCode;

#[derive(Event, Clone)]
enum Edit {
    Type(String),
    Paste,
}

fn open(
    _: On<EnterDealCode>,
    mut typed: Single<&mut TypedCode>,
    mut focus: ResMut<RememberedFocus>,
    mut commands: Commands,
) {
    typed.0.clear();
    focus.0 = Some(FIELD.into());
    commands.trigger(ShowDialog(Dialog::DealCode));
}

fn edit(intent: On<Edit>, mut typed: Single<&mut TypedCode>, mut clipboard: ResMut<Clipboard>) {
    typed.0 = match intent.event() {
        Edit::Type(text) => text.clone(),
        Edit::Paste => clipboard_line(&mut clipboard),
    };
}

fn view(ui: &Ui) -> El {
    let typed = &ui.state::<TypedCode>().0;
    let deal = code::read(typed);
    let problem = match deal {
        Ok(_) | Err(CodeError::Length(0)) => String::new(),
        Err(CodeError::Unknown(character)) => say!(ui.words, "code.unknown", character = character),
        Err(CodeError::Length(length)) => say!(ui.words, "code.length", length = length),
        Err(CodeError::Mistyped) => ui.say("code.mistyped"),
    };
    let message = match &deal {
        Ok(deal) => {
            let (preset, rules) = ui.content.rules_for(deal, &ui.prefs.rules);
            let entry = ui.content.rules.or_default(preset);
            ui.note(say!(
                ui.words,
                if entry.rules == rules {
                    "code.rules"
                } else {
                    "code.adapted-rules"
                },
                name = entry.name.get(ui.words)
            ))
        }
        Err(_) => ui.small(problem).colour(ui.colours.bad),
    };
    let start = ui.button("setup.start").primary();
    let start = match deal {
        Ok(deal) => start.sends(ui.replacing(
            ui.state::<Saved>().deal_code,
            "replace.deal",
            Begin::Deal(deal),
        )),
        Err(_) => start.enabled(false),
    };
    let field = ui
        .field(FIELD, ui.say("setup.deal-code"), typed, Edit::Type)
        .typed_key_by_key();
    let paste = ui.button("common.paste").icon("paste").sends(Edit::Paste);
    let body = column().stretch().gap(10.0).children([
        ui.note(ui.say("code.about")),
        row().gap(10.0).children([field.grow(), paste.finish(ui)]),
        message.h(20.0),
        row().centre().child(start.finish(ui).w(180.0)),
    ]);
    ui.dialog("setup.deal-code", 660.0, ShowDialog(Dialog::Setup), body)
}
