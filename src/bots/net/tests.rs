use super::weights::{self, WeightsError};
use super::*;
use crate::{Bot, Level};
use rules::{
    Rules, View, seeded_rng,
    testing::{fresh_round, to_act},
};

#[test]
fn every_kind_of_vector_code_gives_the_plain_loops_values() {
    let (network, mut round) = (
        Network::shipped(&Rules::default()),
        fresh_round(Rules::default(), 4),
    );
    let all = Kernels::every_available();
    while let Some(observation) = to_act(&round) {
        if let Some(View::Play(view)) = observation.view() {
            let values = |kernels: Kernels| {
                let mut evaluator = Evaluator::with_kernels(&network, kernels);
                evaluator.obvious(&view);
                evaluator.value_listed(&view, Aim::Points).to_vec()
            };
            for (plain, vector) in all[1..]
                .iter()
                .flat_map(|&kernels| values(all[0]).into_iter().zip(values(kernels)))
            {
                assert!(
                    (plain.value.win - vector.value.win).abs() < 1e-4
                        && (plain.value.points() - vector.value.points()).abs() < 1e-3
                );
            }
        }
        Bot::new(Level::Planner).act(
            &mut round,
            &mut seeded_rng(0, 0),
            &support::cancel::Cancel::NEVER,
        );
    }

    let rough_sums = |kernels: Kernels| {
        let (layer, below) = (network.rough_layer().unwrap(), network.rounded.row(0));
        let mut sums = vec![0; layer.width()];
        kernels.rough_layer(&mut sums, below, layer.values());
        sums
    };
    assert!(all.iter().all(|&it| rough_sums(it) == rough_sums(all[0])));

    let (matrix, terms) = (
        &network.layers[1],
        [3, 9].map(|row| Term { row, weight: 1.0 }),
    );
    let training_results = |kernels: Kernels| {
        let (mut dots, mut weights) = (vec![0.0; 10], matrix.row(0).to_vec());
        kernels.dot_rows(&mut dots, 0, matrix, &terms, matrix.row(1));
        let (mut means, mut squares) = (vec![0.0; weights.len()], vec![0.0; weights.len()]);
        kernels.adam(
            AdamStep {
                rate: 0.01,
                keep: 0.99,
            },
            matrix.row(2),
            &mut weights,
            &mut means,
            &mut squares,
        );
        let mut sums = Matrix::zeros(10, 48);
        kernels.add_to_rows(&mut sums, &terms, &matrix.row(1)[..48]);
        assert_eq!(sums.row(9), &matrix.row(1)[..48]);
        [dots, weights, sums.values().to_vec()].concat()
    };
    for &kernels in &all[1..] {
        assert!(
            training_results(all[0])
                .iter()
                .zip(training_results(kernels))
                .all(|(plain, vector)| (plain - vector).abs() < 1e-4)
        );
    }
}

#[test]
fn weights_round_to_the_nearest_step_and_sums_stop_at_the_limit() {
    for kernels in Kernels::every_available() {
        let mut steps = Matrix::zeros(1, LANES);
        kernels.round(
            &[0.0, 1.0, -1.0, 0.0009, 0.001, -0.001, 40.0, -1e9].repeat(2),
            steps.values_mut(),
        );
        assert_eq!(
            steps.values(),
            [0, 512, -512, 0, 1, -1, 20480, i16::MIN].repeat(2)
        );
        let mut sum = [0; LANES];
        kernels.add_steps(&mut sum, steps.values(), &steps, &[Term::default()], &[]);
        assert_eq!(sum[..8], [0, 1024, -1024, 0, 2, -2, i16::MAX, i16::MIN]);
    }
}

#[test]
fn a_widened_network_gives_the_same_values() {
    let (narrow, rules) = (
        Network::untrained(&[32, 16, 16], &mut seeded_rng(0, 0)),
        Rules::default(),
    );
    let wide = narrow.widened(&[48, 48, 32], &mut seeded_rng(0, 1));
    let mut position = rules::opening(&rules, &mut seeded_rng(0, 2)).0;
    for _ in 0..6 {
        let ranked =
            |network| Evaluator::new(network).ranked(&position.view(&rules, &[]), Aim::Points);
        assert_eq!(ranked(&narrow), ranked(&wide));
        position.advance(ranked(&narrow)[0].turn);
    }
}

