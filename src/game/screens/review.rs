//! The replay of a round, with its graph and grades.

use super::{Screen, go_to};
use crate::coach::{self, Grade, Review, Verdict};
use crate::content::percent;
use crate::game::scene::npc_split::NpcSplit;
use crate::game::scene::{ME, Mode, Sight, Table, still_table};
use crate::game::{
    GameScene,
    clock::Clock,
    job::Job,
    mods::Loaded,
    notices,
    ui::{Button, *},
};
use crate::record::{HUMAN, Record, code};
use crate::rules::{BySeat, Round, Seat};
use crate::say;
use bevy::prelude::*;
use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering},
};

const ZOOM: f32 = 0.6875;
const GRAPH: Vec2 = Vec2::new(880.0, 84.0);

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        collect
            .run_if(in_state(Screen::Review))
            .in_set(GameScene::Load),
    );
}

#[derive(Resource)]
pub struct Replay {
    record: Record,
    round: Round,
    /// How many steps are shown as done.
    cursor: usize,
    open: bool,
    overlay: bool,
    review: Option<Review>,
    job: Job<Review>,
    percent_done: Arc<AtomicU32>,
    came_from: Screen,
}

pub fn open(world: &mut World, record: Record, round: Round) {
    let bots = BySeat::from_fn(|seat| {
        world
            .resource::<Loaded>()
            .bot_or_expert(&record.players[seat])
    });
    let percent_done = Arc::new(AtomicU32::new(0));
    let (played, progress) = (round.clone(), percent_done.clone());
    let job = Job::start(move || {
        coach::review(&played, ME, &bots, &|done| {
            progress.store((100.0 * done) as u32, Ordering::Relaxed)
        })
    });
    let came_from = *world.resource::<State<Screen>>().get();
    world.insert_resource(Replay {
        record,
        round,
        cursor: 0,
        open: true,
        overlay: false,
        review: None,
        job,
        percent_done,
        came_from,
    });
    go_to(world, Screen::Review);
}

fn collect(mut replay: ResMut<Replay>, clock: Res<Clock>, mut stale: ResMut<Stale>) {
    if replay.review.is_none() {
        (replay.review, stale.0) = (replay.job.poll(&clock), true);
    }
}

impl Replay {
    fn grades(&self) -> &[Grade] {
        self.review.as_ref().map_or(&[], |review| &review.grades)
    }

    /// The first after the cursor, going round.
    fn next_mistake(&self) -> Option<usize> {
        let mut steps = self
            .grades()
            .iter()
            .filter(|grade| grade.made.verdict.is_mistake())
            .map(|grade| grade.step + 1);
        steps
            .clone()
            .find(|&after| after > self.cursor)
            .or(steps.next())
    }

    /// The step to play on from: the person's own action is taken again, not kept.
    fn branch_point(&self) -> usize {
        self.cursor
            - usize::from(
                self.round.steps()[..self.cursor]
                    .last()
                    .is_some_and(|step| step.seat == ME),
            )
    }
}

fn seek(cursor: usize) -> impl Fn(&mut World) + Send + Sync + 'static {
    edit(move |replay: &mut Replay| replay.cursor = cursor.min(replay.round.steps().len()))
}

fn play_on(world: &mut World) {
    let replay = world.resource::<Replay>();
    let (round, mut players) = (
        replay.round.branched(replay.branch_point()),
        replay.record.players.clone(),
    );
    players[ME] = HUMAN.into();
    let table = Table::new(world, Mode::Practice, round);
    Table { players, ..table }.open(world);
}

fn verdict_mark(ui: &Ui, verdict: Verdict, size: f32) -> El {
    let (image, colour) = match verdict {
        Verdict::Best | Verdict::Fine => ("check", ui.colours.good),
        Verdict::Mistake => ("warning", ui.colours.accent),
        Verdict::Blunder => ("close", ui.colours.bad),
    };
    icon(image, size).colour(colour)
}

