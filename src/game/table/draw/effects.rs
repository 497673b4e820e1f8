//! Bombs, rockets, planes and springs. They play over the table and hold nothing up.

use crate::fanfare::{Effect, Spectacle};
use bevy::prelude::*;
use content::theme::Spectacular;
use rules::Kind;
use std::f32::consts::TAU;
use ui::{El, Pose, Ui, flipbook, icon, row};

/// Spreads the multiples of any index evenly between 0 and 1, without their looking regular.
const GOLDEN_SECTION: f32 = 0.618;

pub fn view(ui: &Ui) -> Option<El> {
    let (spectacle, until) = ui.get::<Effect>().0?;
    Some(show_spectacle(ui, spectacle).key(until.to_bits()))
}

pub fn show_spectacle(ui: &Ui, spectacle: Spectacle) -> El {
    let look = ui.look;
    let centre = ui.size * Vec2::new(0.5, 0.42);
    let whole = look.timings.effect.0 / look.timings.card_flight.0.max(0.01);
    // Times are shares of the whole effect.
    let fly = |image: El, from: Pose, to: Pose, start: f32, end: f32| {
        image
            .posed(to)
            .entering(from)
            .timed(start * whole, (end - start) * whole)
    };
    let scatter = |index: usize| (index as f32 * GOLDEN_SECTION).fract();
    let sparks = |start: f32| {
        (0..16).map(move |index| {
            let out =
                Vec2::from_angle(index as f32 / 16.0 * TAU) * (230.0 + 190.0 * scatter(index));
            fly(
                icon("effects/spark", 56.0).colour(ui.colours.accent),
                Pose::at(centre),
                Pose::at(centre + out).turned(3.0).faded(),
                start,
                0.95,
            )
        })
    };
    let middle = Pose::at(centre);
    let (name, parts): (String, Vec<El>) = match spectacle {
        Spectacle::Bomb(play) => {
            let bomb = fly(
                icon("effects/bomb", 170.0),
                Pose::at(centre - Vec2::Y * 330.0).turned(-1.5),
                middle.faded(),
                0.0,
                0.3,
            );
            let flash = fly(
                icon("effects/glow", 700.0).colour(ui.colours.accent),
                middle.scaled(0.3),
                middle.scaled(2.0).faded(),
                0.18,
                0.8,
            );
            let burst = fly(
                icon("effects/burst", 400.0),
                middle.scaled(0.1),
                middle.scaled(1.3).faded(),
                0.18,
                1.0,
            );
            (
                ui.words.pattern(play),
                [flash, burst, bomb]
                    .into_iter()
                    .chain(sparks(0.18))
                    .collect(),
            )
        }
        Spectacle::Rocket => {
            let rays = fly(
                icon("effects/rays", 760.0).colour(ui.colours.accent),
                middle.scaled(0.2),
                middle.scaled(1.5).turned(1.2).faded(),
                0.0,
                1.0,
            );
            let rocket = fly(
                icon("effects/rocket", 320.0),
                Pose::at(Vec2::new(centre.x, ui.size.y + 100.0)),
                Pose::at(Vec2::new(centre.x, -420.0)),
                0.0,
                2.0,
            );
            (
                ui.words.kind(Kind::Rocket),
                [rays, rocket].into_iter().chain(sparks(0.15)).collect(),
            )
        }
        Spectacle::Plane => {
            let (from, to) = (
                Vec2::new(ui.size.x + 120.0, centre.y - 20.0),
                Vec2::new(-520.0, centre.y - 220.0),
            );
            (
                ui.words.kind(Kind::Plane),
                vec![fly(
                    icon("effects/plane", 300.0),
                    Pose::at(from),
                    Pose::at(to).turned(0.15),
                    0.0,
                    2.0,
                )],
            )
        }
        Spectacle::Spring(spring) => {
            let blossom = |index: usize| {
                let from = Vec2::new(
                    ui.size.x * (index as f32 + 0.5) / 26.0,
                    200.0 * scatter(index) - 120.0,
                );
                let to = Pose::at(
                    from + Vec2::new(-120.0, ui.size.y * (0.5 + 0.5 * scatter(3 * index))),
                )
                .turned(4.0)
                .faded();
                fly(
                    icon("effects/blossom", 48.0 + 50.0 * scatter(7 * index)),
                    Pose::at(from),
                    to,
                    0.2 * scatter(5 * index),
                    1.1,
                )
            };
            (ui.words.spring(spring), (0..26).map(blossom).collect())
        }
    };
    let word = ui
        .bold(&name, 64.0)
        .colour(ui.colours.accent)
        .one_line()
        .shadow(0.9, 4.0, 0.0);
    let banner = ui
        .plate(word)
        .fill(ui.colours.panel)
        .border(2.0, ui.colours.accent)
        .pad(34.0, 0.0)
        .round(42.0)
        .entering(Pose::default().scaled(0.0))
        .timed(0.15 * whole, 1.0)
        .spoken(name);
    let kind = match spectacle {
        Spectacle::Bomb(_) => Spectacular::Bomb,
        Spectacle::Rocket => Spectacular::Rocket,
        Spectacle::Plane => Spectacular::Plane,
        Spectacle::Spring(_) => Spectacular::Spring,
    };
    let sheet = ui
        .theme
        .effects
        .get(&kind)
        .and_then(|sheet| sheet.0.as_ref());
    let parts = sheet.map_or(parts, |frames| vec![flipbook(frames).centred_at(centre)]);
    row()
        .cover()
        .children(parts.into_iter().filter(|_| !look.reduced_motion))
        .child(banner.centred_at(Vec2::new(centre.x, ui.size.y * 0.2)))
}
