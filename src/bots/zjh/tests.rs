use super::{Personality, odds, place_among_all};
use proptest::prelude::*;
use rand::seq::IndexedRandom;
use rules::zjh::{Action, Deal, Ranking, Rules, Table, Trio};
use rules::{seeded_rng, testing::seeded};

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
fn a_hand_has_its_place_among_all() {
    assert_eq!(place_among_all(trio("A♠ A♥ A♣"), Ranking::Table), 1);
    assert_eq!(place_among_all(trio("Q♠ K♠ A♠"), Ranking::Table), 53);
}

#[test]
fn odds_are_exact_against_a_blind_rival_and_fall_when_one_who_has_looked_raises() {
    let mut table = table(Rules::default(), &["9♠ 9♥ 4♣", "2♠ 7♥ J♣"]);
    table.apply(Action::Look).unwrap();
    let mine = table.observe_as(Some(1), true).hands[0].unwrap();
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
