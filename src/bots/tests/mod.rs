mod open_hands;
pub mod searches;

use super::*;
use proptest::prelude::*;
use rules::testing::*;
use rules::*;

const LEVELS: [Level; 5] = [
    Level::Random,
    Level::Classic,
    Level::Planner,
    Level::Expert,
    Level::Master,
];
const THINKERS: [Level; 3] = [Level::Planner, Level::Expert, Level::Master];

/// With a small budget, so that the tests are quick.
fn bot(level: Level) -> Bot {
    Bot {
        rollouts: 12,
        ..Bot::new(level)
    }
}

/// What a bot does after `turns`, in a position with these hands in which `leader` led.
fn choice(bot: &Bot, hands: [&str; 3], leader: Role, turns: &[&str]) -> (String, Reason) {
    let (mut position, rules) = (
        Position::endgame(ByRole::in_order(hands.map(hand)), leader, &Rules::default()),
        Rules::default(),
    );
    turns
        .iter()
        .for_each(|text| _ = position.advance(turn(text)));
    let decision = bot.decide(
        &View::Play(position.view(&rules, &[])),
        &mut seeded_rng(0, 0),
    );
    (
        decision
            .action
            .play()
            .map_or("pass".into(), |play| play.to_string()),
        decision.reason,
    )
}

#[test]
fn classic_plays_as_the_original_game_does() {
    let lead = |cards: &str| choice(&bot(Level::Classic), [cards, "R", "B"], Role::Landlord, &[]);
    assert_eq!(lead("33335K"), ("5".into(), Reason::LowestGroup));
    assert_eq!(lead("44466792"), ("4447".into(), Reason::LowestGroup));
    assert_eq!(lead("444662"), ("44466".into(), Reason::LowestGroup));
    assert_eq!(lead("3777999"), ("3777".into(), Reason::TripleFirst));
    assert_eq!(lead("3333KKKK"), ("3333".into(), Reason::OnlyBombsLeft));

    let against_landlord = |cards: &str, table: &str| {
        choice(
            &bot(Level::Classic),
            ["35556TT", cards, "B"],
            Role::Landlord,
            &[table],
        )
    };
    assert_eq!(
        against_landlord("447QK", "6"),
        ("7".into(), Reason::LowestWinner)
    );
    assert_eq!(
        against_landlord("47888", "3555"),
        ("4888".into(), Reason::LowestWinner)
    );
    assert_eq!(
        against_landlord("4499KKKK", "6"),
        ("9".into(), Reason::BreaksGroup)
    );
    assert_eq!(
        against_landlord("99KKKK", "6"),
        ("KKKK".into(), Reason::BombToFinish)
    );
    assert_eq!(
        against_landlord("47KKKK", "TT"),
        ("KKKK".into(), Reason::OnlyBombWins)
    );

    let behind_partner = |cards: &str| {
        choice(
            &bot(Level::Classic),
            ["34", "56", cards],
            Role::Down,
            &["6"],
        )
    };
    assert_eq!(behind_partner("89"), ("8".into(), Reason::LowestWinner));
    assert_eq!(
        behind_partner("99KKKK2R"),
        ("pass".into(), Reason::PartnerHasTrick)
    );
}

#[test]
fn a_farmer_leads_a_low_single_to_a_partner_who_plays_next_with_one_card() {
    for level in THINKERS {
        for down in ["366TTQQ", "4779JK", "3558TTA"] {
            let (played, _) = choice(&bot(level), ["669TJQK22R", down, "8"], Role::Down, &[]);
            assert!(
                played.len() == 1 && play(&played).rank() < Rank::TEN,
                "{level:?} led {played} from {down}"
            );
        }
    }
}

#[test]
fn a_partners_play_is_not_bombed_for_no_gain() {
    for level in THINKERS {
        for (turns, hands) in [
            (&["22"][..], ["3466789TJQKKA", "3779TQQ22", "34555579JK"]),
            (
                &["2", "pass", "pass", "AA"],
                ["346779TJQQK2B", "38TTAA2", "34555579JK"],
            ),
        ] {
            assert_eq!(
                choice(&bot(level), hands, Role::Down, turns).0,
                "pass",
                "{level:?}"
            );
        }
    }
}

#[test]
fn the_planner_blocks_an_opponent_who_is_nearly_out() {
    let planner = bot(Level::Planner);
    assert_eq!(
        choice(&planner, ["K", "45", "37799J"], Role::Up, &[]),
        ("77".into(), Reason::Blocks)
    );
    assert_eq!(
        choice(&planner, ["K", "34", "579A"], Role::Down, &["3"]),
        ("A".into(), Reason::Blocks)
    );
}

