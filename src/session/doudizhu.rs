//! Dou Dizhu as the game of a match.

use super::game::Game;
use super::{Match, Refusal, SheetLine};
use crate::bots::Agent;
use crate::cancel::Cancel;
use crate::rules::{
    Action, CardSet, DealSeries, Event, Illegal, Observation, Rng, Round, Rules, Seat, Start, Step,
};

/// An action, with the very cards that it puts down if the player cares which suits go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub action: Action,
    pub cards: Option<CardSet>,
}

impl From<Action> for Choice {
    fn from(action: Action) -> Choice {
        Choice {
            action,
            cards: None,
        }
    }
}

impl From<Step> for Choice {
    fn from(step: Step) -> Choice {
        Choice {
            action: step.action,
            cards: Some(step.cards),
        }
    }
}

impl Match<Round> {
    /// As [`Match::next_round`], with these seats face up if the rules have an open start.
    /// It is one step, so that nobody chooses after seeing their cards.
    pub fn next_round_face_up(&mut self, seats: &[Seat], rng: &mut Rng) -> Result<(), Refusal> {
        self.next_round(rng)?;
        let rules = *self.round.rules();
        if let Some(deal) = self.round.deal().cloned() {
            self.round = Round::new(rules, Start::Deal(deal.opened_by(seats, &rules)));
        }
        Ok(())
    }
}

impl Game for Round {
    type Rules = Rules;
    type Series = DealSeries;
    type Action = Choice;
    type Event = Event;
    type Observation = Observation;
    type Bot = Agent;

    fn rules(&self) -> Rules {
        self.rules().before_the_draw()
    }

    fn seats(&self) -> usize {
        self.rules().seats()
    }

    fn asked(&self) -> Vec<Seat> {
        self.asked()
    }

    fn actions_taken(&self) -> usize {
        self.steps().len()
    }

    fn apply(&mut self, seat: Seat, choice: Choice) -> Result<(), Illegal> {
        match choice.cards {
            Some(cards) => self.apply_cards(seat, choice.action, cards)?,
            None => self.apply(seat, choice.action)?,
        };
        Ok(())
    }

    fn events(&self) -> &[Event] {
        self.events()
    }

    fn is_told(event: &Event, listener: Seat) -> bool {
        match *event {
            Event::Dealt { seat, .. } => seat == listener,
            _ => true,
        }
    }

    fn observe(&self, seat: Seat) -> Observation {
        self.observe(seat)
    }

    fn observe_all(&self, seat: Seat) -> Observation {
        self.observe_all(seat)
    }

    fn points(&self) -> Option<Vec<i64>> {
        self.outcome().map(|outcome| outcome.points.clone())
    }

    fn sheet_line(&self, _: Seat) -> Option<SheetLine> {
        Some(SheetLine {
            points: self.points()?,
            landlord: self.landlord(),
            hands: Vec::new(),
        })
    }

    fn suits(&self, rules: &Rules) -> bool {
        rules.seats() == self.rules().seats()
    }

    fn next(&self, series: &mut DealSeries, rules: Rules, rng: &mut Rng) -> Round {
        series.move_on(self.outcome().is_none(), rules.seats());
        // A deal that was thrown in does not take back the choice to play face up.
        let thrown_in = self.deal().filter(|_| self.outcome().is_none());
        let face_up = thrown_in.map_or(&[][..], |deal| &deal.face_up);
        Round::new(
            rules,
            Start::Deal(series.deal(&rules, rng).opened_by(face_up, &rules)),
        )
    }

    fn choose(bot: &Agent, observation: &Observation, rng: &mut Rng) -> Option<Choice> {
        let decision = bot.think(observation, None, rng, &Cancel::NEVER).ok()??;
        Some(decision.action.into())
    }
}
