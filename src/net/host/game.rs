//! The host's match, of either game.

use crate::bots::{Bot, Level};
use crate::cancel::Cancel;
use crate::content::Content;
use crate::net::messages::{GameRules, Move, Options, Seen};
use crate::net::seen::SeenRound;
use crate::record::{Record, Save, Stored, ZjhSave, notation};
use crate::rules::{DealSeries, Rng, Round, Seat, Start, seeded_rng, zjh};
use crate::session::{Choice, Match, Player, Sheet};
use crate::text::{Document, Fault};
use serde::{Deserialize, Serialize};

pub enum AnyMatch {
    Doudizhu(Box<Match<Round>>),
    ZhaJinHua(Box<Match<zjh::Table>>),
}

#[derive(Serialize, Deserialize)]
pub enum AnySave {
    Doudizhu(Box<Save>),
    ZhaJinHua(Box<ZjhSave>),
}

/// The same expression for either game.
macro_rules! either {
    ($any:expr, $game:ident => $body:expr) => {
        match $any {
            AnyMatch::Doudizhu($game) => $body,
            AnyMatch::ZhaJinHua($game) => $body,
        }
    };
}

/// Every action is submitted from outside, a bot's too. A save wants just one seat to be the person's.
fn player<B>(seat: Seat) -> Player<B> {
    let person = Player::person();
    if seat == Seat::FIRST {
        person
    } else {
        Player {
            id: seat.to_string(),
            ..person
        }
    }
}

/// A decision that can be made on another thread.
pub type Thinking = Box<dyn FnOnce() -> Option<Move> + Send>;

impl AnyMatch {
    pub fn new(options: &Options, face_up: &[Seat], rng: &mut Rng) -> AnyMatch {
        match options.game {
            GameRules::Doudizhu(rules) => {
                let deal = DealSeries::default()
                    .deal(&rules, rng)
                    .opened_by(face_up, &rules);
                AnyMatch::Doudizhu(Box::new(
                    Match::new(Round::new(rules, Start::Deal(deal)), player, 0)
                        .lasting(options.rounds),
                ))
            }
            GameRules::ZhaJinHua { rules, seats } => {
                let hand = zjh::Table::dealt(rules, &vec![0; seats], 0, rng);
                AnyMatch::ZhaJinHua(Box::new(
                    Match::new(hand, player, 0).lasting(options.rounds),
                ))
            }
        }
    }

    pub fn deal_next(&mut self, face_up: &[Seat], rng: &mut Rng) {
        match self {
            AnyMatch::Doudizhu(game) => game.next_round_face_up(face_up, rng).ok(),
            AnyMatch::ZhaJinHua(game) => game.next_round(rng).ok(),
        };
    }

    pub fn save(&self, dealt_at: u64) -> AnySave {
        match self {
            AnyMatch::Doudizhu(game) => AnySave::Doudizhu(Box::new(Save::new(
                String::new(),
                game.standing().clone(),
                Record::of(game, dealt_at),
            ))),
            AnyMatch::ZhaJinHua(game) => {
                AnySave::ZhaJinHua(Box::new(ZjhSave::of(game, String::new())))
            }
        }
    }

    pub fn revived(save: &AnySave, document: &Document) -> Result<AnyMatch, Fault> {
        Ok(match save {
            AnySave::Doudizhu(save) => AnyMatch::Doudizhu(Box::new(
                Match::new(save.revive(document)?, player, 0).resumed(Some(save.standing())),
            )),
            AnySave::ZhaJinHua(save) => AnyMatch::ZhaJinHua(Box::new(
                Match::new(save.revive(document)?, player, 0).resumed(Some(save.standing())),
            )),
        })
    }

    pub fn asked(&self) -> Vec<Seat> {
        either!(self, game => game.asked())
    }

    pub fn sheet(&self) -> Sheet {
        either!(self, game => game.sheet())
    }

    pub fn totals(&self) -> Vec<i64> {
        either!(self, game => game.totals())
    }

    /// The totals and the sheet before this round. The sheet has no cards, since those were one seat's.
    pub fn before_the_round(&self) -> (Vec<i64>, Sheet) {
        let (totals, mut sheet) =
            either!(self, game => (game.standing().totals.clone(), game.standing().sheet.clone()));
        sheet.lines.iter_mut().for_each(|line| line.hands.clear());
        (totals, sheet)
    }

    pub fn is_thrown_in(&self) -> bool {
        matches!(self, AnyMatch::Doudizhu(game) if game.finished_round().is_some_and(|round| round.outcome().is_none()))
    }

    pub fn shows_kitty(&self) -> bool {
        matches!(self, AnyMatch::Doudizhu(game) if game.observe(Seat::FIRST).is_ok_and(|seen| seen.kitty().is_some()))
    }

    pub fn actions_taken_by(&self, seat: Seat) -> usize {
        match self {
            AnyMatch::Doudizhu(game) => game.observe(seat).map_or(0, |seen| {
                seen.steps().iter().filter(|step| step.seat == seat).count()
            }),
            AnyMatch::ZhaJinHua(game) => game.observe(seat).map_or(0, |seen| {
                seen.betting
                    .steps
                    .iter()
                    .filter(|step| step.player == seat.index())
                    .count()
            }),
        }
    }

    pub fn seen_from(&self, seat: Seat) -> Option<Seen> {
        Some(match self {
            AnyMatch::Doudizhu(game) => Seen::Doudizhu(SeenRound::of(&game.observe(seat).ok()?)),
            AnyMatch::ZhaJinHua(game) => Seen::ZhaJinHua(game.observe(seat).ok()?),
        })
    }

    /// `None` if it is refused.
    pub fn submit(&mut self, seat: Seat, action: &Move) -> Option<()> {
        match (self, action) {
            (AnyMatch::Doudizhu(game), Move::Doudizhu(line)) => {
                let (named, action, cards) =
                    notation::read(line, game.observe(seat).ok()?.rules()).ok()?;
                (named == seat).then_some(())?;
                game.submit(
                    seat,
                    game.turn(),
                    Choice {
                        action,
                        cards: Some(cards),
                    },
                )
                .ok()
                .map(drop)
            }
            (AnyMatch::ZhaJinHua(game), &Move::ZhaJinHua(action)) => {
                game.submit(seat, game.turn(), action).ok().map(drop)
            }
            _ => None,
        }
    }

    /// The bot is given that seat's observation and nothing else.
    pub fn thinking(&self, seat: Seat, bot: &str, content: &Content) -> Option<Thinking> {
        let mut rng = seeded_rng(rand::random(), 0);
        Some(match self {
            AnyMatch::Doudizhu(game) => {
                let (seen, agent) = (game.observe(seat).ok()?, content.agent_or_expert(bot));
                Box::new(move || {
                    // An outside program that fails must not hold up the table.
                    let decision = agent
                        .think(&seen, None, &mut rng, &Cancel::NEVER)
                        .ok()
                        .flatten();
                    let action = decision
                        .map(|it| it.action)
                        .or_else(|| Bot::new(Level::Planner).choose(&seen, 0))?;
                    Some(Move::chosen(&seen, action.into()))
                })
            }
            AnyMatch::ZhaJinHua(game) => {
                let (seen, personality) = (
                    game.observe(seat).ok()?,
                    content.zjh_bots.or_default(bot).personality,
                );
                Box::new(move || {
                    Some(Move::ZhaJinHua(
                        personality.decide(&seen.view(seat.index()), &mut rng).0,
                    ))
                })
            }
        })
    }
}
