//! One item of a file's `kinds`: a new kind of play, or changes to one that the rules have.

use super::given;
use crate::custom_kind::{Definition, MOST_DEFINITIONS};
use crate::{
    BadSetting, Carries, CustomKind, Kind, KindId, KindTerms, Kinds, LongMultiplier,
    MOST_CUSTOM_KINDS, Rank, Rules, Shape, Unworkable,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const MOST_NAMES: usize = 16;
const LONGEST_NAME: usize = 40;

/// One name, or one for each language.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(
    untagged,
    expecting = r#"a "string", or one for each language: {"en": "…", "zh": "…"}"#
)]
enum Names {
    One(String),
    ByLanguage(BTreeMap<String, String>),
}

/// `docs/modding.md` says what each field means.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct KindEntry {
    id: KindId,
    #[serde(
        default,
        deserialize_with = "given",
        skip_serializing_if = "Option::is_none"
    )]
    name: Option<Names>,
    #[serde(
        default,
        deserialize_with = "given",
        skip_serializing_if = "Option::is_none"
    )]
    allowed: Option<bool>,
    #[serde(
        default,
        deserialize_with = "given",
        skip_serializing_if = "Option::is_none"
    )]
    width: Option<u8>,
    #[serde(
        default,
        deserialize_with = "given",
        skip_serializing_if = "Option::is_none"
    )]
    widest: Option<u8>,
    #[serde(
        default,
        deserialize_with = "given",
        skip_serializing_if = "Option::is_none"
    )]
    shortest: Option<u8>,
    #[serde(
        default,
        deserialize_with = "given",
        skip_serializing_if = "Option::is_none"
    )]
    longest: Option<u8>,
    #[serde(
        default,
        deserialize_with = "given",
        skip_serializing_if = "Option::is_none"
    )]
    ends_at: Option<Rank>,
    #[serde(
        default,
        deserialize_with = "given",
        skip_serializing_if = "Option::is_none"
    )]
    wings: Option<Carries>,
    #[serde(
        default,
        deserialize_with = "given",
        skip_serializing_if = "Option::is_none"
    )]
    distinct_wings: Option<bool>,
    #[serde(
        default,
        deserialize_with = "given",
        skip_serializing_if = "Option::is_none"
    )]
    last_only: Option<bool>,
    #[serde(
        default,
        deserialize_with = "given",
        skip_serializing_if = "Option::is_none"
    )]
    bomb: Option<u8>,
    #[serde(
        default,
        deserialize_with = "given",
        skip_serializing_if = "Option::is_none"
    )]
    multiplier: Option<u8>,
    #[serde(
        default,
        deserialize_with = "given",
        skip_serializing_if = "Option::is_none"
    )]
    long_multiplier: Option<LongMultiplier>,
}

/// `None` for the value that a file need not write.
fn unless_default<T: Default + PartialEq>(value: T) -> Option<T> {
    (value != T::default()).then_some(value)
}

impl KindEntry {
    /// What has to be written in order to get these kinds from the usual ones.
    pub(super) fn all_of(kinds: &Kinds) -> Vec<KindEntry> {
        let changed = Kind::ALL
            .into_iter()
            .filter(|&kind| *kinds.terms(kind) != KindTerms::default());
        changed
            .chain(kinds.custom())
            .map(|kind| KindEntry::of(kind, kinds.terms(kind)))
            .collect()
    }

    fn of(kind: Kind, terms: &KindTerms) -> KindEntry {
        let own = match kind {
            Kind::Custom(own) => Some(own.definition()),
            _ => None,
        };
        let shape = own.map(|own| own.shape).unwrap_or_default();
        KindEntry {
            id: KindId::of(kind.name()),
            name: own.map(|own| Names::ByLanguage(own.names.clone())),
            allowed: None,
            width: unless_default(shape.width),
            widest: unless_default(terms.widest),
            shortest: unless_default(terms.shortest),
            longest: unless_default(terms.longest),
            ends_at: terms.ends_at,
            wings: unless_default(shape.wings),
            distinct_wings: unless_default(terms.distinct_wings),
            last_only: unless_default(terms.last_only),
            bomb: unless_default(shape.bomb),
            multiplier: unless_default(terms.multiplier),
            long_multiplier: unless_default(terms.long_multiplier),
        }
    }

    pub fn id(&self) -> KindId {
        self.id
    }

    pub fn apply_all(entries: Vec<KindEntry>, rules: &mut Rules) -> Result<(), BadSetting> {
        let mut seen = Vec::new();
        for entry in entries {
            let id = entry.id;
            if seen.contains(&id) {
                return Err(Unworkable::ListedTwice.at("id").of_kind(id));
            }
            seen.push(id);
            let applied = match rules.kind_called(id) {
                Some(Kind::Custom(own)) => entry.define(Some(own), rules),
                Some(usual) => entry.change(usual, rules),
                None => entry.define(None, rules),
            };
            applied.map_err(|bad| bad.of_kind(id))?;
        }
        Ok(())
    }

