//! The debugger and the comparison of two bots, through the window.

use super::*;
use rules::{Action, Rules};
use screens::Debugging;
use shell::Opening;

impl Game {
    pub(super) fn debugging(&self) -> &Debugging {
        self.state()
    }
}

/// Three bots' round, with the cursor on the first lead.
fn at_the_first_lead(folder: &Path) -> Game {
    let seats = ["classic", "planner", "classic"].map(String::from).into();
    let mut game = Game::launch(Launch {
        data_folder: folder.into(),
        opening: Opening::Watch(None, seats),
        ..default()
    });
    let steps = game.debugging().branch().round().steps();
    let lead = steps
        .iter()
        .position(|step| step.question.is_none())
        .unwrap();
    game.click(&format!("step-{lead}"));
    game
}

#[test]
fn a_forced_play_or_another_bot_makes_a_branch_and_the_original_stays() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = at_the_first_lead(folder.path());
    let (original, lead) = (
        game.debugging().branch().round().clone(),
        game.debugging().moment.cursor.done(),
    );
    let highest = game
        .debugging()
        .moment
        .observation
        .hand()
        .iter()
        .next_back()
        .unwrap();
    game.click(&format!("card-{highest} force-play-0"));
    let forced = &game.debugging().branch().round();
    assert_eq!(forced.steps()[..lead], original.steps()[..lead]);
    assert_eq!(
        forced.steps()[lead].cards.hand().to_string(),
        highest.rank().letter().to_string()
    );
    assert!(forced.outcome().is_some());

    game.click("seat-1/right seat-1/right seat-1/right seat-1/right");
    assert_eq!(game.debugging().branches.len(), 3);
    assert_eq!(
        game.debugging().branch().players[1].id.bot(),
        Some("expert")
    );
    game.click("branch/right");
    assert_eq!(game.debugging().branch().round(), &original);
}

#[test]
fn running_until_a_condition_stops_before_it_each_time() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = at_the_first_lead(folder.path());
    game.click("debug.stops stop.breaks-group");
    let mut stops = Vec::new();
    for _ in 0..3 {
        game.click("debug.run");
        let debugging = game.debugging();
        let step = debugging.next_step().unwrap();
        let split = debugging
            .branch()
            .splits_after(debugging.moment.cursor.done())
            .unwrap()[step.seat]
            .as_ref()
            .unwrap();
        assert!(!split.left_broken(step.cards).is_empty());
        stops.push((debugging.shown, debugging.moment.cursor.done()));
    }
    assert!(stops.is_sorted_by(|a, b| a < b), "{stops:?}");
}

#[test]
fn an_edited_position_is_played_out_saved_as_a_scenario_and_played_by_hand() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = at_the_first_lead(folder.path());
    let landlord = game.debugging().moment.cursor.actor().unwrap();
    game.click("debug.edit");
    for (turns, cards) in ["对3 王炸", "45", "6666 7"].into_iter().enumerate() {
        game.click(&format!("hand-{}", landlord.later(turns, 3)));
        game.press(Key::End);
        (0..20).for_each(|_| game.press(Key::Backspace));
        game.type_in(cards);
    }
    game.click("debug.play-from-it debug.save-scenario");
    assert_eq!(
        game.debugging()
            .moment
            .cursor
            .now()
            .cards(landlord)
            .hand()
            .to_string(),
        "33BR"
    );
    assert!(game.debugging().branch().has_ended());
    game.until("the scenario", |game| {
        game.get::<Loaded>().scenarios.get("position-1").is_some()
    });
    game.click("debug.play-yourself");
    assert_eq!(game.seat(), landlord);
    let position = *game.round().position().unwrap();
    game.send(BeginScenario("position-1".into()));
    assert_eq!(*game.round().position().unwrap(), position);
}

#[test]
fn a_live_round_opens_in_the_debugger_counts_as_assisted_and_is_not_changed() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::open(folder.path(), &[]);
    game.click("title.help guide.start answer-3 overlay debug");
    let round = game.round().clone();
    assert_eq!(game.debugging().branch().round(), &round);
    game.click("debug/first force-0 debug/last");
    assert_eq!(
        game.debugging().branch().round().steps()[0].action,
        Action::Pass
    );
    game.click("back");
    assert_eq!(*game.round(), round);
    assert!(game.played().players[ME].assisted);
    assert!(game.control("table.play").is_some());
}

#[test]
fn the_worst_deal_opens_at_the_first_turn_where_the_bots_differ() {
    for preset in ["classic", "two-player"] {
        let folder = tempfile::tempdir().unwrap();
        let mut game = Game::open(folder.path(), &[]);
        game.prefs().rules = preset.into();
        game.click("title.workshop compare.title deals/left deals/left compare.run");
        assert!(game.shows("planner wins more often"));
        game.click("deal-0");
        let debugging = game.debugging();
        let [own, rivals] = [0, 1].map(|branch| debugging.branches[branch].round().steps());
        let at = debugging.moment.cursor.done();
        assert_eq!(own[..at], rivals[..at]);
        assert_ne!(own[at].action, rivals[at].action);
        assert_eq!(
            debugging.branch().players[own[at].seat].id.bot(),
            Some("classic")
        );
        assert_eq!(
            debugging.moment.cursor.now().rules(),
            &Rules::preset(preset).unwrap()
        );
        game.click("back");
        assert!(game.enabled("deal-0"));
    }
}
