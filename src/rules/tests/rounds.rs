use crate::testing::*;
use crate::*;
use proptest::prelude::*;
use rand::seq::IndexedRandom;

pub(super) const HANDS: [&str; 3] = [
    "334445566677JJKKA",
    "355678888TJJQKKBR",
    "479999TTTQQAA2222",
];

pub(super) fn round_of(rules: Rules, hands: [&str; 3]) -> Round {
    Round::new(
        rules,
        Start::Deal(Deal::fixed(&hands.map(hand), None, Seat::FIRST, rules.sizes()).unwrap()),
    )
}

pub(super) fn act(round: &mut Round, actions: &[Action]) {
    for &action in actions {
        round.apply(round.turn().unwrap(), action).unwrap();
    }
}

pub(super) fn play_out(round: &mut Round, turns: &str) {
    act(
        round,
        &turns
            .split(' ')
            .map(|text| turn(text).into())
            .collect::<Vec<_>>(),
    );
}

#[test]
fn the_worked_score_example_holds() {
    let rules = Rules {
        doubling: Doubling::BeforeKitty,
        ..Rules::default()
    };
    let mut round = round_of(
        rules,
        [
            "334445566677JJKKA",
            "3456789999TJQKABR",
            "57888TTTJQQKA2222",
        ],
    );
    act(&mut round, &[Action::Bid(3), Action::Double, Action::Pass]);
    assert_eq!(round.shown_kitty(), None);
    act(&mut round, &[Action::Redouble]);
    play_out(
        &mut round,
        "3 pass 2222 pass BR pass pass 3456789TJQKA pass pass 999",
    );
    let outcome = round.outcome().unwrap();
    assert_eq!(
        (outcome.spring, &outcome.points[..]),
        (Some(Spring::Anti), &[-120, 96, 24][..])
    );
}

#[test]
fn a_farmer_is_paid_when_the_partner_goes_out_and_then_nothing_more_is_played() {
    let endgame = Endgame {
        hands: ByRole::in_order(["34", "5", "66"].map(hand)),
        turn: Role::Landlord,
        beat: None,
        wild: None,
        concede: 0,
    };
    let mut round = Round::new(
        Rules::default(),
        Start::Endgame {
            endgame,
            landlord: Seat::FIRST,
        },
    );
    play_out(&mut round, "3 5");
    assert_eq!(round.outcome().unwrap().points[..], [-2, 1, 1]);
    assert_eq!(round.turn(), None);
    assert_eq!(
        round.apply(Seat::new(2), Action::Play(play("6"))),
        Err(Illegal::RoundOver)
    );
}

#[test]
fn a_spring_doubles_and_a_cap_holds() {
    for (cap, points) in [(0, [24, -12, -12]), (3, [18, -9, -9])] {
        let rules = Rules {
            multipliers: Multipliers {
                cap,
                ..Multipliers::default()
            },
            ..Rules::default()
        };
        let mut round = round_of(
            rules,
            [
                "3456789TJQKA222BR",
                "3344556677889TJQK",
                "34567899TTJJQQKK2",
            ],
        );
        act(&mut round, &[Action::Bid(3)]);
        play_out(
            &mut round,
            "3456789TJQKA pass pass AAA pass pass 222 pass pass BR",
        );
        let outcome = round.outcome().unwrap();
        assert_eq!(
            (outcome.spring, outcome.points.clone(), outcome.capped),
            (Some(Spring::Spring), points.to_vec(), cap > 0)
        );
    }
}

#[test]
fn the_counter_does_not_give_the_kitty_away() {
    let mut round = round_of(Rules::default(), HANDS);
    assert_eq!(
        round.observe(Seat::FIRST).unseen(),
        Hand::DECK - hand(HANDS[0])
    );
    assert!(matches!(
        to_act(&round).unwrap().view(),
        Some(View::Stake(StakeView { kitty: None, .. }))
    ));
    act(&mut round, &[Action::Bid(3)]);
    assert_eq!(round.observe(Seat::FIRST).unseen().len(), 34);
}