    fn shape(&self, base: Shape) -> Shape {
        Shape {
            width: self.width.unwrap_or(base.width),
            is_chain: self.shortest.map_or(base.is_chain, |ranks| ranks > 1),
            wings: self.wings.unwrap_or(base.wings),
            bomb: self.bomb.unwrap_or(base.bomb),
        }
    }

    fn terms(&self, base: KindTerms) -> KindTerms {
        KindTerms {
            widest: self.widest.unwrap_or(base.widest),
            shortest: self.shortest.unwrap_or(base.shortest),
            longest: self.longest.unwrap_or(base.longest),
            ends_at: self.ends_at.or(base.ends_at),
            distinct_wings: self.distinct_wings.unwrap_or(base.distinct_wings),
            last_only: self.last_only.unwrap_or(base.last_only),
            multiplier: self.multiplier.unwrap_or(base.multiplier),
            long_multiplier: self.long_multiplier.unwrap_or(base.long_multiplier),
        }
    }

    /// What the rules already have a setting for goes there.
    fn change(self, kind: Kind, rules: &mut Rules) -> Result<(), BadSetting> {
        let (shape, usual) = (self.shape(kind.shape()), kind.shape());
        let fixed = [
            ("name", self.name.is_some()),
            ("width", shape.width != usual.width),
            ("shortest", shape.is_chain != usual.is_chain),
            ("wings", shape.wings != usual.wings),
            ("bomb", shape.bomb != usual.bomb),
        ];
        if let Some((field, _)) = fixed.into_iter().find(|field| field.1) {
            return Err(Unworkable::Fixed.at(field));
        }
        let of_the_plane = [
            ("shortest", self.shortest.is_some()),
            ("longest", self.longest.is_some()),
            ("ends_at", self.ends_at.is_some()),
        ];
        if let Some((field, _)) = of_the_plane
            .into_iter()
            .find(|field| field.1 && kind.is_chain() && kind != kind.bare())
        {
            return Err(Unworkable::FollowsThePlane.at(field));
        }
        let mut terms = self.terms(*rules.kinds.terms(kind));
        let shortest = match kind {
            Kind::Straight => Some(&mut rules.shortest.straight),
            Kind::PairChain => Some(&mut rules.shortest.pair_chain),
            Kind::Plane => Some(&mut rules.shortest.plane),
            _ => None,
        };
        if let Some((setting, ranks)) = shortest.zip(self.shortest) {
            *setting = ranks;
        }
        terms.shortest = 0;
        let multiplier = match kind {
            Kind::Bomb => Some(&mut rules.multipliers.bomb),
            Kind::Rocket => Some(&mut rules.multipliers.rocket),
            _ => None,
        };
        if let Some((setting, by)) = multiplier.zip(self.multiplier) {
            *setting = by;
            terms.multiplier = 0;
        }
        if let Some(allowed) = self.allowed {
            rules.banned.set(kind, !allowed);
        }
        rules.kinds.usual[kind.index()] = terms;
        Ok(())
    }

    fn define(self, known: Option<CustomKind>, rules: &mut Rules) -> Result<(), BadSetting> {
        if self.allowed == Some(false) {
            rules
                .kinds
                .remove(Kind::Custom(known.ok_or(Unworkable::NoSuchKind.at("id"))?));
            return Ok(());
        }
        let before = known.map(CustomKind::definition);
        let shape = self.shape(before.map(|it| it.shape).unwrap_or_default());
        let terms = self.terms(
            known
                .map(|own| *rules.kinds.terms(Kind::Custom(own)))
                .unwrap_or_default(),
        );
        let names = match self.name {
            Some(Names::One(name)) => BTreeMap::from([("en".into(), name)]),
            Some(Names::ByLanguage(names)) => names,
            None => before.map(|it| it.names.clone()).unwrap_or_default(),
        };
        if shape.width == 0 || names.is_empty() {
            return Err(Unworkable::NoSuchKind.at("id"));
        }
        let is_a_name = |text: &String| {
            (1..=LONGEST_NAME).contains(&text.chars().count()) && !text.contains(char::is_control)
        };
        if names.len() > MOST_NAMES || !names.keys().chain(names.values()).all(is_a_name) {
            return Err(Unworkable::Names {
                languages: MOST_NAMES,
                characters: LONGEST_NAME,
            }
            .at("name"));
        }
        let slots = &mut rules.kinds.custom;
        let slot = slots
            .iter_mut()
            .find(|slot| slot.map(|slot| slot.0) == known);
        let slot = slot.ok_or(Unworkable::TooManyKinds(MOST_CUSTOM_KINDS).at("id"))?;
        let own = CustomKind::defined_as(Definition {
            id: self.id,
            names,
            shape,
        });
        *slot = Some((
            own.ok_or(Unworkable::TooManyInOneRun(MOST_DEFINITIONS).at("id"))?,
            terms,
        ));
        Ok(())
    }
}
