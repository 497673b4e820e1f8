use crate::testing::*;
use crate::*;
use proptest::prelude::*;
use std::collections::HashSet;

fn kind(text: &str) -> Result<Kind, NotAPlay> {
    classify(hand(text), &Rules::default()).map(Play::kind)
}

#[test]
fn the_jokers_are_the_rocket_in_either_order() {
    assert_eq!(
        [kind("RB"), kind("BR"), kind("大王小王"), kind("dx")],
        [Ok(Kind::Rocket); 4]
    );
}

#[test]
fn the_rocket_beats_everything_and_nothing_beats_it() {
    for other in ["2222", "3456789TJQKA", "R", "22", "33344456"].map(play) {
        assert!(play("BR").beats(other) && !other.beats(play("BR")));
        assert!(legal_plays(hand("BR"), Some(other), &Rules::default()).contains(&play("BR")));
    }
    assert_eq!(
        legal_plays(hand("2222AAAA"), Some(play("BR")), &Rules::default()),
        []
    );
}

#[test]
fn a_play_beats_only_a_lower_one_of_its_own_shape() {
    assert!(!play("22").beats(play("22")));
    assert!(!play("456789").beats(play("34567")));
    assert!(!play("999935").beats(play("3333")) && play("3333").beats(play("999935")));
    assert!(play("4443").beats(play("333R")));
}

#[test]
fn near_misses_are_told_apart() {
    assert_eq!(kind("99923"), Err(NotAPlay::NoPattern));
    assert_eq!(kind("69KKKAAA"), Ok(Kind::PlaneSingles));
    assert_eq!(
        ["AAA222", "A2345", "AA2233"].map(kind),
        [Err(NotAPlay::PastTheAce); 3]
    );
    assert_eq!(
        kind("3456"),
        Err(NotAPlay::TooShort {
            kind: Kind::Straight,
            shortest: 5
        })
    );
}

#[test]
fn the_deck_makes_the_known_number_of_each_kind() {
    let mut plays = Vec::new();
    for kind in Kind::ALL {
        let others: Vec<Kind> = Kind::ALL
            .into_iter()
            .filter(|&other| other != kind)
            .collect();
        let (rules, mut count) = (
            Rules {
                banned: others.into(),
                ..Rules::default()
            },
            0,
        );
        for_each_play(Hand::DECK, None, &rules, |play| {
            count += usize::from(play.cards().len() <= USUAL_HAND)
        });
        plays.push(count);
    }
    assert_eq!(
        plays,
        [
            15, 13, 13, 182, 156, 36, 52, 45, 21_822, 2_939, 1_326, 858, 13, 1
        ]
    );
}

#[test]
fn each_wing_switch_changes_its_own_examples() {
    type Switch = fn(&mut Wings) -> &mut bool;
    let cases: [(Switch, &[&str]); 5] = [
        (
            |wings| &mut wings.repeated_singles,
            &["33344455", "333344", "333444555777"],
        ),
        (|wings| &mut wings.both_jokers, &["666777BR", "7777BR"]),
        (|wings| &mut wings.body_rank, &["33334445"]),
        (
            |wings| &mut wings.four_of_a_rank,
            &["33334444", "3334445556668888", "3333444555"],
        ),
        (|wings| &mut wings.extending_triple, &["3334445556667779"]),
    ];
    for (switch, examples) in cases {
        for on in [false, true] {
            let mut rules = Rules::default();
            *switch(&mut rules.wings) = on;
            for example in examples {
                assert_eq!(classify(hand(example), &rules).is_ok(), on, "{example}");
            }
        }
    }
    let rules = Rules {
        wings: Wings {
            extending_triple: true,
            ..Wings::default()
        },
        ..Rules::default()
    };
    assert_eq!(readings(hand("333444555666"), &rules).len(), 3);
    assert_eq!(readings(hand("333444555666"), &Rules::default()).len(), 1);
}

#[test]
fn a_drag_over_a_run_picks_the_chain_in_it() {
    let drag = |swept: &str, to_beat: &str| {
        selection::from_drag(hand(swept), turn(to_beat), &Rules::default()).to_string()
    };
    assert_eq!(drag("34455678", "pass"), "345678");
    assert_eq!(drag("34455678", "34567"), "45678");
    assert_eq!(drag("3344455", "pass"), "334455");
    assert_eq!(drag("33344", "pass"), "33344");
    assert_eq!(drag("3579", "pass"), "3579");
}

