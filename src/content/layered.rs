//! Values that a file changes field by field, leaving the rest as they were.

use super::loader::Loader;
use bots::{Aim, Bidder, Level, PlannerWeights, zjh::Personality};
use rules::{self, split::Stage, zjh};
use serde::de::DeserializeOwned;
use serde::de::{Deserialize, Deserializer, Error, value::StrDeserializer};
use std::collections::BTreeMap;
use support::text::problem;
use support::text::{Fault, UniqueKeys};

pub trait Layered {
    /// What a file may say about the value.
    type Patch: DeserializeOwned;

    fn apply(&mut self, patch: Self::Patch, loader: &mut Loader) -> Result<(), Fault>;
}

/// A field that a file has written. RON would take `None` as leaving it out, and so keep the very
/// value that its author meant to turn off.
pub fn given<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
    field: D,
) -> Result<Option<T>, D::Error> {
    // The type's own refusal of the word lists its choices.
    let refusal = || {
        T::deserialize(StrDeserializer::new("None"))
            .err()
            .unwrap_or_else(|| Error::custom(problem!("fault.none").packed()))
    };
    Option::deserialize(field)?.map(Some).ok_or_else(refusal)
}

/// Types that a file replaces whole.
macro_rules! whole {
    ($($type:ty),* $(,)?) => {$(
        impl $crate::layered::Layered for $type {
            type Patch = Self;

            fn apply(&mut self, patch: Self, _: &mut $crate::loader::Loader) -> Result<(), support::text::Fault> {
                *self = patch;
                Ok(())
            }
        }
    )*};
}

/// Makes a struct layered, and with `pub struct` defines it too. Leaving a field out is a compile error.
macro_rules! layered {
    ($(#[$meta:meta])* pub struct $name:ident { $($(#[$field_meta:meta])* pub $field:ident: $type:ty,)* }) => {
        $(#[$meta])*
        pub struct $name { $($(#[$field_meta])* pub $field: $type,)* }

        layered!($name { $($field: $type),* });
    };
    ($name:ty { $($field:ident: $type:ty),* $(,)? } $(except $unfiled:ident)?) => {
        const _: () = {
            use $crate::{layered::Layered, loader::Loader};

            #[derive(serde::Deserialize)]
            #[serde(deny_unknown_fields)]
            pub struct Fields { $(
                    #[serde(default, deserialize_with = "crate::layered::given")]
                    $field: Option<<$type as Layered>::Patch>,
                )* }

            impl Layered for $name {
                type Patch = Fields;

                fn apply(&mut self, patch: Fields, loader: &mut Loader) -> Result<(), support::text::Fault> {
                    let Self { $($field,)* $($unfiled: _)? } = self;
                    $(if let Some(change) = patch.$field {
                        $field.apply(change, loader)?;
                    })*
                    Ok(())
                }
            }
        };
    };
}

pub(super) use {layered, whole};

/// A map changes key by key.
impl<K: Ord + DeserializeOwned, V: Layered + Default> Layered for BTreeMap<K, V> {
    type Patch = UniqueKeys<K, V::Patch>;

    fn apply(&mut self, patch: Self::Patch, loader: &mut Loader) -> Result<(), Fault> {
        patch
            .0
            .into_iter()
            .try_for_each(|(key, change)| self.entry(key).or_default().apply(change, loader))
    }
}

whole!(
    bool,
    u8,
    u32,
    u64,
    i32,
    f32,
    String,
    [String; 2],
    [u8; 4],
    Vec<Stage>,
    Level,
    Bidder,
    Aim
);
whole!(
    rules::KindSet,
    rules::Players,
    rules::Bidding,
    rules::Doubling,
    rules::Shuffle,
    zjh::Ranking
);

layered!(rules::Wings {
    repeated_singles: bool,
    both_jokers: bool,
    body_rank: bool,
    four_of_a_rank: bool,
    extending_triple: bool
});
layered!(rules::Shortest {
    straight: u8,
    pair_chain: u8,
    plane: u8
});
layered!(rules::Multipliers {
    bomb: u8,
    soft_bomb: u8,
    pure_bomb: u8,
    rocket: u8,
    spring: u8,
    rob: u8,
    double: u8,
    open_hand: u8,
    super_double: u8,
    open_start: u8,
    kitty_pair: u8,
    kitty_run: u8,
    kitty_rocket: u8,
    two_player_stakes: [u8; 4],
    cap: u32
});
layered!(rules::House {
    two_ends_chains: bool,
    bare_triples_last: bool,
    strong_hands_must_bid: bool,
    bombs_add: bool,
    bidding_goes_round: bool,
    kitty_bonus: bool,
    free_doubling: bool,
    super_double: bool,
    open_start: bool,
    call_concedes_nothing: bool,
});
layered!(rules::Rules {
    wings: rules::Wings,
    banned: rules::KindSet,
    shortest: rules::Shortest,
    bidding: rules::Bidding,
    doubling: rules::Doubling,
    open_hand: bool,
    multipliers: rules::Multipliers,
    deal: rules::Shuffle,
    house: rules::House,
    players: rules::Players,
    wilds: bool
} except wild);
layered!(PlannerWeights {
    play: i32,
    rank: i32,
    chain_rank: i32,
    bomb: i32,
    sacrifice: i32,
    danger: u8
});
layered!(Personality {
    stay_blind: f32,
    bluff: f32,
    caution: f32,
    aggression: f32
});
layered!(zjh::Rules {
    ranking: zjh::Ranking,
    special_235: bool,
    starting_chips: u64,
    ante: u64,
    stake_cap: u64,
    seen_pays: u64,
    compare_after_rounds: u32,
    round_cap: u32,
});
