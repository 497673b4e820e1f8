//! A match of Zha Jin Hua: beginning it, saving it, and what the person's seat knows of it.

use crate::bots::zjh::{Personality, Reason, odds};
use crate::content::{Content, theme::Cue};
use crate::game::shell::{
    Clock, GameScene, GoTo, Loaded, Look, Notices, Prefs, Screen, Sound, Storage, TableRng,
};
use crate::game::table::StandIns;
use crate::record::{Settings, ZjhSave};
use crate::rules::Seat;
use crate::rules::zjh::{Observation, Rules, Step, Table};
use crate::session::{Allowed, Match, PERSON, Player, Sheet};
use bevy::prelude::*;
use rand::RngExt;

pub const ZJH_TABLE: Screen = Screen("zha jin hua");

pub fn plugin(app: &mut App) {
    let has_news = resource_exists_and_changed::<Sitting>
        .or_eager(resource_changed::<Show>)
        .and_then(resource_exists::<Sitting>);
    let after_turns = (
        observe.run_if(has_news),
        save.run_if(resource_exists_and_changed::<Sitting>),
    );
    app.init_resource::<Show>()
        .add_observer(begin)
        .add_observer(next_hand)
        .add_observer(start_showing)
        .add_systems(
            Update,
            follow_content
                .run_if(in_state(ZJH_TABLE).and_then(resource_exists::<Sitting>))
                .after(GameScene::Deal)
                .before(GameScene::Turn),
        )
        .add_systems(
            Update,
            after_turns
                .run_if(in_state(ZJH_TABLE))
                .after(GameScene::Think)
                .before(GameScene::Layout),
        );
}

/// It exists only while the match is played here, and not at a host. Systems act on it. Views read [`ZjhView`] and [`Show`] instead.
#[derive(Resource)]
pub struct Sitting {
    pub game: Match<Table>,
    pub viewer: Seat,
    stand_ins: StandIns<Rules>,
}

/// How the hand is being shown.
#[derive(Resource, Default)]
pub struct Show {
    /// Counts hands, so that each one's cards are dealt anew.
    pub hand_number: u64,
    pub overlay: bool,
    /// The person is picking whom to compare with.
    pub choosing_rival: bool,
    /// The person calls at each turn until the hand ends (跟到底).
    pub calls_to_the_end: bool,
    /// Each bot's reason for its latest action. They tell of its cards, so only the overlay has them.
    pub reasons: Vec<Option<Reason>>,
    /// A compare that is being shown, and until when.
    pub face_off: Option<(Step, f64)>,
    pub next_action_at: f64,
}

#[derive(Resource)]
pub struct ZjhView {
    pub observation: Observation,
    /// The id of whoever is in each seat.
    pub players: Vec<String>,
    /// The chance of winning that each player reckons with, where it is on show.
    pub chances: Vec<Option<f32>>,
    pub sheet: Sheet,
    pub totals: Vec<i64>,
}

#[derive(Event, Clone)]
pub enum ZjhBegin {
    /// A new match, with the person in this seat.
    Match(Seat),
    SavedMatch,
}

#[derive(Event, Clone)]
pub struct NextHand;

/// With the number of seats.
#[derive(Event)]
pub struct HandBegan(pub usize);

/// The personalities in turn, for as many seats as were asked for.
pub fn line_up<'a>(content: &'a Content, settings: &Settings) -> Vec<&'a str> {
    let bots = content.zjh_bots.ids().into_iter().cycle();
    bots.take(settings.zjh_bots.into()).collect()
}

