//! One person among bots.

use super::*;

const ME: Seat = Seat::new(1);
const YOU: PersonId = PersonId(0);
const NO_HELP: Allowed = Allowed {
    take_back: false,
    hints: false,
    auto_play: false,
    counter: false,
    open_hands: OpenHands::Never,
};

fn among_bots(rules: Rules, seed: u64, allowed: Allowed) -> Runner {
    let players = vec![
        Player::bot("classic"),
        Player::you(),
        Player::bot("classic"),
    ];
    Runner::alone(
        Match::new(fresh_round(rules, seed), players, 0),
        allowed,
        seeded_rng(seed, 0),
    )
    .0
}

/// Lets the bots act, and then takes the person's boldest answer or first play.
fn take_turn(runner: &mut Runner) {
    run_bots(runner);
    let observation = runner.round().unwrap().observe(ME);
    let legal = observation.legal_actions();
    let action = match observation.question() {
        Some(_) => legal.last(),
        None => legal.first(),
    };
    if let Some(&action) = action {
        let request = told(runner, YOU).act(action.into()).unwrap();
        runner.hear(YOU, request).unwrap();
    }
}

#[test]
fn a_late_or_misplaced_action_is_refused_and_changes_nothing() {
    let mut runner = among_bots(Rules::default(), 1, Allowed::ALONE);
    let before = told(&runner, YOU);
    let turn = game(&runner).turn();
    let nobody = Seat::new(3);
    for (seat, action, refusal) in [
        (nobody, Action::Pass, Refusal::NoSuchSeat(nobody)),
        (Seat::FIRST, Action::Pass, Illegal::OutOfTurn.into()),
        (ME, Action::Rob, Illegal::NotAChoice.into()),
    ] {
        assert_eq!(runner.submit(seat, turn, action.into()), Err(refusal));
    }
    assert_eq!(runner.next_round(), Err(Refusal::RoundNotOver));
    assert_eq!(told(&runner, YOU), before);

    // After a take-back the same step comes again, and is still another turn.
    runner.submit(ME, turn, Action::Bid(3).into()).unwrap();
    let first_lead = game(&runner).turn();
    let lead = runner.round().unwrap().observe(ME).legal_actions()[0].into();
    runner.submit(ME, first_lead, lead).unwrap();
    runner.hear(YOU, Request::TakeBack).unwrap();
    assert_eq!(runner.submit(ME, first_lead, lead), Err(Refusal::StaleTurn));
}

#[test]
fn help_is_refused_where_it_is_not_allowed_and_noted_where_it_is() {
    for aid in [
        Request::Peek(true),
        Request::NoteHelp,
        Request::TakeBack,
        Request::StartOver,
        Request::AutoPlay(true),
    ] {
        for (allowed, expected) in [
            (NO_HELP, Err(Refusal::NotAllowed)),
            (Allowed::ALONE, Ok(())),
        ] {
            let mut runner = among_bots(Rules::default(), 1, allowed);
            (0..2).for_each(|_| take_turn(&mut runner));
            run_bots(&mut runner);
            assert_eq!(runner.hear(YOU, aid.clone()), expected, "{aid:?}");
            runner.poll();
            run_bots(&mut runner);
            let assisted: Vec<bool> = game(&runner).players.iter().map(|it| it.assisted).collect();
            assert_eq!(assisted, [false, expected.is_ok(), false], "{aid:?}");
        }
    }
}

#[test]
fn a_persons_peek_shows_the_bots_nothing() {
    let mut runner = among_bots(Rules::default(), 0, Allowed::ALONE);
    runner.hear(YOU, Request::Peek(true)).unwrap();
    let seen = told(&runner, YOU).play.unwrap().seen;
    assert!(seen.doudizhu().unwrap().cards_of(Seat::FIRST).is_some());
    let asked = runner.bot_turns().next().unwrap();
    assert_eq!(asked.seen.doudizhu().unwrap().cards_of(ME), None);
}

#[test]
fn totals_add_up_and_new_rules_wait_for_the_next_round() {
    let mut runner = among_bots(Rules::default(), 2, Allowed::ALONE);
    let mut expected = [0; 3];
    for round in 0..5 {
        let open_hand = round % 2 == 0;
        runner.set_rules(GameRules::Doudizhu(Rules {
            open_hand,
            ..Rules::default()
        }));
        assert_ne!(runner.round().unwrap().rules().open_hand, open_hand);
        while !game(&runner).round.has_ended() {
            take_turn(&mut runner);
        }
        let points = runner.round().unwrap().outcome().unwrap().points();
        (0..3).for_each(|seat| expected[seat] += points[seat]);
        assert_eq!(told(&runner, YOU).standing().totals, expected);
        runner.next_round().unwrap();
        assert_eq!(told(&runner, YOU).standing().totals, expected);
    }
}

#[test]
fn a_cursor_shows_each_moment_as_it_was() {
    let mut runner = among_bots(Rules::default(), 3, NO_HELP);
    let mut moments = Vec::new();
    while !game(&runner).round.has_ended() {
        take_turn(&mut runner);
        moments.push(runner.round().unwrap().observe(ME));
    }
    let mut cursor = Cursor::at_the_end(runner.round().unwrap().clone());
    for moment in moments {
        cursor.seek(moment.steps().len());
        assert_eq!(cursor.observe(ME, false), moment);
    }
}

#[test]
fn a_zha_jin_hua_match_carries_its_stacks_and_totals_on() {
    let hand = zjh::Table::dealt(zjh::Rules::default(), &[0; 4], 0, &mut seeded_rng(0, 0));
    let mut runner = Runner::unattended(
        Match::new(hand, vec![Player::bot("any"); 4], 0),
        0,
        seeded_rng(0, 1),
    );
    for _ in 0..8 {
        run_bots(&mut runner);
        let AnyRound::ZhaJinHua(hand) = &game(&runner).round else {
            panic!()
        };
        let gains: Vec<i64> = hand
            .betting()
            .players
            .iter()
            .map(|it| it.stack as i64 - 2000)
            .collect();
        assert_eq!(game(&runner).standing_now().totals, gains);
        runner.next_round().unwrap();
    }
}

#[test]
fn a_missing_bots_seat_is_played_under_the_substitutes_name_until_it_is_back() {
    let mut runner = among_bots(Rules::default(), 0, Allowed::ALONE);
    assert_eq!(
        runner.replace_missing_bots(|id| id != "classic", "planner"),
        ["classic"]
    );
    let substitute = Player {
        replaces: Some("classic".into()),
        ..Player::bot("planner")
    };
    assert_eq!(
        game(&runner).players,
        [substitute.clone(), Player::you(), substitute]
    );
    assert_eq!(runner.replace_missing_bots(|_| true, "planner"), [""; 0]);
    assert_eq!(game(&runner).players[0], Player::bot("classic"));
}
