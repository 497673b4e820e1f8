//! A place in a round, for stepping through it.

use rules::{Observation, Round, Seat, Step};

#[derive(Clone)]
pub struct Cursor {
    round: Round,
    /// The round as far as the cursor.
    now: Round,
}

impl Cursor {
    /// After this many steps, or as near as the round allows.
    pub fn new(round: Round, steps: usize) -> Cursor {
        Cursor {
            now: round.rewound(steps),
            round,
        }
    }

    pub fn at_the_end(round: Round) -> Cursor {
        Cursor::new(round, usize::MAX)
    }

    pub fn seek(&mut self, steps: usize) {
        self.now = self.round.rewound(steps);
    }

    pub fn moved_to(&self, steps: usize) -> Cursor {
        Cursor::new(self.round.clone(), steps)
    }

    pub fn round(&self) -> &Round {
        &self.round
    }

    pub fn now(&self) -> &Round {
        &self.now
    }

    /// How many steps are done.
    pub fn done(&self) -> usize {
        self.now.steps().len()
    }

    pub fn steps(&self) -> usize {
        self.round.steps().len()
    }

    pub fn next_step(&self) -> Option<&Step> {
        self.round.steps().get(self.done())
    }

    /// The seat that acted next, or that is to act.
    pub fn actor(&self) -> Option<Seat> {
        self.next_step().map(|step| step.seat).or(self.now.turn())
    }

    /// What `seat` saw then, or with `sees_all` what it would have seen with every hand face up.
    pub fn observe(&self, seat: Seat, sees_all: bool) -> Observation {
        self.now.observe_as(Some(seat), sees_all)
    }

    /// A round to play on from here.
    pub fn branch(&self) -> Round {
        self.round.branched(self.done())
    }
}
