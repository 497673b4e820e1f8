use super::*;
use crate::{Advice, Verdict};
use rules::testing::{fresh_round, hand, play};
use rules::{Action, ByRole, Endgame, Role, Rules, Seat};

/// "OWN / NEXT / LAST", the mover's role, and what is on the table and whose.
type Setting = (&'static str, Role, Option<(&'static str, Role)>);

fn holds(flaw: Flaw, (hands, role, table): Setting, made: &str, better: &str, win: f32) -> bool {
    let mut by_role = ByRole::default();
    for (cards, seat) in
        hands
            .split(" / ")
            .zip([role, role.next_of_three(), role.previous_of_three()])
    {
        by_role[seat] = hand(cards);
    }
    let mut endgame = Endgame::led_by(role, by_role);
    if let Some((cards, owner)) = table {
        endgame = endgame.facing(play(cards), Some(owner));
    }
    let rules = Rules::default();
    endgame.check(&rules).unwrap();
    let (position, turn) = (endgame.position(&rules), |text: &str| {
        (text != "-").then(|| play(text))
    });
    Facts::new(&position.view(&rules, &[]), turn(made), turn(better), win)
        .check(flaw)
        .is_some()
}

#[test]
fn each_reason_holds_where_it_should_and_not_in_a_near_miss() {
    use {Flaw::*, Role::*};
    let lead = |hands| (hands, Landlord, None);
    let farmers_lead = |hands| (hands, Up, None);
    let follow = |hands, cards| (hands, Landlord, Some((cards, Up)));
    let after_partner = |hands, cards| (hands, Up, Some((cards, Down)));
    // The flaw, the choice made and the better one, where it holds, and where it nearly does.
    let cases: &[(Flaw, &str, &str, Setting, Setting)] = &[
        (
            MissesSureWin,
            "3",
            "2",
            lead("32 / 4K / 5A"),
            lead("32 / 4B / 5A"),
        ),
        (
            MissesFreeBomb,
            "332222",
            "2222",
            lead("332222 / 4K / 5A"),
            lead("332222 / BR / 5A"),
        ),
        (
            LetsOpponentOut,
            "4",
            "88",
            lead("488K / 9 / 356"),
            lead("488K / 39J / 356"),
        ),
        (
            StarvesPartner,
            "88",
            "4",
            farmers_lead("488K / 39J / 6"),
            farmers_lead("488K / 39J / 356"),
        ),
        (
            BeatsPartner,
            "K",
            "-",
            after_partner("4K / 39J / 56", "Q"),
            ("4K / 39J / 56", Up, Some(("Q", Landlord))),
        ),
        (
            BombsEarly,
            "7777",
            "-",
            follow("357777 / 4K / 5A", "2"),
            follow("337777 / 4K / 5A", "2"),
        ),
        (
            BreaksBomb,
            "7",
            "K",
            follow("7777K / 4K / 5A", "6"),
            follow("777K / 4K / 5A", "6"),
        ),
        (
            BreaksGroup,
            "7",
            "K",
            follow("56789K / 4K / 5A", "6"),
            follow("567789K / 4K / 5A", "6"),
        ),
        (
            SpendsControl,
            "2",
            "9",
            follow("3592 / 4K / 5A", "6"),
            follow("92 / 4K / 5A", "6"),
        ),
        (
            LeavesMorePlays,
            "777",
            "3777",
            lead("3777K / 4K / 5A"),
            lead("34567777 / 4K / 5A"),
        ),
        (
            LetsOpponentRun,
            "-",
            "K",
            follow("35K / 4K / 5A", "6"),
            follow("35K / 4K / 3578TA", "6"),
        ),
        (
            MissesTheLead,
            "9",
            "A",
            follow("39A / 4K / 5Q", "6"),
            follow("39A / 42 / 5Q", "6"),
        ),
        (
            MissesFreePlay,
            "-",
            "9",
            follow("39A / 4K / 5Q", "6"),
            follow("399A / 4K / 5Q", "6"),
        ),
        (
            LetsLandlordShed,
            "7",
            "K",
            after_partner("37K / 39J / 56", "4"),
            ("37K / 39J / 56", Down, Some(("4", Landlord))),
        ),
        (
            KeepsWeakCards,
            "K",
            "7",
            lead("37K / 4A / 5A"),
            lead("3777K / 4A / 5A"),
        ),
        (
            NoWayBack,
            "44",
            "5",
            lead("4452 / KK / 6A"),
            lead("445Q / KK / 6A"),
        ),
    ];
    for &(flaw, made, better, setting, near_miss) in cases {
        assert!(holds(flaw, setting, made, better, 0.6), "{flaw:?}");
        assert!(
            !holds(flaw, near_miss, made, better, 0.6),
            "{flaw:?} in the near miss"
        );
    }
    let bombing = follow("357777 / 4K / 5A", "2");
    assert!(holds(BombsALoss, bombing, "7777", "-", 0.3));
    assert!(!holds(BombsALoss, bombing, "7777", "-", 0.6));
    assert_eq!(
        cases.len() + 3,
        Flaw::ALL.len(),
        "the two for bids are tested below"
    );
}

#[test]
fn a_bid_is_too_bold_or_too_timid_only_if_the_chances_say_so() {
    let round = fresh_round(Rules::default(), 1);
    let observation = round.observe(round.turn().unwrap());
    let any = Advice::for_turn(&observation).unwrap().best();
    let flaw = |made, better, win| {
        Why::of(
            &observation,
            &Assessment {
                action: made,
                win,
                ..any
            },
            &Assessment {
                action: better,
                win,
                ..any
            },
        )
        .map(|why| why.flaw)
    };
    assert_eq!(flaw(Action::Bid(3), Action::Pass, 0.3), Some(Flaw::TooBold));
    assert_eq!(flaw(Action::Bid(3), Action::Pass, 0.6), None);
    assert_eq!(
        flaw(Action::Pass, Action::Bid(3), 0.7),
        Some(Flaw::TooTimid)
    );
    assert_eq!(flaw(Action::Pass, Action::Bid(3), 0.4), None);
}

#[test]
fn a_reason_is_about_cards_that_are_held_and_is_never_true_both_ways() {
    let mut found = 0;
    for (seed, preset) in (0..12).zip(["classic", "wild", "two-player"].into_iter().cycle()) {
        let (mut round, rng) = (
            fresh_round(Rules::preset(preset).unwrap(), seed),
            &mut rules::seeded_rng(seed, 1),
        );
        while round.turn().is_some() {
            bots::Bot::new(bots::Level::Random).act(
                &mut round,
                rng,
                &support::cancel::Cancel::NEVER,
            );
        }
        for grade in crate::grades(&round, Seat::FIRST) {
            let Some(why) = grade.why else { continue };
            let observation = round.rewound(grade.step).observe(Seat::FIRST);
            assert_ne!(grade.made.verdict, Verdict::Best);
            assert!(observation.hand().hand().holds(why.cards), "{why:?}");
            if let Some(view) = observation.seat_view() {
                let reversed = Facts::new(
                    &view,
                    grade.best.action.play(),
                    grade.made.action.play(),
                    0.0,
                );
                assert_eq!(reversed.check(why.flaw), None);
            }
            found += 1;
        }
    }
    assert!(found > 20, "{found}");
}
