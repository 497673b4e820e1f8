use super::*;
use crate::stats::Tally;
use bots::net::{Guessing, Layered};
use rules::{Action, Deal, Question, Rank, Ranks, Rules, Seat, StakeView, seeded_rng};

fn small(games: u64) -> Recipe {
    Recipe {
        games,
        layers: vec![32, 16],
        batch: 4,
        rate: 0.01,
        novice_share: 0.0,
        ..Recipe::default()
    }
}

fn on_one_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new()
        .num_threads(1)
        .build()
        .unwrap()
        .install(work)
}

#[test]
fn a_short_run_beats_its_untrained_self() {
    let mut trainer = Trainer::new(small(6400));
    let untrained = trainer.average.clone();
    on_one_thread(|| (0..1600).for_each(|_| trainer.step()));
    let standing = duel(&trainer.average, &untrained, 200);
    assert!(
        standing.wp.mean() - standing.wp.margin() > 0.6,
        "{}",
        standing.wp
    );
}

#[test]
fn a_short_run_learns_that_a_strong_hand_is_worth_a_bid() {
    let recipe = Recipe {
        batch: 8,
        rate: 0.004,
        ..small(32_000)
    };
    let mut trainer = Trainer::new(recipe);
    on_one_thread(|| trainer.play_until(32_000, |_| {}));
    let rules = Rules::default();
    let mut evaluator = Evaluator::new(&trainer.average);
    // What so short a run makes of any one hand changes with the system's rounding.
    let (mut strong, mut weak) = (Tally::default(), Tally::default());
    for number in 0..2000 {
        let deal = Deal::shuffled(&rules, Seat::default(), &mut seeded_rng(1, number));
        let hand = deal.hands[0].hand();
        let view = StakeView::first(&rules, hand, Question::FIRST_BID);
        let chance = f64::from(evaluator.value_answer(&view, Action::Bid(3)).win);
        match hand.only(Ranks::starting_at(Rank::TWO)).len() {
            0 => weak.add(chance),
            4.. => strong.add(chance),
            _ => {}
        }
    }
    assert!(strong.mean() > weak.mean() + 0.1, "{strong} against {weak}");
}

#[test]
fn a_resumed_run_ends_where_an_unbroken_one_does_and_logs_its_matches() {
    let recipe = || Recipe {
        critic_from: 96,
        novice_share: 0.5,
        novice_runs: 1,
        layers: vec![48, 32],
        ..small(256)
    };
    let [broken, unbroken] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    on_one_thread(|| {
        Run::open(unbroken.path(), recipe(), None)
            .unwrap()
            .train_stretch(256, |_| {})
            .unwrap();
        for _ in 0..4 {
            let mut run = Run::open(broken.path(), recipe(), None).unwrap();
            run.train_stretch(64, |_| {}).unwrap();
            run.measure(4).unwrap();
        }
    });
    let [first, second] =
        [&broken, &unbroken].map(|folder| read_network(&folder.path().join(LATEST)).unwrap());
    assert_eq!((first.hidden(), first.bids), (vec![48, 32], true));
    let values = |network: &Network| -> Vec<f32> {
        let guesser = network.guesser.as_ref().unwrap();
        let layers = network.layers().iter().chain(guesser.layers());
        layers.flat_map(|layer| layer.values().to_vec()).collect()
    };
    assert!(values(&first) == values(&second));
    assert!(
        fs::read_to_string(broken.path().join(LOG))
            .unwrap()
            .lines()
            .nth(1)
            .unwrap()
            .starts_with("128\t")
    );
    assert!(
        Run::open(
            broken.path(),
            Recipe {
                seed: 9,
                ..recipe()
            },
            None
        )
        .is_err_and(|error| error.to_string().contains("other settings"))
    );
}

#[test]
fn a_checkpoint_of_a_run_in_stages_goes_on_from_its_network() {
    let bytes = include_bytes!("../../../tests/formats/v2/checkpoint.safetensors");
    let names = ["live", "average", "means", "squares"];
    let ([_, network, ..], _) = weights::decode_all(bytes, names).unwrap();
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(CHECKPOINT), bytes).unwrap();

    let mut run = Run::open(folder.path(), small(520), None).unwrap();
    assert_eq!(run.trainer.progress.games, 512);
    assert_eq!(run.trainer.average.hidden(), [32]);
    assert_eq!(
        run.trainer.average.layers[0].row(0)[..16],
        *network.layers[0].row(0)
    );
    run.train_stretch(1000, |_| {}).unwrap();
    let reopened = Run::open(folder.path(), small(520), None).unwrap();
    assert_eq!(reopened.trainer.progress.games, 520);
}

