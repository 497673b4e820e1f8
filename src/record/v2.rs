//! Format 2 of the Zha Jin Hua save, which had only an id for each player, and no time.

use super::Stored;
use rules::zjh;
use serde::Deserialize;
use session::{Identity, Player, Sheet};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ZjhSave {
    #[serde(rename = "version")]
    _version: u32,
    preset: String,
    players: Vec<Identity>,
    totals: Vec<i64>,
    #[serde(default)]
    sheet: Sheet,
    rules: zjh::Rules,
    deal: zjh::Deal,
    actions: Vec<zjh::Action>,
}

impl From<ZjhSave> for super::ZjhSave {
    fn from(old: ZjhSave) -> super::ZjhSave {
        super::ZjhSave {
            version: super::ZjhSave::VERSION,
            preset: old.preset,
            dealt_at: 0,
            players: old.players.into_iter().map(Player::from).collect(),
            totals: old.totals,
            sheet: old.sheet,
            rules: old.rules,
            deal: old.deal,
            actions: old.actions,
        }
    }
}
