//! Where each of the 54 cards lies. A card has one place at any moment, and travels when that changes.

use super::deal::CARDS_DEALT;
use super::draw::Sight;
use super::{ME, overlay};
use crate::game::ui::{CARD_HEIGHT, Face, Pose, Ui};
use crate::rules::{Card, CardSet, Round, Seat, Step};
use bevy::prelude::*;

pub const KITTY_WIDTH: f32 = 46.0;
pub const PILE_WIDTH: f32 = 50.0;
pub const OPEN_WIDTH: f32 = 44.0;
/// The room that a corner seat's cards may take, from its portrait towards the middle.
pub const SIDE_START: f32 = 166.0;
pub const SIDE_WIDTH: f32 = 455.0;

#[derive(Clone, Copy)]
pub struct Place {
    pub card: Card,
    pub face: Face,
    pub width: f32,
    pub pose: Pose,
    pub z: i32,
}

/// `x` counts from the seat's own edge of the table.
pub fn from_edge(ui: &Ui, seat: Seat, x: f32, y: f32) -> Vec2 {
    Vec2::new(
        if seat == Seat::Right {
            ui.size.x - x
        } else {
            x
        },
        y,
    )
}

/// On a window taller than the stage, the corner seats move down with the table's rim.
pub fn drop(ui: &Ui) -> f32 {
    (ui.size.y - 720.0) * 0.3
}

pub fn portrait_at(ui: &Ui, seat: Seat) -> Vec2 {
    if seat == ME {
        Vec2::new(66.0, ui.size.y - 280.0)
    } else {
        from_edge(ui, seat, 84.0, 142.0 + drop(ui))
    }
}

pub fn pile_at(ui: &Ui, seat: Seat) -> Vec2 {
    from_edge(ui, seat, 186.0, 150.0 + drop(ui))
}

pub fn kitty_at(ui: &Ui, place: usize) -> Vec2 {
    Vec2::new(
        ui.size.x / 2.0 + (place as f32 - 1.0) * (KITTY_WIDTH + 6.0),
        42.0,
    )
}

/// The near edge of a corner seat's last play, or the middle of the bottom seat's.
pub fn play_at(ui: &Ui, sight: &Sight, seat: Seat) -> Vec2 {
    match seat {
        ME => Vec2::new(
            ui.size.x / 2.0,
            ui.size.y - if sight.is_crowded() { 332.0 } else { 350.0 },
        ),
        _ if sight.is_crowded() => from_edge(ui, seat, 306.0, 298.0 + drop(ui)),
        _ => from_edge(ui, seat, 240.0, 214.0 + drop(ui)),
    }
}

/// What a seat last did, until its turn comes again. The card play wipes the bidding away.
pub fn last_step(round: &Round, seat: Seat) -> Option<&Step> {
    let playing = round
        .steps()
        .last()
        .is_some_and(|step| step.question.is_none());
    round
        .steps()
        .iter()
        .rfind(|step| step.seat == seat && step.question.is_none() == playing)
        .filter(|_| round.turn() != Some(seat))
}

/// The cards of `seat` that have arrived: in dealing order, which is a fixed jumble.
pub fn in_hand(sight: &Sight, seat: Seat) -> CardSet {
    let (round, turns) = (sight.round, (sight.dealt + 2 - seat.index()) / 3);
    if sight.dealt >= CARDS_DEALT {
        return round.cards(seat)
            - round
                .shown_kitty()
                .filter(|_| sight.kitty_waits)
                .unwrap_or_default();
    }
    let mut cards: Vec<Card> = round.cards(seat).iter().collect();
    cards.sort_by_key(|card| card.index() * 23 % 59);
    cards.into_iter().take(turns).collect()
}

