//! Where everything lies on the table. A card has one place at any moment.

use super::npc_split::NpcSplit;
use super::piles::{Pile, TableCard};
use super::scene::{Scene, Side};
use crate::content::theme::Layout;
use crate::game::ui::{CARD_HEIGHT, Pose, STAGE, fan_step, fan_width, laid_out};
use crate::rules::{Card, CardSet, Play, Seat};
use bevy::prelude::*;
use std::cmp::Reverse;

pub const KITTY_WIDTH: f32 = 46.0;
const SHOWN_KITTY_WIDTH: f32 = 92.0;
const DECK_WIDTH: f32 = 76.0;
const PILE_WIDTH: f32 = 50.0;
const OPEN_WIDTH: f32 = 44.0;
/// The room that a corner seat's cards may take, from its portrait towards the middle.
const SIDE_START: f32 = 166.0;
const SIDE_WIDTH: f32 = 455.0;
const GROUP_GAP: f32 = 7.0;
/// How far the cards that a bot is about to play rise.
const LIT_LIFT: f32 = 8.0;

/// The lowest height of each kind of card. Those side by side count up from there.
mod height {
    pub const DECK: i32 = 0;
    pub const OTHER_HAND: i32 = 1;
    pub const PLAY: i32 = 50;
    pub const OWN_HAND: i32 = 100;
    pub const SHOWN_KITTY: i32 = 150;
}

#[derive(Clone, Copy, PartialEq)]
pub struct Place {
    pub width: f32,
    pub pose: Pose,
    pub z: i32,
}

impl Place {
    fn at(at: Vec2, width: f32, z: i32) -> Place {
        Place {
            width,
            pose: Pose::at(at),
            z,
        }
    }

    fn lifted(mut self, by: f32) -> Place {
        self.pose.at.y -= by;
        self
    }
}

/// One group's cards and where they lie.
pub struct PlacedGroup {
    pub group: Play,
    pub cards: Vec<Card>,
    pub width: f32,
    /// The middle of the left edge.
    pub left: Vec2,
}

/// A scene on a canvas of some size.
pub struct Felt<'a> {
    pub scene: &'a Scene,
    pub size: Vec2,
    pub layout: &'a Layout,
}

