//! Quick phrases, typed chat and muting.

use bevy::prelude::*;
use content::say;
use session::{Attendance, ChatLine, LONGEST_CHAT, PHRASES, PersonId, Request, Speech};
use shell::{Chat, CloseDialog, Dialog, Friends, ShowDialog, TellHost};
use ui::AddScreenState;
use ui::{AddViews, El, RememberedFocus, Ui, column, row};

const LINE: &str = "chat-line";

pub fn plugin(app: &mut App) {
    app.add_state(Dialog::Chat, ChatDraft::default())
        .add_dialog(Dialog::Chat, view)
        .add_observer(talk);
}

#[derive(Component, Default)]
struct ChatDraft(String);

#[derive(Event, Clone)]
enum Talk {
    Begin,
    Type(String),
    Say(Speech),
    ToggleMute(PersonId),
}

fn talk(
    intent: On<Talk>,
    mut draft: Single<&mut ChatDraft>,
    mut chat: ResMut<Chat>,
    mut focus: ResMut<RememberedFocus>,
    mut commands: Commands,
) {
    match intent.event().clone() {
        Talk::Begin => {
            focus.0 = Some(LINE.into());
            commands.trigger(ShowDialog(Dialog::Chat));
        }
        Talk::Type(text) => draft.0 = text.chars().take(LONGEST_CHAT).collect(),
        Talk::Say(speech) => {
            if matches!(speech, Speech::Typed(_)) {
                draft.0.clear();
            }
            commands.trigger(TellHost(Request::Say(speech)));
            commands.trigger(CloseDialog);
            focus.0 = None;
        }
        Talk::ToggleMute(person) if chat.muted.contains(&person) => {
            chat.muted.retain(|&other| other != person)
        }
        Talk::ToggleMute(person) => {
            chat.muted.push(person);
            chat.lines.retain(|(line, _)| line.by != person);
        }
    }
}

pub fn button(ui: &Ui) -> El {
    ui.icon_button("chat", "chat", "chat.title")
        .letter("y")
        .sends(Talk::Begin)
        .finish(ui)
}

pub fn worded(ui: &Ui, speech: &Speech) -> String {
    match speech {
        Speech::Phrase(number) => ui.say(PHRASES[*number]),
        Speech::Typed(text) => text.clone(),
    }
}

/// The newest line is at the top.
pub fn history(ui: &Ui) -> El {
    let line = |(ChatLine { name, speech, .. }, _): &(ChatLine, f64)| {
        row().start().gap(8.0).children([
            ui.accented(name, 15.0).one_line(),
            ui.small(worded(ui, speech)).grow(),
        ])
    };
    ui.scrolling(4.0, ui.get::<Chat>().lines.iter().rev().map(line))
}

fn view(ui: &Ui) -> El {
    let draft = &ui.state::<ChatDraft>().0;
    let phrases = PHRASES.iter().enumerate().map(|(number, key)| {
        ui.button(key)
            .quiet()
            .small()
            .sends(Talk::Say(Speech::Phrase(number)))
    });
    let mut said = column()
        .stretch()
        .grow()
        .gap(6.0)
        .child(ui.heading("chat.said"));
    if let Some(table) = &ui.get::<Friends>().table {
        let friends = table.people.iter().filter(|person| person.id != table.you);
        let mute = |&Attendance {
                        id, ref profile, ..
                    }: &Attendance| {
            let button = ui.labelled_button(
                format!("mute-{}", id.0),
                say!(ui.words, "chat.mute", name = profile.name),
            );
            button
                .icon("mute")
                .small()
                .lit(ui.get::<Chat>().muted.contains(&id))
                .sends(Talk::ToggleMute(id))
        };
        said = said
            .child(history(ui))
            .child(row().wrap().gap(6.0).children(ui.finish(friends.map(mute))));
    }
    let send = ui
        .button("chat.send")
        .primary()
        .enabled(!draft.trim().is_empty())
        .sends(Talk::Say(Speech::Typed(draft.clone())));
    let body = column().stretch().gap(14.0).children([
        row().gap(10.0).children([
            ui.field(LINE, ui.say("chat.hint"), draft, Talk::Type)
                .grow(),
            send.finish(ui),
        ]),
        row().stretch().gap(20.0).h(340.0).children([
            column()
                .stretch()
                .w(280.0)
                .gap(7.0)
                .children(ui.finish(phrases)),
            said,
        ]),
    ]);
    ui.dialog("chat.title", 760.0, CloseDialog, body)
}
