use super::*;
use bots::{Bot, Level};
use rules::testing::{hand, play};
use rules::*;
use support::cancel::Cancel;

const GO_ON: &Cancel = &Cancel::NEVER;

fn seated(level: Level) -> Seated {
    Seated {
        id: session::Identity::Bot(format!("{level:?}")),
        agent: Bot::new(level).into(),
    }
}

fn stop(condition: Condition) -> Stop {
    Stop {
        condition,
        threshold: 0.3,
        pair: [Level::Classic, Level::Planner].map(seated),
        only: None,
    }
}

fn classics_holding(hands: [&str; 3], turns: &[&str]) -> Branch {
    let endgame = Endgame::led_by(Role::Landlord, ByRole::in_order(hands.map(hand)));
    let round = Round::new(
        Rules::default(),
        Start::Endgame {
            endgame,
            landlord: Seat::FIRST,
        },
    );
    let mut branch = Branch::new(round, vec![seated(Level::Classic); 3], Lineage::Original);
    for text in turns {
        branch
            .force(branch.round().turn().unwrap(), Action::Play(play(text)))
            .unwrap();
    }
    branch
}

#[test]
fn each_condition_stops_before_the_turn_that_meets_it() {
    let first = |condition: Condition, hands: [&str; 3], turns: &[&str]| {
        run_until(
            &mut classics_holding(hands, turns),
            0,
            &stop(condition),
            GO_ON,
        )
        .unwrap()
    };
    assert_eq!(
        first(Condition::BreaksGroup, ["5K", "3499", "34"], &[]),
        Some(1)
    );
    assert_eq!(
        first(Condition::BreaksGroup, ["5K", "349", "34"], &[]),
        None
    );
    assert_eq!(
        first(Condition::BreaksBomb, ["5K", "39999", "34"], &["5", "9"]),
        Some(1)
    );
    assert_eq!(
        first(Condition::BreaksBomb, ["5K", "39999", "34"], &["5", "9999"]),
        None
    );
    assert_eq!(
        first(
            Condition::ClassicIsLonger,
            ["3456778899TTJQKKA", "2", "B"],
            &[]
        ),
        Some(0)
    );
    assert_eq!(
        first(Condition::ClassicIsLonger, ["345", "2", "B"], &[]),
        None
    );
    // The 2 and then the 3 win; the 3 first loses.
    for condition in [Condition::Loses, Condition::Disagree] {
        assert_eq!(first(condition, ["32", "K", "4"], &[]), Some(0));
    }
    assert_eq!(first(Condition::Loses, ["32", "K", "4"], &["2"]), None);
}

#[test]
fn a_search_through_new_deals_heeds_whose_turn_it_is() {
    let players = [Level::Planner, Level::Random, Level::Planner].map(seated);
    let rng = &mut seeded_rng(1, 0);
    let like = Branch::dealt(&Rules::default(), players.into(), rng);
    for _ in 0..5 {
        let only_random = Stop {
            only: Some("Random".into()),
            ..stop(Condition::Loses)
        };
        let (branch, steps) = run_through_new_deals(&like, &only_random, rng, GO_ON)
            .unwrap()
            .unwrap();
        assert_eq!(branch.round().steps()[steps].seat, Seat::new(1));
    }
}

#[test]
fn a_fork_leaves_its_parent_alone_and_each_step_keeps_the_split_of_its_time() {
    for preset in ["classic", "wild", "two-player"] {
        let rules = Rules::preset(preset).unwrap();
        let players = vec![seated(Level::Classic); rules.seats()];
        let mut original = Branch::dealt(&rules, players, &mut seeded_rng(2, 0));
        while original.advance(GO_ON).unwrap() {}
        original.work_out_splits(GO_ON).unwrap();
        let mut fork = original.fork(8);
        fork.seat(Seat::FIRST, seated(Level::Planner));
        while fork.advance(GO_ON).unwrap() {}
        fork.work_out_splits(GO_ON).unwrap();
        assert_eq!(fork.round().steps()[..8], original.round().steps()[..8]);

        for (branch, swapped_at) in [(&original, usize::MAX), (&fork, 8)] {
            for steps in 0..=branch.steps() {
                let round = branch.round().rewound(steps);
                for (seat, split) in
                    Seat::all(rules.seats()).zip(branch.splits_after(steps).unwrap())
                {
                    let split = split.as_ref().unwrap();
                    let is_swapped = seat == Seat::FIRST && steps >= swapped_at;
                    let bot = Bot::new(if is_swapped {
                        Level::Planner
                    } else {
                        Level::Classic
                    });
                    assert_eq!(
                        split.groups,
                        bot.split(round.cards(seat).hand(), round.rules())
                    );
                    assert_eq!(split.held(), round.cards(seat));
                }
            }
        }
    }
}

#[test]
fn a_belief_adds_up_to_each_hand_and_to_the_unseen_cards() {
    let mut branch = Branch::dealt(
        &Rules::default(),
        vec![seated(Level::Planner); 3],
        &mut seeded_rng(3, 0),
    );
    (0..12).for_each(|_| assert!(branch.advance(GO_ON).unwrap()));
    let observation = branch.round().observe(branch.round().turn().unwrap());
    let beliefs = beliefs(&observation, GO_ON);
    assert_eq!(beliefs.len(), 2);
    for belief in &beliefs {
        assert_eq!(
            belief.counts.iter().sum::<f32>().round() as usize,
            observation.cards_left(belief.seat)
        );
    }
    for rank in Rank::all() {
        let believed: f32 = beliefs
            .iter()
            .map(|belief| belief.counts[rank.index()])
            .sum();
        assert_eq!(believed.round() as usize, observation.unseen().count(rank));
    }
}

#[test]
fn any_moment_survives_being_a_draft_and_a_bad_edit_is_named() {
    for preset in ["classic", "wild", "two-player"] {
        let rules = Rules::preset(preset).unwrap();
        let mut branch = Branch::dealt(
            &rules,
            vec![seated(Level::Planner); rules.seats()],
            &mut seeded_rng(4, 0),
        );
        while !branch.has_ended() {
            let (round, mut draft) = (branch.round(), Draft::of(branch.round()));
            let copy = draft.round(round).unwrap();
            assert_eq!(Draft::of(&copy), draft);
            assert_eq!(
                copy.position().map(|it| it.public.table),
                round.position().map(|it| it.public.table)
            );
            draft.hands[1] = "3?".into();
            assert!(
                matches!(draft.round(round), Err(BadDraft::Hand(seat, _)) if seat == Seat::new(1))
            );
            draft.hands.fill("RR".into());
            assert!(draft.round(round).is_err());
            branch.advance(GO_ON).unwrap();
        }
    }
}
