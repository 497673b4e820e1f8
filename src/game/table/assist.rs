//! The person's actions, and the help on offer: the plain hint, the tutor and auto-play.

use super::events::{Ask, Happened, RoundBegan, Submit};
use super::local::take_turns;
use super::mode::ModeHint;
use super::observe::TableView;
use super::pace::Pace;
use super::selection::{Hinted, PlaySelection, SelectAction, Selection};
use bevy::prelude::*;
use coach::{Grade, Verdict, picking};
use content::theme::Cue;
use rules::{Action, CardSet};
use session::{Choice, Move, Request, TurnId};
use shell::{
    Clock, CloseDialog, Dialog, GameScene, Job, Jobs, OpenDialog, Prefs, Screen, ShowDialog, Sound,
};

pub fn plugin(app: &mut App) {
    let forget_after_each_action =
        (forget_hints, close_outdated_dialog).run_if(on_message::<Happened>);
    app.init_resource::<Hints>()
        .add_systems(
            Update,
            hear_the_tutor
                .run_if(in_state(Screen::Table).and_then(resource_exists::<TutorsTest>))
                .in_set(GameScene::Think),
        )
        .add_systems(
            Update,
            commit_what_is_due
                .run_if(resource_exists::<Due>)
                .before(take_turns)
                .in_set(GameScene::Turn),
        )
        .add_observer(
            |_: On<RoundBegan>, mut hints: ResMut<Hints>, mut commands: Commands| {
                hints.0 = 0;
                commands.remove_resource::<TutorsTest>();
                commands.remove_resource::<Due>();
            },
        )
        .add_observer(play_selection)
        .add_observer(attempt)
        .add_observer(commit)
        .add_observer(think_again)
        .add_observer(hint)
        .add_observer(toggle_auto_play)
        .add_systems(Update, forget_after_each_action.in_set(GameScene::NpcSplit));
}

/// Takes an action for the person, unless the tutor first wants a word.
#[derive(Event, Clone)]
pub struct Attempt(pub Action);

/// Takes it whatever the tutor thinks.
#[derive(Event, Clone)]
pub struct Commit(pub Action);

/// An action that was settled after this frame's turns. It waits for the next frame's, so that the table never
/// shows an older round than the runner has.
#[derive(Resource)]
pub struct Due(pub TurnId, pub Action);

#[derive(Event, Clone)]
pub struct ThinkAgain;

/// Selects the next play, from the smallest on. It is no assistance.
#[derive(Event, Clone)]
pub struct Hint;

#[derive(Event, Clone)]
pub struct ToggleAutoPlay;

/// How many hints have been given at this turn.
#[derive(Resource, Default, PartialEq)]
struct Hints(usize);

/// What the tutor objects to.
#[derive(Resource)]
pub struct Objection(pub Grade);

/// An action that waits for the tutor's test.
#[derive(Resource)]
struct TutorsTest {
    turn: TurnId,
    action: Action,
    job: Job<Option<Grade>>,
}

fn forget_hints(mut hints: ResMut<Hints>) {
    hints.set_if_neq(default());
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
    jobs: Res<Jobs>,
    mut commands: Commands,
) {
    let has_tutor =
        prefs.tutor && view.offers.coach && view.allowed.hints && view.beyond_the_coach.is_none();
    let (action, observation) = (intent.0, view.observation.clone());
    if !has_tutor {
        return commands.trigger(Commit(action));
    }
    commands.trigger(Ask(Request::NoteHelp));
    let job = jobs.start(move |cancel| Grade::tested(&observation, 0, action, cancel));
    commands.insert_resource(TutorsTest {
        turn: view.turn,
        action,
        job,
    });
}

fn hear_the_tutor(
    test: Res<TutorsTest>,
    view: Res<TableView>,
    clock: Res<Clock>,
    mut sounds: MessageWriter<Sound>,
    mut commands: Commands,
) {
    let Some(grade) = test.job.poll(&clock) else {
        return;
    };
    commands.remove_resource::<TutorsTest>();
    match grade.filter(|grade| grade.made.verdict == Verdict::Blunder) {
        _ if test.turn != view.turn => {}
        None => {
            commands.insert_resource(Due(test.turn, test.action));
            clock.stay_awake();
        }
        Some(grade) => {
            sounds.write(Sound(Cue::Error));
            commands.insert_resource(Objection(grade));
            commands.trigger(ShowDialog(Dialog::Tutor));
        }
    }
}

fn commit_what_is_due(due: Res<Due>, view: Res<TableView>, mut commands: Commands) {
    commands.remove_resource::<Due>();
    if due.0 == view.turn {
        commands.trigger(Commit(due.1));
    }
}

fn commit(
    intent: On<Commit>,
    view: Res<TableView>,
    open: Res<OpenDialog>,
    mut selection: ResMut<Selection>,
    mut commands: Commands,
) {
    let action = intent.0;
    // The selection may have changed while the tutor was at work.
    let cards =
        Some(std::mem::take(&mut selection.0)).filter(|selected| selected.hand() == action.cards());
    commands.trigger(Submit(view.turn, Move::Doudizhu(Choice { action, cards })));
    if matches!(open.0, Some(Dialog::Readings | Dialog::Tutor)) {
        commands.trigger(CloseDialog);
    }
}

fn think_again(_: On<ThinkAgain>, objection: Res<Objection>, mut commands: Commands) {
    commands.trigger(SelectAction(objection.0.best.action));
    commands.trigger(CloseDialog);
}

fn hint(
    _: On<Hint>,
    (view, mode_hint): (Res<TableView>, Res<ModeHint>),
    mut hints: ResMut<Hints>,
    mut commands: Commands,
) {
    let plays = view
        .observation
        .seat_view()
        .map_or(Vec::new(), |it| picking::hints(&it));
    let actions = match mode_hint.at(view.turn).filter(|_| view.offers.coach) {
        Some(advised) => vec![advised],
        None => plays.into_iter().map(Action::Play).collect(),
    };
    if let Some(&action) = actions.iter().cycle().nth(hints.0) {
        hints.0 += 1;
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
