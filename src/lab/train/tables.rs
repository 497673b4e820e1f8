//! The tables that training plays at: every preset, with bidding and without.

use bots::net::{TableKind, Tables};
use content::Content;
use rand::seq::IndexedRandom;
use rules::{Rng, Rules};
use std::sync::LazyLock;

#[derive(Clone, Copy, Default)]
pub struct Table {
    pub rules: Rules,
    pub has_bidding: bool,
}

/// Each preset's games in a hundred at its tables: without bidding, and with.
const SHARES: [(&str, [u32; 2]); 8] = [
    ("classic", [44, 9]),
    ("competition", [0, 2]),
    ("casual", [0, 5]),
    ("no-shuffle", [22, 4]),
    ("wild", [3, 3]),
    ("two-player", [5, 3]),
    ("four-player", [40, 20]),
    ("double-wild", [25, 15]),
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
    pub fn any(tables: Tables, rng: &mut Rng) -> Table {
        let chosen = TABLES.choose_weighted(rng, |(table, share)| {
            share * u32::from(Tables::of(&table.rules) == tables)
        });
        chosen.map(|table| table.0).unwrap_or_default()
    }

    pub fn of_kind(tables: Tables, kind: TableKind) -> Option<Rules> {
        let mut all = TABLES.iter().map(|table| table.0.rules);
        all.find(|rules| Tables::of(rules) == tables && TableKind::of(rules) == kind)
    }
}
