//! Everything before the first lead: who is landlord, and what is at stake.

use super::action::HIGHEST_BID;
use super::{
    Action, Bidding, CardSet, Doubling, Hand, Illegal, Question, Role, Rules, Seat, StakeView,
    Step, Terms,
};
use serde::Serialize;

const MOST_ROBS_OF_TWO: u8 = 3;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Stakes {
    pub base: u8,
    pub robs: u8,
    /// With two players, the farmer is out with this many cards left.
    pub concession: u8,
    pub doubled: Vec<Seat>,
    pub super_doubled: Vec<Seat>,
    pub redoubled: bool,
    /// Whether the landlord turned their hand face up before the first lead.
    pub open: bool,
    /// Who chose before the deal to play face up.
    pub open_from_the_start: Vec<Seat>,
}

impl Stakes {
    /// What this seat's own answer to [`Question::Double`] multiplies by, if it did not pass.
    pub fn doubling(&self, seat: Seat, rules: &Rules) -> Option<(Action, u8)> {
        if self.super_doubled.contains(&seat) {
            Some((Action::SuperDouble, rules.multipliers.super_double))
        } else {
            self.doubled
                .contains(&seat)
                .then_some((Action::Double, rules.multipliers.double))
        }
    }

    pub fn is_face_up(&self, seat: Seat, landlord: Option<Seat>) -> bool {
        self.open && landlord == Some(seat) || self.open_from_the_start.contains(&seat)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Auction {
    /// The first seat that is asked, and what; `None` once the auction is over.
    pub asking: Option<(Seat, Question)>,
    /// The highest bidder so far.
    pub candidate: Option<Seat>,
    pub settled: bool,
    pub kitty_shown: bool,
    pub stakes: Stakes,
    /// Under free doubling, the answers that stay unseen until all have chosen.
    pub sealed: Vec<(Seat, Action)>,
    first_bidder: Seat,
    caller: Option<Seat>,
    spoken: usize,
    passes_in_a_row: usize,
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
            sealed: Vec::new(),
            first_bidder,
            caller: None,
            spoken: 0,
            passes_in_a_row: 0,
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

    fn asks_everybody(&self, rules: &Rules) -> bool {
        rules.house.free_doubling && matches!(self.asking, Some((_, Question::Double)))
    }

    pub fn asks(&self, seat: Seat, rules: &Rules) -> bool {
        if self.asks_everybody(rules) {
            self.sealed.iter().all(|&(chooser, _)| chooser != seat)
        } else {
            self.asking.is_some_and(|(asked, _)| asked == seat)
        }
    }

    fn seal(&mut self, rules: &Rules, seat: Seat, action: Action) {
        self.sealed.push((seat, action));
        if let Some(undecided) = Seat::all(rules.seats()).find(|&other| self.asks(other, rules)) {
            self.asking = Some((undecided, Question::Double));
            return;
        }
        for (chooser, choice) in std::mem::take(&mut self.sealed) {
            self.note(chooser, choice);
        }
        self.asking = self.after_doubling(rules);
    }

    /// Applies one of the current question's answers, from a seat that is asked.
    pub fn answer(&mut self, rules: &Rules, seat: Seat, action: Action) {
        let Some((_, question)) = self.asking else {
            return;
        };
        if self.asks_everybody(rules) {
            return self.seal(rules, seat, action);
        }
        self.passes_in_a_row = if action == Action::Pass {
            self.passes_in_a_row + 1
        } else {
            0
        };
        self.note(seat, action);
        if let (Action::Call | Action::Rob, Some(terms)) =
            (action, rules.terms_of_two(self.stakes.robs))
        {
            (self.stakes.base, self.stakes.concession) = terms;
        }
        self.spoken += 1;
        let next = seat.next(rules.seats());
        let somebody_doubled = self.stakes.doubled.len() + self.stakes.super_doubled.len() > 0;
        self.asking = match question {
            Question::Bid { .. } | Question::Call | Question::Rob => self
                .next_bidder(rules, next, question)
                .or_else(|| self.settle(rules)),
            Question::Double if Some(next) != self.candidate => Some((next, Question::Double)),
            Question::Double if somebody_doubled => Some((next, Question::Redouble)),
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
            Action::SuperDouble => self.stakes.super_doubled.push(seat),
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
                let is_over = if rules.house.bidding_goes_round && above > 0 {
                    self.passes_in_a_row + 1 == rules.seats()
                } else {
                    all_have_spoken
                };
                (!is_over && above < HIGHEST_BID).then_some((next, Question::Bid { above }))
            }
            (_, None) => (!all_have_spoken).then_some((next, Question::Call)),
            (_, Some(caller)) if rules.concedes() => {
                let nobody_declined = caller == self.first_bidder && self.passes_in_a_row == 0;
                (nobody_declined && self.stakes.robs < MOST_ROBS_OF_TWO)
                    .then_some((next, Question::Rob))
            }
            (_, Some(_)) if !all_have_spoken => Some((next, Question::Rob)),
            (_, Some(caller)) => {
                let may_rob_back = self.spoken == rules.seats() && self.stakes.robs > 0;
                may_rob_back.then_some((caller, Question::Rob))
            }
        }
    }

    fn settle(&mut self, rules: &Rules) -> Option<(Seat, Question)> {
        if self.candidate.is_none() {
            let first_seat = rules.house.all_pass_to_first_seat.then_some(Seat::FIRST);
            self.candidate = first_seat.or(self.no_redeal.then_some(self.first_bidder));
            self.stakes.base = self.candidate.is_some().into();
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
        let may_open = rules.open_hand && !self.stakes.open_from_the_start.contains(&landlord);
        may_open.then_some((landlord, Question::Open))
    }
}

/// An auction that is known only by its words, as the engine protocol gives it.
pub struct Talk<'a> {
    rules: &'a Rules,
    auction: Auction,
    steps: Vec<Step>,
}

impl<'a> Talk<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Talk {
            rules,
            auction: Auction::new(rules, Seat::FIRST, true),
            steps: Vec::new(),
        }
    }

    /// Takes the next word, from whichever seat is asked.
    pub fn hear(&mut self, action: Action) -> Result<(), Illegal> {
        let (seat, question) = self.auction.asking.ok_or(Illegal::RoundOver)?;
        if !self.rules.answers(question, Hand::EMPTY).contains(&action) {
            return Err(Illegal::NotAChoice);
        }
        self.auction.answer(self.rules, seat, action);
        if !self.auction.sealed.is_empty() {
            // What all choose at once is told in the order of play.
            self.auction.asking = Some((seat.next(self.rules.seats()), question));
        }
        self.steps.push(Step {
            seat,
            question: Some(question),
            action,
            cards: CardSet::EMPTY,
        });
        Ok(())
    }

    /// While all choose at once, the words so far cannot tell who is asked.
    pub fn turn_to(&mut self, role: Role) {
        if let Some(landlord) = self.auction.landlord()
            && self.auction.asks_everybody(self.rules)
        {
            self.auction.asking = Some((role.seat(landlord, self.rules.seats()), Question::Double));
        }
    }

    /// The view of the seat that is asked next; `None` once the auction is over.
    pub fn view(&self, hand: Hand, kitty: Option<Hand>) -> Option<StakeView<'a>> {
        let (seat, question) = self.auction.asking?;
        let told = &self.steps[..self.steps.len() - self.auction.sealed.len()];
        let view = StakeView {
            kitty: kitty.filter(|_| self.auction.kitty_shown),
            ..StakeView::first(self.rules, hand, question)
        };
        Some(view.after(seat, told, &self.auction.stakes, self.auction.candidate))
    }

    /// How many cards the seat that is asked next holds.
    pub fn cards_held(&self) -> usize {
        let asked = self.auction.asking.map(|(seat, _)| seat);
        let has_kitty = self.auction.kitty_shown && asked == self.auction.landlord();
        self.rules.hand_size() + usize::from(has_kitty) * self.rules.kitty_size()
    }

    /// `None` until the landlord is settled.
    pub fn terms(&self) -> Option<Terms> {
        let (stakes, seats) = (&self.auction.stakes, self.rules.seats());
        Some(Terms::agreed(
            &self.steps,
            stakes,
            self.auction.landlord()?,
            seats,
        ))
    }
}
