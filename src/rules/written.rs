//! A play as it is typed: `CARDS`, or with wilds `SPENT=SHOWN`, as in `56789=6789T`.

use super::{CardsError, Hand, NotAPlay, Play, Rules, classify, readings};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WrittenPlay {
    pub spent: Hand,
    pub shown: Option<Hand>,
}

impl WrittenPlay {
    /// What it can mean, the likeliest first; never empty. Only house rules for wings give several.
    pub fn readings(self, rules: &Rules) -> Result<Vec<Play>, NotAPlay> {
        classify(self.spent, rules)?;
        let all = readings(self.spent, rules);
        let shown = self.shown.unwrap_or(self.spent);
        let naturals = rules.naturals(self.spent);
        let meant = readings(shown, &rules.before_the_draw());
        let is_meant = |play: &Play| {
            shown.holds(naturals)
                && meant
                    .iter()
                    .any(|plain| plain.same_shape(*play) && plain.rank() == play.rank())
        };
        let matching: Vec<Play> = all.iter().copied().filter(is_meant).collect();
        match (matching.is_empty(), self.shown) {
            (false, _) => Ok(matching),
            (true, Some(shown)) => Err(NotAPlay::CannotStandFor(shown)),
            (true, None) if all.len() == 1 => Ok(all),
            (true, None) => Err(NotAPlay::SeveralReadings(all[0])),
        }
    }
}

impl From<Hand> for WrittenPlay {
    fn from(spent: Hand) -> WrittenPlay {
        WrittenPlay { spent, shown: None }
    }
}

impl From<Play> for WrittenPlay {
    fn from(play: Play) -> WrittenPlay {
        WrittenPlay {
            spent: play.cards(),
            shown: Some(play.shown()).filter(|&shown| shown != play.cards()),
        }
    }
}

impl std::str::FromStr for WrittenPlay {
    type Err = CardsError;

    fn from_str(text: &str) -> Result<WrittenPlay, CardsError> {
        let Some((spent, shown)) = text.split_once(['=', '＝']) else {
            return text.parse::<Hand>().map(WrittenPlay::from);
        };
        // Blanks in place of the first half keep an error's place true of the whole text.
        let in_place = " ".repeat(spent.chars().count() + 1) + shown;
        Ok(WrittenPlay {
            spent: spent.parse()?,
            shown: Some(in_place.parse()?),
        })
    }
}

impl std::fmt::Display for WrittenPlay {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.shown {
            Some(shown) => f.pad(&format!("{}={shown}", self.spent)),
            None => self.spent.fmt(f),
        }
    }
}
