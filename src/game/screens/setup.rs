//! Before a game: opponents, rules and theme, or a deal from a code.

use super::settings::{choice, theme_picker};
use super::title::{Saved, replaces_save};
use super::{Dialog, close_dialog, show};
use crate::game::scene::{Mode, table};
use crate::game::ui::*;
use crate::record::code::{self, CodeError};
use crate::rules::{Bidding, Doubling, Rules, Shuffle};
use crate::say;
use bevy::prelude::*;

fn opponent(ui: &Ui, side: usize) -> El {
    let id = &ui.prefs.opponents[side];
    let id = if ui.content.bots.get(id).is_some() {
        id
    } else {
        "classic"
    };
    let ((name, image), level) = (ui.player(id), ui.content.bots.or_default(id).level);
    let about = ui
        .note(ui.say(&format!("level.{level:?}.about").to_lowercase()))
        .centre()
        .h(42.0);
    column()
        .grow()
        .gap(6.0)
        .pad(16.0, 12.0)
        .round(12.0)
        .fill(ui.colours.plate)
        .children([
            ui.note(ui.say(["setup.right", "setup.left"][side])),
            ui.portrait(image.as_ref(), 96.0, false),
            choice(
                ui,
                &format!("opponent-{side}"),
                &name,
                |content| content.bots.ids(),
                move |it| &mut it.opponents[side],
            ),
            ui.bold(ui.level(id).unwrap_or_default(), 18.0)
                .colour(ui.colours.accent),
            about,
        ])
}

fn summary(ui: &Ui, rules: &Rules) -> String {
    let plain = Rules::default();
    let parts = [
        (
            true,
            if rules.bidding == Bidding::Points {
                "rules.points"
            } else {
                "rules.call-and-rob"
            },
        ),
        (rules.doubling != Doubling::Off, "rules.doubling"),
        (rules.open_hand, "rules.open-hand"),
        (
            true,
            if rules.deal == Shuffle::Fair {
                "rules.fair"
            } else {
                "table.clumped"
            },
        ),
        (
            (rules.wings, rules.banned, rules.shortest, rules.multipliers)
                != (plain.wings, plain.banned, plain.shortest, plain.multipliers),
            "rules.house",
        ),
    ];
    parts
        .iter()
        .filter(|part| part.0)
        .map(|part| ui.say(part.1))
        .collect::<Vec<_>>()
        .join(" · ")
}

pub fn view(ui: &Ui) -> El {
    let entry = ui.content.rules.or_default(&ui.prefs.rules);
    let rules = ui.setting(
        "setup.rules",
        choice(
            ui,
            "rules",
            entry.name.get(ui.words),
            |content| content.rules.ids(),
            |it| &mut it.rules,
        ),
    );
    let buttons = [
        ui.button("setup.deal-code")
            .quiet()
            .icon("paste")
            .on_press(|world| {
                world.insert_resource(Dialog::DealCode(default()));
                world.resource_mut::<Pointer>().focused = Some("code".into());
            }),
        ui.button("setup.watch")
            .icon("eye")
            .on_press(|world| table::start(world, Mode::Watch)),
        ui.button("setup.start")
            .icon("play")
            .primary()
            .on_press(|world| table::start(world, Mode::Match)),
    ];
    let body = column().stretch().gap(10.0).children([
        row()
            .stretch()
            .gap(16.0)
            .children([opponent(ui, 1), opponent(ui, 0)]),
        column()
            .stretch()
            .children([rules, ui.note(summary(ui, &entry.rules)), theme_picker(ui)]),
        row()
            .centre()
            .gap(14.0)
            .children(buttons.map(|button| button.finish(ui))),
    ]);
    let body = body.children(ui.get::<Saved>().doudizhu.then(|| replaces_save(ui)));
    ui.dialog("setup.title", 760.0, close_dialog, body)
}

pub fn deal_code(ui: &Ui, field: &Field) -> El {
    let deal = code::read(&field.text());
    let problem = match deal {
        Ok(_) | Err(CodeError::Length(0)) => String::new(),
        Err(CodeError::Unknown(character)) => say!(ui.words, "code.unknown", character = character),
        Err(CodeError::Length(length)) => say!(ui.words, "code.length", length = length),
        Err(CodeError::Mistyped) => ui.say("code.mistyped"),
    };
    let set = |world: &mut World, field: Field| world.insert_resource(Dialog::DealCode(field));
    let paste = ui
        .button("common.paste")
        .icon("paste")
        .on_press(move |world| {
            let pasted = Field::from_clipboard(world);
            set(world, pasted);
        });
    let play = ui
        .button("setup.start")
        .primary()
        .enabled(deal.is_ok())
        .on_press(move |world| deal.iter().for_each(|&deal| table::play_deal(world, deal)));
    let body = column().stretch().gap(10.0).children([
        ui.note(ui.say("code.about")),
        row().gap(10.0).children([
            ui.field("code", ui.say("setup.deal-code"), field, set)
                .grow(),
            paste.finish(ui),
        ]),
        ui.small(problem).colour(ui.colours.bad).h(20.0),
        row().centre().child(play.finish(ui).w(180.0)),
    ]);
    ui.dialog("setup.deal-code", 660.0, show(Dialog::Setup), body)
}
