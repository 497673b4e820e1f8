//! The list of finished rounds. Only the rows in view are read; the statistics are added up on
//! another thread.

use super::registry::{AddMenuEntry, ScreenPlugin};
use super::{
    drill::HABITS,
    statistics::{self, Figures},
};
use crate::content::say;
use crate::game::shell::{Clock, GameScene, GoTo, Job, Jobs, Screen, Storage};
use crate::game::table::ReviewRound;
use crate::game::ui::{AddViews, Control, El, Ui, VisibleRows, column, icon, row};
use crate::record::{Record, Store, now_in_milliseconds};
use crate::rules::Round;
use bevy::{platform::collections::HashMap, prelude::*};
use std::path::PathBuf;

const HISTORY: Screen = Screen("history");
const ROW_HEIGHT: f32 = 60.0;

inventory::submit!(ScreenPlugin(module_path!(), plugin));

fn plugin(app: &mut App) {
    let systems = (collect, read_visible_rows)
        .chain()
        .run_if(in_state(HISTORY));
    app.init_resource::<History>()
        .add_screen(HISTORY, view)
        .add_menu_entry(30, "title.history", "history", GoTo(HISTORY))
        .add_plugins(statistics::plugin)
        .add_systems(OnEnter(HISTORY), (open, statistics::add_up))
        .add_systems(OnExit(HISTORY), |mut history: ResMut<History>| {
            *history = default()
        })
        .add_systems(
            Update,
            systems.after(GameScene::Think).before(GameScene::Layout),
        );
}

#[derive(Resource, Default)]
struct History {
    count: usize,
    /// Newest first. Only the first few, until `listing` has sorted them all.
    paths: Vec<PathBuf>,
    /// By index in `paths`; `None` for a file that cannot be used, which has been reported.
    rows: HashMap<usize, Option<(Record, Round)>>,
    listing: Option<Job<Vec<PathBuf>>>,
}

fn open(mut history: ResMut<History>, storage: Res<Storage>, jobs: Res<Jobs>) {
    (history.paths, history.count) = storage
        .settled()
        .newest_records(VisibleRows::default().0.end);
    let reader = Store::reader(&storage.folder);
    history.listing = Some(jobs.start(move |_| reader.record_paths()));
}

fn collect(mut history: ResMut<History>, clock: Res<Clock>) {
    if let Some(paths) = history.listing.as_ref().and_then(|job| job.poll(&clock)) {
        history.count = paths.len();
        history.paths = paths;
        history.rows.clear();
    }
}

fn read_visible_rows(
    mut history: ResMut<History>,
    visible: Res<VisibleRows>,
    storage: Res<Storage>,
) {
    let wanted = visible.0.start..visible.0.end.min(history.paths.len());
    if wanted
        .clone()
        .all(|index| history.rows.contains_key(&index))
    {
        return;
    }
    let History { rows, paths, .. } = &mut *history;
    let mut store = storage.settled();
    rows.retain(|index, _| wanted.contains(index));
    for index in wanted {
        rows.entry(index)
            .or_insert_with(|| store.read(&paths[index]));
    }
}

fn age(ui: &Ui, dealt_at: u64) -> String {
    const HOUR: u64 = 60;
    const DAY: u64 = 24 * HOUR;
    match now_in_milliseconds().saturating_sub(dealt_at) / 60_000 {
        0 => ui.say("history.just-now"),
        minutes if minutes < HOUR => say!(ui.words, "history.minutes-ago", count = minutes),
        minutes if minutes < 2 * DAY => say!(ui.words, "history.hours-ago", count = minutes / HOUR),
        minutes => say!(ui.words, "history.days-ago", count = minutes / DAY),
    }
}

fn line(ui: &Ui, place: usize, record: &Record, round: &Round) -> El {
    let me = record.viewpoint();
    let result = ui.say(match round.outcome() {
        Some(outcome) if outcome.won(me) => "history.won",
        Some(_) => "history.lost",
        None => "history.unfinished",
    });
    let (role, badge) = if round.landlord() == Some(me) {
        (ui.say("role.landlord"), "badges/landlord")
    } else {
        (ui.say("role.farmer"), "badges/farmer")
    };
    let seats = record.players.len();
    let left_to_right = (1..seats)
        .rev()
        .map(|turns| &record.players[me.later(turns, seats)]);
    let others: Vec<String> = left_to_right.map(|it| ui.player_name(&it.id)).collect();
    let mistakes = record.players[me]
        .mistakes
        .map(|count| say!(ui.words, "history.mistakes", count = count));
    let assisted = record.players[me]
        .assisted
        .then(|| ui.say("history.assisted"));
    let notes: Vec<String> = mistakes.into_iter().chain(assisted).collect();
    let age = age(ui, record.dealt_at);
    let outcome = [
        ui.bold(format!("{result} · {role}"), 16.0).one_line(),
        ui.note(&age),
    ];
    let company = [
        ui.small(others.join(" · ")).one_line(),
        ui.note(notes.join(" · ")).one_line(),
    ];
    let body = row()
        .gap(12.0)
        .h(ROW_HEIGHT - 5.0)
        .pad(10.0, 0.0)
        .children([
            icon(badge, 40.0),
            column().start().w(170.0).children(outcome),
            column().start().grow().clip().children(company),
            ui.points(round.outcome().map_or(0, |it| it.points[me]), 22.0),
            icon("right", 18.0).colour(ui.colours.dim_text),
        ]);
    let control = Control::new(format!("round-{place}"), format!("{result}, {role}, {age}"));
    ui.list_item(
        control.sends(ReviewRound(record.clone(), round.clone())),
        false,
        body,
    )
}

fn view(ui: &Ui) -> El {
    let history = ui.get::<History>();
    let item = |index: usize| {
        let (record, round) = history.rows.get(&index)?.as_ref()?;
        Some(line(ui, index, record, round))
    };
    let list = column()
        .stretch()
        .grow()
        .gap(5.0)
        .child(ui.heading("history.rounds"))
        .children((history.count == 0).then(|| ui.note(ui.say("history.none"))))
        .child(ui.long_list(history.count, ROW_HEIGHT, item));
    let statistics = match &ui.get::<Figures>().statistics {
        Some(statistics) => statistics::view(ui, statistics),
        None => ui.note(ui.say("common.working")),
    };
    let panels = [ui.panel(list).grow(), ui.panel(statistics).grow()];
    ui.page(
        "title.history",
        GoTo(Screen::TITLE),
        ui.button("habits.title")
            .icon("coach")
            .primary()
            .sends(GoTo(HABITS))
            .finish(ui),
        row().stretch().gap(16.0).children(panels),
    )
}