impl Felt<'_> {
    /// `x` counts from that side's own edge. On a tall window the corners move down with the rim.
    pub fn corner(&self, side: Side, x: f32, y: f32) -> Vec2 {
        let x = if side == Side::Right {
            self.size.x - x
        } else {
            x
        };
        Vec2::new(x, y + (self.size.y - STAGE.y) * 0.3)
    }

    pub fn portrait(&self, side: Side) -> Vec2 {
        match side {
            Side::Bottom => Vec2::new(66.0, self.size.y - 280.0),
            _ => self.corner(side, 84.0, 142.0),
        }
    }

    /// A hidden hand.
    pub fn pile(&self, side: Side) -> Vec2 {
        self.corner(side, 186.0, 150.0)
    }

    fn deck(&self) -> Vec2 {
        self.size * Vec2::new(0.5, 0.42)
    }

    /// How many card places from the middle of the kitty this one is.
    fn kitty_offset(&self, slot: usize) -> f32 {
        slot as f32 - (self.scene.observation.rules().kitty_size() as f32 - 1.0) / 2.0
    }

    pub fn kitty(&self, slot: usize) -> Vec2 {
        Vec2::new(
            self.size.x / 2.0 + self.kitty_offset(slot) * (KITTY_WIDTH + 6.0),
            42.0,
        )
    }

    /// The near edge of a corner seat's last play, or the middle of the bottom seat's.
    pub fn play(&self, side: Side) -> Vec2 {
        match (side, self.scene.is_crowded()) {
            (Side::Bottom, true) => Vec2::new(self.size.x / 2.0, self.size.y - 332.0),
            (Side::Bottom, false) => Vec2::new(self.size.x / 2.0, self.size.y - 350.0),
            (_, true) => self.corner(side, 306.0, 298.0),
            (_, false) => self.corner(side, 240.0, 214.0),
        }
    }

    /// The place of each of `cards`, in the same order.
    pub fn places(&self, cards: &[TableCard], selected: CardSet) -> Vec<Place> {
        let mut piles: Vec<Pile> = Vec::new();
        for card in cards {
            if !piles.contains(&card.pile) {
                piles.push(card.pile);
            }
        }
        let mut by_face = [None; Card::COUNT];
        for pile in piles {
            let in_pile = cards.iter().filter(|card| card.pile == pile);
            let faces = in_pile.filter_map(|card| card.face).collect();
            for (card, place) in self.face_up(pile, faces, selected) {
                by_face[card.index()] = Some(place);
            }
        }
        let mut kitty_slots = 0..;
        let place =
            |card: &TableCard| match (card.face.and_then(|it| by_face[it.index()]), card.pile) {
                (Some(place), _) => place,
                (None, Pile::Hand(seat)) => Place::at(
                    self.pile(self.scene.side(seat)),
                    PILE_WIDTH,
                    height::OTHER_HAND,
                ),
                (None, Pile::Kitty) => {
                    let slot = kitty_slots.next().unwrap_or_default();
                    Place::at(self.kitty(slot), KITTY_WIDTH, height::DECK)
                }
                (None, _) => Place::at(self.deck(), DECK_WIDTH, height::DECK),
            };
        cards.iter().map(place).collect()
    }

    fn face_up(&self, pile: Pile, cards: CardSet, selected: CardSet) -> Vec<(Card, Place)> {
        match pile {
            _ if cards.is_empty() => Vec::new(),
            Pile::Deck => Vec::new(),
            Pile::Kitty => self.shown_kitty(cards),
            Pile::Played(step) => self.played(step),
            Pile::Hand(seat) => match (self.scene.split(seat), self.scene.side(seat)) {
                (Some(split), _) => self.in_groups(seat, split),
                (None, Side::Bottom) => self.own_hand(cards, selected),
                (None, side) => self.open_hand(side, cards),
            },
        }
    }

    fn shown_kitty(&self, cards: CardSet) -> Vec<(Card, Place)> {
        let place = |(slot, card): (usize, Card)| {
            let across = self.kitty_offset(slot) * (SHOWN_KITTY_WIDTH + 12.0);
            let at = self.deck() + Vec2::X * across;
            (card, Place::at(at, SHOWN_KITTY_WIDTH, height::SHOWN_KITTY))
        };
        cards.iter().rev().enumerate().map(place).collect()
    }

    fn own_hand(&self, held: CardSet, selected: CardSet) -> Vec<(Card, Place)> {
        let width = self.layout.hand_card_width.0;
        let gaps = held.len().saturating_sub(1) as f32;
        let room = self.size.x - 48.0 - width;
        let step = self.layout.hand_spacing.0.min(room / gaps.max(1.0));
        let left = Vec2::new(
            (self.size.x - width - step * gaps) / 2.0,
            self.size.y - 38.0 - width * CARD_HEIGHT / 2.0,
        );
        let line = in_line(held.iter().rev(), width, step, left, height::OWN_HAND);
        lift(line, selected, self.layout.selection_lift.0)
    }

    fn open_hand(&self, side: Side, held: CardSet) -> Vec<(Card, Place)> {
        let width = if held.len() > 14 { OPEN_WIDTH } else { 64.0 };
        let gaps = held.len().saturating_sub(1) as f32;
        let step = fan_step(width).min((SIDE_WIDTH - width) / gaps.max(1.0));
        let left = self.left_edge(side, width + step * gaps, 150.0);
        in_line(held.iter().rev(), width, step, left, height::OTHER_HAND)
    }

    /// Where a row of a corner seat's cards begins, so that it stands beside the portrait.
    fn left_edge(&self, side: Side, span: f32, y: f32) -> Vec2 {
        self.corner(
            side,
            SIDE_START + if side == Side::Right { span } else { 0.0 },
            y,
        )
    }

    /// A long play of a corner seat goes in two rows, and one that is done with shrinks away.
    fn played(&self, index: usize) -> Vec<(Card, Place)> {
        let step = &self.scene.observation.steps()[index];
        let side = self.scene.side(step.seat);
        let cards = step
            .action
            .play()
            .map_or(Vec::new(), |it| laid_out(it, step.cards));
        let width = if self.scene.is_crowded() {
            52.0
        } else {
            self.layout.played_card_width.0
        };
        let rows = if side == Side::Bottom || cards.len() <= 10 {
            1
        } else {
            2
        };
        let per_row = cards.len().div_ceil(rows).max(1);
        let share_to_the_left = match side {
            Side::Bottom => 0.5,
            Side::Right => 1.0,
            Side::Left => 0.0,
        };
        let left = self.play(side) - Vec2::X * fan_width(per_row, width) * share_to_the_left;
        let mut places = Vec::new();
        for (row, cards) in cards.chunks(per_row).enumerate() {
            let left = left + Vec2::Y * row as f32 * width * 0.55;
            let z = height::PLAY + (row * per_row) as i32;
            places.extend(in_line(
                cards.iter().copied(),
                width,
                fan_step(width),
                left,
                z,
            ));
        }
        if self
            .scene
            .last_step(step.seat)
            .is_none_or(|(last, _)| last != index)
        {
            for (_, place) in &mut places {
                place.pose.scale = 0.0;
                place.z = height::DECK;
            }
        }
        places
    }

    fn in_groups(&self, seat: Seat, split: &NpcSplit) -> Vec<(Card, Place)> {
        let line = |it: PlacedGroup| {
            in_line(
                it.cards.into_iter(),
                it.width,
                fan_step(it.width),
                it.left,
                height::OTHER_HAND,
            )
        };
        let places = self
            .groups(seat, split)
            .into_iter()
            .flat_map(line)
            .collect();
        lift(places, self.lit(), LIT_LIFT)
    }

    /// Lays the groups out in one or two rows, with cards as large as will fit.
    pub fn groups(&self, seat: Seat, split: &NpcSplit) -> Vec<PlacedGroup> {
        const SMALLEST: u8 = 20;
        let side = self.scene.side(seat);
        let groups = self.with_cards(seat, split);
        let (room, most_rows, largest) = match side {
            Side::Bottom => (self.size.x - 60.0, 1, 88),
            _ => (SIDE_WIDTH, 2, OPEN_WIDTH as u8),
        };
        let rows_at = |width: u8| into_rows(&groups, width.into(), room);
        let fitting = (SMALLEST..=largest)
            .rev()
            .step_by(4)
            .map(rows_at)
            .find(|it| it.len() <= most_rows);
        let mut placed = Vec::new();
        for (line, (used, row)) in fitting
            .unwrap_or_else(|| rows_at(SMALLEST))
            .into_iter()
            .enumerate()
        {
            let origin = match side {
                Side::Bottom => Vec2::new((self.size.x - used) / 2.0, self.size.y - 130.0),
                _ => self.left_edge(side, used - GROUP_GAP, 118.0 + 86.0 * line as f32),
            };
            placed.extend(row.into_iter().map(|it| PlacedGroup {
                left: origin + it.left,
                ..it
            }));
        }
        placed
    }

    /// Each group with the very cards that make it.
    fn with_cards(&self, seat: Seat, split: &NpcSplit) -> Vec<(Play, Vec<Card>)> {
        let mut held = self.scene.observation.cards_of(seat).unwrap_or_default();
        let take = |&group: &Play| {
            let cards = laid_out(group, held);
            held = held - cards.iter().copied().collect();
            (group, cards)
        };
        split.groups.iter().map(take).collect()
    }

    /// The cards that a bot is about to play: whole groups where its play is made of them.
    pub fn lit(&self) -> CardSet {
        let Some(intention) = &self.scene.intention else {
            return CardSet::EMPTY;
        };
        let seat = intention.seat;
        let wanted = intention.decision.action.cards();
        let mut groups = self
            .scene
            .split(seat)
            .map_or(Vec::new(), |it| self.with_cards(seat, it));
        groups.sort_by_key(|(_, cards)| Reverse(cards.len()));
        let mut lit = CardSet::EMPTY;
        for (group, cards) in groups {
            if (wanted - lit.hand()).holds(group.cards()) {
                lit = lit | cards.into_iter().collect();
            }
        }
        let held = self.scene.observation.cards_of(seat).unwrap_or_default();
        lit | (held - lit).pick(wanted - lit.hand())
    }
}

