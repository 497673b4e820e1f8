//! What was settled before the first lead, as far as it bears on the card play.

use super::{Action, ByRole, Question, Role, Seat, Stakes, Step};

/// The default is a round without bidding.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Terms {
    /// The farmer is out with this many cards left (让牌).
    pub concession: u8,
    pub springs_count: bool,
    pub said: ByRole<Said>,
    pub face_up: ByRole<bool>,
}

impl Terms {
    pub(super) fn agreed(steps: &[Step], stakes: &Stakes, landlord: Seat, seats: usize) -> Terms {
        let mut terms = Terms {
            concession: stakes.concession,
            springs_count: true,
            ..Terms::default()
        };
        for seat in Seat::all(seats) {
            let role = seat.role(landlord, seats);
            terms.said[role] = Said::by(seat, steps);
            terms.face_up[role] = stakes.is_face_up(seat, Some(landlord));
        }
        terms
    }

    /// How many cards this role may still hold when it is out.
    pub fn out_at(&self, role: Role) -> usize {
        if role.is_landlord() {
            0
        } else {
            self.concession.into()
        }
    }
}

/// All that one seat has said, in brief.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Said {
    pub claim: Claim,
    pub raise: Raise,
}

/// How much a seat wanted to be landlord.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Claim {
    #[default]
    NotAsked,
    Passed,
    BidOne,
    BidTwo,
    BidThree,
    Called,
    DidNotRob,
    Robbed,
    /// After its own call or rob had been robbed.
    RobbedBack,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Raise {
    #[default]
    NotAsked,
    Declined,
    Doubled,
    SuperDoubled,
}

impl Claim {
    /// Its index, and how many claims there are.
    pub fn place(self) -> (usize, usize) {
        (self as usize, Said::CLAIMS)
    }
}

impl Raise {
    /// Its index, and how many raises there are.
    pub fn place(self) -> (usize, usize) {
        (self as usize, Said::RAISES)
    }
}

impl Said {
    pub const CLAIMS: usize = Claim::RobbedBack as usize + 1;
    pub const RAISES: usize = Raise::SuperDoubled as usize + 1;

    pub(super) fn by(seat: Seat, steps: &[Step]) -> Said {
        let mut said = Said::default();
        for step in steps.iter().filter(|step| step.seat == seat) {
            let is_first_word = said.claim == Claim::NotAsked;
            match (step.question, step.action) {
                (_, Action::Bid(1)) => said.claim = Claim::BidOne,
                (_, Action::Bid(2)) => said.claim = Claim::BidTwo,
                (_, Action::Bid(_)) => said.claim = Claim::BidThree,
                (_, Action::Call) => said.claim = Claim::Called,
                (_, Action::Rob) if is_first_word => said.claim = Claim::Robbed,
                (_, Action::Rob) => said.claim = Claim::RobbedBack,
                (_, Action::Double | Action::Redouble) => said.raise = Raise::Doubled,
                (_, Action::SuperDouble) => said.raise = Raise::SuperDoubled,
                (Some(Question::Double | Question::Redouble), _) => said.raise = Raise::Declined,
                (Some(Question::Rob), _) if is_first_word => said.claim = Claim::DidNotRob,
                (Some(Question::Bid { .. } | Question::Call), _) if is_first_word => {
                    said.claim = Claim::Passed;
                }
                _ => {}
            }
        }
        said
    }
}