#[test]
fn the_network_has_learned_to_bid_on_a_strong_hand_and_pass_a_weak_one() {
    let (rules, network) = (Rules::default(), net::Network::shipped(&Rules::default()));
    assert!(network.bids);
    let answer = |cards: &str| {
        let view = StakeView::first(&rules, hand(cards), Question::FIRST_BID);
        bidding::ranked(&view, &network, 0.0)[0].0
    };
    assert_eq!(answer("3456789KKKAA222BR"), Action::Bid(3));
    assert_eq!(answer("33445667799TJJQQK"), Action::Pass);
}

#[test]
fn a_hand_that_is_worth_calling_with_does_not_wait_for_somebody_else_to_call() {
    let rules = preset("casual");
    let (network, rng) = (net::Network::shipped(&rules), &mut seeded_rng(0, 0));
    let answers = |cards: Hand| {
        let view = StakeView::first(&rules, cards, Question::Call);
        bidding::ranked(&view, &network, 0.0)
    };
    for cards in ["33455688TJJQQKKBR", "333557TTTQQKA2222"] {
        assert_eq!(answers(hand(cards))[0].0, Action::Call, "{cards}");
    }
    for _ in 0..500 {
        let cards = Deal::shuffled(&rules, Seat::FIRST, rng).hands[0].hand();
        let second = answers(cards)[1];
        assert!(
            second.0 == Action::Pass || second.1.points() <= 0.0,
            "{cards}"
        );
    }
}

#[test]
fn the_rocket_that_wins_for_sure_is_not_broken_up() {
    for level in THINKERS {
        let answer = choice(&bot(level), ["4BR", "3555566", "9TJQK"], Role::Up, &["9"]);
        assert_eq!(answer, ("BR".into(), Reason::SureWin), "{level:?}");
    }
}

#[test]
fn a_bomb_that_can_surely_take_the_lead_back_is_not_spent_as_four_with_two() {
    let lead = |others: [&str; 2]| {
        let hands = ["36666TR", others[0], others[1]];
        choice(&bot(Level::Expert), hands, Role::Landlord, &[])
    };
    let (play, reason) = lead(["4457JQ", "899KA2"]);
    assert_eq!(reason, Reason::SureRetake);
    assert!(["3", "T"].contains(&play.as_str()), "{play}");
    // A farmer with one card could go out on the weak lead.
    assert_eq!(lead(["Q", "899KA2"]), ("36666T".into(), Reason::SureWin));
}

