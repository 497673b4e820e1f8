//! 残局: generated endgames, wins that the player missed, scenarios, and any position typed in.

use super::{Screen, to_title};
use crate::bots::solver::{DEFAULT_NODE_LIMIT, OverLimit, Solution, Solver};
use crate::coach::puzzle::{self, Difficulty};
use crate::game::scene::{ME, table};
use crate::game::{GameScene, TableRng, clock::Clock, job::Job, storage::Storage, ui::*};
use crate::record::Record;
use crate::rules::{ByRole, CardsError, Endgame, EndgameError, Role, Rules, seeded_rng};
use crate::say;
use bevy::prelude::*;
use rand::RngExt;

const RECORDS_SEARCHED: usize = 100;
const ITEMS_A_PAGE: usize = 4;

pub fn plugin(app: &mut App) {
    app.init_resource::<Puzzles>()
        .add_systems(OnEnter(Screen::Puzzles), find_missed_wins);
    app.add_systems(Update, collect.in_set(GameScene::Load));
    app.add_systems(OnExit(Screen::Puzzles), forget_wish)
        .add_systems(OnExit(Screen::Table), forget_wish);
}

#[derive(Resource, Default)]
pub struct Puzzles {
    generating: Option<(Difficulty, Job<Endgame>)>,
    finding: Option<Job<Vec<(Endgame, Rules)>>>,
    missed: Vec<(Endgame, Rules)>,
    pages: [usize; 2],
    fields: ByRole<Field>,
    turn: Role,
    solving: Option<Job<Result<Solution, OverLimit>>>,
    solution: Option<Result<Solution, OverLimit>>,
}

pub fn generate(world: &mut World, difficulty: Difficulty) {
    let seed = world.resource_mut::<TableRng>().random();
    world.resource_mut::<Puzzles>().generating = Some((
        difficulty,
        Job::start(move || puzzle::generate(difficulty, &mut seeded_rng(seed, 0)).0),
    ));
}

/// A puzzle that is still being made must not pull the player out of whatever they went on to.
fn forget_wish(mut puzzles: ResMut<Puzzles>) {
    puzzles.generating = None;
}

fn find_missed_wins(mut puzzles: ResMut<Puzzles>, mut storage: ResMut<Storage>) {
    let paths = storage.settled().newest_records(RECORDS_SEARCHED).0;
    puzzles.finding = Some(Job::start(move || {
        let rounds = paths.iter().filter_map(|path| Record::read(path).ok());
        rounds
            .filter_map(|(_, round)| Some((puzzle::missed_win(&round, ME)?, *round.rules())))
            .collect()
    }));
}

fn collect(
    mut commands: Commands,
    mut puzzles: ResMut<Puzzles>,
    clock: Res<Clock>,
    mut stale: ResMut<Stale>,
) {
    if let Some((difficulty, endgame)) = puzzles
        .generating
        .as_ref()
        .and_then(|(difficulty, job)| Some((*difficulty, job.poll(&clock)?)))
    {
        puzzles.generating = None;
        commands.queue(move |world: &mut World| {
            table::play_puzzle(world, endgame, Rules::default(), Some(difficulty))
        });
    }
    if let Some(missed) = puzzles.finding.as_ref().and_then(|job| job.poll(&clock)) {
        (puzzles.missed, puzzles.finding, puzzles.pages, stale.0) = (missed, None, [0; 2], true);
    }
    if let Some(solution) = puzzles.solving.as_ref().and_then(|job| job.poll(&clock)) {
        (puzzles.solution, puzzles.solving, stale.0) = (Some(solution), None, true);
    }
}

fn generated(ui: &Ui, puzzles: &Puzzles) -> El {
    let button = |difficulty: Difficulty| {
        let waiting = puzzles
            .generating
            .as_ref()
            .is_some_and(|job| job.0 == difficulty);
        let key = format!("puzzle.{}", difficulty.name());
        let label = ui.say(if waiting { "common.working" } else { &key });
        ui.labelled_button(key, label)
            .icon("puzzle")
            .on_press(move |world| generate(world, difficulty))
            .finish(ui)
            .grow()
    };
    column().stretch().gap(8.0).children([
        ui.heading("puzzle.endless"),
        ui.note(ui.say("puzzle.about")),
        row().gap(12.0).children(Difficulty::ALL.map(button)),
    ])
}

fn paged(ui: &Ui, list: usize, heading: &str, items: Vec<El>, when_empty: &str) -> El {
    let (count, page) = (items.len(), ui.get::<Puzzles>().pages[list]);
    let page = page.min(count.saturating_sub(1) / ITEMS_A_PAGE);
    let body = column()
        .stretch()
        .gap(8.0)
        .child(ui.heading(heading))
        .children((count == 0).then(|| ui.note(ui.say(when_empty))));
    let pager = ui.pager(heading, page, count, ITEMS_A_PAGE, move |world, page| {
        world.resource_mut::<Puzzles>().pages[list] = page
    });
    ui.panel(
        body.children(
            items
                .into_iter()
                .skip(page * ITEMS_A_PAGE)
                .take(ITEMS_A_PAGE),
        )
        .children(pager),
    )
    .grow()
}

fn missed(ui: &Ui, puzzles: &Puzzles) -> El {
    let item = |(place, &(endgame, rules)): (usize, &(Endgame, Rules))| {
        let (hand, role) = (endgame.hands[endgame.turn], ui.words.role(endgame.turn));
        let cards: Vec<_> = Ui::with_suits(hand).iter().rev().collect();
        let control = Control::new(format!("missed-{place}"), format!("{role}: {hand}"))
            .on_press(move |world| table::play_puzzle(world, endgame, rules, None));
        ui.list_item(
            control,
            false,
            column()
                .start()
                .gap(2.0)
                .pad(10.0, 4.0)
                .clip()
                .children([ui.note(role), ui.fan(&cards, 36.0)]),
        )
    };
    let when_empty = if puzzles.finding.is_some() {
        "common.working"
    } else {
        "puzzle.none-missed"
    };
    paged(
        ui,
        0,
        "puzzle.missed",
        puzzles.missed.iter().enumerate().map(item).collect(),
        when_empty,
    )
}

