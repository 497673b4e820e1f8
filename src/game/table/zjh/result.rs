//! The end of a hand: who takes the pot, and what the hand came to for each player.

use super::seats::{name_of, pot_at, seat_at};
use super::view::ZjhView;
use crate::connection::Table;
use crate::draw::{fairness, gain_plate, headline, ready_button, result_panel};
use crate::pace::Pace;
use bevy::prelude::*;
use content::say;
use shell::{Dialog, ShowDialog};
use ui::{Button, El, Pose, Ui, column, row};

/// In card flights: the panel comes first, and the figures once the chips have flown.
const PANEL_AT: f32 = 1.0;
const FIGURES_AT: f32 = 3.0;

fn growing_at(flights: f32, element: El) -> El {
    row()
        .child(element)
        .entering(Pose::default().scaled(0.0))
        .timed(flights, 1.0)
}

pub fn view(ui: &Ui) -> Option<El> {
    let view = ui.get::<ZjhView>();
    let observation = &view.observation;
    let ending = observation
        .ending
        .as_ref()
        .filter(|_| ui.get::<Pace>().is_ready())?;
    let (me, players) = (observation.player, &observation.betting.players);
    let gain = |player: usize| ending.winnings[player] as i64 - players[player].staked as i64;
    let is_playing = !observation.is_watcher;
    let has_won = ending.winnings[me] > 0;
    let title = ui.say(match (is_playing, has_won) {
        (false, _) => "zjh.this-hand",
        (true, true) => "result.you-win",
        (true, false) => "result.you-lose",
    });
    let winner = |(player, chips): (usize, &u64)| {
        let key = if is_playing && player == me {
            "zjh.you-take"
        } else {
            "zjh.takes"
        };
        let name = name_of(ui, &view.players, player);
        let news = say!(ui.words, key, name = name, chips = chips);
        ui.text(&news).announced(news)
    };
    let winners = ending.winnings.iter().enumerate().filter(|it| *it.1 > 0);
    let is_cheerful = has_won || !is_playing;
    let top = row()
        .gap(20.0)
        .child(headline(ui, title, is_cheerful))
        .children(is_playing.then(|| growing_at(FIGURES_AT, ui.points(gain(me), 52.0))));
    let is_broke = is_playing && players[me].stack < observation.betting.rules.ante;
    let buttons = ways_on(ui, is_broke).into_iter();
    let is_last = view.sheet.is_full();
    let body = column()
        .gap(4.0)
        .children(ending.showdown.then(|| ui.note(ui.say("zjh.showdown"))))
        .child(top)
        .children(winners.map(winner))
        .children(is_broke.then(|| ui.note(ui.say("zjh.broke"))))
        .children(fairness(ui))
        .children(is_last.then(|| ui.accented(ui.say("sheet.match-over"), 18.0)))
        .child(
            row()
                .gap(10.0)
                .pad(0.0, 6.0)
                .children(ui.finish(buttons.map(Button::ignoring_early_clicks))),
        );
    let panel = result_panel(ui, body, is_cheerful).pad(36.0, 8.0);
    let gains = (0..players.len()).map(|player| {
        growing_at(FIGURES_AT, gain_plate(ui, gain(player)))
            .centred_at(seat_at(ui, observation, player) + Vec2::Y * 112.0)
    });
    let panel = growing_at(PANEL_AT, panel).centred_at(pot_at(ui) - Vec2::Y * 30.0);
    Some(row().cover().child(panel).children(gains))
}

fn ways_on(ui: &Ui, is_broke: bool) -> Vec<Button> {
    let table = ui.get::<Table>();
    if !table.update().is_over() {
        let next = if is_broke {
            "zjh.start-afresh"
        } else {
            "zjh.next-hand"
        };
        return vec![ready_button(ui, "zjh.next-hand", ui.say(next))];
    }
    vec![
        table.mode.way_out(ui).quiet(),
        ui.button("sheet.final")
            .primary()
            .sends(ShowDialog(Dialog::ZjhLog)),
    ]
}
