//! The cheapest split into whole plays, by branch and bound.
//!
//! Chains are chosen first, then the bodies that can carry wings, then the wings; what is left goes as singles and
//! pairs. A wing saves at most one such loose group, which bounds a branch before any wing is tried.

use super::classic::{can_be_a_group, of_one_rank};
use crate::{Hand, Kind, Play, Rank, Ranks, Rules, moves::for_each_winged, wild};

/// What a group adds to the cost of a split. Wings ride free.
pub trait Prices {
    fn price(&self, kind: Kind, top: Rank) -> i32;
}

/// Every play costs about the same; the small change keeps bombs whole and spends low cards as wings.
struct OnePerPlay;

impl Prices for OnePerPlay {
    fn price(&self, kind: Kind, top: Rank) -> i32 {
        match kind {
            Kind::Bomb | Kind::Rocket => 9_000,
            Kind::Single | Kind::Pair => 10_014 - top.index() as i32,
            _ => 10_000,
        }
    }
}

/// A split into the fewest legal plays.
pub fn fewest(hand: Hand, rules: &Rules) -> Vec<Play> {
    cheapest(hand, rules, &OnePerPlay).0
}

/// The cheapest split, ascending by top card, and its cost.
pub fn cheapest(hand: Hand, rules: &Rules, prices: &impl Prices) -> (Vec<Play>, i32) {
    let mut search = Search::new(rules, prices);
    if hand.holds(Hand::ROCKET) && rules.allows(Kind::Rocket) {
        search.with(Play::rocket(), 0, |search, cost| {
            search.all_of(hand - Hand::ROCKET, cost)
        });
    }
    search.all_of(hand, 0);
    search.finish()
}

/// The fewest plays that these groups make when triples, planes and fours take singles and pairs as wings.
/// A group that must have wings and finds none is broken up.
pub fn with_wings(groups: &[Play], rules: &Rules) -> Vec<Play> {
    let mut search = Search::new(rules, &OnePerPlay);
    let mut loose = Hand::EMPTY;
    for &group in groups {
        match group.kind() {
            Kind::Single | Kind::Pair => loose += group.cards(),
            Kind::Triple | Kind::Plane | Kind::Bomb => search.carriers.push(group),
            _ => search.chosen.push(group),
        }
    }
    search.wings(loose, 0, 0);
    let has_failed = search.best_cost == i32::MAX;
    let needs_wings =
        |group: &Play| !rules.allows(group.kind()) || rules.must_go_last(group.kind());
    match groups.iter().rposition(needs_wings).filter(|_| has_failed) {
        None => search.finish().0,
        Some(index) => {
            let mut groups = groups.to_vec();
            let broken = groups.remove(index);
            groups.extend(pieces(broken, rules));
            with_wings(&groups, rules)
        }
    }
}

/// A plane falls into triples where those can be groups, and anything else into single cards.
fn pieces(group: Play, rules: &Rules) -> Vec<Play> {
    let cards = group.cards();
    if group.kind() == Kind::Plane && can_be_a_group(Kind::Triple, rules) {
        cards
            .ranks()
            .map(|rank| Play::bare(Kind::Triple, rank, 1))
            .collect()
    } else {
        cards
            .cards()
            .map(|rank| Play::bare(Kind::Single, rank, 1))
            .collect()
    }
}

const CHAINS: [Kind; 2] = [Kind::Straight, Kind::PairChain];

pub(super) struct Search<'a, P> {
    pub rules: &'a Rules,
    pub prices: &'a P,
    /// The cost of playing 0 to 4 cards of each rank as singles and pairs.
    loose_cost: [[i32; 5]; Rank::COUNT],
    chosen: Vec<Play>,
    /// Bodies that have not been given wings yet.
    pub carriers: Vec<Play>,
    best: Vec<Play>,
    best_loose: Hand,
    pub best_cost: i32,
}

