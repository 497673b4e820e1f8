//! Each seat's portrait, name, role, count of cards, and last word.

use super::concession;
use crate::fanfare::FEW_CARDS;
use crate::scene::Side;
use crate::spots::TableLayout;
use crate::talk::Remark;
use bevy::prelude::*;
use content::say;
use rules::{Action, Role, Seat};
use ui::{El, Pose, Ui, WARNING_RED, column, icon, row};

const GAIN_HEIGHT: f32 = 48.0;

/// The round in play, on the whole window.
pub fn live<'a>(ui: &Ui<'a>) -> TableLayout<'a> {
    TableLayout {
        scene: ui.get(),
        size: ui.size,
        sizes: &ui.theme.layout,
    }
}

pub fn portrait_at(ui: &Ui, seat: Seat) -> Vec2 {
    let layout = live(ui);
    layout.portrait(layout.scene.side(seat))
}

/// Beneath the seat's name, unless another portrait is there.
pub fn gain_at(ui: &Ui, seat: Seat) -> Vec2 {
    let layout = live(ui);
    match layout.scene.side(seat) {
        side @ (Side::Left | Side::Right) if layout.scene.is_for_four() => {
            layout.portrait(side) - Vec2::Y * (layout.sizes.portrait_size.0 + GAIN_HEIGHT) / 2.0
        }
        side => layout.name_plate(side) + Vec2::Y * GAIN_HEIGHT,
    }
}

/// What lies beneath the cards.
pub fn players(ui: &Ui, layout: &TableLayout) -> Vec<El> {
    let player = |seat: Seat| [portrait(ui, layout, seat), name_plate(ui, layout, seat)];
    layout.scene.seats().flat_map(player).collect()
}

/// What lies over them.
pub fn labels(ui: &Ui, layout: &TableLayout) -> Vec<El> {
    let parts = [news, open_badge, count, warning, concession::goal, bubble];
    let labels = |seat: Seat| {
        parts
            .into_iter()
            .filter_map(move |part| part(ui, layout, seat))
    };
    layout.scene.seats().flat_map(labels).collect()
}

