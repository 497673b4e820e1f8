//! The split debugger at the table: each bot's groups, and the reason for its next play.

use super::draw::Sight;
use super::npc_split::{NpcSplit, split_of};
use super::places::{
    OPEN_WIDTH, Place, SIDE_START, SIDE_WIDTH, drop, from_edge, in_hand, in_line, portrait_at,
};
use super::{ME, Table, assist::mark_assisted};
use crate::bots::{Decision, Value};
use crate::content::percent;
use crate::game::{screens, ui::*};
use crate::rules::{Action, Card, CardSet, Play, Seat};
use bevy::prelude::*;

const LABEL_HEIGHT: f32 = 17.0;
const GAP: f32 = 7.0;

#[derive(Resource, Default)]
pub struct Debugger {
    pub shown: bool,
    /// Bots wait for `step`.
    pub held: bool,
    pub step: bool,
}

impl Debugger {
    pub fn is_holding(&self) -> bool {
        self.shown && self.held
    }
}

pub fn toggle(world: &mut World) {
    world.resource_mut::<Debugger>().shown ^= true;
    mark_assisted(world);
}

/// One group's cards and where they lie.
pub struct Placed {
    pub group: Play,
    cards: Vec<Card>,
    width: f32,
    /// The middle of the left edge.
    left: Vec2,
}

fn with_cards(split: &NpcSplit, mut held: CardSet) -> Vec<(Play, Vec<Card>)> {
    let take = |&group: &Play| {
        let cards = Ui::laid_out(group, held);
        held = held - cards.iter().copied().collect();
        (group, cards)
    };
    split.groups.iter().map(take).collect()
}

/// Lays the groups out in one or two rows, with cards as large as will fit.
pub fn arrange(ui: &Ui, seat: Seat, split: &NpcSplit, held: CardSet) -> Vec<Placed> {
    let groups = with_cards(split, held);
    let (room, most_rows, largest) = if seat == ME {
        (ui.size.x - 60.0, 1, 88)
    } else {
        (SIDE_WIDTH, 2, OPEN_WIDTH as u8)
    };
    let rows_at = |width: f32| {
        let mut rows: Vec<(f32, Vec<Placed>)> = vec![default()];
        for (group, cards) in groups.iter().cloned() {
            let span = Ui::fan_width(cards.len(), width);
            if rows[rows.len() - 1].0 + span > room {
                rows.push(default());
            }
            let Some((used, row)) = rows.last_mut() else {
                continue;
            };
            row.push(Placed {
                group,
                cards,
                width,
                left: Vec2::X * *used,
            });
            *used += span + GAP;
        }
        rows
    };
    let rows = (20..=largest)
        .rev()
        .step_by(4)
        .map(|width| rows_at(width.into()))
        .find(|rows| rows.len() <= most_rows)
        .unwrap_or_else(|| rows_at(20.0));
    let place_row = |(line, (used, row)): (usize, (f32, Vec<Placed>))| {
        let origin = match seat {
            ME => Vec2::new((ui.size.x - used) / 2.0, ui.size.y - 130.0),
            _ => from_edge(
                ui,
                seat,
                SIDE_START + if seat == Seat::Right { used - GAP } else { 0.0 },
                118.0 + drop(ui) + 86.0 * line as f32,
            ),
        };
        row.into_iter().map(move |placed| Placed {
            left: origin + placed.left,
            ..placed
        })
    };
    rows.into_iter().enumerate().flat_map(place_row).collect()
}

pub fn cards_of(placed: &Placed, lit: CardSet) -> impl Iterator<Item = Place> + use<> {
    in_line(
        placed.cards.clone(),
        placed.width,
        Ui::fan_step(placed.width),
        placed.left,
        5,
    )
    .map(move |mut place| {
        place.pose.at.y -= if lit.contains(place.card) { 8.0 } else { 0.0 };
        place
    })
}

/// The cards that a play will take: whole groups where it is made of them.
pub fn cards_for(sight: &Sight, seat: Seat, play: Play) -> CardSet {
    let (held, mut cards) = (sight.round.cards(seat), CardSet::EMPTY);
    let mut groups = sight.groups[seat]
        .as_ref()
        .map_or(Vec::new(), |split| with_cards(split, held));
    groups.sort_by_key(|(_, cards)| std::cmp::Reverse(cards.len()));
    for (group, own) in groups {
        if (play.cards() - cards.hand()).holds(group.cards()) {
            cards = cards | own.into_iter().collect();
        }
    }
    cards | (held - cards).pick(play.cards() - cards.hand())
}

