//! The leads worth trying from each part of a hand. They depend on no other hand, so each list is made once.

use super::holding::{Holding, Move, Part};
use super::key;
use rules::{Ranks, Rules};

/// The lists are forgotten when they reach this many moves in all, which holds them to 16 MB.
const MOST_LISTED: usize = 4_000_000;

pub struct Leads {
    /// Whether a higher card is never worse to hold. It can be for a farmer, whose partner may need to beat it.
    higher_is_better: bool,
    /// Where each part's list lies in `listed`. It is empty until it is made.
    places: Vec<(u32, u32)>,
    listed: Vec<u32>,
}

impl Leads {
    pub fn new(holding: &Holding, higher_is_better: bool) -> Leads {
        Leads {
            higher_is_better,
            places: vec![(0, 0); holding.parts()],
            listed: Vec::new(),
        }
    }

    /// The indices of the moves, the most promising first.
    #[inline]
    pub fn of(&mut self, part: Part, holding: &mut Holding, rules: &Rules) -> &[u32] {
        if self.places[part.number()].1 == 0 {
            self.list(part, holding, rules);
        }
        let (start, end) = self.places[part.number()];
        &self.listed[start as usize..end as usize]
    }

    fn list(&mut self, part: Part, holding: &mut Holding, rules: &Rules) {
        if self.listed.len() > MOST_LISTED {
            self.listed.clear();
            self.places.fill((0, 0));
        }
        let loose = match self.higher_is_better {
            true => part.cards.ranks() - key::pinned(part.cards, rules),
            false => Ranks::default(),
        };
        let start = self.listed.len();
        let is_worth_trying =
            |lead: &Move| lead.is_legal_from(part) && !has_needlessly_high_wing(lead, part, loose);
        let leads = (0..).zip(&holding.moves).filter(|it| is_worth_trying(it.1));
        self.listed.extend(leads.map(|(index, _)| index));
        let cost = |&index: &u32| holding.cost(holding.moves[index as usize].leaves(part));
        self.listed[start..].sort_by_cached_key(cost);
        self.places[part.number()] = (start as u32, self.listed.len() as u32);
    }
}

/// Whether it carries off a single or a pair that is in no chain, and keeps a lower one like it.
fn has_needlessly_high_wing(made: &Move, part: Part, loose: Ranks) -> bool {
    let wings = made.laid.play.wings();
    [1, 2].into_iter().any(|size| {
        let groups = part.cards.exactly(size) & loose;
        let lowest_kept = (groups - made.laid.play.cards().ranks()).lowest();
        lowest_kept.is_some_and(|kept| Some(kept) < (groups & wings.exactly(size)).highest())
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use rules::testing::hand;
    use rules::{ByRole, Role};

    fn is_tried(lead: &str, held: &str, has_partner: bool) -> bool {
        let rules = Rules::default();
        let mut holdings = Holding::of_each(ByRole::in_order([held, "2", "B"].map(hand)), &rules);
        let holding = &mut holdings[Role::Landlord];
        let mut leads = Leads::new(holding, !has_partner);
        let listed = leads.of(holding.part(hand(held)), holding, &rules);
        let cards = |&index: &u32| holding.moves[index as usize].laid.play.cards();
        listed.iter().map(cards).any(|cards| cards == hand(lead))
    }

    #[test]
    fn a_seat_with_no_partner_carries_off_its_lowest_loose_wing() {
        assert!(is_tried("KKK3", "39KKK", false));
        assert!(!is_tried("KKK9", "39KKK", false));
        assert!(!is_tried("KKK99", "3399KKK", false));
        assert!(is_tried("KKK9", "39KKK", true));
        // The lower cards are wanted for a straight, or as a pair.
        assert!(is_tried("KKK9", "345679KKK", false));
        assert!(is_tried("KKK9", "339KKK", false));
    }
}
