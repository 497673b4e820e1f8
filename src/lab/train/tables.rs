//! The tables that the last stage trains at: every preset, with bidding and without.

use bots::net::TableKind;
use content::Content;
use rand::seq::IndexedRandom;
use rules::{Rng, Rules};
use std::sync::LazyLock;

#[derive(Clone, Copy, Default)]
pub struct Table {
    pub rules: Rules,
    pub has_bidding: bool,
}

/// Each preset's games in a hundred: without bidding, and with.
const SHARES: [(&str, [u32; 2]); 6] = [
    ("classic", [44, 12]),
    ("competition", [0, 2]),
    ("casual", [0, 7]),
    ("no-shuffle", [11, 3]),
    ("wild", [3, 3]),
    ("two-player", [9, 6]),
];

static TABLES: LazyLock<Vec<(Table, u32)>> = LazyLock::new(|| {
    let content = Content::builtin();
    let both = |(preset, shares): (&str, [u32; 2])| {
        let rules = content.rules.get(preset).expect("it is built in").rules;
        [false, true].map(|has_bidding| {
            let share = shares[usize::from(has_bidding)];
            (Table { rules, has_bidding }, share)
        })
    };
    SHARES.into_iter().flat_map(both).collect()
});

impl Table {
    pub fn any(rng: &mut Rng) -> Table {
        let chosen = TABLES.choose_weighted(rng, |table| table.1);
        chosen.map(|table| table.0).unwrap_or_default()
    }

    pub fn of_kind(kind: TableKind) -> Table {
        let mut tables = TABLES.iter().map(|table| table.0);
        let first = tables.find(|table| TableKind::of(&table.rules) == kind);
        first.unwrap_or_default()
    }
}
