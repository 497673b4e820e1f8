//! The person's actions, and the help on offer: hints, the tutor, take-back and the guided round.

use super::think::Thought;
use super::turn::Submit;
use super::{ME, Mode, Pace, Selection, Table};
use crate::coach::{Advice, Assessment, Verdict};
use crate::content::{percent, theme::Cue};
use crate::game::screens::{Dialog, close_dialog};
use crate::game::{audio::Sound, storage::Prefs, ui::*};
use crate::rules::{Action, CardSet, Hand, Phase, Play};
use crate::say;
use bevy::prelude::*;

/// Takes an action for the person, unless the tutor first wants a word.
pub fn attempt(world: &mut World, action: Action) {
    let (table, tutor) = (world.resource::<Table>(), world.resource::<Prefs>().tutor);
    let advice = (tutor && !table.is_puzzle())
        .then(|| Advice::for_turn(&table.round))
        .flatten();
    if advice.is_some() {
        mark_assisted(world);
    }
    match advice.and_then(|advice| {
        Some((
            advice
                .of(action)
                .filter(|made| made.verdict == Verdict::Blunder)?,
            advice.best(),
        ))
    }) {
        Some((made, best)) => {
            world.write_message(Sound(Cue::Error));
            world.insert_resource(Dialog::Tutor { made, best });
        }
        None => submit(world, action),
    }
}

fn submit(world: &mut World, action: Action) {
    let cards = if action.play().is_some() {
        world.resource::<Selection>().cards
    } else {
        CardSet::EMPTY
    };
    let moment = world.resource::<Table>().moment();
    world.write_message(Submit {
        seat: ME,
        action,
        cards: Some(cards),
        moment,
    });
    world.resource_mut::<Selection>().cards = CardSet::EMPTY;
    close_dialog(world);
}

pub fn mark_assisted(world: &mut World) {
    world.resource_scope(|world, mut table: Mut<Table>| {
        if table.round.turn().is_some() && !std::mem::replace(&mut table.assisted, true) {
            table.save(&mut world.resource_mut());
        }
    });
}

fn select(world: &mut World, action: Action) {
    let cards = world
        .resource::<Table>()
        .round
        .cards(ME)
        .pick(action.play().map_or(Hand::EMPTY, Play::cards));
    world.resource_mut::<Selection>().cards = cards;
}

/// Selects the next sensible play.
pub fn hint(world: &mut World) {
    mark_assisted(world);
    let (table, asked) = (
        world.resource::<Table>(),
        world.resource::<Selection>().hints_asked,
    );
    let action = match table.is_puzzle() {
        true => world
            .resource::<Thought>()
            .decision(table)
            .map(|decision| decision.action),
        false => Advice::for_turn(&table.round)
            .map(|advice| advice.hints())
            .map(|hints| hints[asked % hints.len()].action),
    };
    select(world, action.unwrap_or(Action::Pass));
    world.resource_mut::<Selection>().hints_asked += 1;
}

/// The person's latest turn in the card play that had a choice, unless the round is over.
pub fn step_to_take_back(table: &Table) -> Option<usize> {
    let round = &table.round;
    let had_choice = |index: usize| !round.rewound(index).must_pass();
    let mine = round
        .steps()
        .iter()
        .enumerate()
        .skip(table.first_step)
        .rev()
        .filter(|(_, step)| step.seat == ME && step.question.is_none());
    mine.map(|(index, _)| index)
        .find(|&index| had_choice(index))
        .filter(|_| round.turn().is_some() && table.person_plays())
}

pub fn take_back(world: &mut World) {
    let mut table = world.resource::<Table>().clone();
    let Some(step) = step_to_take_back(&table) else {
        return;
    };
    (table.round, table.assisted, table.seed) =
        (table.round.rewound(step), true, table.seed.wrapping_add(1));
    table.sit_down(world);
}

