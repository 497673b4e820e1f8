//! Each house rule, by an example.

use super::rounds::{HANDS, act, play_out, round_of};
use crate::Action::{Bid, Double, Pass, SuperDouble};
use crate::testing::*;
use crate::*;

const SEATS: [Seat; 3] = [Seat::new(0), Seat::new(1), Seat::new(2)];

fn with(change: impl FnOnce(&mut Rules)) -> Rules {
    let mut rules = Rules::default();
    change(&mut rules);
    rules
}

/// The deck in order, after `kitty` has been taken out.
fn deal_with_kitty(kitty: &str) -> Deal {
    let kitty: CardSet = kitty.parse().unwrap();
    let rest: Vec<Card> = (Sizes::THREE_PLAYERS.cards() - kitty).iter().collect();
    Deal {
        hands: rest
            .chunks(17)
            .map(|cards| cards.iter().copied().collect())
            .collect(),
        kitty,
        first_bidder: Seat::FIRST,
        no_redeal: false,
        face_up: Vec::new(),
        wild: None,
    }
}

#[test]
fn a_two_may_end_a_chain_but_nothing_wraps_round_or_takes_a_joker() {
    let rules = with(|it| it.house.two_ends_chains = true);
    let kind = |cards| classify(hand(cards), &rules).map(Play::kind).ok();
    assert_eq!(
        [
            "JQKA2",
            "3456789TJQKA2",
            "KKAA22",
            "AAA222",
            "A2345",
            "QKA2B"
        ]
        .map(kind),
        [
            Some(Kind::Straight),
            Some(Kind::Straight),
            Some(Kind::PairChain),
            Some(Kind::Plane),
            None,
            None
        ]
    );
    let answers = legal_plays(hand("JQKA2B"), Some(play("TJQKA")), &rules);
    assert_eq!(
        answers.iter().map(|it| it.cards()).collect::<Vec<_>>(),
        [hand("JQKA2")]
    );
    assert_eq!(split::fewest(hand("JQKA2"), &rules).len(), 1);
}

#[test]
fn a_bare_triple_waits_for_the_last_turn() {
    let rules = with(|it| it.house.bare_triples_last = true);
    let endgame = Endgame::led_by(
        Role::Landlord,
        ByRole::in_order(["777A", "3", "4"].map(hand)),
    );
    let mut round = Round::new(
        rules,
        Start::endgame(endgame, Role::Landlord, SEATS[0], &rules),
    );
    assert_eq!(
        round.apply(SEATS[0], Action::Play(play("777"))),
        Err(Illegal::MustGoLast)
    );
    play_out(&mut round, "A pass pass 777");
    assert!(round.outcome().unwrap().landlord_won);
}

#[test]
fn the_rocket_and_four_twos_must_bid_only_while_nobody_has() {
    let rules = with(|it| it.house.strong_hands_must_bid = true);
    let mut round = round_of(rules, HANDS);
    act(&mut round, &[Pass]);
    assert_eq!(round.apply(SEATS[1], Pass), Err(Illegal::NotAChoice));
    assert_eq!(
        round.observe(SEATS[1]).legal_actions(),
        [Bid(1), Bid(2), Bid(3)]
    );
    act(&mut round, &[Bid(1), Pass]);
    assert_eq!(round.landlord(), Some(SEATS[1]));
    assert!(!rules.answers(Question::Call, hand("32222")).contains(&Pass));
}

#[test]
fn bidding_goes_round_until_two_passes_follow_a_bid() {
    let rules = with(|it| it.house.bidding_goes_round = true);
    let mut round = round_of(rules, HANDS);
    act(&mut round, &[Pass, Bid(1), Pass, Bid(2), Pass]);
    assert_eq!((round.landlord(), round.turn()), (None, Some(SEATS[2])));
    act(&mut round, &[Pass]);
    assert_eq!((round.landlord(), round.stakes().base), (Some(SEATS[0]), 2));
}

#[test]
fn two_bombs_and_a_spring_add_up_to_four() {
    let hands = [
        "334445566677JJKKA",
        "3456789999TJQKABR",
        "57888TTTJQQKA2222",
    ];
    let mut round = round_of(with(|it| it.house.bombs_add = true), hands);
    act(&mut round, &[Bid(3)]);
    play_out(
        &mut round,
        "3 pass 2222 pass BR pass pass 3456789TJQKA pass pass 999",
    );
    assert_eq!(round.outcome().unwrap().points, [-24, 12, 12]);
}

