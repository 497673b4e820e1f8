//! The list of finished rounds. Only the page in view is read; the statistics are added up on another thread.

use super::{Screen, go_to, review, statistics, to_title};
use crate::game::scene::ME;
use crate::game::{GameScene, clock::Clock, job::Job, storage::Storage, ui::*};
use crate::record::{Record, Store, statistics::Statistics};
use crate::rules::{Round, Seat};
use crate::say;
use bevy::prelude::*;

const ROUNDS_A_PAGE: usize = 9;

pub fn plugin(app: &mut App) {
    app.init_resource::<History>()
        .add_systems(Update, collect.in_set(GameScene::Load));
}

#[derive(Resource, Default)]
pub struct History {
    count: usize,
    page: usize,
    rounds: Vec<(Record, Round)>,
    statistics: Option<Statistics>,
    job: Option<Job<Statistics>>,
}

pub fn open(world: &mut World) {
    let reader = Store::reader(world.resource_mut::<Storage>().settled().folder());
    let job = Job::start(move || {
        let mut statistics = Statistics::default();
        reader
            .record_paths()
            .iter()
            .rev()
            .filter_map(|path| Record::read(path).ok())
            .for_each(|(record, round)| statistics.add(&record, &round));
        statistics
    });
    world.insert_resource(History {
        job: Some(job),
        ..default()
    });
    turn_to(world, 0);
    go_to(world, Screen::History);
}

/// A file that cannot be used is reported and left out.
fn turn_to(world: &mut World, page: usize) {
    let mut storage = world.resource_mut::<Storage>();
    let mut store = storage.settled();
    let (paths, count) = store.newest_records((page + 1) * ROUNDS_A_PAGE);
    let rounds = paths
        .iter()
        .skip(page * ROUNDS_A_PAGE)
        .filter_map(|path| store.read::<Record>(path))
        .collect();
    drop(store);
    let mut history = world.resource_mut::<History>();
    (history.page, history.count, history.rounds) = (page, count, rounds);
}

fn collect(mut history: ResMut<History>, clock: Res<Clock>, mut stale: ResMut<Stale>) {
    if let Some(statistics) = history.job.as_ref().and_then(|job| job.poll(&clock)) {
        (history.statistics, history.job, stale.0) = (Some(statistics), None, true);
    }
}

fn age(ui: &Ui, dealt_at: u64) -> String {
    match crate::record::now_in_milliseconds().saturating_sub(dealt_at) / 60_000 {
        0 => ui.say("history.just-now"),
        minutes @ ..60 => say!(ui.words, "history.minutes-ago", count = minutes),
        minutes @ ..2880 => say!(ui.words, "history.hours-ago", count = minutes / 60),
        minutes => say!(ui.words, "history.days-ago", count = minutes / 1440),
    }
}

fn line(ui: &Ui, place: usize, record: &Record, round: &Round) -> El {
    let (is_landlord, outcome) = (round.landlord() == Some(ME), round.outcome());
    let result = ui.say(outcome.map_or("history.unfinished", |outcome| {
        if outcome.won(ME) {
            "history.won"
        } else {
            "history.lost"
        }
    }));
    let role = ui.say(if is_landlord {
        "role.landlord"
    } else {
        "role.farmer"
    });
    let others = [Seat::Left, Seat::Right]
        .map(|seat| ui.player(&record.players[seat]).0)
        .join(" · ");
    let notes = record
        .mistakes
        .map(|count| say!(ui.words, "history.mistakes", count = count))
        .into_iter()
        .chain(record.assisted.then(|| ui.say("history.assisted")));
    let body = row().gap(12.0).h(55.0).pad(10.0, 0.0).children([
        icon(
            if is_landlord {
                "badges/landlord"
            } else {
                "badges/farmer"
            },
            40.0,
        ),
        column().start().w(170.0).children([
            ui.bold(format!("{result} · {role}"), 16.0).one_line(),
            ui.note(age(ui, record.dealt_at)),
        ]),
        column().start().grow().clip().children([
            ui.small(others).one_line(),
            ui.note(notes.collect::<Vec<_>>().join(" · ")).one_line(),
        ]),
        ui.points(outcome.map_or(0, |outcome| outcome.points[ME]), 22.0),
        icon("right", 18.0).colour(ui.colours.dim_text),
    ]);
    let open = move |world: &mut World| {
        if let Some((record, round)) = world.resource::<History>().rounds.get(place).cloned() {
            review::open(world, record, round);
        }
    };
    ui.list_item(
        Control::new(
            format!("round-{place}"),
            format!("{result}, {role}, {}", age(ui, record.dealt_at)),
        )
        .on_press(open),
        false,
        body,
    )
}

pub fn view(ui: &Ui) -> El {
    let history = ui.get::<History>();
    let list = column()
        .stretch()
        .gap(5.0)
        .child(ui.heading("history.rounds"))
        .children((history.count == 0).then(|| ui.note(ui.say("history.none"))))
        .children(
            history
                .rounds
                .iter()
                .enumerate()
                .map(|(place, (record, round))| line(ui, place, record, round)),
        )
        .children(ui.pager(
            "history",
            history.page,
            history.count,
            ROUNDS_A_PAGE,
            turn_to,
        ));
    let statistics = history.statistics.as_ref().map_or_else(
        || ui.note(ui.say("common.working")),
        |statistics| statistics::view(ui, statistics),
    );
    ui.page(
        "title.history",
        to_title,
        row(),
        row()
            .stretch()
            .gap(16.0)
            .children([ui.panel(list).grow(), ui.panel(statistics).grow()]),
    )
}