fn begin(
    intent: On<ZjhBegin>,
    content: Res<Loaded>,
    prefs: Res<Prefs>,
    storage: Res<Storage>,
    mut rng: ResMut<TableRng>,
    mut commands: Commands,
) {
    let player = |id: &str| -> Player<Personality> {
        Player::with_id(id, |id| content.zjh_bots.or_default(id).personality)
    };
    let (game, preset) = match *intent {
        ZjhBegin::Match(viewer) => {
            let ids: Vec<&str> = [PERSON]
                .into_iter()
                .chain(line_up(&content, &prefs))
                .collect();
            let preset = content.zjh_rules.id_or_default(&prefs.zjh_rules);
            let rules = content.zjh_rules.or_default(preset).rules;
            let hand = Table::dealt(rules, &vec![0; ids.len()], 0, &mut rng);
            let seated = |seat: Seat| player(ids[seat.turns_after(viewer, ids.len())]);
            (Match::new(hand, seated, rng.random()), preset.to_string())
        }
        ZjhBegin::SavedMatch => {
            let Some((save, hand)) = storage.settled().zjh_game() else {
                return;
            };
            let game = Match::new(hand, |seat| player(&save.players[seat]), rng.random());
            (game.resumed(Some(save.standing())), save.preset)
        }
    };
    let seats = game.players().len();
    commands.insert_resource(Sitting {
        viewer: game.person().unwrap_or(Seat::FIRST),
        game: game.allowing(Allowed::ALONE),
        stand_ins: StandIns::new(Some(preset)),
    });
    commands.trigger(HandBegan(seats));
    commands.trigger(GoTo(ZJH_TABLE));
}

fn next_hand(
    _: On<NextHand>,
    mut sitting: ResMut<Sitting>,
    mut rng: ResMut<TableRng>,
    mut commands: Commands,
) {
    if sitting.game.next_round(&mut rng).is_ok() {
        commands.trigger(HandBegan(sitting.game.players().len()));
    }
}

fn start_showing(
    began: On<HandBegan>,
    mut show: ResMut<Show>,
    clock: Res<Clock>,
    look: Res<Look>,
    mut sounds: MessageWriter<Sound>,
) {
    *show = Show {
        hand_number: show.hand_number + 1,
        overlay: show.overlay,
        reasons: vec![None; began.0],
        next_action_at: clock.after(2.0 * look.timings.bot_pause.0),
        ..default()
    };
    sounds.write(Sound(Cue::Chips));
}

fn follow_content(
    mut sitting: ResMut<Sitting>,
    content: Res<Loaded>,
    look: Res<Look>,
    mut notices: ResMut<Notices>,
) {
    if !content.is_changed() && sitting.stand_ins.has_looked() {
        return;
    }
    let Sitting {
        game, stand_ins, ..
    } = &mut *sitting;
    let words = &look.words;
    let find_rules = |id: &str| content.zjh_rules.get(id).map(|entry| entry.rules);
    let find_bot = |id: &str| {
        let entry = content.zjh_bots.or_default(id);
        let found = content.zjh_bots.get(id).map(|entry| entry.personality);
        found.ok_or_else(|| (entry.personality, entry.name.get(words).to_string()))
    };
    for news in stand_ins.follow(game, find_rules, find_bot, words) {
        notices.alert(news);
    }
}

fn observe(mut sitting: ResMut<Sitting>, show: Res<Show>, mut commands: Commands) {
    // A hand keeps no mark of assistance, so looking changes nothing that is saved.
    let Sitting { game, viewer, .. } = sitting.bypass_change_detection();
    let Ok(observation) = (if show.overlay {
        game.peek(*viewer)
    } else {
        game.observe(*viewer)
    }) else {
        return;
    };
    let players = game.players().iter().map(|it| it.id.clone()).collect();
    commands.insert_resource(ZjhView::new(
        observation,
        players,
        game.sheet(),
        game.totals(),
        show.overlay,
    ));
}

impl ZjhView {
    pub fn new(
        observation: Observation,
        players: Vec<String>,
        sheet: Sheet,
        totals: Vec<i64>,
        has_overlay: bool,
    ) -> ZjhView {
        let chance = |player: usize| {
            let view = observation.view(player);
            let is_on_show = if player == observation.player {
                view.cards.is_some()
            } else {
                has_overlay
            };
            let is_at_stake = observation.turn().is_some() && view.betting.players[player].playing;
            (is_on_show && is_at_stake).then(|| odds(&view).overall)
        };
        ZjhView {
            chances: (0..observation.hands.len()).map(chance).collect(),
            observation,
            players,
            sheet,
            totals,
        }
    }
}

fn save(sitting: Res<Sitting>, storage: Res<Storage>) {
    let save = ZjhSave::of(
        &sitting.game,
        sitting.stand_ins.preset.clone().unwrap_or_default(),
    );
    storage.save(move |store| store.save_zjh_game(&save));
}
