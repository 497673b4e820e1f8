use super::*;
use bots::{Agent, Bot};
use coach::Verdict;
use rules::testing::hand;
use rules::{Action, CardSet, Play, Rules, View, seeded_rng};
use std::fs;
use support::cancel::Cancel;
use table::{Npc, NpcSplit, Overlay, SeatOf, Selection};

fn card_id(game: &Game, ranks: &str) -> String {
    format!(
        "card-{}",
        game.round()
            .cards(ME)
            .pick(hand(ranks))
            .iter()
            .next_back()
            .unwrap()
    )
}

fn split_of(game: &mut Game, seat: Seat) -> (Bot, NpcSplit) {
    let mut seats = game.app.world_mut().query::<(&SeatOf, &Npc, &NpcSplit)>();
    let (_, npc, split) = seats
        .iter(game.app.world())
        .find(|it| it.0.0 == seat)
        .unwrap();
    let Agent::BuiltIn(bot) = npc.agent().unwrap().clone() else {
        panic!("an outside bot")
    };
    (bot, split.clone())
}

fn selected(game: &Game) -> String {
    game.get::<Selection>().0.hand().to_string()
}

/// The guided deal, with the person to lead as landlord.
fn at_first_lead(folder: &Path) -> Game {
    let mut game = Game::open(folder, &[]);
    game.click("title.help guide.start answer-3");
    game
}

#[test]
fn bots_play_a_whole_round_from_their_npc_split_components() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::open(folder.path(), &[]);
    game.click("title.play");
    game.prefs().opponents = ["classic", "classic"].map(String::from);
    let watch = game.spot("setup.watch");
    game.send_drag(watch, watch, MouseButton::Left);
    game.take_input();
    game.type_in("s");
    let mut plays = 0;
    while let Some(turn) = game.round().turn() {
        let (round, mut expected, mut tags) = (game.round().clone(), None, Vec::new());
        for seat in Seat::all(3) {
            let (bot, split) = split_of(&mut game, seat);
            assert_eq!(
                split
                    .groups
                    .iter()
                    .map(|group| group.cards())
                    .sum::<rules::Hand>(),
                round.cards(seat).hand()
            );
            assert_eq!(
                split.groups,
                bot.split(round.cards(seat).hand(), round.rules())
            );
            tags.extend(
                split
                    .groups
                    .iter()
                    .map(|&group| game.get::<Look>().words.play(group)),
            );
            if seat == turn && round.position().is_some() {
                let rng = &mut seeded_rng(0, 0);
                expected = bot.think(
                    &round.observe(seat),
                    Some(&split.groups),
                    rng,
                    &Cancel::NEVER,
                );
            }
        }
        // The overlay's tags are the components' groups, no more and no fewer.
        let mut labels = game.app.world_mut().query::<(&ui::Spoken, &Node)>();
        let mut drawn: Vec<String> = labels
            .iter(game.app.world())
            .filter(|(_, node)| node.height == px(17))
            .map(|(label, _)| label.words.clone())
            .collect();
        drawn.sort();
        tags.sort();
        assert_eq!(drawn, tags);

        let reason = expected.as_ref().map(|decision| {
            game.get::<Look>()
                .words
                .reason(decision.reason, decision.action)
        });
        assert!(reason.is_none_or(|reason| game.shows(&reason)));
        game.click("step");
        if let Some(expected) = expected {
            assert_eq!(
                game.round().steps()[round.steps().len()..]
                    .iter()
                    .map(|step| step.action)
                    .collect::<Vec<_>>(),
                [expected.action]
            );
            plays += 1;
        }
    }
    assert!(plays > 10 && game.enabled("result.next-round"));
}

#[test]
fn a_split_bot_plays_what_its_component_says() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = at_first_lead(folder.path());
    // The classic bot on the right would answer a 3 with its jack; with its component reversed, it picks the joker.
    let mut splits = game.app.world_mut().query::<&mut NpcSplit>();
    splits.iter_mut(game.app.world_mut()).for_each(|mut split| {
        split.groups.reverse();
        split.cards.reverse();
    });
    game.type_in("3");
    game.press(Key::Enter);
    assert_eq!(
        game.round().steps()[2].action.play().map(Play::cards),
        Some(hand("B"))
    );
}

