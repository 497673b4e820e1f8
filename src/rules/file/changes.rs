//! What a preset's file says: the fields in which it differs from its base.

use super::{KindEntry, Players};
use crate::{
    BadSetting, Bidding, Doubling, Draws, House, KindSet, Multipliers, Ranks, Rules, Shortest,
    Shuffle, Sizes, Wings,
};
use serde::Deserialize;
use serde::de::{Deserializer, Error, value::StrDeserializer};

pub const NONE_IS_NO_VALUE: &str = "`None` is no value here; leave the field out";

/// A field that a file has written. RON would take `None` as leaving it out, and so keep the very
/// value that its author meant to turn off.
pub fn given<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    field: D,
) -> Result<Option<T>, D::Error> {
    // The type's own refusal of the word lists its choices.
    let refusal = || {
        T::deserialize(StrDeserializer::new("None"))
            .err()
            .unwrap_or_else(|| Error::custom(NONE_IS_NO_VALUE))
    };
    Option::deserialize(field)?.map(Some).ok_or_else(refusal)
}

/// Defines the changes to a struct of plain values. Leaving a field out is a compile error.
macro_rules! changes {
    ($name:ident to $whole:ident { $($field:ident: $type:ty),* $(,)? }) => {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct $name {
            $(#[serde(default, deserialize_with = "given")] $field: Option<$type>,)*
        }

        impl $name {
            fn applied(changes: Option<$name>, base: $whole) -> $whole {
                changes.map_or(base, |changes| $whole { $($field: changes.$field.unwrap_or(base.$field),)* })
            }
        }
    };
}

changes!(TableChanges to Sizes {
    seats: usize, decks: usize, ranks: Ranks, hand: usize, kitty: usize, set_aside: usize,
});
changes!(DrawChanges to Draws { before_bidding: u8, after_bidding: u8 });
changes!(WingChanges to Wings {
    repeated_singles: bool, both_jokers: bool, body_rank: bool, four_of_a_rank: bool,
    extending_triple: bool,
});
changes!(ShortestChanges to Shortest { straight: u8, pair_chain: u8, plane: u8 });
changes!(MultiplierChanges to Multipliers {
    bomb: u8, soft_bomb: u8, pure_bomb: u8, rocket: u8, spring: u8, rob: u8, double: u8,
    open_hand: u8, super_double: u8, open_start: u8, kitty_pair: u8, kitty_run: u8,
    kitty_rocket: u8, two_player_stakes: [u8; 4], cap: u32,
});
changes!(HouseChanges to House {
    two_ends_chains: bool, bare_triples_last: bool, strong_hands_must_bid: bool, bombs_add: bool,
    bidding_goes_round: bool, kitty_bonus: bool, free_doubling: bool, super_double: bool,
    open_start: bool, call_concedes_nothing: bool, all_pass_to_first_seat: bool,
});

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RulesChanges {
    #[serde(deserialize_with = "given")]
    wings: Option<WingChanges>,
    #[serde(deserialize_with = "given")]
    banned: Option<KindSet>,
    #[serde(deserialize_with = "given")]
    shortest: Option<ShortestChanges>,
    #[serde(deserialize_with = "given")]
    bidding: Option<Bidding>,
    #[serde(deserialize_with = "given")]
    doubling: Option<Doubling>,
    #[serde(deserialize_with = "given")]
    open_hand: Option<bool>,
    #[serde(deserialize_with = "given")]
    multipliers: Option<MultiplierChanges>,
    #[serde(deserialize_with = "given")]
    deal: Option<Shuffle>,
    #[serde(deserialize_with = "given")]
    house: Option<HouseChanges>,
    #[serde(deserialize_with = "given")]
    players: Option<Players>,
    #[serde(deserialize_with = "given")]
    wilds: Option<bool>,
    #[serde(deserialize_with = "given")]
    table: Option<TableChanges>,
    #[serde(deserialize_with = "given")]
    wild_ranks: Option<DrawChanges>,
    kinds: Vec<KindEntry>,
}

impl RulesChanges {
    /// The result has still to pass [`Rules::check`].
    pub fn applied_to(self, base: &Rules) -> Result<Rules, BadSetting> {
        let table = self.players.map_or(base.table, Players::table);
        let draws = match self.wilds {
            Some(false) => Draws::NONE,
            Some(true) if !base.has_wilds() => Draws::ONE,
            _ => base.draws,
        };
        let mut rules = Rules {
            table: TableChanges::applied(self.table, table),
            kinds: base.kinds,
            wings: WingChanges::applied(self.wings, base.wings),
            banned: self.banned.unwrap_or(base.banned),
            shortest: ShortestChanges::applied(self.shortest, base.shortest),
            bidding: self.bidding.unwrap_or(base.bidding),
            doubling: self.doubling.unwrap_or(base.doubling),
            open_hand: self.open_hand.unwrap_or(base.open_hand),
            multipliers: MultiplierChanges::applied(self.multipliers, base.multipliers),
            deal: self.deal.unwrap_or(base.deal),
            house: HouseChanges::applied(self.house, base.house),
            draws: DrawChanges::applied(self.wild_ranks, draws),
            wild: None,
        };
        KindEntry::apply_all(self.kinds, &mut rules)?;
        Ok(rules)
    }
}
