//! Who sits where, in a game alone.

use rules::{Round, Seat};
use session::{Allowed, Match, Player};
use std::sync::Arc;
use table::{Mode, SitDown};

/// The person in `seat`, and then as many of these bots as there are other seats.
pub fn seating<'a>(
    seats: usize,
    seat: Seat,
    bots: impl IntoIterator<Item = &'a str>,
) -> Vec<Player> {
    let mut players: Vec<Player> = [Player::you()]
        .into_iter()
        .chain(bots.into_iter().map(Player::bot))
        .take(seats)
        .collect();
    players.rotate_right(seat.index());
    players
}

/// A fresh round, with the person in the first seat.
pub fn against(round: Round, bots: [&str; 2]) -> Match {
    let players = seating(round.rules().seats(), Seat::FIRST, bots);
    Match::new(round, players, 0)
}

pub fn sit_down(game: Match, mode: impl Mode) -> SitDown {
    SitDown {
        game,
        allowed: Allowed::ALONE,
        mode: Arc::new(mode),
    }
}
