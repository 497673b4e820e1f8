//! The players at the Zha Jin Hua table: where each sits, their cards and how they stand.

use super::sitting::{Show, ZjhView};
use super::turns::Act;
use crate::content::{Blob, percent, say};
use crate::game::ui::{CARD_HEIGHT, Control, El, Face, Pose, Ui, column, icon, row};
use crate::net::Profile;
use crate::rules::Seat;
use crate::rules::zjh::{Action, Observation};
use crate::session::PERSON;
use bevy::prelude::*;
use std::sync::Arc;

const PORTRAIT: f32 = 84.0;

pub fn pot_at(ui: &Ui) -> Vec2 {
    ui.size / 2.0
}

/// The middle of a player's portrait. Play goes counter-clockwise from the viewer at the bottom.
pub fn seat_at(ui: &Ui, observation: &Observation, player: usize) -> Vec2 {
    const RIGHT: Vec2 = Vec2::new(0.93, 0.47);
    const TOP_RIGHT: Vec2 = Vec2::new(0.9, 0.2);
    const TOP: Vec2 = Vec2::new(0.44, 0.11);
    const TOP_LEFT: Vec2 = Vec2::new(0.1, 0.2);
    const LEFT: Vec2 = Vec2::new(0.07, 0.47);
    let seats = observation.hands.len();
    let others: &[Vec2] = match seats {
        2 => &[TOP],
        3 => &[TOP_RIGHT, TOP_LEFT],
        4 => &[TOP_RIGHT, TOP, TOP_LEFT],
        5 => &[RIGHT, TOP_RIGHT, TOP_LEFT, LEFT],
        _ => &[RIGHT, TOP_RIGHT, TOP, TOP_LEFT, LEFT],
    };
    match Seat::new(player).turns_after(Seat::new(observation.player), seats) {
        0 => Vec2::new(ui.size.x / 2.0 - 270.0, ui.size.y - 190.0),
        turns => ui.size * others[turns - 1],
    }
}

/// The middle of a player's cards, which lie towards the pot.
fn cards_at(ui: &Ui, observation: &Observation, player: usize) -> Vec2 {
    let seat = seat_at(ui, observation, player);
    if player == observation.player {
        Vec2::new(ui.size.x / 2.0, ui.size.y - 166.0)
    } else {
        seat + Vec2::X
            * if seat.x > ui.size.x * 0.6 {
                -128.0
            } else {
                128.0
            }
    }
}

/// A bot that sits twice is numbered.
pub fn name_of(ui: &Ui, view: &ZjhView, player: usize) -> String {
    let id = &view.players[player];
    let name = match ui.content.zjh_bots.get(id) {
        Some(entry) => entry.name.get(ui.words).to_string(),
        None => ui.player_name(id),
    };
    match view.players[..player]
        .iter()
        .filter(|other| *other == id)
        .count()
    {
        0 => name,
        twins_before => format!("{name} {}", twins_before + 1),
    }
}

pub fn image_of(ui: &Ui, view: &ZjhView, player: usize) -> Option<Arc<Blob>> {
    image_of_player(ui, &view.players[player])
}

pub fn image_of_player(ui: &Ui, id: &str) -> Option<Arc<Blob>> {
    if id == PERSON || Profile::of_id(id).is_some() {
        ui.player_image(id)
    } else {
        ui.content.zjh_bots.or_default(id).portrait.blob().cloned()
    }
}

pub fn portrait_at(ui: &Ui, seat: Seat) -> Vec2 {
    seat_at(ui, &ui.get::<ZjhView>().observation, seat.index())
}

pub fn faces(observation: &Observation, player: usize) -> Vec<Face> {
    match observation.hands[player] {
        Some(hand) => hand.cards().into_iter().map(Face::Up).collect(),
        None => vec![Face::Down; 3],
    }
}

pub fn action_name(ui: &Ui, action: Action, price: u64) -> String {
    let name = ui.say(match action {
        Action::Look => "zjh.look",
        Action::Fold => "zjh.fold",
        Action::Call => "zjh.call",
        Action::Raise(_) => "zjh.raise",
        Action::Compare(_) => "zjh.compare",
    });
    if price == 0 {
        name
    } else {
        format!("{name} {price}")
    }
}

/// Over a player who is out.
fn veil(size: Vec2, radius: f32) -> El {
    row()
        .at(0.0, 0.0)
        .size(size.x, size.y)
        .round(radius)
        .fill(Color::BLACK.with_alpha(0.55))
}

