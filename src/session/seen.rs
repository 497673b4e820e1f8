//! What one seat, or a watcher, may know of a round of either game.

use super::{Choice, GameRules, Move, SheetLine, WrittenMove};
use rules::{CardSet, Observation, Seat, Step, notation, zjh};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Seen {
    Doudizhu(#[serde(with = "rules::sent")] Box<Observation>),
    ZhaJinHua(zjh::Observation),
}

impl Seen {
    pub fn doudizhu(&self) -> Option<&Observation> {
        match self {
            Seen::Doudizhu(seen) => Some(seen),
            Seen::ZhaJinHua(_) => None,
        }
    }

    pub fn rules(&self) -> GameRules {
        match self {
            Seen::Doudizhu(seen) => GameRules::Doudizhu(seen.rules().before_the_draw()),
            Seen::ZhaJinHua(seen) => GameRules::ZhaJinHua {
                rules: seen.betting.rules,
                seats: seen.hands.len(),
            },
        }
    }

    /// `None` for a watcher.
    pub fn seat(&self) -> Option<Seat> {
        match self {
            Seen::Doudizhu(seen) => seen.own_seat(),
            Seen::ZhaJinHua(seen) => (!seen.is_watcher).then_some(Seat::new(seen.player)),
        }
    }

    pub fn asked(&self) -> Vec<Seat> {
        match self {
            Seen::Doudizhu(seen) => seen.asked().to_vec(),
            Seen::ZhaJinHua(seen) => Vec::from_iter(seen.turn().map(Seat::new)),
        }
    }

    pub fn is_asked(&self) -> bool {
        self.seat().is_some_and(|seat| self.asked().contains(&seat))
    }

    pub fn has_ended(&self) -> bool {
        self.asked().is_empty()
    }

    /// Everything that the observer may do now.
    pub fn legal_moves(&self) -> Vec<Move> {
        match self {
            _ if !self.is_asked() => Vec::new(),
            Seen::Doudizhu(seen) => seen.legal_actions().into_iter().map(Move::from).collect(),
            Seen::ZhaJinHua(seen) => seen
                .betting
                .actions()
                .into_iter()
                .map(Move::ZhaJinHua)
                .collect(),
        }
    }

    /// The round on the score sheet; `None` until the end, and for a deal that was thrown in.
    pub fn sheet_line(&self) -> Option<SheetLine> {
        Some(match self {
            Seen::Doudizhu(seen) => SheetLine {
                points: seen.outcome()?.points().to_vec(),
                landlord: seen.landlord(),
                hands: Vec::new(),
            },
            Seen::ZhaJinHua(seen) => SheetLine {
                points: seen.points()?,
                landlord: None,
                hands: self.known_piles(),
            },
        })
    }

    /// The cards that are known to have been dealt to each seat, and then to the kitty.
    pub fn known_piles(&self) -> Vec<CardSet> {
        match self {
            Seen::Doudizhu(seen) => {
                let piles = |deal: rules::Deal| [deal.hands, vec![deal.kitty]].concat();
                seen.known_deal().map_or(Vec::new(), piles)
            }
            Seen::ZhaJinHua(seen) => seen
                .hands
                .iter()
                .map(|hand| hand.map_or(CardSet::EMPTY, |it| it.set()))
                .collect(),
        }
    }

    pub fn write(&self, chosen: Move) -> Option<WrittenMove> {
        Some(match chosen {
            Move::Doudizhu(choice) => {
                WrittenMove::Doudizhu(notation::write(&step(self.doudizhu()?, choice)))
            }
            Move::ZhaJinHua(action) => WrittenMove::ZhaJinHua(action),
        })
    }

    /// What the observer will see after a move of their own, unless it turns up a card.
    pub fn after(&self, chosen: Move) -> Option<Seen> {
        match (self, chosen) {
            (Seen::Doudizhu(seen), Move::Doudizhu(choice)) => {
                let next = seen.after(choice.action, step(seen, choice).cards)?;
                Some(Seen::Doudizhu(Box::new(next)))
            }
            (Seen::ZhaJinHua(seen), Move::ZhaJinHua(action)) => {
                seen.after(action).map(Seen::ZhaJinHua)
            }
            _ => None,
        }
    }
}

fn step(seen: &Observation, Choice { action, cards }: Choice) -> Step {
    Step {
        seat: seen.seat(),
        question: seen.question(),
        action,
        cards: cards.unwrap_or_else(|| seen.cards_for(seen.seat(), action)),
    }
}
