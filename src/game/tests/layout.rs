//! Text that is clipped, overlapping or untranslated, on every screen and through whole rounds.

use super::*;
use std::collections::BTreeSet;
use ui::{Barrier, ScreenRoot, Scrolling, Spoken};

#[derive(Default)]
struct Inspector {
    chinese: bool,
    /// Screens for modders show what their files call things.
    shows_names_from_files: bool,
    /// The text met so far that nothing has covered.
    lines: Vec<(String, Rect)>,
    flaws: BTreeSet<String>,
}

impl Inspector {
    fn inspect(&mut self, game: &mut Game) {
        self.shows_names_from_files =
            [Screen::Mods, Screen::Gallery].contains(game.get::<State<Screen>>());
        let world = game.app.world_mut();
        let root = world
            .query_filtered::<Entity, With<ScreenRoot>>()
            .single(world)
            .unwrap();
        let window =
            Rect::from_corners(Vec2::ZERO, world.get::<Window>(game.window).unwrap().size());
        self.lines.clear();
        self.visit(world, root, window);
    }

    /// `room` is what the window and the painted or clipping boxes around it leave to this one.
    fn visit(&mut self, world: &World, entity: Entity, room: Rect) {
        let (element, transform) = (
            world.entity(entity),
            world.get::<UiGlobalTransform>(entity).unwrap(),
        );
        // The thumb of a scroll bar is no node.
        let Some((node, computed)) = element.get::<Node>().zip(element.get::<ComputedNode>())
        else {
            return;
        };
        let area = Rect::from_center_size(transform.translation, computed.size);
        let name = element.get::<Spoken>().map_or("", |spoken| &spoken.words);
        let is_card = !name.is_empty()
            && element.contains::<Children>()
            && (computed.size.y / computed.size.x - 1.4).abs() < 0.03;
        if is_card || transform.matrix2.determinant() < 0.9 {
            return;
        }
        let is_painted = element.contains::<BackgroundGradient>()
            || element.get::<BackgroundColor>().unwrap().0.alpha() > 0.0;
        if element.contains::<Barrier>() && computed.size.x >= room.width() {
            self.lines.clear();
        }
        if let Some(text) = element.get::<Text>().filter(|text| !text.is_empty()) {
            self.check(text, area, room, computed.size.y.min(room.height()) / 8.0);
        }
        let room = if is_painted || !node.overflow.is_visible() {
            room.intersect(area)
        } else {
            room
        };
        let scrolls = matches!(element.get::<Scrolling>(), Some(Scrolling::Area { .. }));
        for &child in element.get::<Children>().into_iter().flatten() {
            let place = world
                .get::<UiGlobalTransform>(child)
                .zip(world.get::<ComputedNode>(child));
            // What runs past the end of a list can be scrolled to.
            let room = match place.filter(|_| scrolls) {
                Some((at, node)) => {
                    let whole = Rect::from_center_size(at.translation, node.size);
                    Rect::new(
                        room.min.x,
                        whole.min.y,
                        room.max.x,
                        whole.max.y.max(room.max.y),
                    )
                }
                None => room,
            };
            let lines_before = self.lines.len();
            // Badges hang outside their boxes on purpose.
            let hangs = world
                .get::<Node>(child)
                .is_some_and(|it| it.position_type == PositionType::Absolute);
            self.visit(
                world,
                child,
                if hangs && element.contains::<Control>() {
                    Rect::new(0.0, 0.0, 1e4, 1e4)
                } else {
                    room
                },
            );
            if scrolls {
                self.lines.truncate(lines_before);
            }
        }
    }

