//! The ways to play alone. Each says how its round begins, what help is allowed, and what its result does.

mod career;
mod daily;
mod guided;
mod ladder;
mod ordinary;
mod practice;
mod puzzle;
mod puzzle_verdict;
mod scenario;

pub use career::ContinuePuzzle;
pub use daily::BeginDaily;
pub use guided::BeginGuided;
pub use ladder::BeginLadder;
pub use ordinary::{Begin, line_up};
pub use practice::PlayOn;
pub use puzzle::{BeginPuzzle, NewPuzzle};
pub use scenario::BeginScenario;

use bevy::prelude::*;
use rules::{Round, Seat};
use session::{Allowed, Match, Player};
use std::sync::Arc;
use table::{Mode, SitDown};

pub fn plugin(app: &mut App) {
    app.add_plugins((
        career::plugin,
        daily::plugin,
        guided::plugin,
        ladder::plugin,
        ordinary::plugin,
        practice::plugin,
        puzzle::plugin,
        puzzle_verdict::plugin,
        scenario::plugin,
    ));
}

/// The person in `seat`, and then as many of these bots as there are other seats.
fn seating<'a>(seats: usize, seat: Seat, bots: impl IntoIterator<Item = &'a str>) -> Vec<Player> {
    let mut players: Vec<Player> = [Player::you()]
        .into_iter()
        .chain(bots.into_iter().map(Player::bot))
        .take(seats)
        .collect();
    players.rotate_right(seat.index());
    players
}

/// A fresh round, with the person in the first seat.
fn against(round: Round, bots: [&str; 2]) -> Match {
    let players = seating(round.rules().seats(), Seat::FIRST, bots);
    Match::new(round, players, 0)
}

fn sit_down(game: Match, mode: impl Mode) -> SitDown {
    SitDown {
        game,
        allowed: Allowed::ALONE,
        mode: Arc::new(mode),
    }
}