#[test]
fn a_kitty_card_is_known_to_be_held_until_that_very_card_is_played() {
    let mut round = round_of(Rules::default(), HANDS);
    act(&mut round, &[Action::Bid(3)]);
    let kitty = round.shown_kitty().unwrap();
    let known = |round: &Round| round.position().unwrap().public.kitty_left;
    let three = Action::Play(play("3"));
    let mut by_a_bot = round.clone();
    let own_three = (round.cards(Seat::FIRST) - kitty).pick(hand("3"));
    round.apply_cards(Seat::FIRST, three, own_three).unwrap();
    assert_eq!(known(&round), kitty.hand());
    by_a_bot.apply(Seat::FIRST, three).unwrap();
    assert_eq!(known(&by_a_bot), kitty.hand() - hand("3"));
}

#[test]
fn passing_cannot_go_on_for_ever() {
    for bidding in [Bidding::Points, Bidding::CallAndRob] {
        let (mut series, rules) = (
            DealSeries::default(),
            Rules {
                bidding,
                ..Rules::default()
            },
        );
        let landlords = [0, 1, 2].map(|seed| {
            let mut round = Round::new(
                rules,
                Start::Deal(series.deal(&rules, &mut seeded_rng(seed, 0))),
            );
            act(&mut round, &[Action::Pass; 3]);
            series.move_on(round.phase() == Phase::AllPassed, rules.seats());
            (round.landlord(), round.stakes().base)
        });
        assert_eq!(landlords, [(None, 0), (None, 0), (Some(Seat::new(2)), 1)]);
        assert_eq!(series.passed_in_a_row, 0);
    }
}

#[test]
fn the_last_to_call_or_rob_is_landlord() {
    use Action::{Call, Pass, Rob};
    let cases: [(&[Action], Seat, i64); 5] = [
        (&[Call, Pass, Pass], Seat::FIRST, 1),
        (&[Call, Rob, Rob, Rob], Seat::FIRST, 8),
        (&[Call, Rob, Pass, Pass], Seat::new(1), 2),
        (&[Pass, Call, Rob, Pass], Seat::new(2), 2),
        (&[Pass, Pass, Call], Seat::new(2), 1),
    ];
    for (actions, landlord, multiplier) in cases {
        let mut round = round_of(
            Rules {
                bidding: Bidding::CallAndRob,
                ..Rules::default()
            },
            HANDS,
        );
        act(&mut round, actions);
        assert_eq!(
            (
                round.phase(),
                round.landlord(),
                round.observe(landlord).multiplier(landlord)
            ),
            (Phase::Playing, Some(landlord), multiplier)
        );
    }
}

#[test]
fn only_legal_actions_with_the_very_cards_named_are_taken() {
    let mut round = round_of(Rules::default(), HANDS);
    act(&mut round, &[Action::Bid(2)]);
    assert_eq!(
        round.apply(Seat::new(1), Action::Bid(2)),
        Err(Illegal::NotAChoice)
    );
    assert_eq!(
        round.apply(Seat::new(2), Action::Bid(3)),
        Err(Illegal::OutOfTurn)
    );
    act(&mut round, &[Action::Pass, Action::Pass]);
    assert_eq!(
        round.apply(Seat::FIRST, Action::Pass),
        Err(Illegal::MustLead)
    );
    assert_eq!(
        round.apply(Seat::FIRST, Action::Play(play("R"))),
        Err(Illegal::NotHeld)
    );

    let (before, four) = (round.cards(Seat::FIRST), Action::Play(play("4")));
    let highest_four = CardSet::from(before.pick(hand("444")).iter().next_back().unwrap());
    assert_eq!(
        round.apply_cards(Seat::FIRST, four, before.pick(hand("5"))),
        Err(Illegal::NotHeld)
    );
    round.apply_cards(Seat::FIRST, four, highest_four).unwrap();
    assert_eq!(round.cards(Seat::FIRST), before - highest_four);
    assert_eq!(
        round.apply(Seat::new(1), Action::Play(play("3"))),
        Err(Illegal::DoesNotBeat(play("4")))
    );
}

