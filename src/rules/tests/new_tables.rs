//! The tables with four players, with two wild ranks, and of other programs, by examples.

use super::rounds::act;
use super::splits::text;
use crate::testing::*;
use crate::*;

fn read(text: &str, rules: &Rules) -> Result<Play, NotAPlay> {
    Ok(WrittenPlay::read(text, rules).unwrap().readings(rules)?[0])
}

fn assert_ascending(plays: &[&str], rules: &Rules) -> Vec<u8> {
    let ladder: Vec<Play> = plays
        .iter()
        .map(|text| read(text, rules).unwrap())
        .collect();
    for (low, lower) in ladder.iter().enumerate() {
        for (high, higher) in ladder.iter().enumerate() {
            assert_eq!(higher.beats(*lower), high > low, "{higher} on {lower}");
        }
    }
    ladder
        .into_iter()
        .map(|play| rules.multiplier(play))
        .collect()
}

fn sevens_and_nines() -> Rules {
    preset("double-wild")
        .with_wilds(&[Rank::SEVEN, Rank::NINE])
        .unwrap()
}

#[test]
fn four_players_have_pairs_for_wings_and_long_bombs() {
    let rules = preset("four-player");
    for (cards, kind) in [
        ("BB", Some("pair")),
        ("BR", None),
        ("333RR", Some("triple-pair")),
        ("333444BBRR", Some("plane-pairs")),
        ("3334", None),
        ("33334455", None),
        ("3334445555", None),
        ("33333", Some("bomb")),
        ("BBRR", Some("rocket")),
    ] {
        assert_eq!(
            read(cards, &rules).ok().map(|play| play.kind().name()),
            kind,
            "{cards}"
        );
    }
    assert_eq!(
        assert_ascending(
            &["RR", "3333", "2222", "33333", "2222222", "33333333", "BBRR"],
            &rules
        ),
        [1, 2, 2, 2, 2, 3, 3]
    );
    let cards = rules.read_hand("33333456777BBRR").unwrap();
    assert_eq!(
        text(&split::classic(cards, &split::CLASSIC_STAGES, &rules)),
        "33333 4 5 6 777 BBRR"
    );
    assert_eq!(
        rules.read_hand("333333333"),
        Err(CardsError::MoreOfRankThan {
            rank: Rank::THREE,
            most: 8
        })
    );
}

#[test]
fn three_passes_end_a_trick_and_the_landlord_pays_three_shares() {
    let rules = preset("four-player");
    let endgame = Endgame::led_by(Role::Landlord, hands(["34K", "5", "66", "77"]));
    let mut round = Round::new(
        rules,
        Start::endgame(endgame, Role::Landlord, Seat::FIRST, &rules),
    );
    act(
        &mut round,
        &[
            "K", "pass", "pass", "pass", "3", "pass", "6", "pass", "pass", "pass", "6",
        ]
        .map(|text| turn(text).into()),
    );
    assert_eq!(round.outcome().unwrap().points, [-3, 1, 1, 1]);
}

#[test]
fn of_two_cards_with_one_face_the_kittys_is_taken_to_have_gone() {
    let rules = preset("four-player");
    let has_twins = |round: &Round| {
        let deal = round.deal().unwrap();
        deal.kitty
            .iter()
            .find(|card| deal.hands[deal.first_bidder].contains(card.twin()))
    };
    let (mut round, card) = (0..)
        .map(|seed| fresh_round(rules, seed))
        .find_map(|round| has_twins(&round).map(|card| (round, card)))
        .unwrap();
    act(&mut round, &[Action::Bid(3)]);
    let single = rules.classify(Hand::of(card.rank(), 1)).unwrap();
    round
        .apply_cards(
            round.turn().unwrap(),
            Action::Play(single),
            card.twin().into(),
        )
        .unwrap();
    assert_eq!(round.steps().last().unwrap().cards, card.into());
}

#[test]
fn wilds_of_two_ranks_keep_their_ranks_or_make_a_bomb() {
    let rules = sevens_and_nines();
    for (cards, expected) in [
        ("79", ""),
        ("779", ""),
        ("7779", "7779=* 7779"),
        ("7799", "7799=*"),
        ("379", "379=333"),
        ("333379", "333379=333333 333379"),
        ("7777", "7777"),
    ] {
        assert_eq!(text(&readings(hand(cards), &rules)), expected);
    }
    let ladder = [
        "2779=2222",
        "3333",
        "7779=*",
        "7777",
        "9999",
        "33337=33333",
        "77779=*",
        "222277779999=222222222222",
        "BR",
    ];
    assert_eq!(
        assert_ascending(&ladder, &rules),
        [2, 4, 4, 4, 4, 6, 6, 6, 6]
    );
    let [one, other] = ["7779=*", "7999=*"].map(|text| read(text, &rules).unwrap());
    assert!(!one.beats(other) && !other.beats(one));
    assert_eq!(read("3337=*", &rules), Err(NotAPlay::NoMixedBomb));
}

#[test]
fn one_wild_rank_is_shown_before_the_bidding_and_the_other_after_it() {
    let mut round = fresh_round(preset("double-wild"), 0);
    let drawn: Vec<Rank> = round.start().wild().unwrap().in_order().collect();
    let before = round.observe(Seat::FIRST);
    assert_eq!(before.wilds(), drawn[..1]);
    act(&mut round, &[Action::Call, Action::Pass, Action::Pass]);
    let after = round.observe(Seat::FIRST);
    assert_eq!(after.wilds(), drawn);
    let mut news = after.events_since(&before).unwrap();
    news.retain(|event| matches!(event, Event::WildDrawn(_)));
    assert_eq!(news, [Event::WildDrawn(drawn[1])]);
}

#[test]
fn botzone_has_chains_of_fours_and_no_second_deal() {
    let rules = preset("botzone");
    let kind = |cards: &str| read(cards, &rules).ok().map(|play| play.kind().name());
    assert_eq!(
        [
            "33334444",
            "444455553377JJQQ",
            "33344455",
            "666777BR",
            "AAAA2222"
        ]
        .map(kind),
        [
            Some("four-chain"),
            Some("four-chain-pairs"),
            None,
            Some("plane-singles"),
            None
        ]
    );
    assert!(!read("33334444", &rules).unwrap().beats(play("3")));
    let deal = Deal::shuffled(&rules, Seat::new(1), &mut seeded_rng(0, 0));
    let mut round = Round::new(rules, Start::Deal(deal));
    act(&mut round, &[Action::Pass; 3]);
    assert_eq!(
        (round.landlord(), round.stakes().base),
        (Some(Seat::FIRST), 1)
    );
}

#[test]
fn a_familys_own_plays_take_their_place_and_their_multiplier() {
    let mut rules = Rules::default();
    family_kinds()
        .custom()
        .for_each(|kind| rules.kinds.adopt(kind, family_kinds()));
    assert_eq!(rules.check(), Ok(()));
    assert_eq!(
        assert_ascending(
            &[
                "33334",
                "44443",
                "2222",
                "33334444",
                "44445555",
                "333344445555",
                "BR"
            ],
            &rules
        ),
        [1, 1, 2, 4, 4, 4, 2]
    );
    for kind in rules.kinds() {
        let example = rules.example(kind).unwrap();
        assert!(
            readings(example.cards(), &rules).contains(&example),
            "{example:?}"
        );
    }
}
