//! What the viewer knows of a hand. Everything on its table is drawn from it.

use crate::connection::Table;
use bevy::prelude::*;
use bots::zjh::odds;
use rules::zjh::Observation;
use session::{Identity, InPlay, Sheet, Time, TurnId};
use shell::Screen;
use ui::Ui;

#[derive(Resource)]
pub struct ZjhView {
    pub observation: Observation,
    pub turn: TurnId,
    /// Tells one hand's chips from another's.
    pub dealt_at: Time,
    /// One for each seat.
    pub players: Vec<Identity>,
    /// The chance of winning that each player reckons with, where it is on show.
    pub chances: Vec<Option<f32>>,
    /// The person calls at each turn until the hand ends (跟到底).
    pub calls_to_the_end: bool,
    pub sheet: Sheet,
    pub totals: Vec<i64>,
}

impl ZjhView {
    pub fn new(table: &Table, play: &InPlay, observation: &Observation) -> ZjhView {
        let update = table.update();
        let chance = |player: usize| {
            let view = observation.view(player);
            let is_on_show = if player == observation.player {
                view.cards.is_some()
            } else {
                play.sees_all
            };
            let is_at_stake = observation.turn().is_some() && view.betting.players[player].playing;
            (update.allowed.hints && is_on_show && is_at_stake).then(|| odds(&view).overall)
        };
        let standing = update.standing();
        ZjhView {
            observation: observation.clone(),
            turn: play.turn,
            dealt_at: play.dealt_at,
            players: update.identities(),
            chances: (0..observation.hands.len()).map(chance).collect(),
            calls_to_the_end: update.own().is_some_and(|own| own.auto_plays),
            sheet: standing.sheet,
            totals: standing.totals,
        }
    }
}

pub fn is_on_screen(ui: &Ui) -> bool {
    *ui.get::<State<Screen>>() == Screen::ZjhTable
}
