//! Each seat's portrait, name, role, count of cards, and last word.

use super::draw::Sight;
use super::places::{in_hand, last_step, pile_at, play_at, portrait_at};
use super::{ME, turn::FEW_CARDS};
use crate::content::Blob;
use crate::game::ui::*;
use crate::record::HUMAN;
use crate::rules::{Action, Seat};
use crate::say;
use bevy::prelude::*;
use std::sync::Arc;

impl Ui<'_> {
    /// The name and portrait of the person or a bot.
    pub fn player(&self, id: &str) -> (String, Option<Arc<Blob>>) {
        if id == HUMAN {
            return (
                self.say("table.you"),
                Blob::builtin("images/portraits/player.png"),
            );
        }
        let entry = self.content.bots.or_default(id);
        let name = if self.content.bots.get(id).is_some() {
            entry.name.get(self.words)
        } else {
            id
        };
        (name.into(), entry.portrait.blob().cloned())
    }

    pub fn level(&self, id: &str) -> Option<String> {
        self.content
            .bots
            .get(id)
            .map(|entry| self.say(&format!("level.{:?}", entry.level).to_lowercase()))
    }

    /// A portrait, in a bright ring while it is this player's turn.
    pub fn portrait(&self, image: Option<&Arc<Blob>>, size: f32, to_act: bool) -> El {
        let frame = row()
            .size(size, size)
            .round(size / 2.0)
            .fill(self.colours.panel)
            .shadow(0.5, 4.0, 6.0);
        let ring = to_act.then(|| {
            row()
                .at(-5.0, -5.0)
                .size(size + 10.0, size + 10.0)
                .round(size)
                .border(4.0, self.colours.accent)
        });
        frame
            .when(to_act, |frame| frame.glow(self.colours.accent, 14.0))
            .child(picture(image, size, size).round(size / 2.0))
            .children(ring)
    }

    /// A word spoken at the table, such as a pass or a bid.
    pub fn bubble(&self, text: String, bold: bool) -> El {
        let colour = if bold {
            self.colours.accent
        } else {
            self.colours.text
        };
        self.plate(self.bold(&text, 26.0).colour(colour).one_line())
            .pad(20.0, 5.0)
            .round(22.0)
            .entering(Pose::default().scaled(0.5))
    }
}

pub fn view(ui: &Ui, sight: &Sight, seat: Seat) -> Vec<El> {
    let round = sight.round;
    let role = round.role(seat);
    if !round.is_taken(seat) {
        return Vec::new();
    }
    let ((name, image), size, at) = (
        ui.player(&sight.players[seat]),
        ui.theme.layout.portrait_size.0,
        portrait_at(ui, seat),
    );
    let badge = role.map(|role| {
        let (image, pose) = (
            if role.is_landlord() {
                "badges/landlord"
            } else {
                "badges/farmer"
            },
            Pose::at(Vec2::new(size * 0.14, size * 0.04)),
        );
        icon(image, size * if role.is_landlord() { 0.6 } else { 0.5 })
            .posed(pose.turned(-0.45))
            .entering(pose.scaled(3.0))
            .timed(0.0, 2.0)
            .key(image)
    });
    let portrait = ui
        .portrait(image.as_ref(), size, round.turn() == Some(seat))
        .children(badge)
        .at(at.x - size / 2.0, at.y - size / 2.0);

    let role_name = role.map(|role| match role.is_landlord() {
        true => ui
            .bold(ui.say("role.landlord"), 15.0)
            .colour(ui.colours.accent)
            .one_line(),
        false => ui
            .note(
                ui.say(
                    if round
                        .role(ME)
                        .is_some_and(|mine| seat != ME && mine.sides_with(role))
                    {
                        "role.partner"
                    } else {
                        "role.farmer"
                    },
                ),
            )
            .one_line(),
    });
    let second_line = role_name.or(ui
        .level(&sight.players[seat])
        .map(|level| ui.note(level).one_line()));
    let doubled = round.stakes().doubled[seat].then(|| {
        ui.bold(format!("×{}", round.rules().multipliers.double), 15.0)
            .colour(ui.colours.accent)
    });
    let score = sight.totals.map(|totals| {
        row()
            .gap(3.0)
            .children([icon("coin", 16.0), ui.points(totals[seat], 15.0)])
    });
    let news = last_step(round, seat)
        .map(|step| format!("{name}: {}", ui.words.action(step.question, step.action)));
    let name = row()
        .max_w(138.0)
        .clip()
        .child(ui.bold(name, 16.0).one_line());
    let plate = ui
        .plate(
            column().child(name).child(
                row()
                    .gap(7.0)
                    .children(second_line)
                    .children(doubled)
                    .children(score),
            ),
        )
        .min_w(104.0);
    let plate_at = if seat == ME {
        at + Vec2::new(size / 2.0 + 76.0, 20.0)
    } else {
        at + Vec2::Y * (size / 2.0 + 32.0)
    };
    let mut pieces = vec![
        portrait.key(("portrait", seat)),
        plate.key(("name", seat)).centred_at(plate_at),
    ];

    let said = round
        .steps()
        .iter()
        .filter(|step| step.seat == seat)
        .count();
    pieces.extend(news.map(|news| row().announced(news).key(("news", seat, said))));

    let count = in_hand(sight, seat).len();
    if seat != ME && count > 0 && !sight.open[seat] && sight.groups[seat].is_none() {
        let number = row()
            .centre()
            .size(36.0, 36.0)
            .round(18.0)
            .fill(Color::BLACK.with_alpha(0.72))
            .child(ui.bold(count.to_string(), 22.0).colour(Color::WHITE));
        pieces.push(
            number
                .spoken(say!(ui.words, "table.cards-left", count = count))
                .z(2)
                .key(("count", seat))
                .centred_at(pile_at(ui, seat)),
        );
    }
    if (1..=FEW_CARDS).contains(&count) && round.position().is_some() && !sight.is_crowded() {
        let left = say!(ui.words, "table.cards-left", count = count);
        let words = ui.bold(&left, 15.0).colour(Color::WHITE).one_line();
        let warning = ui
            .plate(row().gap(5.0).children([icon("warning", 16.0), words]))
            .fill(Color::srgb(0.78, 0.1, 0.1))
            .entering(Pose::default().scaled(2.0));
        let at = if seat == ME {
            plate_at - Vec2::Y * 42.0
        } else {
            pile_at(ui, seat) - Vec2::Y * 54.0
        };
        pieces.push(
            warning
                .announced(left)
                .z(3)
                .key(("warning", seat, count))
                .centred_at(at),
        );
    }
    let is_current = |step: &&crate::rules::Step| {
        step.question.is_none() || round.position().is_none() || sight.kitty_waits
    };
    if let Some(step) = last_step(round, seat)
        .filter(|step| step.cards.is_empty())
        .filter(is_current)
    {
        let at = play_at(ui, sight, seat) + Vec2::X * [0.0, -64.0, 64.0][seat.index()];
        pieces.push(
            ui.bubble(
                ui.words.action(step.question, step.action),
                step.action != Action::Pass,
            )
            .z(40)
            .key(("said", seat, said))
            .centred_at(at),
        );
    }
    pieces
}