#[test]
fn the_critic_alone_learns_from_the_other_hands_and_is_never_taken_for_a_player() {
    for tables in [bots::net::Tables::Usual, bots::net::Tables::Large] {
        let mut trainer = Trainer::new(Recipe {
            critic_from: 0,
            tables,
            ..small(256)
        });
        on_one_thread(|| trainer.play_until(256, |_| {}));
        let bytes = trainer.critic_checkpoint().unwrap().unwrap();
        let parts = ["live", "means", "squares"];
        assert!(matches!(
            weights::decode_all(&bytes, parts),
            Err(weights::WeightsError::Mismatch(_))
        ));
        let [critic, ..] = weights::decode_critics(&bytes, parts).unwrap();

        let rules = tables::Table::of_kind(tables, TableKind::Plain).unwrap();
        let (position, rules) = opening(&rules, &mut seeded_rng(1, 0));
        let mut swapped = position.hands;
        swapped
            .0
            .swap(rules::Role::Down.index(), rules::Role::Up.index());
        let chances = |network: &Network| {
            [position.hands, swapped].map(|open| {
                let view = SeatView {
                    open,
                    ..position.view(&rules, &[])
                };
                Evaluator::new(network).best(&view, Aim::Wins).value.win
            })
        };
        let ([one, other], [own, same]) = (chances(&critic), chances(&trainer.average));
        assert!(one != other && own == same);
    }
}

#[test]
fn a_short_run_teaches_the_guesser_where_the_cards_lie() {
    let recipe = Recipe {
        critic_from: 0,
        batch: 32,
        ..small(9600)
    };
    let mut trainer = Trainer::new(recipe);
    on_one_thread(|| trainer.play_until(9600, |_| {}));
    let (mut evaluator, mut lift) = (Evaluator::new(&trainer.average), Tally::default());
    for game in 0..500 {
        let (mut position, rules) = opening(&Rules::default(), &mut seeded_rng(9, game));
        let mut history = Vec::new();
        let is_open = (0..18).all(|_| {
            history.push(evaluator.best_turn(&position.view(&rules, &[]), Aim::Wins));
            position.advance(history[history.len() - 1]).is_none()
        });
        if is_open {
            let view = position.view(&rules, &history);
            let truth = position.hands[view.next()];
            let mut guessing = Guessing::new(trainer.guesser().unwrap(), &view);
            lift.add(guessing.deal(|odds| truth.count(odds.rank)).lift.into());
        }
    }
    assert!(lift.mean() > 2.0 * lift.margin(), "{lift}");
}

#[test]
fn the_chances_of_four_players_who_aim_at_points_are_neither_timid_nor_rash() {
    let rules = rules::testing::preset("four-player");
    let network = Network::shipped(&rules);
    let game = |game| forecasts(&network, &rules, Aim::Points, 6, game);
    let leaning = (0..1500)
        .flat_map(game)
        .filter(|it| (it.chance - 0.5).abs() > 0.1);
    // How much more often the side that it favours wins than it says.
    let surprises: Vec<f64> = leaning
        .map(|it| (f64::from(it.won) - it.chance) * (it.chance - 0.5).signum())
        .collect();
    let mean = surprises.iter().sum::<f64>() / surprises.len() as f64;
    assert!(mean.abs() < 0.02, "{mean}");
}

#[test]
fn calibration_undoes_a_known_bias() {
    let chances = |network: &Network| -> Vec<f64> {
        // Only the early choices: later, chances that round to 1 may lead to different plays.
        (0..40)
            .map(|game| forecasts(network, &Rules::default(), Aim::Wins, 5, game))
            .flat_map(|game| game.into_iter().take(6))
            .map(|forecast| forecast.chance)
            .collect()
    };
    let gap = |a: &[f64], b: &[f64]| {
        a.iter().zip(b).map(|(a, b)| (a - b).abs()).sum::<f64>() / a.len() as f64
    };
    let mut hopeful = Network::clone(&Network::shipped(&Rules::default()));
    (hopeful.odds, hopeful.bids) = (Default::default(), false);
    let units = *hopeful.hidden().last().unwrap();
    let last = hopeful.layers.last_mut().unwrap();
    let rows_a_block = units + 1;
    for row in 0..last.rows() {
        let is_bias = (row + 1) % rows_a_block == 0;
        last.row_mut(row)[0] = 0.75 * last.row(row)[0] + f32::from(is_bias);
    }
    let truth = chances(&Network::shipped(&Rules::default()));
    assert!(gap(&truth, &chances(&hopeful)) > 0.1);
    let left = gap(&truth, &chances(&calibrate::calibrated(&hopeful, 3000)));
    assert!(left < 0.04, "{left}");
}
