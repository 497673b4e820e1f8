//! What each stage takes: its kind of play, its shortest run, and whether it repeats.

use super::state::{Lab, LabCommand, Splits};
use content::say;
use rules::split::{CLASSIC_STAGES, MOST_STAGES, Stage};
use rules::{Kind, Rules};
use ui::{El, Ui, column, fitting_width, row};

const LONGEST_RUN: u8 = 12;

pub fn view(ui: &Ui, lab: &Lab, splits: &Splits) -> El {
    let choices = choices(&splits.rules);
    let lines =
        (0..lab.stages.len()).map(|place| line(ui, &lab.stages, place, &choices, &splits.rules));
    let unused = choices
        .iter()
        .copied()
        .find(|new| lab.stages.iter().all(|it| it.name() != new.name()));
    let longer = [&lab.stages[..], &[unused.unwrap_or(Stage::Bombs)]].concat();
    let buttons = [
        ui.button("lab.add-stage")
            .enabled(longer.len() <= MOST_STAGES)
            .sends(LabCommand::Stages(longer)),
        ui.button("lab.reset")
            .quiet()
            .enabled(lab.stages != CLASSIC_STAGES)
            .sends(LabCommand::Stages(CLASSIC_STAGES.to_vec())),
    ];
    let header = row()
        .gap(8.0)
        .child(ui.heading("lab.stages").grow())
        .children(ui.finish(buttons.map(|it| it.small())));

    let sizes: Vec<usize> = splits
        .classic
        .iter()
        .map(|play| play.cards().len())
        .collect();
    let width = fitting_width(&sizes, 8.0, 860.0).min(44.0);
    let verdict = say!(
        ui.words,
        "lab.stages-give",
        plays = splits.classic.len(),
        fewest = splits.fewest.len()
    );
    let result = row().gap(8.0).h(64.0).children(
        splits
            .classic
            .iter()
            .map(|&play| ui.play_picture(play, width)),
    );
    ui.panel(column().stretch().grow().gap(8.0).children([
        header,
        ui.scrolling(6.0, lines),
        ui.note(verdict),
        result,
    ]))
}

/// The bombs all together, and then each kind, the largest first.
fn choices(rules: &Rules) -> Vec<Stage> {
    let mut kinds: Vec<Kind> = rules.kinds().collect();
    kinds.sort_by_key(|kind| {
        (
            kind.is_bomb(),
            kind.is_small(),
            !kind.is_chain(),
            kind.wing_width(),
        )
    });
    let stages = kinds.into_iter().map(|kind| {
        Stage::once(
            kind.name(),
            if kind.is_chain() {
                rules.shortest(kind) as u8
            } else {
                0
            },
        )
    });
    [Stage::Bombs].into_iter().chain(stages).collect()
}

fn line(ui: &Ui, stages: &[Stage], place: usize, choices: &[Stage], rules: &Rules) -> El {
    let (stage, id) = (stages[place], format!("stage-{place}"));
    let with = |changed: Option<Stage>| {
        let mut stages = stages.to_vec();
        stages.splice(place..=place, changed);
        LabCommand::Stages(stages)
    };
    let name = ui.words.stage(stage, rules);
    let now = choices
        .iter()
        .copied()
        .find(|it| it.name() == stage.name())
        .unwrap_or(stage);
    let kind = ui.picker(&id, (now, &name), choices, 176.0, |other| with(Some(other)));
    let example = rules
        .example(stage.kind(rules).unwrap_or(Kind::Bomb))
        .map(|play| {
            ui.play_picture(
                play,
                fitting_width(&[play.cards().len()], 0.0, 170.0).min(32.0),
            )
        });

    let mut terms = row().gap(8.0).grow();
    if let Stage::Take {
        kind,
        shortest,
        repeats,
    } = stage
    {
        if let Some((chain, now)) = stage.chain(rules) {
            let lengths: Vec<u8> =
                ((rules.shortest(chain) as u8).min(LONGEST_RUN)..=LONGEST_RUN).collect();
            let label = say!(ui.words, "lab.shortest", count = now);
            terms = terms.child(ui.picker(
                &format!("{id}/shortest"),
                (now as u8, &label),
                &lengths,
                96.0,
                |shortest| {
                    with(Some(Stage::Take {
                        kind,
                        shortest,
                        repeats,
                    }))
                },
            ));
        }
        let again = ui
            .labelled_button(format!("{id}/repeats"), ui.say("lab.repeats"))
            .small()
            .quiet()
            .lit(repeats);
        let again = if repeats { again.icon("check") } else { again };
        terms = terms.child(row().grow()).child(
            again
                .sends(with(Some(Stage::Take {
                    kind,
                    shortest,
                    repeats: !repeats,
                })))
                .finish(ui)
                .about(&name),
        );
    }
    let remove = ui
        .icon_button(&format!("{id}/remove"), "close", "outside.remove")
        .small()
        .described(&name)
        .sends(with(None));
    row()
        .gap(10.0)
        .h(56.0)
        .pad(10.0, 0.0)
        .round(10.0)
        .fill(ui.colours.plate)
        .children([
            ui.accented((place + 1).to_string(), 18.0).w(22.0),
            kind,
            row().w(170.0).children(example),
            terms,
            remove.finish(ui),
        ])
}