/// The chance of winning as the person could judge it. Dragging across it scrubs.
fn graph(ui: &Ui, replay: &Replay) -> El {
    let steps = replay.round.steps().len();
    let column_width = GRAPH.x / (steps + 1) as f32;
    let place = |step: usize, win: f32| {
        Vec2::new(
            (step as f32 + 0.5) * column_width,
            8.0 + (GRAPH.y - 16.0) * (1.0 - win),
        )
    };
    let ending = replay
        .round
        .outcome()
        .filter(|_| replay.review.is_some())
        .map(|outcome| place(steps, f32::from(u8::from(outcome.won(ME)))));
    let points: Vec<Vec2> = replay
        .grades()
        .iter()
        .map(|grade| place(grade.step + 1, grade.made.win))
        .chain(ending)
        .collect();
    let segment = |ends: &[Vec2]| {
        let along = ends[1] - ends[0];
        row()
            .size(along.length(), 2.5)
            .round(1.0)
            .fill(ui.colours.text)
            .posed(Pose::at(ends[0] + along / 2.0).turned(along.to_angle()))
    };
    let mark = |grade: &Grade| {
        let dot = row()
            .centre()
            .size(20.0, 20.0)
            .round(10.0)
            .fill(ui.colours.panel)
            .child(verdict_mark(ui, grade.made.verdict, 15.0));
        if grade.made.verdict.is_mistake() {
            dot
        } else {
            row().size(7.0, 7.0).round(4.0).fill(ui.colours.text)
        }
        .posed(Pose::at(place(grade.step + 1, grade.made.win)))
    };
    let scrubber = |step: usize| {
        let strip = row()
            .size(column_width, GRAPH.y)
            .at(step as f32 * column_width, 0.0);
        let strip = strip.when(step == replay.cursor, |strip| {
            strip
                .round(4.0)
                .fill(Color::from(ui.colours.accent).with_alpha(0.3))
        });
        ui.control(
            strip,
            Control {
                scrubs: true,
                ..Control::new(
                    format!("step-{step}"),
                    say!(ui.words, "review.step", step = step, steps = steps),
                )
                .on_press(seek(step))
            },
        )
    };
    let half = row()
        .size(GRAPH.x, 1.0)
        .at(0.0, GRAPH.y / 2.0)
        .fill(Color::from(ui.colours.dim_text).with_alpha(0.3));
    let starts_low = points
        .iter()
        .any(|point| point.x < 140.0 && point.y > GRAPH.y * 0.6);
    let graph = row()
        .size(GRAPH.x, GRAPH.y)
        .round(8.0)
        .fill(ui.colours.panel)
        .children([
            half,
            ui.note(ui.say("review.graph"))
                .at(8.0, if starts_low { 2.0 } else { GRAPH.y - 22.0 }),
        ]);
    graph
        .children((0..=steps).map(scrubber))
        .children(points.windows(2).map(segment))
        .children(replay.grades().iter().map(mark))
}

