//! Bids, robs and doubles by a count of strong cards.

use rules::{Action, Deal, Hand, Rank, Role, Rules, Seat, Sizes, StakeView, seeded_rng, split};
use std::cell::RefCell;

/// How many deals show what is usual at another table.
const SAMPLE_DEALS: usize = 40;
/// The mean and the standard deviation of [`count`] at the classic table, for which the bids are set.
const CLASSIC: Spread = Spread {
    mean: 5.6,
    deviation: 3.1,
};

#[derive(Clone, Copy, Debug)]
struct Spread {
    mean: f32,
    deviation: f32,
}

fn count(hand: Hand, rules: &Rules) -> f32 {
    let tops = [
        (Rank::RED_JOKER, 4.0),
        (Rank::BLACK_JOKER, 3.0),
        (Rank::TWO, 2.0),
        (Rank::ACE, 0.7),
    ];
    let high_cards: f32 = tops
        .iter()
        .map(|&(rank, worth)| hand.count(rank) as f32 * worth)
        .sum();
    let tidiness = 7.0 - split::fewest(hand, rules).len() as f32;
    let long_bombs: usize = (5..=8).map(|width| hand.at_least(width).size()).sum();
    high_cards + 3.0 * hand.at_least(4).size() as f32 + 1.5 * long_bombs as f32 + tidiness
}

fn spread(rules: &Rules, deals: usize) -> Spread {
    let rng = &mut seeded_rng(0, 0);
    let hands = (0..deals).flat_map(|_| Deal::shuffled(rules, Seat::FIRST, rng).hands);
    let counts: Vec<f32> = hands.map(|hand| count(hand.hand(), rules)).collect();
    let mean = counts.iter().sum::<f32>() / counts.len() as f32;
    let variance = counts
        .iter()
        .map(|count| (count - mean).powi(2))
        .sum::<f32>()
        / counts.len() as f32;
    Spread {
        mean,
        deviation: variance.sqrt().max(1.0),
    }
}

/// The count of a hand that would stand as high among its like at the classic table.
fn strength(hand: Hand, rules: &Rules) -> f32 {
    thread_local!(static LAST: RefCell<Option<(Rules, Spread)>> = const { RefCell::new(None) });
    if [Sizes::THREE_PLAYERS, Sizes::TWO_PLAYERS].contains(&rules.table) {
        return count(hand, rules);
    }
    let table = rules.before_the_draw();
    let usual = LAST.with_borrow_mut(|last| {
        last.take_if(|known| known.0 != table);
        last.get_or_insert_with(|| (table, spread(&table, SAMPLE_DEALS)))
            .1
    });
    CLASSIC.mean + CLASSIC.deviation * (count(hand, rules) - usual.mean) / usual.deviation
}

pub fn answer(view: &StakeView, boldness: f32) -> Action {
    let strength = strength(view.hand, view.rules) + 4.0 * boldness;
    let to_double = if view.role == Some(Role::Landlord) {
        13.0
    } else {
        9.0
    };
    let needed = |action: &Action| match action {
        Action::Bid(points) => 4.5 + 1.5 * f32::from(*points),
        Action::Call => 6.5,
        // Between two, each further rob concedes another card.
        Action::Rob if view.rules.concedes() => 9.0 + 1.5 * f32::from(view.robs),
        Action::Rob => 9.0,
        Action::Double => to_double,
        Action::SuperDouble => to_double + 3.0,
        Action::Redouble => 13.0,
        Action::Open => 17.0,
        _ => f32::MIN,
    };
    let answers = view.answers();
    let boldest = answers.iter().rfind(|action| strength >= needed(action));
    *boldest.unwrap_or(&answers[0])
}

#[cfg(test)]
mod tests {
    use super::*;
    use rules::Question;

    #[test]
    fn the_classic_spread_is_true_and_another_table_bids_as_often() {
        let measured = spread(&Rules::default(), 2000);
        assert!(
            (measured.mean - CLASSIC.mean).abs() < 0.2
                && (measured.deviation - CLASSIC.deviation).abs() < 0.2,
            "{measured:?}"
        );
        let [classic, four] = ["classic", "four-player"].map(|name| {
            let (rules, rng) = (rules::testing::preset(name), &mut seeded_rng(1, 0));
            let hands = (0..300).map(|_| Deal::shuffled(&rules, Seat::FIRST, rng).hands[0].hand());
            hands
                .filter(|&hand| {
                    answer(&StakeView::first(&rules, hand, Question::FIRST_BID), 0.0)
                        != Action::Pass
                })
                .count()
        });
        assert!(classic.abs_diff(four) < 40, "{classic} and {four} of 300");
    }
}
