//! Dou Dizhu (斗地主) for people who write bots and tools: cards, rules, splits, a match, the
//! built-in bots and an exact solver.
//!
//! A [`Match`] takes actions and gives each seat an [`Observation`]. Here seat 0 always takes its
//! first legal action, against two built-in bots:
//!
//! ```
//! use doudizhu::{Bot, Level, Match, Rules, Seat};
//!
//! let me = Seat::new(0);
//! let mut table = Match::new(Rules::default(), 7);
//! table.seat_bot(Seat::new(1), Bot::new(Level::Planner))?;
//! table.seat_bot(Seat::new(2), Bot::new(Level::Classic))?;
//! while let Some(&action) = table.observe(me)?.legal_actions().first() {
//!     table.submit(me, table.turn(), action)?;
//!     table.run_bots()?;
//! }
//! assert_eq!(table.totals().iter().sum::<i64>(), 0);
//! # Ok::<(), doudizhu::Refusal>(())
//! ```
//!
//! Turn off the default feature `gui` to build without Bevy. What is exported here keeps working
//! in every later version; enums marked `#[non_exhaustive]` will gain variants, and serialised
//! values will gain fields.

pub use api::*;
