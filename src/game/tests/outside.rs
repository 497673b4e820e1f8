//! Programs as bots, through the window.

use super::*;
use bots::outside::Program;
use shell::Opening;
use std::fs;
use table::{NpcSplit, SeatOf};

/// It splits into single cards, bids nothing, and otherwise takes its last legal play.
const SINGLES: &str = r#"
import json, sys
for line in sys.stdin:
    request = json.loads(line)
    play = request["legal"][0 if request.get("ask") == "stake" else -1]
    print(json.dumps({"play": play, "groups": list(request["hand"]), "reason": "{my} own words"}), flush=True)
"#;

fn with_program(folder: &Path, code: &str, opening: Opening) -> Game {
    let path = folder.join("bot.py");
    fs::write(&path, code).unwrap();
    let engines = vec![Program {
        name: "mine".into(),
        command: format!("python3 '{}'", path.display()),
    }];
    let mut game = Game::launch(Launch {
        data_folder: folder.into(),
        engines,
        opening,
        ..default()
    });
    game.prefs().opponents[0] = "mine".into();
    game
}

#[test]
fn a_failing_bot_pauses_the_round_until_it_is_mended_or_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = with_program(folder.path(), "print('oops')", Opening::Title);
    game.click("title.play setup.start");
    assert!(game.shows("did not answer with a JSON object"));
    assert!(game.shows("oops"));
    let deal = game.round().deal().cloned();

    fs::write(folder.path().join("bot.py"), SINGLES).unwrap();
    game.press(Key::F5);
    game.click("answer-3");
    (0..2).for_each(|_| game.take_turn());
    assert!(
        game.round()
            .steps()
            .iter()
            .any(|step| step.seat == Seat::new(1))
    );
    let mut splits = game.app.world_mut().query::<(&SeatOf, &NpcSplit)>();
    let (_, split) = splits
        .iter(game.app.world())
        .find(|it| it.0.0 == Seat::new(1))
        .unwrap();
    assert_eq!(split.groups.len(), game.round().cards(Seat::new(1)).len());

    fs::write(folder.path().join("bot.py"), "raise SystemExit(3)").unwrap();
    game.press(Key::F5);
    game.click("outside.substitute");
    game.finish_round();
    assert_eq!(game.round().deal().cloned(), deal);
    assert_eq!(game.played().players[1].id.bot(), Some("planner"));
}

#[test]
fn the_debugger_and_the_lab_show_a_programs_groups_words_and_lines() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = with_program(folder.path(), SINGLES, Opening::Watch(None, Vec::new()));
    let steps = game.debugging().branch().round().steps();
    let own_turn = steps.iter().position(|step| step.seat == ME).unwrap();
    game.click(&format!("step-{own_turn}"));
    assert!(game.shows("{my} own words"));
    assert_eq!(
        game.debugging().branch().splits_after(0).unwrap()[0]
            .as_ref()
            .unwrap()
            .groups
            .len(),
        17
    );
    game.click("debug.log");
    assert!(game.shows(r#"{"ask":"split""#));

    game.click("back title.workshop title.lab lab.worst lab-surveyed/left worst-0");
    assert!(game.shows("plays: 17"));
}

#[test]
fn only_a_setting_or_a_flag_starts_a_program_and_the_setting_is_kept() {
    let [data, folder] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mark = data.path().join("started");
    let command = format!("touch {}", mark.display());
    let bot = format!("(name: \"x\", command: {command:?})");
    let settings = format!("(version: 1, engines: [(name: \"x\", command: {command:?})])");
    write_mod(
        folder.path(),
        &[("bots/x.ron", &bot), ("settings.ron", &settings)],
    );
    let game = Game::open(data.path(), &[folder.path()]);
    assert!(game.get::<Loaded>().engines().is_empty());
    drop(game);

    let mut game = Game::open(data.path(), &[]);
    game.click("title.workshop outside.title engine-name");
    game.type_in("expert");
    game.click("engine-command");
    game.type_in(&command);
    assert!(game.shows("already a bot called"));
    game.click("engine-name");
    game.press(Key::End);
    game.type_in("2");
    game.click("outside.add");
    drop(game);
    assert!(!mark.exists());

    let mut game = Game::open(data.path(), &[]);
    game.click("title.workshop compare.title compare.run");
    assert!(mark.exists());
    assert!(game.shows("\"expert2\" exited"));
}

#[test]
fn a_program_that_gives_no_split_and_no_bid_plays_on_and_is_shown_as_such() {
    let folder = tempfile::tempdir().unwrap();
    let code = SINGLES.replace("    play =", "    if 'ask' in request:\n        print('{\"error\": \"not my job\"}', flush=True)\n        continue\n    play =");
    let code = code.replace(r#""groups": list(request["hand"]), "#, "");
    let mut game = with_program(folder.path(), &code, Opening::Title);
    game.click("title.play setup.start answer-0 overlay confirm.yes");
    assert!(game.shows("\"mine\" gave no split: not my job"));
    assert!(game.get::<table::Scene>().split(Seat::new(1)).is_none());
    assert_eq!(
        game.played().players[1].stand_in.as_deref(),
        Some("planner")
    );
    game.click("debug");
    assert!(game.shows("\"mine\" gave no split: not my job") && game.debugging().failure.is_none());
    game.click("back");
    game.finish_round();
}
