//! What `master` believes about the hidden hands, as a heat map beside the truth.

use super::hands::seat_name;
use super::state::Debugging;
use super::work::Insight;
use bevy::prelude::*;
use content::say;
use lab::debug::Belief;
use rules::Rank;
use shell::ToColor;
use ui::{El, Ui, column, row};

const CELL_HEIGHT: f32 = 29.0;
/// This many cards of a rank get the full colour.
const HOTTEST: f32 = 3.0;

pub fn view(ui: &Ui, debugging: &Debugging) -> El {
    let page = column().stretch().gap(6.0);
    let beliefs = match &ui.state::<Insight>().findings {
        None => return page.child(ui.note(ui.say("common.working"))),
        Some(findings) if findings.beliefs.is_empty() => {
            return page.child(ui.note(match coach::beyond(debugging.rules()) {
                Some(beyond) => ui.words.unable_bot("master", beyond),
                None => ui.say("debug.no-belief"),
            }));
        }
        Some(findings) => &findings.beliefs,
    };
    let observation = &debugging.moment.observation;
    let ranks = observation.rules().table.ranks;
    let label = |rank: Rank| {
        row()
            .h(CELL_HEIGHT)
            .child(ui.small(ui.words.short_rank(rank)).one_line())
    };
    let labels = column()
        .w(34.0)
        .child(row().h(42.0))
        .children(ranks.rev().map(label));
    let about = say!(
        ui.words,
        "debug.belief-about",
        seat = seat_name(ui, debugging, observation.seat())
    );
    page.children([
        ui.note(about),
        row().start().gap(12.0).child(labels).children(
            beliefs
                .iter()
                .map(|belief| map(ui, debugging, belief).grow()),
        ),
    ])
}

fn map(ui: &Ui, debugging: &Debugging, belief: &Belief) -> El {
    let round = debugging.moment.cursor.now();
    let held = round.cards(belief.seat).hand();
    let cell = |count: f32, text: String| {
        let heat = (count / HOTTEST).min(1.0).sqrt();
        let fill = ui
            .colours
            .panel
            .color()
            .mix(&ui.colours.accent.color(), 0.06 + 0.94 * heat);
        let ink = if heat > 0.55 {
            Color::BLACK
        } else {
            ui.colours.text.color()
        };
        row()
            .centre()
            .grow()
            .h(CELL_HEIGHT - 2.0)
            .round(4.0)
            .fill(fill)
            .children((count >= 0.05).then(|| ui.bold(text, 15.0).colour(ink)))
    };
    let line = |rank: Rank| {
        let (believed, truth) = (belief.counts[rank.index()], held.count(rank));
        let spoken = say!(
            ui.words,
            "debug.belief-cell",
            rank = ui.words.rank(rank),
            believed = format!("{believed:.1}"),
            truth = truth
        );
        row().gap(3.0).h(CELL_HEIGHT).spoken(spoken).children([
            cell(believed, format!("{believed:.1}")),
            cell(truth as f32, truth.to_string()),
        ])
    };
    let headings =
        ["debug.believed", "debug.truth"].map(|key| ui.note(ui.say(key)).centre().grow());
    column()
        .stretch()
        .child(
            column().stretch().h(42.0).children([
                ui.bold(seat_name(ui, debugging, belief.seat), 15.0)
                    .centre(),
                row().children(headings),
            ]),
        )
        .children(round.rules().table.ranks.rev().map(line))
}
