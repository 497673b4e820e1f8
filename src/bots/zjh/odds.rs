//! A hand's chances, by counting every hand that a rival could hold and weighing it by how they have bet.

use rules::CardSet;
use rules::zjh::{Action, Ranking, Strength, TableView, Trio};
use std::sync::LazyLock;

pub const ALL_HANDS: usize = 22_100;

/// All hands, grouped into classes of equal strength, weakest first.
struct Ladder {
    hands: Vec<(CardSet, u16)>,
    strengths: Vec<Strength>,
    sizes: Vec<f32>,
    /// The share of all hands below the middle of each class.
    standing: Vec<f32>,
}

impl Ladder {
    fn of(ranking: Ranking) -> &'static Ladder {
        static LADDERS: [LazyLock<Ladder>; 2] = [
            LazyLock::new(|| Ladder::new(Ranking::Table)),
            LazyLock::new(|| Ladder::new(Ranking::Seed)),
        ];
        &LADDERS[ranking as usize]
    }

    fn new(ranking: Ranking) -> Ladder {
        let mut all: Vec<(Strength, CardSet)> = Trio::all()
            .into_iter()
            .map(|trio| (trio.strength(ranking), trio.set()))
            .collect();
        all.sort_by_key(|hand| hand.0);
        let mut ladder = Ladder {
            hands: Vec::new(),
            strengths: Vec::new(),
            sizes: Vec::new(),
            standing: Vec::new(),
        };
        for (index, class) in (0..).zip(all.chunk_by(|a, b| a.0 == b.0)) {
            ladder
                .standing
                .push((ladder.hands.len() as f32 + class.len() as f32 / 2.0) / ALL_HANDS as f32);
            ladder
                .hands
                .extend(class.iter().map(|hand| (hand.1, index)));
            ladder.strengths.push(class[0].0);
            ladder.sizes.push(class.len() as f32);
        }
        ladder
    }
}

/// 1 for the best hand; equal hands share a place.
pub fn place_among_all(trio: Trio, ranking: Ranking) -> usize {
    let (ladder, strength) = (Ladder::of(ranking), trio.strength(ranking));
    1 + ladder
        .strengths
        .iter()
        .zip(&ladder.sizes)
        .filter(|(other, _)| **other > strength)
        .map(|(_, &size)| size as usize)
        .sum::<usize>()
}

#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    /// The chance of beating each rival still in; a tie counts half.
    pub against: Vec<(usize, f32)>,
    /// The chance of beating them all, taking their hands as independent.
    pub overall: f32,
}

pub fn odds(view: &TableView) -> Odds {
    let ladder = Ladder::of(view.betting.rules.ranking);
    let mut counts = ladder.sizes.clone();
    if let Some(mine) = view.cards {
        for &(cards, class) in &ladder.hands {
            if !(cards & mine.set()).is_empty() {
                counts[usize::from(class)] -= 1.0;
            }
        }
    }
    let rivals: Vec<usize> = view.betting.rivals(view.player).collect();
    let ranges: Vec<Vec<f32>> = rivals
        .iter()
        .map(|&rival| range(view, rival, ladder, &counts))
        .collect();
    let (against, overall): (Vec<f32>, f32) = match view.cards {
        Some(mine) => {
            let mine = mine.strength(view.betting.rules.ranking);
            let result = |&theirs: &Strength| {
                0.5 + 0.5 * f32::from(view.betting.rules.duel(mine, theirs) as i8)
            };
            let chance = |range: &Vec<f32>| {
                range
                    .iter()
                    .zip(&ladder.strengths)
                    .map(|(weight, theirs)| weight * result(theirs))
                    .sum()
            };
            let against: Vec<f32> = ranges.iter().map(chance).collect();
            let overall = against.iter().product();
            (against, overall)
        }
        None => blind_chances(ladder, &ranges),
    };
    Odds {
        against: rivals.into_iter().zip(against).collect(),
        overall,
    }
}

/// The same, averaged over every hand that a blind player might hold.
fn blind_chances(ladder: &Ladder, ranges: &[Vec<f32>]) -> (Vec<f32>, f32) {
    let (mut below, mut against, mut overall) =
        (vec![0.0; ranges.len()], vec![0.0; ranges.len()], 0.0);
    for (class, size) in ladder.sizes.iter().enumerate() {
        let (share, mut beats_all) = (size / ALL_HANDS as f32, 1.0);
        for (rival, range) in ranges.iter().enumerate() {
            let beats = below[rival] + range[class] / 2.0;
            against[rival] += share * beats;
            beats_all *= beats;
            below[rival] += range[class];
        }
        overall += share * beats_all;
    }
    (against, overall)
}

/// The chance of each class for one rival. Blind bets say nothing; each bet after a look says a little more.
fn range(view: &TableView, rival: usize, ladder: &Ladder, counts: &[f32]) -> Vec<f32> {
    const BLUFFS: f32 = 0.15;
    let mut weights = counts.to_vec();
    let mut needed: f32 = 0.5;
    let mut weigh = |likelihood: &dyn Fn(f32) -> f32| {
        weights
            .iter_mut()
            .zip(&ladder.standing)
            .for_each(|(weight, &standing)| *weight *= likelihood(standing));
    };
    for step in &view.betting.steps {
        if step.player == rival && step.seen && step.paid > 0 {
            let bar = if matches!(step.action, Action::Raise(_)) {
                needed.max(0.75)
            } else {
                needed
            };
            weigh(&|standing| ((standing - bar) / (0.6 * (1.0 - bar)) + 0.5).clamp(BLUFFS, 1.0));
            needed = (bar + 0.3 * (1.0 - bar)).min(0.93);
        }
        if matches!(step.action, Action::Compare(other) if other == rival || step.player == rival) {
            weigh(&|standing| standing);
        }
    }
    let total: f32 = weights.iter().sum();
    weights
        .iter()
        .map(|weight| weight / total.max(f32::MIN_POSITIVE))
        .collect()
}
