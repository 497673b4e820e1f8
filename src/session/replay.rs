//! A recorded round, played again through a match as far as any step.

use super::aids::Allowed;
use super::player::Player;
use super::table::Match;
use crate::bots::Agent;
use crate::rules::{Observation, Round, Seat, Step};

#[derive(Clone)]
pub struct Replay {
    round: Round,
}

impl Replay {
    pub fn new(round: Round) -> Replay {
        Replay { round }
    }

    pub fn round(&self) -> &Round {
        &self.round
    }

    pub fn steps(&self) -> &[Step] {
        self.round.steps()
    }

    /// What `seat` saw after this many steps, or with `open` what it would have seen face up.
    pub fn observe(&self, steps: usize, seat: Seat, open: bool) -> Option<Observation> {
        let start = self.round.rewound(0);
        let mut table = Match::new(start, |_| Player::person(), 0).allowing(Allowed::ALONE);
        for (_, &step) in self.round.chosen_steps().take_while(|it| it.0 < steps) {
            table.submit(step.seat, table.turn(), step).ok()?;
        }
        let observation = if open {
            table.peek(seat)
        } else {
            table.observe(seat)
        };
        observation.ok()
    }

    /// A new match that takes the round over after this many steps.
    pub fn play_on(
        &self,
        steps: usize,
        player: impl FnMut(Seat) -> Player<Agent>,
        seed: u64,
    ) -> Match<Round> {
        Match::new(self.round.branched(steps), player, seed)
    }
}
