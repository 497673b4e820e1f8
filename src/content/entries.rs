//! The kinds of file in a mod, apart from themes, languages and scenarios.

use super::asset::{Asset, Portrait, Weights};
use super::layered::{Layered, layered, whole};
use super::{Content, Words};
use super::{talk::Occasion, theme::Within};
use bots::{Aim, Bidder, Bot, Level, PlannerWeights, zjh::Personality};
use rules::split::{MOST_STAGES, Stage};
use rules::{BadSetting, Kind, Rules, zjh};
use serde::{Deserialize, de};
use session::Voice;
use std::{collections::BTreeMap, fmt};
use support::text::{Document, Fault, Problem, UniqueKeys, problem};

/// One kind of file. Every such file may give a `version`, and a `base` to take the fields that it leaves out from.
pub trait Entry: Layered + Clone + Default {
    const FOLDER: &'static str;
    /// The built-in entries in the order that menus show them. New entries are based on the first.
    const BUILTIN_ORDER: &'static [&'static str];

    /// Whether a new entry without a `base` has nothing, rather than the first's fields.
    const STARTS_EMPTY: bool = false;

    /// The id of the entry in a file of this name.
    fn id(file: &str) -> String {
        file.into()
    }

    /// Refuses what the types alone let through. It may also give warnings.
    fn check(&self, _document: &Document, _content: &Content) -> Vec<Fault> {
        Vec::new()
    }

    /// What is allowed but probably not meant. It may take long, since only `mod check` asks.
    fn advise(&self, _document: &Document, _content: &Content) -> Vec<Fault> {
        Vec::new()
    }

    /// Its texts for players, each with what follows its id in a language's `names`.
    fn labels(&mut self) -> Vec<(String, &mut Label)> {
        Vec::new()
    }
}

fn located(checked: Result<(), BadSetting>, document: &Document) -> Vec<Fault> {
    Vec::from_iter(checked.err().map(|bad| document.fault_at_setting(&bad)))
}

/// Text for players: one string, or a string for each language.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label(BTreeMap<String, String>);

impl Label {
    pub fn get(&self, words: &Words) -> &str {
        let found = words
            .languages
            .iter()
            .find_map(|language| self.0.get(language));
        found.or(self.0.values().next()).map_or("", String::as_str)
    }

    pub(super) fn translate(&mut self, language: &str, text: &str) {
        self.0.insert(language.into(), text.into());
    }
}

impl<'de> Deserialize<'de> for Label {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Label, D::Error> {
        struct Visitor;
        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Label;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(r#"a "string", or one for each language: {"en": "…", "zh": "…"}"#)
            }

            fn visit_str<E>(self, text: &str) -> Result<Label, E> {
                Ok(Label(BTreeMap::from([("en".into(), text.into())])))
            }

            fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<Label, A::Error> {
                Deserialize::deserialize(de::value::MapAccessDeserializer::new(map)).map(
                    |UniqueKeys::<String, String>(texts)| {
                        Label(
                            texts
                                .into_iter()
                                .map(|(tag, text)| (super::locale::canonical(&tag), text))
                                .collect(),
                        )
                    },
                )
            }
        }
        deserializer.deserialize_any(Visitor)
    }
}

whole!(Label, Voice);

layered! {
    /// How a player sounds.
    #[derive(Clone, Copy)]
    pub struct Speaker {
        pub voice: Voice,
        /// A percentage. It tells apart players who have the same voice.
        pub pitch: Within<80, 130>,
    }
}

impl From<Voice> for Speaker {
    fn from(voice: Voice) -> Speaker {
        Speaker {
            voice,
            pitch: Within(100.0),
        }
    }
}

impl Default for Speaker {
    fn default() -> Speaker {
        Voice::default().into()
    }
}

layered! {
    #[derive(Clone, Default)]
    pub struct RulesEntry {
        pub version: u32,
        pub base: String,
        pub name: Label,
/// It is left out of the lists that players choose from.
pub for_bots: bool,
 pub rules: Rules,
    }
}

