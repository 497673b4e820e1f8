use super::*;

#[test]
fn one_pass_finds_every_fault_of_a_file_each_in_its_place() {
    let text = "(\n  nmae: \"王\",\n  boldness: 7\n  level: Expret,\n  planner: (danger: 300, bomb: -4),\n  portrait: \"no.png\"，\n  title: 5,\n)";
    let faults = load(&mod_with(&[("bots/new.ron", text)])).faults;
    assert_only(
        &faults,
        &[
            "did you mean `name`",
            "from -1 to 1",
            "comma",
            "did you mean `Expert`",
            "from 0 to 20",
            "from 0 to 10000",
            "no such file",
            "full-width",
            "expected a \"string\"",
        ],
    );
    let lines: Vec<usize> = faults
        .iter()
        .map(|fault| fault.place.as_ref().unwrap().line)
        .collect();
    assert_eq!(lines, [2, 3, 4, 4, 5, 5, 6, 6, 7]);
    assert_eq!(
        faults[5].place.as_ref().unwrap().text,
        text.lines().nth(4).unwrap()
    );
}

#[test]
fn a_number_too_large_for_its_type_still_gives_the_fields_range() {
    for (field, range) in [
        ("bomb: 300", "from 1 to 10"),
        ("bomb: -1", "from 1 to 10"),
        ("cap: 99999999999", "from 0 to 4294967295"),
    ] {
        let text = format!("(rules: (multipliers: ({field})))");
        assert_only(
            &load(&mod_with(&[("rules/classic.ron", &text)])).faults,
            &[range],
        );
    }
}

#[test]
fn no_fault_follows_from_another() {
    let files = [
        ("rules/a.ron", "(name: \"a\", rules: (wilds: ture))"),
        ("rules/b.ron", "(name: \"b\", base: \"a\")"),
        (
            "scenarios/s.ron",
            r#"(name: "s", rules: "b", setup: Position(landlord: "K", down: "4", turn: Down, you: Down, wild: "7"))"#,
        ),
        (
            "scenarios/t.ron",
            r#"(name: "t", setup: Position(landlrod: "K", down: "4", turn: Down, you: Down))"#,
        ),
        ("themes/felt.ron", "(table: (centre: \"#123\""),
    ];
    let content = load(&mod_with(&files));
    assert_only(
        &content.faults,
        &["`true` or `false`", "brackets", "did you mean `landlord`"],
    );
    assert!(content.rules.get("b").is_none());
}

#[test]
fn slips_in_paths_and_folders_are_recognised() {
    let cases = [
        (r"art/face.png", "did you mean `art/Face.JPG`"),
        (r"art\face.jpg", "write `/`"),
        (r"art\back.jpg", "write `/`"),
        (r"art\table.jpg", "write `/`"),
    ];
    for (path, cause) in cases {
        let folder = mod_with(&[
            ("art/Face.JPG", ""),
            ("bots/expert.ron", &format!("(portrait: \"{path}\")")),
        ]);
        assert_only(&load(&folder).faults, &[cause]);
    }
    for (path, cause) in [
        ("mod.ron.txt", "rename it to mod.ron"),
        ("inner/mod.ron", "one folder too deep, in `inner`"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        write(&folder, path, "");
        assert_only(&load(&folder).faults, &[cause]);
    }
}

#[test]
fn faults_come_in_the_users_language() {
    let scenario =
        r#"(name: "s", setup: Position(landlord: "KKKK", down: "K", turn: Down, you: Down))"#;
    let content = load(&mod_with(&[
        ("bots/expert.ron", "(boldnes: 1, rollouts: 999999)"),
        ("themes/felt.ron", "(table: (edge: \"red\"))"),
        ("scenarios/s.ron", scenario),
    ]));
    assert_eq!(content.faults.len(), 4);
    for fault in &content.faults {
        let said = content.words("zh").problem(&fault.cause);
        let outside_quotes: String = said.split('`').step_by(2).collect();
        assert!(
            !said.is_ascii() && !outside_quotes.contains(" the ") && !said.contains("expected"),
            "{said}"
        );
    }
}

#[test]
fn the_check_advises_on_what_loading_lets_pass() {
    let lost = r#"(name: "s", perfect_defence: true, setup: Position(landlord: "2", down: "34", turn: Down, you: Down))"#;
    let greedy = r#"(name: "t", goal: Points(9), setup: Position(landlord: "3333A", down: "45", turn: Landlord, you: Landlord))"#;
    let folder = mod_with(&[
        (
            "bots/expert.ron",
            r#"(stages: [], portrait: "art\\me.png")"#,
        ),
        ("scenarios/s.ron", lost),
        ("scenarios/t.ron", greedy),
        ("art/spare.png", ""),
        ("README.md", ""),
    ]);
    write(
        &folder,
        "art/me.png",
        support::builtin::file("images/coin.png").unwrap(),
    );
    assert_eq!(load(&folder).faults, []);
    assert_only(
        &check(&folder),
        &[
            "write `/`",
            "does not use `stages`",
            "defence wins",
            "at most 4",
            "nothing uses",
        ],
    );
}

#[cfg(target_os = "linux")]
#[test]
fn the_check_warns_of_what_other_systems_cannot_hold() {
    let folder = mod_with(&[
        ("A.txt", ""),
        ("a.txt", ""),
        ("what?.txt", ""),
        ("x/con.txt", ""),
    ]);
    assert_only(
        &check(&folder),
        &["only in letter case", "Windows cannot", "Windows cannot"],
    );
}

#[test]
fn a_pack_is_in_the_order_of_its_numbers() {
    let puzzle = |number: u32| {
        format!(
            r#"(name: "x", pack: "P", number: {number}, setup: Position(landlord: "3", down: "4", turn: Down, you: Down))"#
        )
    };
    let content = load(&mod_with(&[
        ("scenarios/a.ron", &puzzle(10)),
        ("scenarios/b.ron", &puzzle(9)),
    ]));
    let words = content.words("en");
    assert_eq!(content.packs(&words)[0], ("P", vec!["b", "a"]));
    assert_eq!(
        [
            content.next_in_pack("b", &words),
            content.next_in_pack("a", &words)
        ],
        [Some("a"), None]
    );
}
