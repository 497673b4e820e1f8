//! Everything before the first lead: who is landlord, and what is at stake.

use super::action::HIGHEST_BID;
use super::{Action, Bidding, Doubling, Question, Rules, Seat};
use serde::Serialize;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Stakes {
    pub base: u8,
    pub robs: u8,
    /// The farmers who doubled.
    pub doubled: Vec<Seat>,
    pub redoubled: bool,
    pub open: bool,
}

#[derive(Clone, Debug, PartialEq)]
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
    spoken: usize,
    no_redeal: bool,
}

impl Auction {
    pub fn new(rules: &Rules, first_bidder: Seat, no_redeal: bool) -> Auction {
        let question = match rules.bidding {
            Bidding::Points => Question::Bid { above: 0 },
            Bidding::CallAndRob => Question::Call,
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

    /// For a round that starts with its landlord known.
    pub fn skipped(rules: &Rules, landlord: Seat) -> Auction {
        let mut auction = Auction::new(rules, landlord, true);
        auction.asking = None;
        auction.candidate = Some(landlord);
        auction.settled = true;
        auction.kitty_shown = true;
        auction.stakes.base = 1;
        auction
    }

    pub fn landlord(&self) -> Option<Seat> {
        self.candidate.filter(|_| self.settled)
    }

    /// Applies one of the current question's answers.
    pub fn answer(&mut self, rules: &Rules, action: Action) {
        let Some((seat, question)) = self.asking else {
            return;
        };
        self.note(seat, action);
        self.spoken += 1;
        let next = seat.next(rules.seats());
        self.asking = match question {
            Question::Bid { .. } | Question::Call | Question::Rob => self
                .next_bidder(rules, next, question)
                .or_else(|| self.settle(rules)),
            Question::Double if Some(next) != self.candidate => Some((next, Question::Double)),
            Question::Double if !self.stakes.doubled.is_empty() => Some((next, Question::Redouble)),
            Question::Double | Question::Redouble => self.after_doubling(rules),
            Question::Open => None,
        };
    }

    fn note(&mut self, seat: Seat, action: Action) {
        match action {
            Action::Bid(points) => {
                self.stakes.base = points;
                self.candidate = Some(seat);
            }
            Action::Call => {
                self.stakes.base = 1;
                self.candidate = Some(seat);
                self.caller = Some(seat);
            }
            Action::Rob => {
                self.stakes.robs += 1;
                self.candidate = Some(seat);
            }
            Action::Double => self.stakes.doubled.push(seat),
            Action::Redouble => self.stakes.redoubled = true,
            Action::Open => self.stakes.open = true,
            Action::Pass | Action::Play(_) => {}
        }
    }

    fn next_bidder(&self, rules: &Rules, next: Seat, asked: Question) -> Option<(Seat, Question)> {
        let all_have_spoken = self.spoken >= rules.seats();
        match (asked, self.caller) {
            (Question::Bid { .. }, _) => {
                let above = self.stakes.base;
                (!all_have_spoken && above < HIGHEST_BID).then_some((next, Question::Bid { above }))
            }
            (_, None) => (!all_have_spoken).then_some((next, Question::Call)),
            (_, Some(_)) if !all_have_spoken => Some((next, Question::Rob)),
            (_, Some(caller)) => {
                let may_rob_back = self.spoken == rules.seats() && self.stakes.robs > 0;
                may_rob_back.then_some((caller, Question::Rob))
            }
        }
    }

    fn settle(&mut self, rules: &Rules) -> Option<(Seat, Question)> {
        if self.candidate.is_none() && self.no_redeal {
            self.stakes.base = 1;
            self.candidate = Some(self.first_bidder);
        }
        let landlord = self.candidate?;
        self.settled = true;
        if rules.doubling == Doubling::Off {
            return self.after_doubling(rules);
        }
        self.kitty_shown = rules.doubling == Doubling::AfterKitty;
        Some((landlord.next(rules.seats()), Question::Double))
    }

    fn after_doubling(&mut self, rules: &Rules) -> Option<(Seat, Question)> {
        self.kitty_shown = true;
        let landlord = self.candidate?;
        rules.open_hand.then_some((landlord, Question::Open))
    }
}
