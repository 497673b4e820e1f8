//! The draw of the wild rank, and the card that shows it for the rest of the round.

use crate::pace::Pace;
use crate::places::{KITTY_WIDTH, TableLayout};
use crate::scene::Scene;
use bevy::prelude::*;
use content::say;
use rules::{Card, Rank, Suit};
use ui::{El, Face, Pose, Ui, icon, row};

const DRAWN_WIDTH: f32 = 132.0;
const CANDIDATE_WIDTH: f32 = 64.0;

fn specimen(wild: Rank) -> Face {
    Face::Wild(Card::new(wild, Suit::Spade), wild)
}

/// A back for each rank fans out, and one of them turns up.
pub fn draw(ui: &Ui) -> Option<El> {
    let Pace::DrawingWild { until } = *ui.get::<Pace>() else {
        return None;
    };
    let observation = &ui.get::<Scene>().observation;
    let wild = observation.wild()?;
    let middle = Pose::at(ui.size * Vec2::new(0.5, 0.44));
    let ranks = observation.rules().sizes().wild_ranks().size();
    let back = |place: usize| {
        let lean = place as f32 / (ranks - 1) as f32 - 0.5;
        let out = Vec2::new(640.0 * lean, 170.0 * lean * lean);
        ui.card(Face::Down, CANDIDATE_WIDTH)
            .posed(Pose::at(middle.at + out).turned(0.9 * lean))
            .entering(middle)
    };
    let rays = icon("effects/rays", 460.0)
        .colour(ui.colours.accent)
        .posed(middle.turned(0.8))
        .entering(middle.scaled(0.0))
        .timed(1.0, 3.0);
    let drawn = ui
        .card(specimen(wild), DRAWN_WIDTH)
        .posed(middle)
        .entering(middle.scaled(0.0).turned(-2.0))
        .timed(1.0, 1.2);
    let news = say!(ui.words, "wild.drawn", rank = wild.face());
    let banner = ui
        .plate(ui.accented(&news, 34.0).one_line())
        .fill(ui.colours.panel)
        .border(2.0, ui.colours.accent)
        .pad(26.0, 2.0)
        .round(28.0)
        .entering(Pose::default().scaled(0.0))
        .timed(1.6, 1.0)
        .announced(news);
    let flourish = [rays].into_iter().chain((0..ranks).map(back));
    Some(
        row()
            .cover()
            .key(until.to_bits())
            .children(flourish.filter(|_| !ui.look.reduced_motion))
            .children([drawn, banner.centred_at(middle.at - Vec2::Y * 140.0)]),
    )
}

pub fn reminder(ui: &Ui, layout: &TableLayout) -> Option<El> {
    let wild = layout.scene.wild?;
    let pose = Pose::at(layout.wild());
    let card = ui.card(specimen(wild), KITTY_WIDTH).spoken(say!(
        ui.words,
        "wild.drawn",
        rank = wild.face()
    ));
    let from_the_draw =
        Pose::at(layout.size * Vec2::new(0.5, 0.44)).scaled(DRAWN_WIDTH / KITTY_WIDTH);
    Some(card.posed(pose).entering(from_the_draw).key("wild"))
}
