//! A match of either game, without a window: its rounds, its totals, who plays each seat, and what
//! they may do. Actions go in through [`Match::submit`], and each seat gets back only what it may
//! know.

mod aids;
mod doudizhu;
mod game;
mod player;
mod replay;
mod sheet;
mod table;
#[cfg(test)]
mod tests;
mod zjh;

pub use aids::{Allowed, OpenHands};
pub use doudizhu::Choice;
pub use game::Game;
pub use player::{Controller, PERSON, Player};
pub use replay::Replay;
pub use sheet::{Sheet, SheetLine};
pub use table::{Match, Refusal, Standing, TurnId};