impl<'a, P: Prices> Search<'a, P> {
    fn new(rules: &'a Rules, prices: &'a P) -> Self {
        let loose_cost = std::array::from_fn(|index| {
            let single = prices.price(Kind::Single, Rank::at(index));
            let pair = if rules.allows(Kind::Pair) {
                prices.price(Kind::Pair, Rank::at(index))
            } else {
                2 * single
            };
            [0, single, pair, pair + single, 2 * pair]
        });
        let stack = || Vec::with_capacity(12);
        Search {
            rules,
            prices,
            loose_cost,
            chosen: stack(),
            carriers: stack(),
            best: stack(),
            best_loose: Hand::EMPTY,
            best_cost: i32::MAX,
        }
    }

    fn all_of(&mut self, hand: Hand, cost: i32) {
        match self.rules.wild.filter(|&wild| hand.count(wild) > 0) {
            Some(wild) => self.spend_wilds(hand, wild, cost),
            None => self.chains(hand, (0, Rank::THREE), cost),
        }
    }

    /// The lowest singles of `loose` that its wilds make into pairs, and the wilds left over.
    fn paired_by_wilds(&self, loose: Hand) -> (Hand, Hand) {
        let Some(wild) = self.rules.wild else {
            return (Hand::EMPTY, Hand::EMPTY);
        };
        let (naturals, wilds) = loose.set_apart(wild);
        let most = if self.rules.allows(Kind::Pair) {
            wilds
        } else {
            0
        };
        let singles: Hand = (naturals.odd() & Ranks::UP_TO_TWO).take(most).collect();
        (singles, Hand::of(wild, wilds - singles.len()))
    }

    fn finish(mut self) -> (Vec<Play>, i32) {
        let (paired, spare_wilds) = self.paired_by_wilds(self.best_loose);
        let loose = self.rules.naturals(self.best_loose) - paired + spare_wilds;
        for rank in loose.ranks() {
            let count = loose.count(rank);
            let pairs = if self.rules.allows(Kind::Pair) {
                count / 2
            } else {
                0
            };
            for (kind, times) in [(Kind::Pair, pairs), (Kind::Single, count - 2 * pairs)] {
                let group = of_one_rank(kind, rank, self.rules);
                self.best.extend(std::iter::repeat_n(group, times));
            }
        }
        if let Some(wild) = self.rules.wild {
            let with_a_wild = |rank: Rank| {
                Play::bare(Kind::Pair, rank, 1).paid_with([rank, wild].into_iter().collect(), wild)
            };
            self.best.extend(paired.ranks().map(with_a_wild));
        }
        self.best.sort_by_key(|play| play.top());
        (self.best, self.best_cost)
    }

    /// Explores `then` with one more play in the split.
    pub fn with(&mut self, play: Play, cost: i32, then: impl FnOnce(&mut Self, i32)) {
        self.chosen.push(play);
        then(self, cost + self.prices.price(play.kind(), play.top()));
        self.chosen.pop();
    }

    /// Chains are taken in order of kind and lowest rank, from `from` on, so that a set of them is seldom met twice.
    fn chains(&mut self, hand: Hand, from: (usize, Rank), cost: i32) {
        for (index, &kind) in CHAINS
            .iter()
            .enumerate()
            .skip(from.0)
            .filter(|(_, kind)| self.rules.allows(**kind))
        {
            let held = hand.at_least(kind.width()) & self.rules.chainable();
            let shortest = self.rules.shortest(kind);
            let starts = if index == from.0 {
                Ranks::starting_at(from.1)
            } else {
                Ranks::ALL
            };
            for (first, run) in held.maximal_runs().filter(|&(_, run)| run >= shortest) {
                for low in Ranks::run(first, run + 1 - shortest) & starts {
                    for len in (shortest..=run + first.index() - low.index()).rev() {
                        let chain = Play::bare(kind, low, len);
                        self.with(chain, cost, |search, cost| {
                            search.chains(hand - chain.cards(), (index, low), cost)
                        });
                    }
                }
            }
        }
        self.bodies(hand, hand.at_least(3), cost);
    }

