//! The match itself: round after round at one table.

use super::aids::{Allowed, OpenHands};
use super::game::Game;
use super::player::{BotTurn, Controller, Player};
use super::sheet::Sheet;
use crate::rules::{Illegal, Rng, Seat, seeded_rng};
use rand::RngExt;

/// Tells one turn of a match from every other, across rounds and take-backs.
///
/// An action is submitted with the turn that it answers, so one that comes late is refused.
///
/// ```
/// use doudizhu::{Action, Match, Refusal, Rules, Seat};
///
/// let mut table = Match::new(Rules::default(), 1);
/// let first = table.turn();
/// table.submit(Seat::new(0), first, Action::Pass)?;
/// assert_eq!(table.submit(Seat::new(1), first, Action::Pass), Err(Refusal::StaleTurn));
/// # Ok::<(), Refusal>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TurnId {
    attempt: u64,
    step: usize,
}

/// Why a match did not do what was asked. Nothing has changed.
///
/// ```
/// use doudizhu::{Match, Refusal, Rules};
///
/// let mut table = Match::new(Rules::default(), 1);
/// assert_eq!(table.next_round(), Err(Refusal::RoundNotOver));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The table has fewer seats.
    #[error("there is no seat {0}")]
    NoSuchSeat(Seat),
    /// The action answers a turn that has gone.
    #[error("that turn has gone")]
    StaleTurn,
    /// The rules of the game forbid the action.
    #[error(transparent)]
    Illegal(#[from] Illegal),
    /// This table does not offer that help, or not now.
    #[error("that is not allowed now")]
    NotAllowed,
    /// The next round has to wait for the end of this one.
    #[error("the round is not over")]
    RoundNotOver,
}

/// Where a match stands between two rounds.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing<Series> {
    /// Each seat's score before the present round.
    pub totals: Vec<i64>,
    pub series: Series,
    pub sheet: Sheet,
}

#[derive(Clone)]
pub struct Match<G: Game> {
    pub(super) round: G,
    /// The rules of the rounds to come.
    rules: G::Rules,
    pub(super) players: Vec<Player<G::Bot>>,
    standing: Standing<G::Series>,
    pub(super) allowed: Allowed,
    /// Seeds the bots for this round.
    seed: u64,
    /// Counts the rounds and take-backs so far.
    attempt: u64,
    /// How many actions the round had when the players took it over. They go back no further.
    pub(super) first_step: usize,
}

impl<G: Game> Match<G> {
    /// Begins with `round` as it stands. `player` says who sits in each of its seats.
    pub fn new(round: G, player: impl FnMut(Seat) -> Player<G::Bot>, seed: u64) -> Self {
        Match {
            rules: round.rules(),
            players: Seat::all(round.seats()).map(player).collect(),
            standing: Standing {
                totals: vec![0; round.seats()],
                series: G::Series::default(),
                sheet: Sheet::default(),
            },
            allowed: Allowed::NOTHING,
            seed,
            attempt: 0,
            first_step: round.actions_taken(),
            round,
        }
    }

    pub fn allowing(self, allowed: Allowed) -> Self {
        Match { allowed, ..self }
    }

    /// With 0, it has no end.
    pub fn lasting(mut self, rounds: u16) -> Self {
        self.standing.sheet.length = rounds;
        self
    }

    /// For a match that was put aside: the round so far is the players' own.
    pub fn resumed(mut self, standing: Option<Standing<G::Series>>) -> Self {
        self.first_step = 0;
        self.standing = standing.unwrap_or(self.standing);
        self
    }

    pub fn seats(&self) -> impl DoubleEndedIterator<Item = Seat> + Clone + use<G> {
        Seat::all(self.players.len())
    }

    pub fn players(&self) -> &[Player<G::Bot>] {
        &self.players
    }

    /// The first seat that a person sits in.
    pub fn person(&self) -> Option<Seat> {
        self.seats().find(|&seat| self.players[seat].is_person())
    }

    /// Hands a seat over, from its next decision on.
    pub fn control(&mut self, seat: Seat, controller: Controller<G::Bot>) -> Result<(), Refusal> {
        self.check_seat(seat)?;
        self.players[seat].controller = controller;
        Ok(())
    }

    /// Puts another player in a seat, from its next decision on.
    pub fn reseat(&mut self, seat: Seat, player: Player<G::Bot>) -> Result<(), Refusal> {
        self.check_seat(seat)?;
        self.players[seat] = player;
        Ok(())
    }

    /// The rules of the rounds to come.
    pub fn rules(&self) -> G::Rules {
        self.rules
    }

    /// The present round keeps its own rules. Returns false, and changes nothing, if the new ones
    /// are for another number of seats.
    pub fn set_rules(&mut self, rules: G::Rules) -> bool {
        let suits = self.round.suits(&rules);
        if suits {
            self.rules = rules;
        }
        suits
    }