/// Pearson's statistic over where each card lands: 162 degrees of freedom.
#[test]
fn a_fair_shuffle_sends_every_card_to_every_pile_alike() {
    const DEALS: usize = 20_000;
    let (mut counts, rng) = ([[0.0; 4]; Card::COUNT], &mut seeded_rng(1, 0));
    for _ in 0..DEALS {
        let deal = Deal::shuffled(&Rules::default(), Seat::FIRST, rng);
        for (pile, cards) in deal.hands.into_iter().chain([deal.kitty]).enumerate() {
            cards
                .iter()
                .for_each(|card| counts[card.index()][pile] += 1.0);
        }
    }
    let expected = [17.0, 17.0, 17.0, 3.0].map(|size| DEALS as f64 * size / 54.0);
    let statistic: f64 = counts
        .iter()
        .flat_map(|piles| piles.iter().zip(expected))
        .map(|(count, mean)| (count - mean).powi(2) / mean)
        .sum();
    assert!((110.0..225.0).contains(&statistic), "{statistic}");
}

#[test]
fn a_clumped_deal_has_many_bombs_and_favours_no_seat() {
    let bombs = |shuffle: Shuffle| {
        let deals: Vec<Deal> = (0..3000)
            .map(|seed| {
                Deal::shuffled(
                    &Rules {
                        deal: shuffle,
                        ..Rules::default()
                    },
                    Seat::FIRST,
                    &mut seeded_rng(seed, 0),
                )
            })
            .collect();
        [0, 1, 2].map(Seat::new).map(|seat| {
            deals
                .iter()
                .map(|deal| deal.hands[seat].hand().bombs() as f64)
                .sum::<f64>()
                / 3000.0
        })
    };
    let (fair, clumped) = (
        bombs(Shuffle::Fair),
        bombs(Shuffle::Clumped {
            swaps: 12,
            packet: 6,
        }),
    );
    assert!(
        clumped
            .iter()
            .all(|&seat| seat > 2.0 * fair[0] && (seat - clumped[0]).abs() < 0.06),
        "{fair:?} {clumped:?}"
    );
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn random_rounds_end_conserve_cards_and_sum_to_zero(rules in prop_oneof![Just(Rules::default()), any_rules()], seed: u64) {
        let (mut round, rng) = (fresh_round(rules, seed), &mut seeded_rng(seed, 1));
        let dealt = round.deal().unwrap().hands.iter().copied().collect::<CardSet>() | round.deal().unwrap().kitty;
        prop_assert_eq!(dealt.len(), rules.seats() * 17 + 3);
        while let Some(observation) = to_act(&round) {
            let (seat, view) = (observation.seat(), observation.view().unwrap());
            let actions: Vec<Action> = match view {
                View::Stake(view) => view.answers(),
                View::Play(view) => view.legal_plays().into_iter().map(Action::Play).chain(view.to_beat().map(|_| Action::Pass)).collect(),
            };
            round.apply(seat, *actions.choose(rng).unwrap()).unwrap();
            let hidden_kitty = round.deal().unwrap().kitty - round.shown_kitty().unwrap_or_default();
            let piles: Vec<CardSet> = round.steps().iter().map(|step| step.cards).chain(Seat::all(rules.seats()).map(|seat| round.cards(seat))).chain([hidden_kitty]).collect();
            prop_assert_eq!(piles.iter().map(|pile| pile.len()).sum::<usize>(), dealt.len());
            prop_assert_eq!(piles.into_iter().fold(CardSet::EMPTY, |all, pile| all | pile), dealt);
            prop_assert!(round.steps().len() < 180);
        }
        let outcome = round.outcome().unwrap();
        prop_assert_eq!(outcome.points[..].iter().sum::<i64>(), 0);
        prop_assert!(Seat::all(rules.seats()).all(|seat| outcome.won(seat) == (outcome.points[seat] > 0)));
        prop_assert_eq!(&round.rewound(usize::MAX), &round);
    }
}