pub fn portraits(ui: &Ui) -> Vec<El> {
    let view = ui.get::<ZjhView>();
    let observation = &view.observation;
    let mut pieces = Vec::new();
    for (player, state) in observation.betting.players.iter().enumerate() {
        let at = seat_at(ui, observation, player);
        let portrait = ui
            .portrait(
                image_of(ui, view, player).as_ref(),
                PORTRAIT,
                observation.turn() == Some(player),
            )
            .children((!state.playing).then(|| veil(Vec2::splat(PORTRAIT), PORTRAIT / 2.0)))
            .at(at.x - PORTRAIT / 2.0, at.y - PORTRAIT / 2.0);
        let name = row()
            .max_w(130.0)
            .clip()
            .child(ui.bold(name_of(ui, view, player), 15.0).one_line());
        let stack = row().gap(4.0).children([
            icon("coin", 16.0),
            ui.accented(state.stack.to_string(), 15.0),
        ]);
        let plate = ui
            .plate(column().children([name, stack]))
            .key(("name", player));
        pieces.extend([
            portrait.key(("portrait", player)),
            plate.centred_at(at + Vec2::Y * 68.0),
        ]);
    }
    pieces
}

pub fn cards(ui: &Ui) -> Vec<El> {
    let observation = &ui.get::<ZjhView>().observation;
    let players = 0..observation.hands.len();
    players
        .flat_map(|player| cards_of(ui, observation, player))
        .collect()
}

fn cards_of(ui: &Ui, observation: &Observation, player: usize) -> Vec<El> {
    let betting = &observation.betting;
    let state = betting.players[player];
    let is_mine = player == observation.player;
    let (width, step) = if is_mine { (112.0, 96.0) } else { (64.0, 30.0) };
    let middle = cards_at(ui, observation, player);
    let may_look = is_mine && observation.turn() == Some(player) && !state.seen;
    let draw = |(place, face): (usize, Face)| {
        let side = place as f32 - 1.0;
        let flat = Pose::at(middle + Vec2::X * side * step);
        // A player who has looked holds their cards fanned.
        let fanned = Pose::at(flat.at + Vec2::Y * (side.abs() * 5.0 - 4.0)).turned(side * 0.1);
        let delay = if betting.steps.is_empty() {
            0.2 * (place * betting.players.len() + player) as f32
        } else {
            0.5 * place as f32
        };
        let look = Control::new(format!("peek-{place}"), ui.say("zjh.look"));
        ui.moving_card(
            face,
            width,
            if state.seen && state.playing {
                fanned
            } else {
                flat
            },
        )
        .entering(
            Pose::at(pot_at(ui))
                .scaled(0.4)
                .facing_up(face != Face::Down),
        )
        .timed(delay, 1.4)
        .key((ui.get::<Show>().hand_number, player, place))
        .children((!state.playing).then(|| veil(Vec2::new(width, width * CARD_HEIGHT), 6.0)))
        .when(may_look, |card| {
            card.control(look.sends(Act(Seat::new(player), Action::Look)))
        })
    };
    faces(observation, player)
        .into_iter()
        .enumerate()
        .map(draw)
        .collect()
}

pub fn labels(ui: &Ui) -> Vec<El> {
    let view = ui.get::<ZjhView>();
    let label = |player: usize| [Some(standing(ui, view, player)), thoughts(ui, view, player)];
    (0..view.players.len()).flat_map(label).flatten().collect()
}

fn standing(ui: &Ui, view: &ZjhView, player: usize) -> El {
    let observation = &view.observation;
    let state = observation.betting.players[player];
    let last = observation
        .betting
        .steps
        .iter()
        .rfind(|step| step.player == player);
    let mut tags = vec![ui.say(match (state.playing, last.map(|step| step.action)) {
        (false, Some(Action::Fold)) => "zjh.folded",
        (false, _) => "zjh.beaten",
        _ if state.seen => "zjh.seen",
        _ => "zjh.blind",
    })];
    tags.extend(
        observation
            .strength(player)
            .map(|it| ui.words.zjh_kind(it.kind)),
    );
    let bet = last.filter(|step| step.paid > 0 && state.playing && observation.ending.is_none());
    tags.extend(bet.map(|step| action_name(ui, step.action, step.paid)));
    let above = if player == observation.player {
        102.0
    } else {
        62.0
    };
    ui.plate(ui.small(tags.join(" · ")).one_line())
        .key(("tag", player))
        .announced(format!(
            "{}: {}",
            name_of(ui, view, player),
            tags.join(", ")
        ))
        .centred_at(cards_at(ui, observation, player) - Vec2::Y * above)
}

/// A bot's odds and its reason, under the overlay.
fn thoughts(ui: &Ui, view: &ZjhView, player: usize) -> Option<El> {
    let observation = &view.observation;
    let chance = view.chances[player].filter(|_| player != observation.player)?;
    let chance = ui.small(say!(ui.words, "zjh.chance", chance = percent(chance)));
    let reason = ui.get::<Show>().reasons[player].map(|reason| {
        ui.small(ui.say(&format!("zjh.reason.{}", reason.name())))
            .one_line()
    });
    let note = ui.plate(
        column()
            .child(chance.colour(ui.colours.accent))
            .children(reason),
    );
    let middle = cards_at(ui, observation, player);
    let inwards = (middle - seat_at(ui, observation, player)).x * 0.25;
    Some(
        note.fill(ui.colours.panel)
            .key(("mind", player))
            .centred_at(middle + Vec2::new(inwards, 72.0)),
    )
}
