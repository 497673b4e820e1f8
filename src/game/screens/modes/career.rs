//! What the modes of the career share: a round is kept after every action, and counted once.

use bevy::prelude::*;
use bots::Bot;
use record::Record;
use record::career::{Career, CareerRound};
use rules::{Round, Seat};
use session::{Identity, Match};
use shell::{Loaded, PlayerCareer};

pub struct Scored<'a> {
    pub round: &'a Round,
    pub seat: Seat,
    pub points: i64,
    pub assisted: bool,
    /// For each seat, the bot that plays it when the round is played again for comparison.
    pub bots: Vec<Bot>,
}

pub fn under_way(career: &Career, kind: &CareerRound) -> Option<Match> {
    career
        .round_of(kind)
        .map(|(record, round)| record.resumed(round))
}

pub fn keep(
    kind: CareerRound,
    game: &Match,
    world: &mut World,
    count: impl FnOnce(Scored, &mut Career),
) {
    let (Some(round), Some(seat)) = (game.round.doudizhu(), game.own_seat()) else {
        return;
    };
    let Some(outcome) = round.outcome() else {
        return world
            .resource_mut::<PlayerCareer>()
            .keep(kind, Record::of(game));
    };
    // `master` would take seconds over its seat, so `expert` plays that.
    let quick = |player: &Identity| {
        if player.bot() == Some("master") {
            Identity::You
        } else {
            player.clone()
        }
    };
    let bots = game
        .players
        .iter()
        .map(|it| world.resource::<Loaded>().bot_or_expert(&quick(&it.id)))
        .collect();
    let mut career = world.resource_mut::<PlayerCareer>();
    // Only a round that was under way counts, and so it counts once.
    if career.under_way.iter().any(|(kept, _)| *kept == kind) {
        let scored = Scored {
            round,
            seat,
            points: outcome.points[seat],
            assisted: game.players[seat].assisted,
            bots,
        };
        count(scored, &mut career);
        career.keep(kind, None);
    }
}
