//! How much likelier a deal that is not shuffled makes hands whose cards of a rank stay together.

use rules::{CardSet, Deal, Hand, Rules, Seat, Shuffle, Sizes, seeded_rng};
use std::cell::Cell;

const SAMPLES: u64 = 400;

/// In how many ways two cards of one rank can be picked from the hand.
pub fn couples(hand: Hand) -> f32 {
    let of_rank = |rank| hand.count(rank) * (hand.count(rank) - 1) / 2;
    hand.ranks().map(of_rank).sum::<usize>() as f32
}

/// The log odds that each couple adds to a deal, against a fair one.
pub fn pull(rules: &Rules) -> f32 {
    thread_local!(static LATEST: Cell<Option<(Shuffle, Sizes, f32)>> = const { Cell::new(None) });
    let (deal, sizes) = (rules.deal, rules.sizes());
    match LATEST.get() {
        _ if deal == Shuffle::Fair => 0.0,
        Some(latest) if (latest.0, latest.1) == (deal, sizes) => latest.2,
        _ => {
            let pull = measured_pull(rules);
            LATEST.set(Some((deal, sizes, pull)));
            pull
        }
    }
}

/// A pull moves the mean count of couples by itself times their variance.
fn measured_pull(rules: &Rules) -> f32 {
    let [fair, clumped] = [Shuffle::Fair, rules.deal].map(|deal| {
        let rules = Rules { deal, ..*rules };
        let count = |number: u64| -> f32 {
            let deal = Deal::shuffled(&rules, Seat::FIRST, &mut seeded_rng(0, number));
            deal.hands.into_iter().map(CardSet::hand).map(couples).sum()
        };
        let counts: Vec<f32> = (0..SAMPLES).map(count).collect();
        let mean = counts.iter().sum::<f32>() / SAMPLES as f32;
        let squares: f32 = counts.iter().map(|count| (count - mean).powi(2)).sum();
        (mean, squares / SAMPLES as f32)
    });
    (clumped.0 - fair.0) / clumped.1.midpoint(fair.1).max(1.0)
}
