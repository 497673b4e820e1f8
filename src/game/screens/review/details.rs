//! The summary of a review and the grade of the latest action shown, or else another play that is being tried.

use super::state::{ReviewCommand, Reviewing};
use super::variation::{Trying, Vary};
use crate::judging::{choices, judgement};
use coach::Verdict;
use content::say;
use ui::{El, Ui, column, row};

pub fn view(ui: &Ui, reviewing: &Reviewing) -> El {
    let Some(review) = &reviewing.review else {
        let bar = ui.bar(reviewing.progress, 280.0, ui.colours.accent);
        return column()
            .gap(10.0)
            .children([ui.text(ui.say("common.working")), bar]);
    };
    let page = column().stretch().grow().gap(6.0);
    match ui.state::<Trying>() {
        Trying::Choosing { scene, picked, .. } => {
            return page.children([
                ui.heading("review.why-not"),
                choices(ui, &scene.observation, *picked, Vary::Choose),
            ]);
        }
        Trying::Showing(line) => {
            let end = line.points.map(|points| {
                ui.note(say!(
                    ui.words,
                    "review.line-ends",
                    points = format!("{points:+}")
                ))
            });
            return page
                .children([ui.heading("review.other-line"), judgement(ui, &line.grade)])
                .children(end);
        }
        Trying::Nothing => {}
    }
    let summary = ui
        .words
        .review_summary(reviewing.outcome.as_ref(), reviewing.seat, review);
    let latest = match reviewing.latest_grade() {
        Some(grade) => {
            let show = ui
                .button("review.show-better")
                .icon("play")
                .small()
                .letter("b")
                .sends(Vary::Show(grade.step, grade.best.action));
            judgement(ui, grade)
                .children((grade.made.verdict != Verdict::Best).then(|| show.finish(ui)))
        }
        None if review.beyond.is_some() => ui.note(ui.say("review.replay-only")),
        None => ui.note(ui.say("review.how")),
    };
    let lines = summary
        .into_iter()
        .map(|line| ui.small(line))
        .chain([row().h(4.0).underline(ui.colours.panel_edge), latest]);
    page.children([ui.heading("review.summary"), ui.scrolling(5.0, lines)])
}

pub fn buttons(ui: &Ui, reviewing: &Reviewing) -> Vec<El> {
    if !matches!(ui.state::<Trying>(), Trying::Nothing) {
        return ui.finish([ui
            .button("review.back-to-round")
            .icon("undo")
            .hotkey(bevy::input::keyboard::Key::Backspace)
            .sends(Vary::Stop)]);
    }
    let next_mistake = reviewing.next_mistake();
    let own_turn = reviewing
        .latest_grade()
        .or(reviewing.grades().first())
        .map(|grade| grade.step);
    let next = ui
        .button("review.next-mistake")
        .icon("warning")
        .primary()
        .enabled(next_mistake.is_some())
        .sends(ReviewCommand::Seek(next_mistake.unwrap_or(0)));
    let others = [
        ui.button("review.why-not")
            .enabled(own_turn.is_some())
            .letter("w")
            .sends(Vary::Begin(own_turn.unwrap_or(0))),
        ui.button("review.play-on")
            .enabled(reviewing.can_play_on)
            .sends(ReviewCommand::PlayOn),
    ];
    vec![
        next.finish(ui),
        row()
            .spread()
            .children(ui.finish(others.map(|it| it.small()))),
    ]
}
