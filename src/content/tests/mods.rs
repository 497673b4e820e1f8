use super::*;

#[test]
fn the_starter_and_the_format_1_sample_work() {
    let folder = tempfile::tempdir().unwrap();
    starter::write_starter(folder.path()).unwrap();
    assert!(starter::write_starter(folder.path()).is_err());
    for path in [folder.path().into(), root().join("tests/formats/v1/mod")] {
        let content = Library::default().load(&[path]);
        assert_eq!(content.faults, []);
        assert_eq!(content.bots.get("mybot").unwrap().boldness, 0.2);
        assert_eq!(
            content
                .rules
                .get("myrules")
                .unwrap()
                .rules
                .shortest
                .straight,
            4
        );
        assert_eq!(
            [
                content.words("en").get("action.pass"),
                content.words("zh").get("action.pass")
            ],
            ["Knock", "不出"]
        );
    }
}

#[test]
fn a_mod_of_version_1_keeps_its_achievement_and_its_zha_jin_hua() {
    let content = Library::default().load(&[root().join("tests/formats/v1/mod")]);
    let rules = content.zjh_rules.get("high-stakes").unwrap().rules;
    assert_eq!((rules.ante, rules.special_235), (100, true));
    assert_eq!(content.zjh_bots.get("kid").unwrap().personality.bluff, 0.5);
    assert!(
        content
            .achievements
            .get("pair-finish")
            .unwrap()
            .has_reward()
    );
}

/// Each example starts with a comment that names its file.
#[test]
fn every_example_in_the_modding_guide_loads() {
    const ART: [(&str, &str); 9] = [
        ("cards/ace_of_spades.svg", "neon/cards/AS.svg"),
        ("art/cover.png", "images/logo.png"),
        ("art/sheet.png", "images/logo.png"),
        ("art/button.png", "images/coin.png"),
        ("art/boom.png", "images/coin.png"),
        ("art/icons/gear.png", "images/coin.png"),
        ("voice/bomb.ogg", "sounds/click.ogg"),
        ("audio/one.ogg", "sounds/click.ogg"),
        ("audio/two.ogg", "sounds/click.ogg"),
    ];
    let guide = fs::read_to_string(root().join("docs/modding.md")).unwrap();
    let examples = guide
        .split("```ron\n// ")
        .skip(1)
        .map(|block| block.split("```").next().unwrap().split_once('\n').unwrap());
    let examples: Vec<(&str, &str)> = examples.collect();
    assert_eq!(examples.len(), guide.matches("```ron").count());
    for example in 1..=examples.len() {
        let folder = mod_with(&examples[..example]);
        for (path, like) in ART {
            write(&folder, path, support::builtin::file(like).unwrap());
        }
        assert_eq!(load(&folder).faults, []);
    }
}

