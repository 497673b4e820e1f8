//! The wins that the player missed, and the scenarios of the loaded mods.

use crate::modes::{BeginPuzzle, BeginScenario};
use bevy::prelude::*;
use coach::puzzle;
use record::Record;
use rules::{Endgame, Rules};
use shell::Screen;
use shell::{Clock, GameScene, Job, Jobs, PlayerCareer, Storage};
use std::path::PathBuf;
use ui::AddScreenState;
use ui::{Control, El, Ui, column, icon, in_hand_order, row, with_suits};

const RECORDS_SEARCHED: usize = 100;

pub fn plugin(app: &mut App) {
    app.add_state(Screen::Puzzles, MissedWins::default())
        .add_systems(Update, collect.in_set(GameScene::Load));
}

#[derive(Component, Default)]
pub struct MissedWins {
    finding: Option<Job<Vec<(Endgame, Rules)>>>,
    found: Vec<(Endgame, Rules)>,
}

pub fn find_missed_wins(
    mut missed: Single<&mut MissedWins>,
    storage: Res<Storage>,
    jobs: Res<Jobs>,
) {
    let (paths, _) = storage.settled().newest_records(RECORDS_SEARCHED);
    missed.finding = Some(jobs.start(move |cancel| {
        let search = |path: &PathBuf| {
            let (record, round) = Record::read(path).ok()?;
            Some((
                puzzle::missed_win(&round, record.viewpoint(), cancel)?,
                record.rules,
            ))
        };
        paths
            .iter()
            .take_while(|_| !cancel.is_set())
            .filter_map(search)
            .collect()
    }));
}

pub fn stop(mut missed: Single<&mut MissedWins>) {
    missed.finding = None;
}

fn collect(mut missed: Single<&mut MissedWins>, clock: Res<Clock>) {
    if let Some(found) = missed.finding.as_ref().and_then(|job| job.poll(&clock)) {
        **missed = MissedWins {
            finding: None,
            found,
        };
    }
}

fn list(ui: &Ui, heading: &str, items: Vec<El>, when_empty: &str) -> El {
    let body = column()
        .stretch()
        .grow()
        .gap(3.0)
        .child(ui.heading(heading))
        .children(items.is_empty().then(|| ui.note(ui.say(when_empty))))
        .child(ui.scrolling(8.0, items));
    ui.panel(body).grow()
}

pub fn missed_wins(ui: &Ui) -> El {
    let missed = ui.state::<MissedWins>();
    let item = |(place, &(endgame, rules)): (usize, &(Endgame, Rules))| {
        let hand = endgame.hands[endgame.turn];
        let mut role = ui.words.role(endgame.turn);
        if let Some(beat) = endgame.beat {
            role += &format!(" · {} {}", ui.say("puzzle.to-beat"), beat.written());
        }
        let cards = in_hand_order(with_suits(hand), endgame.wild);
        let control = Control::new(format!("missed-{place}"), format!("{role}: {hand}"));
        let body = column()
            .start()
            .gap(2.0)
            .pad(10.0, 4.0)
            .clip()
            .children([ui.note(role), ui.fan(&cards, 36.0)]);
        ui.list_item(
            control.sends(BeginPuzzle::new(endgame, rules, None)),
            false,
            body,
        )
    };
    let when_empty = if missed.finding.is_some() {
        "common.working"
    } else {
        "puzzle.none-missed"
    };
    list(
        ui,
        "puzzle.missed",
        missed.found.iter().enumerate().map(item).collect(),
        when_empty,
    )
}

fn scenario(ui: &Ui, id: &str) -> El {
    let scenario = ui.content.scenarios.or_default(id);
    let name = scenario.name.get(ui.words);
    let is_solved = ui.get::<PlayerCareer>().scenarios.contains(id);
    let mut control = Control::new(format!("scenario-{id}"), name).sends(BeginScenario(id.into()));
    control.is_on = Some(is_solved);
    let text = [
        ui.bold(name, 18.0),
        ui.note(scenario.description.get(ui.words)),
    ];
    let body = row()
        .gap(8.0)
        .pad(10.0, 8.0)
        .child(column().stretch().grow().children(text));
    ui.list_item(
        control,
        false,
        body.children(is_solved.then(|| icon("check", 22.0).colour(ui.colours.good))),
    )
}

pub fn scenarios(ui: &Ui) -> El {
    let mut items = Vec::new();
    for (pack, ids) in ui.content.packs(ui.words) {
        let solved = ids
            .iter()
            .filter(|id| ui.get::<PlayerCareer>().scenarios.contains(**id))
            .count();
        if !pack.is_empty() {
            items.push(ui.accented(format!("{pack} · {solved}/{}", ids.len()), 16.0));
        } else if !items.is_empty() {
            items.push(ui.accented(ui.say("puzzle.other-scenarios"), 16.0));
        }
        items.extend(ids.into_iter().map(|id| scenario(ui, id)));
    }
    list(ui, "puzzle.scenarios", items, "puzzle.no-scenarios")
}
