use crate::split::*;
use crate::testing::*;
use crate::*;
use proptest::prelude::*;
use std::collections::HashMap;

pub(super) fn text(groups: &[Play]) -> String {
    groups
        .iter()
        .map(Play::to_string)
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn splits_match_the_table() {
    for line in include_str!("../../../tests/data/splits.tsv")
        .lines()
        .skip(1)
    {
        let [cards, groups, least] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        assert_eq!(
            text(&classic(hand(cards), &CLASSIC_STAGES, &Rules::default())),
            groups
        );
        assert_eq!(
            fewest(hand(cards), &Rules::default()).len().to_string(),
            least,
            "{cards}"
        );
    }
}

#[test]
fn greed_costs_six_plays_on_the_showcase_hand() {
    let (cards, rules) = (hand("3456778899TTJQKKA"), Rules::default());
    assert_eq!(
        with_wings(&classic(cards, &CLASSIC_STAGES, &rules), &rules).len(),
        9
    );
    assert_eq!(fewest(cards, &rules).len(), 3);
}

#[test]
fn the_trace_tells_what_went_back() {
    let trace = classic_trace(hand("33444559TJAAA222"), &CLASSIC_STAGES, &Rules::default());
    assert_eq!(trace[1].taken().count(), 0, "planes stop at the ace");
    assert_eq!(
        (trace[2].runs[0].taken, trace[2].runs[0].given_back()),
        (Some(play("334455")), hand("4"))
    );
    assert!(trace[3].runs.contains(&Run {
        cards: hand("9TJ"),
        taken: None
    }));
}

#[test]
fn a_stage_takes_any_kind_as_short_and_as_often_as_it_says() {
    let split = |cards: &str, stages: &str| {
        let stages: Vec<Stage> = ron::from_str(stages).unwrap();
        text(&classic(hand(cards), &stages, &Rules::default()))
    };
    assert_eq!(
        split("3344556677", "[Straights(shortest: 5)]"),
        "3 4 5 6 34567 7"
    );
    assert_eq!(
        split("3344556677", r#"[Take(kind: "straight", repeats: true)]"#),
        "34567 34567"
    );
    assert_eq!(
        split("34567", r#"[Take(kind: "Straight", shortest: 6)]"#),
        "3 4 5 6 7"
    );
    assert_eq!(
        split("3349992", r#"[Take(kind: "triple-single")]"#),
        "33 4999 2"
    );
    assert_eq!(
        split("33334444", r#"[Take(kind: "chain-bomb")]"#),
        "3333 4444"
    );
}

#[test]
fn among_equals_fewest_keeps_bombs_and_spends_low_wings() {
    let split = |cards: &str| text(&fewest(hand(cards), &Rules::default()));
    assert_eq!(split("3999K2"), "3999 K 2");
    assert_eq!(split("3555KKKK"), "3555 KKKK");
}

#[test]
fn only_the_very_cards_of_groups_that_a_play_cut_into_are_broken() {
    let held = with_suits(&[hand("34567799")], Sizes::THREE_PLAYERS)[0];
    let split = Grouped::new(["34567", "7", "99"].map(play).into(), held);
    for seven in held.pick(hand("77")).iter() {
        assert_eq!(split.left_broken(seven.into()), CardSet::EMPTY);
    }
    assert_eq!(split.left_broken(held.pick(hand("9"))).hand(), hand("9"));
    assert_eq!(
        split.left_broken(held.pick(hand("77"))).hand(),
        hand("3456")
    );

    // The straight loses its 3. Of the two 7s that are then left, only its own is marked.
    let three = held.pick(hand("3"));
    let after = split.after(
        three,
        ["4", "5", "6", "7", "7", "99"].map(play).into(),
        held - three,
    );
    let marked = |cards: &&CardSet| !(**cards & after.broken).is_empty();
    assert_eq!(after.cards.iter().filter(marked).count(), 4);
    assert_eq!(after.held(), held - three);
}

/// Plays are taken in no order, so at most one of them may be one that must go last.
fn fewest_by_brute_force(
    cards: Hand,
    has_last: bool,
    rules: &Rules,
    known: &mut HashMap<(Hand, bool), usize>,
) -> usize {
    let Some(lowest) = cards.ranks().lowest() else {
        return 0;
    };
    if !known.contains_key(&(cards, has_last)) {
        let is_last = |play: &Play| rules.must_go_last(play.kind());
        let plays = legal_plays(cards, None, &rules.in_any_order())
            .into_iter()
            .filter(|play| play.cards().count(lowest) > 0 && !(has_last && is_last(play)));
        let least = plays
            .map(|play| {
                1 + fewest_by_brute_force(
                    cards - play.cards(),
                    has_last || is_last(&play),
                    rules,
                    known,
                )
            })
            .min()
            .unwrap();
        known.insert((cards, has_last), least);
    }
    known[&(cards, has_last)]
}

pub(super) fn fewest_in_a_legal_order(cards: Hand, rules: &Rules) -> usize {
    fewest_by_brute_force(cards, false, rules, &mut HashMap::new())
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn splits_are_legal_and_fewest_is_exact(cards in any_hand(20), rules in any_rules(), stages in Just(CLASSIC_STAGES).prop_shuffle()) {
        let (least, greedy) = (fewest(cards, &rules), classic(cards, &stages, &rules));
        prop_assert_eq!(greedy.iter().map(|play| play.cards()).sum::<Hand>(), cards);
        for group in greedy.iter().filter(|group| !readings(group.cards(), &rules).contains(group)) {
            prop_assert!(matches!(group.kind(), Kind::Triple | Kind::Plane), "{:?}", group);
            prop_assert!(group.kind().winged().iter().any(|&kind| rules.allows(kind)), "{:?}", group);
        }
        for split in [&least, &with_wings(&greedy, &rules)] {
            prop_assert_eq!(split.iter().map(|play| play.cards()).sum::<Hand>(), cards);
            prop_assert!(split.iter().all(|play| readings(play.cards(), &rules).contains(play)), "{:?}", split);
            prop_assert!(split.iter().filter(|play| rules.must_go_last(play.kind())).count() <= 1, "{:?}", split);
        }
        prop_assert_eq!(least.len(), fewest_in_a_legal_order(cards, &rules));
    }
}
