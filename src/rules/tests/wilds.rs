use super::plays::subsets;
use super::rounds::act;
use super::splits::{fewest_in_a_legal_order, text};
use crate::split::*;
use crate::testing::*;
use crate::*;
use proptest::prelude::*;
use std::collections::{BTreeSet, HashSet};

fn fives_wild() -> Rules {
    Rules::preset("wild")
        .unwrap()
        .with_wild(Rank::FIVE)
        .unwrap()
}

fn written(text: &str) -> Result<Play, NotAPlay> {
    let plays = WrittenPlay::read(text, &fives_wild())
        .unwrap()
        .readings(&fives_wild());
    plays.map(|plays| plays[0])
}

#[test]
fn a_selection_has_its_readings_with_the_likeliest_first() {
    for (cards, expected) in [
        ("5", "5"),
        ("555", "555"),
        ("5555", "5555"),
        ("57", "57=77"),
        ("5B", ""),
        ("3335", "3335=3333 3335"),
        ("56789", "56789=6789T 56789"),
        ("5JQKA", "5JQKA=TJQKA"),
        ("334455", "334455 334455=333444 334455=334444 334455=333344"),
    ] {
        assert_eq!(text(&readings(hand(cards), &fives_wild())), expected);
    }
}

#[test]
fn the_tier_of_a_bomb_counts_before_its_rank() {
    let ladder =
        ["3335=3333", "2555=2222", "3333", "2222", "5555", "BR"].map(|text| written(text).unwrap());
    for (low, lower) in ladder.iter().enumerate() {
        for (high, higher) in ladder.iter().enumerate() {
            assert_eq!(higher.beats(*lower), high > low, "{higher} on {lower}");
        }
    }
    assert_eq!(
        ladder.map(|bomb| fives_wild().multiplier(bomb)),
        [2, 2, 4, 4, 4, 4]
    );
}

#[test]
fn a_play_is_itself_or_its_only_reading_unless_it_says_otherwise() {
    assert_eq!(written("3335").unwrap().kind(), Kind::TripleSingle);
    assert_eq!(written("57").unwrap().shown(), hand("77"));
    assert_eq!(written("3335＝3339"), written("3335"));
    assert_eq!(
        written("56789=789TJ"),
        Err(NotAPlay::CannotStandFor(hand("789TJ")))
    );
    assert_eq!(
        written("3335=3334444"),
        Err(NotAPlay::CannotStandFor(hand("3334444")))
    );
    assert!(matches!(
        written("5789T"),
        Err(NotAPlay::SeveralReadings(_))
    ));
    assert!(matches!(
        WrittenPlay::read("57=7m", &fives_wild()),
        Err(CardsError::Unknown { place: 5, .. })
    ));
}

#[test]
fn the_classic_split_spends_wilds_on_a_bomb_a_straight_a_triple_and_a_pair() {
    for (cards, expected) in [
        ("35555K", "3 5555 K"),
        ("35999K", "3 5999=9999 K"),
        ("5789JKK", "5789J=789TJ KK"),
        ("3588K", "3 588=888 K"),
        ("35K", "35=33 K"),
        ("55BR", "55 BR"),
    ] {
        assert_eq!(
            text(&classic(hand(cards), &CLASSIC_STAGES, &fives_wild())),
            expected
        );
    }
}

