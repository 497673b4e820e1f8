//! The Zha Jin Hua table: seats, cards, chips and the face-off.

use super::controls;
use super::session::{ME, Session, end_face_off};
use crate::bots::zjh::odds;
use crate::content::{Blob, percent};
use crate::game::{scene::common_tools, ui::*};
use crate::rules::zjh::{Action, Step};
use crate::say;
use bevy::{input::keyboard::Key, prelude::*};
use std::sync::Arc;

const MOST_CHIPS: usize = 60;

fn pot_at(ui: &Ui) -> Vec2 {
    ui.size * Vec2::new(0.5, 0.5)
}

/// The middle of a player's portrait. Play goes counter-clockwise, so the first bot is on the right.
fn seat_at(ui: &Ui, players: usize, player: usize) -> Vec2 {
    let spots = [
        Vec2::new(0.93, 0.47),
        Vec2::new(0.9, 0.2),
        Vec2::new(0.44, 0.11),
        Vec2::new(0.1, 0.2),
        Vec2::new(0.07, 0.47),
    ];
    let taken: &[usize] = [
        &[2][..],
        &[1, 3],
        &[1, 2, 3],
        &[0, 1, 3, 4],
        &[0, 1, 2, 3, 4],
    ][players - 2];
    if player == ME {
        Vec2::new(ui.size.x / 2.0 - 270.0, ui.size.y - 190.0)
    } else {
        ui.size * spots[taken[player - 1]]
    }
}

