//! A play as it is typed: `CARDS`, or with wilds `SPENT=SHOWN`, as in `56789=6789T`. A bomb of mixed wilds is `SPENT=*`.

use super::{CardsError, Hand, NotAPlay, Play, Rules, Supply, Tier, classify, narrow, readings};
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WrittenPlay {
    pub spent: Hand,
    pub shown: Option<Shown>,
}

/// What some cards count as.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Shown {
    Cards(Hand),
    MixedBomb,
}

impl WrittenPlay {
    /// Reads it with the decks of these rules.
    pub fn read(text: &str, rules: &Rules) -> Result<WrittenPlay, CardsError> {
        let Some((spent, shown)) = text.split_once(['=', '＝']) else {
            return rules.read_hand(text).map(WrittenPlay::from);
        };
        // Blanks in place of the first half keep an error's place true of the whole text.
        let in_place = " ".repeat(spent.chars().count() + 1) + shown;
        Ok(WrittenPlay {
            spent: rules.read_hand(spent)?,
            shown: Some(in_place.try_into()?),
        })
    }

    /// What it can mean, the likeliest first; never empty. Only some house rules give several.
    pub fn readings(self, rules: &Rules) -> Result<Vec<Play>, NotAPlay> {
        classify(self.spent, rules)?;
        let all = readings(self.spent, rules);
        let is_mixed = |play: &Play| play.tier() == Some(Tier::Mixed);
        let shown = match self.shown {
            None => self.spent,
            Some(Shown::Cards(shown)) => shown,
            Some(Shown::MixedBomb) => {
                let bomb = all.into_iter().find(is_mixed);
                return bomb.map(|bomb| vec![bomb]).ok_or(NotAPlay::NoMixedBomb);
            }
        };
        let naturals = rules.naturals(self.spent);
        let meant = readings(shown, &rules.before_the_draw());
        let is_meant = |play: &Play| {
            shown.holds(naturals)
                && !is_mixed(play)
                && meant
                    .iter()
                    .any(|plain| plain.same_shape(*play) && plain.rank() == play.rank())
        };
        let matching: Vec<Play> = all.iter().copied().filter(is_meant).collect();
        match (matching.is_empty(), self.shown) {
            (false, _) => Ok(matching),
            (true, Some(_)) => Err(NotAPlay::CannotStandFor(shown)),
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
        let shown = match play.tier() {
            Some(Tier::Mixed) => Some(Shown::MixedBomb),
            _ => (play.shown() != play.cards()).then_some(Shown::Cards(play.shown())),
        };
        WrittenPlay {
            spent: play.cards(),
            shown,
        }
    }
}

impl fmt::Display for WrittenPlay {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.shown {
            Some(shown) => f.pad(&format!("{}={}", self.spent, String::from(shown))),
            None => self.spent.fmt(f),
        }
    }
}

impl TryFrom<String> for Shown {
    type Error = CardsError;

    fn try_from(text: String) -> Result<Shown, CardsError> {
        if text.trim().chars().map(narrow).eq(['*']) {
            return Ok(Shown::MixedBomb);
        }
        Supply::SHOWN.read_hand(&text).map(Shown::Cards)
    }
}

impl From<Shown> for String {
    fn from(shown: Shown) -> String {
        match shown {
            Shown::Cards(cards) => cards.to_string(),
            Shown::MixedBomb => "*".into(),
        }
    }
}
