//! The person's actions, and the help on offer: hints, the tutor, take-back and auto-play.

use super::begin::auto_player;
use super::observe::TableView;
use super::pace::Pace;
use super::selection::{Hinted, PlaySelection, SelectAction, Selection};
use super::state::{RoundBegan, Table};
use super::think::Thought;
use super::turn::{Happened, Submit};
use crate::coach::{Advice, Assessment, Verdict, Why, picking};
use crate::content::theme::Cue;
use crate::game::shell::{CloseDialog, Dialog, GameScene, Prefs, ShowDialog, Sound};
use crate::rules::{Action, CardSet};
use crate::session::{Choice, Controller};
use bevy::prelude::*;

pub const TUTOR: Dialog = Dialog("tutor");
pub const READINGS: Dialog = Dialog("readings");

pub fn plugin(app: &mut App) {
    let forget_after_each_action = forget_hints.run_if(on_message::<Happened>);
    let has_news = resource_changed::<Hints>.or_eager(resource_changed::<Selection>);
    app.init_resource::<Hints>()
        .init_resource::<Objected>()
        .add_systems(Update, object.run_if(has_news).in_set(GameScene::Think))
        .add_observer(|_: On<RoundBegan>, mut hints: ResMut<Hints>| *hints = default())
        .add_observer(play_selection)
        .add_observer(attempt)
        .add_observer(commit)
        .add_observer(think_again)
        .add_observer(hint)
        .add_observer(ask_the_coach)
        .add_observer(take_back)
        .add_observer(toggle_auto_play)
        .add_systems(Update, forget_after_each_action.in_set(GameScene::NpcSplit));
}

/// Takes an action for the person, unless the tutor first wants a word.
#[derive(Event, Clone)]
pub struct Attempt(pub Action);

/// Takes it whatever the tutor thinks.
#[derive(Event, Clone)]
pub struct Commit(pub Action);

#[derive(Event, Clone)]
pub struct ThinkAgain;

/// Selects the next play, from the smallest on. It is no assistance.
#[derive(Event, Clone)]
pub struct Hint;

/// Shows the best choices, and selects the next of them.
#[derive(Event, Clone)]
pub struct AskTheCoach;

#[derive(Event, Clone)]
pub struct TakeBack;

#[derive(Event, Clone)]
pub struct ToggleAutoPlay;

/// The hints of this turn.
#[derive(Resource, Default)]
pub struct Hints {
    plain_hints_given: usize,
    /// This and the next are the coach's.
    pub times_asked: usize,
    /// Worked out at the first press. A puzzle has none: its hint is the solver's play.
    pub advice: Option<Advice>,
}

/// What the tutor objects to.
#[derive(Resource)]
pub struct Objection {
    pub made: Assessment,
    pub best: Assessment,
    pub why: Option<Why>,
}

/// Once the coach has been asked: the selection if that is a mistake, or else the likeliest mistake, and why it is one.
#[derive(Resource, Default, PartialEq)]
pub struct Objected(pub Option<(Action, Option<Why>)>);

fn object(
    hints: Res<Hints>,
    view: Res<TableView>,
    (selection, hinted): (Res<Selection>, Res<Hinted>),
    mut objected: ResMut<Objected>,
) {
    let found = hints.advice.as_ref().and_then(|advice| {
        let selected = selection
            .readings(&view, &hinted)
            .ok()
            .and_then(|plays| advice.of(Action::Play(plays[0])));
        let worse = selected
            .into_iter()
            .chain(advice.top_three())
            .find(|it| it.verdict.is_mistake())?;
        Some((
            worse.action,
            Why::of(&view.observation, &worse, &advice.best()),
        ))
    });
    objected.set_if_neq(Objected(found));
}

fn forget_hints(mut hints: ResMut<Hints>) {
    if hints.times_asked + hints.plain_hints_given > 0 {
        *hints = default();
    }
}

