//! Wild cards and two players, through the window.

use super::*;
use record::code;
use rules::testing::hand;
use rules::{ByRole, Endgame, Kind, Rank, Role, Rules};
use table::{NpcSplit, Pile, TableCard};

fn wild_position(game: &mut Game, hands: [&str; 3]) {
    let endgame = Endgame {
        wild: Some(Rank::FIVE),
        ..Endgame::led_by(Role::Landlord, ByRole(hands.map(hand)))
    };
    game.send(BeginPuzzle::new(
        endgame,
        Rules::preset("wild").unwrap(),
        None,
    ));
}

fn first_play(game: &Game) -> String {
    game.round().steps()[0].action.to_string()
}

#[test]
fn several_readings_are_offered_with_the_likeliest_on_enter_and_one_is_not() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::open(folder.path(), &[]);
    for (choice, expected) in [
        (Key::Enter, "56789=6789T"),
        (Key::Character("2".into()), "56789"),
    ] {
        wild_position(&mut game, ["3356789", "44K", "QA"]);
        game.type_in("56789");
        game.click("table.play");
        assert_eq!(game.dialog(), Some(Dialog::Readings));
        game.press(choice);
        assert_eq!(first_play(&game), expected);
    }
    wild_position(&mut game, ["3356789", "44K", "QA"]);
    game.type_in("59");
    game.click("table.play");
    assert_eq!(first_play(&game), "59=99");
}

#[test]
fn wilds_sit_at_the_left_and_a_drag_goes_by_what_is_seen() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::open(folder.path(), &[]);
    wild_position(&mut game, ["345KKK", "46", "QA"]);
    let id = |game: &Game, rank: &str| format!("card-{}", game.round().cards(ME).pick(hand(rank)));
    let (wild, lowest_king) = (id(&game, "5"), id(&game, "K"));
    assert!(game.spot(&wild).x < game.spot(&lowest_king).x);
    game.drag(&wild, &lowest_king);
    game.click("table.play reading-0");
    assert_eq!(
        game.round().steps()[0].action.play().unwrap().kind(),
        Kind::Bomb
    );
}

#[test]
fn each_new_table_is_played_saved_reviewed_and_dealt_again_from_its_code() {
    for preset in ["wild", "two-player"] {
        let folder = tempfile::tempdir().unwrap();
        let mut game = Game::open(folder.path(), &[]);
        game.prefs().animation_speed = 400;
        game.prefs().rules = preset.into();
        game.send(Begin::Match(ME));
        (0..4).for_each(|_| game.take_turn());
        let saved = game.round().clone();
        drop(game);

        let mut game = Game::open(folder.path(), &[]);
        game.click("title.continue");
        assert_eq!(*game.round(), saved);
        game.finish_round();
        let mut cards = game.app.world_mut().query::<&TableCard>();
        let aside: Vec<_> = cards
            .iter(game.app.world())
            .filter(|card| card.pile == Pile::SetAside)
            .collect();
        assert_eq!(aside.len(), saved.rules().sizes().set_aside());
        assert!(aside.iter().all(|card| card.face.is_none()));

        let deal = game.round().deal().unwrap().clone().without_redeal();
        game.click("result.review");
        assert!(game.shows("Your deal was better than"));
        game.prefs().rules = "classic".into();
        game.send(Begin::Deal(code::read(&code::write(&deal)).unwrap()));
        assert_eq!(game.round().deal(), Some(&deal));
        assert_eq!(
            game.round().rules().before_the_draw(),
            Rules::preset(preset).unwrap()
        );
    }
}

#[test]
fn a_match_keeps_its_number_of_players_when_its_preset_is_edited() {
    let (data, edited) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    write_mod(edited.path(), &[]);
    let mut game = Game::open(data.path(), &[edited.path()]);
    game.send(Begin::Match(ME));
    write_mod(
        edited.path(),
        &[("rules/classic.ron", "(version: 1, rules: (players: Two))")],
    );
    game.until("the notice", |game| game.shows("keeps the rules"));
    assert_eq!(game.get::<LocalRunner>().runner.rules().seats(), 3);
}

#[test]
fn every_bot_splits_again_when_the_wild_is_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::open(folder.path(), &[]);
    game.prefs().rules = "wild".into();
    game.prefs().opponents = ["classic", "classic"].map(String::from);
    for _ in 0..4 {
        game.send(Begin::Match(ME));
        while game.round().position().is_none() {
            game.take_turn();
        }
        let mut splits = game.app.world_mut().query::<&NpcSplit>();
        for split in splits.iter(game.app.world()) {
            let classic = bots::Bot::new(bots::Level::Classic);
            assert_eq!(
                split.groups,
                classic.split(split.held().hand(), game.round().rules())
            );
        }
    }
}
