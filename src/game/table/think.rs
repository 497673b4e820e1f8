//! Bots think on another thread, and their choice waits its moment.

use super::begin::auto_player;
use super::npc_split::{NpcSplit, Splitting};

use super::overlay::Overlay;
use super::pace::{Pace, TurnTimer};
use super::seats::{Npc, SeatOf};
use super::stall::Stalled;
use super::state::{RoundBegan, TABLE, Table};
use super::turn::Submit;
use crate::bots::{Answer, Bot, Decision};
use crate::game::shell::{Clock, GameScene, Job, Jobs, Look};
use crate::rules::{Action, Seat, seeded_rng};
use crate::session::TurnId;
use bevy::{ecs::system::SystemParam, prelude::*};

/// With the overlay on there is more to read, so bots wait this many times as long.
const READING_TIME: f32 = 2.5;

pub fn plugin(app: &mut App) {
    let systems = (start_thinking, collect_decision, act);
    app.init_resource::<Thinking>()
        .init_resource::<Thought>()
        .add_observer(|_: On<RoundBegan>, mut commands: Commands| {
            commands.run_system_cached(forget)
        })
        .add_systems(OnExit(TABLE), forget)
        .add_systems(Update, systems.chain().in_set(GameScene::Think));
}

/// The turn and the seat that are being thought about.
#[derive(Resource, Default)]
struct Thinking(Option<(TurnId, Seat, Deciding)>);

type Deciding = Job<Answer<Option<Decision>>>;

/// What was chosen, for which turn and seat. In a puzzle, the person's turn is solved for the hint.
#[derive(Resource, Default)]
pub struct Thought(Option<(TurnId, Seat, Decision)>);

impl Thought {
    pub fn about(&self, turn: TurnId) -> Option<(Seat, &Decision)> {
        let (thought_for, seat, decision) = self.0.as_ref()?;
        (*thought_for == turn).then_some((*seat, decision))
    }
}

fn forget(mut thinking: ResMut<Thinking>, mut thought: ResMut<Thought>) {
    thinking.0 = None;
    thought.0 = None;
}

type IsNotReady = Or<(With<Splitting>, With<Stalled>)>;

fn start_thinking(
    table: Res<Table>,
    npcs: Query<(&SeatOf, Ref<Npc>, &NpcSplit)>,
    not_ready: Query<&SeatOf, IsNotReady>,
    jobs: Res<Jobs>,
    mut thinking: ResMut<Thinking>,
    mut thought: ResMut<Thought>,
) {
    let game = &table.game;
    let needs_solving = table.mode.is_puzzle() && game.asked().contains(&table.viewer);
    let Some(seat) = game.bot_to_act().or(needs_solving.then_some(table.viewer)) else {
        thinking.0 = None;
        return;
    };
    if not_ready.iter().any(|of| of.0 == seat) {
        if thinking.0.take().is_some() {
            thought.0 = None;
        }
        return;
    }
    let npc = npcs.iter().find(|(of, ..)| of.0 == seat);
    let is_under_way = thinking
        .0
        .as_ref()
        .is_some_and(|it| (it.0, it.1) == (game.turn(), seat));
    if is_under_way && npc.as_ref().is_none_or(|(_, npc, _)| !npc.is_changed()) {
        return;
    }
    let job = match (npc, game.bot_turn(), game.observe(seat)) {
        (Some((_, npc, split)), Some(mut asked), _) => {
            let bot = npc.0.clone();
            let groups = split.groups.clone();
            jobs.start(move |cancel| {
                bot.think(&asked.observation, Some(&groups), &mut asked.rng, cancel)
            })
        }
        (_, _, Ok(observation)) => {
            let solver = Bot {
                solves: true,
                ..auto_player()
            };
            jobs.start(move |cancel| {
                Ok(solver.think(&observation, None, &mut seeded_rng(0, 0), cancel))
            })
        }
        _ => return,
    };
    thinking.0 = Some((game.turn(), seat, job));
    thought.0 = None;
}

fn collect_decision(
    thinking: Res<Thinking>,
    clock: Res<Clock>,
    mut thought: ResMut<Thought>,
    mut npcs: Query<(Entity, &SeatOf, &mut NpcSplit)>,
    mut commands: Commands,
) {
    let Some((turn, seat, job)) = &thinking.0 else {
        return;
    };
    let npc = npcs.iter_mut().find(|npc| npc.1.0 == *seat);
    match (job.poll(&clock), npc) {
        (Some(Ok(Some(decision))), npc) => {
            if let Some(((_, _, mut split), groups)) = npc.zip(decision.groups.clone()) {
                split.0 = split.regrouped(groups, split.held());
            }
            thought.0 = Some((*turn, *seat, decision));
        }
        (Some(Err(failure)), Some((entity, ..))) => {
            commands.entity(entity).insert(Stalled(failure));
        }
        _ => {}
    }
}

#[derive(SystemParam)]
struct Turns<'w> {
    table: Res<'w, Table>,
    pace: Res<'w, Pace>,
    timer: Res<'w, TurnTimer>,
    clock: Res<'w, Clock>,
    look: Res<'w, Look>,
    submissions: MessageWriter<'w, Submit>,
}

impl Turns<'_> {
    fn has_waited(&self, bot_pauses: f32) -> bool {
        self.timer
            .has_run(bot_pauses * self.look.timings.bot_pause.0, &self.clock)
    }

    fn submit(&mut self, seat: Seat, action: Action) {
        self.submissions.write(Submit {
            seat,
            turn: self.table.game.turn(),
            choice: action.into(),
        });
        self.clock.stay_awake();
    }
}

fn act(mut turns: Turns, thought: Res<Thought>, mut overlay: ResMut<Overlay>) {
    let game = &turns.table.game;
    let Some((seat, decision)) = thought.about(game.turn()) else {
        return;
    };
    if game.bot_to_act() != Some(seat) || !turns.pace.is_ready() {
        return;
    }
    let is_due = if overlay.is_holding() {
        overlay.step
    } else {
        turns.has_waited(if overlay.shown { READING_TIME } else { 1.0 })
    };
    if is_due {
        overlay.bypass_change_detection().step = false;
        turns.submit(seat, decision.action);
    }
}
