//! What the viewer's seat knows of the match. Everything on the table is drawn from it.

use super::overlay::Overlay;
use super::state::{Mode, RoundBegan, Table};
use crate::coach::picking;
use crate::game::shell::GameScene;
use crate::record::code;
use crate::rules::{Observation, Play};
use crate::session::{Controller, OpenHands, Sheet, TurnId};
use bevy::prelude::*;
use std::sync::Arc;

pub fn plugin(app: &mut App) {
    app.add_observer(|_: On<RoundBegan>, mut commands: Commands| {
        commands.run_system_cached(observe)
    })
    .configure_sets(Update, Observe.in_set(GameScene::Turn));
    let has_news = resource_exists_and_changed::<Table>.or_eager(resource_changed::<Overlay>);
    app.add_systems(Update, observe.run_if(has_news).in_set(Observe));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Observe;

/// Made once for each change of the match, so that no view has anything dear to work out.
#[derive(Resource)]
pub struct TableView {
    pub observation: Arc<Observation>,
    /// Whether the other hands are face up in a puzzle or under the overlay.
    pub sees_all: bool,
    pub mode: Mode,
    pub turn: TurnId,
    /// The id of whoever is in each seat.
    pub players: Vec<String>,
    pub totals: Option<Vec<i64>>,
    pub sheet: Sheet,
    pub person_plays: bool,
    pub is_auto_playing: bool,
    pub bot_is_next: bool,
    pub must_pass: bool,
    /// A play that goes out and leaves nothing to decide.
    pub last_play: Option<Play>,
    /// Whether the overlay is off in a round that counts, where turning it on should not be a slip.
    pub asks_before_overlay: bool,
    pub can_take_back: bool,
    /// Once the round is over.
    pub deal_code: Option<String>,
}

impl TableView {
    pub fn is_persons_turn(&self) -> bool {
        self.person_plays && self.observation.is_asked()
    }
}

fn observe(mut table: ResMut<Table>, overlay: Res<Overlay>, mut commands: Commands) {
    let viewer = table.viewer;
    // Looking changes the match only the first time, when it marks the round as assisted.
    let game = &mut table.bypass_change_detection().game;
    let was_assisted = game.players()[viewer].assisted;
    let peeked = overlay.shown.then(|| game.peek(viewer).ok()).flatten();
    if game.players()[viewer].assisted != was_assisted {
        table.set_changed();
    }

    let game = &table.game;
    let sees_all = peeked.is_some() || game.allowed().open_hands == OpenHands::Always;
    let Some(observation) = peeked.or_else(|| game.observe(viewer).ok()) else {
        return;
    };
    let finished_deal = game.finished_round().and_then(|round| round.deal());
    commands.insert_resource(TableView {
        sees_all,
        mode: table.mode.clone(),
        turn: game.turn(),
        players: game.players().iter().map(|it| it.id.clone()).collect(),
        totals: table.mode.goes_on().then(|| game.totals()),
        person_plays: table.person_plays(),
        is_auto_playing: matches!(game.players()[viewer].controller, Controller::AutoPlay(_)),
        bot_is_next: game.bot_to_act().is_some(),
        must_pass: observation.must_pass(),
        sheet: game.sheet(),
        last_play: observation
            .seat_view()
            .and_then(|view| picking::last_play(&view)),
        asks_before_overlay: matches!(
            table.mode,
            Mode::Match | Mode::Code | Mode::Ladder | Mode::Daily(_)
        ) && !overlay.shown,
        can_take_back: game.can_take_back(viewer),
        deal_code: finished_deal.map(code::write),
        observation: Arc::new(observation),
    });
}
