//! Who sits where, in a game alone.

use content::Content;
use record::Settings;
use rules::{Round, Rules, Seat};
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
pub fn against<'a>(round: Round, bots: impl IntoIterator<Item = &'a str>) -> Match {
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

/// The bots of a new game, in the order of play: those that were chosen, as far as they can play by these rules.
pub fn opponents<'a>(content: &'a Content, settings: &'a Settings, rules: &Rules) -> Vec<&'a str> {
    content.line_up(&settings.opponents_at(rules.seats()), rules)
}
