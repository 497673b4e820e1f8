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

/// Hands in the order of play, the landlord's first.
pub fn hands<const N: usize>(texts: [&str; N]) -> ByRole<Hand> {
    ByRole::in_order(texts.map(|text| Supply::TWO_DECKS.read_hand(text).unwrap()))
}

pub fn preset(name: &str) -> Rules {
    Rules::preset(name).unwrap()
}

/// The classic rules with the changes that a file would write as `rules: (…)`.
pub fn rules_from(changes: &str) -> Result<Rules, BadSetting> {
    let rules = crate::preset::read::<RulesChanges>(changes).applied_to(&Rules::default())?;
    rules.check().map(|()| rules)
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
    deal.wild = rules.draw_wilds(rules.wild, rng);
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
    /// The usual kinds at the usual tables, which the network plays.
    pub fn any_rules()(
        [repeated_singles, both_jokers, body_rank, four_of_a_rank, extending_triple, open_hand, robs] in any::<[bool; 7]>(),
        banned in prop::sample::subsequence(&Kind::ALL[1..], 0..=5),
        (straight, pair_chain, plane) in (3..=7u8, 2..=4u8, 2..=3u8),
        doubling in prop::sample::select(&[Doubling::Off, Doubling::BeforeKitty, Doubling::AfterKitty][..]),
        [bomb, rocket, spring, rob, double] in [1..=10u8, 1..=10, 1..=10, 1..=10, 1..=10],
        [two_ends_chains, bare_triples_last, strong_hands_must_bid, bombs_add, bidding_goes_round, kitty_bonus, free_doubling, super_double, open_start, call_concedes_nothing] in any::<[bool; 10]>(),
        table in prop::sample::select(&[Sizes::TWO_PLAYERS, Sizes::THREE_PLAYERS, Sizes::THREE_PLAYERS][..]),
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
            house: House { two_ends_chains, bare_triples_last, strong_hands_must_bid, bombs_add, bidding_goes_round, kitty_bonus, free_doubling, super_double, open_start, call_concedes_nothing, all_pass_to_first_seat: false },
            table,
            kinds: Kinds::default(),
            draws: if wilds { Draws::ONE } else { Draws::NONE },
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
                draws: Draws::ONE,
                wild: Some(wild.into()),
                ..rules
            };
            (rules, rules.naturals(cards) + Hand::of(wild, count))
        },
    )
}

/// An item of `kinds` with a random shape. Few enough are possible that each can be kept.
fn any_kind(id: usize, rng: &mut super::Rng) -> String {
    use rand::{RngExt, seq::IndexedRandom};
    let mut fields = vec![format!(
        "id: \"own-{id}\", name: \"Own\", width: {}",
        rng.random_range(1..=5)
    )];
    let choices: [&[&str]; 5] = [
        &[
            "",
            "",
            "shortest: 2",
            "shortest: 2, longest: 3",
            "shortest: 3, ends_at: \"2\"",
            "shortest: 2, ends_at: \"J\"",
        ],
        &[
            "",
            "",
            "wings: Singles(1)",
            "wings: Singles(2)",
            "wings: Pairs(1)",
            "wings: Pairs(2)",
            "wings: Singles(2), distinct_wings: true",
            "bomb: 5",
            "bomb: 10",
            "bomb: 15, widest: 7",
            "bomb: 30",
        ],
        &["", "", "", "last_only: true"],
        &["", "multiplier: 3"],
        &["", "", "long_multiplier: (cards: 6, multiplier: 5)"],
    ];
    fields.extend(choices.map(|options| options.choose(rng).unwrap().to_string()));
    fields.retain(|field| !field.is_empty());
    format!("({})", fields.join(", "))
}

/// Any rules that a file can say: other tables, two wild ranks, and kinds of their own.
pub fn any_table() -> impl Strategy<Value = Rules> {
    use rand::{RngExt, seq::IndexedRandom};
    (any_rules(), any::<u64>()).prop_map(|(mut rules, seed)| {
        let rng = &mut seeded_rng(seed, 0);
        let mut changes: Vec<String> = Vec::new();
        let (seats, decks) = (rng.random_range(2..=4), rng.random_range(1..=2));
        let ranks =
            Ranks::ALL - Ranks::run(Rank::at(rng.random_range(0..14)), rng.random_range(0..=2));
        let kitty = rng.random_range(1..=8);
        let mut table = Sizes {
            seats,
            decks,
            ranks,
            kitty,
            ..rules.table
        };
        let longest = if decks == 1 && rng.random_bool(0.8) {
            USUAL_HAND
        } else {
            MAX_HAND
        };
        table.hand =
            ((table.deck().len() - kitty) / seats).min(longest - kitty) - rng.random_range(0..=2);
        (rules.table, rules.draws, rules.deal) =
            (table.with_the_rest_aside(), Draws::NONE, Shuffle::Fair);
        rules.house.all_pass_to_first_seat = rng.random_bool(0.2);
        let draws = [
            "",
            "after_bidding: 1",
            "before_bidding: 1",
            "before_bidding: 1, after_bidding: 1",
            "after_bidding: 2",
        ];
        changes.push(format!("wild_ranks: ({})", draws.choose(rng).unwrap()));
        for _ in 0..3 {
            let kind = Kind::ALL.choose(rng).unwrap().name();
            let terms = [
                "last_only: true",
                "distinct_wings: true",
                "longest: 5",
                "ends_at: \"K\"",
                "multiplier: 2",
            ];
            changes.push(format!(
                "kinds: [(id: {kind:?}, {})]",
                terms.choose(rng).unwrap()
            ));
        }
        changes.push(format!(
            "kinds: [(id: \"bomb\", widest: {})]",
            rng.random_range(4..=12)
        ));
        changes.extend(
            (0..rng.random_range(0..=5)).map(|id| format!("kinds: [{}]", any_kind(id, rng))),
        );
        // Each change that can be played with is kept.
        changes.iter().fold(rules, |rules, change| {
            let changed =
                crate::preset::read::<RulesChanges>(&format!("({change})")).applied_to(&rules);
            changed
                .ok()
                .filter(|changed| changed.check().is_ok())
                .unwrap_or(rules)
        })
    })
}

/// Such rules with their wilds drawn, and up to `most` of their cards: close in rank, and rich in wilds.
pub fn any_table_and_hand(most: usize) -> impl Strategy<Value = (Rules, Hand)> {
    use rand::{RngExt, seq::IteratorRandom};
    let presets =
        prop::sample::select(&["double-wild", "four-player", "botzone"][..]).prop_map(preset);
    (
        prop_oneof![3 => any_table(), 1 => presets],
        any::<u64>(),
        1..=most,
    )
        .prop_map(|(rules, seed, size)| {
            let rng = &mut seeded_rng(seed, 0);
            let rules = Rules {
                wild: rules.draw_wilds(None, rng),
                ..rules
            };
            let low = rng.random_range(0..12);
            let near = Ranks::run(Rank::at(low), rng.random_range(3..=15 - low));
            let pool = rules.deck().only(near | rules.wild_ranks());
            (rules, pool.cards().sample(rng, size).into_iter().collect())
        })
}
