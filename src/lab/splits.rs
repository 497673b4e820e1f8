//! How a stage order fares against the fewest plays, over many hands.

use crate::cancel::Cancel;
use crate::rules::split::{self, Stage};
use crate::rules::{Deal, Hand, Rng, Rules, Seat, seeded_rng};

pub const SURVEY_HANDS: usize = 10_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Survey {
    /// How many hands took 0, 1, 2, … extra plays.
    pub histogram: Vec<usize>,
    /// The hands that took any, worst first.
    pub differing: Vec<Hand>,
    pub classic_mean: f32,
    pub fewest_mean: f32,
}

/// Seventeen cards, or twenty with the kitty.
pub fn random_hand(with_kitty: bool, rng: &mut Rng) -> Hand {
    let deal = Deal::shuffled(&Rules::default(), Seat::FIRST, rng);
    deal.hands[Seat::FIRST].hand()
        + if with_kitty {
            deal.kitty.hand()
        } else {
            Hand::EMPTY
        }
}

/// The same hands every time, so that two stage orders can be compared.
pub fn survey(stages: &[Stage], rules: &Rules, cancel: &Cancel) -> Survey {
    let rng = &mut seeded_rng(0, 0);
    let (mut histogram, mut differing, mut totals) = (vec![0], Vec::new(), [0; 2]);
    for _ in (0..SURVEY_HANDS).take_while(|_| !cancel.is_set()) {
        let hand = random_hand(false, rng);
        let classic = split::with_wings(&split::classic(hand, stages, rules), rules).len();
        let fewest = split::fewest(hand, rules).len();
        let extra = classic.saturating_sub(fewest);
        histogram.resize(histogram.len().max(extra + 1), 0);
        histogram[extra] += 1;
        differing.extend((extra > 0).then_some((extra, hand)));
        totals = [totals[0] + classic, totals[1] + fewest];
    }
    differing.sort_by_key(|&(extra, _)| std::cmp::Reverse(extra));
    let [classic_mean, fewest_mean] = totals.map(|total| total as f32 / SURVEY_HANDS as f32);
    Survey {
        histogram,
        differing: differing.into_iter().map(|(_, hand)| hand).collect(),
        classic_mean,
        fewest_mean,
    }
}
