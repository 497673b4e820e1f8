//! The cheapest split of up to twenty cards from one deck, with no wilds and the usual kinds. Bots ask for it
//! at every turn, and it is many times as quick as the search for any table.
//!
//! Chains are chosen first, then the bodies that can carry wings, then the wings; what is left goes as singles and
//! pairs. A wing saves at most one such loose group, which bounds a branch before any wing is tried.

use super::cheapest::{OnePerPlay, Prices};
use super::classic::can_be_a_group;
use crate::{Hand, Kind, Play, Rank, Ranks, Rules, moves::for_each_winged};

pub fn cheapest(hand: Hand, rules: &Rules, prices: &impl Prices) -> (Vec<Play>, i32) {
    let mut search = Search::new(rules, prices);
    if hand.holds(Hand::ROCKET) && rules.allows(Kind::Rocket) {
        search.with(rules.rocket(), 0, |search, cost| {
            search.chains(hand - Hand::ROCKET, (0, Rank::THREE), cost)
        });
    }
    search.chains(hand, (0, Rank::THREE), 0);
    search.finish()
}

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

struct Search<'a, P> {
    rules: &'a Rules,
    prices: &'a P,
    /// The cost of playing 0 to 4 cards of each rank as singles and pairs.
    loose_cost: [[i32; 5]; Rank::COUNT],
    chosen: Vec<Play>,
    /// Bodies that have not been given wings yet.
    carriers: Vec<Play>,
    best: Vec<Play>,
    best_loose: Hand,
    best_cost: i32,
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

    fn finish(mut self) -> (Vec<Play>, i32) {
        let loose = self.best_loose;
        for rank in loose.ranks() {
            let count = loose.count(rank);
            let pairs = if self.rules.allows(Kind::Pair) {
                count / 2
            } else {
                0
            };
            for (kind, times) in [(Kind::Pair, pairs), (Kind::Single, count - 2 * pairs)] {
                let group = Play::bare(kind, rank, 1);
                self.best.extend(std::iter::repeat_n(group, times));
            }
        }
        self.best.sort_by_key(|play| play.top());
        (self.best, self.best_cost)
    }

    /// Explores `then` with one more play in the split.
    fn with(&mut self, play: Play, cost: i32, then: impl FnOnce(&mut Self, i32)) {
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
    fn wings(&mut self, loose: Hand, next: usize, cost: i32) {
        let floor = cost + self.floor(loose, &self.carriers[next..]);
        if floor >= self.best_cost {
            return;
        }
        let Some(&body) = self.carriers.get(next) else {
            (self.best_cost, self.best_loose) = (floor, loose);
            return self.best.clone_from(&self.chosen);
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
            for_each_winged(
                Play::bare(kind, body.rank(), body.span()),
                loose,
                rules,
                &mut go_on,
            );
        }
        let goes_last = |play: &Play| rules.must_go_last(play.kind());
        if rules.allows(body.kind()) && !(goes_last(&body) && self.chosen.iter().any(goes_last)) {
            self.with(body, cost, |search, cost| {
                search.wings(loose, next + 1, cost)
            });
        }
    }

    /// The least that these bodies can cost, with wings or without.
    fn least_for(&self, carriers: &[Play]) -> i32 {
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
