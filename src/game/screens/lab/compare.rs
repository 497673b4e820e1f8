//! Three splits of the same hand, one above the other.

use super::Lab;
use crate::bots::Level;
use crate::game::{mods::Loaded, ui::*};
use crate::rules::{Play, Rules, split};
use crate::say;
use bevy::prelude::*;

const ROOM: f32 = 850.0;
const GAP: f32 = 10.0;

/// A play that the fewest split does not have is marked.
fn line(ui: &Ui, lab: &Lab, title: El, plays: &[Play], fewest: &[Play]) -> El {
    let span = |width: f32| {
        plays
            .iter()
            .map(|play| Ui::fan_width(play.cards().len(), width) + GAP)
            .sum::<f32>()
    };
    let width = (0..7)
        .map(|less| 56.0 - 4.0 * less as f32)
        .find(|&width| span(width) <= ROOM)
        .unwrap_or(32.0);
    let mut cards = Ui::with_suits(lab.hand);
    let group = |&play: &Play| {
        let laid_out = Ui::laid_out(play, cards);
        cards = cards - laid_out.iter().copied().collect();
        column().gap(3.0).children([
            ui.fan(&laid_out, width),
            ui.group_tag(
                play,
                Ui::fan_width(laid_out.len(), width),
                !fewest.contains(&play),
            ),
        ])
    };
    let extra = plays.len().saturating_sub(fewest.len());
    let count = ui
        .bold(say!(ui.words, "lab.plays", count = plays.len()), 22.0)
        .colour(if extra == 0 {
            ui.colours.good
        } else {
            ui.colours.bad
        });
    let header = row()
        .gap(10.0)
        .h(38.0)
        .children([title, row().grow()])
        .children((extra > 0).then(|| ui.note(say!(ui.words, "lab.extra", count = extra))))
        .child(count);
    column()
        .stretch()
        .gap(4.0)
        .h(156.0)
        .pad(12.0, 4.0)
        .round(10.0)
        .fill(ui.colours.plate)
        .children([header, row().gap(GAP).children(plays.iter().map(group))])
}

pub fn view(ui: &Ui, lab: &Lab, rules: &Rules) -> El {
    let (fewest, bot) = (
        split::fewest(lab.hand, rules),
        ui.content.bots.or_default(&lab.bot).bot(),
    );
    let classic = split::with_wings(&split::classic(lab.hand, &lab.stages, rules), rules);
    let own = bot.split(lab.hand, rules);
    let own = if bot.level == Level::Classic {
        split::with_wings(&own, rules)
    } else {
        own
    };
    let step = |world: &mut World, by: isize| {
        world.resource_mut::<Lab>().bot = wrapped_step(
            &world.resource::<Loaded>().bots.ids(),
            &world.resource::<Lab>().bot,
            by,
        );
    };
    let name = format!(
        "{} · {}",
        ui.player(&lab.bot).0,
        ui.level(&lab.bot).unwrap_or_default()
    );
    let picker = row()
        .gap(12.0)
        .child(ui.stepper("lab-bot", name, 220.0, step))
        .children(
            (!bot.level.plays_from_split()).then(|| ui.note(ui.say("overlay.no-split")).w(330.0)),
        );
    let legend = row().gap(6.0).children([
        icon("warning", 14.0).colour(ui.colours.bad),
        ui.note(ui.say("lab.legend")),
    ]);
    let lines = [
        (ui.heading("lab.classic"), &classic),
        (ui.heading("lab.fewest"), &fewest),
        (picker, &own),
    ];
    ui.panel(
        column()
            .stretch()
            .gap(8.0)
            .children(lines.map(|(title, plays)| line(ui, lab, title, plays, &fewest)))
            .child(legend),
    )
    .pad(14.0, 12.0)
}
