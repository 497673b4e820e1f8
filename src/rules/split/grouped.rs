//! A split with the very cards of each group, followed from play to play.

use crate::{CardSet, Hand, Play};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grouped {
    pub groups: Vec<Play>,
    /// One for each group.
    pub cards: Vec<CardSet>,
    /// What remains of the groups that the last play broke into.
    pub broken: CardSet,
}

impl Grouped {
    pub fn new(groups: Vec<Play>, held: CardSet) -> Grouped {
        Grouped::default().regrouped(groups, held)
    }

    pub fn held(&self) -> CardSet {
        self.cards.iter().copied().collect()
    }

    /// The split `groups` of the hand `held`, which this one had been before `played`.
    pub fn after(&self, played: CardSet, groups: Vec<Play>, held: CardSet) -> Grouped {
        let mut before = self.releasing(played);
        before.broken = self.left_broken(played) & held;
        before.regrouped(groups, held)
    }

    /// What would remain of the groups that a play breaks into. Those that it takes whole leave nothing.
    pub fn left_broken(&self, played: CardSet) -> CardSet {
        let cut = self
            .releasing(played)
            .cards
            .into_iter()
            .filter(|&cards| !(cards & played).is_empty());
        cut.collect::<CardSet>() - played
    }

    /// The same groups, with cards of equal rank swapped so that those `leaving` come out of whole
    /// groups where they can, and otherwise out of the smallest.
    pub fn releasing(&self, leaving: CardSet) -> Grouped {
        let mut to_place = leaving & self.held();
        let ranks: Vec<Hand> = self.cards.iter().map(|cards| cards.hand()).collect();
        let shares = shares(to_place.hand(), &ranks);
        let mut cards = Vec::new();
        for (&own, share) in self.cards.iter().zip(shares) {
            let going = to_place.pick_from_first(own, share);
            to_place = to_place - going;
            cards.push(going | (own - leaving).pick(own.hand() - share));
        }
        self.filled(cards, self.held())
    }

    /// Other groups. One that this split has too keeps its cards.
    pub fn regrouped(&self, groups: Vec<Play>, held: CardSet) -> Grouped {
        let mut free = held;
        let kept = |group: &Play| {
            let old = self.groups.iter().zip(&self.cards);
            let mut twins = old.filter(|&(old, &cards)| old == group && (cards - free).is_empty());
            let cards = twins.next().map_or(CardSet::EMPTY, |twin| *twin.1);
            free = free - cards;
            cards
        };
        let cards = groups.iter().map(kept).collect();
        let regrouped = Grouped {
            groups,
            cards: Vec::new(),
            broken: self.broken & held,
        };
        regrouped.filled(cards, held)
    }

    /// These groups with `cards`, each made up from the rest of `held`.
    fn filled(&self, mut cards: Vec<CardSet>, held: CardSet) -> Grouped {
        let mut free = held - cards.iter().copied().collect();
        for (group, cards) in self.groups.iter().zip(&mut cards) {
            let more = free.pick(cards.hand().lacking(group.cards()));
            free = free - more;
            *cards = *cards | more;
        }
        Grouped {
            groups: self.groups.clone(),
            cards,
            broken: self.broken,
        }
    }
}

/// How much of `cards` comes out of each group: whole groups where it can, else the smallest.
pub fn shares(mut cards: Hand, groups: &[Hand]) -> Vec<Hand> {
    let mut by_size: Vec<usize> = (0..groups.len()).collect();
    by_size.sort_by_key(|&index| groups[index].len());
    let mut shares = vec![Hand::EMPTY; groups.len()];
    for &index in by_size.iter().rev() {
        if cards.holds(groups[index]) {
            shares[index] = groups[index];
            cards -= groups[index];
        }
    }
    for index in by_size {
        let part = (groups[index] - shares[index]).common(cards);
        shares[index] += part;
        cards -= part;
    }
    shares
}
