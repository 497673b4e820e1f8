//! Ways to split a hand into plays. [`Bot::split`](crate::Bot::split) gives a bot's own.
//!
//! ```
//! # use doudizhu_api as doudizhu;
//! use doudizhu::{Rules, split};
//!
//! let (hand, rules) = ("3456778899TTJQKKA".parse()?, Rules::default());
//! assert_eq!(split::classic(hand, &rules).len(), 9);
//! assert_eq!(split::fewest(hand, &rules).len(), 3);
//! # Ok::<(), doudizhu::CardsError>(())
//! ```

use rules::{Hand, Play, Rules, split};

/// The greedy split: bombs, planes, pair chains, straights, then the rest. Wings stay apart.
///
/// Where the rules ban a bare triple or plane, it is still a group, to be played with wings.
pub fn classic(hand: Hand, rules: &Rules) -> Vec<Play> {
    split::classic(hand, &split::CLASSIC_STAGES, rules)
}

/// The fewest plays that use up the hand.
pub fn fewest(hand: Hand, rules: &Rules) -> Vec<Play> {
    split::fewest(hand, rules)
}
