//! Each seat's portrait, name, role, count of cards, and last word.

use super::concession;
use crate::content::say;
use crate::game::table::fanfare::FEW_CARDS;
use crate::game::table::places::Felt;
use crate::game::table::scene::Side;
use crate::game::ui::{El, Pose, Ui, WARNING_RED, column, icon, row};
use crate::rules::{Action, Role, Seat};
use bevy::prelude::*;

/// The round in play, on the whole window.
pub fn live<'a>(ui: &Ui<'a>) -> Felt<'a> {
    Felt {
        scene: ui.get(),
        size: ui.size,
        layout: &ui.theme.layout,
    }
}

/// What lies beneath the cards.
pub fn players(ui: &Ui, felt: &Felt) -> Vec<El> {
    let player = |seat: Seat| [portrait(ui, felt, seat), name_plate(ui, felt, seat)];
    felt.scene.seats().flat_map(player).collect()
}

/// What lies over them.
pub fn labels(ui: &Ui, felt: &Felt) -> Vec<El> {
    let parts = [news, count, warning, concession::goal, bubble];
    let labels = |seat: Seat| {
        parts
            .into_iter()
            .filter_map(move |part| part(ui, felt, seat))
    };
    felt.scene.seats().flat_map(labels).collect()
}

fn portrait(ui: &Ui, felt: &Felt, seat: Seat) -> El {
    let scene = felt.scene;
    let size = felt.layout.portrait_size.0;
    let corner = felt.portrait(scene.side(seat)) - size / 2.0;
    let badge = scene.observation.role(seat).map(|role| {
        let (image, share) = match role {
            Role::Landlord => ("badges/landlord", 0.6),
            Role::Down | Role::Up => ("badges/farmer", 0.5),
        };
        let pose = Pose::at(size * Vec2::new(0.14, 0.04));
        icon(image, size * share)
            .posed(pose.turned(-0.45))
            .entering(pose.scaled(3.0))
            .timed(0.0, 2.0)
            .key(image)
    });
    let image = ui.player_image(&scene.players[seat]);
    ui.portrait(
        image.as_ref(),
        size,
        scene.observation.asked().contains(&seat),
    )
    .children(badge)
    .at(corner.x, corner.y)
    .key(("portrait", seat))
}

fn plate_at(felt: &Felt, side: Side) -> Vec2 {
    let radius = felt.layout.portrait_size.0 / 2.0;
    let offset = match side {
        Side::Bottom => Vec2::new(radius + 76.0, 20.0),
        Side::Right | Side::Left | Side::Top => Vec2::new(0.0, radius + 32.0),
    };
    felt.portrait(side) + offset
}

fn name_plate(ui: &Ui, felt: &Felt, seat: Seat) -> El {
    let scene = felt.scene;
    let observation = &scene.observation;
    let id = &scene.players[seat];
    let standing = match observation.landlord() {
        None => ui.level(id).map(|level| ui.note(level)),
        Some(landlord) if landlord == seat => Some(ui.accented(ui.say("role.landlord"), 15.0)),
        Some(landlord) if landlord == scene.viewer() || seat == scene.viewer() => {
            Some(ui.note(ui.say("role.farmer")))
        }
        Some(_) => Some(ui.note(ui.say("role.partner"))),
    };
    let doubling = observation.stakes().doubling(seat, observation.rules());
    let doubling = doubling.map(|(_, by)| ui.accented(format!("×{by}"), 15.0));
    let score = scene.totals.as_ref().map(|totals| {
        row()
            .gap(3.0)
            .children([icon("coin", 16.0), ui.points(totals[seat], 15.0)])
    });
    let name = row()
        .max_w(138.0)
        .clip()
        .child(ui.bold(ui.player_name(id), 16.0).one_line());
    let details = row()
        .gap(7.0)
        .children(standing.map(El::one_line))
        .children(doubling)
        .children(score);
    ui.plate(column().children([name, details]))
        .min_w(104.0)
        .key(("name", seat))
        .centred_at(plate_at(felt, scene.side(seat)))
}

/// For screen readers alone.
fn news(ui: &Ui, felt: &Felt, seat: Seat) -> Option<El> {
    let (index, step) = felt.scene.last_step(seat)?;
    let name = ui.player_name(&felt.scene.players[seat]);
    let news = format!("{name}: {}", ui.words.action(step.question, step.action));
    Some(row().announced(news).key(("news", index)))
}

fn count(ui: &Ui, felt: &Felt, seat: Seat) -> Option<El> {
    let count = felt.scene.in_hand[seat];
    (count > 0 && !felt.scene.open[seat]).then(|| {
        row()
            .centre()
            .size(36.0, 36.0)
            .round(18.0)
            .fill(Color::BLACK.with_alpha(0.72))
            .child(ui.bold(count.to_string(), 22.0).colour(Color::WHITE))
            .spoken(say!(ui.words, "table.cards-left", count = count))
            .key(("count", seat))
            .centred_at(felt.pile(felt.scene.side(seat)))
    })
}

fn warning(ui: &Ui, felt: &Felt, seat: Seat) -> Option<El> {
    let scene = felt.scene;
    let count = scene.in_hand[seat];
    let is_nearly_out = (1..=FEW_CARDS).contains(&count) && scene.observation.card_play_has_begun();
    // A farmer with a concession has a plate of its own.
    if !is_nearly_out || scene.is_crowded() || scene.observation.cards_to_go(seat) != count {
        return None;
    }
    let left = say!(ui.words, "table.cards-left", count = count);
    let words = ui.bold(&left, 15.0).colour(Color::WHITE).one_line();
    let at = match scene.side(seat) {
        Side::Bottom => plate_at(felt, Side::Bottom) - Vec2::Y * 42.0,
        Side::Top => felt.pile(Side::Top) + Vec2::X * 110.0,
        side => felt.pile(side) - Vec2::Y * 54.0,
    };
    let plate = ui
        .plate(row().gap(5.0).children([icon("warning", 16.0), words]))
        .fill(WARNING_RED)
        .entering(Pose::default().scaled(2.0));
    Some(
        plate
            .announced(left)
            .key(("warning", seat, count))
            .centred_at(at),
    )
}

/// A word spoken at the table, such as a pass or a bid.
fn bubble(ui: &Ui, felt: &Felt, seat: Seat) -> Option<El> {
    let scene = felt.scene;
    let (index, step) = scene.last_step(seat)?;
    let bidding_is_past = scene.observation.card_play_has_begun() && !scene.kitty_waits;
    if !step.cards.is_empty() || step.question.is_some() && bidding_is_past {
        return None;
    }
    let side = scene.side(seat);
    let inwards = match side {
        Side::Bottom | Side::Top => 0.0,
        Side::Right => -64.0,
        Side::Left => 64.0,
    };
    let colour = if step.action == Action::Pass {
        ui.colours.text
    } else {
        ui.colours.accent
    };
    let word = ui.bold(ui.words.action(step.question, step.action), 26.0);
    let plate = ui
        .plate(word.colour(colour).one_line())
        .pad(20.0, 5.0)
        .round(22.0);
    let growing = plate
        .entering(Pose::default().scaled(0.5))
        .key(("said", index));
    Some(growing.centred_at(felt.play(side) + Vec2::X * inwards))
}
