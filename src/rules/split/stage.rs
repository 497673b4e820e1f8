//! One stage of a greedy split, as a bot's file lists it.

use crate::{Kind, KindId, Rules};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "WrittenStage")]
pub enum Stage {
    /// The rocket and every other bomb, each whole.
    Bombs,
    /// Plays of one kind. A kind that the rules lack is passed over.
    Take {
        kind: KindId,
        /// The fewest ranks in a chain that it takes, if that is more than the rules ask.
        shortest: u8,
        /// Whether it goes over what it gave back, until it finds nothing.
        repeats: bool,
    },
    /// Under rules with wilds it comes just before the rest, and is never listed.
    Wilds,
    /// Whatever remains, rank by rank. Every split ends with this stage, listed or not.
    Rest,
}

/// The three chains of the classic split also have a short form.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename = "Stage")]
enum WrittenStage {
    Bombs,
    Take {
        kind: KindId,
        #[serde(default)]
        shortest: u8,
        #[serde(default)]
        repeats: bool,
    },
    Planes {
        shortest: u8,
    },
    PairChains {
        shortest: u8,
    },
    Straights {
        shortest: u8,
    },
    Rest,
}

impl From<WrittenStage> for Stage {
    fn from(written: WrittenStage) -> Stage {
        match written {
            WrittenStage::Bombs => Stage::Bombs,
            WrittenStage::Take {
                kind,
                shortest,
                repeats,
            } => Stage::Take {
                kind,
                shortest,
                repeats,
            },
            WrittenStage::Planes { shortest } => Stage::once("plane", shortest),
            WrittenStage::PairChains { shortest } => Stage::once("pair-chain", shortest),
            WrittenStage::Straights { shortest } => Stage::once("straight", shortest),
            WrittenStage::Rest => Stage::Rest,
        }
    }
}

pub const MOST_STAGES: usize = 12;

pub const CLASSIC_STAGES: [Stage; 4] = [
    Stage::Bombs,
    Stage::once("plane", 2),
    Stage::once("pair-chain", 3),
    Stage::once("straight", 5),
];

impl Stage {
    /// `kind` is the name of one.
    pub const fn once(kind: &str, shortest: u8) -> Stage {
        Stage::Take {
            kind: KindId::of(kind),
            shortest,
            repeats: false,
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Stage::Bombs => "bombs",
            Stage::Take { kind, .. } => match kind.as_str() {
                "plane" => "planes",
                "pair-chain" => "pair-chains",
                "straight" => "straights",
                other => other,
            },
            Stage::Wilds => "wilds",
            Stage::Rest => "rest",
        }
    }

    /// The kind that it takes, if it names one that the rules know.
    pub fn kind(self, rules: &Rules) -> Option<Kind> {
        match self {
            Stage::Take { kind, .. } => rules.kind_called(kind),
            _ => None,
        }
    }

    /// The chain that this stage looks for, and the shortest that it and the rules both accept.
    pub fn chain(self, rules: &Rules) -> Option<(Kind, usize)> {
        let (Stage::Take { shortest, .. }, Some(kind)) = (self, self.kind(rules)) else {
            return None;
        };
        kind.is_chain()
            .then(|| (kind, rules.shortest(kind).max(shortest.into())))
    }
}