pub fn places(ui: &Ui, sight: &Sight) -> Vec<Place> {
    let (round, mut places) = (sight.round, Vec::new());
    let deck = Vec2::new(ui.size.x / 2.0, ui.size.y * 0.42);
    for seat in Seat::ALL {
        let held = in_hand(sight, seat);
        match sight.groups[seat]
            .as_ref()
            .filter(|_| held == round.cards(seat))
        {
            Some(split) => places.extend(
                overlay::arrange(ui, seat, split, held)
                    .iter()
                    .flat_map(|group| overlay::cards_of(group, sight.lit[seat])),
            ),
            None if seat == ME => places.extend(own_hand(ui, held, sight.selected)),
            None if sight.open[seat] => places.extend(open_hand(ui, seat, held)),
            None => places.extend(held.iter().map(|card| Place {
                card,
                face: Face::Down,
                width: PILE_WIDTH,
                pose: Pose::at(pile_at(ui, seat)),
                z: 1,
            })),
        }
        let undealt = round.cards(seat) - held - round.shown_kitty().unwrap_or_default();
        places.extend(undealt.iter().map(|card| Place {
            card,
            face: Face::Down,
            width: 76.0,
            pose: Pose::at(deck),
            z: 0,
        }));
        for step in round
            .steps()
            .iter()
            .filter(|step| step.seat == seat && !step.cards.is_empty())
            .rev()
            .take(2)
        {
            // A play that is done with shrinks away.
            let is_last = last_step(round, seat).is_some_and(|last| last.cards == step.cards);
            places.extend(played(ui, sight, step).map(|place| {
                if is_last {
                    place
                } else {
                    Place {
                        pose: place.pose.scaled(0.0),
                        z: 0,
                        ..place
                    }
                }
            }));
        }
    }
    if let Some(deal) = round
        .deal()
        .filter(|_| round.shown_kitty().is_none() || sight.kitty_waits)
    {
        for (place, card) in deal.kitty.iter().rev().enumerate() {
            let (face, width, at) = match () {
                () if sight.kitty_waits => (
                    Face::Up(card),
                    92.0,
                    deck + Vec2::X * (place as f32 - 1.0) * 104.0,
                ),
                () if sight.dealt < CARDS_DEALT => (Face::Down, 76.0, deck),
                () => (Face::Down, KITTY_WIDTH, kitty_at(ui, place)),
            };
            places.push(Place {
                card,
                face,
                width,
                pose: Pose::at(at),
                z: if sight.kitty_waits { 150 } else { 0 },
            });
        }
    }
    places
}

/// Cards side by side from `left`, the later ones on top.
pub fn in_line(
    cards: Vec<Card>,
    width: f32,
    step: f32,
    left: Vec2,
    z: i32,
) -> impl Iterator<Item = Place> {
    cards.into_iter().zip(0..).map(move |(card, place)| Place {
        card,
        face: Face::Up(card),
        width,
        pose: Pose::at(left + Vec2::X * (width / 2.0 + step * place as f32)),
        z: z + place,
    })
}

fn own_hand(ui: &Ui, held: CardSet, selected: CardSet) -> impl Iterator<Item = Place> {
    let (layout, gaps) = (&ui.theme.layout, held.len().saturating_sub(1) as f32);
    let (width, lift) = (layout.hand_card_width.0, layout.selection_lift.0);
    let step = layout
        .hand_spacing
        .0
        .min((ui.size.x - 48.0 - width) / gaps.max(1.0));
    let left = Vec2::new(
        (ui.size.x - width - step * gaps) / 2.0,
        ui.size.y - 38.0 - width * CARD_HEIGHT / 2.0,
    );
    in_line(held.iter().rev().collect(), width, step, left, 100).map(move |mut place| {
        place.pose.at.y -= if selected.contains(place.card) {
            lift
        } else {
            0.0
        };
        place
    })
}

fn open_hand(ui: &Ui, seat: Seat, held: CardSet) -> impl Iterator<Item = Place> {
    let width = if held.len() > 14 { OPEN_WIDTH } else { 64.0 };
    let step =
        Ui::fan_step(width).min((SIDE_WIDTH - width) / held.len().saturating_sub(1).max(1) as f32);
    let span = width + step * held.len().saturating_sub(1) as f32;
    let left = from_edge(
        ui,
        seat,
        SIDE_START + if seat == Seat::Right { span } else { 0.0 },
        150.0 + drop(ui),
    );
    in_line(held.iter().rev().collect(), width, step, left, 1)
}

/// A long play of a corner seat goes in two rows.
fn played(ui: &Ui, sight: &Sight, step: &Step) -> impl Iterator<Item = Place> {
    let cards = step
        .action
        .play()
        .map_or(Vec::new(), |play| Ui::laid_out(play, step.cards));
    let width = if sight.is_crowded() {
        52.0
    } else {
        ui.theme.layout.played_card_width.0
    };
    let per_row = if step.seat == ME || cards.len() <= 10 {
        20
    } else {
        cards.len().div_ceil(2)
    };
    let (anchor, span) = (
        play_at(ui, sight, step.seat),
        Ui::fan_width(cards.len().min(per_row), width),
    );
    let left = anchor - Vec2::X * span * [0.5, 1.0, 0.0][step.seat.index()];
    let line = |(row, cards): (i32, &[Card])| {
        in_line(
            cards.to_vec(),
            width,
            Ui::fan_step(width),
            left + Vec2::Y * row as f32 * width * 0.55,
            50 + 20 * row,
        )
    };
    (0..)
        .zip(cards.chunks(per_row))
        .flat_map(line)
        .collect::<Vec<_>>()
        .into_iter()
}
