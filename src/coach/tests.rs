use super::puzzle::{self, Difficulty};
use super::*;
use bots::{Bot, Level, solver::Solver};
use rules::testing::*;
use rules::*;
use support::cancel::Cancel;

const ME: Seat = Seat::FIRST;

fn played_by(level: Level, seed: u64) -> Round {
    let mut round = fresh_round(Rules::default(), seed);
    while let Some(seat) = round.turn() {
        let rng = &mut seeded_rng(seed, round.steps().len() as u64);
        Bot::new(if seat == ME { level } else { Level::Planner }).act(
            &mut round,
            rng,
            &Cancel::NEVER,
        );
    }
    round
}

fn endgame(hands: [&str; 3], turns: &[&str]) -> Round {
    let endgame = Endgame {
        hands: ByRole::in_order(hands.map(hand)),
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
    turns.iter().for_each(|text| {
        _ = round
            .apply(round.turn().unwrap(), turn(text).into())
            .unwrap()
    });
    round
}

#[test]
fn no_bomb_is_hinted_over_the_rocket() {
    let advice =
        Advice::for_turn(&endgame(["3BR", "52222", "4"], &["BR"]).observe(Seat::new(1))).unwrap();
    assert_eq!(
        advice
            .hints()
            .iter()
            .map(|hint| hint.action)
            .collect::<Vec<_>>(),
        [Action::Pass]
    );
}

#[test]
fn mean_loss_ranks_the_bots_and_expert_never_errs() {
    let mean_loss = |level: Level| {
        let of_round = |seed: u64| {
            let round = played_by(level, seed);
            let plays = grades(&round, ME)
                .into_iter()
                .filter(|grade| grade.question.is_none() && !grade.forced);
            plays
                .map(|grade| {
                    grade.made.loss / round.rewound(grade.step).observe(ME).at_stake() as f32
                })
                .collect::<Vec<_>>()
        };
        let losses: Vec<f32> = (0..120).flat_map(of_round).collect();
        losses.iter().sum::<f32>() / losses.len() as f32
    };
    let losses = [Level::Random, Level::Classic, Level::Planner, Level::Expert].map(mean_loss);
    assert!(
        losses.is_sorted_by(|a, b| a > b) && losses[3] == 0.0,
        "{losses:?}"
    );
}

#[test]
fn grades_ignore_hidden_cards_and_never_blame_a_hint() {
    for seed in 0..6 {
        let round = played_by(Level::Classic, seed);
        for grade in grades(&round, ME) {
            let before = round.rewound(grade.step);
            let advice =
                Advice::for_turn(&redealt(&before, ME, &mut seeded_rng(seed, 7)).observe(ME))
                    .unwrap();
            assert_eq!(
                (advice.of(grade.made.action), advice.best()),
                (Some(grade.made), grade.best)
            );
            for hint in advice.hints() {
                let mut hinted = before.clone();
                hinted.apply(ME, hint.action).unwrap();
                assert!(
                    hint.action.play().is_none()
                        || !grades(&hinted, ME)
                            .last()
                            .unwrap()
                            .made
                            .verdict
                            .is_mistake()
                );
            }
        }
    }
}

#[test]
fn a_review_gives_a_line_for_each_mistake_and_expert_matches_itself() {
    let planners = vec![Bot::new(Level::Planner); 3];
    let sloppy = review(
        &played_by(Level::Random, 3),
        ME,
        &planners,
        &|_| {},
        &Cancel::NEVER,
    );
    assert!(mistakes(&sloppy.grades) > 0);
    for (grade, line) in sloppy.grades.iter().zip(&sloppy.lines) {
        assert_eq!(
            line.first().map(|step| step.action),
            grade.made.verdict.is_mistake().then_some(grade.best.action)
        );
    }
    let round = played_by(Level::Expert, 3);
    assert_eq!(
        review(&round, ME, &planners, &|_| {}, &Cancel::NEVER).expert_points,
        Some(round.outcome().unwrap().points[ME])
    );
}

#[test]
fn every_puzzle_has_exactly_one_winning_turn_that_holds_against_the_best_defence() {
    let rules = Rules::default();
    for (difficulty, seed) in Difficulty::ALL
        .into_iter()
        .flat_map(|difficulty| [(difficulty, 1), (difficulty, 2)])
    {
        let (endgame, lead) =
            puzzle::generate(difficulty, &mut seeded_rng(seed, 0), &Cancel::NEVER).unwrap();
        let (mut position, mut solver) = (endgame.position(&rules), Solver::new(&rules, u64::MAX));
        assert_eq!(
            (
                endgame.check(&rules),
                solver.solve(&position).unwrap().winning
            ),
            (Ok(()), vec![lead])
        );
        let winner = loop {
            let turn = solver.best_turn(&position).unwrap();
            if let Some(out) = position.advance(turn) {
                break out;
            }
        };
        assert!(winner.sides_with(endgame.turn));
    }
}

#[test]
fn a_forced_win_that_was_let_slip_becomes_a_puzzle() {
    let hands = ["32", "K", "4"];
    assert_eq!(
        puzzle::missed_win(&endgame(hands, &["3", "K"]), ME, &Cancel::NEVER)
            .map(|puzzle| puzzle.hands),
        Some(ByRole::in_order(hands.map(hand)))
    );
    assert_eq!(
        puzzle::missed_win(
            &endgame(hands, &["2", "pass", "pass", "3"]),
            ME,
            &Cancel::NEVER
        ),
        None
    );
}

#[test]
fn a_win_that_was_let_slip_in_mid_trick_becomes_a_puzzle_that_starts_there() {
    let round = endgame(["35A", "42", "6"], &["5", "pass", "6"]);
    assert_eq!(
        puzzle::missed_win(&round, Seat::new(1), &Cancel::NEVER),
        None
    );

    let round = endgame(["5A", "42", "33"], &["5", "pass", "pass", "A"]);
    let puzzle = puzzle::missed_win(&round, Seat::new(1), &Cancel::NEVER).unwrap();
    let lead = Endgame::led_by(Role::Down, ByRole::in_order(["A", "42", "33"].map(hand)));
    assert_eq!(puzzle, lead.facing(hand("5"), Some(Role::Landlord)));
}
