//! The person's actions, and the help on offer: hints, the tutor and auto-play.

use super::events::{Ask, Happened, RoundBegan, Submit};
use super::mode::ModeHint;
use super::observe::TableView;
use super::pace::Pace;
use super::selection::{Hinted, PlaySelection, SelectAction, Selection};
use bevy::prelude::*;
use coach::{Advice, Assessment, Verdict, Why, picking};
use content::theme::Cue;
use rules::{Action, CardSet};
use session::{Choice, Move, Request};
use shell::{CloseDialog, Dialog, GameScene, OpenDialog, Prefs, Screen, ShowDialog, Sound};

pub fn plugin(app: &mut App) {
    let forget_after_each_action =
        (forget_hints, close_outdated_dialog).run_if(on_message::<Happened>);
    let has_news = resource_changed::<Hints>.or_eager(resource_changed::<Selection>);
    app.init_resource::<Hints>()
        .init_resource::<CoachWarning>()
        .add_systems(
            Update,
            find_warning
                .run_if(in_state(Screen::Table).and_then(has_news))
                .in_set(GameScene::Think),
        )
        .add_observer(|_: On<RoundBegan>, mut hints: ResMut<Hints>| *hints = default())
        .add_observer(play_selection)
        .add_observer(attempt)
        .add_observer(commit)
        .add_observer(think_again)
        .add_observer(hint)
        .add_observer(ask_the_coach)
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
pub struct ToggleAutoPlay;

/// The hints of this turn.
#[derive(Resource, Default)]
pub struct Hints {
    plain_hints_given: usize,
    /// How often the coach has been asked.
    pub times_asked: usize,
    /// It was asked at a table that it cannot judge.
    pub coach_declined: bool,
    /// Worked out at the first press. A mode with a hint of its own has none.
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
pub struct CoachWarning(pub Option<(Action, Option<Why>)>);

fn find_warning(
    hints: Res<Hints>,
    view: Res<TableView>,
    (selection, hinted): (Res<Selection>, Res<Hinted>),
    mut warning: ResMut<CoachWarning>,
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
    warning.set_if_neq(CoachWarning(found));
}

fn forget_hints(mut hints: ResMut<Hints>) {
    if hints.times_asked + hints.plain_hints_given > 0 || hints.coach_declined {
        *hints = default();
    }
}

/// At a shared table, the clock may take the turn that a dialog was about.
fn close_outdated_dialog(view: Res<TableView>, mut open: ResMut<OpenDialog>) {
    if !view.is_persons_turn() && matches!(open.0, Some(Dialog::Readings | Dialog::Tutor)) {
        open.0 = None;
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
        Ok(_) => commands.trigger(ShowDialog(Dialog::Readings)),
        Err(_) => {
            sounds.write(Sound(Cue::Error));
        }
    }
}

fn attempt(
    intent: On<Attempt>,
    view: Res<TableView>,
    prefs: Res<Prefs>,
    mut sounds: MessageWriter<Sound>,
    mut commands: Commands,
) {
    let has_tutor = prefs.tutor && view.offers.coach && view.allowed.hints;
    let advice = has_tutor
        .then(|| Advice::for_turn(&view.observation))
        .flatten();
    if advice.is_some() {
        commands.trigger(Ask(Request::NoteHelp));
    }
    let objection = advice.and_then(|advice| {
        let made = advice
            .of(intent.0)
            .filter(|it| it.verdict == Verdict::Blunder)?;
        Some(Objection {
            made,
            best: advice.best(),
            why: Why::of(&view.observation, &made, &advice.best()),
        })
    });
    let Some(objection) = objection else {
        return commands.trigger(Commit(intent.0));
    };
    sounds.write(Sound(Cue::Error));
    commands.insert_resource(objection);
    commands.trigger(ShowDialog(Dialog::Tutor));
}

fn commit(
    intent: On<Commit>,
    view: Res<TableView>,
    open: Res<OpenDialog>,
    mut selection: ResMut<Selection>,
    mut commands: Commands,
) {
    let action = intent.0;
    let selected = std::mem::take(&mut selection.0);
    let cards = Some(action.play().map_or(CardSet::EMPTY, |_| selected));
    commands.trigger(Submit(view.turn, Move::Doudizhu(Choice { action, cards })));
    if matches!(open.0, Some(Dialog::Readings | Dialog::Tutor)) {
        commands.trigger(CloseDialog);
    }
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
    view: Res<TableView>,
    mode_hint: Res<ModeHint>,

    mut hints: ResMut<Hints>,
    mut commands: Commands,
) {
    if view.beyond_the_coach.is_some() {
        return hints.coach_declined = true;
    }
    let action = if !view.offers.coach {
        mode_hint.at(view.turn)
    } else {
        if hints.advice.is_none() {
            hints.advice = Advice::for_turn(&view.observation);
        }
        let sensible = hints.advice.iter().flat_map(Advice::hints);
        sensible
            .cycle()
            .nth(hints.times_asked)
            .map(|hint| hint.action)
    };
    if let Some(action) = action {
        hints.times_asked += 1;
        commands.trigger(Ask(Request::NoteHelp));
        commands.trigger(SelectAction(action));
    }
}

fn toggle_auto_play(
    _: On<ToggleAutoPlay>,
    view: Res<TableView>,
    mut selection: ResMut<Selection>,
    mut commands: Commands,
) {
    commands.trigger(Ask(Request::AutoPlay(!view.is_auto_playing)));
    selection.0 = CardSet::EMPTY;
}
