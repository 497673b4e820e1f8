//! Faults that a player once met: lost saves, stale time, and work that would not stop.

use super::*;
use bevy::window::{WindowCloseRequested, WindowOccluded};
use record::{Store, code};
use rules::testing::fresh_round;
use shell::{Jobs, Minimised};
use std::{fs, sync::mpsc, time::Instant};
use table::Effect;

impl Game {
    /// Returns whether the game would end.
    pub(super) fn close_window(&mut self) -> bool {
        let window = self.window;
        self.app
            .world_mut()
            .write_message(WindowCloseRequested { window });
        self.app.update();
        let ends = self.app.should_exit().is_some();
        self.settle();
        ends
    }
}

fn saved_round(folder: &Path) -> Round {
    Store::reader(folder).game().unwrap().1
}

#[test]
fn an_effect_lasts_as_long_after_a_wait_as_without_one() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::open(folder.path(), &[]);
    game.send(BeginPuzzle::new(bomb_to_lead(), default(), None));
    game.type_in("3333");

    // As in a real window, the renderer says when the last frame ended.
    let (sender, receiver) = bevy::time::create_time_channels();
    game.app.insert_resource(receiver);
    let last_frame = game.get::<Time<Real>>().last_update().unwrap();
    let before = game.get::<Clock>().now;
    let mut time = Time::<Real>::new(Instant::now() - Duration::from_secs(5));
    time.update_with_instant(time.startup());
    time.advance_by(Duration::from_secs_f64(before));
    sender.0.send(time.startup().min(last_frame)).unwrap();
    game.app
        .insert_resource(time)
        .insert_resource(TimeUpdateStrategy::Automatic);

    game.send_key(Key::Enter);
    game.app.update();
    let (_, until) = game.get::<Effect>().0.unwrap();
    let lasts = f64::from(game.get::<Look>().timings.effect.0);
    assert!(until >= before + 5.0 + lasts, "{until} after {before}");
}

fn bomb_to_lead() -> rules::Endgame {
    let hands = ["333345", "KA", ""].map(rules::testing::hand);
    rules::Endgame {
        hands: rules::ByRole::in_order(hands),
        turn: default(),
        beat: None,
        wild: None,
        concede: 0,
    }
}

#[test]
fn holding_enter_presses_one_button_and_replacing_a_match_asks_first() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::open(folder.path(), &[]);
    game.click("title.play setup.start answer-3 menu pause.main-menu");
    let saved = game.round().clone();
    game.press(Key::Tab);
    game.press(Key::Tab);
    assert_eq!(game.focused().as_deref(), Some("title.new-game"));
    for repeat in [false, true, true, true, true] {
        game.send_key_event(Key::Enter, ButtonState::Pressed, repeat);
        game.settle();
        assert_eq!(game.dialog(), Some(Dialog::Setup));
    }
    // Even pressed afresh, again and again, Enter never takes the risky answer.
    for dialog in [Dialog::Confirm, Dialog::Setup, Dialog::Confirm] {
        game.press(Key::Enter);
        assert_eq!(game.dialog(), Some(dialog));
    }
    assert_eq!(saved_round(folder.path()), saved);
    game.click("confirm.yes");
    assert_ne!(saved_round(folder.path()).deal(), saved.deal());
}

#[test]
fn the_guided_rounds_way_to_a_real_game_asks_too() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::open(folder.path(), &[]);
    game.click("title.play setup.start menu title.help guide.start");
    game.finish_round();
    game.press(Key::Enter);
    game.press(Key::Enter);
    assert_eq!(game.dialog(), Some(Dialog::Confirm));
}

#[test]
fn a_new_game_of_zha_jin_hua_asks_too() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::open(folder.path(), &[]);
    game.click("title.zjh setup.start menu pause.main-menu title.zjh setup.start");
    assert_eq!(game.dialog(), Some(Dialog::Confirm));
}

#[test]
fn another_deal_code_does_not_replace_an_unfinished_one_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::open(folder.path(), &[]);
    let enter = |game: &mut Game, seed: u64| {
        game.click("title.play setup.deal-code");
        game.type_in(&code::write(fresh_round(default(), seed).deal().unwrap()));
        game.press(Key::Enter);
    };
    enter(&mut game, 3);
    let first = game.round().clone();
    game.click("menu pause.main-menu");
    enter(&mut game, 4);
    assert!(game.shows("another deal code is not finished"));
    game.click("confirm.no dialog/close dialog/close title.continue-deal");
    assert_eq!(*game.round(), first);
}

