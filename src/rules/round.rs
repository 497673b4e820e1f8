//! One round from the deal to the score. It is the only game state: everything else submits actions to it.

use super::auction::Auction;
use super::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Declines whatever was asked, or passes in the card play.
    Pass,
    Bid(u8),
    Call,
    Rob,
    Double,
    Redouble,
    Open,
    Play(Play),
}

impl From<Turn> for Action {
    fn from(turn: Turn) -> Action {
        turn.map_or(Action::Pass, Action::Play)
    }
}

impl Action {
    pub fn play(self) -> Turn {
        if let Action::Play(play) = self {
            Some(play)
        } else {
            None
        }
    }
}

/// An action as it happened.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    pub seat: Seat,
    /// What the seat was asked; `None` in the card play.
    pub question: Option<Question>,
    pub action: Action,
    pub cards: CardSet,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Acted(Step),
    AllPassed,
    LandlordChosen(Seat),
    KittyShown,
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Asking(Question),
    Playing,
    AllPassed,
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Illegal {
    #[error("the round is over")]
    RoundOver,
    #[error("it is another seat's turn")]
    OutOfTurn,
    #[error("that is not one of the choices now")]
    NotAChoice,
    #[error("the leader may not pass")]
    MustLead,
    #[error("the seat does not hold those cards")]
    NotHeld,
    #[error(transparent)]
    NotAPlay(NotAPlay),
    #[error("it does not beat {0}")]
    DoesNotBeat(Play),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Round {
    rules: Rules,
    start: Start,
    hands: BySeat<CardSet>,
    auction: Auction,
    position: Option<Position>,
    history: Vec<Turn>,
    steps: Vec<Step>,
    outcome: Option<Outcome>,
}

impl Round {
    /// `start` must be a whole deal or a checked endgame.
    pub fn new(rules: Rules, start: Start) -> Round {
        let (hands, auction, position) = match start {
            Start::Deal(deal) => (
                deal.hands,
                Auction::new(&rules, deal.first_bidder, deal.no_redeal),
                None,
            ),
            Start::Endgame { endgame, player } => {
                let landlord = Seat::ALL[(3 - player.index()) % 3];
                let hands =
                    deal::with_suits(Seat::ALL.map(|seat| endgame.hands[seat.role(landlord)]));
                (
                    BySeat(hands),
                    Auction::skipped(&rules, landlord),
                    Some(endgame.position()),
                )
            }
        };
        Round {
            rules,
            start,
            hands,
            auction,
            position,
            history: Vec::new(),
            steps: Vec::new(),
            outcome: None,
        }
    }

    /// The round as it stood after its first `count` steps.
    pub fn rewound(&self, count: usize) -> Round {
        self.replayed(self.start, count)
    }

    /// The same, as a fixed deal: to be played on from there, it must not be thrown in.
    pub fn branched(&self, count: usize) -> Round {
        self.replayed(
            self.deal().map_or(self.start, |&deal| {
                Start::Deal(Deal {
                    no_redeal: true,
                    ..deal
                })
            }),
            count,
        )
    }

    fn replayed(&self, start: Start, count: usize) -> Round {
        let mut round = Round::new(self.rules, start);
        for &step in self.steps.iter().take(count) {
            round.perform(step);
        }
        round
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn start(&self) -> &Start {
        &self.start
    }

    pub fn deal(&self) -> Option<&Deal> {
        if let Start::Deal(deal) = &self.start {
            Some(deal)
        } else {
            None
        }
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn cards(&self, seat: Seat) -> CardSet {
        self.hands[seat]
    }

    /// False for the empty seat of a two-handed endgame.
    pub fn is_taken(&self, seat: Seat) -> bool {
        !self.hands[seat].is_empty() || self.steps.iter().any(|step| step.seat == seat)
    }

    pub fn stakes(&self) -> &Stakes {
        &self.auction.stakes
    }

    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// All three hands, once the card play has begun. Not for bots.
    pub fn position(&self) -> Option<&Position> {
        self.position.as_ref()
    }

    pub fn landlord(&self) -> Option<Seat> {
        self.auction.candidate.filter(|_| self.auction.settled)
    }

    pub fn role(&self, seat: Seat) -> Option<Role> {
        self.landlord().map(|landlord| seat.role(landlord))
    }

    /// The kitty, once it has been shown.
    pub fn shown_kitty(&self) -> Option<CardSet> {
        self.deal()
            .filter(|_| self.auction.kitty_shown)
            .map(|deal| deal.kitty)
    }

    pub fn phase(&self) -> Phase {
        match self.auction.asking {
            Some((_, question)) => Phase::Asking(question),
            None if self.outcome.is_some() => Phase::Over,
            None if self.position.is_some() => Phase::Playing,
            None => Phase::AllPassed,
        }
    }

    pub fn turn(&self) -> Option<Seat> {
        match self.phase() {
            Phase::Asking(_) => self.auction.asking.map(|(seat, _)| seat),
            Phase::Playing => Some(self.position?.public.turn.seat(self.landlord()?)),
            Phase::AllPassed | Phase::Over => None,
        }
    }

    /// What the seat to act is asked; `None` in the card play.
    pub fn question(&self) -> Option<Question> {
        self.auction.asking.map(|(_, question)| question)
    }

    pub fn to_beat(&self) -> Option<Play> {
        self.position?.public.play_to_beat()
    }

    /// Whether the seat to play has nothing that wins.
    pub fn must_pass(&self) -> bool {
        matches!(self.view(), Some(View::Play(view)) if view.legal_plays().is_empty())
    }

    /// The card counter: what is neither played nor in this seat's hand. A hidden kitty counts as unseen.
    pub fn unseen_by(&self, seat: Seat) -> Hand {
        let gone = self.position.map_or(Hand::EMPTY, |position| {
            position.public.played.0.into_iter().sum()
        });
        Hand::DECK - gone - self.hands[seat].hand()
    }

    /// What the base stake is multiplied by so far: for a farmer their own figure, for the landlord the larger.
    pub fn multiplier(&self, seat: Seat) -> i64 {
        let farmers = if self.landlord() == Some(seat) {
            [seat.next(), seat.previous()]
        } else {
            [seat; 2]
        };
        farmers
            .map(|farmer| self.farmer_multiplier(farmer))
            .into_iter()
            .max()
            .unwrap_or(1)
    }

    /// What this seat would win if its side went out now with no further bomb or spring.
    pub fn at_stake(&self, seat: Seat) -> i64 {
        let stake =
            |farmer: Seat| i64::from(self.stakes().base.max(1)) * self.farmer_multiplier(farmer);
        if self.landlord() == Some(seat) {
            stake(seat.next()) + stake(seat.previous())
        } else {
            stake(seat)
        }
    }

    fn farmer_multiplier(&self, farmer: Seat) -> i64 {
        let spring = self.outcome.as_ref().and_then(|outcome| outcome.spring);
        let shared = score::factors(&self.rules, self.stakes(), &self.history, spring)
            .iter()
            .map(|term| term.2)
            .product();
        score::farmer_multiplier(&self.rules, self.stakes(), shared, farmer)
    }

    /// The view of the seat to act.
    pub fn view(&self) -> Option<View<'_>> {
        let seat = self.turn()?;
        Some(match (self.phase(), &self.position) {
            (Phase::Asking(question), _) => View::Stake(StakeView {
                rules: &self.rules,
                hand: self.hands[seat].hand(),
                question,
                role: self.auction.candidate.map(|candidate| seat.role(candidate)),
                kitty: self.shown_kitty().map(CardSet::hand),
            }),
            (_, position) => {
                let position = position.as_ref()?;
                let history = if self.deal().is_some() {
                    &self.history[..]
                } else {
                    &[]
                };
                let open_hand = self.stakes().open.then(|| position.hands[Role::Landlord]);
                View::Play(SeatView {
                    open_hand,
                    ..position.view(&self.rules, history)
                })
            }
        })
    }

    /// Applies an action, choosing which suits to give up for a play.
    pub fn apply(&mut self, seat: Seat, action: Action) -> Result<Vec<Event>, Illegal> {
        let cards = self.hands[seat].pick(action.play().map_or(Hand::EMPTY, Play::cards));
        self.apply_cards(seat, action, cards)
    }

    /// Applies an action that puts down exactly `cards`.
    pub fn apply_cards(
        &mut self,
        seat: Seat,
        action: Action,
        cards: CardSet,
    ) -> Result<Vec<Event>, Illegal> {
        if self.turn().ok_or(Illegal::RoundOver)? != seat {
            return Err(Illegal::OutOfTurn);
        }
        let question = self.question();
        match (question, action) {
            (Some(question), _) if question.answers().contains(&action) => {}
            (None, Action::Pass | Action::Play(_)) => {
                check_turn(
                    action.play(),
                    self.hands[seat].hand(),
                    self.to_beat(),
                    &self.rules,
                )?;
            }
            _ => return Err(Illegal::NotAChoice),
        }
        if !(cards - self.hands[seat]).is_empty()
            || cards.hand() != action.play().map_or(Hand::EMPTY, Play::cards)
        {
            return Err(Illegal::NotHeld);
        }
        Ok(self.perform(Step {
            seat,
            question,
            action,
            cards,
        }))
    }

    fn perform(&mut self, step: Step) -> Vec<Event> {
        self.steps.push(step);
        let mut events = vec![Event::Acted(step)];
        if step.question.is_some() {
            self.answer(step.action, &mut events);
        } else if let (Some(landlord), Some(position)) = (self.landlord(), &mut self.position) {
            self.hands[step.seat] = self.hands[step.seat] - step.cards;
            self.history.push(step.action.play());
            if position.advance(step.action.play()).is_some() {
                let from_deal = self.deal().is_some();
                self.outcome = Some(Outcome::new(
                    &self.rules,
                    self.stakes(),
                    landlord,
                    step.seat,
                    &self.history,
                    from_deal,
                ));
                events.push(Event::Over);
            }
        }
        events
    }

    fn answer(&mut self, action: Action, events: &mut Vec<Event>) {
        let before = self.auction;
        self.auction.answer(&self.rules, action);
        let (Some(landlord), Some(&deal)) = (self.landlord(), self.deal()) else {
            return events.extend(self.auction.asking.is_none().then_some(Event::AllPassed));
        };
        if !before.settled {
            events.push(Event::LandlordChosen(landlord));
        }
        if self.auction.kitty_shown && !before.kitty_shown {
            self.hands[landlord] = self.hands[landlord] | deal.kitty;
            events.push(Event::KittyShown);
        }
        if self.auction.asking.is_none() {
            self.position = Some(deal.position(landlord));
        }
    }
}

fn check_turn(turn: Turn, hand: Hand, to_beat: Option<Play>, rules: &Rules) -> Result<(), Illegal> {
    let Some(play) = turn else {
        return to_beat.map(|_| ()).ok_or(Illegal::MustLead);
    };
    if !hand.holds(play.cards()) {
        return Err(Illegal::NotHeld);
    }
    let playable = selection::playable(play.cards(), to_beat, rules)?;
    if playable.contains(&play) {
        Ok(())
    } else {
        Err(to_beat.map_or(Illegal::NotAChoice, Illegal::DoesNotBeat))
    }
}
