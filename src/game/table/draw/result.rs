//! The end of a round: the stake builds up, points fly, and one figure is left. It lies below the last play.

use super::breakdown;
use super::seats::{gain_at, portrait_at};
use super::ways_on::{fairness, ways_through_a_match};
use crate::events::RoundBegan;
use crate::highlight::{Highlight, ReviewThisRound};
use crate::mode::Interrupted;
use crate::observe::TableView;
use crate::pace::Pace;
use bevy::prelude::*;
use rules::{Outcome, Seat};
use shell::{CopyText, ToColor};
use ui::{Button, Control, ControlKind, El, Pose, Ui, column, icon, row};

const WIDTH: f32 = 940.0;
/// From one item to the next, in card flights.
const BEAT: f32 = 0.9;
const COINS: usize = 7;

pub fn plugin(app: &mut App) {
    app.init_resource::<Stage>()
        .add_observer(|_: On<RoundBegan>, mut stage: ResMut<Stage>| *stage = Stage::BuildingUp)
        .add_observer(|show: On<ShowStage>, mut stage: ResMut<Stage>| *stage = show.0);
}

#[derive(Resource, Clone, Copy, Default, PartialEq, Hash)]
enum Stage {
    #[default]
    BuildingUp,
    AtRest,
    Breakdown,
}

#[derive(Event, Clone)]
struct ShowStage(Stage);

/// Until a click skips ahead, it waits for its beat and then grows into its place.
fn on_beat(ui: &Ui, beat: usize, element: El) -> El {
    let waits = *ui.get::<Stage>() == Stage::BuildingUp;
    row().child(element).when(waits, |it| {
        it.entering(Pose::default().scaled(0.0))
            .timed(BEAT * beat as f32, 1.0)
    })
}

pub fn headline(ui: &Ui, text: String, is_cheerful: bool) -> El {
    let colour = if is_cheerful {
        ui.colours.accent
    } else {
        ui.colours.dim_text
    };
    ui.bold(&text, 40.0)
        .colour(colour)
        .shadow(0.7, 3.0, 0.0)
        .one_line()
        .announced(text)
}

pub fn result_panel(ui: &Ui, body: El, is_cheerful: bool) -> El {
    ui.panel(body).when(is_cheerful, |it| {
        it.glow(ui.colours.accent.color().with_alpha(0.6), 24.0)
    })
}

/// What one player has won or lost, to stand by their portrait.
pub fn gain_plate(ui: &Ui, points: i64) -> El {
    ui.plate(ui.points(points, 24.0))
        .fill(ui.colours.panel.color().with_alpha(1.0))
        .border(1.5, ui.colours.panel_edge)
}

pub fn view(ui: &Ui) -> Option<El> {
    let (view, stage) = (ui.get::<TableView>(), *ui.get::<Stage>());
    let observation = &view.observation;
    let outcome = observation
        .outcome()
        .filter(|_| ui.get::<Pace>().is_ready() && !ui.get::<Interrupted>().0)?;
    let success = view.mode.is_success(ui, outcome, observation.seat());
    let terms = Vec::from_iter(
        view.offers
            .points
            .then(|| breakdown::terms(ui, observation, outcome))
            .into_iter()
            .flatten(),
    );
    let (beats, is_cheerful) = (terms.len(), success || view.is_watching);
    let sides = ui.say(match (outcome.landlord_won, observation.rules().seats()) {
        (true, _) => "result.landlord-wins",
        (false, 2) => "two.farmer-wins",
        (false, _) => "result.farmers-win",
    });
    let title = if view.is_watching {
        sides.clone()
    } else {
        ui.say(view.mode.headline(success))
    };
    let title = headline(ui, title, is_cheerful);
    let terms = terms
        .into_iter()
        .enumerate()
        .map(|(beat, term)| on_beat(ui, beat, term));
    let sum = row()
        .wrap()
        .centre()
        .gap(6.0)
        .max_w(WIDTH - 40.0)
        .children(terms);
    let layer = row().cover().centre().key(stage);
    if stage == Stage::Breakdown {
        let lines = observation
            .seats()
            .map(|seat| breakdown::line(ui, view, outcome, seat));
        let body = column()
            .gap(10.0)
            .children([title, sum])
            .children(lines)
            .children(fairness(ui))
            .child(buttons(ui, view, success));
        return Some(
            layer
                .solid()
                .fill(Color::BLACK.with_alpha(0.6))
                .child(ui.panel(body).pad(26.0, 16.0)),
        );
    }
    let figure = (view.offers.points && !view.is_watching).then(|| {
        on_beat(
            ui,
            beats + 1,
            ui.points(outcome.points[observation.seat()], 64.0),
        )
    });
    let middle = row()
        .centre()
        .gap(20.0)
        .child(
            column()
                .child(title)
                .children((!view.is_watching).then(|| ui.note(sides).one_line())),
        )
        .children(figure);
    let standing = view.mode.standing(ui).map(El::shrink);
    let beside = |element: Option<El>| row().centre().w(250.0).children(element);
    let top = row()
        .spread()
        .children([beside(standing), middle, beside(highlight(ui, view))]);
    let body = column()
        .stretch()
        .gap(4.0)
        .child(top)
        .child(sum)
        .child(row().centre().children(fairness(ui)))
        .child(buttons(ui, view, success));
    let banner = result_panel(ui, body, is_cheerful).pad(16.0, 10.0).w(WIDTH);
    let banner = banner
        .at((ui.size.x - WIDTH) / 2.0, 0.0)
        .style(|node| (node.top, node.bottom) = (auto(), px(36.0)));
    let skip = (stage == Stage::BuildingUp).then(|| {
        row().cover().control(
            Control::new("skip", ui.say("title.name"))
                .of_kind(ControlKind::Surface)
                .sends(ShowStage(Stage::AtRest)),
        )
    });
    let seats = observation.seats().filter(|_| view.offers.points);
    let coins = seats
        .clone()
        .filter(|_| stage == Stage::BuildingUp)
        .flat_map(|seat| coins(ui, outcome, seat, beats));
    let gains = seats.map(|seat| {
        on_beat(ui, beats + 2, gain_plate(ui, outcome.points[seat])).centred_at(gain_at(ui, seat))
    });
    Some(
        layer
            .children(skip)
            .child(banner)
            .children(gains)
            .children(coins),
    )
}

