//! Meets the runner's call for a decision. A bot thinks on another thread, from its seat's
//! `NpcSplit`, and its choice waits its moment.

use super::connection::is_running;
use super::events::RoundBegan;
use super::local::{LocalRunner, take_turns};
use super::npc_split::NoSplit;
use super::npc_split::{NpcSplit, Splitting};
use super::overlay::Overlay;
use super::pace::{Pace, TurnTimer};
use super::seats::Holding;
use super::seats::{Npc, SeatOf};
use super::stall::Stalled;
use bevy::prelude::*;
use bots::{Answer, zjh::Reason};
use rules::Seat;
use session::{AnyDecision, TurnId};
use shell::Toast;
use shell::{Clock, GameScene, Job, Jobs, Look, Screen};

/// With the overlay on there is more to read, so bots wait this many times as long.
const READING_TIME: f32 = 2.5;

pub fn plugin(app: &mut App) {
    let act = act.run_if(is_running.and_then(resource_exists::<LocalRunner>));
    let systems = (start_thinking, collect_decision)
        .chain()
        .run_if(resource_exists::<LocalRunner>);
    app.init_resource::<Thinking>()
        .init_resource::<Thought>()
        .add_observer(|_: On<RoundBegan>, mut commands: Commands| {
            commands.run_system_cached(forget)
        })
        .add_systems(OnExit(Screen::Table), forget)
        // So that the table never shows an older round than the runner has.
        .add_systems(Update, act.before(take_turns).in_set(GameScene::Turn))
        .add_systems(Update, systems.in_set(GameScene::Think));
}

/// The turn and the seat that are being thought about.
#[derive(Resource, Default)]
struct Thinking(Option<((TurnId, Seat), Deciding)>);

type Deciding = Job<Answer<Option<AnyDecision>>>;

/// What was chosen, for which turn and seat.
#[derive(Resource, Default)]
pub struct Thought(Option<((TurnId, Seat), AnyDecision)>);

impl Thought {
    pub fn about(&self, turn: TurnId) -> Option<(Seat, &AnyDecision)> {
        let ((thought_for, seat), decision) = self.0.as_ref()?;
        (*thought_for == turn).then_some((*seat, decision))
    }
}

/// A Zha Jin Hua bot's reason for its latest action. It tells of its cards, so only the overlay shows it.
#[derive(Component)]
pub struct LatestReason(pub Reason);

fn forget(mut thinking: ResMut<Thinking>, mut thought: ResMut<Thought>) {
    thinking.0 = None;
    thought.0 = None;
}

type IsNotReady = Or<(With<Splitting>, With<Stalled>)>;

fn start_thinking(
    local: Res<LocalRunner>,
    npcs: Query<(&SeatOf, Ref<Npc>, &NpcSplit)>,
    not_ready: Query<&SeatOf, IsNotReady>,
    jobs: Res<Jobs>,
    mut thinking: ResMut<Thinking>,
    mut thought: ResMut<Thought>,
) {
    let Some((turn, seat)) = local
        .next_bot
        .filter(|next| not_ready.iter().all(|of| of.0 != next.1))
    else {
        if thinking.0.take().is_some() {
            thought.0 = None;
        }
        return;
    };
    let npc = npcs.iter().find(|(of, ..)| of.0 == seat);
    let is_under_way = thinking.0.as_ref().is_some_and(|it| it.0 == (turn, seat));
    if is_under_way && npc.as_ref().is_none_or(|(_, npc, _)| !npc.is_changed()) {
        return;
    }
    let Some(asked) = local
        .runner
        .bot_turns()
        .find(|asked| (asked.turn, asked.seat) == (turn, seat))
    else {
        return;
    };
    let (bot, groups) = npc
        .map(|(_, npc, split)| (npc.bot.clone(), split.groups.clone()))
        .unzip();
    let job = jobs.start(move |cancel| asked.decide(bot.as_ref(), groups.as_deref(), cancel));
    thinking.0 = Some(((turn, seat), job));
    thought.0 = None;
}

fn collect_decision(
    thinking: Res<Thinking>,
    clock: Res<Clock>,
    mut thought: ResMut<Thought>,
    mut npcs: Query<(Entity, &SeatOf, &mut NpcSplit, Option<&Holding>)>,
    mut commands: Commands,
) {
    let Some((subject, job)) = &thinking.0 else {
        return;
    };
    let npc = npcs.iter_mut().find(|npc| npc.1.0 == subject.1);
    match (job.poll(&clock), npc) {
        (Some(Ok(Some(decision))), npc) => {
            if let (Some((entity, _, mut split, Some(holding))), AnyDecision::Doudizhu(decision)) =
                (npc, &decision)
                && let Some(groups) = decision.groups.clone()
            {
                split.0 = split.regrouped(groups, holding.cards);
                commands.entity(entity).remove::<NoSplit>();
            }
            thought.0 = Some((*subject, decision));
            clock.stay_awake();
        }
        (Some(Err(failure)), Some((entity, ..))) => {
            commands.entity(entity).insert(Stalled(failure));
        }
        _ => {}
    }
}

fn act(
    mut local: ResMut<LocalRunner>,
    thought: Res<Thought>,
    mut overlay: ResMut<Overlay>,
    (pace, timer): (Res<Pace>, Res<TurnTimer>),
    (clock, look): (Res<Clock>, Res<Look>),
    seats: Query<(Entity, &SeatOf)>,
    mut commands: Commands,
) {
    let Some(((turn, seat), decision)) =
        thought.0.as_ref().filter(|it| Some(it.0) == local.next_bot)
    else {
        return;
    };
    let pauses = timer.bot_pauses * if overlay.shown { READING_TIME } else { 1.0 };
    let has_waited = || timer.has_run(pauses * look.timings.bot_pause.0, &clock);
    if !pace.is_ready()
        || !if overlay.is_holding() {
            overlay.step
        } else {
            has_waited()
        }
    {
        return;
    }
    overlay.bypass_change_detection().step = false;
    local.runner.decided(*seat, *turn, decision.chosen()).ok();
    if let Some(bot) = decision.stand_in() {
        local.runner.note_stand_in(*seat, bot);
        commands.trigger(Toast(look.words.get("reason.bid-for-it")));
    }
    if let (&AnyDecision::ZhaJinHua(_, reason), Some((entity, _))) =
        (decision, seats.iter().find(|it| it.1.0 == *seat))
    {
        commands.entity(entity).insert(LatestReason(reason));
    }
    clock.stay_awake();
}