fn play_selection(
    _: On<PlaySelection>,
    view: Res<TableView>,
    (selection, hinted): (Res<Selection>, Res<Hinted>),
    pace: Res<Pace>,
    mut sounds: MessageWriter<Sound>,
    mut commands: Commands,
) {
    match selection.readings(&view, &hinted).as_deref() {
        _ if !view.is_persons_turn()
            || !pace.is_ready()
            || view.observation.question().is_some() => {}
        Ok(&[only]) => commands.trigger(Attempt(Action::Play(only))),
        Ok(_) => commands.trigger(ShowDialog(READINGS)),
        Err(_) => {
            sounds.write(Sound(Cue::Error));
        }
    }
}

fn attempt(
    intent: On<Attempt>,
    mut table: ResMut<Table>,
    prefs: Res<Prefs>,
    mut sounds: MessageWriter<Sound>,
    mut commands: Commands,
) {
    let viewer = table.viewer;
    let has_tutor = prefs.tutor && !table.mode.is_puzzle();
    let advice = has_tutor.then(|| table.game.advice(viewer).ok()).flatten();
    let objection = advice.and_then(|advice| {
        let made = advice
            .of(intent.0)
            .filter(|it| it.verdict == Verdict::Blunder)?;
        Some(Objection {
            made,
            best: advice.best(),
            why: Why::of(&table.game.observe(viewer).ok()?, &made, &advice.best()),
        })
    });
    let Some(objection) = objection else {
        return commands.trigger(Commit(intent.0));
    };
    sounds.write(Sound(Cue::Error));
    commands.insert_resource(objection);
    commands.trigger(ShowDialog(TUTOR));
}

fn commit(
    intent: On<Commit>,
    table: Res<Table>,
    mut selection: ResMut<Selection>,
    mut submissions: MessageWriter<Submit>,
    mut commands: Commands,
) {
    let action = intent.0;
    let selected = std::mem::take(&mut selection.0);
    let cards = action.play().map_or(CardSet::EMPTY, |_| selected);
    submissions.write(Submit {
        seat: table.viewer,
        turn: table.game.turn(),
        choice: Choice {
            action,
            cards: Some(cards),
        },
    });
    commands.trigger(CloseDialog);
}

fn think_again(_: On<ThinkAgain>, objection: Res<Objection>, mut commands: Commands) {
    commands.trigger(SelectAction(objection.best.action));
    commands.trigger(CloseDialog);
}

fn hint(_: On<Hint>, view: Res<TableView>, mut hints: ResMut<Hints>, mut commands: Commands) {
    let plays = view
        .observation
        .seat_view()
        .map_or(Vec::new(), |it| picking::hints(&it));
    if let Some(&play) = plays.iter().cycle().nth(hints.plain_hints_given) {
        hints.plain_hints_given += 1;
        commands.trigger(SelectAction(Action::Play(play)));
    }
}

fn ask_the_coach(
    _: On<AskTheCoach>,
    mut table: ResMut<Table>,
    thought: Res<Thought>,
    mut hints: ResMut<Hints>,
    mut commands: Commands,
) {
    let viewer = table.viewer;
    let action = if table.mode.is_puzzle() {
        table.game.mark_assisted(viewer);
        thought
            .about(table.game.turn())
            .map(|(_, solved)| solved.action)
    } else {
        if hints.advice.is_none() {
            hints.advice = table.game.advice(viewer).ok();
        }
        let sensible = hints.advice.iter().flat_map(Advice::hints);
        sensible
            .cycle()
            .nth(hints.times_asked)
            .map(|hint| hint.action)
    };
    if let Some(action) = action {
        hints.times_asked += 1;
        commands.trigger(SelectAction(action));
    }
}

fn take_back(_: On<TakeBack>, mut table: ResMut<Table>, mut commands: Commands) {
    let viewer = table.viewer;
    if table.game.take_back(viewer).is_ok() {
        commands.trigger(RoundBegan {
            has_new_cards: false,
        });
    }
}

fn toggle_auto_play(
    _: On<ToggleAutoPlay>,
    mut table: ResMut<Table>,
    mut selection: ResMut<Selection>,
) {
    let viewer = table.viewer;
    let controller = if table.person_plays() {
        table.game.mark_assisted(viewer);
        Controller::AutoPlay(auto_player().into())
    } else {
        Controller::Person
    };
    table.game.control(viewer, controller).ok();
    selection.0 = CardSet::EMPTY;
}
