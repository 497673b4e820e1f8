//! Playing on from a moment of a review or of the debugger.

use super::seating::sit_down;
use bevy::prelude::*;
use content::say;
use rules::Seat;
use session::{Cursor, Identity, Match, Player, stand_in};
use shell::{Loaded, Look, Toast};
use table::{Mode, Offers};

pub fn plugin(app: &mut App) {
    app.add_observer(begin);
}

/// The person takes this seat over at the cursor.
#[derive(Event, Clone)]
pub struct PlayOn {
    pub cursor: Cursor,
    pub seat: Seat,
    /// Whoever played each seat.
    pub players: Vec<Identity>,
}

struct Practice;

impl Mode for Practice {
    fn offers(&self) -> Offers {
        Offers::PRACTICE
    }
}

fn begin(intent: On<PlayOn>, content: Res<Loaded>, look: Res<Look>, mut commands: Commands) {
    let (mut friends, stand_in) = (Vec::new(), stand_in(intent.cursor.round().rules()));
    let player = |(seat, player): (usize, &Identity)| match player {
        _ if seat == intent.seat.index() => Player::you(),
        Identity::Bot(id) => Player::bot(id),
        Identity::You => Player::bot(stand_in),
        Identity::Friend(friend) => {
            friends.push(friend.name.clone());
            Player::bot(stand_in)
        }
    };
    let players = intent.players.iter().enumerate().map(player).collect();
    commands.trigger(sit_down(
        Match::new(intent.cursor.branch(), players, 0),
        Practice,
    ));
    if !friends.is_empty() {
        let name = content.bots.or_default(stand_in).name.get(&look.words);
        commands.trigger(Toast(say!(
            look.words,
            "stand-in.friend",
            name = name,
            friends = friends.join(", ")
        )));
    }
}