#[test]
fn cards_are_read_as_people_type_them() {
    assert_eq!(
        hand("\u{feff}♠10，ｊ、q ♥️k, Ａ １０ 小王D").to_string(),
        "TTJQKABR"
    );
    assert_eq!(
        "34m".parse::<Hand>(),
        Err(CardsError::Unknown {
            character: 'm',
            place: 3
        })
    );
    assert_eq!("31".parse::<Hand>(), Err(CardsError::LoneOne { place: 2 }));
    assert_eq!(
        "33333".parse::<Hand>(),
        Err(CardsError::TooManyOfRank(Rank::THREE))
    );
    assert_eq!(
        "333344445555666677778".parse::<Hand>(),
        Err(CardsError::TooManyCards(21))
    );
}

#[test]
fn what_the_first_release_read_is_now_refused_and_still_read_in_its_files() {
    for (typed, cards) in [("RJ", "JR"), ("4d x", "4BR")] {
        assert!(
            matches!(parse_cards(typed), Err(CardsError::Ambiguous { .. })),
            "{typed}"
        );
        assert_eq!(parse_cards_literally(typed), Ok(hand(cards)));
    }
}

#[test]
fn words_counts_and_other_programs_spellings_are_read() {
    for (typed, cards) in [
        ("90jq 100", "9TTTJQ"),
        ("y2Z", "2BR"),
        ("w", "B"),
        ("Ｗ", "R"),
        ("大鬼", "R"),
        ("火箭带一对 10", "TTBR"),
        ("四张9带两个Q+对k", "9999QQKK"),
        ("(“5” | '6')", "56"),
        ("[12,13] 2T", "TQK2"),
        ("【17，30】", "2R"),
        ("[33, 300]", "333TT"),
        ("JR", "JR"),
        ("4R x", "4BR"),
    ] {
        assert_eq!(hand(typed).to_string(), cards, "{typed}");
    }
}

#[test]
fn what_could_mean_two_things_is_refused_with_its_place() {
    use CardsError::*;
    for (typed, error) in [
        ("[3] 11", LoneOne { place: 5 }),
        (
            "[12,13] 20",
            Ambiguous {
                place: 9,
                doubt: Doubt::JokerOrTen,
            },
        ),
        ("[114]", LoneOne { place: 2 }),
        ("2 鬼", WhichJoker { place: 3 }),
        ("对王", WhichJoker { place: 2 }),
        ("A Joker", WhichJoker { place: 3 }),
        (
            "10c",
            SuitLetter {
                character: 'c',
                place: 3,
            },
        ),
        (
            "SA",
            SuitLetter {
                character: 'S',
                place: 1,
            },
        ),
        ("3 三个 ", CountWithoutRank { place: 3 }),
        (
            "3个4",
            Unknown {
                character: '个',
                place: 2,
            },
        ),
        ("对小王", TooManyOfRank(Rank::BLACK_JOKER)),
    ] {
        assert_eq!(parse_cards(typed), Err(error), "{typed}");
    }
}

/// Every subset of a hand.
pub(super) fn subsets(hand: Hand) -> Vec<Hand> {
    hand.ranks().fold(vec![Hand::EMPTY], |subsets, rank| {
        subsets
            .iter()
            .flat_map(|&subset| {
                (0..=hand.count(rank)).map(move |count| subset + Hand::of(rank, count))
            })
            .collect()
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_generator_and_the_validator_agree(cards in any_hand(17), other in any_hand(12), rules in any_rules(), pick: prop::sample::Index) {
        let playable = |subset| selection::playable(subset, cards, None, &rules).unwrap_or_default();
        let valid: HashSet<Play> = subsets(cards).into_iter().flat_map(playable).collect();
        let leads = legal_plays(cards, None, &rules);
        prop_assert_eq!(leads.len(), valid.len());
        prop_assert_eq!(&leads.into_iter().collect::<HashSet<_>>(), &valid);

        let table = *pick.get(&legal_plays(other, None, &rules));
        let answers: HashSet<Play> = legal_plays(cards, Some(table), &rules).into_iter().collect();
        prop_assert_eq!(answers, valid.into_iter().filter(|play| play.beats(table)).collect());
    }

    #[test]
    fn any_text_is_cards_or_an_error(text in "\\PC{0,12}|[0-9tjqkaBRxdw大小王 ，♠]{0,40}|[0-4对一三个带王炸,\\[\\]]{0,12}") {
        if let Ok(cards) = parse_cards(&text) {
            prop_assert!(Hand::DECK.holds(cards));
            prop_assert_eq!(parse_cards(&cards.to_string()), Ok(cards));
            prop_assert_eq!(classify(cards, &Rules::default()).is_ok(), readings(cards, &Rules::default()).len() == 1);
        }
    }
}
