//! What the viewer knows of a round of Dou Dizhu. Everything on its table is drawn from it.

use super::connection::Table;
use super::mode::{Mode, Offers};
use bevy::prelude::*;
use bots::Beyond;
use coach::picking;
use record::code;
use rules::{Observation, Play};
use session::{Allowed, Identity, InPlay, Sheet, TurnId};
use std::sync::Arc;

/// Made once for each update, so that no view has anything dear to work out.
#[derive(Resource)]
pub struct TableView {
    pub observation: Arc<Observation>,
    /// Whether the other hands are face up in a puzzle or under the overlay.
    pub sees_all: bool,
    pub mode: Arc<dyn Mode>,
    pub offers: Offers,
    /// Why the coach has nothing to say at this table.
    pub beyond_the_coach: Option<Beyond>,
    pub allowed: Allowed,
    pub turn: TurnId,
    /// One for each seat.
    pub players: Vec<Identity>,
    pub totals: Option<Vec<i64>>,
    pub sheet: Sheet,
    pub is_watching: bool,
    /// Whether the person's clicks decide the viewer's actions.
    pub person_plays: bool,
    pub is_auto_playing: bool,
    pub bot_is_next: bool,
    pub must_pass: bool,
    /// A play that goes out and leaves nothing to decide.
    pub last_play: Option<Play>,
    pub can_take_back: bool,
    /// Once the round is over.
    pub deal_code: Option<String>,
}

impl TableView {
    pub(crate) fn new(table: &Table, play: &InPlay, observation: &Observation) -> TableView {
        let (update, offers) = (table.update(), table.mode.offers());
        let standing = update.standing();
        let is_watching = update.seat().is_none();
        let is_auto_playing = update.own().is_some_and(|own| own.auto_plays);
        let is_bot = |&seat: &rules::Seat| play.players[seat].id.bot().is_some();
        TableView {
            observation: Arc::new(observation.clone()),
            sees_all: play.sees_all,
            mode: table.mode.clone(),
            offers,
            beyond_the_coach: coach::beyond(observation.rules()).filter(|_| offers.coach),
            allowed: update.allowed,
            turn: play.turn,
            players: update.identities(),
            totals: offers.running_score.then_some(standing.totals),
            sheet: standing.sheet,
            is_watching,
            person_plays: !is_watching && !is_auto_playing,
            is_auto_playing,
            bot_is_next: observation.asked().iter().any(is_bot)
                || is_auto_playing && observation.is_asked(),
            must_pass: observation.must_pass(),
            last_play: observation
                .seat_view()
                .and_then(|view| picking::last_play(&view)),
            can_take_back: play.can_take_back,
            deal_code: observation
                .scored_round()
                .and_then(|round| round.deal().map(code::write)),
        }
    }

    pub fn is_persons_turn(&self) -> bool {
        self.person_plays && self.observation.is_asked()
    }
}
