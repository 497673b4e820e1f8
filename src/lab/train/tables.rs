//! The tables that the last stage trains at: every preset, with bidding and without.

use crate::content::Content;
use crate::rules::{Rng, Rules};
use rand::seq::IndexedRandom;
use std::sync::LazyLock;

#[derive(Clone, Copy, Default)]
pub struct Table {
    pub rules: Rules,
    pub has_bidding: bool,
}

/// Each preset's games in a hundred: without bidding, and with.
const SHARES: [(&str, [u32; 2]); 6] = [
    ("classic", [40, 12]),
    ("competition", [0, 3]),
    ("casual", [0, 8]),
    ("no-shuffle", [10, 5]),
    ("wild", [4, 5]),
    ("two-player", [4, 9]),
];

impl Table {
    pub fn any(rng: &mut Rng) -> Table {
        static TABLES: LazyLock<Vec<(Table, u32)>> = LazyLock::new(|| {
            let content = Content::builtin();
            let both = |(preset, shares): (&str, [u32; 2])| {
                let rules = content.rules.get(preset).expect("it is built in").rules;
                [false, true].map(|has_bidding| {
                    (
                        Table { rules, has_bidding },
                        shares[usize::from(has_bidding)],
                    )
                })
            };
            SHARES.into_iter().flat_map(both).collect()
        });
        let chosen = TABLES.choose_weighted(rng, |table| table.1);
        chosen.map(|table| table.0).unwrap_or_default()
    }
}