#[test]
fn a_save_that_failed_is_tried_again_on_quitting_or_else_the_player_is_told() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::open(folder.path(), &[]);
    // Like a full disk, a folder in its place keeps the file from being written.
    let obstacle = folder.path().join("doudizhu.ron");
    game.click("title.play setup.start");
    fs::remove_file(&obstacle).unwrap();
    fs::create_dir_all(obstacle.join("full")).unwrap();
    game.click("answer-3");
    assert!(game.shows("Saving failed"));
    assert!(!game.close_window());
    assert!(game.shows("Saving failed again"));
    game.press(Key::Enter);

    fs::remove_dir_all(obstacle).unwrap();
    assert!(game.close_window());
    assert_eq!(saved_round(folder.path()), *game.round());
}

#[test]
fn a_second_copy_warns_on_quitting_and_saves_once_it_is_alone() {
    let folder = tempfile::tempdir().unwrap();
    let first = Game::open(folder.path(), &[]);
    let mut second = Game::open(folder.path(), &[]);
    second.click("dismiss-alert title.play setup.start");
    assert!(!second.close_window());
    assert!(second.shows("Close the other copy"));
    second.click("confirm.no");

    drop(first);
    second.click("answer-3");
    assert!(second.shows("saves from now on"));
    assert_eq!(saved_round(folder.path()), *second.round());
}

#[test]
fn a_dropped_job_is_stopped_and_threads_are_bounded() {
    let folder = tempfile::tempdir().unwrap();
    let game = Game::open(folder.path(), &[]);
    let mut threads = std::collections::HashSet::new();
    for _ in 0..50 {
        let (report, reports) = mpsc::channel();
        let job = game.get::<Jobs>().start(move |cancel| {
            report.send(std::thread::current().id()).unwrap();
            while !cancel.is_set() {
                std::thread::yield_now();
            }
        });
        threads.insert(reports.recv().unwrap());
        drop(job);
        assert!(reports.recv().is_err());
    }
    assert!(threads.len() <= 6);
}

#[test]
fn leaving_a_review_or_changing_a_position_stops_its_work() {
    let [data, folder] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    write_mod(folder.path(), &[("bots/master.ron", "(rollouts: 100000)")]);
    let mut round = fresh_round(default(), 1);
    let planner = bots::Bot::new(bots::Level::Planner);
    while round.turn().is_some() {
        planner.act(
            &mut round,
            &mut rules::seeded_rng(0, 0),
            &support::cancel::Cancel::NEVER,
        );
    }
    let players = [Player::you(), Player::bot("master"), Player::bot("master")];
    Store::open(data.path()).archive(&record::Record::new(&round, players.to_vec(), 1));

    let mut game = Game::open(data.path(), &[folder.path()]);
    let click = |game: &mut Game, id: &str| {
        let spot = game.spot(id);
        game.send_drag(spot, spot, MouseButton::Left);
        game.take_input();
        game.app.update();
    };
    // Each of these would take many minutes, and four of them would hold every thread.
    game.click("profile.title title.history");
    for _ in 0..8 {
        click(&mut game, "round-0");
        click(&mut game, "back");
        game.settle();
        assert!(game.shows("Against"));
    }
    game.click("back back title.puzzles puzzle.more hand-0");
    for hand in [
        "33445566789TJQKA2",
        "3456778899TTJQKA2",
        "3456789TJJQQKKA2R",
    ] {
        game.type_in(hand);
        game.press(Key::Tab);
    }
    for _ in 0..8 {
        click(&mut game, "puzzle.solve");
        click(&mut game, "leader/right");
    }
    game.click("puzzle.easy");
    assert!(game.enabled("table.hint"));
}

