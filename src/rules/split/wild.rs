//! Where the wilds go in each split.

use super::classic::Run;
use super::search::{Prices, Search};
use crate::{Hand, Kind, Play, Rank, Ranks, Rules};

/// `shape` made of the hand's own cards as far as they go, and of wilds for the rest.
fn paid_from(hand: Hand, shape: Play, wild: Rank) -> Option<Play> {
    let (naturals, wilds) = hand.set_apart(wild);
    let lacking = naturals.lacking(shape.cards());
    let spent = || shape.cards() - lacking + Hand::of(wild, lacking.len());
    (lacking.len() <= wilds).then(|| shape.paid_with(spent(), wild))
}

/// Every body without wings that the hand could make: the bombs, and then the longest first.
fn shapes(hand: Hand, wild: Rank, rules: &Rules) -> Vec<Play> {
    let mut shapes = Vec::new();
    for kind in [Kind::Bomb, Kind::Triple] {
        shapes.extend(Ranks::UP_TO_TWO.map(|rank| Play::bare(kind, rank, 1)));
    }
    for kind in [Kind::Plane, Kind::PairChain, Kind::Straight] {
        for span in rules.shortest(kind)..=rules.chainable().size() {
            let starts = rules.chainable().chain_starts(span);
            shapes.extend(starts.map(|low| Play::bare(kind, low, span)));
        }
    }
    shapes.retain(|&shape| {
        let kind = shape.kind();
        (rules.allows(kind) || !kind.winged().is_empty()) && paid_from(hand, shape, wild).is_some()
    });
    shapes.sort_by_key(|shape| (!shape.kind().is_bomb(), -(shape.cards().len() as i32)));
    shapes
}

impl<P: Prices> Search<'_, P> {
    /// Tries every set of bodies that the hand can pay for.
    ///
    /// A body takes natural cards before wilds. That loses nothing: a wild can always change
    /// places with the card that it stands for, and a group of only wilds is a play in its own rank.
    pub(super) fn spend_wilds(&mut self, hand: Hand, wild: Rank, cost: i32) {
        let prices = Kind::ALL
            .into_iter()
            .flat_map(|kind| Rank::all().map(move |top| (kind, top)))
            .map(|(kind, top)| self.prices.price(kind, top));
        // Where some group has a price below nothing, more groups can make a split cheaper.
        let least_price = prices.min().filter(|&price| price >= 0);
        let shapes = shapes(hand, wild, self.rules);
        self.wild_bodies(hand, &shapes, wild, cost, least_price);
    }

    fn wild_bodies(
        &mut self,
        hand: Hand,
        shapes: &[Play],
        wild: Rank,
        cost: i32,
        least_price: Option<i32>,
    ) {
        let (naturals, wilds) = hand.set_apart(wild);
        let so_far = cost + self.least_for(&self.carriers);
        let can_gain = |best: i32| least_price.is_none_or(|price| so_far + price < best);
        if can_gain(self.best_cost) {
            let is_affordable = |shape: &Play| naturals.lacking(shape.cards()).len() <= wilds;
            let shapes: Vec<Play> = shapes.iter().copied().filter(is_affordable).collect();
            for (index, &shape) in shapes.iter().enumerate() {
                for body in self.ways_to_pay(hand, shape, wild) {
                    let rest = hand - body.cards();
                    let go_on = |search: &mut Self, cost: i32| {
                        search.wild_bodies(rest, &shapes[index..], wild, cost, least_price);
                    };
                    if !shape.kind().winged().is_empty() {
                        self.carriers.push(body);
                        go_on(self, cost);
                        self.carriers.pop();
                    } else if body.can_stand_alone() {
                        self.with(body, cost, go_on);
                    }
                }
            }
        }
        self.wings(hand, 0, cost);
    }

    /// Where three or four wilds alone are no free play, a body may have to leave them a natural card.
    fn ways_to_pay(
        &self,
        hand: Hand,
        shape: Play,
        wild: Rank,
    ) -> impl Iterator<Item = Play> + use<P> {
        let is_free = |kind: Kind| self.rules.allows(kind) && !self.rules.must_go_last(kind);
        let may_leave = hand.count(wild) >= 3 && !(is_free(Kind::Triple) && is_free(Kind::Bomb));
        let usable =
            self.rules.naturals(hand).common(shape.cards()) + Hand::of(wild, hand.count(wild));
        let leavable = if may_leave {
            self.rules.naturals(usable).ranks()
        } else {
            Ranks::default()
        };
        let thinner = leavable.map(move |rank| usable - Hand::of(rank, 1));
        std::iter::once(hand)
            .chain(thinner)
            .filter_map(move |cards| paid_from(cards, shape, wild))
    }
}

/// The classic split's stage for wilds, on the cards that made no bomb or chain.
pub(super) fn classic_stage(mut hand: Hand, wild: Rank, rules: &Rules) -> Vec<Run> {
    let mut runs = Vec::new();
    while let Some(group) = best_use(hand, wild, rules) {
        hand -= group.cards();
        runs.push(Run {
            cards: group.cards(),
            taken: Some(group),
        });
    }
    runs
}

/// The pure bomb; a soft bomb from a triple; a straight from singles; a triple; a pair.
fn best_use(hand: Hand, wild: Rank, rules: &Rules) -> Option<Play> {
    let (naturals, wilds) = hand.set_apart(wild);
    if wilds == 0 {
        return None;
    }
    let made = |kind: Kind, low: Rank, span: usize| {
        let is_free = rules.allows(kind) && !rules.must_go_last(kind);
        paid_from(hand, Play::bare(kind, low, span), wild).filter(|_| is_free)
    };
    let held = |copies: usize| naturals.exactly(copies) & Ranks::UP_TO_TWO;
    let straight = || {
        let singles_used = |play: &Play| (held(1) & play.shown().ranks()).size();
        let pairs_broken = |play: &Play| (naturals.at_least(2) & play.shown().ranks()).size();
        // A wild could make a pair of any one single, so in a straight it must do better.
        let gain =
            |play: &Play| singles_used(play) as i32 - (pairs_broken(play) + play.wilds()) as i32;
        (rules.shortest(Kind::Straight)..=rules.chainable().size())
            .flat_map(|span| {
                rules
                    .chainable()
                    .chain_starts(span)
                    .map(move |low| (low, span))
            })
            .filter_map(|(low, span)| made(Kind::Straight, low, span))
            .filter(|play| play.wilds() > 0 && gain(play) >= 2)
            .max_by_key(gain)
    };
    made(Kind::Bomb, wild, 1)
        .or_else(|| made(Kind::Bomb, held(3).highest()?, 1))
        .or_else(straight)
        .or_else(|| made(Kind::Triple, held(2).lowest()?, 1))
        .or_else(|| made(Kind::Pair, held(1).lowest()?, 1))
}