    /// Decides what becomes of each `undecided` rank that is held three or four times.
    fn bodies(&mut self, hand: Hand, mut undecided: Ranks, cost: i32) {
        let Some(rank) = undecided.next() else {
            return self.wings(hand, 0, cost);
        };
        let carry = |search: &mut Self, body: Play| {
            search.carriers.push(body);
            search.bodies(hand - body.cards(), undecided - body.cards().ranks(), cost);
            search.carriers.pop();
        };
        if hand.count(rank) == 4 {
            carry(self, Play::bare(Kind::Bomb, rank, 1));
        }
        let run = (hand.at_least(3) & self.rules.chainable() & Ranks::starting_at(rank))
            .maximal_runs()
            .next()
            .map_or(0, |(_, len)| len);
        for len in (self.rules.shortest(Kind::Plane)..=run).rev() {
            carry(self, Play::bare(Kind::Plane, rank, len));
        }
        carry(self, Play::bare(Kind::Triple, rank, 1));
        self.bodies(hand, undecided, cost);
    }

    /// Gives wings out of `loose` to each carrier from `next` on.
    pub fn wings(&mut self, loose: Hand, next: usize, cost: i32) {
        let floor = cost + self.floor(self.rules.naturals(loose), &self.carriers[next..]);
        if floor >= self.best_cost {
            return;
        }
        let Some(&body) = self.carriers.get(next) else {
            return self.keep_if_best(loose, floor);
        };
        let rules = self.rules;
        for &kind in body
            .kind()
            .winged()
            .iter()
            .filter(|&&kind| rules.allows(kind))
        {
            let mut go_on = |play: Play| {
                if floor < self.best_cost {
                    let left = loose + body.cards() - play.cards();
                    self.with(play, cost, |search, cost| {
                        search.wings(left, next + 1, cost)
                    });
                }
            };
            match rules.wild {
                None => for_each_winged(body, kind, loose, rules, &mut go_on),
                Some(rank) => {
                    let shape = Play::bare(kind, body.rank(), body.span());
                    wild::for_each_winged(body.cards(), shape, loose, rank, rules, &mut go_on);
                }
            }
        }
        let goes_last = |play: &Play| rules.must_go_last(play.kind());
        if rules.allows(body.kind())
            && body.can_stand_alone()
            && !(goes_last(&body) && self.chosen.iter().any(goes_last))
        {
            self.with(body, cost, |search, cost| {
                search.wings(loose, next + 1, cost)
            });
        }
    }

    /// `cost` is that of the chosen plays and of the natural cards in `loose`.
    fn keep_if_best(&mut self, loose: Hand, mut cost: i32) {
        let (_, spare_wilds) = self.paired_by_wilds(loose);
        for wild in spare_wilds.ranks() {
            // Never below nothing, or the floor would not be one.
            cost += self.loose_cost[wild.index()][spare_wilds.len()].max(0);
        }
        if cost < self.best_cost {
            (self.best_cost, self.best_loose) = (cost, loose);
            self.best.clone_from(&self.chosen);
        }
    }

    /// The least that these bodies can cost, with wings or without.
    pub fn least_for(&self, carriers: &[Play]) -> i32 {
        let least = |body: &Play| {
            let forms = body.kind().winged().iter().copied().chain([body.kind()]);
            forms.map(|kind| self.prices.price(kind, body.top())).min()
        };
        carriers.iter().filter_map(least).sum()
    }

    /// The least that these cards can cost; exact when there are no carriers.
    fn floor(&self, loose: Hand, carriers: &[Play]) -> i32 {
        let (mut total, mut bargains, mut dearest) = (0, 0, 0);
        for rank in loose.ranks() {
            let (costs, count) = (&self.loose_cost[rank.index()], loose.count(rank));
            total += costs[count];
            bargains += costs[count].min(0);
            dearest = dearest.max(costs[1]).max(costs[count.min(2)]);
        }
        for body in carriers {
            total -= dearest * body.kind().winged()[0].wing_count(body.span()) as i32;
        }
        self.least_for(carriers) + total.max(bargains)
    }
}
