//! Splits and the solver.

use super::{milliseconds, spread};
use crate::bots::solver::{DEFAULT_NODE_LIMIT, Solver};
use crate::cancel::Cancel;
use crate::lab::splits::{SURVEY_HANDS, random_hand, survey};
use crate::rules::split::{self, CLASSIC_STAGES};
use crate::rules::{ByRole, Hand, Position, Rank, Role, Rules, seeded_rng};
use rand::seq::{IteratorRandom, SliceRandom};

pub fn splits() -> String {
    let (rules, rng) = (Rules::default(), &mut seeded_rng(1, 0));
    let hands: Vec<Hand> = (0..200_000).map(|_| random_hand(true, rng)).collect();
    let all = milliseconds(|| {
        hands
            .iter()
            .map(|&hand| split::fewest(hand, &rules).len())
            .sum::<usize>()
    });

    // Climbs from random hands towards slower ones, one swapped card at a time.
    let time = |hand: Hand| {
        (0..3)
            .map(|_| milliseconds(|| split::fewest(hand, &rules)))
            .fold(f64::MAX, f64::min)
    };
    let mut slowest = (0.0, Hand::EMPTY);
    for &start in &hands[..40] {
        let mut best = (time(start), start);
        for _ in 0..600 {
            let mut one_of = |cards: Hand| cards.cards().choose(rng).into_iter().collect::<Hand>();
            let neighbour = best.1 - one_of(best.1) + one_of(Hand::DECK - best.1);
            best = std::cmp::max_by(best, (time(neighbour), neighbour), |a, b| {
                a.0.total_cmp(&b.0)
            });
        }
        slowest = std::cmp::max_by(slowest, best, |a, b| a.0.total_cmp(&b.0));
    }
    let survey = survey(&CLASSIC_STAGES, &rules, &Cancel::NEVER);
    format!(
        "fewest: {:.0} random 20-card hands a second on one thread\nslowest hand found: {} in {:.3} ms\n\
         {SURVEY_HANDS} 17-card hands: classic {:.2} plays, fewest {:.2}; classic is longer on {:.1}%",
        hands.len() as f64 / all * 1e3,
        slowest.1,
        slowest.0,
        survey.classic_mean,
        survey.fewest_mean,
        100.0 * survey.differing.len() as f32 / SURVEY_HANDS as f32,
    )
}

pub fn solve() -> String {
    let (rules, rng) = (Rules::default(), &mut seeded_rng(1, 0));
    let mut deck: Vec<Rank> = Hand::DECK.cards().collect();
    let report = [(2, 13), (3, 8)].map(|(seats, size)| {
        let time = |_| {
            deck.shuffle(rng);
            let mut piles = deck.chunks(size).take(seats);
            let hands =
                ByRole::from_fn(|_| piles.next().unwrap_or_default().iter().copied().collect());
            milliseconds(|| {
                Solver::new(&rules, DEFAULT_NODE_LIMIT)
                    .solve(&Position::endgame(hands, Role::Landlord))
            })
        };
        format!(
            "{seats} hands of {size}, every winning lead: {}",
            spread((0..200).map(time).collect())
        )
    });
    report.join("\n")
}
