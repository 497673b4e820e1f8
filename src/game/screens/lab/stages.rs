//! The order of the stages, and how that order fares over many hands.

use super::{Lab, steps};
use crate::content::{percent, starter};
use crate::game::{
    notices,
    storage::{Prefs, Storage},
    ui::*,
};
use crate::lab::splits::{SURVEY_HANDS, Survey};
use crate::rules::Rules;
use crate::rules::split::{CLASSIC_STAGES, Stage};
use crate::say;
use bevy::prelude::*;

const LAB_MOD: &str = "split-lab";
const BAR_HEIGHT: f32 = 62.0;

fn save_as_bot(world: &mut World) {
    let saved = starter::save_split_bot(
        &world.resource::<Storage>().mods_folder.join(LAB_MOD),
        &world.resource::<Lab>().stages,
    );
    let mods = &mut world.resource_mut::<Prefs>().mods;
    if saved.is_ok() && !mods.iter().any(|name| name == LAB_MOD) {
        mods.push(LAB_MOD.into());
    }
    let message = saved.map_or_else(
        |error| error.to_string(),
        |id| say!(words(world), "lab.bot-saved", id = id),
    );
    notices::toast(world, message);
}

/// On a square-root scale, or the rare bad cases would not show.
fn histogram(ui: &Ui, survey: &Survey) -> El {
    let tallest = survey.histogram.iter().copied().max().unwrap_or(1) as f32;
    let bar = |(extra, &count): (usize, &usize)| {
        let bar = row()
            .size(20.0, 1.0 + BAR_HEIGHT * (count as f32 / tallest).sqrt())
            .round(3.0)
            .fill(if extra == 0 {
                ui.colours.good
            } else {
                ui.colours.bad
            });
        column().grow().children([
            ui.bold(count.to_string(), 12.0).one_line(),
            bar,
            ui.note(format!("+{extra}")).one_line(),
        ])
    };
    let longer = percent(survey.differing.len() as f32 / SURVEY_HANDS as f32);
    let means = say!(
        ui.words,
        "lab.survey",
        classic = format!("{:.2}", survey.classic_mean),
        fewest = format!("{:.2}", survey.fewest_mean),
        longer = longer
    );
    let bars = row()
        .h(BAR_HEIGHT + 40.0)
        .style(|node| node.align_items = AlignItems::FlexEnd)
        .children(survey.histogram.iter().enumerate().map(bar));
    column().stretch().gap(2.0).children([bars, ui.note(means)])
}

pub fn view(ui: &Ui, lab: &Lab, rules: &Rules) -> El {
    let running = steps::script(lab, rules)
        .get(lab.step)
        .and_then(|step| step.stage)
        .filter(|_| !lab.comparing);
    let line = |(place, &stage): (usize, &Stage)| {
        let shift = |image: &'static str, key: &str, to: Option<usize>| {
            let to = to.filter(|&to| to < lab.stages.len());
            let swap = edit(move |lab: &mut Lab| lab.stages.swap(place, to.unwrap_or(place)));
            (stage != Stage::Rest).then(|| {
                ui.icon_button(&format!("{}/{image}", stage.name()), image, key)
                    .small()
                    .enabled(to.is_some())
                    .on_press(swap)
                    .finish(ui)
            })
        };
        let body = row()
            .gap(4.0)
            .h(40.0)
            .pad(8.0, 0.0)
            .round(8.0)
            .fill(ui.colours.plate)
            .key(stage.name())
            .child(
                ui.text(format!("{}. {}", place + 1, ui.words.stage(stage)))
                    .grow(),
            );
        let body = body.border(
            1.5,
            if running == Some(place) {
                ui.colours.accent.into()
            } else {
                Color::NONE
            },
        );
        body.children(shift("up", "lab.earlier", place.checked_sub(1)))
            .children(shift("down", "lab.later", Some(place + 1)))
    };
    let find = edit(|lab: &mut Lab| {
        if let Some(hand) = lab
            .survey
            .as_ref()
            .and_then(|survey| survey.differing.iter().cycle().nth(lab.found).copied())
        {
            lab.set_hand(hand);
            (lab.found, lab.comparing) = (lab.found + 1, true);
        }
    });
    let reset = ui
        .button("lab.reset")
        .quiet()
        .enabled(lab.stages != CLASSIC_STAGES)
        .on_press(edit(|lab: &mut Lab| lab.stages = CLASSIC_STAGES.to_vec()));
    let buttons = [
        reset,
        ui.button("lab.save-bot").quiet().on_press(save_as_bot),
    ]
    .map(|button| button.small().finish(ui).grow());
    let body = column()
        .stretch()
        .gap(5.0)
        .children(
            lab.stages
                .iter()
                .chain(&[Stage::Rest])
                .enumerate()
                .map(line),
        )
        .child(row().gap(8.0).children(buttons))
        .child(
            ui.bold(ui.say("lab.histogram"), 15.0)
                .colour(ui.colours.accent),
        )
        .child(lab.survey.as_ref().map_or_else(
            || ui.note(ui.say("common.working")),
            |survey| histogram(ui, survey),
        ))
        .child(
            ui.button("lab.find")
                .small()
                .enabled(lab.job.is_none())
                .on_press(find)
                .finish(ui),
        );
    ui.panel(body).pad(12.0, 12.0).w(310.0)
}
