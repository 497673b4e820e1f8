//! The least that the rest of a hand can cost.
//!
//! Wings are what makes a split hard, since they tie distant ranks together. Here a card may always
//! go as a wing for a fee, and a body earns that fee for each wing that it needs. The fees cancel
//! out in any real split, so the cheapest such split is a lower bound whatever the fee (a Lagrangian
//! relaxation). Several fees are tried at once, and the highest bound counts.

use super::Prices;
use super::bodies::{Bodies, ONLY_WILDS, Rest, WingCount};
use crate::{Hand, Kind, Rank};
use rustc_hash::FxHashMap;

/// The fees for a single and for a pair, in twelfths of a middling single's price.
const FEES: [(i32, i32); 8] = [
    (12, 12),
    (8, 8),
    (6, 6),
    (6, 12),
    (4, 8),
    (3, 4),
    (0, 0),
    (18, 18),
];

/// A cost under each of the fees.
type Costs = [i32; FEES.len()];

/// Too dear to be chosen, and still safe to add to.
const IMPOSSIBLE: Costs = [i32::MAX / 2; FEES.len()];

fn lower(one: Costs, other: Costs) -> Costs {
    std::array::from_fn(|fee| one[fee].min(other[fee]))
}

fn sum(one: Costs, other: Costs) -> Costs {
    std::array::from_fn(|fee| one[fee] + other[fee])
}

pub struct Bounds {
    fees: [(i32, i32); FEES.len()],
    takes_singles: bool,
    takes_pairs: bool,
    /// As in [`Bodies`], with the kinds that have the same cards as one.
    by_lowest: [Vec<(Hand, Costs)>; ONLY_WILDS + 1],
    known: FxHashMap<Rest, Costs>,
}

impl Bounds {
    pub fn new(bodies: &Bodies, prices: &dyn Prices) -> Bounds {
        let middling = prices.price(Kind::Single, Rank::TEN);
        let mut bounds = Bounds {
            fees: FEES.map(|(single, pair)| (single * middling / 12, pair * middling / 12)),
            takes_singles: bodies.takes_singles,
            takes_pairs: bodies.takes_pairs,
            by_lowest: Default::default(),
            known: FxHashMap::default(),
        };
        for (lowest, bodies) in bodies.by_lowest.iter().enumerate() {
            for body in bodies {
                let (cards, costs) = (
                    body.play.cards(),
                    bounds.fees_for(body.wings).map(|fee| body.price - fee),
                );
                let merged = &mut bounds.by_lowest[lowest];
                match merged.iter_mut().find(|known| known.0 == cards) {
                    Some(known) => known.1 = lower(known.1, costs),
                    None => merged.push((cards, costs)),
                }
            }
        }
        bounds
    }

    fn fees_for(&self, wings: WingCount) -> Costs {
        self.fees
            .map(|(single, pair)| single * i32::from(wings.singles) + pair * i32::from(wings.pairs))
    }

    /// `owed` are the wings that the bodies so far still need.
    pub fn least(&mut self, rest: Rest, owed: WingCount) -> i32 {
        let (costs, earned) = (self.costs(rest), self.fees_for(owed));
        (0..FEES.len())
            .map(|fee| costs[fee] - earned[fee])
            .fold(i32::MIN, i32::max)
    }

    fn costs(&mut self, rest: Rest) -> Costs {
        if rest.naturals.is_empty() && rest.wilds == 0 {
            return Costs::default();
        }
        if let Some(&known) = self.known.get(&rest) {
            return known;
        }
        let lowest = rest.naturals.ranks().lowest();
        let place = lowest.map_or(ONLY_WILDS, Rank::index);
        let mut least = IMPOSSIBLE;
        for index in 0..self.by_lowest[place].len() {
            let cards = self.by_lowest[place][index].0;
            if let Some(left) = rest.after(rest.naturals.common(cards), cards.len()) {
                least = lower(least, sum(self.by_lowest[place][index].1, self.costs(left)));
            }
        }
        let single = rest
            .after(lowest.into_iter().collect(), 1)
            .filter(|_| self.takes_singles);
        let pair = lowest.map_or(rest.after(Hand::EMPTY, 2), |rank| rest.after_a_pair(rank));
        for (left, wing) in [
            (single, WingCount::SINGLE),
            (pair.filter(|_| self.takes_pairs), WingCount::PAIR),
        ] {
            if let Some(left) = left {
                least = lower(least, sum(self.fees_for(wing), self.costs(left)));
            }
        }
        self.known.insert(rest, least);
        least
    }
}
