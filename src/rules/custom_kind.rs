//! Kinds of play that a rules file defines.
//!
//! A play is a few bytes that are copied freely, and must know its own shape and name. So each
//! definition is kept once for as long as the program runs, and a kind is its number.

use super::Shape;
use serde::{Deserialize, Serialize, Serializer};
use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::OnceLock;

/// How many different definitions one run of the program can meet.
pub const MOST_DEFINITIONS: usize = 8192;

static DEFINITIONS: [OnceLock<Box<Definition>>; MOST_DEFINITIONS] =
    [const { OnceLock::new() }; MOST_DEFINITIONS];

/// The name of a kind in files, such as `pair-chain`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct KindId([u8; KindId::LONGEST]);

impl KindId {
    pub const LONGEST: usize = 24;

    /// For a name that is known to be an id.
    pub const fn of(name: &str) -> KindId {
        let mut bytes = [0; KindId::LONGEST];
        bytes
            .split_at_mut(name.len())
            .0
            .copy_from_slice(name.as_bytes());
        KindId(bytes)
    }

    pub fn as_str(&self) -> &str {
        let length = self
            .0
            .iter()
            .position(|&byte| byte == 0)
            .unwrap_or(KindId::LONGEST);
        str::from_utf8(&self.0[..length]).unwrap_or_default()
    }
}

/// `PairChain`, as the list `banned` spells it, and `pair_chain` are `pair-chain` too.
impl TryFrom<String> for KindId {
    type Error = String;

    fn try_from(text: String) -> Result<KindId, String> {
        let letters = |name: &str| name.replace(['-', '_', ' '], "").to_lowercase();
        let usual = super::Kind::ALL
            .into_iter()
            .find(|kind| letters(kind.name()) == letters(&text));
        let id = usual.map_or(
            text.trim().to_lowercase().replace(['_', ' '], "-"),
            |kind| kind.name().into(),
        );
        let is_plain = id
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        if is_plain && (1..=KindId::LONGEST).contains(&id.len()) {
            Ok(KindId::of(&id))
        } else {
            Err(format!(
                "the id of a kind is up to {} English letters, digits and hyphens, such as \"chain-bomb\"",
                KindId::LONGEST
            ))
        }
    }
}

impl From<KindId> for String {
    fn from(id: KindId) -> String {
        id.as_str().into()
    }
}

impl fmt::Debug for KindId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Definition {
    pub id: KindId,
    /// What players call it, by language.
    pub names: BTreeMap<String, String>,
    pub shape: Shape,
}

/// A kind of play that some rules define for themselves.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CustomKind(u16);

impl CustomKind {
    /// The same definition always gives the same kind. `None` if there is no room for another.
    pub(super) fn defined_as(definition: Definition) -> Option<CustomKind> {
        let is_its_place = |slot: &OnceLock<Box<Definition>>| {
            **slot.get_or_init(|| Box::new(definition.clone())) == definition
        };
        Some(CustomKind(DEFINITIONS.iter().position(is_its_place)? as u16))
    }

    #[doc(hidden)]
    pub fn definition(self) -> &'static Definition {
        DEFINITIONS[usize::from(self.0)]
            .get()
            .expect("a kind is only made from its definition")
    }
}

/// By id, since the numbers differ from one run to the next.
impl Ord for CustomKind {
    fn cmp(&self, other: &CustomKind) -> Ordering {
        (self.definition().id, self.0).cmp(&(other.definition().id, other.0))
    }
}

impl PartialOrd for CustomKind {
    fn partial_cmp(&self, other: &CustomKind) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Debug for CustomKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.definition().id.fmt(f)
    }
}

impl Serialize for CustomKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.definition().id.serialize(serializer)
    }
}
