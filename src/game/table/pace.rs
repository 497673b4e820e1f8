//! The pauses that let a player follow the round, and what happens when each is over.

use super::connection::Table;
use super::connection::at_the_table;
use super::connection::is_running;
use super::events::{Ask, RoundBegan};
use super::overlay::Overlay;
use bevy::prelude::*;
use content::theme::Cue;
use rules::{Observation, Origin, Phase, Wilds, zjh};
use session::Seen;
use shell::{Clock, GameScene, Look, Sound};

/// Bots that are only watched leave the result up for this many of the theme's result delays.
const RESULT_DELAYS_WATCHED: f32 = 6.0;

pub fn plugin(app: &mut App) {
    let systems = (end_pause, deal_again)
        .chain()
        .run_if(at_the_table.and_then(is_running));
    app.init_resource::<Pace>()
        .init_resource::<TurnTimer>()
        .add_observer(reset)
        .add_observer(skip)
        .add_systems(Update, systems.in_set(GameScene::Load));
}

/// What the table is showing before the next action may come.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub enum Pace {
    #[default]
    Ready,
    Dealing,
    /// The kitty lies face up before it flies to the landlord.
    ShowingKitty {
        until: f64,
        wild_is_next: bool,
    },
    DrawingWild {
        until: f64,
    },
    /// The last play stays in view before the result or a redeal.
    Ending {
        until: f64,
    },
    /// A compare in Zha Jin Hua.
    FaceOff {
        step: zjh::Step,
        until: f64,
    },
}

impl Pace {
    pub fn is_ready(self) -> bool {
        self == Pace::Ready
    }

    /// Until the draw has been shown, the table does not mark the wilds.
    pub fn hides_wild(self) -> bool {
        matches!(
            self,
            Pace::DrawingWild { .. }
                | Pace::ShowingKitty {
                    wild_is_next: true,
                    ..
                }
        )
    }

    /// The wild ranks that the table has turned up so far.
    pub fn wilds_shown(self, observation: &Observation) -> Option<Wilds> {
        let rules = observation.rules();
        let is_second_draw = observation.landlord().is_some() && rules.draws.after_bidding > 0;
        match self {
            Pace::Dealing => None,
            _ if self.hides_wild() => rules
                .wild
                .filter(|_| is_second_draw)?
                .after(rules.draws.before_bidding.into()),
            _ => rules.wild,
        }
    }

    pub fn drawing_wild(clock: &Clock, look: &Look) -> Pace {
        let timings = &look.timings;
        Pace::DrawingWild {
            until: clock.after(timings.effect.0 + timings.kitty_shown.0),
        }
    }

    pub fn shows_kitty(self) -> bool {
        matches!(self, Pace::ShowingKitty { .. })
    }
}

/// When the seat to act got the turn.
#[derive(Resource, Default)]
pub struct TurnTimer {
    pub began: f64,
    /// How many of the theme's pauses a bot then waits.
    pub bot_pauses: f32,
}

impl TurnTimer {
    pub fn has_run(&self, seconds: f32, clock: &Clock) -> bool {
        clock.reached(self.began + f64::from(seconds))
    }
}

/// No animation makes the player wait: a click ends it.
#[derive(Event, Clone)]
pub struct Skip;

/// Only a fresh deal is dealt out; any other round appears as it stands.
fn reset(
    began: On<RoundBegan>,
    table: Res<Table>,
    clock: Res<Clock>,
    mut pace: ResMut<Pace>,
    mut timer: ResMut<TurnTimer>,
) {
    let observation = table.client.seen().and_then(Seen::doudizhu);
    let is_fresh = observation
        .is_some_and(|it| matches!(it.origin(), Origin::Deal { .. }) && it.steps().is_empty());
    // The cards of Zha Jin Hua fly while its first turn is waited for.
    timer.bot_pauses = if observation.is_some() { 1.0 } else { 2.0 };
    *pace = if is_fresh && began.has_new_cards {
        Pace::Dealing
    } else {
        Pace::Ready
    };
    timer.began = clock.now;
}

fn skip(_: On<Skip>, mut pace: ResMut<Pace>) {
    *pace = Pace::Ready;
}

fn end_pause(
    mut pace: ResMut<Pace>,
    mut timer: ResMut<TurnTimer>,
    clock: Res<Clock>,
    look: Res<Look>,
    mut sounds: MessageWriter<Sound>,
) {
    let (Pace::ShowingKitty { until, .. }
    | Pace::DrawingWild { until }
    | Pace::Ending { until }
    | Pace::FaceOff { until, .. }) = *pace
    else {
        return;
    };
    if !clock.reached(until) {
        return;
    }
    timer.began = clock.now;
    *pace = if pace.shows_kitty() && pace.hides_wild() {
        sounds.write(Sound(Cue::Flip));
        Pace::drawing_wild(&clock, &look)
    } else {
        Pace::Ready
    };
}

/// A deal that was thrown in is followed by another, and so is every round between bots.
/// A shared runner keeps its own time.
fn deal_again(
    table: Res<Table>,
    pace: Res<Pace>,
    timer: Res<TurnTimer>,
    overlay: Res<Overlay>,
    clock: Res<Clock>,
    look: Res<Look>,
    mut commands: Commands,
) {
    let Some(seen) = table.client.seen().and_then(Seen::doudizhu) else {
        return;
    };
    if !pace.is_ready() || !seen.has_ended() || table.is_shared {
        return;
    }
    let is_watched = seen.own_seat().is_none() && !overlay.is_holding();
    let result_shown_for = RESULT_DELAYS_WATCHED * look.timings.result_delay.0;
    if seen.phase() == Phase::AllPassed || is_watched && timer.has_run(result_shown_for, &clock) {
        table
            .update()
            .ready(false)
            .into_iter()
            .for_each(|request| commands.trigger(Ask(request)));
    }
}
