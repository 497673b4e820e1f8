//! Shared by the tests of every module.

use super::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

pub fn hand(text: &str) -> Hand {
    text.parse().unwrap()
}

pub fn play(text: &str) -> Play {
    classify(hand(text), &Rules::default()).unwrap()
}

pub fn turn(text: &str) -> Turn {
    (text != "pass").then(|| play(text))
}

pub fn fresh_round(rules: Rules, seed: u64) -> Round {
    let first_bidder = Seat::new(seed as usize % rules.seats());
    let deal = Deal::shuffled(&rules, first_bidder, &mut seeded_rng(seed, 0));
    Round::new(rules, Start::Deal(deal.without_redeal()))
}

/// The observation of the seat to act.
pub fn to_act(round: &Round) -> Option<Observation> {
    round.turn().map(|seat| round.observe(seat))
}

/// The same round with the cards that `seat` cannot see dealt afresh. Played cards and a shown kitty stay put.
pub fn redealt(round: &Round, seat: Seat, rng: &mut super::Rng) -> Round {
    use rand::seq::SliceRandom;
    let mut deal = round.deal().unwrap().clone();
    let rules = *round.rules();
    // Worked out from the round, so that a leak in the observation cannot excuse itself.
    let mut known = round.cards(seat) | round.shown_kitty().unwrap_or_default();
    known = known | round.steps().iter().map(|step| step.cards).collect();
    for other in Seat::all(rules.seats()) {
        let is_face_up = round.stakes().is_face_up(other, round.landlord());
        if is_face_up || round.outcome().is_some() {
            known = known | round.cards(other);
        }
    }
    if round.landlord().is_none() {
        deal.wild = Deal::shuffled(&rules, seat, rng).wild;
    }
    let mut pool: Vec<Card> = (rules.sizes().cards() - known).iter().collect();
    pool.shuffle(rng);
    let mut pool = pool.into_iter();
    for pile in deal.hands.iter_mut().chain([&mut deal.kitty]) {
        let fresh: CardSet = pool.by_ref().take((*pile - known).len()).collect();
        *pile = (*pile & known) | fresh;
    }
    let mut twin = Round::new(rules, Start::Deal(deal));
    for step in round.steps() {
        match twin.apply_cards(step.seat, step.action, step.cards) {
            // Where strong hands must bid, a pass tells that a hand is not one of them.
            Err(Illegal::NotAChoice) if rules.house.strong_hands_must_bid => {
                return redealt(round, seat, rng);
            }
            applied => _ = applied.unwrap(),
        }
    }
    twin
}

prop_compose! {
    pub fn any_rules()(
        [repeated_singles, both_jokers, body_rank, four_of_a_rank, extending_triple, open_hand, robs] in any::<[bool; 7]>(),
        banned in prop::sample::subsequence(&Kind::ALL[1..], 0..=5),
        (straight, pair_chain, plane) in (3..=7u8, 2..=4u8, 2..=3u8),
        doubling in prop::sample::select(&[Doubling::Off, Doubling::BeforeKitty, Doubling::AfterKitty][..]),
        [bomb, rocket, spring, rob, double] in [1..=10u8, 1..=10, 1..=10, 1..=10, 1..=10],
        [two_ends_chains, bare_triples_last, strong_hands_must_bid, bombs_add, bidding_goes_round, kitty_bonus, free_doubling, super_double, open_start, call_concedes_nothing] in any::<[bool; 10]>(),
        players in prop::sample::select(&[Players::Two, Players::Three, Players::Three][..]),
        wilds in prop::bool::weighted(0.3),
        cap in prop_oneof![Just(0), 1..64u32],
        deal in prop_oneof![Just(Shuffle::Fair), (0..40u16, 1..=17u8).prop_map(|(swaps, packet)| Shuffle::Clumped { swaps, packet })],
    ) -> Rules {
        Rules {
            wings: Wings { repeated_singles, both_jokers, body_rank, four_of_a_rank, extending_triple },
            banned: banned.into(),
            shortest: Shortest { straight, pair_chain, plane },
            bidding: if robs { Bidding::CallAndRob } else { Bidding::Points },
            doubling,
            open_hand,
            multipliers: Multipliers { bomb, rocket, spring, rob, double, cap, ..Multipliers::default() },
            deal,
            house: House { two_ends_chains, bare_triples_last, strong_hands_must_bid, bombs_add, bidding_goes_round, kitty_bonus, free_doubling, super_double, open_start, call_concedes_nothing },
            players,
            wilds,
            wild: None,
        }
    }
}

/// Up to `most` cards, often from few ranks, where planes and bombs are.
pub fn any_hand(most: usize) -> impl Strategy<Value = Hand> {
    (0..11usize, 5..=15usize, any::<u64>(), 1..=most).prop_map(|(low, ranks, seed, size)| {
        use rand::seq::IteratorRandom;
        let pool = Hand::DECK.only(Ranks::run(Rank::at(low), ranks.min(15 - low)));
        pool.cards()
            .sample(&mut seeded_rng(seed, 0), size)
            .into_iter()
            .collect()
    })
}

/// Rules with their wild drawn, and up to `most` cards of which one to four are wild.
pub fn any_wild_hand(most: usize) -> impl Strategy<Value = (Rules, Hand)> {
    (any_rules(), any_hand(most - 4), 0..13usize, 1..=4usize).prop_map(
        |(rules, cards, wild, count)| {
            let wild = Rank::at(wild);
            let rules = Rules {
                wilds: true,
                wild: Some(wild),
                ..rules
            };
            (rules, rules.naturals(cards) + Hand::of(wild, count))
        },
    )
}