impl Ui<'_> {
    /// The coloured tag under a group.
    pub fn group_tag(&self, group: Play, width: f32, marked: bool) -> El {
        let name = self
            .bold(
                self.say(&format!("kind.{}.short", group.kind().name())),
                12.0,
            )
            .colour(Color::BLACK)
            .one_line();
        let tag = row()
            .centre()
            .size(width, LABEL_HEIGHT)
            .round(5.0)
            .fill(self.group_colour(group.kind()))
            .child(name)
            .spoken(self.words.play(group));
        let mark = row()
            .centre()
            .size(18.0, 18.0)
            .round(9.0)
            .fill(Color::srgb(0.78, 0.1, 0.1))
            .at(width - 12.0, -15.0)
            .child(icon("warning", 12.0));
        tag.children(marked.then_some(mark))
    }
}

/// The groups' tags, and a button that takes the hand to the Lab.
pub fn labels(ui: &Ui, sight: &Sight, seat: Seat) -> Vec<El> {
    let held = in_hand(sight, seat);
    if held.is_empty()
        || held != sight.round.cards(seat)
        || sight.groups.0.iter().all(Option::is_none)
    {
        return Vec::new();
    }
    let origin = (sight.players[seat].clone(), *sight.round.rules());
    let to_lab = ui
        .icon_button(&format!("to-lab-{seat:?}"), "flask", "overlay.to-lab")
        .small();
    let to_lab = to_lab
        .on_press(move |world| {
            screens::lab::open(world, &held.hand().to_string(), Some(origin.clone()))
        })
        .finish(ui);
    let corner = portrait_at(ui, seat)
        + Vec2::new(
            if seat == Seat::Right { -72.0 } else { 36.0 },
            if seat == ME { -52.0 } else { 12.0 },
        );
    let mut pieces = vec![to_lab.at(corner.x, corner.y).z(310)];
    let Some(split) = &sight.groups[seat] else {
        return pieces;
    };
    for (index, placed) in arrange(ui, seat, split, held).iter().enumerate() {
        let span = Ui::fan_width(placed.cards.len(), placed.width);
        let at = placed.left
            + Vec2::new(
                span / 2.0,
                placed.width * CARD_HEIGHT / 2.0 + LABEL_HEIGHT / 2.0 + 2.0,
            );
        let broken = !split.broken.common(placed.group.cards()).is_empty();
        let twins_before = split.groups[..index]
            .iter()
            .filter(|&&group| group == placed.group)
            .count();
        let tag = ui
            .group_tag(placed.group, span, broken)
            .posed(Pose::at(at))
            .entering(Pose::at(at).scaled(0.0));
        pieces.push(tag.z(30).key((seat, placed.group, twins_before)));
    }
    pieces
}

/// The bot's own reason for what it is about to do. A network bot has no split to play from, and shows its candidates.
pub fn explanation(ui: &Ui, table: &Table, decision: &Decision) -> El {
    let (seat, words) = (table.round.turn().unwrap_or(ME), ui.words);
    let question = table.round.question();
    let choice = decision.action.play().map_or_else(
        || words.action(question, decision.action),
        |play| words.play(play),
    );
    let unsplit = split_of(ui.world, seat)
        .is_some_and(|(npc, _)| !npc.bot.level.plays_from_split())
        && question.is_none();
    let candidate = |&(action, value): &(Action, Value)| {
        let name = row()
            .grow()
            .clip()
            .child(ui.small(words.action(question, action)).one_line());
        row().gap(8.0).children([
            name,
            ui.bar(value.win, 70.0, ui.colours.accent),
            ui.small(percent(value.win)).w(42.0),
        ])
    };
    let body = column()
        .stretch()
        .children([
            ui.bold(choice, 16.0).colour(ui.colours.accent),
            ui.small(words.reason(decision.reason, decision.action)),
        ])
        .children(decision.candidates.iter().take(3).map(candidate))
        .children(unsplit.then(|| ui.note(ui.say("overlay.no-split"))));
    let corner = match seat {
        ME => Vec2::new(ui.size.x / 2.0 + 180.0, ui.size.y - 350.0),
        _ => from_edge(
            ui,
            seat,
            if seat == Seat::Right { 298.0 } else { 8.0 },
            262.0 + drop(ui),
        ),
    };
    ui.panel(body)
        .pad(10.0, 6.0)
        .w(290.0)
        .at(corner.x, corner.y)
        .z(305)
        .key(("reason", seat))
}
