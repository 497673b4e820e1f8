//! The library's narrow front to the match, the splits and the solver. What is behind it is free to
//! change.

#![warn(missing_docs)]

mod endgame;
pub mod split;
mod table;

pub use endgame::{Endgame, Solution, SolveError};
pub use table::Match;

pub use bots::{Bot, Level};
pub use rules::{
    Action, Card, CardSet, CardsError, Event, Hand, Illegal, Kind, NotAPlay, Observation, Outcome,
    Phase, Play, Question, Rank, Rules, Seat, Step, Suit,
};
pub use session::{Refusal, TurnId};