#[test]
fn a_split_network_gives_the_same_values_until_a_phase_learns_its_own() {
    let plain = Network::untrained(&[32, 16], &mut seeded_rng(0, 0));
    let mut split = plain.clone();
    split.split_by_phase();
    let wide = split.widened(&[48, 16], &mut seeded_rng(0, 1));
    let mut used = std::collections::BTreeSet::new();
    for preset in ["classic", "no-shuffle"].repeat(3) {
        let rng = &mut seeded_rng(0, used.len() as u64);
        let (mut position, rules) = rules::opening(&Rules::preset(preset).unwrap(), rng);
        loop {
            let view = position.view(&rules, &[]);
            let ranked = |network: &Network| Evaluator::new(network).ranked(&view, Aim::Points);
            assert!(ranked(&plain) == ranked(&split) && ranked(&plain) == ranked(&wide));

            let (block, mut taught) = (blocks::of(&view, blocks::SPLIT), split.clone());
            taught.layers[2].row_mut(17 * block + 16)[0] += 1.0;
            let goes_out = |turn: rules::Turn| turn.is_some_and(|play| view.goes_out(play));
            assert!(ranked(&plain) != ranked(&taught) || goes_out(ranked(&plain)[0].turn));
            used.insert(block);
            let turn = Bot::new(Level::Planner).turn(&view, rng);
            if position.advance(turn).is_some() {
                break;
            }
        }
    }
    assert!(used.len() == blocks::SPLIT - 1 && !used.contains(&blocks::STAKES));
}

#[test]
fn the_inputs_by_order_change_with_the_order_of_the_cards_and_not_with_their_ranks() {
    let (network, rules) = (Network::zeros(&[16]), Rules::default());
    let inputs = |hands: [&str; 3]| -> Vec<u32> {
        let hands = rules::testing::hands(hands);
        let position = rules::Position::endgame(hands, rules::Role::Landlord, &rules);
        let (view, mut evaluator) = (position.view(&rules, &[]), Evaluator::new(&network));
        let lowest = evaluator.ranked(&view, Aim::Wins)[0].turn;
        let rows = evaluator.trace(&view, Aim::Wins, lowest).1[0].iter();
        let rows = rows.map(|term| term.row);
        rows.filter(|&row| row as usize >= features::FORMAT_3_END)
            .collect()
    };
    let low = inputs(["3559", "46", "778"]);
    assert_eq!(low, inputs(["4992", "6T", "QQA"]));
    assert_ne!(low, inputs(["3559", "46", "77T"]));
}

#[test]
fn saved_weights_keep_their_phases_and_give_nearly_the_same_values() {
    let mut network = Network::untrained(&[64, 16], &mut seeded_rng(0, 0));
    network.split_by_phase();
    layers::randomise(&mut network.layers, blocks::SPLIT, &mut seeded_rng(0, 1));
    network.layers[0].row_mut(0)[0] = 0.5;
    network.layers[0].row_mut(1).fill(0.0);
    network.round();
    let saved = weights::decode(&weights::encode(&network, "").unwrap()).unwrap();
    crate::tests::searches::each_turn(3, |_, view| {
        let [before, after] = [&network, &saved].map(|it| Evaluator::new(it).best(view, Aim::Wins));
        assert!((before.value.win - after.value.win).abs() < 0.005);
    });

    network.layers[0].row_mut(2)[5] = f32::NAN;
    let saved = weights::decode(&weights::encode(&network, "").unwrap());
    assert!(matches!(saved, Err(WeightsError::NotFinite(_))));
}

#[test]
fn a_saved_correction_changes_the_chances_of_its_own_table_alone() {
    let mut network = Network::untrained(&[16], &mut seeded_rng(0, 0));
    let chances = |network: &Network| {
        let saved = weights::decode(&weights::encode(network, "").unwrap()).unwrap();
        ["classic", "two-player"].map(|preset| {
            let rules = Rules::preset(preset).unwrap();
            let position = rules::opening(&rules, &mut seeded_rng(0, 2)).0;
            let view = position.view(&rules, &[]);
            Evaluator::new(&saved).best(&view, Aim::Wins).value.win
        })
    };
    let before = chances(&network);
    let (role, hopeful) = (rules::Role::Landlord, Correction(1.0, 1.0));
    network
        .odds
        .set(TableKind::TwoPlayers, Aim::Wins, role, hopeful);
    let after = chances(&network);
    assert!(after[0] == before[0] && after[1] > before[1] + 0.1);
}

