//! Zha Jin Hua bots. Each sees only a [`TableView`].

mod odds;
#[cfg(test)]
mod tests;

pub use odds::{ALL_HANDS, odds, place_among_all};

use rand::{RngExt, seq::IndexedRandom};
use rules::zjh::{Action, TableView};
use rules::{BadSetting, Rng};
use serde::{Deserialize, Serialize};

/// Each figure is from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Personality {
    /// The chance of staying blind for one more turn, while that is cheap.
    pub stay_blind: f32,
    /// The chance of raising a hand that should fold.
    pub bluff: f32,
    /// How much better than break-even a hand must be to stay in.
    pub caution: f32,
    /// How readily a good hand raises.
    pub aggression: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    StaysBlind,
    TimeToLook,
    OddsTooPoor,
    Bluff,
    WorthACall,
    RaisesForValue,
    SettlesNow,
}

impl Reason {
    pub const ALL: [Reason; 7] = {
        use Reason::*;
        [
            StaysBlind,
            TimeToLook,
            OddsTooPoor,
            Bluff,
            WorthACall,
            RaisesForValue,
            SettlesNow,
        ]
    };

    pub fn name(self) -> &'static str {
        [
            "stays-blind",
            "time-to-look",
            "odds-too-poor",
            "bluff",
            "worth-a-call",
            "raises-for-value",
            "settles-now",
        ][self as usize]
    }
}

impl Personality {
    pub fn check(&self) -> Result<(), BadSetting> {
        let figures = [
            ("stay_blind", self.stay_blind),
            ("bluff", self.bluff),
            ("caution", self.caution),
            ("aggression", self.aggression),
        ];
        figures
            .into_iter()
            .try_for_each(|(field, value)| BadSetting::unless_within(field, value, 0.0..=1.0))
    }

    /// The choice of the player to act.
    pub fn decide(&self, view: &TableView, rng: &mut Rng) -> (Action, Reason) {
        let (betting, odds) = (view.betting, odds(view));
        let actions = betting.actions();
        let raises: Vec<Action> = actions
            .iter()
            .copied()
            .filter(|action| matches!(action, Action::Raise(_)))
            .collect();
        let price = betting.price(view.player, betting.stake) as f32;
        if view.cards.is_none() {
            let threatened = betting
                .steps
                .iter()
                .any(|step| step.seen && step.paid > 0 && betting.players[step.player].playing);
            let cheap =
                !threatened && betting.stake <= 2 * betting.rules.ante && betting.rounds < 3;
            let stays = cheap && rng.random::<f32>() < self.stay_blind;
            return if stays {
                (Action::Call, Reason::StaysBlind)
            } else {
                (Action::Look, Reason::TimeToLook)
            };
        }

        // Reaching the end costs about one call for each rival, and one more while compares are barred.
        let calls = odds.against.len() as f32
            + f32::from(u8::from(
                betting.rounds < betting.rules.compare_after_rounds,
            ));
        let cost = price * (1.0 + calls) / 2.0;
        let break_even = cost / (betting.pot as f32 + 1.5 * cost);
        if odds.overall < break_even * (0.8 + 0.6 * self.caution) {
            let may_bluff =
                odds.against.len() <= 2 && betting.rounds < 3 && rng.random::<f32>() < self.bluff;
            return raises
                .first()
                .filter(|_| may_bluff)
                .map_or((Action::Fold, Reason::OddsTooPoor), |&raise| {
                    (raise, Reason::Bluff)
                });
        }
        let (weakest, chance) = odds
            .against
            .iter()
            .copied()
            .max_by(|a, b| a.1.total_cmp(&b.1))
            .unwrap_or_default();
        let fair_share = 1.0 / (odds.against.len() + 1) as f32;
        let is_ahead =
            odds.overall > fair_share + (1.0 - fair_share) * (0.5 - 0.25 * self.aggression);
        if is_ahead
            && rng.random::<f32>() < self.aggression
            && let Some(&raise) = raises.choose(rng)
        {
            return (raise, Reason::RaisesForValue);
        }
        if !is_ahead
            && (chance > 0.5 || odds.against.len() == 1)
            && actions.contains(&Action::Compare(weakest))
        {
            return (Action::Compare(weakest), Reason::SettlesNow);
        }
        (Action::Call, Reason::WorthACall)
    }
}
