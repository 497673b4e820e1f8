//! The help that a table may offer: open hands, hints and take-backs. Using any marks the round as
//! assisted.

use super::game::Game;
use super::table::{Match, Refusal};
use crate::coach::Advice;
use crate::rules::{Round, Seat};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpenHands {
    Never,
    /// A person may ask to see them. The bots still see only their own.
    OnRequest,
    /// Every seat sees every hand, as in a puzzle.
    Always,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowed {
    pub take_back: bool,
    pub hints: bool,
    pub open_hands: OpenHands,
}

impl Allowed {
    pub const NOTHING: Allowed = Allowed {
        take_back: false,
        hints: false,
        open_hands: OpenHands::Never,
    };

    /// For one person among bots.
    pub const ALONE: Allowed = Allowed {
        take_back: true,
        hints: true,
        open_hands: OpenHands::OnRequest,
    };
}

impl<G: Game> Match<G> {
    pub fn allowed(&self) -> Allowed {
        self.allowed
    }

    /// Notes that the person in this seat had help. After the round's end it no longer matters.
    pub fn mark_assisted(&mut self, seat: Seat) {
        let is_under_way = !self.has_ended();
        if let Some(player) = self.players.get_mut(seat.index()) {
            player.assisted |= is_under_way && player.is_person();
        }
    }

    /// The observation of `seat` with the other hands face up.
    pub fn peek(&mut self, seat: Seat) -> Result<G::Observation, Refusal> {
        self.check_seat(seat)?;
        if self.allowed.open_hands == OpenHands::Never {
            return Err(Refusal::NotAllowed);
        }
        self.mark_assisted(seat);
        Ok(self.round.observe_all(seat))
    }
}

impl Match<Round> {
    /// The round with every card in it, for the debugger. A table that keeps hands hidden refuses.
    pub fn open_round(&mut self, seat: Seat) -> Result<Round, Refusal> {
        self.peek(seat)?;
        Ok(self.round.clone())
    }

    /// For a table at which every hand is open anyway.
    pub fn public_round(&self) -> Option<&Round> {
        (self.allowed.open_hands == OpenHands::Always).then_some(&self.round)
    }

    /// What the coach makes of each choice that `seat` has now.
    pub fn advice(&mut self, seat: Seat) -> Result<Advice, Refusal> {
        let observation = self.observe(seat)?;
        if !self.allowed.hints {
            return Err(Refusal::NotAllowed);
        }
        let advice = Advice::for_turn(&observation).ok_or(Refusal::NotAllowed)?;
        self.mark_assisted(seat);
        Ok(advice)
    }

    pub fn can_take_back(&self, seat: Seat) -> bool {
        self.before_last_choice(seat).is_some()
    }

    /// Returns to the seat's latest turn in the card play that had a choice.
    pub fn take_back(&mut self, seat: Seat) -> Result<(), Refusal> {
        let earlier = self.before_last_choice(seat).ok_or(Refusal::NotAllowed)?;
        self.return_to(earlier);
        self.mark_assisted(seat);
        Ok(())
    }

    /// Returns to where the players took the round over, also from its end.
    pub fn start_over(&mut self) -> Result<(), Refusal> {
        if !self.allowed.take_back {
            return Err(Refusal::NotAllowed);
        }
        self.return_to(self.round.rewound(self.first_step));
        self.seats().for_each(|seat| self.mark_assisted(seat));
        Ok(())
    }

    fn before_last_choice(&self, seat: Seat) -> Option<Round> {
        let player = self.players.get(seat.index())?;
        if !self.allowed.take_back || self.has_ended() || player.deciding_bot().is_some() {
            return None;
        }
        let steps = self.round.steps().iter().enumerate().skip(self.first_step);
        steps
            .rev()
            .filter(|(_, step)| step.seat == seat && step.question.is_none())
            .map(|(index, _)| self.round.rewound(index))
            .find(|earlier| !earlier.observe(seat).must_pass())
    }
}
