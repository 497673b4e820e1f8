//! The timeline, with a lane for each seat, and the controls that move along it and between branches.

use super::hands::TABLE_WIDTH;
use super::state::{DebuggerCommand, Debugging};
use bevy::{input::keyboard::Key, prelude::*};
use content::say;
use lab::debug::Lineage;
use rules::{Action, Step};
use shell::ToColor;
use ui::{Button, Control, ControlKind, El, Ui, row};

const HEIGHT: f32 = 72.0;
/// A short round does not stretch its steps over the whole width.
const FEWEST_STEPS: usize = 24;

pub fn view(ui: &Ui, debugging: &Debugging) -> El {
    let branch = debugging.branch();
    let steps = branch.round().steps();
    let width = TABLE_WIDTH / (steps.len() + 1).max(FEWEST_STEPS) as f32;
    let lane = HEIGHT / branch.players.len() as f32;
    let strip = |index: usize| {
        let label = say!(ui.words, "review.step", step = index, steps = steps.len());
        let control = Control::new(format!("step-{index}"), label).of_kind(ControlKind::Surface);
        let mark = steps.get(index).map(|step| {
            row()
                .centre()
                .size(width, lane)
                .at(0.0, lane * step.seat.index() as f32)
                .child(mark(ui, step, width, lane))
        });
        row()
            .size(width, HEIGHT)
            .at(index as f32 * width, 0.0)
            .when(index == debugging.moment.cursor.done(), |strip| {
                strip
                    .round(4.0)
                    .fill(ui.colours.accent.color().with_alpha(0.4))
            })
            .children(mark)
            .control(control.sends(DebuggerCommand::Seek(index)))
    };
    let fork = match branch.lineage {
        Lineage::Fork(step) | Lineage::Swap(step) => Some(
            row()
                .size(2.0, HEIGHT)
                .at(step as f32 * width - 1.0, 0.0)
                .fill(ui.colours.text),
        ),
        _ => None,
    };
    row()
        .size(TABLE_WIDTH, HEIGHT)
        .round(8.0)
        .fill(ui.colours.panel)
        .children((0..=steps.len()).map(strip))
        .children(fork)
}

/// A play is a bar in its group's colour, taller for more cards.
fn mark(ui: &Ui, step: &Step, width: f32, lane: f32) -> El {
    match step.action {
        Action::Play(play) => {
            let height = (8.0 + 2.0 * step.cards.len() as f32).min(lane - 2.0);
            row()
                .size(width * 0.7, height)
                .round(2.0)
                .fill(ui.group_colour(play.kind()))
        }
        Action::Pass => row().size(3.0, 3.0).round(2.0).fill(ui.colours.dim_text),
        _ => row().size(8.0, 8.0).round(4.0).fill(ui.colours.accent),
    }
}

pub fn transport(ui: &Ui, debugging: &Debugging) -> El {
    let steps = debugging.branch().steps();
    let (image, label) = if debugging.playing.is_some() {
        ("pause", "overlay.hold")
    } else {
        ("play", "lab.play")
    };
    let play = ui
        .icon_button("debug/play", image, label)
        .without_tip()
        .gold()
        .hotkey(Key::Space)
        .sends(DebuggerCommand::PlayOrHold);
    let [first, previous, next, last] = ui.transport(
        "debug",
        debugging.moment.cursor.done(),
        steps,
        DebuggerCommand::Seek,
    );
    let again = ui
        .button("debug.play-again")
        .quiet()
        .small()
        .enabled(debugging.moment.cursor.actor().is_some())
        .sends(DebuggerCommand::PlayAgain);
    let branches: Vec<usize> = (0..debugging.branches.len()).collect();
    let name = branch_name(ui, debugging);
    row()
        .gap(4.0)
        .children(ui.finish([first, previous, play, next, last].map(Button::small)))
        .child(
            ui.small(format!("{} / {steps}", debugging.moment.cursor.done()))
                .one_line()
                .centre()
                .grow(),
        )
        .child(again.finish(ui))
        .child(row().w(8.0))
        .child(
            ui.picker(
                "branch",
                (debugging.shown, &name),
                &branches,
                260.0,
                DebuggerCommand::ShowBranch,
            )
            .about(&ui.say("debug.branch")),
        )
}

fn branch_name(ui: &Ui, debugging: &Debugging) -> String {
    let branch = debugging.branch();
    let name = match branch.lineage {
        Lineage::Original => ui.say("debug.original"),
        Lineage::Duplicate => say!(
            ui.words,
            "debug.as-landlord",
            name = ui.bot_label(&branch.players[0].id)
        ),
        Lineage::Fork(step) | Lineage::Swap(step) => say!(ui.words, "debug.fork", step = step),
        Lineage::Edited => ui.say("debug.edited"),
        Lineage::NewDeal => ui.say("debug.new-deal"),
    };
    format!(
        "{}/{} · {name}",
        debugging.shown + 1,
        debugging.branches.len()
    )
}
