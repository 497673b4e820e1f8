//! A seat's observation of Dou Dizhu as it travels, and the round that a guest rebuilds from it.
//!
//! The guest makes up the cards that it has not seen, and plays the actions through its own rules.
//! So it believes nothing that the rules forbid, and its own seat observes just what it does at the host.

use crate::record::notation;
use crate::rules::{
    Action, Card, CardSet, Deal, Observation, Origin, Question, Rank, Rng, Round, Rules, Seat,
    Start, seeded_rng,
};
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

/// Made-up cards can make a pass illegal, under the rule that strong hands must bid.
const MOST_GUESSES: u64 = 64;
const MOST_ACTIONS: usize = 300;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeenRound {
    pub first_bidder: Seat,
    pub no_redeal: bool,
    pub face_up: Vec<Seat>,
    /// What each seat holds now, where that may be seen.
    pub hands: Vec<Option<CardSet>>,
    pub kitty: Option<CardSet>,
    pub wild: Option<Rank>,

    pub actions: Vec<String>,
    pub asked: Vec<Seat>,
}

impl SeenRound {
    pub fn of(seen: &Observation) -> SeenRound {
        let first_step = seen.steps().first().map(|step| step.seat);
        SeenRound {
            first_bidder: first_step
                .or(seen.asked().first().copied())
                .unwrap_or_default(),
            no_redeal: seen.origin() == Origin::Deal { no_redeal: true },
            face_up: seen.stakes().open_from_the_start.clone(),
            hands: seen.seats().map(|seat| seen.cards_of(seat)).collect(),
            kitty: seen.kitty(),
            wild: seen.wild(),

            actions: seen.steps().iter().map(notation::write).collect(),
            asked: seen.asked().to_vec(),
        }
    }

    /// `None` unless some deal gives just this observation.
    pub fn rebuilt(&self, rules: &Rules, you: Seat) -> Option<Round> {
        if self.hands.len() != rules.seats() || self.actions.len() > MOST_ACTIONS {
            return None;
        }
        let guesses = if rules.house.strong_hands_must_bid {
            MOST_GUESSES
        } else {
            1
        };
        (0..guesses).find_map(|guess| {
            self.played_from(
                self.some_deal(rules, &mut seeded_rng(0, guess))?,
                rules,
                you,
            )
        })
    }

    /// `None` unless this deal gives just this observation.
    pub fn played_from(&self, deal: Deal, rules: &Rules, you: Seat) -> Option<Round> {
        let start = Start::Deal(Deal {
            no_redeal: self.no_redeal,
            face_up: self.face_up.clone(),
            ..deal
        });
        start.check(rules).ok()?;
        let mut round = Round::new(*rules, start);
        for action in &self.actions {
            notation::apply(action, &mut round).ok()?;
        }
        // In free doubling, the others' answers stay secret until the last.
        for seat in round
            .asked()
            .into_iter()
            .filter(|seat| *seat != you && !self.asked.contains(seat))
        {
            round
                .observe(seat)
                .question()
                .filter(|&question| question == Question::Double)?;
            round.apply(seat, Action::Pass).ok()?;
        }
        (SeenRound::of(&round.observe(you)) == *self).then_some(round)
    }

    fn some_deal(&self, rules: &Rules, rng: &mut Rng) -> Option<Deal> {
        let (sizes, kitty) = (rules.sizes(), self.kitty.unwrap_or_default());
        let mut known: Vec<CardSet> = self
            .hands
            .iter()
            .map(|hand| hand.unwrap_or_default())
            .collect();
        for (seat, cards) in self
            .actions
            .iter()
            .filter_map(|line| notation::cards_of(line))
        {
            *known.get_mut(seat.index())? = *known.get(seat.index())? | cards;
        }
        let unknown = sizes.cards() - known.iter().copied().collect() - kitty;
        let mut unknown: Vec<Card> = unknown.iter().collect();
        unknown.shuffle(rng);
        let mut unknown = unknown.into_iter();
        let mut filled = |cards: CardSet, size: usize| {
            cards
                | unknown
                    .by_ref()
                    .take(size.saturating_sub(cards.len()))
                    .collect()
        };
        let deal = Deal {
            hands: known
                .into_iter()
                .map(|cards| filled(cards - kitty, sizes.hand))
                .collect(),
            kitty: filled(kitty, sizes.kitty),
            first_bidder: self.first_bidder,
            no_redeal: false,
            face_up: Vec::new(),
            wild: self.wild,
        };
        Some(deal.under(rules, rng))
    }
}
