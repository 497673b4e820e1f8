//! What a shared table adds to either game's: speech bubbles, the turn clock, and who is away.

use super::chat::{self, worded};
use bevy::prelude::*;
use content::{say, theme::Cue};
use rules::Seat;
use session::{Attendance, Presence, TableUpdate};
use shell::{Chat, Clock, Friends, GameScene, LinkStatus, Screen, Sound, ToColor};
use std::time::Instant;
use table::{Table, zjh};
use ui::AddScreenState;
use ui::{AddViews, El, Layer, Pose, Ui, WARNING_RED, icon, row};

const OVER_THE_TABLE: Layer = Layer(20);
const BUBBLE_SECONDS: f64 = 4.0;
const BUBBLE_WIDTH: f32 = 240.0;
/// The clock turns red, and warns whoever's turn it is.
const FEW_SECONDS: u64 = 5;

pub fn plugin(app: &mut App) {
    app.add_state(Screen::Table, Passing::default())
        .add_screen_view(Screen::Table, OVER_THE_TABLE, |ui| {
            view(ui, table::portrait_at, 4)
        })
        .add_screen_view(Screen::ZjhTable, OVER_THE_TABLE, |ui| {
            view(ui, zjh::portrait_at, 3)
        })
        .add_screen_view(Screen::Lobby, OVER_THE_TABLE, reconnecting)
        .add_systems(
            Update,
            keep_time.after(GameScene::Think).before(GameScene::Layout),
        );
}

/// What changes with time alone. The window wakes only when it does.
#[derive(Component, Default, PartialEq)]
struct Passing {
    seconds_left: Option<u64>,
    /// How many of the latest lines of chat still have a bubble.
    fresh_lines: usize,
}

fn keep_time(
    friends: Res<Friends>,
    chat: Res<Chat>,
    clock: Res<Clock>,
    mut passing: Single<&mut Passing>,
    mut sounds: MessageWriter<Sound>,
) {
    let table = friends.table.as_ref().filter(|_| friends.is_connected());
    let left = table
        .and(friends.deadline)
        .map(|deadline| deadline.saturating_duration_since(Instant::now()));
    if let Some(left) = left.filter(|left| !left.is_zero()) {
        clock.wake_in(left.as_secs_f32().fract());
    }
    let seconds_left = left.map(|left| left.as_secs_f32().ceil() as u64);
    let is_our_turn =
        table.is_some_and(|table| table.play.as_ref().is_some_and(|play| play.seen.is_asked()));
    if is_our_turn && seconds_left == Some(FEW_SECONDS) && passing.seconds_left != seconds_left {
        sounds.write(Sound(Cue::Warning));
    }
    let fresh_lines = chat
        .lines
        .iter()
        .filter(|line| !clock.reached(line.1 + BUBBLE_SECONDS))
        .count();
    passing.set_if_neq(Passing {
        seconds_left,
        fresh_lines,
    });
}

/// `tools` is how many buttons the table's own row has at most.
fn view(ui: &Ui, portrait_at: fn(&Ui, Seat) -> Vec2, tools: u8) -> Vec<El> {
    let shared = ui.get::<Table>();
    let Some(table) = shared.is_shared.then(|| shared.update()) else {
        return Vec::new();
    };
    let mut parts = vec![chat::button(ui).at(12.0 + 52.0 * f32::from(tools), 12.0)];
    for (person, seat) in table.people.iter().filter_map(|it| Some((it, it.seat?))) {
        let at = portrait_at(ui, seat);
        parts.extend(presence(ui, person).map(|plate| {
            plate
                .key(("presence", seat))
                .centred_at(at + Vec2::Y * 22.0)
        }));
        parts.extend(turn_clock(ui, table, seat).map(|dial| {
            dial.key(("clock", seat))
                .centred_at(at + Vec2::new(38.0, -38.0))
        }));
        parts.extend(bubble(ui, person, at));
    }
    parts.extend(reconnecting(ui));
    parts
}

fn presence(ui: &Ui, person: &Attendance) -> Option<El> {
    let Attendance {
        presence, is_ready, ..
    } = *person;
    let (key, colour): (&str, Color) = match presence {
        Presence::Here if is_ready => ("friends.is-ready", ui.colours.panel.color()),
        Presence::Here => return None,
        Presence::Awaited => ("friends.awaited", WARNING_RED),
        Presence::Away => ("friends.away", WARNING_RED),
    };
    let news = say!(
        ui.words,
        "friends.news",
        name = person.profile.name,
        news = ui.say(key)
    );
    Some(
        ui.plate(
            ui.bold(ui.say(key), 14.0)
                .colour(if is_ready {
                    ui.colours.good.color()
                } else {
                    Color::WHITE
                })
                .one_line(),
        )
        .fill(colour)
        .announced(news),
    )
}

fn turn_clock(ui: &Ui, table: &TableUpdate, seat: Seat) -> Option<El> {
    let is_timed = table.asked().contains(&seat);
    let seconds = ui
        .state::<Passing>()
        .seconds_left
        .filter(|_| is_timed)?
        .min(table.options.turn_seconds.into());
    let face = if seconds <= FEW_SECONDS {
        WARNING_RED
    } else {
        ui.colours.panel.color()
    };
    let dial = row()
        .centre()
        .size(44.0, 44.0)
        .round(22.0)
        .fill(face)
        .border(3.0, ui.colours.accent);
    Some(dial.child(ui.bold(seconds.to_string(), 20.0).one_line()))
}

fn bubble(ui: &Ui, person: &Attendance, portrait: Vec2) -> Option<El> {
    let mut fresh = ui
        .get::<Chat>()
        .lines
        .iter()
        .rev()
        .take(ui.state::<Passing>().fresh_lines);
    let (line, said_at) = fresh.find(|(line, _)| line.by == person.id)?;
    let words = worded(ui, &line.speech);
    let bubble = row()
        .max_w(BUBBLE_WIDTH)
        .pad(12.0, 6.0)
        .round(14.0)
        .fill(ui.theme.cards.paper)
        .shadow(0.5, 3.0, 6.0)
        .child(ui.bold(&words, 16.0).colour(ui.theme.cards.spades).shrink())
        .announced(format!("{}: {words}", line.name))
        .entering(Pose::default().scaled(0.3));
    let is_on_the_right = portrait.x > 0.6 * ui.size.x;
    let left = if is_on_the_right {
        portrait.x - 56.0 - BUBBLE_WIDTH
    } else {
        portrait.x + 56.0
    };
    let side = if is_on_the_right {
        JustifyContent::FlexEnd
    } else {
        JustifyContent::FlexStart
    };
    Some(
        row()
            .w(BUBBLE_WIDTH)
            .style(|node| node.justify_content = side)
            .at(left, portrait.y - 60.0)
            .key(said_at.to_bits())
            .child(bubble),
    )
}

fn reconnecting(ui: &Ui) -> Option<El> {
    let news = ui.say("friends.reconnecting");
    let line = row().gap(10.0).children([
        icon("warning", 22.0).colour(ui.colours.accent),
        ui.text(&news).announced(news),
    ]);
    (ui.get::<Friends>().status == LinkStatus::Reconnecting)
        .then(|| ui.panel(line).centred_at(Vec2::new(ui.size.x / 2.0, 140.0)))
}
