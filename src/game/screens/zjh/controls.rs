//! The person's buttons at the Zha Jin Hua table, the odds panel, and the end of a hand.

use super::session::{ME, Session, act, next_hand};
use super::table::who;
use crate::bots::zjh::{ALL_HANDS, odds, place_among_all};
use crate::content::percent;
use crate::game::ui::*;
use crate::rules::zjh::Action;
use crate::say;
use bevy::prelude::*;

pub fn action_name(ui: &Ui, action: Action, price: u64) -> String {
    let key = match action {
        Action::Look => "zjh.look",
        Action::Fold => "zjh.fold",
        Action::Call => "zjh.call",
        Action::Raise(_) => "zjh.raise",
        Action::Compare(_) => "zjh.compare",
    };
    if price == 0 {
        ui.say(key)
    } else {
        format!("{} {price}", ui.say(key))
    }
}

pub fn buttons(ui: &Ui, session: &Session) -> Option<El> {
    let betting = session.table.betting();
    if session.table.turn() != Some(ME) || session.face_off.is_some() {
        return None;
    }
    let (actions, call) = (betting.actions(), betting.price(ME, betting.stake));
    let button = |id: &str, action: Action, price: u64| {
        ui.labelled_button(id, action_name(ui, action, price))
            .enabled(actions.contains(&action))
            .on_press(move |world| act(world, action))
    };
    let rivals: Vec<usize> = betting
        .rivals(ME)
        .filter(|&rival| actions.contains(&Action::Compare(rival)))
        .collect();
    let mut buttons = Vec::new();
    if session.choosing_rival {
        buttons.push(
            ui.button("common.back")
                .quiet()
                .on_press(edit(|session: &mut Session| session.choosing_rival = false)),
        );
        buttons.extend(rivals.iter().rev().map(|&rival| {
            ui.labelled_button(format!("rival-{rival}"), who(ui, session, rival).0)
                .on_press(move |world| act(world, Action::Compare(rival)))
        }));
    } else {
        let only_rival = rivals.first().copied().filter(|_| rivals.len() == 1);
        let compare = ui
            .labelled_button("zjh.compare", action_name(ui, Action::Compare(ME), call))
            .enabled(!rivals.is_empty())
            .on_press(move |world| match only_rival {
                Some(rival) => act(world, Action::Compare(rival)),
                None => world.resource_mut::<Session>().choosing_rival = true,
            });
        buttons.extend([
            button("zjh.fold", Action::Fold, 0).quiet().letter("f"),
            button("zjh.look", Action::Look, 0).icon("eye").letter("l"),
            compare.letter("c"),
        ]);
        let raises = actions.iter().filter_map(|&action| {
            if let Action::Raise(stake) = action {
                Some((action, betting.price(ME, stake)))
            } else {
                None
            }
        });
        buttons.extend((1..).zip(raises).map(|(number, (action, price))| {
            button(&format!("raise-{number}"), action, price).letter(&number.to_string())
        }));
        buttons.push(button("zjh.call", Action::Call, call).primary());
    }
    let prompt = session
        .choosing_rival
        .then(|| ui.plate(ui.text(ui.say("zjh.with-whom"))));
    let line = row()
        .gap(12.0)
        .children(prompt)
        .children(buttons.into_iter().map(|button| button.large().finish(ui)));
    Some(
        line.z(200)
            .key("buttons")
            .centred_at(Vec2::new(ui.size.x / 2.0, ui.size.y - 42.0)),
    )
}

pub fn odds_panel(ui: &Ui, session: &Session) -> Option<El> {
    let (view, ranking) = (
        session.table.view(ME),
        session.table.betting().rules.ranking,
    );
    let cards = view.cards.filter(|_| {
        ui.prefs.zjh_odds && session.table.turn().is_some() && view.betting.players[ME].playing
    })?;
    let chance = odds(&view).overall;
    let body = column().stretch().gap(4.0).children([
        ui.bold(ui.words.zjh_kind(cards.strength(ranking).kind), 22.0)
            .colour(ui.colours.accent),
        ui.small(say!(
            ui.words,
            "zjh.place",
            place = place_among_all(cards, ranking),
            all = ALL_HANDS
        )),
        ui.small(say!(
            ui.words,
            "zjh.my-chance",
            chance = percent(chance),
            rivals = view.betting.rivals(ME).count()
        )),
        ui.bar(chance, 240.0, ui.colours.good),
    ]);
    Some(
        ui.panel(body)
            .pad(14.0, 10.0)
            .w(272.0)
            .at(ui.size.x / 2.0 + 190.0, ui.size.y - 236.0)
            .key("odds"),
    )
}

pub fn ending(ui: &Ui, session: &Session) -> Option<El> {
    let (ending, betting) = (
        session
            .table
            .ending()
            .filter(|_| session.face_off.is_none())?,
        session.table.betting(),
    );
    let winner = |(player, chips): (usize, &u64)| {
        (*chips > 0).then(|| {
            let key = if player == ME {
                "zjh.you-take"
            } else {
                "zjh.takes"
            };
            let news = say!(
                ui.words,
                key,
                name = who(ui, session, player).0,
                chips = chips
            );
            ui.bold(&news, 22.0)
                .colour(ui.colours.accent)
                .announced(news)
        })
    };
    let mine = row().gap(8.0).children([
        ui.text(ui.say("zjh.this-hand")),
        ui.points(
            ending.winnings[ME] as i64 - betting.players[ME].staked as i64,
            22.0,
        ),
    ]);
    let is_broke = betting.players[ME].stack < betting.rules.ante;
    let next = ui
        .labelled_button(
            "zjh.next-hand",
            ui.say(if is_broke {
                "zjh.start-afresh"
            } else {
                "zjh.next-hand"
            }),
        )
        .primary()
        .on_press(next_hand);
    let body = column()
        .gap(6.0)
        .children(ending.showdown.then(|| ui.note(ui.say("zjh.showdown"))))
        .children(ending.winnings.iter().enumerate().filter_map(winner));
    let body = body
        .child(mine)
        .children(is_broke.then(|| ui.note(ui.say("zjh.broke"))))
        .child(next.finish(ui));
    Some(
        ui.panel(body)
            .pad(28.0, 12.0)
            .entering(Pose::default().scaled(0.0))
            .timed(1.0, 1.0),
    )
}
