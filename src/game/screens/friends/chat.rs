//! Quick phrases, typed chat and muting.

use crate::content::say;
use crate::game::shell::{Chat, CloseDialog, Dialog, Friends, ShowDialog, TellHost};
use crate::game::ui::{AddViews, El, RememberedFocus, Ui, column, row};
use crate::net::{GameRules, LONGEST_CHAT, Occupant, PHRASES, Speech, TableState, ToHost};
use crate::rules::Seat;
use bevy::prelude::*;

const CHAT: Dialog = Dialog("chat");
const LINE: &str = "chat-line";

pub fn plugin(app: &mut App) {
    app.init_resource::<Draft>()
        .add_dialog(CHAT, view)
        .add_observer(talk);
}

#[derive(Resource, Default)]
struct Draft(String);

#[derive(Event, Clone)]
enum Talk {
    Begin,
    Type(String),
    Say(Speech),
    ToggleMute(Seat),
}

fn talk(
    intent: On<Talk>,
    mut draft: ResMut<Draft>,
    mut chat: ResMut<Chat>,
    mut focus: ResMut<RememberedFocus>,
    mut commands: Commands,
) {
    match intent.event().clone() {
        Talk::Begin => {
            focus.0 = Some(LINE.into());
            commands.trigger(ShowDialog(CHAT));
        }
        Talk::Type(text) => draft.0 = text.chars().take(LONGEST_CHAT).collect(),
        Talk::Say(speech) => {
            if matches!(speech, Speech::Typed(_)) {
                draft.0.clear();
            }
            commands.trigger(TellHost(ToHost::Say(speech)));
            commands.trigger(CloseDialog);
            focus.0 = None;
        }
        Talk::ToggleMute(seat) if chat.muted.contains(&seat) => {
            chat.muted.retain(|&other| other != seat)
        }
        Talk::ToggleMute(seat) => {
            chat.muted.push(seat);
            chat.lines.retain(|line| line.0 != seat);
        }
    }
}

pub fn button(ui: &Ui) -> El {
    ui.icon_button("chat", "chat", "chat.title")
        .letter("y")
        .sends(Talk::Begin)
        .finish(ui)
}

pub fn name_of(ui: &Ui, table: &TableState, seat: Seat) -> String {
    let zjh_bot = |id: &str| {
        ui.content
            .zjh_bots
            .get(id)
            .filter(|_| matches!(table.options.game, GameRules::ZhaJinHua { .. }))
    };
    let name = |id: &String| {
        zjh_bot(id).map_or_else(|| ui.player_name(id), |bot| bot.name.get(ui.words).into())
    };
    table
        .player_ids()
        .get(seat.index())
        .map(name)
        .unwrap_or_default()
}

pub fn worded(ui: &Ui, speech: &Speech) -> String {
    match speech {
        Speech::Phrase(number) => ui.say(PHRASES[*number]),
        Speech::Typed(text) => text.clone(),
    }
}

/// The newest line is at the top.
pub fn history(ui: &Ui, table: &TableState) -> El {
    let line = |(seat, speech, _): &(Seat, Speech, f64)| {
        row().start().gap(8.0).children([
            ui.accented(name_of(ui, table, *seat), 15.0).one_line(),
            ui.small(worded(ui, speech)).grow(),
        ])
    };
    ui.scrolling(4.0, ui.get::<Chat>().lines.iter().rev().map(line))
}

fn view(ui: &Ui) -> El {
    let draft = &ui.get::<Draft>().0;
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
        let friends = Seat::all(table.seats.len()).filter(|&seat| {
            seat != table.you && matches!(table.seats[seat], Occupant::Person { .. })
        });
        let mute = |seat: Seat| {
            let button = ui.labelled_button(
                format!("mute-{seat}"),
                say!(ui.words, "chat.mute", name = name_of(ui, table, seat)),
            );
            button
                .icon("mute")
                .small()
                .lit(ui.get::<Chat>().muted.contains(&seat))
                .sends(Talk::ToggleMute(seat))
        };
        said = said
            .child(history(ui, table))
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