    pub fn standing(&self) -> &Standing<G::Series> {
        &self.standing
    }

    /// The running score, the present round included once it is over.
    pub fn totals(&self) -> Vec<i64> {
        let mut totals = self.standing.totals.clone();
        for (total, points) in totals
            .iter_mut()
            .zip(self.round.points().unwrap_or_default())
        {
            *total = total.saturating_add(points);
        }
        totals
    }

    /// With the present round on it once that is over.
    pub fn sheet(&self) -> Sheet {
        let line = self.round.sheet_line(self.person().unwrap_or_default());
        self.standing.sheet.clone().with(line)
    }

    pub fn turn(&self) -> TurnId {
        TurnId {
            attempt: self.attempt,
            step: self.round.actions_taken(),
        }
    }

    pub fn asked(&self) -> Vec<Seat> {
        self.round.asked()
    }

    pub fn has_ended(&self) -> bool {
        self.asked().is_empty()
    }

    pub fn observe(&self, seat: Seat) -> Result<G::Observation, Refusal> {
        self.check_seat(seat)?;
        Ok(match self.allowed.open_hands {
            OpenHands::Always => self.round.observe_all(seat),
            OpenHands::OnRequest | OpenHands::Never => self.round.observe(seat),
        })
    }

    /// What `seat` has been told in this round.
    pub fn events(&self, seat: Seat) -> Result<Vec<G::Event>, Refusal> {
        self.check_seat(seat)?;
        Ok(self.events_since(0, seat))
    }

    fn events_since(&self, first: usize, seat: Seat) -> Vec<G::Event> {
        let events = self.round.events()[first..].iter();
        events
            .filter(|event| G::is_told(event, seat))
            .cloned()
            .collect()
    }

    /// The round with every card in it, once there is nothing left to hide.
    pub fn finished_round(&self) -> Option<&G> {
        self.has_ended().then_some(&self.round)
    }

    /// The round with every card in it. It is for writing to disk, and never for a screen or a bot.
    pub fn secret_round(&self) -> &G {
        &self.round
    }

    /// The one way in. Returns what `seat` is told of the consequences.
    pub fn submit(
        &mut self,
        seat: Seat,
        turn: TurnId,
        action: impl Into<G::Action>,
    ) -> Result<Vec<G::Event>, Refusal> {
        self.check_seat(seat)?;
        if turn != self.turn() {
            return Err(Refusal::StaleTurn);
        }
        let known = self.round.events().len();
        self.round.apply(seat, action.into())?;
        let player = &mut self.players[seat];
        player.assisted |= matches!(player.controller, Controller::AutoPlay(_));
        Ok(self.events_since(known, seat))
    }

    /// The first of the seats asked that a bot decides for.
    pub fn bot_to_act(&self) -> Option<Seat> {
        let is_bot = |&seat: &Seat| self.players[seat].deciding_bot().is_some();
        self.asked().into_iter().find(is_bot)
    }

    pub fn bot_turn(&self) -> Option<BotTurn<G>> {
        let seat = self.bot_to_act()?;
        Some(BotTurn {
            seat,
            turn: self.turn(),
            bot: self.players[seat].deciding_bot()?.clone(),
            observation: self.observe(seat).ok()?,
            rng: seeded_rng(self.seed, self.round.actions_taken() as u64),
        })
    }

    /// Lets the bots act until only people are asked, or the round ends.
    pub fn run_bots(&mut self, rng: &mut Rng) -> Result<(), Refusal> {
        while let Some(asked) = self.bot_turn() {
            let action = G::choose(&asked.bot, &asked.observation, rng);
            self.submit(asked.seat, asked.turn, action.ok_or(Illegal::OutOfTurn)?)?;
        }
        Ok(())
    }

    /// Adds the round to the totals, and deals the next.
    pub fn next_round(&mut self, rng: &mut Rng) -> Result<(), Refusal> {
        if !self.has_ended() {
            return Err(Refusal::RoundNotOver);
        }
        if self.sheet().is_full() {
            return Err(Refusal::NotAllowed);
        }
        self.standing.totals = self.totals();
        self.standing.sheet = self.sheet();
        let round = self.round.next(&mut self.standing.series, self.rules, rng);
        self.replace_round(round, rng.random());
        self.first_step = 0;
        for player in &mut self.players {
            player.assisted = false;
        }
        Ok(())
    }

    /// Goes back to an earlier moment of the round, with fresh luck for the bots.
    pub(super) fn return_to(&mut self, earlier: G) {
        self.replace_round(earlier, self.seed.wrapping_add(1));
    }

    fn replace_round(&mut self, round: G, seed: u64) {
        self.round = round;
        self.seed = seed;
        self.attempt += 1;
    }

    pub(super) fn check_seat(&self, seat: Seat) -> Result<(), Refusal> {
        if seat.index() < self.players.len() {
            Ok(())
        } else {
            Err(Refusal::NoSuchSeat(seat))
        }
    }
}
