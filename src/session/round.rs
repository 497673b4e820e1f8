//! One round of either game, with all its hidden cards.

use super::{GameRules, Seen};
use rules::{Action, CardSet, DealSeries, Illegal, Rng, Round, Seat, Start, notation, zjh};
use serde::{Deserialize, Serialize};

/// An action, with the very cards that it puts down if the player cares which suits go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    pub action: Action,
    pub cards: Option<CardSet>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    Doudizhu(Choice),
    ZhaJinHua(zjh::Action),
}

impl From<Action> for Move {
    fn from(action: Action) -> Move {
        Move::Doudizhu(Choice {
            action,
            cards: None,
        })
    }
}

/// A move as it travels. Only the round's rules can tell what a play means.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum WrittenMove {
    /// As a line of a record.
    Doudizhu(String),
    ZhaJinHua(zjh::Action),
}

#[derive(Clone, Debug, PartialEq)]
pub enum AnyRound {
    Doudizhu(Box<Round>),
    ZhaJinHua(Box<zjh::Table>),
}

impl From<Round> for AnyRound {
    fn from(round: Round) -> AnyRound {
        AnyRound::Doudizhu(Box::new(round))
    }
}

impl From<zjh::Table> for AnyRound {
    fn from(hand: zjh::Table) -> AnyRound {
        AnyRound::ZhaJinHua(Box::new(hand))
    }
}

impl AnyRound {
    /// The first round of a match, or the one after `last`. `face_up` counts if the rules have an open start.
    pub fn dealt(
        rules: GameRules,
        last: Option<&AnyRound>,
        series: DealSeries,
        face_up: &[Seat],
        rng: &mut Rng,
    ) -> AnyRound {
        match (rules, last) {
            (GameRules::Doudizhu(rules), _) => {
                // A deal that was thrown in does not take back the choice to play face up.
                let thrown_in = last
                    .filter(|it| it.is_thrown_in())
                    .and_then(|it| it.doudizhu()?.deal());
                let face_up = thrown_in.map_or(face_up, |deal| &deal.face_up);
                let deal = series.deal(&rules, rng).opened_by(face_up, &rules);
                Round::new(rules, Start::Deal(deal)).into()
            }
            (GameRules::ZhaJinHua { rules, .. }, Some(AnyRound::ZhaJinHua(last))) => {
                let stacks: Vec<u64> = last.betting().players.iter().map(|it| it.stack).collect();
                zjh::Table::dealt(rules, &stacks, last.deal().first + 1, rng).into()
            }
            (GameRules::ZhaJinHua { rules, seats }, _) => {
                zjh::Table::dealt(rules, &vec![0; seats], 0, rng).into()
            }
        }
    }

    /// The same fresh round with each pile exchanged for another of its size.
    pub(crate) fn with_piles(self, exchange: impl Fn(CardSet) -> CardSet) -> AnyRound {
        let exchanged = |hands: &[CardSet]| hands.iter().copied().map(&exchange).collect();
        let round = match &self {
            AnyRound::Doudizhu(round) => round.deal().map(|deal| {
                let (hands, kitty) = (exchanged(&deal.hands), exchange(deal.kitty));
                Round::new(
                    *round.rules(),
                    Start::Deal(rules::Deal {
                        hands,
                        kitty,
                        ..deal.clone()
                    }),
                )
                .into()
            }),
            AnyRound::ZhaJinHua(hand) => {
                let deal = zjh::Deal {
                    hands: exchanged(&hand.deal().hands),
                    ..hand.deal().clone()
                };
                zjh::Table::new(hand.betting().rules, deal).map(Into::into)
            }
        };
        round.unwrap_or(self)
    }

    pub fn doudizhu(&self) -> Option<&Round> {
        match self {
            AnyRound::Doudizhu(round) => Some(round),
            AnyRound::ZhaJinHua(_) => None,
        }
    }

    pub fn rules(&self) -> GameRules {
        match self {
            AnyRound::Doudizhu(round) => GameRules::Doudizhu(round.rules().before_the_draw()),
            AnyRound::ZhaJinHua(hand) => GameRules::ZhaJinHua {
                rules: hand.betting().rules,
                seats: hand.betting().players.len(),
            },
        }
    }

    /// The seats that may act now; none once the round has ended.
    pub fn asked(&self) -> Vec<Seat> {
        match self {
            AnyRound::Doudizhu(round) => round.asked(),
            AnyRound::ZhaJinHua(hand) => Vec::from_iter(hand.turn().map(Seat::new)),
        }
    }

    pub fn has_ended(&self) -> bool {
        self.asked().is_empty()
    }

    pub fn is_thrown_in(&self) -> bool {
        self.doudizhu()
            .is_some_and(|round| round.phase() == rules::Phase::AllPassed)
    }

    /// How many actions everybody has been told of.
    pub(crate) fn steps_told(&self) -> usize {
        match self {
            AnyRound::Doudizhu(round) => round.steps_told(),
            AnyRound::ZhaJinHua(hand) => hand.betting().steps.len(),
        }
    }

    /// `None` is a watcher.
    pub fn observe(&self, observer: Option<Seat>, sees_all: bool) -> Seen {
        match self {
            AnyRound::Doudizhu(round) => {
                Seen::Doudizhu(Box::new(round.observe_as(observer, sees_all)))
            }
            AnyRound::ZhaJinHua(hand) => {
                Seen::ZhaJinHua(hand.observe_as(observer.map(Seat::index), sees_all))
            }
        }
    }

    pub(crate) fn read(&self, seat: Seat, written: &WrittenMove) -> Result<Move, Illegal> {
        match (self, written) {
            (AnyRound::Doudizhu(round), WrittenMove::Doudizhu(line)) => {
                match notation::read(line, round.rules()) {
                    Ok((named, action, cards)) if named == seat => Ok(Move::Doudizhu(Choice {
                        action,
                        cards: Some(cards),
                    })),
                    _ => Err(Illegal::NotAChoice),
                }
            }
            (_, &WrittenMove::ZhaJinHua(action)) => Ok(Move::ZhaJinHua(action)),
            (AnyRound::ZhaJinHua(_), WrittenMove::Doudizhu(_)) => Err(Illegal::NotAChoice),
        }
    }

    pub(crate) fn apply(&mut self, seat: Seat, chosen: Move) -> Result<(), Illegal> {
        match (self, chosen) {
            (AnyRound::Doudizhu(round), Move::Doudizhu(Choice { action, cards })) => match cards {
                Some(cards) => round.apply_cards(seat, action, cards).map(drop),
                None => round.apply(seat, action).map(drop),
            },
            (AnyRound::ZhaJinHua(hand), Move::ZhaJinHua(action)) => match hand.turn() {
                Some(player) if player != seat.index() => Err(Illegal::OutOfTurn),
                _ => hand.apply(action).map(drop),
            },
            _ => Err(Illegal::NotAChoice),
        }
    }
}