    fn check(&mut self, text: &str, area: Rect, room: Rect, leading: f32) {
        let ink = Rect::from_center_size(
            area.center(),
            (area.size() - Vec2::new(3.0, 2.0 * leading.min(8.0))).max(Vec2::ZERO),
        );
        let words = text.split(|letter: char| !letter.is_ascii_alphabetic());
        // Screens for bot builders call bots by their ids.
        let mut words = words.filter(|word| {
            ![
                "classic",
                "planner",
                "expert",
                "master",
                "random",
                "python",
                "Enter",
                "Backspace",
            ]
            .contains(word)
        });
        let is_english = !text.contains(['/', '\\'])
            && words.any(|word| {
                word.len() > 3 && word[1..].bytes().all(|letter| letter.is_ascii_lowercase())
            });
        let is_key = text.contains('.')
            && text
                .bytes()
                .all(|letter| letter.is_ascii_lowercase() || b".-".contains(&letter));
        let beneath = self
            .lines
            .iter()
            .find(|line| !line.1.intersect(ink).is_empty());
        self.flaws.extend(
            (room.union(ink) != room || area.is_empty())
                .then(|| format!("clipped: {text} at {area:?} in {room:?}")),
        );
        self.flaws
            .extend(beneath.map(|line| format!("overlapping: {text} and {}", line.0)));
        let is_name =
            self.shows_names_from_files && (text.ends_with(".ogg") || !text.contains(['.', ' ']));
        let is_untranslated = is_key || text.contains('{') || self.chinese && is_english;
        self.flaws
            .extend((is_untranslated && !is_name).then(|| format!("untranslated: {text}")));
        self.lines.push((text.into(), ink));
    }
}

/// `LAYOUT_ROUNDS=10 cargo test --workspace clipped` is the long run.
#[test]
fn no_text_is_clipped_overlapping_or_untranslated() {
    inspect_every_screen(&[
        ("en", 1280.0, 720.0, "competition", 100),
        ("zh", 1280.0, 720.0, "casual", 100),
        ("en", 3840.0, 2160.0, "casual", 100),
        ("zh-TW", 3840.0, 2160.0, "wild", 100),
        ("en", 1280.0, 720.0, "two-player", 100),
    ]);
}

#[test]
fn no_text_is_clipped_at_the_tables_for_four_and_with_two_wilds() {
    inspect_every_screen(&[
        ("en", 1280.0, 720.0, "four-player", 100),
        ("zh", 1280.0, 720.0, "four-player", 100),
        ("en", 1280.0, 720.0, "double-wild", 100),
    ]);
}

#[test]
fn the_layouts_give_way_to_the_largest_text() {
    inspect_every_screen(&[
        ("en", 1280.0, 720.0, "classic", 150),
        ("zh", 1280.0, 720.0, "classic", 150),
    ]);
}

#[test]
fn the_built_in_opponents_stand_in_one_row() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Game::open(folder.path(), &[]);
    game.resize(1280.0, 720.0);
    game.settle();
    game.click("title.play");
    let heights: BTreeSet<i32> = content::Content::builtin()
        .bots_for(session::GameRules::Doudizhu(default()))
        .into_iter()
        .map(|id| game.spot(&format!("opponent-1/{id}")).y as i32)
        .collect();
    assert_eq!(heights.len(), 1, "{heights:?}");
}

