use super::*;

/// `ENDURANCE_ROUNDS=500 cargo test --workspace entities_and_assets -- --nocapture` is the long run, and on Linux prints the memory too.
#[test]
fn entities_and_assets_do_not_pile_up_over_auto_played_rounds() {
    const CHECKS: usize = 5;
    let (folder, rounds) = (
        tempfile::tempdir().unwrap(),
        count_from("ENDURANCE_ROUNDS", 20) / CHECKS,
    );
    let mut game = Game::open(folder.path(), &[]);
    game.prefs().animation_speed = 1000;
    game.click("title.play setup.start");
    let mut counts = Vec::new();
    for check in 1..=CHECKS {
        game.click("auto-play");
        (1..rounds).for_each(|_| game.click("result.next-round"));
        // The title menu is the one screen that is the same every time.
        game.click("pause.main-menu");
        let (entities, images) = (
            game.app.world().entities().count_spawned(),
            game.get::<Assets<Image>>().len(),
        );
        let others = game.get::<Assets<Font>>().len();
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let memory = status
            .lines()
            .find(|line| line.starts_with("VmRSS"))
            .unwrap_or_default();
        println!(
            "{} rounds: {entities} entities, {images} images, {others} fonts; {memory}",
            check * rounds
        );
        counts.push((entities, images + others));
        game.click("title.continue result.next-round");
    }
    assert!(
        counts.iter().all(|count| count.0 == counts[0].0),
        "{counts:?}"
    );
    // A rare effect's images load when it first happens.
    assert!(counts[CHECKS - 1].1 <= counts[1].1 + 10, "{counts:?}");
}

#[test]
fn glyph_atlases_are_small_and_do_not_pile_up_as_the_window_is_resized() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::open(folder.path(), &[]);
    for width in (700..1900).step_by(100).chain([1280]) {
        game.resize(width as f32, 2000.0);
        game.settle();
    }
    let bytes = game
        .get::<bevy::text::FontAtlasSet>()
        .total_bytes(game.get());
    assert!((1..2 << 20).contains(&bytes), "{bytes}");
}
