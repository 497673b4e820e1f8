//! The quick duel: two hands, ranks only, dealt or picked, with the verdict explained.

use bevy::prelude::*;
use rules::zjh::{Deal, Faces};
use rules::{Card, Suit};
use shell::{GoTo, Screen, TableRng};
use std::cmp::Ordering;
use ui::AddScreenState;
use ui::{AddViews, El, Face, Pose, Ui, column, row};

const FACES: u8 = 13;

pub fn plugin(app: &mut App) {
    app.add_state(Screen::Duel, Duel::default())
        .add_screen(Screen::Duel, view)
        .add_observer(deal)
        .add_observer(set_face);
}

#[derive(Component, Default)]
struct Duel([[u8; 3]; 2]);

#[derive(Event, Clone)]
pub struct NewDuel;

#[derive(Event, Clone)]
struct SetFace {
    side: usize,
    place: usize,
    face: u8,
}

fn deal(
    _: On<NewDuel>,
    mut duel: Single<&mut Duel>,
    mut rng: ResMut<TableRng>,
    mut commands: Commands,
) {
    let deal = Deal::shuffled(vec![0; 2], 0, &mut rng);
    let cards = deal.hands.iter().flat_map(|hand| hand.iter());
    for (face, card) in duel.0.iter_mut().flatten().zip(cards) {
        *face = Faces::face_of(card.rank());
    }
    commands.trigger(GoTo(Screen::Duel));
}

fn set_face(intent: On<SetFace>, mut duel: Single<&mut Duel>) {
    duel.0[intent.side][intent.place] = intent.face;
}

fn side(ui: &Ui, side: usize, faces: [u8; 3], result: Ordering) -> El {
    let slot = |(place, face): (usize, u8)| {
        let arrow = |image: &'static str, key: &str, by: u8| {
            let button = ui
                .icon_button(&format!("duel-{side}-{place}/{image}"), image, key)
                .without_tip();
            button
                .sends(SetFace {
                    side,
                    place,
                    face: (face + by) % FACES,
                })
                .finish(ui)
        };
        let card = Card::new(Faces::rank_of(face), Suit::ALL[3 - (place + side) % 4]);
        let turning_over = ui
            .card(Face::Up(card), 124.0)
            .entering(Pose::default().facing_up(false))
            .key(card);
        column().gap(10.0).children([
            arrow("up", "zjh.higher", 1),
            turning_over,
            arrow("down", "zjh.lower", FACES - 1),
        ])
    };
    let (key, colour) = match result {
        Ordering::Greater => ("zjh.wins", ui.colours.accent),
        Ordering::Equal => ("zjh.ties", ui.colours.text),
        Ordering::Less => ("zjh.loses", ui.colours.dim_text),
    };
    let body = column().gap(10.0).children([
        ui.bold(ui.say(key), 26.0).colour(colour),
        row()
            .gap(14.0)
            .children(faces.into_iter().enumerate().map(slot)),
        ui.text(ui.words.zjh_kind(Faces::new(faces).strength().kind)),
    ]);
    ui.panel(body)
        .pad(28.0, 16.0)
        .when(result.is_gt(), |panel| panel.glow(ui.colours.accent, 12.0))
}

fn view(ui: &Ui) -> El {
    let hands = ui.state::<Duel>().0;
    let [first, second] = hands.map(|faces| Faces::new(faces).strength());
    let sides = [
        side(ui, 0, hands[0], first.cmp(&second)),
        ui.accented(ui.say("common.versus"), 44.0),
        side(ui, 1, hands[1], second.cmp(&first)),
    ];
    let body = column().centre().gap(18.0).children([
        row().gap(40.0).children(sides),
        ui.plate(ui.bold(ui.words.zjh_verdict(first.verdict(second)), 22.0))
            .pad(24.0, 8.0),
        ui.note(ui.say("zjh.duel-about")),
        ui.button("zjh.deal")
            .icon("dice")
            .primary()
            .large()
            .sends(NewDuel)
            .finish(ui),
    ]);
    ui.page("zjh.duel", GoTo(Screen::Title), row(), body)
}
