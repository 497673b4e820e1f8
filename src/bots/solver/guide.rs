//! Orders the moves of a large position by the network's values. That costs ten nodes' time, and saves far more.

use super::past_winners::PastWinners;
use crate::net::{Aim, Evaluator, Network, beyond};
use rules::{ByRole, Hand, Play, Position, Public, Role, Rules, Turn};
use std::sync::Arc;

/// A search is guided if it begins with this many cards.
const CARDS_AT_THE_START: usize = 44;
/// With fewer nodes no such position is solved either way, and giving up would only take longer.
const FEWEST_NODES: u64 = 1_000_000;
/// In log odds. Long plays are tried sooner, since they leave less to search.
const WORTH_OF_A_CARD: f32 = 0.1;

pub struct Guide {
    network: Arc<Network>,
    rules: Rules,
    dealt: ByRole<Hand>,
    pub past_winners: PastWinners,
}

fn cards(hands: ByRole<Hand>) -> usize {
    hands.0.iter().map(|hand| hand.len()).sum()
}

impl Guide {
    pub fn of(position: &Position, rules: &Rules, nodes: u64) -> Option<Guide> {
        let is_large = cards(position.hands) >= CARDS_AT_THE_START
            && nodes >= FEWEST_NODES
            && beyond(rules).is_none();
        is_large.then(|| Guide::new(position, rules))
    }

    pub fn new(position: &Position, rules: &Rules) -> Guide {
        Guide {
            network: Network::shipped(rules),
            rules: *rules,
            dealt: position.hands,
            past_winners: PastWinners::default(),
        }
    }

    /// For each turn, a number that is lower the better it looks.
    pub fn costs(
        &self,
        hands: ByRole<Hand>,
        turn: Role,
        table: Option<(Role, Play)>,
        turns: impl Iterator<Item = Turn>,
    ) -> Vec<i32> {
        let rules = &self.rules;
        let gone = rules.table.whole_decks() - self.dealt.0.into_iter().sum();
        let mut public = Public {
            turn,
            table,
            left: ByRole(hands.0.map(|hand| hand.len() as u8)),
            played: ByRole::from_fn(|role| self.dealt[role] - hands[role]),
            ..Public::default()
        };
        public.played[Role::Landlord] += gone;
        public.terms.face_up = ByRole([true; 4]);
        let position = Position { hands, public };
        let mut evaluator = Evaluator::new(&self.network);
        let candidates = evaluator.value_these(&position.view(rules, &[]), Aim::Wins, turns);
        let cost = |candidate: &crate::net::Candidate| {
            let (win, length) = (
                candidate.value.win.clamp(1e-6, 1.0 - 1e-6),
                candidate.turn.map_or(0, |play| play.cards().len()),
            );
            (-1000.0 * ((win / (1.0 - win)).ln() + WORTH_OF_A_CARD * length as f32)) as i32
        };
        candidates.iter().map(cost).collect()
    }
}