/// The top three with their win chances, once Hint has been pressed. One that would be a mistake is marked as that.
pub fn hint_panel(ui: &Ui, table: &Table) -> Option<El> {
    let selection = ui.get::<Selection>();
    let advice = Advice::for_turn(
        Some(&table.round).filter(|_| selection.hints_asked > 0 && !table.is_puzzle())?,
    )?;
    let line = |(place, assessment): (usize, Assessment)| {
        let name = ui.words.action(table.round.question(), assessment.action);
        let chosen = assessment
            .action
            .play()
            .map_or(place == 0 && selection.cards.is_empty(), |play| {
                play.cards() == selection.cards.hand()
            });
        let mark = assessment
            .verdict
            .is_mistake()
            .then(|| icon("warning", 15.0).colour(ui.colours.bad));
        let figures = [
            ui.small(percent(assessment.win))
                .colour(ui.colours.accent)
                .w(42.0),
            ui.note(format!("{:+.1}", assessment.points))
                .one_line()
                .min_w(42.0),
        ];
        let body = row()
            .gap(5.0)
            .pad(6.0, 1.0)
            .children(mark)
            .child(row().grow().clip().child(ui.small(&name).one_line()))
            .children(figures);
        let control = Control::new(
            format!("hint-{place}"),
            format!("{name}, {}", ui.words.prospects(&assessment)),
        );
        ui.list_item(
            control.on_press(move |world| select(world, assessment.action)),
            chosen,
            body,
        )
    };
    let top = advice.top_three();
    let warned = top
        .iter()
        .any(|assessment| assessment.verdict.is_mistake())
        .then(|| {
            row().gap(5.0).children([
                icon("warning", 13.0).colour(ui.colours.bad),
                ui.note(ui.say("hint.not-advised")),
            ])
        });
    let header = row().spread().children([
        ui.bold(ui.say("table.hint"), 15.0)
            .colour(ui.colours.accent),
        ui.note(ui.say("hint.columns")),
    ]);
    let lines = column()
        .stretch()
        .gap(3.0)
        .child(header)
        .children(top.into_iter().enumerate().map(line))
        .children(warned);
    Some(
        ui.panel(lines)
            .pad(10.0, 7.0)
            .w(290.0)
            .solid()
            .at(ui.size.x - 302.0, ui.size.y - 374.0)
            .z(300)
            .key("hints"),
    )
}

pub fn tutor_dialog(ui: &Ui, made: Assessment, best: Assessment) -> El {
    let question = ui.get::<Table>().round.question();
    let line = |key: &str, it: &Assessment| {
        ui.text(say!(
            ui.words,
            key,
            action = ui.words.action(question, it.action),
            prospects = ui.words.prospects(it)
        ))
    };
    let think_again = ui
        .button("tutor.think-again")
        .primary()
        .on_press(move |world| {
            select(world, best.action);
            close_dialog(world);
        });
    let anyway = ui
        .button("tutor.anyway")
        .on_press(move |world| submit(world, made.action));
    let buttons = row()
        .centre()
        .gap(16.0)
        .children([anyway.finish(ui), think_again.finish(ui)]);
    ui.dialog(
        "tutor.title",
        620.0,
        close_dialog,
        column().stretch().gap(12.0).children([
            line("tutor.yours", &made),
            line("tutor.better", &best),
            buttons,
        ]),
    )
}

/// One or two sentences on what to do now, in the guided round; the goal, in a puzzle or scenario.
pub fn guidance(ui: &Ui, table: &Table) -> Option<El> {
    let (round, is_mine) = (
        &table.round,
        table.round.turn() == Some(ME) && ui.get::<Pace>().is_ready(),
    );
    let text = match &table.mode {
        Mode::Guided => ui.say(match (round.phase(), round.to_beat()) {
            (Phase::Asking(_), _) => "guide.bid",
            _ if !is_mine => {
                if round.landlord() == Some(ME) {
                    "guide.landlord"
                } else {
                    "guide.farmer"
                }
            }
            (_, None) if round.steps().iter().all(|step| step.question.is_some()) => {
                "guide.first-lead"
            }
            (_, None) => "guide.lead",
            (_, Some(_)) => "guide.follow",
        }),
        Mode::Puzzle(Some(_)) => ui.say("puzzle.goal-one-lead"),
        Mode::Puzzle(None) => ui.say("puzzle.goal"),
        Mode::Scenario(id) => {
            let scenario = ui.content.scenarios.get(id)?;
            format!(
                "{} {}",
                ui.words.goal(scenario.goal),
                scenario.description.get(ui.words)
            )
        }
        _ => return None,
    };
    let panel = ui
        .panel(row().start().gap(10.0).children([
            icon("bulb", 22.0).colour(ui.colours.accent),
            ui.small(&text).announced(text).shrink(),
        ]))
        .pad(12.0, 9.0);
    let hints_shown = ui.get::<Selection>().hints_asked > 0 && !table.is_puzzle();
    (round.turn().is_some() && !hints_shown).then(|| {
        panel
            .w(290.0)
            .at(ui.size.x - 302.0, ui.size.y - 360.0)
            .z(300)
            .key("guidance")
    })
}
