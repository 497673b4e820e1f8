//! A match as it stands: all that is saved of it.

use super::{AnyRound, Identity, Player, Sheet, SheetLine, Time, TurnId};
use rules::{DealSeries, Round, Seat};
use serde::{Deserialize, Serialize};

/// Where a match stood before the present round.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub totals: Vec<i64>,
    pub series: DealSeries,
    pub sheet: Sheet,
}

impl Standing {
    /// With one more round, unless that has no line.
    pub fn with(mut self, line: Option<SheetLine>) -> Standing {
        for (total, points) in self
            .totals
            .iter_mut()
            .zip(line.iter().flat_map(|it| &it.points))
        {
            *total = total.saturating_add(*points);
        }
        Standing {
            sheet: self.sheet.with(line),
            ..self
        }
    }
}

/// It has every card. It is for the runner and the disk, and never for a screen or a bot.
#[derive(Clone)]
pub struct Match {
    pub round: AnyRound,
    /// One for each seat.
    pub players: Vec<Player>,
    pub standing: Standing,
    /// From 1, counting those thrown in.
    pub deal: u64,
    /// Records are named by it, so no two rounds share one.
    pub dealt_at: Time,
    /// Counts the take-backs.
    pub(crate) attempt: u64,
    /// How many actions the round had when the players took it over. They go back no further.
    pub(crate) first_step: usize,
}

impl Match {
    /// Begins with `round` as it stands.
    pub fn new(round: impl Into<AnyRound>, players: Vec<Player>, dealt_at: Time) -> Match {
        let round = round.into();
        Match {
            standing: Standing {
                totals: vec![0; players.len()],
                ..Standing::default()
            },
            first_step: round.steps_told(),
            round,
            players,
            deal: 1,
            dealt_at,
            attempt: 0,
        }
    }

    /// With 0, it has no end.
    pub fn lasting(mut self, rounds: u16) -> Match {
        self.standing.sheet.length = rounds;
        self
    }

    /// For a match that was put aside: the round so far is the players' own.
    pub fn resumed(self, standing: Option<Standing>) -> Match {
        Match {
            first_step: 0,
            standing: standing.unwrap_or(self.standing),
            ..self
        }
    }

    /// The seat of the person at this computer.
    pub fn own_seat(&self) -> Option<Seat> {
        self.players
            .iter()
            .position(|player| player.id == Identity::You)
            .map(Seat::new)
    }

    pub fn turn(&self) -> TurnId {
        TurnId {
            deal: self.deal,
            attempt: self.attempt,
            step: self.round.steps_told(),
        }
    }

    /// With the present round once that is over. Among friends, the sheet has only public cards.
    pub fn standing_now(&self) -> Standing {
        let seen = self
            .round
            .has_ended()
            .then(|| self.round.observe(self.own_seat(), false));
        self.standing
            .clone()
            .with(seen.and_then(|seen| seen.sheet_line()))
    }

    pub fn is_over(&self) -> bool {
        self.round.has_ended() && self.standing_now().sheet.is_full()
    }

    /// The round at the seat's latest turn in the card play that had a choice.
    pub(crate) fn before_last_choice(&self, seat: Seat) -> Option<Round> {
        let round = self
            .round
            .doudizhu()
            .filter(|round| round.turn().is_some())?;
        let steps = round.steps().iter().enumerate().skip(self.first_step);
        steps
            .rev()
            .filter(|(_, step)| step.seat == seat && step.question.is_none())
            .map(|(index, _)| round.rewound(index))
            .find(|earlier| !earlier.observe(seat).must_pass())
    }
}