#[test]
fn cards_are_selected_by_click_drag_and_key_and_only_those_are_played() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = at_first_lead(folder.path());
    assert!(!game.enabled("table.play") && !game.enabled("action.pass") && game.shows("Your lead"));
    game.click(&[card_id(&game, "3"), card_id(&game, "R")].join(" "));
    assert!(!game.enabled("table.play") && game.shows("not a play"));
    game.send_drag(
        Vec2::new(640.0, 250.0),
        Vec2::new(640.0, 250.0),
        MouseButton::Right,
    );
    game.settle();
    assert_eq!(selected(&game), "");

    game.drag(&card_id(&game, "3"), &card_id(&game, "99"));
    assert!(
        selected(&game).starts_with("34567")
            && game.enabled("table.play")
            && game.shows("Straight 3–")
    );
    game.press(Key::Backspace);
    game.type_in("jjj3");
    assert!(game.shows("Triple with a single (JJJ)"));
    game.press(Key::Backspace);

    let (before, id) = (game.round().cards(ME), card_id(&game, "JJJ"));
    game.click(&format!("{id} table.play"));
    assert_eq!(
        game.round().cards(ME),
        before - id["card-".len()..].parse::<CardSet>().unwrap()
    );
    game.click("take-back");
    assert_eq!(
        (game.round().cards(ME), game.played().players[ME].assisted),
        (before, true)
    );
}

#[test]
fn the_tutor_warns_before_a_blunder_and_auto_pass_passes() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::open(folder.path(), &[]);
    game.click(
        "title.settings settings.tutor settings.auto-pass common.done title.play setup.start",
    );
    let (mut warnings, mut automatic_passes) = (0, 0);
    while warnings == 0 || automatic_passes == 0 {
        let round = game.round().clone();
        let observation = round.observe(ME);
        let Some(View::Play(view)) = observation.view() else {
            if round.outcome().is_some() {
                game.click("result.next-round")
            } else {
                game.take_turn()
            }
            continue;
        };
        assert_ne!(
            view.legal_plays(),
            [],
            "auto-pass left the person a turn with nothing to play"
        );
        let is_blunder = |&play: &rules::Play| {
            coach::Grade::tested(
                &observation,
                0,
                Action::Play(play),
                &support::cancel::Cancel::NEVER,
            )
            .unwrap()
            .made
            .verdict
                == Verdict::Blunder
        };
        if let Some(blunder) = view.legal_plays().into_iter().take(4).find(is_blunder) {
            game.type_in(&blunder.to_string());
            game.press(Key::Enter);
            assert_eq!(game.dialog(), Some(Dialog::Tutor));
            assert_eq!(*game.round(), round);
            game.click("tutor.anyway");
            assert_eq!(
                game.round().steps()[round.steps().len()].action,
                Action::Play(blunder)
            );
            warnings += 1;
        } else {
            game.take_turn();
            if game.dialog() == Some(Dialog::Tutor) {
                game.click("tutor.anyway");
            }
        }
        automatic_passes += game
            .round()
            .steps()
            .iter()
            .skip(round.steps().len() + 1)
            .filter(|step| step.seat == ME)
            .count();
    }
}

/// At the person's first chance to play, with the hint selected.
fn about_to_play(folder: &Path) -> Game {
    let mut game = Game::open(folder, &[]);
    game.click("title.play setup.start");
    while !game.enabled("table.hint") {
        game.take_turn();
    }
    game.click("table.hint");
    game
}

fn steps_shown(game: &Game) -> usize {
    game.get::<table::TableView>().observation.steps().len()
}

#[test]
fn a_play_that_the_tutor_lets_through_shows_in_the_frame_that_makes_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = about_to_play(folder.path());
    game.click("table.coach");
    game.prefs().tutor = true;
    let before = game.round().steps().len();
    game.send_key(Key::Enter);
    game.until("the play", |game| game.round().steps().len() > before);
    assert_eq!(steps_shown(&game), before + 1);
}

#[test]
fn a_play_made_as_the_table_is_left_shows_on_coming_back() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = about_to_play(folder.path());
    let before = game.round().steps().len();
    let play = game.control("table.play").unwrap().0.intent.unwrap();
    play.send(&mut game.app.world_mut().commands());
    game.app.world_mut().flush();
    game.send(shell::GoTo(Screen::Title));
    assert_eq!(game.round().steps().len(), before + 1);
    game.send(shell::GoTo(Screen::Table));
    assert!(steps_shown(&game) > before);
    assert_eq!(steps_shown(&game), game.round().steps().len());
}