#[test]
fn a_match_whose_mod_has_gone_says_so_and_keeps_its_rules() {
    let [data, folder] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    write_mod(
        folder.path(),
        &[
            ("bots/uncle.ron", r#"(name: "Uncle", base: "planner")"#),
            (
                "rules/ours.ron",
                r#"(name: "Ours", rules: (shortest: (straight: 4)))"#,
            ),
            ("zjh-bots/sharp.ron", r#"(name: "Renamed")"#),
            ("zjh-bots/aunt.ron", r#"(name: "Aunt")"#),
            ("zjh-rules/common.ron", "(rules: (ante: 20))"),
        ],
    );
    let mut game = Game::open(data.path(), &[folder.path()]);
    game.prefs().rules = "ours".into();
    game.prefs().opponents[0] = "uncle".into();
    game.prefs().zjh_bots = 4;
    game.prefs().animation_speed = 400;
    game.click("title.play setup.start menu pause.main-menu title.zjh setup.start");
    assert!(game.control("dismiss-alert").is_none());
    drop(game);

    let mut game = Game::open(data.path(), &[]);
    game.click("title.continue");
    assert!(game.shows("The rules \"ours\" are missing"));
    game.click("dismiss-alert");
    assert!(game.shows("\"uncle\" is missing, since its mod is off or gone. Uncle Tian plays"));
    game.click("dismiss-alert");
    game.finish_round();
    game.click("result.next-round");
    assert_eq!(game.round().rules().shortest.straight, 4);
    assert!(game.control("dismiss-alert").is_none());

    game.click("menu pause.main-menu title.zjh title.continue");
    assert!(game.shows("The rules \"common\" have changed"));
    game.click("dismiss-alert");
    assert!(game.shows("\"aunt\" is missing"));
    game.click("dismiss-alert zjh.fold zjh.next-hand");
    assert_eq!(game.zjh().betting().rules.ante, 20);
}

#[test]
fn rules_from_the_command_line_are_remembered_with_no_other_change() {
    let folder = tempfile::tempdir().unwrap();
    drop(Game::open(folder.path(), &[]));
    for (asked, remembered) in [("casual", "casual"), ("causal", "casual")] {
        let rules = Some(asked.into());
        drop(Game::launch(Launch {
            data_folder: folder.path().into(),
            rules,
            ..default()
        }));
        assert_eq!(Store::reader(folder.path()).settings().rules, remembered);
    }
}

#[test]
fn a_timed_wait_asks_for_no_frames() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::open(folder.path(), &[]);
    game.click("title.help guide.start answer-3");
    game.app
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
            10,
        )));
    game.type_in("3");
    game.send_key(Key::Enter);
    let mut asleep = 0;
    while game.round().steps().len() < 3 {
        game.app.update();
        let clock = game.get::<Clock>();
        asleep += usize::from(clock.is_busy() && !clock.wants_next_frame());
    }
    // Of the bot's pause of 75 such frames, the card's flight takes 28.
    assert!(asleep >= 40, "{asleep}");
}

#[test]
fn a_hidden_window_draws_nothing_while_the_bots_play_on() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::open(folder.path(), &[]);
    game.click("title.help guide.start answer-3");
    let cover = |game: &mut Game, occluded: bool| {
        let window = game.window;
        game.app
            .world_mut()
            .write_message(WindowOccluded { window, occluded });
        game.app.update();
        let mut cameras = game.app.world_mut().query::<&Camera>();
        cameras.single(game.app.world()).unwrap().is_active
    };
    assert!(!cover(&mut game, true));
    assert!(game.get::<Minimised>().0);
    game.type_in("g");
    assert!(game.round().outcome().is_some());
    assert!(cover(&mut game, false));
}

#[test]
fn the_data_folder_of_the_first_release_can_be_played_on() {
    let folder = tempfile::tempdir().unwrap();
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/formats/1ae91c9");
    fs::create_dir(folder.path().join("records")).unwrap();
    let record = "records/1798219976444-0eaee8f8.ron";
    for name in ["settings.ron", "doudizhu.ron", "zhajinhua.ron", record] {
        fs::copy(released.join(name), folder.path().join(name)).unwrap();
    }
    let mut game = Game::open(folder.path(), &[]);
    game.click("profile.title title.history round-0 back back back title.zjh title.continue");
    assert!(game.shows("of all hands"));
    game.click("menu pause.main-menu title.continue");
    assert!(game.shows("played: Single J"));
    assert_eq!(game.totals(), [-6, 3, 3]);
    assert!(game.control("dismiss-alert").is_none());
    game.finish_round();
    assert_eq!(Store::reader(folder.path()).record_paths().len(), 2);
}

#[test]
fn the_data_folder_of_the_second_release_can_be_played_on() {
    let folder = tempfile::tempdir().unwrap();
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/formats/a0c19f7");
    for part in ["", "records"] {
        fs::create_dir_all(folder.path().join(part)).unwrap();
        let files = fs::read_dir(released.join(part))
            .unwrap()
            .map(Result::unwrap);
        for file in files.filter(|file| file.path().is_file()) {
            fs::copy(file.path(), folder.path().join(part).join(file.file_name())).unwrap();
        }
    }
    let mut game = Game::open(folder.path(), &[]);
    game.app.world_mut().resource_mut::<Launch>().language = Some("en".into());
    game.click("profile.title title.history round-3 back back back title.zjh title.continue");
    while game.zjh().ending().is_none() {
        game.click("zjh.fold");
    }
    game.click("menu pause.main-menu title.continue");
    game.finish_round();
    assert!(game.control("dismiss-alert").is_none());
    assert!(game.get::<shell::PlayerCareer>().ladder.rounds > 0);
    assert_eq!(Store::reader(folder.path()).newest_hands(9).1, 1);
}
