//! A match of Dou Dizhu, as the library offers it.

use crate::bots::Bot;
use crate::rules::{
    Action, DealSeries, Event, Observation, Rng, Round, Rules, Seat, Start, seeded_rng,
};
use crate::session::{self, Controller, Player, Refusal, TurnId};

/// Round after round of Dou Dizhu at one table.
///
/// Every seat is the caller's until a built-in bot is seated in it.
///
/// ```
/// use doudizhu::{Bot, Level, Match, Rules, Seat};
///
/// let mut table = Match::new(Rules::default(), 1);
/// for seat in Seat::all(3) {
///     table.seat_bot(seat, Bot::new(Level::Classic))?;
/// }
/// for _ in 0..10 {
///     table.run_bots()?;
///     table.next_round()?;
/// }
/// assert_eq!(table.totals().iter().sum::<i64>(), 0);
/// # Ok::<(), doudizhu::Refusal>(())
/// ```
#[derive(Clone)]
pub struct Match {
    table: session::Match<Round>,
    /// Apart from the bots' generator, so that the deals do not depend on who plays.
    deals: Rng,
    bots: Rng,
}

impl Match {
    /// Deals the first round, in which seat 0 bids first. A seed always gives the same cards.
    pub fn new(rules: Rules, seed: u64) -> Match {
        let (rules, mut deals) = (rules.before_the_draw(), seeded_rng(seed, 0));
        let deal = DealSeries::default().deal(&rules, &mut deals);
        let round = Round::new(rules, Start::Deal(deal));
        Match {
            table: session::Match::new(round, |_| Player::person(), seed),
            deals,
            bots: seeded_rng(seed, 1),
        }
    }

    /// Has [`run_bots`](Self::run_bots) play this seat from now on.
    pub fn seat_bot(&mut self, seat: Seat, bot: Bot) -> Result<(), Refusal> {
        self.table.control(seat, Controller::Bot(bot.into()))
    }

    /// The seats that may act now; none once the round has ended.
    pub fn asked(&self) -> Vec<Seat> {
        self.table.asked()
    }

    /// The turn that an action would answer now.
    pub fn turn(&self) -> TurnId {
        self.table.turn()
    }

    /// What this seat may know now.
    pub fn observe(&self, seat: Seat) -> Result<Observation, Refusal> {
        self.table.observe(seat)
    }

    /// All that this seat has been told in the present round.
    pub fn events(&self, seat: Seat) -> Result<Vec<Event>, Refusal> {
        self.table.events(seat)
    }

    /// Takes an action, and returns what that seat is told of its consequences.
    pub fn submit(
        &mut self,
        seat: Seat,
        turn: TurnId,
        action: Action,
    ) -> Result<Vec<Event>, Refusal> {
        self.table.submit(seat, turn, action)
    }

    /// Lets the seated bots act until only the caller's seats are asked, or the round ends.
    pub fn run_bots(&mut self) -> Result<(), Refusal> {
        self.table.run_bots(&mut self.bots)
    }

    /// Each seat's running score, the present round included once it is over.
    pub fn totals(&self) -> Vec<i64> {
        self.table.totals()
    }

    /// Deals again, after a result or when everybody has passed.
    pub fn next_round(&mut self) -> Result<(), Refusal> {
        self.table.next_round(&mut self.deals)
    }
}
