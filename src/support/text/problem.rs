//! What is wrong, kept as the key of a line and its values, so that it can be said in any language.

use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fmt, sync::LazyLock};

/// Marks a serde error whose message is a whole [`Problem`].
const PACKED: char = '\u{1}';

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Problem {
    /// A name, a number, or a library's own words.
    Text(String),
    Line(String, Vec<(String, Problem)>),
    /// Already worded, by language.
    Worded(BTreeMap<String, String>),
}

/// `problem!("key", name = value, …)`.
#[macro_export]
macro_rules! problem {
    ($key:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::text::Problem::Line(
            $key.into(),
            vec![$((stringify!($name).into(), $crate::text::Problem::Text($value.to_string()))),*],
        )
    };
}

impl Problem {
    /// Fills the line's `{why}`.
    pub fn because(mut self, why: impl Into<Problem>) -> Problem {
        if let Problem::Line(_, values) = &mut self {
            values.push(("why".into(), why.into()));
        }
        self
    }

    pub fn suggesting(self, near: Option<&str>) -> Problem {
        match near {
            Some(near) => problem!("fault.did-you-mean", near = near).because(self),
            None => self,
        }
    }

    /// For a name that is none of the choices. `key` is of a line with `{name}` in it.
    pub fn unknown(key: &str, name: &str, choices: &[&str]) -> Problem {
        const MOST_LISTED: usize = 40;
        let unknown = problem!(key, name = name);
        let listed = choices[..choices.len().min(MOST_LISTED)].join(", ")
            + if choices.len() > MOST_LISTED {
                ", …"
            } else {
                ""
            };
        match super::nearest(name, choices.iter().copied()) {
            Some(near) => problem!("fault.near-or-one-of", near = near, choices = listed),
            None => problem!("fault.one-of", choices = listed),
        }
        .because(unknown)
    }

    pub fn said(&self, language: &str, line: &dyn Fn(&str) -> String) -> String {
        match self {
            Problem::Text(text) => text.clone(),
            Problem::Worded(texts) => texts
                .get(language)
                .or(texts.get("en"))
                .cloned()
                .unwrap_or_default(),
            Problem::Line(key, values) => fill(&line(key), |name| {
                let (_, value) = values.iter().find(|value| value.0 == name)?;
                Some(value.said(language, line))
            }),
        }
    }

    /// Serde's errors carry only a string.
    pub fn packed(&self) -> String {
        format!(
            "{PACKED}{}",
            serde_json::to_string(self).unwrap_or_default()
        )
    }

    pub(super) fn unpacked(message: &str) -> Option<Problem> {
        serde_json::from_str(message.strip_prefix(PACKED)?).ok()
    }
}

impl From<String> for Problem {
    fn from(text: String) -> Problem {
        Problem::Text(text)
    }
}

impl From<&str> for Problem {
    fn from(text: &str) -> Problem {
        Problem::Text(text.into())
    }
}

impl From<std::io::Error> for Problem {
    fn from(error: std::io::Error) -> Problem {
        let inner = error.get_ref().and_then(|inner| inner.downcast_ref());
        inner.cloned().unwrap_or_else(|| error.to_string().into())
    }
}

impl From<&rules::BadSetting> for Problem {
    fn from(bad: &rules::BadSetting) -> Problem {
        use rules::Unworkable::*;
        let field = bad.field;
        let kind = bad.kind.map(String::from).unwrap_or_default();
        match &*bad.problem {
            OutOfRange { low, high, .. } => {
                problem!("fault.field-range", field = field, low = low, high = high)
            }
            NoLead => problem!("fault.banned"),
            DoesNotAddUp { shared, cards } => {
                problem!("fault.does-not-add-up", shared = shared, cards = cards)
            }
            LongHand { cards, most } => problem!("fault.long-hand", cards = cards, most = most),
            WildsAtALargeTable => problem!("fault.wilds-at-a-large-table"),
            TooManyDraws => problem!("fault.too-many-draws"),
            ListedTwice => problem!("fault.kind-twice", kind = kind),
            NoSuchKind => problem!("fault.no-such-kind", kind = kind),
            Fixed => problem!("fault.fixed-kind", field = field, kind = kind),
            FollowsThePlane => problem!("fault.follows-the-plane", field = field),
            Names {
                languages,
                characters,
            } => problem!(
                "fault.kind-names",
                languages = languages,
                characters = characters
            ),
            TooManyKinds(limit) => problem!("fault.too-many-kinds", limit = limit),
            TooManyInOneRun(limit) => problem!("fault.too-many-kinds-read", limit = limit),
            NotAChain => problem!("fault.not-a-chain", field = field),
            NotAPlainBomb => problem!("fault.not-a-plain-bomb"),
            NoWings => problem!("fault.no-wings"),
            CannotCarry => problem!("fault.cannot-carry"),
            NeverHeld => problem!("fault.never-held", kind = kind),
            SameAs(other) => problem!("fault.same-kind", kind = kind, other = other),
        }
    }
}

/// In English.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        #[derive(Default, Deserialize)]
        struct English {
            words: BTreeMap<String, ron::Value>,
        }
        static ENGLISH: LazyLock<English> = LazyLock::new(|| {
            let file = crate::builtin::file("languages/en.ron").unwrap_or_default();
            ron::de::from_bytes(file).unwrap_or_default()
        });
        f.write_str(&self.said("en", &|key| match ENGLISH.words.get(key) {
            Some(ron::Value::String(line)) => line.clone(),
            _ => key.into(),
        }))
    }
}

impl std::error::Error for Problem {}

/// Fills each `{name}` in one pass, so that braces in a value stay text.
pub fn fill(line: &str, value: impl Fn(&str) -> Option<String>) -> String {
    let mut parts = line.split('{');
    let mut filled = parts.next().unwrap_or_default().to_string();
    for part in parts {
        let known = part
            .split_once('}')
            .and_then(|(name, rest)| Some(value(name)? + rest));
        filled += &known.unwrap_or_else(|| format!("{{{part}"));
    }
    filled
}