fn inspect_every_screen(cases: &[(&str, f32, f32, &str, u16)]) {
    let mut flaws = Vec::new();
    for (seed, &(language, width, height, preset, text_size)) in (1..).zip(cases) {
        let folder = tempfile::tempdir().unwrap();
        let (mut game, mut inspector) = (
            Game::open(folder.path(), &[]),
            Inspector {
                chinese: language != "en",
                ..default()
            },
        );
        game.app.world_mut().resource_mut::<Launch>().language = Some(language.into());
        game.prefs().animation_speed = 400;
        game.prefs().text_size = text_size;
        game.prefs().rules = preset.into();
        if preset == "casual" && language == "en" {
            game.prefs().theme = "neon".into();
        }
        game.app
            .insert_resource(TableRng(rules::seeded_rng(seed, 0)));
        game.resize(width, height);
        game.settle();
        let mut click = |game: &mut Game, ids: &str| {
            for id in ids.split(' ') {
                game.scroll_to(id);
                game.click(id);
                inspector.inspect(game);
            }
        };
        click(
            &mut game,
            "title.play editor.open editor.players/right back title.play setup.start",
        );
        for round in 0..count_from("LAYOUT_ROUNDS", 1) {
            if round > 0 {
                click(&mut game, "result.next-round");
            }
            while game.round().outcome().is_none() {
                if game.enabled("table.hint") {
                    click(&mut game, "table.coach sort table.hint");
                }
                let bids = if round % 2 == 0 {
                    ["answer-3", "answer-1"]
                } else {
                    ["answer-0"; 2]
                };
                let button = game.first_enabled(&[
                    bids[0],
                    bids[1],
                    "reading-0",
                    "table.play",
                    "action.pass",
                ]);
                click(&mut game, button);
            }
        }
        click(
            &mut game,
            "log dialog/close aside result.review replay/last",
        );
        if game.enabled("review.why-not") {
            click(&mut game, "review.why-not review.back-to-round");
        }
        click(
            &mut game,
            "overlay.switch back pause.main-menu title.zjh zjh.duel back title.zjh setup.start",
        );
        for _ in 0..count_from("LAYOUT_ROUNDS", 1) {
            while game.zjh().ending().is_none() {
                let button = game.first_enabled(&[
                    "zjh.look",
                    "rival-1",
                    "rival-2",
                    "rival-3",
                    "zjh.compare",
                    "zjh.call",
                    "zjh.fold",
                ]);
                click(&mut game, button);
            }
            click(&mut game, "log dialog/close zjh.next-hand");
        }
        click(
            &mut game,
            "menu title.settings dialog/close menu pause.main-menu profile.title title.history back entered.title back back back title.workshop title.mods mods.new gallery.title gallery.controls gallery.pictures gallery.sounds back back back",
        );
        click(
            &mut game,
            "title.help help-1 help-2 help-3 help-4 help-5 help-6 help-7 help-8 dialog/close",
        );
        click(&mut game, "title.workshop title.lab");
        if preset == "four-player" {
            // Its tip hangs over the line below until the pointer moves on.
            game.click("deal");
        } else {
            click(&mut game, "lab-wild/right");
        }
        click(
            &mut game,
            "lab/last lab.edit-stages lab.add-stage lab.compare lab.worst back outside.title dialog/close",
        );
        click(
            &mut game,
            "compare.title deals/left deals/left compare.run deal-0 debug.add-bot debug.stops stop.disagree debug.belief debug.edit debug.log debug/last back back back",
        );
        click(
            &mut game,
            "ladder.title ladder.rating back daily.title back profile.title habits.title",
        );
        let drill = game.first_enabled(&["habits.drill-it", "drill-breaks-bomb"]);
        click(&mut game, drill);
        click(&mut game, "back back back");
        click(&mut game, "friends.title friends.host");
        game.until("the lobby", |game| game.enabled("chat"));
        click(&mut game, "chat dialog/close back back");
        click(&mut game, "title.puzzles puzzle.more puzzle.three-handed");
        for dialog in [Dialog::Welcome, Dialog::DailyCard] {
            game.send(shell::ShowDialog(dialog));
            game.settle();
            inspector.inspect(&mut game);
        }
        flaws.extend(
            inspector
                .flaws
                .into_iter()
                .map(|flaw| format!("{language} at {width}, {text_size}%: {flaw}")),
        );
    }
    assert!(flaws.is_empty(), "{}", flaws.join("\n"));
}

#[test]
fn the_inspector_notices_each_kind_of_flaw() {
    let folder = tempfile::tempdir().unwrap();
    let long = "A very long name ".repeat(4);
    let words = format!(
        r#"(words: {{"title.puzzles": "{long}", "title.zjh": "{long}", "title.help": "title.help"}})"#
    );
    std::fs::create_dir(folder.path().join("languages")).unwrap();
    std::fs::write(folder.path().join("mod.ron"), r#"(version: 1, name: "x")"#).unwrap();
    std::fs::write(folder.path().join("languages/en.ron"), words).unwrap();
    let (data, mut inspector) = (tempfile::tempdir().unwrap(), Inspector::default());
    inspector.inspect(&mut Game::open(data.path(), &[folder.path()]));
    for kind in ["clipped", "overlapping", "untranslated"] {
        assert!(
            inspector.flaws.iter().any(|flaw| flaw.starts_with(kind)),
            "{kind}: {:?}",
            inspector.flaws
        );
    }
}
