//! A match of Dou Dizhu, as the library offers it.

use bots::Bot;
use rules::{Action, DealSeries, Event, Observation, Rng, Round, Rules, Seat, Start, seeded_rng};
use session::{Move, Player, Refusal, Runner, TurnId};
use support::cancel::Cancel;

/// Round after round of Dou Dizhu at one table.
///
/// Every seat is the caller's until a built-in bot is seated in it.
///
/// ```
/// # use doudizhu_api as doudizhu;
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
    runner: Runner,
    /// For each seat.
    bots: Vec<Option<Bot>>,
    /// Apart from the deals' generator, so that the deals do not depend on who plays.
    rng: Rng,
}

impl Match {
    /// Deals the first round, in which seat 0 bids first. A seed always gives the same cards.
    pub fn new(rules: Rules, seed: u64) -> Match {
        let (rules, mut deals) = (rules.before_the_draw(), seeded_rng(seed, 0));
        let deal = DealSeries::default().deal(&rules, &mut deals);
        let round = Round::new(rules, Start::Deal(deal));
        let game = session::Match::new(round, vec![Player::you(); rules.seats()], 0);
        Match {
            runner: Runner::unattended(game, seed, deals),
            bots: vec![None; rules.seats()],
            rng: seeded_rng(seed, 1),
        }
    }

    fn game(&self) -> &session::Match {
        self.runner.game().expect("it has no lobby")
    }

    fn round_with(&self, seat: Seat) -> Result<&Round, Refusal> {
        let round = self
            .runner
            .round()
            .filter(|_| seat.index() < self.bots.len());
        round.ok_or(Refusal::NoSuchSeat(seat))
    }

    /// Has [`run_bots`](Self::run_bots) play this seat from now on.
    pub fn seat_bot(&mut self, seat: Seat, bot: Bot) -> Result<(), Refusal> {
        if !bot.can_play(self.round_with(seat)?.rules()) {
            return Err(Refusal::BotCannotPlay);
        }
        self.runner.seat_player(seat, Player::bot("built-in"))?;
        self.bots[seat] = Some(bot);
        Ok(())
    }

    /// The seats that may act now; none once the round has ended.
    pub fn asked(&self) -> Vec<Seat> {
        self.game().round.asked()
    }

    /// The turn that an action would answer now.
    pub fn turn(&self) -> TurnId {
        self.game().turn()
    }

    /// What this seat may know now.
    pub fn observe(&self, seat: Seat) -> Result<Observation, Refusal> {
        Ok(self.round_with(seat)?.observe(seat))
    }

    /// All that this seat has been told in the present round.
    pub fn events(&self, seat: Seat) -> Result<Vec<Event>, Refusal> {
        Ok(self.round_with(seat)?.events_for(seat))
    }

    /// Takes an action, and returns what that seat is told of its consequences.
    pub fn submit(
        &mut self,
        seat: Seat,
        turn: TurnId,
        action: Action,
    ) -> Result<Vec<Event>, Refusal> {
        let known = self.events(seat)?.len();
        self.runner.submit(seat, turn, action.into())?;
        Ok(self.events(seat)?.split_off(known))
    }

    /// Lets the seated bots act until only the caller's seats are asked, or the round ends.
    pub fn run_bots(&mut self) -> Result<(), Refusal> {
        self.runner.run_bots(|asked| {
            let decision = self.bots[asked.seat]
                .as_ref()
                .zip(asked.seen.doudizhu())
                .and_then(|(bot, seen)| bot.think(seen, None, &mut self.rng, &Cancel::NEVER));
            Ok(decision.map(|decision| Move::from(decision.action)))
        })
    }

    /// Each seat's running score, the present round included once it is over.
    pub fn totals(&self) -> Vec<i64> {
        self.game().standing_now().totals
    }

    /// Deals again, after a result or when everybody has passed.
    pub fn next_round(&mut self) -> Result<(), Refusal> {
        self.runner.next_round()
    }
}