/// Each row with the room that it uses.
fn into_rows(groups: &[(Play, Vec<Card>)], width: f32, room: f32) -> Vec<(f32, Vec<PlacedGroup>)> {
    let mut rows: Vec<(f32, Vec<PlacedGroup>)> = Vec::new();
    for (group, cards) in groups.iter().cloned() {
        let span = fan_width(cards.len(), width);
        if rows.last().is_none_or(|(used, _)| used + span > room) {
            rows.push(default());
        }
        if let Some((used, row)) = rows.last_mut() {
            row.push(PlacedGroup {
                group,
                cards,
                width,
                left: Vec2::X * *used,
            });
            *used += span + GROUP_GAP;
        }
    }
    rows
}

/// Cards side by side from `left`, the later ones on top.
fn in_line(
    cards: impl Iterator<Item = Card>,
    width: f32,
    step: f32,
    left: Vec2,
    z: i32,
) -> Vec<(Card, Place)> {
    let place = |slot: i32| {
        Place::at(
            left + Vec2::X * (width / 2.0 + step * slot as f32),
            width,
            z + slot,
        )
    };
    cards.zip((0..).map(place)).collect()
}

fn lift(mut places: Vec<(Card, Place)>, lifted: CardSet, by: f32) -> Vec<(Card, Place)> {
    for (_, place) in places.iter_mut().filter(|it| lifted.contains(it.0)) {
        *place = place.lifted(by);
    }
    places
}

/// Whether a hidden card lies under another. In a pile, all the shadows would add up to black.
pub fn is_buried(index: usize, cards: &[TableCard]) -> bool {
    let card = cards[index];
    card.face.is_none() && card.pile != Pile::Kitty && cards[index + 1..].contains(&card)
}