#[test]
fn the_highest_kitty_bonus_counts_once_the_kitty_is_shown() {
    let rules = with(|it| it.house.kitty_bonus = true);
    for (kitty, bonus) in [
        ("3♠ 7♥ K♣", 1),
        ("K♠ A♥ 2♣", 1),
        ("3♠ 7♠ B", 2),
        ("8♠ 8♥ 4♣", 2),
        ("5♠ 6♥ 7♣", 3),
        ("9♠ 9♥ 9♣", 3),
        ("3♥ 8♥ 2♥", 3),
        ("4♦ B R", 4),
    ] {
        let mut round = Round::new(rules, Start::Deal(deal_with_kitty(kitty)));
        assert_eq!(round.observe(SEATS[1]).multiplier(SEATS[1]), 1);
        act(&mut round, &[Bid(3)]);
        assert_eq!(
            round.observe(SEATS[1]).multiplier(SEATS[1]),
            bonus,
            "{kitty}"
        );
    }
}

#[test]
fn free_doubling_is_chosen_in_any_order_and_unseen_until_all_have() {
    let rules = with(|it| {
        it.doubling = Doubling::AfterKitty;
        it.house.free_doubling = true;
        it.house.super_double = true;
    });
    let [mut round, mut other] = [SuperDouble, Pass].map(|choice| {
        let mut round = round_of(rules, HANDS);
        act(&mut round, &[Bid(3)]);
        assert_eq!(round.asked(), SEATS);
        assert_eq!(round.apply(SEATS[2], choice), Ok(&[][..]));
        assert_eq!(round.apply(SEATS[2], choice), Err(Illegal::OutOfTurn));
        round
    });
    assert_eq!(round.observe(SEATS[0]), other.observe(SEATS[0]));
    assert_ne!(round.observe(SEATS[2]), other.observe(SEATS[2]));

    for round in [&mut round, &mut other] {
        round.apply(SEATS[0], Double).unwrap();
        assert_eq!(round.apply(SEATS[1], Pass).unwrap().len(), 3);
        assert_eq!(round.phase(), Phase::Playing);
    }
    let multipliers = |round: &Round| SEATS.map(|seat| round.observe(SEATS[1]).multiplier(seat));
    assert_eq!(
        (multipliers(&round), multipliers(&other)),
        ([8, 2, 8], [2, 2, 2])
    );
}

#[test]
fn an_open_start_shows_a_farmers_hand_to_all_for_five_times_the_stake() {
    let rules = with(|it| it.house.open_start = true);
    let deal = deal_with_kitty("3♠ 7♥ K♣").opened_by(&[SEATS[1]], &rules);
    let start = Start::Deal(deal.clone());
    assert!(start.check(&rules).is_ok() && start.check(&Rules::default()).is_err());
    let mut round = Round::new(rules, start);
    act(&mut round, &[Bid(3)]);
    let seen = round.observe(SEATS[0]);
    assert_eq!(
        (seen.cards_of(SEATS[1]), seen.cards_of(SEATS[2])),
        (Some(deal.hands[1]), None)
    );
    assert_eq!(seen.multiplier(SEATS[2]), 5);
}

#[test]
fn a_round_that_starts_in_mid_trick_keeps_that_trick_when_rewound() {
    let rules = Rules::default();
    let lead = Endgame::led_by(Role::Up, ByRole::in_order(["4K", "56", "3A"].map(hand)));
    let endgame = lead.facing(hand("Q"), Some(Role::Landlord));
    let mut round = Round::new(rules, Start::endgame(endgame, Role::Up, SEATS[0], &rules));
    let start = round.clone();
    assert_eq!(
        (round.turn(), round.chosen_steps().count()),
        (Some(SEATS[0]), 0)
    );
    assert_eq!(round.observe(SEATS[0]).to_beat(), Some(play("Q")));
    play_out(&mut round, "A pass pass 3");
    assert_eq!(
        (round.rewound(0), round.rewound(usize::MAX)),
        (start, round)
    );
}
