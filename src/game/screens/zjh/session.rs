//! A sitting at the Zha Jin Hua table: hand after hand, saved after every action.

use crate::bots::zjh::Reason;
use crate::content::theme::Cue;
use crate::game::screens::{Dialog, Screen, go_to};
use crate::game::storage::{Prefs, Storage};
use crate::game::{
    GameScene, TableRng, audio::Sound, clock::Clock, look::Look, mods::Loaded, ui::Redraws,
};
use crate::record::ZjhSave;
use crate::rules::zjh::{Action, Deal, Step, Table};
use bevy::prelude::*;

/// The person's place at the table.
pub const ME: usize = 0;

pub fn plugin(app: &mut App) {
    let running = in_state(Screen::ZjhTable).and_then(resource_equals(Dialog::None));
    app.redraw_on::<Session>().add_systems(
        Update,
        take_turns
            .run_if(running)
            .after(GameScene::Load)
            .before(GameScene::Layout),
    );
}

#[derive(Resource)]
pub struct Session {
    pub table: Table,
    preset: String,
    pub bots: Vec<String>,
    /// Counts hands, so that each one's cards are dealt anew.
    pub number: u64,
    pub overlay: bool,
    /// The person is picking whom to compare with.
    pub choosing_rival: bool,
    /// Each bot's reason for its latest action.
    pub reasons: Vec<Option<Reason>>,
    /// A compare that is being shown, and until when.
    pub face_off: Option<(Step, f64)>,
    next_action_at: f64,
}

/// The personalities in turn, for as many seats as were asked for.
pub fn line_up(content: &Loaded, prefs: &Prefs) -> Vec<String> {
    content
        .zjh_bots
        .ids()
        .into_iter()
        .cycle()
        .take(prefs.zjh_bots.into())
        .map(String::from)
        .collect()
}

fn sit_down(world: &mut World, table: Table, preset: String, bots: Vec<String>) {
    let (number, overlay) = world
        .get_resource::<Session>()
        .map_or((0, false), |last| (last.number + 1, last.overlay));
    let next_action_at = world
        .resource::<Clock>()
        .after(2.0 * world.resource::<Look>().timings.bot_pause.0);
    let reasons = vec![None; bots.len() + 1];
    let save = ZjhSave::new(&table, preset.clone(), bots.clone());
    world
        .resource_mut::<Storage>()
        .save(move |store| store.save_zjh_game(&save));
    world.insert_resource(Session {
        table,
        preset,
        bots,
        number,
        overlay,
        choosing_rival: false,
        reasons,
        face_off: None,
        next_action_at,
    });
    world.write_message(Sound(Cue::Chips));
    go_to(world, Screen::ZjhTable);
}

fn deal(world: &mut World, preset: String, bots: Vec<String>, stacks: Vec<u64>, first: usize) {
    let rules = world
        .resource::<Loaded>()
        .zjh_rules
        .or_default(&preset)
        .rules;
    let stacks = stacks
        .into_iter()
        .map(|stack| rules.stack_to_sit_with(stack))
        .collect();
    if let Some(table) = Table::new(
        rules,
        Deal::shuffled(stacks, first, &mut world.resource_mut::<TableRng>()),
    ) {
        sit_down(world, table, preset, bots);
    }
}

pub fn start(world: &mut World) {
    let (preset, bots) = (
        world.resource::<Prefs>().zjh_rules.clone(),
        line_up(world.resource(), world.resource()),
    );
    let stacks = vec![0; bots.len() + 1];
    deal(world, preset, bots, stacks, ME);
}

pub fn resume(world: &mut World) {
    let saved = world.resource_mut::<Storage>().settled().zjh_game();
    if let Some((save, table)) = saved {
        sit_down(world, table, save.preset, save.bots);
    }
}

pub fn next_hand(world: &mut World) {
    let Session {
        table,
        preset,
        bots,
        ..
    } = world.resource::<Session>();
    let stacks: Vec<u64> = table
        .betting()
        .players
        .iter()
        .map(|player| player.stack)
        .collect();
    let (preset, bots, first) = (
        preset.clone(),
        bots.clone(),
        (table.deal().first + 1) % stacks.len(),
    );
    deal(world, preset, bots, stacks, first);
}

/// The one place where actions reach the table.
pub fn act(world: &mut World, action: Action) {
    let (now, timings) = (
        world.resource::<Clock>().now,
        world.resource::<Look>().timings.clone(),
    );
    let mut session = world.resource_mut::<Session>();
    let Ok(step) = session.table.apply(action) else {
        return;
    };
    let shown_for = if matches!(action, Action::Compare(_)) {
        f64::from(1.8 * timings.effect.0)
    } else {
        0.0
    };
    // Once the person is out, the rest of the hand goes quickly.
    let pause = timings.bot_pause.0
        * if session.table.betting().players[ME].playing {
            1.0
        } else {
            0.4
        };
    session.face_off = matches!(action, Action::Compare(_)).then_some((step, now + shown_for));
    (session.next_action_at, session.choosing_rival) = (now + shown_for + f64::from(pause), false);
    let won = session
        .table
        .ending()
        .is_some_and(|ending| ending.winnings[ME] > 0);
    let save = ZjhSave::new(&session.table, session.preset.clone(), session.bots.clone());
    world
        .resource_mut::<Storage>()
        .save(move |store| store.save_zjh_game(&save));
    world.write_message(Sound(match action {
        Action::Compare(_) => Cue::Duel,
        _ if won => Cue::Win,
        Action::Look => Cue::Flip,
        Action::Call | Action::Raise(_) => Cue::Chips,
        Action::Fold => Cue::Pass,
    }));
}

/// A click ends the face-off early.
pub fn end_face_off(world: &mut World) {
    let soon = world
        .resource::<Clock>()
        .after(world.resource::<Look>().timings.bot_pause.0);
    let mut session = world.resource_mut::<Session>();
    (session.face_off, session.next_action_at) = (None, soon);
}

/// A bot's whole decision is a count of 22,100 hands, some microseconds, so it needs no thread.
fn take_turns(world: &mut World) {
    let (session, clock) = (world.resource::<Session>(), world.resource::<Clock>());
    if let Some((_, until)) = session.face_off {
        return if clock.reached(until) {
            end_face_off(world)
        };
    }
    let Some(player) = session
        .table
        .turn()
        .filter(|&player| player != ME && clock.reached(session.next_action_at))
    else {
        return;
    };
    let personality = world
        .resource::<Loaded>()
        .zjh_bots
        .or_default(&session.bots[player - 1])
        .personality;
    let (action, reason) = world.resource_scope(|world, mut rng: Mut<TableRng>| {
        personality.decide(&world.resource::<Session>().table.view(player), &mut rng)
    });
    world.resource_mut::<Session>().reasons[player] = Some(reason);
    act(world, action);
}
