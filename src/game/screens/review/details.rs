//! The summary of a review, and the grade of the latest action shown.

use super::state::Reviewing;
use crate::coach::{Grade, Verdict};
use crate::content::{percent, say};
use crate::game::ui::{El, Ui, column, icon, row};
use crate::rules::Step;

pub fn verdict_mark(ui: &Ui, verdict: Verdict, size: f32) -> El {
    let (image, colour) = match verdict {
        Verdict::Best | Verdict::Fine => ("check", ui.colours.good),
        Verdict::Mistake => ("warning", ui.colours.accent),
        Verdict::Blunder => ("close", ui.colours.bad),
    };
    icon(image, size).colour(colour)
}

pub fn view(ui: &Ui, reviewing: &Reviewing) -> El {
    let Some(review) = &reviewing.review else {
        let bar = ui.bar(reviewing.progress, 280.0, ui.colours.accent);
        return column()
            .gap(10.0)
            .children([ui.text(ui.say("common.working")), bar]);
    };
    let summary = ui
        .words
        .review_summary(reviewing.outcome.as_ref(), reviewing.seat, review);
    let mut graded = review.grades.iter().zip(&review.lines);
    let judgement = match graded.rfind(|(grade, _)| grade.step < reviewing.cursor) {
        Some((grade, line)) => judgement(ui, grade, line),
        None => ui.note(ui.say("review.how")),
    };
    column()
        .stretch()
        .gap(6.0)
        .child(ui.heading("review.summary"))
        .children(summary.into_iter().map(|line| ui.small(line)))
        .child(row().h(10.0).underline(ui.colours.panel_edge))
        .child(judgement.shrink())
}

fn judgement(ui: &Ui, grade: &Grade, line: &[Step]) -> El {
    let words = ui.words;
    let made = &grade.made;
    let verdict = [
        verdict_mark(ui, made.verdict, 24.0),
        ui.bold(words.verdict(grade), 22.0),
    ];
    let chance = [
        ui.bar(made.win, 240.0, ui.colours.good),
        ui.small(percent(made.win)),
    ];
    let better = (made.verdict != Verdict::Best)
        .then(|| ui.small(words.better(grade)).colour(ui.colours.accent));
    column()
        .stretch()
        .gap(6.0)
        .child(row().gap(8.0).children(verdict))
        .child(ui.text(say!(
            words,
            "review.made",
            action = words.action(grade.question, made.action)
        )))
        .child(row().gap(8.0).children(chance))
        .child(ui.note(words.prospects(made)))
        .children(better)
        .children((!line.is_empty()).then(|| ui.note(words.likely_line(line))))
}
