//! Everything before the first lead: who is landlord, and what is at stake.

use super::{Action, Bidding, BySeat, Doubling, Rules, Seat};

/// What a seat is being asked. Passing is always an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Bid { above: u8 },
    Call,
    Rob,
    Double,
    Redouble,
    Open,
}

impl Question {
    /// The legal answers, from the pass up to the boldest.
    pub fn answers(self) -> Vec<Action> {
        let mut answers = vec![Action::Pass];
        match self {
            Question::Bid { above } => answers.extend((above + 1..=3).map(Action::Bid)),
            Question::Call => answers.push(Action::Call),
            Question::Rob => answers.push(Action::Rob),
            Question::Double => answers.push(Action::Double),
            Question::Redouble => answers.push(Action::Redouble),
            Question::Open => answers.push(Action::Open),
        }
        answers
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stakes {
    pub base: u8,
    pub robs: u8,
    pub doubled: BySeat<bool>,
    pub redoubled: bool,
    pub open: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Auction {
    /// Whose turn it is and what they are asked; `None` once the auction is over.
    pub asking: Option<(Seat, Question)>,
    /// The highest bidder so far.
    pub candidate: Option<Seat>,
    pub settled: bool,
    pub kitty_shown: bool,
    pub stakes: Stakes,
    first_bidder: Seat,
    caller: Option<Seat>,
    spoken: u8,
    no_redeal: bool,
}

impl Auction {
    pub fn new(rules: &Rules, first_bidder: Seat, no_redeal: bool) -> Auction {
        let question = if rules.bidding == Bidding::Points {
            Question::Bid { above: 0 }
        } else {
            Question::Call
        };
        Auction {
            asking: Some((first_bidder, question)),
            candidate: None,
            settled: false,
            kitty_shown: false,
            stakes: Stakes::default(),
            first_bidder,
            caller: None,
            spoken: 0,
            no_redeal,
        }
    }

    /// For a position that starts with its landlord known.
    pub fn skipped(rules: &Rules, landlord: Seat) -> Auction {
        let stakes = Stakes {
            base: 1,
            ..Stakes::default()
        };
        let fresh = Auction::new(rules, landlord, true);
        Auction {
            asking: None,
            candidate: Some(landlord),
            settled: true,
            kitty_shown: true,
            stakes,
            ..fresh
        }
    }

    /// Applies one of the current question's answers.
    pub fn answer(&mut self, rules: &Rules, action: Action) {
        let Some((seat, question)) = self.asking else {
            return;
        };
        match action {
            Action::Bid(points) => (self.stakes.base, self.candidate) = (points, Some(seat)),
            Action::Call => {
                (self.stakes.base, self.candidate, self.caller) = (1, Some(seat), Some(seat))
            }
            Action::Rob => (self.stakes.robs, self.candidate) = (self.stakes.robs + 1, Some(seat)),
            Action::Double => self.stakes.doubled[seat] = true,
            Action::Redouble => self.stakes.redoubled = true,
            Action::Open => self.stakes.open = true,
            Action::Pass | Action::Play(_) => {}
        }
        self.spoken += 1;
        self.asking = match question {
            Question::Bid { .. } | Question::Call | Question::Rob => self
                .next_bidder(seat, question)
                .or_else(|| self.settle(rules)),
            Question::Double if Some(seat.next()) != self.candidate => {
                Some((seat.next(), Question::Double))
            }
            Question::Double if self.stakes.doubled.0.contains(&true) => {
                Some((seat.next(), Question::Redouble))
            }
            Question::Double | Question::Redouble => self.after_doubling(rules),
            Question::Open => None,
        };
    }

    fn next_bidder(&self, seat: Seat, asked: Question) -> Option<(Seat, Question)> {
        match (asked, self.caller) {
            (Question::Bid { .. }, _) => (self.spoken < 3 && self.stakes.base < 3).then_some((
                seat.next(),
                Question::Bid {
                    above: self.stakes.base,
                },
            )),
            (_, None) => (self.spoken < 3).then_some((seat.next(), Question::Call)),
            (_, Some(_)) if self.spoken < 3 => Some((seat.next(), Question::Rob)),
            (_, Some(caller)) => {
                (self.spoken == 3 && self.stakes.robs > 0).then_some((caller, Question::Rob))
            }
        }
    }

    fn settle(&mut self, rules: &Rules) -> Option<(Seat, Question)> {
        if self.candidate.is_none() && self.no_redeal {
            (self.stakes.base, self.candidate) = (1, Some(self.first_bidder));
        }
        let landlord = self.candidate?;
        self.settled = true;
        if rules.doubling == Doubling::Off {
            return self.after_doubling(rules);
        }
        self.kitty_shown = rules.doubling == Doubling::AfterKitty;
        Some((landlord.next(), Question::Double))
    }

    fn after_doubling(&mut self, rules: &Rules) -> Option<(Seat, Question)> {
        self.kitty_shown = true;
        self.candidate
            .filter(|_| rules.open_hand)
            .map(|landlord| (landlord, Question::Open))
    }
}
