//! The rules as they are written: whole in records and requests, and as changes in a preset's file.

mod changes;
mod kind_entry;

pub use changes::{NONE_IS_NO_VALUE, RulesChanges, given};
pub use kind_entry::KindEntry;

use crate::{
    BadSetting, Bidding, Doubling, Draws, House, KindSet, Multipliers, Rules, Shortest, Shuffle,
    Sizes, Wings,
};
use serde::{Deserialize, Serialize};

/// A short way to write either usual table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Players {
    Two,
    #[default]
    Three,
}

impl Players {
    fn table(self) -> Sizes {
        match self {
            Players::Two => Sizes::TWO_PLAYERS,
            Players::Three => Sizes::THREE_PLAYERS,
        }
    }
}

/// The last three fields are left out where the others say it all, since other programs refuse what they do not know.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "Rules")]
pub(crate) struct WrittenRules {
    wings: Wings,
    banned: KindSet,
    shortest: Shortest,
    bidding: Bidding,
    doubling: Doubling,
    open_hand: bool,
    multipliers: Multipliers,
    deal: Shuffle,
    #[serde(default)]
    house: House,
    #[serde(default)]
    players: Players,
    #[serde(default)]
    wilds: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    table: Option<Sizes>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    wild_ranks: Option<Draws>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    kinds: Vec<KindEntry>,
}

impl From<Rules> for WrittenRules {
    fn from(rules: Rules) -> WrittenRules {
        let players = if rules.seats() == 2 {
            Players::Two
        } else {
            Players::Three
        };
        WrittenRules {
            wings: rules.wings,
            banned: rules.banned,
            shortest: rules.shortest,
            bidding: rules.bidding,
            doubling: rules.doubling,
            open_hand: rules.open_hand,
            multipliers: rules.multipliers,
            deal: rules.deal,
            house: rules.house,
            players,
            wilds: rules.has_wilds(),
            table: Some(rules.table).filter(|&table| table != players.table()),
            wild_ranks: Some(rules.draws)
                .filter(|draws| ![Draws::NONE, Draws::ONE].contains(draws)),
            kinds: KindEntry::all_of(&rules.kinds),
        }
    }
}

impl TryFrom<WrittenRules> for Rules {
    type Error = BadSetting;

    fn try_from(written: WrittenRules) -> Result<Rules, BadSetting> {
        let usual_draws = if written.wilds {
            Draws::ONE
        } else {
            Draws::NONE
        };
        let mut rules = Rules {
            table: written.table.unwrap_or(written.players.table()),
            kinds: Default::default(),
            wings: written.wings,
            banned: written.banned,
            shortest: written.shortest,
            bidding: written.bidding,
            doubling: written.doubling,
            open_hand: written.open_hand,
            multipliers: written.multipliers,
            deal: written.deal,
            house: written.house,
            draws: written.wild_ranks.unwrap_or(usual_draws),
            wild: None,
        };
        KindEntry::apply_all(written.kinds, &mut rules)?;
        Ok(rules)
    }
}
