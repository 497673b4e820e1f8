//! Hands of Zha Jin Hua in the history. Each shows only the cards that its player saw.

use super::rows::{ROW_HEIGHT, age};
use bevy::prelude::*;
use record::HandRecord;
use session::Identity;
use shell::{CloseDialog, Dialog, ShowDialog};
use table::zjh::{betting_lines, faces, image_of, name_of};
use ui::ScreenCommands;
use ui::{AddViews, Control, El, Ui, column, icon, row};

pub fn plugin(app: &mut App) {
    app.add_dialog(Dialog::Hand, view).add_observer(
        |open: On<OpenHand>, mut commands: Commands| {
            commands.put_on(Dialog::Hand, OpenedHand(open.0.clone()));
            commands.trigger(ShowDialog(Dialog::Hand));
        },
    );
}

#[derive(Event, Clone)]
struct OpenHand(HandRecord);

#[derive(Component)]
struct OpenedHand(HandRecord);

fn players(hand: &HandRecord) -> Vec<Identity> {
    hand.players
        .iter()
        .map(|player| player.id.clone())
        .collect()
}

fn points(hand: &HandRecord, player: usize) -> i64 {
    hand.seen.points().map_or(0, |points| points[player])
}

fn kind(ui: &Ui, hand: &HandRecord, player: usize) -> String {
    let name = |strength: rules::zjh::Strength| ui.words.zjh_kind(strength.kind);
    hand.seen
        .strength(player)
        .map_or_else(|| ui.say("history.not-shown"), name)
}

pub fn line(ui: &Ui, place: usize, hand: &HandRecord) -> El {
    let (me, players) = (hand.seen.player, players(hand));
    let result = ui.say(if points(hand, me) > 0 {
        "history.won"
    } else {
        "history.lost"
    });
    let (headline, age) = (
        format!("{result} · {}", kind(ui, hand, me)),
        age(ui, hand.dealt_at),
    );
    let others: Vec<String> = (0..players.len())
        .filter(|&it| it != me)
        .map(|it| name_of(ui, &players, it))
        .collect();
    let body = row()
        .gap(12.0)
        .h(ROW_HEIGHT - 5.0)
        .pad(10.0, 0.0)
        .children([
            ui.fan(&faces(&hand.seen, me), 32.0),
            column()
                .start()
                .w(150.0)
                .children([ui.bold(&headline, 16.0).one_line(), ui.note(&age)]),
            row()
                .grow()
                .clip()
                .child(ui.small(others.join(" · ")).one_line()),
            ui.points(points(hand, me), 22.0),
            icon("right", 18.0).colour(ui.colours.dim_text),
        ]);
    let control = Control::new(format!("hand-{place}"), format!("{headline}, {age}"));
    ui.list_item(control.sends(OpenHand(hand.clone())), false, body)
}

fn view(ui: &Ui) -> El {
    let hand = &ui.state::<OpenedHand>().0;
    let players = players(hand);
    let seat = |turns: usize| {
        let player = (hand.seen.player + turns) % players.len();
        let who = [
            ui.bold(name_of(ui, &players, player), 18.0).one_line(),
            ui.note(kind(ui, hand, player)),
        ];
        let cards = faces(&hand.seen, player)
            .into_iter()
            .map(|face| ui.card(face, 42.0));
        row()
            .gap(12.0)
            .pad(12.0, 5.0)
            .round(10.0)
            .fill(ui.colours.plate)
            .children([
                ui.face(image_of(ui, &players, player).as_ref(), 48.0),
                column().start().grow().clip().children(who),
                row().gap(4.0).children(cards),
                row()
                    .centre()
                    .w(90.0)
                    .child(ui.points(points(hand, player), 22.0)),
            ])
    };
    let betting = [
        ui.heading("zjh.this-hands-bets"),
        betting_lines(ui, &players, &hand.seen),
    ];
    let body = row()
        .stretch()
        .gap(20.0)
        .h(76.0 * players.len().max(4) as f32)
        .children([
            column()
                .stretch()
                .grow()
                .gap(6.0)
                .children((0..players.len()).map(seat)),
            column().stretch().gap(4.0).w(330.0).children(betting),
        ]);
    ui.dialog("title.zjh", 920.0, CloseDialog, body)
}
