//! The draws of the wild ranks, and the cards that show them for the rest of the round.

use crate::pace::Pace;
use crate::scene::Scene;
use crate::spots::{KITTY_WIDTH, TableLayout};
use bevy::prelude::*;
use content::say;
use rules::{Card, Draws, Rank, Rules, Suit, Wilds};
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
    let Scene {
        observation,
        wild: known,
        ..
    } = ui.get::<Scene>();
    let drawn_now: Vec<Rank> = observation
        .wilds()
        .into_iter()
        .skip(known.map_or(0, Wilds::count))
        .collect();
    let middle = Pose::at(ui.size * Vec2::new(0.5, 0.44));
    let ranks = observation.rules().sizes().wild_ranks().size();
    let back = |place: usize| {
        let lean = place as f32 / (ranks - 1).max(1) as f32 - 0.5;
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
    let card = |(place, &wild): (usize, &Rank)| {
        let across = (place as f32 - (drawn_now.len() - 1) as f32 / 2.0) * (DRAWN_WIDTH + 12.0);
        ui.card(specimen(wild), DRAWN_WIDTH)
            .posed(Pose::at(middle.at + Vec2::X * across))
            .entering(middle.scaled(0.0).turned(-2.0))
            .timed(1.0, 1.2)
    };
    let news: Vec<String> = drawn_now
        .iter()
        .map(|&wild| name(ui, observation.rules(), wild))
        .collect();
    let news = news.join(" · ");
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
            .children(drawn_now.iter().enumerate().map(card))
            .child(banner.centred_at(middle.at - Vec2::Y * 140.0)),
    )
}

/// Players call the rank that is drawn before the bidding 天, and the one after it 地.
fn name(ui: &Ui, rules: &Rules, wild: Rank) -> String {
    let key = match rules.draws {
        Draws::TWO if rules.wild() == Some(wild) => "wild.first-drawn",
        Draws::TWO => "wild.second-drawn",
        _ => "wild.drawn",
    };
    say!(ui.words, key, rank = wild.face())
}

pub fn reminders(ui: &Ui, layout: &TableLayout) -> Vec<El> {
    let from_the_draw =
        Pose::at(layout.size * Vec2::new(0.5, 0.44)).scaled(DRAWN_WIDTH / KITTY_WIDTH);
    let reminder = |(place, wild): (usize, Rank)| {
        let card = ui.card(specimen(wild), KITTY_WIDTH).spoken(name(
            ui,
            layout.scene.observation.rules(),
            wild,
        ));
        card.posed(Pose::at(layout.wild(place)))
            .entering(from_the_draw)
            .key(("wild", place))
    };
    layout
        .scene
        .wild
        .into_iter()
        .flat_map(Wilds::in_order)
        .enumerate()
        .map(reminder)
        .collect()
}