#[test]
fn the_wild_is_hidden_until_the_landlord_is_settled_and_each_tier_scores_its_own() {
    let rules = Rules::preset("wild").unwrap();
    let hands = [
        "3334444555578TJQK",
        "6666789TJQKAA222B",
        "377899TTJJQQKKAA2",
    ]
    .map(hand);
    let deal = Deal {
        wild: Some(Rank::FIVE.into()),
        ..Deal::fixed(&hands, None, Seat::FIRST, rules.sizes()).unwrap()
    };
    let mut round = Round::new(rules, Start::Deal(deal));
    act(&mut round, &[Action::Call, Action::Pass]);
    assert_eq!(round.observe(Seat::FIRST).wild(), None);
    assert_eq!(round.observe(Seat::FIRST).rules().wild(), None);
    act(&mut round, &[Action::Pass]);
    assert!(
        round
            .events_for(Seat::FIRST)
            .contains(&Event::WildDrawn(Rank::FIVE))
    );

    let bombs = ["3335=3333", "6666"].map(|text| Action::Play(written(text).unwrap()));
    act(&mut round, &bombs);
    let observation = round.observe(Seat::FIRST);
    let factors: Vec<_> = observation
        .factors()
        .iter()
        .map(|it| (it.cause, it.value))
        .collect();
    assert_eq!(factors, [(Cause::SoftBomb, 2), (Cause::Bomb, 4)]);
}

/// Everything that the cards could be, with each wild as any rank that it may stand for.
pub(super) fn all_shown_by(cards: Hand, rules: &Rules) -> BTreeSet<Hand> {
    let naturals = rules.naturals(cards);
    let mut shown = BTreeSet::from([if naturals.is_empty() { cards } else { naturals }]);
    while shown.first().is_some_and(|first| first.len() < cards.len()) {
        let one_more =
            |&so_far: &Hand| Ranks::UP_TO_TWO.map(move |rank| so_far + Hand::of(rank, 1));
        shown = shown.iter().flat_map(one_more).collect();
    }
    shown
}

/// The kind and body of each reading, found by trying everything that the wilds could stand for.
fn readings_by_brute_force(cards: Hand, rules: &Rules) -> BTreeSet<(Kind, Hand)> {
    let plays = all_shown_by(cards, rules)
        .into_iter()
        .filter(|&it| Hand::DECK.holds(it))
        .flat_map(|it| readings(it, &rules.before_the_draw()));
    plays.map(|play| (play.kind(), play.body())).collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_generator_the_validator_and_brute_force_agree((rules, cards) in any_wild_hand(11), other in any_hand(8), pick: prop::sample::Index) {
        let mut valid = HashSet::new();
        for subset in subsets(cards) {
            let found = readings(subset, &rules);
            let shapes: BTreeSet<_> = found.iter().map(|play| (play.kind(), play.body())).collect();
            prop_assert_eq!(shapes.len(), found.len());
            prop_assert_eq!(shapes, readings_by_brute_force(subset, &rules), "{}", subset);
            for play in found {
                prop_assert!(WrittenPlay::read(&play.to_string(), &rules).unwrap().readings(&rules).unwrap().contains(&play), "{:?}", play);
            }
            valid.extend(selection::playable(subset, cards, None, &rules).unwrap_or_default());
        }
        let leads = legal_plays(cards, None, &rules);
        prop_assert_eq!(leads.len(), valid.len());
        prop_assert_eq!(&leads.iter().copied().collect::<HashSet<_>>(), &valid);

        for table in [*pick.get(&leads), *pick.get(&legal_plays(other, None, &rules))] {
            let answers: HashSet<Play> = legal_plays(cards, Some(table), &rules).into_iter().collect();
            prop_assert_eq!(answers, valid.iter().copied().filter(|play| play.beats(table)).collect());
        }
    }
}

proptest! {
    #![proptest_config(seeded(700))]

    #[test]
    fn splits_with_wilds_are_legal_and_fewest_is_exact((rules, cards) in any_wild_hand(15)) {
        let least = fewest(cards, &rules);
        for split in [&least, &with_wings(&classic(cards, &CLASSIC_STAGES, &rules), &rules)] {
            prop_assert_eq!(split.iter().map(|play| play.cards()).sum::<Hand>(), cards);
            prop_assert!(split.iter().all(|play| readings(play.cards(), &rules).contains(play)), "{:?}", split);
            prop_assert!(split.iter().filter(|play| rules.must_go_last(play.kind())).count() <= 1, "{:?}", split);
        }
        prop_assert_eq!(least.len(), fewest_in_a_legal_order(cards, &rules), "{:?}", least);
    }
}