impl Entry for RulesEntry {
    const FOLDER: &'static str = "rules";
    const BUILTIN_ORDER: &'static [&'static str] = rules::PRESETS;

    fn advise(&self, document: &Document, _: &Content) -> Vec<Fault> {
        let rules = &self.rules;
        let needs = [
            (
                &["kitty_pair", "kitty_run", "kitty_rocket"][..],
                rules.house.kitty_bonus,
                "house: (kitty_bonus: true)",
            ),
            (
                &["soft_bomb", "pure_bomb"],
                rules.has_wilds(),
                "wild_ranks: (after_bidding: 1)",
            ),
            (
                &["rob"],
                rules.bidding == rules::Bidding::CallAndRob,
                "bidding: CallAndRob",
            ),
            (
                &["double"],
                rules.doubling != rules::Doubling::Off,
                "doubling: AfterKitty",
            ),
            (
                &["two_player_stakes"],
                rules.seats() == 2,
                "base: \"two-player\"",
            ),
        ];
        let idle: Vec<_> = needs
            .into_iter()
            .filter(|it| !it.1)
            .flat_map(|(fields, _, cure)| fields.iter().map(move |field| (*field, cure)))
            .collect();
        // The rules editor writes every field.
        let is_edit = |field: &str| {
            document.has_field(field)
                && !(document.has_field("kitty_bonus") && document.has_field("two_player_stakes"))
        };
        let advice = idle.into_iter().filter(|(field, _)| is_edit(field));
        advice
            .map(|(field, cure)| {
                document.fault_at_field(
                    field,
                    problem!("fault.no-effect", field = field, cure = cure),
                )
            })
            .collect()
    }

    fn check(&self, document: &Document, _: &Content) -> Vec<Fault> {
        located(self.rules.check(), document)
    }

    fn labels(&mut self) -> Vec<(String, &mut Label)> {
        vec![(String::new(), &mut self.name)]
    }
}

layered! {
    #[derive(Clone)]
    pub struct BotEntry {
        pub version: u32,
        pub base: String,
        pub name: Label,
        pub portrait: Asset<Portrait>,
        pub speaker: Speaker,
        pub remarks: BTreeMap<Occasion, Label>,
        /// Names its strength, in place of the level's name.
        pub title: Label,
        pub level: Level,
        pub stages: Vec<Stage>,
        pub planner: PlannerWeights,
        pub bidding: Bidder,
        pub boldness: f32,
        pub notices: f32,
        pub aim: Aim,
        pub rollouts: u32,
        pub weights: Asset<Weights>,
    }
}

impl Default for BotEntry {
    fn default() -> BotEntry {
        let Bot {
            level,
            stages,
            planner,
            bidder,
            boldness,
            rollouts,
            aim,
            ..
        } = Bot::new(Level::Classic);
        let (version, base, name, portrait, weights) = Default::default();
        BotEntry {
            version,
            base,
            name,
            portrait,
            speaker: Speaker::default(),
            remarks: BTreeMap::new(),
            title: Label::default(),
            notices: 0.0,
            level,
            stages,
            planner,
            bidding: bidder,
            boldness,
            aim,
            rollouts,
            weights,
        }
    }
}

impl BotEntry {
    /// An entry that only has a name, for an outside program.
    pub(super) fn called(name: &str) -> BotEntry {
        BotEntry {
            name: Label(BTreeMap::from([("en".into(), name.into())])),
            portrait: Asset::builtin("images/portraits/robot.png"),
            ..BotEntry::default()
        }
    }

    pub fn bot(&self) -> Bot {
        let BotEntry {
            level,
            planner,
            bidding,
            boldness,
            aim,
            rollouts,
            ..
        } = *self;
        let network = self.weights.blob().and_then(|blob| blob.network.clone());
        Bot {
            level,
            stages: self.stages.clone(),
            planner,
            bidder: bidding,
            boldness,
            rollouts,
            aim,
            network,
            notices: self.notices,
            solves: false,
        }
    }

    fn check_ranges(&self) -> Result<(), BadSetting> {
        BadSetting::unless_within("boldness", self.boldness, -1.0..=1.0)?;
        BadSetting::unless_within("notices", self.notices, 0.0..=10.0)?;
        BadSetting::unless_within("rollouts", self.rollouts, 0..=100_000)?;
        for stage in &self.stages {
            if let Stage::Take {
                shortest: shortest @ 1..,
                ..
            } = *stage
            {
                BadSetting::unless_within("shortest", shortest, 2..=12)?;
            }
        }
        self.planner.check()
    }
}

