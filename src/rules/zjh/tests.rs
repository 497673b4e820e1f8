use super::*;
use crate::bots::zjh::{Personality, odds, place_among_all};
use crate::rules::{seeded_rng, testing::seeded};
use proptest::prelude::*;
use rand::seq::IndexedRandom;
use std::cmp::Ordering::{Equal, Greater, Less};

fn seed_strength(text: &str) -> Strength {
    parse_compatible(text.as_bytes()).unwrap().strength()
}

fn trio(text: &str) -> Trio {
    Trio::new(text.parse().unwrap()).unwrap()
}

fn table(rules: Rules, hands: &[&str]) -> Table {
    Table::new(
        rules,
        Deal {
            hands: hands.iter().map(|cards| trio(cards).set()).collect(),
            stacks: vec![1000; hands.len()],
            first: 0,
        },
    )
    .unwrap()
}

#[test]
fn the_seeds_four_examples_hold() {
    for (winner, loser) in [
        ("AAA", "KKK"),
        ("QAK", "534"),
        ("QQ2", "10104"),
        ("37K", "89Q"),
    ] {
        assert!(
            seed_strength(winner) > seed_strength(loser),
            "{winner} {loser}"
        );
    }
}

#[test]
fn straights_are_found_in_any_order_and_never_wrap() {
    assert_eq!(
        ["KQJ", "A23", "KA2", "235"].map(|text| seed_strength(text).kind),
        [
            Kind::Straight,
            Kind::HighCard,
            Kind::HighCard,
            Kind::HighCard
        ]
    );
    let at_table = |text: &str| trio(text).strength(Ranking::Table);
    assert_eq!(at_table("A♠ 2♥ 3♣").kind, Kind::Straight);
    assert!(at_table("A♠ 2♥ 3♣") < at_table("2♠ 3♥ 4♣"));
    assert_eq!(at_table("K♠ A♥ 2♣").kind, Kind::HighCard);
}

#[test]
fn the_six_kinds_have_their_known_counts() {
    let all = Trio::all();
    let counts = Kind::ALL.map(|kind| {
        all.iter()
            .filter(|trio| trio.strength(Ranking::Table).kind == kind)
            .count()
    });
    assert_eq!(counts, [16_440, 3_744, 720, 1_096, 48, 52]);
    assert_eq!(place_among_all(trio("A♠ A♥ A♣"), Ranking::Table), 1);
    assert_eq!(place_among_all(trio("Q♠ K♠ A♠"), Ranking::Table), 53);
}

#[test]
fn special_235_beats_a_triple_only_between_two() {
    let rules = Rules {
        special_235: true,
        round_cap: 1,
        ..Rules::default()
    };
    let [low, suited, triple, plain] = ["2♠ 3♥ 5♣", "2♦ 3♦ 5♦", "A♠ A♥ A♣", "2♥ 3♠ 6♣"];
    let duel = |rules: Rules, first: &str, second: &str| {
        rules.duel(
            trio(first).strength(rules.ranking),
            trio(second).strength(rules.ranking),
        )
    };
    assert_eq!(
        [
            duel(rules, low, triple),
            duel(rules, suited, triple),
            duel(rules, low, plain)
        ],
        [Greater, Less, Less]
    );
    assert_eq!(
        [duel(Rules::default(), low, triple), duel(rules, low, low)],
        [Less, Equal]
    );
    for (hands, winnings) in [
        (&[low, triple][..], &[40, 0][..]),
        (&[low, triple, plain], &[0, 60, 0]),
    ] {
        let mut table = table(rules, hands);
        hands
            .iter()
            .for_each(|_| _ = table.apply(Action::Call).unwrap());
        assert_eq!(table.ending().unwrap().winnings, winnings);
    }
}

#[test]
fn a_look_doubles_the_price_and_a_tied_challenger_loses_in_private() {
    let mut table = table(Rules::default(), &["9♠ 9♥ 4♣", "9♦ 9♣ 4♦", "2♠ 7♥ J♣"]);
    assert!(table.apply(Action::Compare(1)).is_err() && table.view(0).cards.is_none());
    let paid = [
        Action::Look,
        Action::Call,
        Action::Call,
        Action::Raise(20),
        Action::Compare(1),
    ]
    .map(|action| table.apply(action).unwrap());
    assert_eq!(
        (paid.map(|step| step.paid), paid[4].knocked_out),
        ([0, 20, 10, 20, 40], Some(0))
    );
    assert!(
        table.shows(0, 1)
            && table.shows(1, 0)
            && !table.shows(2, 0)
            && !table.shows(2, 1)
            && !table.shows(0, 2)
    );
}

#[test]
fn odds_are_exact_against_a_blind_rival_and_fall_when_one_who_has_looked_raises() {
    let mut table = table(Rules::default(), &["9♠ 9♥ 4♣", "2♠ 7♥ J♣"]);
    table.apply(Action::Look).unwrap();
    let mine = table.observe_all(1).hands[0].unwrap();
    let others: Vec<Trio> = Trio::all()
        .into_iter()
        .filter(|other| (other.set() & mine.set()).is_empty())
        .collect();
    let result = |other: &Trio| {
        0.5 + 0.5
            * f32::from(
                mine.strength(Ranking::Table)
                    .cmp(&other.strength(Ranking::Table)) as i8,
            )
    };
    let blind = odds(&table.view(0)).overall;
    assert!((blind - others.iter().map(result).sum::<f32>() / others.len() as f32).abs() < 1e-4);
    [Action::Call, Action::Look, Action::Raise(50)]
        .into_iter()
        .for_each(|action| _ = table.apply(action).unwrap());
    assert!(odds(&table.view(0)).overall < blind - 0.1);
}

prop_compose! {
    fn any_rules()(seed: bool, special_235: bool, ante in 1..30u64, extra in 0..100u64, seen_pays in 1..=10u64, compare_after_rounds in 0..4u32, round_cap in 1..12u32) -> Rules {
        let ranking = if seed { Ranking::Seed } else { Ranking::Table };
        Rules { ranking, special_235, starting_chips: 1000, ante, stake_cap: ante + extra, seen_pays, compare_after_rounds, round_cap }
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    /// Stacks are unsigned, so one that went below zero would panic here.
    #[test]
    fn every_hand_ends_with_its_chips_conserved(rules in any_rules(), stacks in prop::collection::vec(0..400u64, 2..=6), seed: u64, bots: bool) {
        let stacks: Vec<u64> = stacks.into_iter().map(|stack| stack + rules.ante).collect();
        let (total, rng) = (stacks.iter().sum::<u64>(), &mut seeded_rng(seed, 0));
        let mut table = Table::new(rules, Deal::shuffled(stacks.clone(), seed as usize % stacks.len(), rng)).unwrap();
        let bot = Personality { stay_blind: 0.5, bluff: 0.3, caution: 0.2, aggression: 0.7 };
        while let Some(player) = table.turn() {
            let action = if bots { bot.decide(&table.view(player), rng).0 } else { *table.betting().actions().choose(rng).unwrap() };
            table.apply(action).unwrap();
            let betting = table.betting();
            prop_assert_eq!(betting.pot + betting.players.iter().map(|player| player.stack).sum::<u64>(), total);
            prop_assert!(betting.steps.len() <= stacks.len() * (1 + rules.round_cap as usize));
        }
        prop_assert_eq!(table.betting().pot, 0);
    }
}