#[test]
fn a_fault_names_the_cause_and_the_place() {
    let deep = format!("(stages: {})", "[".repeat(100));
    let cases = [
        (
            "bots/classic.ron",
            "(\n  name: \"机器人\", boldnes: 1)",
            (2, 16),
            "did you mean `boldness`?",
        ),
        (
            "bots/classic.ron",
            "(level: Expret)",
            (1, 9),
            "did you mean `Expert`?",
        ),
        (
            "bots/classic.ron",
            "// boldness: 0\n(boldness: 7)",
            (2, 2),
            "must be from -1 to 1",
        ),
        (
            "bots/classic.ron",
            "(name: \"，\"，level: Expert)",
            (1, 11),
            "`，` (U+FF0C) is full-width",
        ),
        (
            "bots/classic.ron",
            "(name: “x”)",
            (1, 8),
            "type the plain `\"`",
        ),
        (
            "bots/classic.ron",
            "(version: 2, future: 1)",
            (1, 2),
            "newer doudizhu",
        ),
        (
            "bots/classic.ron",
            "(portrait: \"nope.png\")",
            (1, 12),
            "no such file",
        ),
        (
            "bots/classic.ron",
            "(portrait: \"mod.ron\")",
            (1, 12),
            "not a whole PNG",
        ),
        (
            "bots/classic.ron",
            "(portrait: \"../x.png\")",
            (1, 12),
            "its own folder",
        ),
        (
            "bots/classic.ron",
            "(portrait: \"C:/x.png\")",
            (1, 12),
            "is absolute",
        ),
        (
            "bots/classic.ron",
            "(weights: \"mod.ron\")",
            (1, 11),
            "not a safetensors file",
        ),
        ("bots/classic.ron", &deep, (1, 41), "deeper than the limit"),
        (
            "bots/new.ron",
            "(name: \"x\", base: \"planer\")",
            (1, 13),
            "did you mean `planner`?",
        ),
        (
            "rules/classic.ron",
            "(rules: (banned: [Single]))",
            (1, 10),
            "never end",
        ),
        (
            "rules/classic.ron",
            "(rules: (open_hand: true,\nmultipliers: (open_hand: 11)))",
            (2, 15),
            "from 1 to 10",
        ),
        (
            "themes/felt.ron",
            "(fonts: (text: \"mod.ron\"))",
            (1, 16),
            "not a TrueType",
        ),
        (
            "themes/felt.ron",
            "(sounds: {Bomb: \"mod.ron\"})",
            (1, 17),
            "not a usable Ogg",
        ),
        (
            "themes/felt.ron",
            "(layout: (portrait_size: 5))",
            (1, 26),
            "from 60 to 110",
        ),
        (
            "languages/en.ron",
            "(words: {\"table.hnit\": \"x\"})",
            (1, 10),
            "did you mean `table.hint`?",
        ),
        (
            "languages/en.ron",
            "(words: {\"table.hint\": \"x\",\n\"table.hint\": \"y\"})",
            (2, 2),
            "given twice",
        ),
        (
            "bots/classic.ron",
            "(name: {\"en\": \"x\",\n\"en\": \"y\"})",
            (2, 2),
            "given twice",
        ),
        (
            "languages/ko.ron",
            "(name: \"한국어\", words: {})",
            (1, 15),
            "the font lacks 3",
        ),
        (
            "scenarios/x.ron",
            "(name: \"x\", setup: Deal(you: \"3\", right: \"4\", left: \"5\", first_bidder: Left))",
            (1, 13),
            "17 cards",
        ),
    ];
    for (path, text, place, cause) in cases {
        let faults = load(&mod_with(&[(path, text)])).faults;
        let [
            Fault {
                file,
                problem,
                place: Some(found),
                ..
            },
        ] = &faults[..]
        else {
            panic!("{text}: {faults:?}")
        };
        assert!(
            Path::new(file).ends_with(path) && problem.contains(cause),
            "{text}: {problem}"
        );
        assert_eq!((found.line, found.column), place, "{text}");
        assert!(
            faults[0]
                .to_string()
                .contains(&format!(":{}:{}", place.0, place.1)),
            "{}",
            faults[0]
        );
    }
}

#[test]
fn unread_files_get_warnings() {
    let files = [
        ("rules/a.ron.txt", ""),
        ("rules/old/a.ron", ""),
        ("bot/a.ron", ""),
    ];
    let faults = load(&mod_with(&files)).faults;
    assert_eq!(
        faults
            .iter()
            .filter(|fault| fault.is_warning && fault.problem.contains("not read"))
            .count(),
        3
    );
}

#[test]
fn files_past_the_limits_and_links_out_of_the_folder_are_refused() {
    let folder = mod_with(&[("bots/classic.ron", "(portrait: \"wide.png\")")]);
    image::GrayImage::new(9000, 1)
        .save(folder.path().join("wide.png"))
        .unwrap();
    write(&folder, "bots/planner.ron", vec![b' '; 2 << 20]);
    let problems = |folder: &TempDir| {
        load(folder)
            .faults
            .iter()
            .map(|fault| fault.problem.clone())
            .collect::<String>()
    };
    assert!(
        problems(&folder).contains("limit is 8192 a side")
            && problems(&folder).contains("limit is 1 MB")
    );
    #[cfg(unix)]
    {
        let outside = mod_with(&[]);
        std::os::unix::fs::symlink(
            outside.path().join("mod.ron"),
            folder.path().join("bots/link.ron"),
        )
        .unwrap();
        assert!(problems(&folder).contains("through a link"));
    }
}

#[test]
fn files_load_alike_however_windows_saved_them() {
    let text = "// 注释\r\n(\r\n  name: \"老王\",\r\n)\r\n";
    let utf16 = |to_bytes: fn(u16) -> [u8; 2], mark: &str| {
        format!("{mark}{text}")
            .encode_utf16()
            .flat_map(to_bytes)
            .collect::<Vec<u8>>()
    };
    let gbk = encoding_rs::GBK.encode(text).0.to_vec();
    for bytes in [
        format!("\u{feff}{text}").into_bytes(),
        utf16(u16::to_le_bytes, "\u{feff}"),
        utf16(u16::to_be_bytes, "\u{feff}"),
        gbk,
    ] {
        let folder = mod_with(&[]);
        write(&folder, "bots/老王.ron", bytes);
        let content = load(&folder);
        assert_eq!(
            content
                .bots
                .get("老王")
                .unwrap()
                .name
                .get(&content.words("en")),
            "老王"
        );
    }

    let folder = mod_with(&[]);
    write(&folder, "bots/老王.ron", utf16(u16::to_le_bytes, ""));
    let content = Library::default().load(&[folder.path().into()]);
    assert!(content.bots.get("老王").is_none());
    let faults = format!("{:?}", content.faults);
    assert!(faults.contains("UTF-16"), "{faults}");
}