/// Between a farmer and the landlord.
fn coins(ui: &Ui, outcome: &Outcome, seat: Seat, beat: usize) -> Vec<El> {
    let mut ends = [seat, outcome.landlord].map(|seat| portrait_at(ui, seat));
    if !outcome.landlord_won {
        ends.reverse();
    }
    let coin = |number: usize| {
        let scatter = 22.0 * Vec2::from_angle(2.4 * number as f32);
        let flight = icon("coin", 36.0)
            .posed(Pose::at(ends[1]).faded())
            .entering(Pose::at(ends[0] + scatter));
        flight.timed(BEAT * beat as f32 + 0.25 * number as f32, 3.0)
    };
    (0..COINS)
        .filter(|_| seat != outcome.landlord)
        .map(coin)
        .collect()
}

fn highlight(ui: &Ui, view: &TableView) -> Option<El> {
    let grade = ui.get::<Highlight>().grade(view.turn)?;
    let name = ui.say(if grade.made.verdict.is_mistake() {
        "result.turning-point"
    } else {
        "result.best-play"
    });
    let label = format!(
        "{name}: {}",
        ui.words.action(grade.question, grade.made.action)
    );
    let heading = row().gap(4.0).children([
        ui.accented(name, 15.0).one_line(),
        icon("right", 13.0).colour(ui.colours.accent),
    ]);
    let width = if grade.made.action.cards().len() > 10 {
        22.0
    } else {
        34.0
    };
    let body = column().gap(2.0).pad(10.0, 4.0).children([
        heading,
        ui.step_picture(view.observation.steps().get(grade.step)?, width),
    ]);
    Some(ui.list_item(
        Control::new("highlight", label).sends(ReviewThisRound(Some(grade.step + 1))),
        false,
        body,
    ))
}

fn buttons(ui: &Ui, view: &TableView, success: bool) -> El {
    let shows_breakdown = *ui.get::<Stage>() == Stage::Breakdown;
    let (image, key, other) = match shows_breakdown {
        true => ("eye", "result.see-table", Stage::AtRest),
        false => ("list", "result.show", Stage::Breakdown),
    };
    let details = ui
        .labelled_button("aside", ui.say(key))
        .icon(image)
        .letter("t")
        .sends(ShowStage(other));
    let mut buttons = vec![view.mode.way_out(ui), details];
    if let Some(code) = view.deal_code.clone() {
        buttons.extend(shows_breakdown.then(|| {
            ui.button("result.copy-code")
                .icon("copy")
                .sends(CopyText(code))
        }));
        buttons.push(
            ui.button("result.review")
                .icon("chart")
                .letter("v")
                .sends(ReviewThisRound(None)),
        );
    }
    let ways_on = match view.offers.running_score {
        true => ways_through_a_match(ui),
        false => view.mode.ways_on(ui, success),
    };
    let buttons = buttons.into_iter().map(Button::quiet).chain(ways_on);
    row()
        .centre()
        .gap(12.0)
        .pad(0.0, 6.0)
        .children(ui.finish(buttons.map(Button::ignoring_early_clicks)))
}
