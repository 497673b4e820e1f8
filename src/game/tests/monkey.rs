use super::*;
use crate::game::screens::{Dialog, Screen};
use crate::rules::{CardSet, Seat, dice};
use rand::{RngExt, seq::IndexedRandom};
use std::collections::HashSet;

/// `MONKEY_EVENTS=100000 cargo test monkey` is the long run.
#[test]
fn a_monkey_finds_no_panic_no_lost_card_and_no_dead_end() {
    let events = std::env::var("MONKEY_EVENTS").map_or(3000, |count| count.parse().unwrap());
    let (folder, dice) = (tempfile::tempdir().unwrap(), &mut dice(1, 0));
    let mut game = Game::open(folder.path(), &[]);
    let named = [
        Key::Enter,
        Key::Enter,
        Key::Space,
        Key::Tab,
        Key::Escape,
        Key::Backspace,
        Key::ArrowLeft,
        Key::ArrowRight,
        Key::ArrowUp,
        Key::End,
    ];
    let keys: Vec<Key> = named
        .into_iter()
        .chain("0123459tjkhhppguosnlcf王".chars().map(|letter| Key::Character(letter.to_string().into())))
        .collect();
    let mut visited = HashSet::new();
    for event in 1..=events {
        let mut controls = controls_in_reach(game.app.world_mut());
        // No graphics card is here to take a picture, and the clipboard is the developer's own.
        controls.retain(|(control, _)| !["save-picture", "copy", "paste"].iter().any(|word| control.id.contains(word)));
        let mut spot = || controls.choose(dice).map_or(Vec2::ZERO, |(_, area)| area.min + Vec2::splat(5.0));
        let (first, second) = (spot(), spot());
        match dice.random_range(0..100) {
            0 => game.resize(dice.random_range(640.0..3840.0), dice.random_range(360.0..2160.0)),
            1..4 => game.send_drag(first, first, MouseButton::Right),
            4..12 => game.send_drag(first, second, MouseButton::Left),
            12..50 => game.send_key(keys.choose(dice).unwrap().clone()),
            _ => game.send_drag(first, first, MouseButton::Left),
        }
        game.app.update();
        visited.insert(*game.get::<State<Screen>>().get());

        if let Some(table) = game.app.world().get_resource::<Table>().filter(|table| table.round.deal().is_some()) {
            let round = &table.round;
            let piles = round.steps().iter().map(|step| step.cards).chain(Seat::ALL.map(|seat| round.cards(seat)));
            assert_eq!(piles.fold(round.deal().unwrap().kitty, |all, pile| all | pile), CardSet::DECK);
        }
        if event % 60 == 0 {
            find_the_way_out(&mut game);
        }
    }
    assert!(visited.len() >= 7, "{visited:?}");
}

fn find_the_way_out(game: &mut Game) {
    for _ in 0..12 {
        game.app.update();
        game.app.update();
        if *game.get::<State<Screen>>() == Screen::Title && *game.get::<Dialog>() == Dialog::None {
            return;
        }
        match game.control("pause.main-menu").and_then(|(control, _)| control.press) {
            Some(press) => press(game.app.world_mut()),
            None => game.send_key(Key::Escape),
        }
    }
    panic!("stuck at {:?}", game.text());
}
