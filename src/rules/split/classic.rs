//! The classic greedy split: a list of stages, each working on what the last one left.

use super::Stage;
use crate::{Form, Hand, Kind, Play, Rank, Ranks, Rules, moves};
use std::cmp::Reverse;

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
        let runs = match stage {
            Stage::Bombs => bombs(rules.naturals(hand), rules),
            Stage::Take { repeats, .. } => take(rules.naturals(hand), stage, repeats, rules),
            Stage::Wilds => super::wild::classic_stage(hand, rules),
            Stage::Rest => rest(hand, rules),
        };
        hand -= taken(&runs);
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

fn taken(runs: &[Run]) -> Hand {
    runs.iter()
        .filter_map(|run| run.taken)
        .map(Play::cards)
        .sum()
}

/// A triple or a plane that may not be played bare is still a group, as long as it may take wings.
pub(super) fn can_be_a_group(kind: Kind, rules: &Rules) -> bool {
    match kind {
        Kind::Triple | Kind::Plane => {
            rules.allows(kind) || kind.winged().iter().any(|&winged| rules.allows(winged))
        }
        _ => rules.allows(kind) && !rules.must_go_last(kind),
    }
}

/// The rocket first, and then the strongest kind.
fn bombs(hand: Hand, rules: &Rules) -> Vec<Run> {
    let mut runs = runs_of(hand, Kind::Rocket, 1, rules);
    let mut kinds: Vec<Kind> = rules.kinds.custom().filter(|kind| kind.is_bomb()).collect();
    kinds.sort_by_key(|kind| Reverse(kind.shape().bomb));
    let stronger = kinds.partition_point(|kind| kind.shape().bomb > Kind::Bomb.shape().bomb);
    let (before, after) = kinds.split_at(stronger);
    for &kind in before.iter().chain(&[Kind::Bomb]).chain(after) {
        let found = runs_of(hand - taken(&runs), kind, rules.shortest(kind), rules);
        runs.extend(
            found
                .into_iter()
                .filter(|run| run.taken.is_some() || !kind.is_chain()),
        );
    }
    runs
}

fn take(hand: Hand, stage: Stage, repeats: bool, rules: &Rules) -> Vec<Run> {
    let Some(kind) = stage.kind(rules) else {
        return Vec::new();
    };
    let shortest = stage.chain(rules).map_or(1, |chain| chain.1);
    let mut runs = runs_of(hand, kind, shortest, rules);
    loop {
        let mut more = if repeats {
            runs_of(hand - taken(&runs), kind, shortest, rules)
        } else {
            Vec::new()
        };
        more.retain(|run| run.taken.is_some());
        if more.is_empty() {
            return runs;
        }
        runs.extend(more);
    }
}

/// One pass over the hand: each longest run for a chain, and otherwise each rank.
fn runs_of(hand: Hand, kind: Kind, shortest: usize, rules: &Rules) -> Vec<Run> {
    let is_wanted = can_be_a_group(kind, rules);
    if kind == Kind::Rocket {
        let rocket = Some(rules.rocket()).filter(|rocket| hand.holds(rocket.cards()));
        return Vec::from_iter(rocket.map(|rocket| Run {
            cards: rocket.cards(),
            taken: is_wanted.then_some(rocket),
        }));
    }
    let held = hand.at_least(kind.width());
    // Wings come from outside every body.
    let mut spare = hand - hand.only(held);
    let run = |(low, len): (Rank, usize)| {
        let cards = hand.only(Ranks::run(low, len));
        let form = Form::new(kind, len.min(rules.longest(kind)))
            .widened(hand.count(low).min(rules.widest(kind)));
        let body = (is_wanted && len >= shortest).then(|| Play::body_of(form, low));
        let taken = body.and_then(|body| with_lowest_wings(body, spare, rules));
        let wings = taken.map_or(Hand::EMPTY, Play::wings);
        spare -= wings;
        Run {
            cards: cards + wings,
            taken,
        }
    };
    match kind.is_chain() {
        true => (held & rules.chain_ranks(kind))
            .maximal_runs()
            .map(run)
            .collect(),
        false => held.map(|rank| (rank, 1)).map(run).collect(),
    }
}

/// It breaks no pair for a single wing if it need not.
fn with_lowest_wings(body: Play, spare: Hand, rules: &Rules) -> Option<Play> {
    let width = body.kind().wing_width();
    if width == 0 {
        return Some(body);
    }
    let mut first = None;
    for wings in [spare.only(spare.exactly(width)), spare] {
        moves::for_each_winged(body, wings, rules, &mut |play| {
            _ = first.get_or_insert(play)
        });
    }
    first
}

fn rest(mut hand: Hand, rules: &Rules) -> Vec<Run> {
    let mut runs = Vec::new();
    for rank in hand.ranks() {
        for kind in [Kind::Bomb, Kind::Triple, Kind::Pair, Kind::Single] {
            while hand.count(rank) >= kind.width() && can_be_a_group(kind, rules) {
                let body = Play::body_of(
                    Form::new(kind, 1).widened(hand.count(rank).min(rules.widest(kind))),
                    rank,
                );
                let cards = body.cards();
                hand -= cards;
                runs.push(Run {
                    cards,
                    taken: Some(body.paid_with(cards, rules.wilds_in(cards))),
                });
            }
        }
    }
    runs
}
