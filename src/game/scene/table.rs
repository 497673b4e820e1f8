//! The round on the table, and the ways to begin one.

use super::{Debugger, ME, Pace, Selection, effects::Effects};
use crate::coach::{self, puzzle::Difficulty};
use crate::game::screens::{Screen, go_to};
use crate::game::{
    TableRng,
    mods::Loaded,
    storage::{Prefs, Storage},
};
use crate::record::{HUMAN, Record, Save, Store, Stored, now_in_milliseconds};
use crate::rules::{BySeat, Deal, DealSeries, Endgame, Hand, Round, Rules, Seat, Start};
use bevy::prelude::*;
use rand::RngExt;

#[derive(Clone, Debug, PartialEq)]
pub enum Mode {
    /// Round after round, scored and saved.
    Match,
    /// Three bots.
    Watch,
    /// One round from a deal code: recorded, but outside the running score.
    Code,
    /// Playing on from a review.
    Practice,
    Guided,
    Scenario(String),
    /// Open hands against the solver. A generated puzzle has a difficulty.
    Puzzle(Option<Difficulty>),
}

#[derive(Resource, Clone)]
pub struct Table {
    pub round: Round,
    pub mode: Mode,
    pub players: BySeat<String>,
    /// The rules that the next round is dealt by.
    pub preset: String,
    /// Scores before this round.
    pub totals: BySeat<i64>,
    pub series: DealSeries,
    pub dealt_at: u64,
    pub assisted: bool,
    pub mistakes: Option<u16>,
    pub auto_play: bool,
    /// Seeds the bots for this round.
    pub seed: u64,
    /// How many steps the round had when it came to the table; trying again returns there.
    pub first_step: usize,
}

impl Table {
    /// A round with the person at the bottom and their chosen opponents.
    pub fn new(world: &mut World, mode: Mode, round: Round) -> Table {
        let (seed, prefs) = (
            world.resource_mut::<TableRng>().random(),
            world.resource::<Prefs>(),
        );
        let [right, left] = prefs.opponents.clone();
        let third_bot = ["planner", "classic", "expert"]
            .into_iter()
            .find(|bot| *bot != right && *bot != left);
        let bottom = third_bot.filter(|_| mode == Mode::Watch).unwrap_or(HUMAN);
        // Records are named by this time, so two rounds must never share one.
        let dealt_at = now_in_milliseconds().max(
            world
                .get_resource::<Table>()
                .map_or(0, |last| last.dealt_at.saturating_add(1)),
        );
        Table {
            first_step: round.steps().len(),
            round,
            mode,
            players: BySeat([bottom.into(), right, left]),
            preset: prefs.rules.clone(),
            totals: default(),
            series: default(),
            dealt_at,
            assisted: false,
            mistakes: None,
            auto_play: false,
            seed,
        }
    }

    pub fn is_puzzle(&self) -> bool {
        matches!(self.mode, Mode::Puzzle(_))
    }

    /// Whether the person's clicks decide the bottom seat's actions.
    pub fn person_plays(&self) -> bool {
        self.players[ME] == HUMAN && !self.auto_play
    }

    pub fn bot_to_act(&self) -> Option<Seat> {
        self.round
            .turn()
            .filter(|&seat| seat != ME || !self.person_plays())
    }

    /// The running score, this round included once it is over.
    pub fn total(&self, seat: Seat) -> i64 {
        self.totals[seat].saturating_add(
            self.round
                .outcome()
                .map_or(0, |outcome| outcome.points[seat]),
        )
    }

    pub fn record(&self) -> Record {
        Record {
            assisted: self.assisted,
            mistakes: self.mistakes,
            ..Record::new(&self.round, self.players.clone(), self.dealt_at)
        }
    }

    pub fn save(&self, storage: &mut Storage) {
        if self.is_recorded() {
            let table = self.clone();
            storage.save(move |store| table.write_to(store));
        }
    }

    fn write_to(mut self, store: &mut Store) {
        let finished = self.round.outcome().is_some();
        if finished {
            self.mistakes
                .get_or_insert_with(|| coach::mistakes(&coach::grades(&self.round, ME)) as u16);
        }
        let (
            record,
            Table {
                preset,
                totals,
                series,
                mode,
                ..
            },
        ) = (self.record(), self);
        if mode == Mode::Match {
            return store.save_game(
                &Save {
                    version: Save::VERSION,
                    preset,
                    totals,
                    series,
                    round: record,
                },
                finished,
            );
        }
        if mode == Mode::Code {
            store.save_side_round(&record);
        }
        if finished {
            store.archive(&record);
        }
    }

    /// Rounds that the person plays from the deal on go into the history.
    pub fn is_recorded(&self) -> bool {
        self.round.deal().is_some() && !matches!(self.mode, Mode::Watch | Mode::Practice)
    }

