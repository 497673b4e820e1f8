//! The bodies that a split of one hand can be made of.

use super::Prices;
use crate::{Hand, Kind, Play, Rank, Ranks, Rules};
use std::ops::{Add, Sub};

/// The natural cards that are still to be placed, and how many wilds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rest {
    pub naturals: Hand,
    pub wilds: usize,
}

impl Rest {
    /// What is left once wilds and the natural cards `used` have made `size` cards.
    #[inline]
    pub fn after(self, used: Hand, size: usize) -> Option<Rest> {
        let wilds = self.wilds.checked_sub(size - used.len())?;
        Some(Rest {
            naturals: self.naturals - used,
            wilds,
        })
    }

    /// What a pair of wings leaves that begins with the lowest card, of this rank.
    pub fn after_a_pair(self, rank: Rank) -> Option<Rest> {
        let used = self.naturals.count(rank).min(2);
        self.after(Hand::of(rank, used), 2)
            .filter(|_| used == 2 || !rank.is_joker())
    }
}

/// A number of single wings and of pairs. Below 0, they are waiting for a body to carry them.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct WingCount {
    pub singles: i8,
    pub pairs: i8,
}

impl WingCount {
    pub const SINGLE: WingCount = WingCount {
        singles: 1,
        pairs: 0,
    };
    pub const PAIR: WingCount = WingCount {
        singles: 0,
        pairs: 1,
    };
}

impl Add for WingCount {
    type Output = WingCount;

    fn add(self, other: WingCount) -> WingCount {
        WingCount {
            singles: self.singles + other.singles,
            pairs: self.pairs + other.pairs,
        }
    }
}

impl Sub for WingCount {
    type Output = WingCount;

    fn sub(self, other: WingCount) -> WingCount {
        WingCount {
            singles: self.singles - other.singles,
            pairs: self.pairs - other.pairs,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Body {
    /// It has no wings yet.
    pub play: Play,
    pub price: i32,
    pub wings: WingCount,
}

/// The place of the bodies that have no natural card, after those of each rank.
pub const ONLY_WILDS: usize = Rank::COUNT;

pub struct Bodies {
    /// For each rank, those whose lowest natural card can be of it.
    pub by_lowest: [Vec<Body>; ONLY_WILDS + 1],
    pub takes_singles: bool,
    pub takes_pairs: bool,
}

impl Bodies {
    pub fn of(
        hand: Hand,
        rules: &Rules,
        prices: &dyn Prices,
        is_wanted: &dyn Fn(Play) -> bool,
    ) -> Bodies {
        let (naturals, wilds) = (rules.naturals(hand), rules.wilds_in(hand));
        let mut bodies = Bodies {
            by_lowest: Default::default(),
            takes_singles: false,
            takes_pairs: false,
        };
        let forms = rules.kinds().flat_map(|kind| rules.forms(kind));
        for form in forms.filter(|form| form.size() <= hand.len()) {
            let kind = form.kind;
            let starts = match kind {
                Kind::Rocket if hand.holds(rules.rocket().cards()) => {
                    Ranks::only(Rank::BLACK_JOKER)
                }
                Kind::Rocket => continue,
                _ => rules.bodies(hand, form),
            };
            let count =
                |width: usize| (usize::from(kind.wing_width() == width) * form.wing_count()) as i8;
            let wings = WingCount {
                singles: count(1),
                pairs: count(2),
            };
            for play in starts.map(|low| Play::body_of(form, low)).filter(|&play| {
                is_wanted(play) && (!wilds.is_empty() || could_find_wings(play, hand, rules))
            }) {
                let (body, cards) = (
                    Body {
                        play,
                        price: prices.price(kind, play.top()),
                        wings,
                    },
                    play.cards(),
                );
                bodies.takes_singles |= wings.singles > 0;
                bodies.takes_pairs |= wings.pairs > 0;
                for rank in cards.ranks() & naturals.ranks() {
                    let usable = naturals.only(Ranks::starting_at(rank));
                    let lacking = usable.lacking(cards);
                    if lacking.len() <= wilds.len() && lacking == lacking.only(Ranks::UP_TO_TWO) {
                        bodies.by_lowest[rank.index()].push(body);
                    }
                }
                let stands_alone =
                    wilds.holds(cards) || kind == Kind::Bomb && wilds.count(play.rank()) > 0;
                if cards.len() <= wilds.len() && (stands_alone || kind.wing_width() > 0) {
                    bodies.by_lowest[ONLY_WILDS].push(body);
                }
            }
        }
        bodies
    }
}

/// False if the rest of the hand has too few wings that this body may carry. Leaving such bodies out keeps the bounds tight.
fn could_find_wings(body: Play, hand: Hand, rules: &Rules) -> bool {
    let (kind, width) = (body.kind(), body.kind().wing_width());
    if width == 0 {
        return true;
    }
    let spare = if rules.wings.body_rank {
        hand - body.cards()
    } else {
        hand.only(Ranks::ALL - body.cards().ranks())
    };
    let most_of_a_rank = match (
        rules.kinds.terms(kind).distinct_wings,
        rules.wings.four_of_a_rank,
    ) {
        (true, _) => width,
        (false, false) => 3,
        (false, true) => usize::MAX,
    };
    let wings = spare
        .ranks()
        .map(|rank| spare.count(rank).min(most_of_a_rank) / width);
    wings.sum::<usize>() >= body.form().wing_count()
}