#[test]
fn later_mods_win_and_the_last_good_version_stays_in_force() {
    let lower = mod_with(&[(
        "bots/planner.ron",
        "(boldness: 0.5, planner: (bomb: 7), portrait: \"face.png\")",
    )]);
    let upper = mod_with(&[("bots/planner.ron", "(planner: (play: 9))")]);
    image::GrayImage::new(2, 2)
        .save(lower.path().join("face.png"))
        .unwrap();
    let (mut library, layers) = (
        Library::default(),
        [&lower, &upper].map(|folder| folder.path().to_path_buf()),
    );
    for faults in [0, 2] {
        let content = library.load(&layers);
        let bot = content.bots.get("planner").unwrap();
        assert_eq!(
            (
                content.faults.len(),
                bot.boldness,
                bot.planner.bomb,
                bot.planner.play
            ),
            (faults, 0.5, 7, 9)
        );
        assert_eq!(bot.portrait.blob().unwrap().width(), 2.0);
        write(&lower, "face.png", "half saved");
        write(&upper, "bots/planner.ron", "(planner: (play: ");
    }
}

#[test]
fn a_value_with_braces_stays_text() {
    assert_eq!(
        crate::say!(
            Content::builtin().words("en"),
            "zjh.takes",
            chips = "{name}",
            name = "{chips}"
        ),
        "{chips} takes the pot of {name}"
    );
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn mutated_mod_files_never_panic(
        file: prop::sample::Index,
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..6usize, "[-0-9(){}\\[\\],:\"/*\\\\\n，é ]{0,3}|NaN|inf|99999999999"), 1..4),
    ) {
        let mut files = files_under(root().join("assets"));
        files.retain(|path| path.extension().is_some_and(|extension| extension == "ron") && fs::metadata(path).unwrap().len() < 5000);
        files.sort();
        let path = file.get(&files);
        let mut text: Vec<char> = fs::read_to_string(path).unwrap().chars().collect();
        for (at, removed, inserted) in edits {
            let at = at.index(text.len());
            text.splice(at..(at + removed).min(text.len()), inserted.chars());
        }
        let name = path.strip_prefix(root().join("assets/starter")).or(path.strip_prefix(root().join("assets"))).unwrap();
        let content = load(&mod_with(&[(name.to_str().unwrap(), &String::from_iter(text))]));
        prop_assert!(content.faults.iter().all(|fault| fault.to_string().contains(".ron")));
        prop_assert!(content.rules.iter().all(|(_, entry)| entry.rules.check().is_ok()));
    }
}

#[test]
fn the_starter_lists_all_that_is_built_in_and_checks_clean_without_any_one_folder() {
    let content = Content::builtin();
    for (file, ids) in [
        ("bots/mybot", content.bots.ids()),
        ("rules/myrules", content.rules.ids()),
        ("themes/mytheme", content.themes.ids()),
    ] {
        let text = String::from_utf8_lossy(
            support::builtin::file(&format!("starter/{file}.ron")).unwrap(),
        );
        assert!(ids.iter().all(|id| text.contains(id)), "{file}");
    }
    for gone in ["bots", "rules", "themes", "languages", "scenarios"] {
        let folder = tempfile::tempdir().unwrap();
        starter::write_starter(folder.path()).unwrap();
        fs::remove_dir_all(folder.path().join(gone)).unwrap();
        assert_only(&check(&folder), &[]);
    }
    let skin = tempfile::tempdir().unwrap();
    starter::write_skin(skin.path()).unwrap();
    assert_only(&check(&skin), &[]);
}

#[test]
fn an_edit_that_does_nothing_is_warned_of_and_an_error_gives_the_cure() {
    for (path, text, cure) in [
        (
            "rules/classic.ron",
            "(rules: (multipliers: (kitty_pair: 3)))",
            "house: (kitty_bonus: true)",
        ),
        (
            "rules/classic.ron",
            r#"(rules: (bidding: "CallAndRob"))"#,
            "drop the quotes, and write CallAndRob",
        ),
        (
            "rules/classic.ron",
            "(rules: (two_ends_chains: true))",
            "rules: (house: (two_ends_chains: …))",
        ),
        (
            "rules/classic.ron",
            "(bidding: CallAndRob)",
            "rules: (bidding: …)",
        ),
        (
            "themes/felt.ron",
            r##"(table: (centre: "#000"))"##,
            r#"image: """#,
        ),
    ] {
        assert_only(&check(&mod_with(&[(path, text)])), &[cure]);
    }
}
