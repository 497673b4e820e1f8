//! Dealing card by card, and the pauses that let a player follow the round.

use super::{Table, table};
use crate::content::theme::Cue;
use crate::game::{
    GameScene,
    audio::Sound,
    clock::Clock,
    look::Look,
    ui::{Redraws, Stale},
};
use crate::rules::{Phase, Round};
use bevy::prelude::*;

/// Three hands of 17.
pub const CARDS_DEALT: usize = 51;

pub fn plugin(app: &mut App) {
    app.init_resource::<Pace>().redraw_on::<Pace>().add_systems(
        Update,
        (deal_cards, end_pause).chain().in_set(GameScene::Deal),
    );
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pause {
    /// The kitty lies face up before it flies to the landlord.
    Kitty,
    /// The last play stays in view before the result or a redeal.
    Ending,
}

#[derive(Resource, Default)]
pub struct Pace {
    pub dealt: usize,
    deal_began: Option<f64>,
    pub pause: Option<(Pause, f64)>,
    /// When the seat to act got the turn.
    pub turn_began: f64,
}

impl Pace {
    /// Only a fresh deal is dealt out; any other round appears as it stands.
    pub fn for_round(round: &Round) -> Pace {
        Pace {
            dealt: if round.deal().is_some() && round.steps().is_empty() {
                0
            } else {
                CARDS_DEALT
            },
            ..default()
        }
    }

    pub fn is_dealing(&self) -> bool {
        self.dealt < CARDS_DEALT
    }

    pub fn is_paused_for(&self, why: Pause) -> bool {
        self.pause.is_some_and(|pause| pause.0 == why)
    }

    /// Whether the next action may come.
    pub fn is_ready(&self) -> bool {
        !self.is_dealing() && self.pause.is_none()
    }

    /// No animation makes the player wait: a click ends it.
    pub fn skip(&mut self) {
        (self.dealt, self.pause) = (CARDS_DEALT, None);
    }
}

fn deal_cards(
    mut pace: ResMut<Pace>,
    clock: Res<Clock>,
    look: Res<Look>,
    mut sounds: MessageWriter<Sound>,
) {
    if !pace.is_dealing() {
        return;
    }
    let elapsed = (clock.now
        - *pace
            .bypass_change_detection()
            .deal_began
            .get_or_insert(clock.now)) as f32;
    let gap = if look.reduced_motion {
        0.0
    } else {
        look.timings.deal_gap.0
    };
    let due = if gap > 0.0 {
        ((elapsed / gap) as usize).min(CARDS_DEALT)
    } else {
        CARDS_DEALT
    };
    if due.div_ceil(3) > pace.dealt.div_ceil(3) {
        sounds.write(Sound(Cue::Deal));
    }
    if due != pace.dealt {
        (pace.dealt, pace.turn_began) = (due, clock.now);
    }
    clock.stay_awake();
}

fn end_pause(
    mut commands: Commands,
    mut pace: ResMut<Pace>,
    table: Res<Table>,
    clock: Res<Clock>,
    mut stale: ResMut<Stale>,
) {
    if pace.pause.is_some_and(|(_, until)| clock.reached(until)) {
        (pace.pause, pace.turn_began, stale.0) = (None, clock.now, true);
    }
    if pace.is_ready() && table.round.phase() == Phase::AllPassed {
        commands.queue(table::deal_again);
    }
}
