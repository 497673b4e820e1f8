//! Zha Jin Hua as the game of a match. A round of the match is one hand.

use super::game::Game;
use super::sheet::SheetLine;
use crate::bots::zjh::Personality;
use crate::rules::zjh::{Action, Event, Observation, Rules, Table};
use crate::rules::{Illegal, Rng, Seat};

impl SheetLine {
    /// `None` until the hand has ended.
    pub fn of_hand(seen: &Observation) -> Option<SheetLine> {
        let players = seen
            .betting
            .players
            .iter()
            .zip(&seen.ending.as_ref()?.winnings);
        Some(SheetLine {
            points: players
                .map(|(player, &won)| won as i64 - player.staked as i64)
                .collect(),
            landlord: None,
            hands: seen
                .hands
                .iter()
                .map(|hand| hand.iter().flat_map(|it| it.cards()).collect())
                .collect(),
        })
    }
}

impl Game for Table {
    type Rules = Rules;
    /// The stacks and the first player follow from the hand before.
    type Series = ();
    type Action = Action;
    type Event = Event;
    type Observation = Observation;
    type Bot = Personality;

    fn rules(&self) -> Rules {
        self.betting().rules
    }

    fn seats(&self) -> usize {
        self.betting().players.len()
    }

    fn asked(&self) -> Vec<Seat> {
        self.turn().map(Seat::new).into_iter().collect()
    }

    fn actions_taken(&self) -> usize {
        self.betting().steps.len()
    }

    fn apply(&mut self, seat: Seat, action: Action) -> Result<(), Illegal> {
        if self.turn().ok_or(Illegal::RoundOver)? != seat.index() {
            return Err(Illegal::OutOfTurn);
        }
        self.apply(action).map(drop)
    }

    fn events(&self) -> &[Event] {
        self.events()
    }

    fn is_told(event: &Event, listener: Seat) -> bool {
        match *event {
            Event::Shown { to, .. } => to == listener.index(),
            Event::Acted(_) | Event::Over => true,
        }
    }

    fn observe(&self, seat: Seat) -> Observation {
        self.observe(seat.index())
    }

    fn observe_all(&self, seat: Seat) -> Observation {
        self.observe_all(seat.index())
    }

    fn points(&self) -> Option<Vec<i64>> {
        self.sheet_line(Seat::FIRST).map(|line| line.points)
    }

    fn sheet_line(&self, seat: Seat) -> Option<SheetLine> {
        SheetLine::of_hand(&self.observe(seat.index()))
    }

    fn suits(&self, _: &Rules) -> bool {
        true
    }

    fn next(&self, (): &mut (), rules: Rules, rng: &mut Rng) -> Table {
        let stacks: Vec<u64> = self.betting().players.iter().map(|it| it.stack).collect();
        Table::dealt(rules, &stacks, self.deal().first + 1, rng)
    }

    fn choose(bot: &Personality, observation: &Observation, rng: &mut Rng) -> Option<Action> {
        let is_asked = observation.turn() == Some(observation.player);
        is_asked.then(|| bot.decide(&observation.view(observation.player), rng).0)
    }
}