fn portrait(ui: &Ui, layout: &TableLayout, seat: Seat) -> El {
    let scene = layout.scene;
    let size = layout.sizes.portrait_size.0;
    let corner = layout.portrait(scene.side(seat)) - size / 2.0;
    let badge = scene.observation.role(seat).map(|role| {
        let image = if role == Role::Landlord {
            "badges/landlord"
        } else {
            "badges/farmer"
        };
        // On a disc at the shoulder, since some players have hats of their own.
        let outwards = if scene.side(seat) == Side::Right {
            0.94
        } else {
            0.06
        };
        let pose = Pose::at(size * Vec2::new(outwards, 0.8));
        row()
            .centre()
            .size(size * 0.44, size * 0.44)
            .round(size)
            .fill(ui.colours.panel)
            .border(2.0, ui.colours.panel_edge)
            .child(icon(image, size * 0.34))
            .posed(pose)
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

/// For a hand that is played face up (明牌).
fn open_badge(ui: &Ui, layout: &TableLayout, seat: Seat) -> Option<El> {
    // At the end every hand is open.
    let observation = &layout.scene.observation;
    (observation.is_face_up(seat) && !observation.has_ended()).then(|| {
        let word = ui
            .bold(ui.say("action.open"), 15.0)
            .colour(ui.colours.primary_button_text)
            .one_line();
        let tag = row()
            .pad(8.0, 0.0)
            .round(10.0)
            .fill(ui.colours.primary_button)
            .child(word);
        tag.key(("open", seat)).centred_at(
            layout.portrait(layout.scene.side(seat)) - Vec2::Y * layout.sizes.portrait_size.0 / 2.0,
        )
    })
}

/// A bot's brief reaction, beneath its name.
pub fn remark(ui: &Ui) -> Option<El> {
    const WIDTH: f32 = 210.0;
    let (seat, words, until) = ui.get::<Remark>().0.as_ref()?;
    let layout = live(ui);
    let side = layout.scene.side(*seat);
    let plate = layout.name_plate(side);
    let down = match side {
        Side::Bottom => -130.0,
        _ if layout.scene.observation.has_ended() && gain_at(ui, *seat).y > plate.y => {
            34.0 + GAIN_HEIGHT
        }
        _ => 34.0,
    };
    let below = plate + Vec2::Y * down;
    let name = ui.player_name(layout.scene.players.get(seat.index())?);
    let bubble = row()
        .max_w(WIDTH)
        .pad(12.0, 6.0)
        .round(14.0)
        .fill(ui.theme.cards.paper)
        .shadow(0.5, 3.0, 6.0)
        .child(
            ui.bold(format!("{words:.60}"), 16.0)
                .colour(ui.theme.cards.spades)
                .shrink(),
        )
        .announced(format!("{name}: {words}"))
        .entering(Pose::default().scaled(0.3))
        .key(until.to_bits());
    let left = (below.x - WIDTH / 2.0).clamp(8.0, ui.size.x - WIDTH - 8.0);
    Some(row().centre().w(WIDTH).at(left, below.y).child(bubble))
}

fn name_plate(ui: &Ui, layout: &TableLayout, seat: Seat) -> El {
    let scene = layout.scene;
    let observation = &scene.observation;
    let id = &scene.players[seat];
    let standing = match observation.landlord() {
        None => id
            .bot()
            .and_then(|id| ui.level(id))
            .map(|level| ui.note(level)),
        Some(landlord) if landlord == seat => Some(ui.accented(ui.say("role.landlord"), 15.0)),
        Some(landlord)
            if landlord == scene.viewer()
                || seat == scene.viewer()
                || observation.own_seat().is_none() =>
        {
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
        .centred_at(layout.name_plate(scene.side(seat)))
}

/// For screen readers alone.
fn news(ui: &Ui, layout: &TableLayout, seat: Seat) -> Option<El> {
    let (index, step) = layout.scene.observation.last_step(seat)?;
    let name = ui.player_name(&layout.scene.players[seat]);
    let news = format!("{name}: {}", ui.words.action(step.question, step.action));
    Some(row().announced(news).key(("news", index)))
}

fn count(ui: &Ui, layout: &TableLayout, seat: Seat) -> Option<El> {
    let count = layout.scene.in_hand[seat];
    (count > 0 && !layout.scene.open[seat]).then(|| {
        row()
            .centre()
            .size(42.0, 42.0)
            .round(9.0)
            .fill(ui.theme.cards.paper)
            .child(
                ui.bold(count.to_string(), 26.0)
                    .colour(ui.theme.cards.spades)
                    .one_line(),
            )
            .spoken(say!(ui.words, "table.cards-left", count = count))
            .key(("count", seat))
            .centred_at(layout.pile(layout.scene.side(seat)))
    })
}

fn warning(ui: &Ui, layout: &TableLayout, seat: Seat) -> Option<El> {
    let scene = layout.scene;
    let count = scene.in_hand[seat];
    let is_nearly_out = (1..=FEW_CARDS).contains(&count) && scene.observation.card_play_has_begun();
    // A farmer with a concession has a plate of its own.
    if !is_nearly_out || scene.is_crowded() || scene.observation.cards_to_go(seat) != count {
        return None;
    }
    let left = say!(ui.words, "table.cards-left", count = count);
    let words = ui.bold(&left, 15.0).colour(Color::WHITE).one_line();
    let at = match scene.side(seat) {
        Side::Bottom => layout.name_plate(Side::Bottom) - Vec2::Y * 42.0,
        Side::Top => layout.pile(Side::Top) + Vec2::X * 110.0,
        side => layout.pile(side) - Vec2::Y * 54.0,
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
fn bubble(ui: &Ui, layout: &TableLayout, seat: Seat) -> Option<El> {
    let scene = layout.scene;
    let (index, step) = scene.observation.last_step(seat)?;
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
    Some(growing.centred_at(layout.play(side) + Vec2::X * inwards))
}