impl Entry for BotEntry {
    const FOLDER: &'static str = "bots";
    const BUILTIN_ORDER: &'static [&'static str] = &[
        "classic",
        "casual",
        "veteran",
        "planner",
        "keeper-zhao",
        "sleuth",
        "shark",
        "expert",
        "master",
        "random",
    ];

    fn check(&self, document: &Document, content: &Content) -> Vec<Fault> {
        let has_late_rest = self
            .stages
            .iter()
            .rev()
            .skip(1)
            .any(|&stage| stage == Stage::Rest);
        if self.stages.len() > MOST_STAGES || has_late_rest {
            return vec![document.fault_at_field("stages", problem!("fault.stages"))];
        }
        let presets = content
            .rules
            .iter()
            .flat_map(|(_, entry)| entry.rules.kinds.custom());
        let known: Vec<&str> = Kind::ALL
            .into_iter()
            .chain(presets)
            .map(Kind::name)
            .collect();
        // Only a warning, since the kind may be another mod's.
        let unknown = self.stages.iter().filter_map(|stage| match stage {
            Stage::Take { kind, .. }
                if !known.contains(&kind.as_str()) && document.has_field("stages") =>
            {
                let problem = Problem::unknown("fault.unknown-id", kind.as_str(), &known);
                Some(
                    document
                        .fault_at_string(kind.as_str(), 0, problem)
                        .warning(),
                )
            }
            _ => None,
        });
        located(self.check_ranges(), document)
            .into_iter()
            .chain(unknown)
            .collect()
    }

    fn advise(&self, document: &Document, _: &Content) -> Vec<Fault> {
        use Level::{Classic, Expert, Master, Planner};
        let readers: [(&str, &[Level]); 6] = [
            ("stages", &[Classic]),
            ("planner", &[Planner]),
            ("notices", &[Classic, Planner]),
            ("aim", &[Expert, Master]),
            ("weights", &[Expert, Master]),
            ("rollouts", &[Master]),
        ];
        let unused = readers
            .into_iter()
            .filter(|(field, levels)| document.has_field(field) && !levels.contains(&self.level));
        let level = format!("{:?}", self.level);
        unused
            .map(|(field, _)| {
                document.fault_at_field(
                    field,
                    problem!("fault.unused-field", field = field, level = level),
                )
            })
            .collect()
    }

    fn labels(&mut self) -> Vec<(String, &mut Label)> {
        let remarks = self
            .remarks
            .iter_mut()
            .map(|(occasion, text)| (format!("/{occasion:?}"), text));
        [
            (String::new(), &mut self.name),
            ("/title".into(), &mut self.title),
        ]
        .into_iter()
        .chain(remarks)
        .collect()
    }
}

layered! {
    #[derive(Clone, Default)]
    pub struct ZjhRulesEntry {
        pub version: u32,
        pub base: String,
        pub name: Label,
        pub rules: zjh::Rules,
    }
}

impl Entry for ZjhRulesEntry {
    const FOLDER: &'static str = "zjh-rules";
    const BUILTIN_ORDER: &'static [&'static str] = &["common", "special-235", "seed"];

    fn check(&self, document: &Document, _: &Content) -> Vec<Fault> {
        located(self.rules.check(), document)
    }

    fn labels(&mut self) -> Vec<(String, &mut Label)> {
        vec![(String::new(), &mut self.name)]
    }
}

layered! {
    #[derive(Clone, Default)]
    pub struct ZjhBotEntry {
        pub version: u32,
        pub base: String,
        pub name: Label,
        pub portrait: Asset<Portrait>,
        pub speaker: Speaker,
        pub personality: Personality,
    }
}

impl Entry for ZjhBotEntry {
    const FOLDER: &'static str = "zjh-bots";
    const BUILTIN_ORDER: &'static [&'static str] = &["sharp", "bold", "cautious"];

    fn check(&self, document: &Document, _: &Content) -> Vec<Fault> {
        located(self.personality.check(), document)
    }

    fn labels(&mut self) -> Vec<(String, &mut Label)> {
        vec![(String::new(), &mut self.name)]
    }
}
