use super::*;

use record::code;
use rules::Rules;

impl Game {
    /// What Bevy's editor shows in a field.
    pub(super) fn field(&mut self, id: &str) -> String {
        let mut fields = self
            .app
            .world_mut()
            .query::<(&Control, &bevy::text::EditableText)>();
        let found = fields.iter(self.app.world()).find(|field| field.0.id == id);
        found.unwrap().1.value().to_string()
    }
}

#[test]
fn the_lab_keeps_bad_text_for_mending_and_saves_an_order_as_a_bot() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::open(folder.path(), &[]);
    game.click("title.workshop title.lab lab.compare");
    assert!(game.shows("plays: 9") && game.shows("plays: 3"));
    game.click("straights/up");
    assert!(!game.shows("plays: 9"));

    game.click("clear hand");
    for (typed, message) in [("3333m", "\"m\" (character 5)"), ("3", "Too many of 3")] {
        game.type_in(typed);
        assert!(game.shows(message));
        assert!(game.field("hand").starts_with("3333"));
        game.press(Key::Backspace);
    }
    game.click("add-K");
    assert_eq!(game.field("hand"), "3333K");

    game.click("lab.save-bot");
    game.until("the new bot", |game| {
        game.get::<Loaded>().bots.get("lab-1").is_some()
    });
    assert_eq!(
        game.get::<Loaded>().bots.get("lab-1").unwrap().stages[2].name(),
        "straights"
    );
}

#[test]
fn a_deal_code_deals_its_cards() {
    let folder = tempfile::tempdir().unwrap();
    let (mut game, round) = (
        Game::open(folder.path(), &[]),
        rules::testing::fresh_round(default(), 3),
    );
    game.click("title.play setup.deal-code");
    game.type_in(&code::write(round.deal().unwrap()));
    game.press(Key::Enter);
    assert_eq!(game.round().deal(), round.deal());
    game.take_turn();
    let begun = game.round().clone();
    drop(game);
    let mut game = Game::open(folder.path(), &[]);
    game.click("title.continue-deal");
    assert_eq!(*game.round(), begun);
}

#[test]
fn a_typed_position_is_solved_and_can_be_won_against_the_solver() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::open(folder.path(), &[]);
    game.click("title.puzzles puzzle.more hand-0");
    game.type_in("32");
    game.press(Key::Tab);
    game.type_in("K");
    game.click("puzzle.solve");
    assert!(game.shows("The landlord wins. Leads that win: 2"));
    game.click("puzzle.play table.coach table.play table.hint table.play");
    assert!(game.shows("Solved!"));
}

#[test]
fn a_zha_jin_hua_hand_goes_on_after_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::open(folder.path(), &[]);
    game.click("title.zjh setup.start peek-0");
    assert!(game.shows("of all hands"));
    let table = game.zjh().clone();
    drop(game);
    let mut game = Game::open(folder.path(), &[]);
    game.click("title.zjh title.continue");
    assert_eq!(*game.zjh(), table);
}

#[test]
fn every_control_of_every_screen_is_named_on_screen_and_reached_by_tab() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::open(folder.path(), &[]);
    game.resize(960.0, 540.0);
    game.settle();
    for path in [
        "title.settings",
        "title.help",
        "title.workshop title.lab",
        "title.puzzles puzzle.more",
        "title.workshop title.mods",
        "title.zjh zjh.duel",
        "title.workshop",
        "ladder.title",
        "title.puzzles",
        "title.zjh setup.start",
        "title.play setup.start",
    ] {
        game.click(path);
        let mut unreached = game.controls();
        for (control, area) in &unreached {
            assert!(
                !control.label.is_empty()
                    && area.min.min_element() >= 0.0
                    && area.max.cmple(Vec2::new(960.0, 540.0)).all(),
                "{}",
                control.id
            );
        }
        unreached.retain(|(control, _)| {
            control.enabled && !matches!(control.kind, ControlKind::Surface)
        });
        for _ in 0..unreached.len() {
            game.press(Key::Tab);
            unreached.retain(|(control, _)| game.focused().as_ref() != Some(&control.id));
        }
        assert_eq!(
            unreached
                .iter()
                .map(|(control, _)| &control.id)
                .collect::<Vec<_>>(),
            [""; 0],
            "{path}"
        );
        game.press(Key::Escape);
        if path.starts_with("title.workshop ") {
            game.click("back");
        }
        if game.enabled("pause.main-menu") {
            game.click("pause.main-menu");
        }
        assert_eq!(*game.get::<State<Screen>>(), Screen::Title);
    }
}

#[test]
fn the_rules_editor_saves_a_named_preset_that_the_next_game_uses() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::open(folder.path(), &[]);
    let name = r#"姥姥家 "\)"#;
    game.click("title.play editor.open");
    game.scroll_and_click("house.two-ends-chains times.bomb/right");
    assert!(!game.enabled("editor.save"));
    game.click("rules-name");
    game.type_in(name);
    game.click("editor.save");
    let mut expected = Rules::default();
    expected.house.two_ends_chains = true;
    expected.multipliers.bomb = 3;
    let is_saved = |game: &mut Game, expected: Rules| {
        let entry = game.get::<Loaded>().rules.get("house-1");
        entry.is_some_and(|entry| entry.rules == expected)
    };
    game.until("the preset", |game| is_saved(game, expected));

    game.scroll_and_click("title.play editor.open house.bare-triples-last editor.save");
    expected.house.bare_triples_last = true;
    game.until("the change", |game| is_saved(game, expected));
    game.click("title.play");
    assert!(game.shows(name));
    game.click("setup.start");
    assert_eq!(*game.round().rules(), expected);
}

#[test]
fn an_open_start_lasts_one_round_and_the_table_names_its_multiplier() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::open(folder.path(), &[]);
    game.prefs().rules = "casual".into();
    game.prefs().animation_speed = 400;
    game.click("title.play open-start");
    assert!(game.shows("Open start ×5"));
    for (button, face_up) in [("result.next-round", 0), ("open-start", 1)] {
        game.finish_round();
        game.click(button);
        assert_eq!(game.round().deal().unwrap().face_up.len(), face_up);
    }
}

#[test]
fn a_position_in_mid_trick_is_solved_and_can_be_defended() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::open(folder.path(), &[]);
    game.click("title.puzzles puzzle.more");
    for (field, cards) in [("hand-0", "3小王"), ("hand-1", "对0"), ("to-beat", "K")] {
        game.click(field);
        game.type_in(cards);
    }
    game.click("puzzle.solve");
    assert!(game.shows("3B / TT") && game.shows("Replies that win: B"));
    game.click("puzzle.defend");
    let said: Vec<String> = game
        .round()
        .steps()
        .iter()
        .map(|it| it.action.to_string())
        .collect();
    assert_eq!(said[..2], ["K", "B"]);
}
