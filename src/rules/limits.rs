//! Which settings of the rules can be played with.

use super::{Kind, Multipliers, Rules, Shortest, Shuffle};
use std::ops::RangeInclusive;

/// A setting that cannot be played with: the name of its field, and what is wrong with it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("`{field}` {problem}")]
pub struct BadSetting {
    pub field: &'static str,
    pub problem: String,
    /// Its least and greatest value, if it is out of range.
    pub range: Option<[String; 2]>,
}

impl BadSetting {
    pub fn unless_within<T: PartialOrd + std::fmt::Display>(
        field: &'static str,
        value: T,
        range: RangeInclusive<T>,
    ) -> Result<(), BadSetting> {
        let problem = || {
            format!(
                "is {value}, but must be from {} to {}",
                range.start(),
                range.end()
            )
        };
        if range.contains(&value) {
            Ok(())
        } else {
            Err(BadSetting {
                field,
                problem: problem(),
                range: Some([range.start(), range.end()].map(T::to_string)),
            })
        }
    }
}

impl Rules {
    #[doc(hidden)]
    pub fn check(&self) -> Result<(), BadSetting> {
        if !self.allows(Kind::Single) {
            let problem = "may not hold Single: a leader with one card could not play, and the round would never end";
            return Err(BadSetting {
                field: "banned",
                problem: problem.into(),
                range: None,
            });
        }
        BadSetting::unless_within("straight", self.shortest.straight, Shortest::STRAIGHT)?;
        BadSetting::unless_within("pair_chain", self.shortest.pair_chain, Shortest::PAIR_CHAIN)?;
        BadSetting::unless_within("plane", self.shortest.plane, Shortest::PLANE)?;
        let Multipliers {
            bomb,
            soft_bomb,
            pure_bomb,
            two_player_stakes,
            rocket,
            spring,
            rob,
            double,
            open_hand,
            super_double,
            open_start,
            kitty_pair,
            kitty_run,
            kitty_rocket,
            cap: _,
        } = self.multipliers;
        let factors = [
            ("bomb", bomb),
            ("soft_bomb", soft_bomb),
            ("pure_bomb", pure_bomb),
            ("rocket", rocket),
            ("spring", spring),
            ("rob", rob),
            ("double", double),
            ("multipliers.open_hand", open_hand),
            ("multipliers.super_double", super_double),
            ("multipliers.open_start", open_start),
            ("kitty_pair", kitty_pair),
            ("kitty_run", kitty_run),
            ("kitty_rocket", kitty_rocket),
        ];
        let stakes = two_player_stakes.map(|stake| ("two_player_stakes", stake));
        for (field, factor) in factors.into_iter().chain(stakes) {
            BadSetting::unless_within(field, factor, Multipliers::RANGE)?;
        }
        if let Shuffle::Clumped { swaps, packet } = self.deal {
            BadSetting::unless_within("swaps", swaps, 0..=1000)?;
            BadSetting::unless_within("packet", packet, 1..=self.hand_size() as u8)?;
        }
        Ok(())
    }
}
