//! Keeps a round of the career after every action, and counts it when it ends.

use super::state::{Mode, Table};
use crate::bots::Bot;
use crate::cancel::Cancel;
use crate::coach::{campaign, experts_points, rating};
use crate::game::shell::{Achieved, GameScene, Loaded};
use crate::record::career::{Career, DailyResult};
use crate::rules::{Round, Start};
use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    let keep = keep.run_if(resource_exists_and_changed::<Table>);
    app.add_systems(
        Update,
        keep.after(GameScene::Think).before(GameScene::Layout),
    );
}

fn keep(table: Res<Table>, content: Res<Loaded>, mut career: ResMut<Achieved>) {
    let Some(errand) = table.mode.errand() else {
        return;
    };
    let Some(round) = table
        .game
        .finished_round()
        .filter(|round| round.outcome().is_some())
    else {
        return career.keep(errand, Some(table.record()));
    };
    // Only a round that was under way counts, and so it counts once.
    if career.under_way.iter().any(|(kept, _)| *kept == errand) {
        // `master` would take seconds over its seat, so `expert` plays that.
        let bot = |id: &str| content.bot_or_expert(if id == "master" { "expert" } else { id });
        let bots: Vec<Bot> = table
            .game
            .players()
            .iter()
            .map(|player| bot(&player.id))
            .collect();
        count(&table, round, &bots, &mut career);
        if let (Mode::Scenario(id), Some(outcome)) = (&table.mode, round.outcome())
            && content
                .scenarios
                .get(id)
                .is_some_and(|it| it.goal.is_met(outcome, table.viewer))
        {
            career.scenarios.insert(id.clone());
        }
        career.keep(errand, None);
    }
}

fn count(table: &Table, round: &Round, bots: &[Bot], career: &mut Career) {
    let seat = table.viewer;
    let points = round.outcome().map_or(0, |outcome| outcome.points[seat]);
    let assisted = table.game.players()[seat].assisted;
    match (&table.mode, round.start()) {
        (Mode::Ladder, _) => career.ladder.add(
            points,
            rating::performance(round, seat, bots).filter(|_| !assisted),
        ),
        (&Mode::Daily(date), _) => {
            let expert = experts_points(round, 0, seat, bots, &|_| {}, &Cancel::NEVER).unwrap_or(0);
            career.daily.entry(date).or_default().push(DailyResult {
                points: points as i32,
                expert: expert as i32,
                assisted,
            });
        }
        (Mode::Puzzle(_), Start::Endgame { endgame, .. })
            if points > 0 && campaign::chapter_of(endgame).is_some() =>
        {
            career.solved.insert(campaign::written(endgame));
        }
        _ => {}
    }
}
