//! Turn order: the one place where actions reach the match.

use super::observe::Observe;
use super::state::{Mode, Table};
use crate::game::shell::GameScene;
use crate::rules::{Event, Seat};
use crate::session::{Choice, TurnId};
use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_message::<Submit>()
        .add_message::<Happened>()
        .add_systems(Update, take_turns.before(Observe).in_set(GameScene::Turn));
}

#[derive(Message, Clone, Copy)]
pub struct Submit {
    pub seat: Seat,
    /// The match drops an action for any other turn.
    pub turn: TurnId,
    pub choice: Choice,
}

/// Something that the viewer's seat was told.
#[derive(Message)]
pub struct Happened(pub Event);

fn take_turns(
    mut submissions: MessageReader<Submit>,
    mut table: ResMut<Table>,
    mut happened: MessageWriter<Happened>,
) {
    let is_ours = table.mode != Mode::Friends;
    for &Submit { seat, turn, choice } in submissions.read().filter(|_| is_ours) {
        let told = |table: &Table| table.game.events(table.viewer).unwrap_or_default();
        let known = told(&table).len();
        if table.game.submit(seat, turn, choice).is_ok() {
            happened.write_batch(told(&table).drain(known..).map(Happened));
        }
    }
}