/// The middle of a player's cards, which lie towards the pot.
fn cards_at(ui: &Ui, players: usize, player: usize) -> Vec2 {
    let seat = seat_at(ui, players, player);
    if player == ME {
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

pub fn who(ui: &Ui, session: &Session, player: usize) -> (String, Option<Arc<Blob>>) {
    if player == ME {
        return ui.player(crate::record::HUMAN);
    }
    let id = &session.bots[player - 1];
    let (entry, twins_before) = (
        ui.content.zjh_bots.or_default(id),
        session.bots[..player - 1]
            .iter()
            .filter(|other| *other == id)
            .count(),
    );
    let name = entry.name.get(ui.words);
    (
        if twins_before == 0 {
            name.into()
        } else {
            format!("{name} {}", twins_before + 1)
        },
        entry.portrait.blob().cloned(),
    )
}

fn is_shown(session: &Session, player: usize) -> bool {
    session.table.shows(ME, player) || session.overlay && player != ME
}

fn seat(ui: &Ui, session: &Session, player: usize) -> Vec<El> {
    let (table, betting) = (&session.table, session.table.betting());
    let (state, count, (name, image)) = (
        betting.players[player],
        betting.players.len(),
        who(ui, session, player),
    );
    let (at, middle) = (seat_at(ui, count, player), cards_at(ui, count, player));
    let dimmed = |size: Vec2, radius: f32| {
        (!state.playing).then(|| {
            row()
                .at(0.0, 0.0)
                .size(size.x, size.y)
                .round(radius)
                .fill(Color::BLACK.with_alpha(0.55))
        })
    };
    let portrait = ui
        .portrait(image.as_ref(), 84.0, table.turn() == Some(player))
        .children(dimmed(Vec2::splat(84.0), 42.0));
    let stack = row().gap(4.0).children([
        icon("coin", 16.0),
        ui.bold(state.stack.to_string(), 15.0)
            .colour(ui.colours.accent),
    ]);
    let plate = ui.plate(
        column().children([
            row()
                .max_w(130.0)
                .clip()
                .child(ui.bold(&name, 15.0).one_line()),
            stack,
        ]),
    );
    let mut pieces = vec![
        portrait
            .at(at.x - 42.0, at.y - 42.0)
            .key(("portrait", player)),
        plate.key(("name", player)).centred_at(at + Vec2::Y * 68.0),
    ];

    let (width, step) = if player == ME {
        (112.0, 96.0)
    } else {
        (64.0, 30.0)
    };
    let shown = is_shown(session, player);
    for (place, card) in table.hand(player).cards().into_iter().enumerate() {
        // A player who has looked holds their cards fanned.
        let (side, fanned) = (place as f32 - 1.0, state.seen && state.playing);
        let pose = Pose::at(
            middle
                + Vec2::new(
                    side * step,
                    if fanned { side.abs() * 5.0 - 4.0 } else { 0.0 },
                ),
        )
        .turned(if fanned { side * 0.1 } else { 0.0 });
        let card = ui
            .moving_card(if shown { Face::Up(card) } else { Face::Down }, width, pose)
            .entering(Pose {
                face_up: shown,
                ..Pose::at(pot_at(ui)).scaled(0.4)
            });
        let delay = if betting.steps.is_empty() {
            0.2 * (place * count + player) as f32
        } else {
            0.5 * place as f32
        };
        let card = card
            .timed(delay, 1.4)
            .z(10 + place as i32)
            .key((session.number, player, place))
            .children(dimmed(Vec2::new(width, width * CARD_HEIGHT), 6.0));
        let peeks = player == ME && table.turn() == Some(ME) && !state.seen;
        pieces.push(card.when(peeks, |card| {
            ui.control(
                card,
                Control::new(format!("peek-{place}"), ui.say("zjh.look"))
                    .on_press(|world| super::session::act(world, Action::Look)),
            )
        }));
    }
    let last = betting.steps.iter().rfind(|step| step.player == player);
    let standing = match (state.playing, last.map(|step| step.action)) {
        (false, Some(Action::Fold)) => "zjh.folded",
        (false, _) => "zjh.beaten",
        _ if state.seen => "zjh.seen",
        _ => "zjh.blind",
    };
    let mut tags = vec![ui.say(standing)];
    tags.extend(shown.then(|| ui.words.zjh_kind(table.strength(player).kind)));
    tags.extend(
        last.filter(|step| step.paid > 0 && state.playing && table.ending().is_none())
            .map(|step| controls::action_name(ui, step.action, step.paid)),
    );
    let tag = ui
        .plate(ui.small(tags.join(" · ")).one_line())
        .z(20)
        .key(("tag", player));
    let tag = tag.announced(format!("{name}: {}", tags.join(", ")));
    pieces.push(tag.centred_at(middle + Vec2::Y * if player == ME { -102.0 } else { -62.0 }));
    if session.overlay && player != ME && state.playing && table.turn().is_some() {
        let chance = say!(
            ui.words,
            "zjh.chance",
            chance = percent(odds(&table.view(player)).overall)
        );
        let reason = session.reasons[player].map(|reason| {
            ui.small(ui.say(&format!("zjh.reason.{}", reason.name())))
                .one_line()
        });
        let note = ui
            .plate(
                column()
                    .child(ui.small(chance).colour(ui.colours.accent))
                    .children(reason),
            )
            .fill(ui.colours.panel);
        pieces.push(
            note.z(21)
                .key(("mind", player))
                .centred_at(middle + Vec2::new((middle - at).x * 0.25, 72.0)),
        );
    }
    pieces
}

/// A chip for each payment: it flies from its payer to the pot, and at the end on to a winner.
fn chips(ui: &Ui, session: &Session) -> Vec<El> {
    let (table, betting) = (&session.table, session.table.betting());
    let count = betting.players.len();
    let antes = (0..count).map(|player| (player, betting.rules.ante));
    let payments: Vec<_> = antes
        .chain(
            betting
                .steps
                .iter()
                .filter(|step| step.paid > 0)
                .map(|step| (step.player, step.paid)),
        )
        .enumerate()
        .collect();
    let ending = table.ending().filter(|_| session.face_off.is_none());
    let winners: Vec<usize> = (0..count)
        .filter(|&player| ending.is_some_and(|ending| ending.winnings[player] > 0))
        .collect();
    let chip = |&(index, (payer, amount)): &(usize, (usize, u64))| {
        let scattered = Vec2::from_angle(index as f32 * 2.4)
            * (((index % 24) as f32).sqrt() * Vec2::new(30.0, 11.0));
        let to = match winners.get(index % winners.len().max(1)) {
            Some(&winner) => Pose::at(seat_at(ui, count, winner)).scaled(0.0),
            None => Pose::at(pot_at(ui) + scattered),
        };
        let tint =
            ui.colours.groups[1 + (amount / betting.rules.ante).max(1).ilog2().min(4) as usize];
        let value = ui
            .bold(
                if amount < 10_000 {
                    amount.to_string()
                } else {
                    format!("{}k", amount / 1000)
                },
                12.0,
            )
            .colour(Color::BLACK)
            .one_line();
        let chip = row()
            .centre()
            .size(46.0, 46.0)
            .round(23.0)
            .shadow(0.5, 2.0, 2.0)
            .children([icon("chip", 46.0).colour(tint).at(0.0, 0.0), value]);
        let (delay, duration) = if winners.is_empty() {
            (0.0, 1.6)
        } else {
            (1.5 + 0.05 * (index % 24) as f32, 3.0)
        };
        chip.posed(to)
            .entering(Pose::at(seat_at(ui, count, payer)))
            .timed(delay, duration)
            .z(5)
            .key((session.number, index))
    };
    payments[payments.len().saturating_sub(MOST_CHIPS)..]
        .iter()
        .map(chip)
        .collect()
}

/// The two come in from either side, and the loser is stamped. Only they see the cards.
fn face_off(ui: &Ui, session: &Session, step: Step) -> El {
    let Action::Compare(rival) = step.action else {
        return row();
    };
    let centre = ui.size * Vec2::new(0.5, 0.45);
    let side = |player: usize, direction: f32| {
        let ((name, image), lost) = (who(ui, session, player), step.knocked_out == Some(player));
        let cards = session.table.hand(player).cards().into_iter().map(|card| {
            ui.card(
                if is_shown(session, player) {
                    Face::Up(card)
                } else {
                    Face::Down
                },
                84.0,
            )
        });
        let stamp = ui.plate(
            ui.bold(ui.say(if lost { "zjh.loses" } else { "zjh.wins" }), 26.0)
                .colour(if lost {
                    ui.colours.bad
                } else {
                    ui.colours.accent
                }),
        );
        let stamp = stamp
            .fill(ui.colours.panel)
            .entering(Pose::default().scaled(0.0))
            .timed(3.2, 1.0);
        let body = column().size(300.0, 320.0).gap(8.0).children([
            ui.portrait(image.as_ref(), 110.0, false),
            ui.bold(name, 22.0),
            row().gap(6.0).children(cards),
            stamp,
        ]);
        body.posed(Pose::at(centre + Vec2::X * direction * 260.0))
            .entering(Pose::at(centre + Vec2::X * direction * ui.size.x * 0.7))
            .timed(0.0, 1.6)
    };
    let burst = icon("effects/burst", 200.0)
        .posed(Pose::at(centre))
        .entering(Pose::at(centre).scaled(0.0).turned(-2.0))
        .timed(1.0, 1.2);
    let versus = ui
        .bold(ui.say("common.versus"), 44.0)
        .colour(Color::srgb(0.35, 0.05, 0.0))
        .entering(Pose::default().scaled(0.0))
        .timed(1.0, 1.2)
        .centred_at(centre);
    let veil = row()
        .cover()
        .z(400)
        .fill(Color::BLACK.with_alpha(0.95))
        .children([side(step.player, -1.0), side(rival, 1.0), burst, versus]);
    let control = Control {
        hotkeys: vec![Key::Enter, Key::Space],
        ..Control::new("face-off", ui.say("zjh.compare")).on_press(end_face_off)
    };
    ui.control(
        veil.key(("face-off", session.table.betting().steps.len())),
        control,
    )
}

pub fn view(ui: &Ui) -> El {
    let session = ui.get::<Session>();
    let (betting, count) = (
        session.table.betting(),
        session.table.betting().players.len(),
    );
    let pot = row().gap(8.0).children([
        ui.note(ui.say("zjh.pot")),
        ui.bold(betting.pot.to_string(), 26.0)
            .colour(ui.colours.accent),
    ]);
    let round = (betting.rounds + 1).min(betting.rules.round_cap);
    let state = ui.note(say!(
        ui.words,
        "zjh.state",
        stake = betting.stake,
        cap = betting.rules.stake_cap,
        round = round,
        rounds = betting.rules.round_cap
    ));
    let pot = session.table.turn().map(|_| {
        ui.plate(column().children([pot, state]))
            .pad(16.0, 4.0)
            .z(6)
            .key("pot")
            .centred_at(pot_at(ui) - Vec2::Y * 104.0)
    });
    let overlay = ui
        .icon_button("overlay", "eye", "zjh.overlay")
        .lit(session.overlay)
        .letter("o")
        .hotkey(Key::F2)
        .on_press(edit(|session: &mut Session| session.overlay ^= true));
    row()
        .cover()
        .child(ui.backdrop(&ui.theme.table))
        .children(chips(ui, session))
        .children(pot)
        .children((0..count).flat_map(|player| seat(ui, session, player)))
        .children(controls::odds_panel(ui, session))
        .children(controls::ending(ui, session).map(|panel| {
            panel
                .z(30)
                .key("ending")
                .centred_at(pot_at(ui) - Vec2::Y * 14.0)
        }))
        .children(controls::buttons(ui, session))
        .children(
            session
                .face_off
                .map(|(step, _)| face_off(ui, session, step)),
        )
        .child(common_tools(ui).child(overlay.finish(ui)))
}
