//! Values that a file changes field by field, leaving the rest as they were.

use super::loader::Loader;
use bots::{Aim, Bidder, Level, PlannerWeights, zjh::Personality};
use rules::{self, split::Stage, zjh};
use serde::de::DeserializeOwned;

use std::collections::BTreeMap;

use support::text::{Fault, UniqueKeys};

pub trait Layered {
    /// What a file may say about the value.
    type Patch: DeserializeOwned;

    fn apply(&mut self, patch: Self::Patch, loader: &mut Loader) -> Result<(), Fault>;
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
    ($name:ty { $($field:ident: $type:ty),* $(,)? } ) => {
        const _: () = {
            use $crate::{layered::Layered, loader::Loader};

            #[derive(serde::Deserialize)]
            #[serde(deny_unknown_fields)]
            pub struct Fields { $(
                    #[serde(default, deserialize_with = "rules::given")]
                    $field: Option<<$type as Layered>::Patch>,
                )* }

            impl Layered for $name {
                type Patch = Fields;

                fn apply(&mut self, patch: Fields, loader: &mut Loader) -> Result<(), support::text::Fault> {
                    let Self { $($field,)*  } = self;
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
    Vec<Stage>,
    Level,
    Bidder,
    Aim
);
whole!(zjh::Ranking);

impl Layered for rules::Rules {
    type Patch = rules::RulesChanges;

    fn apply(&mut self, changes: Self::Patch, loader: &mut Loader) -> Result<(), Fault> {
        *self = changes
            .applied_to(self)
            .map_err(|bad| loader.document.fault_at_setting(&bad))?;
        Ok(())
    }
}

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