    /// Puts the round on the table and shows it.
    pub fn sit_down(self, world: &mut World) {
        self.save(&mut world.resource_mut());
        world.insert_resource(Pace::for_round(&self.round));
        world.insert_resource(Selection::default());
        world.insert_resource(Effects::default());
        world.insert_resource(self);
        go_to(world, Screen::Table);
    }

    /// The same, leaving whatever game was there: the overlay starts afresh too.
    pub fn open(self, world: &mut World) {
        world.insert_resource(Debugger {
            shown: self.mode == Mode::Watch,
            ..default()
        });
        self.sit_down(world);
    }
}

fn rules_named(world: &World, preset: &str) -> Rules {
    world.resource::<Loaded>().rules.or_default(preset).rules
}

fn dealt(world: &mut World, preset: &str, series: DealSeries) -> Round {
    let rules = rules_named(world, preset);
    Round::new(
        rules,
        Start::Deal(series.deal(rules.deal, &mut world.resource_mut::<TableRng>())),
    )
}

/// A new match, or three bots to watch.
pub fn start(world: &mut World, mode: Mode) {
    let round = dealt(world, &world.resource::<Prefs>().rules.clone(), default());
    Table::new(world, mode, round).open(world);
}

fn restored(world: &mut World, mode: Mode, record: Record, round: Round) -> Table {
    let Record {
        dealt_at,
        players,
        assisted,
        mistakes,
        ..
    } = record;
    Table {
        players,
        dealt_at,
        assisted,
        mistakes,
        first_step: 0,
        ..Table::new(world, mode, round)
    }
}

pub fn resume(world: &mut World) {
    let Some((
        Save {
            preset,
            totals,
            series,
            round: record,
            ..
        },
        round,
    )) = world.resource_mut::<Storage>().settled().game()
    else {
        return;
    };
    Table {
        preset,
        totals,
        series,
        ..restored(world, Mode::Match, record, round)
    }
    .open(world);
}

pub fn resume_deal(world: &mut World) {
    let Some((record, round)) = world.resource_mut::<Storage>().settled().side_round() else {
        return;
    };
    restored(world, Mode::Code, record, round).open(world);
}

/// The next deal, after a result or when all have passed.
pub fn deal_again(world: &mut World) {
    let last = world.resource::<Table>().clone();
    let mut series = last.series;
    series.move_on(last.round.outcome().is_none());
    let round = dealt(world, &last.preset, series);
    let table = Table::new(world, last.mode.clone(), round);
    let totals = BySeat::from_fn(|seat| last.total(seat));
    Table {
        totals,
        series,
        players: last.players,
        preset: last.preset,
        auto_play: last.auto_play,
        ..table
    }
    .sit_down(world);
}

pub fn try_again(world: &mut World) {
    let last = world.resource::<Table>().clone();
    let table = Table::new(world, last.mode, last.round.rewound(last.first_step));
    Table {
        players: last.players,
        assisted: true,
        ..table
    }
    .sit_down(world);
}

pub fn play_deal(world: &mut World, deal: Deal) {
    let rules = rules_named(world, &world.resource::<Prefs>().rules);
    Table::new(world, Mode::Code, Round::new(rules, Start::Deal(deal))).open(world);
}

pub fn play_puzzle(
    world: &mut World,
    endgame: Endgame,
    rules: Rules,
    difficulty: Option<Difficulty>,
) {
    let table = Table::new(
        world,
        Mode::Puzzle(difficulty),
        Round::new(
            rules,
            Start::Endgame {
                endgame,
                player: endgame.turn,
            },
        ),
    );
    Table {
        players: BySeat([HUMAN, "master", "expert"].map(String::from)),
        ..table
    }
    .open(world);
}

pub fn play_scenario(world: &mut World, id: &str) {
    let Some(scenario) = world.resource::<Loaded>().scenarios.get(id).cloned() else {
        return;
    };
    let Ok(start) = scenario.start() else { return };
    let mut table = Table::new(
        world,
        Mode::Scenario(id.into()),
        Round::new(rules_named(world, &scenario.rules), start),
    );
    for (seat, bot) in [Seat::Right, Seat::Left]
        .into_iter()
        .zip(scenario.opponents)
        .filter(|(_, bot)| !bot.is_empty())
    {
        table.players[seat] = bot;
    }
    table.open(world);
}

/// A friendly deal with one of each common pattern, for someone who has never played.
pub fn play_guided(world: &mut World) {
    let hands = [
        "3456799JJJKAA222R",
        "33446688TTJQQKK2B",
        "3455677889TTQQKAA",
    ]
    .map(|hand| hand.parse::<Hand>().unwrap_or_default());
    let Some(deal) = Deal::fixed(BySeat(hands), ME) else {
        return;
    };
    let table = Table::new(
        world,
        Mode::Guided,
        Round::new(Rules::default(), Start::Deal(deal)),
    );
    Table {
        players: BySeat([HUMAN, "classic", "random"].map(String::from)),
        ..table
    }
    .open(world);
}
