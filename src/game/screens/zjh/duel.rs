//! The quick duel: two hands, ranks only, dealt or picked, with the verdict explained.

use crate::game::screens::{Screen, go_to, to_title};
use crate::game::{TableRng, ui::*};
use crate::rules::zjh::{Deal, Faces};
use bevy::prelude::*;
use std::cmp::Ordering;

#[derive(Resource)]
struct Duel([[u8; 3]; 2]);

pub fn open(world: &mut World) {
    let deal = Deal::shuffled(vec![0; 2], 0, &mut world.resource_mut::<TableRng>());
    let faces = |hand: usize| {
        let mut faces = deal.hands[hand]
            .iter()
            .map(|card| Faces::face_of(card.rank()));
        std::array::from_fn(|_| faces.next().unwrap_or_default())
    };
    world.insert_resource(Duel([faces(0), faces(1)]));
    go_to(world, Screen::ZjhDuel);
}

fn side(ui: &Ui, side: usize, faces: [u8; 3], result: Ordering) -> El {
    let slot = |(place, face): (usize, u8)| {
        let step = |image: &'static str, key: &str, by: u8| {
            ui.icon_button(&format!("duel-{side}-{place}/{image}"), image, key)
                .on_press(edit(move |duel: &mut Duel| {
                    duel.0[side][place] = (face + by) % 13
                }))
                .finish(ui)
        };
        let card = crate::rules::Card::new(
            Faces::rank_of(face),
            crate::rules::Suit::ALL[3 - (place + side) % 4],
        );
        let card = ui
            .card(Face::Up(card), 124.0)
            .entering(Pose {
                face_up: false,
                ..default()
            })
            .key(card);
        column().gap(10.0).children([
            step("up", "zjh.higher", 1),
            card,
            step("down", "zjh.lower", 12),
        ])
    };
    let (key, colour) = match result {
        Ordering::Greater => ("zjh.wins", ui.colours.accent),
        Ordering::Equal => ("zjh.ties", ui.colours.text),
        Ordering::Less => ("zjh.loses", ui.colours.dim_text),
    };
    let kind = ui.text(ui.words.zjh_kind(Faces::new(faces).strength().kind));
    let body = column().gap(10.0).children([
        ui.bold(ui.say(key), 26.0).colour(colour),
        row()
            .gap(14.0)
            .children(faces.into_iter().enumerate().map(slot)),
        kind,
    ]);
    ui.panel(body)
        .pad(28.0, 16.0)
        .when(result.is_gt(), |panel| panel.glow(ui.colours.accent, 12.0))
}

pub fn view(ui: &Ui) -> El {
    let hands = ui.get::<Duel>().0;
    let [first, second] = hands.map(|faces| Faces::new(faces).strength());
    let sides = [
        side(ui, 0, hands[0], first.cmp(&second)),
        ui.bold(ui.say("common.versus"), 44.0)
            .colour(ui.colours.accent),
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
            .on_press(open)
            .finish(ui),
    ]);
    ui.page("zjh.duel", to_title, row(), body)
}