#[test]
fn a_guesser_is_saved_with_a_network_for_the_usual_tables_alone() {
    let rng = &mut seeded_rng(0, 0);
    let mut network = Network::untrained(&[16], rng);
    network.guesser = Some(Guesser::untrained(rng));
    let saved = |network: &Network| weights::decode(&weights::encode(network, "").unwrap());
    let [before, after] =
        [&network, &saved(&network).unwrap()].map(|it| it.guesser.clone().unwrap());
    for (before, after) in before.layers().iter().zip(after.layers()) {
        let mut both = before.values().iter().zip(after.values());
        assert!(both.all(|(before, after)| (before - after).abs() < 1e-3));
    }
    network.tables = Tables::Large;
    assert!(matches!(saved(&network), Err(WeightsError::Mismatch(_))));
}

#[test]
fn the_shipped_weights_are_small_and_a_sample_of_each_format_still_loads() {
    let size = |path: &String| support::builtin::file(path).unwrap().len();
    assert!(
        support::builtin::paths_under("weights")
            .iter()
            .map(size)
            .sum::<usize>()
            < 20_000_000
    );
    let sample = weights::decode(include_bytes!(
        "../../../tests/formats/v4/weights.safetensors"
    ))
    .unwrap();
    assert_eq!(sample.blocks(), blocks::SPLIT);
    assert!((sample.layers[0].row(1)[2] + 0.75).abs() < 1e-6);
    let sample = weights::decode(include_bytes!(
        "../../../tests/formats/v3/weights.safetensors"
    ))
    .unwrap();
    assert_eq!((sample.hidden(), sample.tables), (vec![16], Tables::Usual));
    let sample = weights::decode(include_bytes!(
        "../../../tests/formats/v3/weights-with-guesser.safetensors"
    ))
    .unwrap();
    assert_eq!(sample.odds.most_for_not_calling, Some(0.5));
    assert_eq!(sample.guesser.unwrap().hidden(), [128, 16]);
    let sample = weights::decode(include_bytes!(
        "../../../tests/formats/v1/weights.safetensors"
    ))
    .unwrap();
    assert_eq!((sample.layers.len(), sample.bids), (2, false));
    let sample = weights::decode(include_bytes!(
        "../../../tests/formats/v2/weights.safetensors"
    ))
    .unwrap();
    assert_eq!((sample.hidden(), sample.bids), (vec![16], true));
}

#[test]
fn damaged_and_mismatched_files_are_refused() {
    let network = Network::untrained(&[16], &mut seeded_rng(0, 0));
    let good = weights::encode(&network, "").unwrap();
    assert!(
        (weights::decode(&good).unwrap().layers[1].row(2)[3] - network.layers[1].row(2)[3]).abs()
            < 1e-3
    );

    let edited = |from: &str, to: &str| {
        let at = good
            .windows(from.len())
            .position(|window| window == from.as_bytes())
            .unwrap();
        weights::decode(&[&good[..at], to.as_bytes(), &good[at + from.len()..]].concat()).err()
    };
    let mut flipped = good.clone();
    flipped[good.len() - 10] ^= 1;
    assert!(matches!(
        weights::decode(&flipped),
        Err(WeightsError::Checksum)
    ));
    assert!(matches!(
        weights::decode(&good[..good.len() / 2]),
        Err(WeightsError::Damaged(_))
    ));
    assert!(matches!(
        edited(r#"format":"4"#, r#"format":"5"#),
        Some(WeightsError::Format(_))
    ));
    assert!(matches!(
        edited("doudizhu_", "somebody_"),
        Some(WeightsError::Foreign)
    ));
    assert!(matches!(
        edited("[[[[1.0,", "[[[[0.0,"),
        Some(WeightsError::Odds)
    ));
    assert!(matches!(
        edited("[68,16]", "[16,68]"),
        Some(WeightsError::Mismatch(_))
    ));
}
