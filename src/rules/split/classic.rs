//! The classic greedy split: a list of stages, each working on what the last one left.

use crate::{Hand, Kind, Play, Rank, Ranks, Rules};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Stage {
    Bombs,
    Planes {
        shortest: u8,
    },
    PairChains {
        shortest: u8,
    },
    Straights {
        shortest: u8,
    },
    /// Under rules with wilds it comes just before the rest, and is never listed.
    #[serde(skip_deserializing)]
    Wilds,
    /// Whatever remains, rank by rank. Every split ends with this stage, listed or not.
    Rest,
}

pub const CLASSIC_STAGES: [Stage; 4] = [
    Stage::Bombs,
    Stage::Planes { shortest: 2 },
    Stage::PairChains { shortest: 3 },
    Stage::Straights { shortest: 5 },
];

impl Stage {
    pub fn name(self) -> &'static str {
        match self {
            Stage::Bombs => "bombs",
            Stage::Planes { .. } => "planes",
            Stage::PairChains { .. } => "pair-chains",
            Stage::Straights { .. } => "straights",
            Stage::Wilds => "wilds",
            Stage::Rest => "rest",
        }
    }

    /// The chain that this stage looks for, and the shortest that it and the rules both accept.
    pub fn chain(self, rules: &Rules) -> Option<(Kind, usize)> {
        let (kind, shortest) = match self {
            Stage::Planes { shortest } => (Kind::Plane, shortest),
            Stage::PairChains { shortest } => (Kind::PairChain, shortest),
            Stage::Straights { shortest } => (Kind::Straight, shortest),
            Stage::Bombs | Stage::Wilds | Stage::Rest => return None,
        };
        Some((kind, rules.shortest(kind).max(shortest.into())))
    }
}

/// Cards that a stage picked up together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Run {
    pub cards: Hand,
    /// The group made of them; `None` if the run was too short or its kind is banned.
    pub taken: Option<Play>,
}

impl Run {
    pub fn given_back(&self) -> Hand {
        self.cards - self.taken.map_or(Hand::EMPTY, Play::cards)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct StageTrace {
    pub stage: Stage,
    pub runs: Vec<Run>,
    /// The cards that the next stage gets.
    pub left: Hand,
}

impl StageTrace {
    pub fn taken(&self) -> impl Iterator<Item = Play> {
        self.runs.iter().filter_map(|run| run.taken)
    }
}

/// The groups, wings apart, ascending by their highest card.
pub fn classic(hand: Hand, stages: &[Stage], rules: &Rules) -> Vec<Play> {
    let mut groups: Vec<Play> = classic_trace(hand, stages, rules)
        .iter()
        .flat_map(StageTrace::taken)
        .collect();
    groups.sort_by_key(|group| group.top());
    groups
}

/// What each stage took and gave back.
pub fn classic_trace(mut hand: Hand, stages: &[Stage], rules: &Rules) -> Vec<StageTrace> {
    let listed = stages
        .iter()
        .copied()
        .take_while(|&stage| stage != Stage::Rest);
    let run_stage = |stage: Stage| {
        let runs = match (stage, stage.chain(rules), rules.wild) {
            (_, Some((kind, shortest)), _) => chains(rules.naturals(hand), kind, shortest, rules),
            (Stage::Bombs, ..) => bombs(rules.naturals(hand), rules),
            (Stage::Wilds, _, Some(wild)) => super::wild::classic_stage(hand, wild, rules),
            _ => rest(hand, rules),
        };
        hand -= runs
            .iter()
            .filter_map(|run| run.taken)
            .map(Play::cards)
            .sum();
        StageTrace {
            stage,
            runs,
            left: hand,
        }
    };
    let wilds = rules.wild.map(|_| Stage::Wilds);
    listed
        .chain(wilds)
        .chain([Stage::Rest])
        .map(run_stage)
        .collect()
}

/// A triple or a plane that may not be played bare is still a group, as long as it may take wings.
pub(super) fn can_be_a_group(kind: Kind, rules: &Rules) -> bool {
    let may_take_wings = || kind.winged().iter().any(|&winged| rules.allows(winged));
    rules.allows(kind) || matches!(kind, Kind::Triple | Kind::Plane) && may_take_wings()
}

/// Cards of one rank that stand for themselves, wild or not.
pub(super) fn of_one_rank(kind: Kind, rank: Rank, rules: &Rules) -> Play {
    let play = Play::bare(kind, rank, 1);
    rules
        .wild
        .map_or(play, |wild| play.paid_with(play.cards(), wild))
}

fn bombs(hand: Hand, rules: &Rules) -> Vec<Run> {
    let rocket = hand.holds(Hand::ROCKET).then(Play::rocket);
    let found = rocket
        .into_iter()
        .chain(hand.at_least(4).map(|rank| Play::bare(Kind::Bomb, rank, 1)));
    found
        .map(|bomb| Run {
            cards: bomb.cards(),
            taken: rules.allows(bomb.kind()).then_some(bomb),
        })
        .collect()
}

fn chains(hand: Hand, kind: Kind, shortest: usize, rules: &Rules) -> Vec<Run> {
    let runs = (hand.at_least(kind.width()) & rules.chainable())
        .maximal_runs()
        .map(|(low, len)| Run {
            cards: hand.only(Ranks::run(low, len)),
            taken: (len >= shortest && can_be_a_group(kind, rules))
                .then(|| Play::bare(kind, low, len)),
        });
    runs.collect()
}

fn rest(mut hand: Hand, rules: &Rules) -> Vec<Run> {
    let mut runs = Vec::new();
    for rank in hand.ranks() {
        for kind in [Kind::Bomb, Kind::Triple, Kind::Pair, Kind::Single] {
            while can_be_a_group(kind, rules) && hand.count(rank) >= kind.width() {
                let group = of_one_rank(kind, rank, rules);
                hand -= group.cards();
                runs.push(Run {
                    cards: group.cards(),
                    taken: Some(group),
                });
            }
        }
    }
    runs
}