#[test]
fn a_game_goes_on_after_a_restart_at_the_very_turn_with_its_scores() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::open(folder.path(), &[]);
    game.click("title.play setup.start table.coach");
    game.finish_round();
    let points = game.round().outcome().unwrap().points.clone();
    game.click("result.next-round");
    (0..3).for_each(|_| game.take_turn());
    let round = game.round().clone();
    drop(game);

    let mut game = Game::open(folder.path(), &[]);
    game.click("title.continue");
    assert_eq!((game.round(), game.totals()), (&round, points));
    game.click("menu pause.main-menu profile.title title.history");
    assert!(
        game.shows("assisted")
            && game.shows("Against Uncle Tian")
            && game.control("round-1").is_none()
    );
    game.click("round-0 step-5 review.play-on");
    assert!(game.round().steps().len() >= 4 && game.round().turn() == Some(ME));
}

#[test]
fn edits_to_a_mod_take_effect_in_the_running_game_and_a_broken_file_does_not_stop_it() {
    let [data, folder] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    // By renaming, as many editors save.
    let save = |path: &str, text: &str| {
        support::disk::write_atomically(&folder.path().join(path), text.as_bytes()).unwrap()
    };
    save("mod.ron", r#"(version: 1, name: "test")"#);
    let mut game = Game::open(data.path(), &[folder.path()]);
    game.click("title.play setup.start answer-3 overlay confirm.yes");
    assert!(game.get::<Overlay>().shown);

    let has_paper = |game: &mut Game| {
        game.app
            .world_mut()
            .query::<&BackgroundColor>()
            .iter(game.app.world())
            .any(|fill| fill.0 == Color::srgb_u8(0x12, 0x34, 0x56))
    };
    let has_chain = |game: &mut Game| {
        split_of(game, Seat::new(2))
            .1
            .groups
            .iter()
            .any(|group| group.kind().is_chain())
    };
    assert!(has_chain(&mut game) && !has_paper(&mut game));
    save("themes/felt.ron", r##"(cards: (paper: "#123456"))"##);
    game.until("the theme", has_paper);
    save(
        "rules/classic.ron",
        "(rules: (wings: (extending_triple: true), shortest: (straight: 4)))",
    );
    save("bots/classic.ron", r#"(name: "Renamed", stages: [])"#);
    game.until("the bot", |game| game.shows("Renamed") && !has_chain(game));
    assert_eq!(game.round().rules(), &Rules::default());

    save("themes/felt.ron", "(cards: (papre: ");
    game.until("the fault", |game| {
        game.shows("did you mean `paper`?") && game.shows("felt.ron:1:10")
    });
    assert!(has_paper(&mut game));
    game.click("dismiss-fault");
    assert!(game.shows("counts from the next round"));
    game.click("dismiss-alert");
    game.finish_round();
    game.click("result.next-round");
    assert_eq!(game.round().rules().shortest.straight, 4);
    fs::remove_file(folder.path().join("themes/felt.ron")).unwrap();
    game.until("the built-in theme", |game| !has_paper(game));
}

#[test]
fn a_selection_with_several_readings_opens_the_chooser() {
    let [data, folder] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let scenario = r#"(name: "x", rules: "x", setup: Position(landlord: "333444555666K", down: "7", up: "8", turn: Landlord, you: Landlord))"#;
    for (path, text) in [
        ("mod.ron", r#"(version: 1, name: "x")"#),
        (
            "rules/x.ron",
            r#"(name: "x", rules: (wings: (extending_triple: true)))"#,
        ),
        ("scenarios/x.ron", scenario),
    ] {
        support::disk::write_atomically(&folder.path().join(path), text.as_bytes()).unwrap();
    }
    let mut game = Game::open(data.path(), &[folder.path()]);
    game.click("title.puzzles puzzle.more scenario-x");
    game.type_in("333444555666");
    game.click("table.play reading-1");
    assert_eq!(
        game.round().steps()[0].action.play().map(Play::wings),
        Some(hand("333"))
    );
}