fn details(ui: &Ui, replay: &Replay) -> El {
    let Some(review) = &replay.review else {
        let done = replay.percent_done.load(Ordering::Relaxed) as f32 / 100.0;
        return column().gap(10.0).children([
            ui.text(ui.say("common.working")),
            ui.bar(done, 280.0, ui.colours.accent),
        ]);
    };
    let summary = ui
        .words
        .review_summary(&replay.round, ME, review)
        .into_iter()
        .map(|line| ui.small(line));
    let latest = review
        .grades
        .iter()
        .zip(&review.lines)
        .rfind(|(grade, _)| grade.step < replay.cursor);
    let judged = latest.map(|(grade, line)| {
        let words = ui.words;
        let verdict = row().gap(8.0).children([
            verdict_mark(ui, grade.made.verdict, 24.0),
            ui.bold(words.verdict(grade), 22.0),
        ]);
        let advice = (grade.made.verdict != Verdict::Best)
            .then(|| ui.small(words.better(grade)).colour(ui.colours.accent));
        column()
            .stretch()
            .gap(6.0)
            .children([
                verdict,
                ui.text(say!(
                    words,
                    "review.made",
                    action = words.action(grade.question, grade.made.action)
                )),
            ])
            .children([
                row().gap(8.0).children([
                    ui.bar(grade.made.win, 240.0, ui.colours.good),
                    ui.small(percent(grade.made.win)),
                ]),
                ui.note(words.prospects(&grade.made)),
            ])
            .children(advice)
            .children((!line.is_empty()).then(|| ui.note(words.likely_line(line))))
    });
    let judged = judged
        .unwrap_or_else(|| ui.note(ui.say("review.how")))
        .shrink();
    column()
        .stretch()
        .gap(6.0)
        .child(ui.heading("review.summary"))
        .children(summary)
        .child(row().h(10.0).underline(ui.colours.panel_edge))
        .child(judged)
}

pub fn view(ui: &Ui) -> El {
    let replay = ui.get::<Replay>();
    let (round, cursor, steps) = (
        replay.round.rewound(replay.cursor),
        replay.cursor,
        replay.round.steps().len(),
    );
    let mut sight = Sight::of(&round, &replay.record.players);
    for seat in [Seat::Right, Seat::Left] {
        let hand = round.cards(seat).hand();
        let groups = || {
            ui.content
                .bot_or_expert(&replay.record.players[seat])
                .split(hand, round.rules())
        };
        sight.open[seat] |= replay.open;
        sight.groups[seat] = replay.overlay.then(|| NpcSplit {
            hand,
            groups: groups(),
            ..default()
        });
    }
    let table = still_table(&Ui { size: STAGE, ..*ui }, &sight)
        .zoomed(ZOOM)
        .clip()
        .border(1.5, ui.colours.panel_edge);
    let transport = ui.transport("replay", cursor, steps, seek);
    let switches = [
        ui.button("review.open-hands")
            .icon(if replay.open { "check" } else { "eye" })
            .lit(replay.open)
            .on_press(edit(|replay: &mut Replay| replay.open ^= true)),
        ui.button("overlay.switch")
            .icon(if replay.overlay { "check" } else { "flask" })
            .lit(replay.overlay)
            .letter("o")
            .on_press(edit(|replay: &mut Replay| replay.overlay ^= true)),
    ];
    let finish = |button: Button| button.small().finish(ui);
    let bar = row()
        .gap(8.0)
        .children(transport.map(finish))
        .child(
            ui.small(say!(ui.words, "review.step", step = cursor, steps = steps))
                .grow(),
        )
        .children(switches.map(finish));
    let next_mistake = replay.next_mistake();
    let actions = [
        ui.button("review.next-mistake")
            .icon("warning")
            .primary()
            .enabled(next_mistake.is_some())
            .on_press(seek(next_mistake.unwrap_or(0))),
        ui.button("review.play-on")
            .icon("play")
            .enabled(replay.round.rewound(replay.branch_point()).turn().is_some())
            .on_press(play_on),
    ];
    let side = column()
        .stretch()
        .gap(10.0)
        .grow()
        .child(ui.panel(details(ui, replay)).grow().clip())
        .children(actions.map(|button| button.finish(ui)));
    let copy = round.deal().map(code::write).map(|code| {
        ui.labelled_button("result.copy-code", &code)
            .quiet()
            .icon("copy")
            .on_press(move |world| notices::copy(world, &code))
    });
    let back = |world: &mut World| go_to(world, world.resource::<Replay>().came_from);
    let main = column()
        .stretch()
        .spread()
        .children([table, graph(ui, replay), bar]);
    ui.page(
        "result.review",
        back,
        row().children(copy.map(finish)),
        row().stretch().gap(16.0).children([main, side]),
    )
}