fn scenarios(ui: &Ui) -> El {
    let items = ui.content.scenarios.iter().map(|(id, scenario)| {
        let (name, id) = (scenario.name.get(ui.words), id.to_string());
        let control = Control::new(format!("scenario-{id}"), name)
            .on_press(move |world| table::play_scenario(world, &id));
        ui.list_item(
            control,
            false,
            column().start().h(84.0).pad(10.0, 6.0).clip().children([
                ui.bold(name, 18.0).one_line(),
                ui.note(scenario.description.get(ui.words)),
            ]),
        )
    });
    paged(
        ui,
        1,
        "puzzle.scenarios",
        items.collect(),
        "puzzle.no-scenarios",
    )
}

/// The typed position, or what is wrong with it.
fn typed(ui: &Ui, puzzles: &Puzzles) -> Result<Endgame, String> {
    let mut hands = ByRole::default();
    for role in Role::ALL {
        hands[role] = puzzles.fields[role]
            .text()
            .parse()
            .map_err(|error| format!("{}: {}", ui.words.role(role), ui.words.cards_error(error)))?;
    }
    let endgame = Endgame {
        hands,
        turn: puzzles.turn,
    };
    endgame
        .check()
        .map(|()| endgame)
        .map_err(|error| match error {
            EndgameError::TooManyOfRank(rank) => {
                ui.words.cards_error(CardsError::TooManyOfRank(rank))
            }
            EndgameError::NoCards(role) => {
                say!(ui.words, "puzzle.needs-cards", role = ui.words.role(role))
            }
        })
}

fn solver(ui: &Ui, puzzles: &Puzzles) -> El {
    let changed = |world: &mut World, change: &dyn Fn(&mut Puzzles)| {
        let mut puzzles = world.resource_mut::<Puzzles>();
        change(&mut puzzles);
        (puzzles.solving, puzzles.solution) = (None, None);
    };
    let field = |role: Role| {
        let set = move |world: &mut World, field: Field| {
            changed(world, &|puzzles| puzzles.fields[role] = field.clone())
        };
        let hint = ui.say(if role == Role::Up {
            "puzzle.optional"
        } else {
            "lab.field-hint"
        });
        row().gap(8.0).children([
            ui.small(ui.words.role(role)).w(104.0),
            ui.field(
                &format!("hand-{}", role.index()),
                hint,
                &puzzles.fields[role],
                set,
            )
            .grow(),
        ])
    };
    let leader = move |world: &mut World, by: isize| {
        changed(world, &|it| {
            it.turn = if by > 0 {
                it.turn.next()
            } else {
                it.turn.previous()
            }
        })
    };
    let (position, rules) = (
        typed(ui, puzzles),
        ui.content.rules.or_default(&ui.prefs.rules).rules,
    );
    let untouched = puzzles.fields.0.iter().all(|field| field.text().is_empty());
    let answer = match (&position, &puzzles.solution) {
        (Err(problem), _) => ui
            .small(if untouched { "" } else { problem })
            .colour(ui.colours.bad),
        (_, None) => ui.note(if puzzles.solving.is_some() {
            ui.say("common.working")
        } else {
            String::new()
        }),
        (_, Some(Err(OverLimit(nodes)))) => ui
            .small(say!(ui.words, "solve.over-limit", nodes = nodes))
            .colour(ui.colours.bad),
        (_, Some(Ok(solution))) => ui
            .text(format!("{:.260}", ui.words.solution(solution)))
            .colour(ui.colours.accent),
    };
    let endgame = position.ok();
    let solve = edit(move |puzzles: &mut Puzzles| {
        puzzles.solving = endgame.map(|endgame| {
            Job::start(move || Solver::new(&rules, DEFAULT_NODE_LIMIT).solve(&endgame.position()))
        });
    });
    let buttons = [
        // Only a position that the solver has managed can be defended perfectly.
        ui.button("puzzle.play")
            .enabled(matches!(puzzles.solution, Some(Ok(_))))
            .on_press(move |world| {
                endgame
                    .into_iter()
                    .for_each(|endgame| table::play_puzzle(world, endgame, rules, None))
            }),
        ui.button("puzzle.solve")
            .primary()
            .enabled(endgame.is_some() && puzzles.solving.is_none())
            .on_press(solve),
    ];
    let body = column()
        .stretch()
        .gap(8.0)
        .child(ui.heading("puzzle.any"))
        .children(Role::ALL.map(field));
    let leads = ui.setting(
        "puzzle.leads",
        ui.stepper("leader", ui.words.role(puzzles.turn), 150.0, leader),
    );
    ui.panel(
        body.children([
            leads,
            row()
                .centre()
                .gap(12.0)
                .children(buttons.map(|button| button.finish(ui))),
            answer,
        ]),
    )
    .w(470.0)
    .clip()
}

pub fn view(ui: &Ui) -> El {
    let puzzles = ui.get::<Puzzles>();
    let lower = row().stretch().grow().gap(14.0).children([
        missed(ui, puzzles),
        scenarios(ui),
        solver(ui, puzzles),
    ]);
    ui.page(
        "title.puzzles",
        to_title,
        row(),
        column()
            .stretch()
            .gap(14.0)
            .children([ui.panel(generated(ui, puzzles)), lower]),
    )
}
