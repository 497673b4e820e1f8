//! Dou Dizhu as the game of a match.

use super::game::Game;
use crate::bots::Bot;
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

impl Game for Round {
    type Rules = Rules;
    type Series = DealSeries;
    type Action = Choice;
    type Event = Event;
    type Observation = Observation;
    type Bot = Bot;

    fn rules(&self) -> Rules {
        *self.rules()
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

    fn next(&self, series: &mut DealSeries, rules: Rules, rng: &mut Rng) -> Round {
        series.move_on(self.outcome().is_none(), rules.seats());
        Round::new(rules, Start::Deal(series.deal(&rules, rng)))
    }

    fn choose(bot: &Bot, observation: &Observation, rng: &mut Rng) -> Option<Choice> {
        let decision = bot.think(observation, None, rng, &Cancel::NEVER)?;
        Some(decision.action.into())
    }
}
