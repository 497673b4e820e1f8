//! Editing the hands of the moment on show, to play on from there.

use super::hands::seat_name;
use super::state::{Debugging, MoveCursor};
use bevy::prelude::*;
use content::say;
use lab::debug::{BadDraft, Branch, Draft, Lineage};
use rules::{Hand, Round, Seat};
use shell::GameScene;
use shell::Screen;
use ui::AddScreenState;
use ui::{El, Ui, column, in_hand_order, row, with_suits};

pub fn plugin(app: &mut App) {
    app.add_state(Screen::Debugger, Editing::default())
        .add_observer(change)
        .add_observer(play_from)
        .add_systems(
            Update,
            follow_the_cursor
                .run_if(in_state(Screen::Debugger))
                .after(MoveCursor)
                .before(GameScene::Layout),
        );
}

#[derive(Component, Default)]
struct Editing {
    /// The position before any edit.
    original: Draft,
    draft: Draft,
}

#[derive(Event, Clone)]
enum EditPosition {
    Hand(Seat, String),
    ToBeat(String),
    Turn(Seat),
}

#[derive(Event, Clone)]
struct PlayFrom(Round);

fn follow_the_cursor(debugging: Single<Ref<Debugging>>, mut editing: Single<&mut Editing>) {
    let original = debugging
        .is_changed()
        .then(|| Draft::of(debugging.moment.cursor.now()));
    if let Some(original) = original.filter(|it| *it != editing.original) {
        **editing = Editing {
            draft: original.clone(),
            original,
        };
    }
}

fn change(
    intent: On<EditPosition>,
    mut editing: Single<&mut Editing>,
    mut debugging: Single<&mut Debugging>,
) {
    debugging.playing = None;
    let draft = &mut editing.draft;
    match intent.event().clone() {
        EditPosition::Hand(seat, text) => draft
            .hands
            .get_mut(seat.index())
            .into_iter()
            .for_each(|hand| hand.clone_from(&text)),
        EditPosition::ToBeat(text) => draft.to_beat = text,
        EditPosition::Turn(seat) => draft.turn = seat,
    }
}

fn play_from(intent: On<PlayFrom>, mut debugging: Single<&mut Debugging>) {
    let branch = Branch::new(intent.0.clone(), debugging.bots(), Lineage::Edited);
    debugging.add(branch, 0);
}

fn problem(ui: &Ui, debugging: &Debugging, bad: BadDraft) -> String {
    match bad {
        BadDraft::Hand(seat, error) => format!(
            "{}: {}",
            seat_name(ui, debugging, seat),
            ui.words.cards_error(error)
        ),
        BadDraft::ToBeat(error) => format!(
            "{}: {}",
            ui.say("puzzle.to-beat"),
            ui.words.cards_error(error)
        ),
        BadDraft::Position(error) => ui.words.endgame_error(error),
        BadDraft::NotADeal => say!(
            ui.words,
            "debug.not-a-deal",
            count = debugging.rules().hand_size()
        ),
    }
}

pub fn view(ui: &Ui, debugging: &Debugging) -> El {
    let (draft, round) = (&ui.state::<Editing>().draft, debugging.moment.cursor.now());
    let seats: Vec<Seat> = Seat::all(round.rules().seats()).collect();
    let page = column().stretch().gap(6.0);
    if draft.hands.len() != seats.len() {
        return page;
    }
    let labelled = |name: String, field: El| {
        row()
            .gap(8.0)
            .children([ui.small(name).w(92.0), field.grow()])
    };
    let hand = |&seat: &Seat| {
        let text = &draft.hands[seat];
        let field = ui
            .field(
                &format!("hand-{seat}"),
                seat_name(ui, debugging, seat),
                text,
                move |text| EditPosition::Hand(seat, text),
            )
            .typed_key_by_key();
        let as_read = in_hand_order(
            with_suits(round.rules().read_hand(text).unwrap_or(Hand::EMPTY)),
            round.rules().wild,
        );
        column().stretch().gap(4.0).children([
            labelled(seat_name(ui, debugging, seat), field),
            row().h(46.0).child(ui.fan_within(&as_read, 32.0, 400.0)),
        ])
    };
    let is_playing = round.position().is_some();
    let to_beat = is_playing.then(|| {
        labelled(
            ui.say("puzzle.to-beat"),
            ui.field(
                "to-beat",
                ui.say("puzzle.to-beat-hint"),
                &draft.to_beat,
                EditPosition::ToBeat,
            )
            .typed_key_by_key(),
        )
    });
    let turn = ui.picker(
        "turn",
        (draft.turn, &seat_name(ui, debugging, draft.turn)),
        &seats,
        130.0,
        EditPosition::Turn,
    );
    let play = ui.button("debug.play-from-it").icon("play").primary();
    let (play, problem) = match draft.round(round) {
        Ok(edited) => (play.sends(PlayFrom(edited)), String::new()),
        Err(bad) => (play.enabled(false), problem(ui, debugging, bad)),
    };
    page.children(seats.iter().map(hand))
        .children(to_beat)
        .children([
            ui.setting(
                if is_playing {
                    "puzzle.to-move"
                } else {
                    "debug.bids-first"
                },
                turn,
            ),
            ui.small(problem).colour(ui.colours.bad).grow(),
            play.finish(ui),
        ])
}