proptest! {
    #![proptest_config(seeded(600))]

    /// Whatever the others then do, the partner included.
    #[test]
    fn a_win_by_retaking_wins_and_plays_every_bomb(rules in prop_oneof![Just(Rules::default()), any_rules()], seed: u64) {
        let (mut round, rng) = (fresh_round(rules, seed), &mut seeded_rng(seed, 1));
        let mut prover: Option<Seat> = None;
        while let Some(observation) = to_act(&round) {
            let (seat, view) = (observation.seat(), observation.view().unwrap());
            let level = if prover.is_some() && seed % 2 == 0 { Level::Random } else { Level::Classic };
            let mut action = bot(level).decide(&view, rng).action;
            if let View::Play(view) = view && prover.is_none_or(|prover| prover == seat) {
                let proof = retake::wins(&view);
                prop_assert!(proof.is_some() || prover.is_none());
                if let Some((plays, _)) = proof {
                    let play = plays[seed as usize % plays.len()];
                    let bombs_kept = (view.hand - play.cards()).bombs();
                    prop_assert_eq!(bombs_kept + usize::from(play.kind().is_bomb()), view.hand.bombs());
                    (prover, action) = (Some(seat), Action::Play(play));
                }
            }
            round.apply(seat, action).unwrap();
        }
        prop_assert!(prover.is_none_or(|prover| round.outcome().unwrap().won(prover)));
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    /// Whatever the others then do with their real cards, short of a partner taking the trick.
    #[test]
    fn a_sure_win_wins_and_pays_what_it_promised(rules in prop_oneof![2 => any_rules(), 1 => any_table()], seed: u64) {
        let (mut round, rng) = (fresh_round(rules, seed), &mut seeded_rng(seed, 1));
        let mut promise: Option<(Seat, f32)> = None;
        while let Some(observation) = to_act(&round) {
            let (seat, view) = (observation.seat(), observation.view().unwrap());
            let mut action = bot(Level::Classic).decide(&view, rng).action;
            if let View::Play(view) = view {
                let best = sure::sure_wins(&view).first().copied();
                match (promise, best) {
                    (Some((prover, _)), _) if prover != seat => {
                        let is_partner = observation.role(prover).unwrap().sides_with(view.role());
                        prop_assert!(is_partner || view.legal_plays().is_empty());
                        action = Action::Pass;
                    }
                    (_, Some((play, raise))) => {
                        prop_assert!(promise.is_none_or(|(_, owed)| raise >= owed - 1e-3));
                        promise = Some((seat, raise / rules.raise(Some(play), view.public.bombs)));
                        action = Action::Play(play);
                    }
                    (promise, None) => prop_assert!(promise.is_none()),
                }
            }
            round.apply(seat, action).unwrap();
        }
        prop_assert!(round.outcome().unwrap().won(promise.unwrap().0));
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn quick_bots_play_legally_under_any_rules(rules in prop_oneof![Just(Rules::default()), any_rules()], seed: u64, levels in [0..3usize, 0..3, 0..3]) {
        let (mut round, rng) = (fresh_round(rules, seed), &mut seeded_rng(seed, 1));
        while let Some(observation) = to_act(&round) {
            let (seat, view) = (observation.seat(), observation.view().unwrap());
            let action = bot(LEVELS[levels[seat.index()]]).decide(&view, rng).action;
            prop_assert!(round.apply(seat, action).is_ok(), "{:?}", action);
        }
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn no_bot_peeks_or_cheats_and_thinkers_take_the_best_paid_sure_win(rules in prop_oneof![Just(Rules::default()), any_rules()], seed: u64) {
        let (mut round, shuffles) = (fresh_round(rules, seed), &mut seeded_rng(seed, 1));
        while let Some(observation) = to_act(&round) {
            let (seat, view) = (observation.seat(), observation.view().unwrap());
            let twin = redealt(&round, seat, shuffles).observe(seat);
            let decisions = LEVELS.map(|level| bot(level).decide(&view, &mut seeded_rng(seed, 2)));
            for (level, decision) in LEVELS.into_iter().zip(&decisions) {
                prop_assert_eq!(decision, &bot(level).decide(&twin.view().unwrap(), &mut seeded_rng(seed, 2)));
                prop_assert!(round.clone().apply(seat, decision.action).is_ok(), "{:?} {:?}", level, decision);
                if let View::Play(view) = view && THINKERS.contains(&level) && let Some(&(best, raise)) = sure::sure_wins(&view).first() {
                    match retake::wins(&view).filter(|_| decision.reason == Reason::SureRetake) {
                        Some((plays, more)) => prop_assert!(more > raise && plays.contains(&decision.action.play().unwrap())),
                        None => prop_assert_eq!(decision.action.play(), Some(best)),
                    }
                }
            }
            round.apply(seat, decisions[(seed as usize % 5 + seat.index()) % 5].action).unwrap();
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_split_bots_play_any_table_legally_and_without_peeking(rules in any_table(), seed: u64) {
        let (mut round, rng) = (fresh_round(rules, seed), &mut seeded_rng(seed, 1));
        while let Some(observation) = to_act(&round) {
            let player = bot(LEVELS[1 + (seed as usize % 2 + observation.seat().index()) % 2]);
            let action = player.choose(&observation, 0).unwrap();
            if round.steps().len() % 16 == 1 {
                prop_assert_eq!(&redealt(&round, observation.seat(), rng).observe(observation.seat()), &observation);
            }
            prop_assert!(round.apply(observation.seat(), action).is_ok(), "{:?} {:?}", player.level, action);
        }
    }
}

#[test]
fn the_network_plays_the_presets_that_it_has_inputs_for_and_says_so_at_the_others() {
    let presets = PRESETS.iter().map(|&name| (name, preset(name), false));
    let own_kinds = rules::testing::rules_from(
        r#"(kinds: [(id: "chain-bomb", name: "Chain bomb", width: 4, shortest: 2, bomb: 15)])"#,
    )
    .unwrap();
    for (name, rules, is_beyond) in presets.chain([("own kinds", own_kinds, true)]) {
        let expert = bot(Level::Expert);
        assert_eq!(expert.can_play(&rules), !is_beyond, "{name}");
        let (mut round, rng) = (fresh_round(rules, 1), &mut seeded_rng(0, 0));
        while let Some(observation) = to_act(&round) {
            let decision = expert.decide(&observation.view().unwrap(), rng);
            assert_eq!(decision.reason == Reason::BeyondNetwork, is_beyond);
            round.apply(observation.seat(), decision.action).unwrap();
        }
    }
}

#[test]
fn the_network_answers_a_chain_of_fours() {
    let rules = preset("botzone");
    let mut position = Position::endgame(
        hands(["333344449", "55556666TTJ", "78"]),
        Role::Landlord,
        &rules,
    );
    position.advance(rules.classify(hand("33334444")).ok());
    let turn = bot(Level::Expert).turn(&position.view(&rules, &[]), &mut seeded_rng(0, 0));
    assert!(turn.is_some_and(|play| play.beats(position.public.play_to_beat().unwrap())));
}
