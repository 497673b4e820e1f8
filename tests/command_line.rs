//! The built program, as other programs use it.

use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

fn command(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_doudizhu"));
    command
        .args(arguments.split_whitespace())
        .args(["--lang", "en"])
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

/// The exit status, standard output and standard error.
fn run(arguments: &str, input: impl AsRef<[u8]>) -> (i32, String, String) {
    let mut child = command(arguments).spawn().unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_ref())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn answers(arguments: &str, input: impl AsRef<[u8]>) -> (i32, Vec<Value>) {
    let (status, output, _) = run(arguments, input);
    (
        status,
        output
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect(),
    )
}

#[test]
fn a_bad_query_is_named_and_the_rest_still_run() {
    let (status, lines) = answers("classify --json", "\u{feff}rb\r\n\r\n3m\r\n99923\r\n");
    assert_eq!(
        (status, lines.len(), &lines[0]["kind"], &lines[2]["kind"]),
        (1, 3, &json!("rocket"), &Value::Null)
    );
    assert!(
        lines[1]["error"].as_str().unwrap().contains("\"m\"") && lines[2]["reason"].is_string()
    );
    assert!(
        run("classify", "3".repeat(100_000))
            .1
            .contains("longer than the limit")
    );
}

#[test]
fn queries_have_their_documented_fields() {
    assert_eq!(
        answers("moves --json 3355BR / 44", "").1[0]["plays"],
        json!(["55", "BR"])
    );
    assert_eq!(
        answers("split --json --method fewest 3456778899TTJQKKA", "").1[0]["groups"]
            .as_array()
            .unwrap()
            .len(),
        3
    );
    assert_eq!(
        answers("split --json --trace 3344455", "").1[0]["trace"][2]["runs"][0],
        json!({"cards": "3344455", "taken": "334455", "given_back": "4"})
    );
    let solved = &answers("solve --json 32 / K", "").1[0];
    assert_eq!(
        (&solved["winner"], &solved["winning"]),
        (&json!("landlord"), &json!(["2"]))
    );
    assert!(
        run("solve --node-limit 2 3456JJQAA / 44788TJ", "")
            .1
            .contains("limit of 2 nodes")
    );
    assert_eq!(
        run("zjh --explain QQ2 10104", "").1,
        "QQ2 beats 10104. Pair on both sides: Q beats 10.\n"
    );
}

#[test]
fn the_engine_and_zjh_answer_each_line_before_the_next_arrives() {
    let request = r#"{"seat": 1, "hand": "3446789TTJQKKA22B", "kitty": "59R", "history": ["55"]}"#;
    let exchanges = [
        (
            "engine --bot classic",
            [("{", "error"), (request, r#""play":"22""#)],
        ),
        ("zjh", [("AA 234", "-2"), ("QQ3 QQ2", "1")]),
    ];
    for (arguments, exchange) in exchanges {
        let mut child = command(arguments).spawn().unwrap();
        let (mut input, mut output) = (
            child.stdin.take().unwrap(),
            BufReader::new(child.stdout.take().unwrap()).lines(),
        );
        for (line, expected) in exchange {
            writeln!(input, "{line}").unwrap();
            let answer = output.next().unwrap().unwrap();
            assert!(answer.contains(expected), "{answer}");
        }
        drop(input);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_seed_gives_the_same_match_on_any_number_of_threads() {
    for mode in ["", "--bidding"] {
        let [one, three] = [1, 3].map(|threads| {
            let mut result = answers(
                &format!(
                    "arena planner random --deals 150 --seed 7 --json --threads {threads} {mode}"
                ),
                "",
            )
            .1
            .remove(0);
            assert!(result["seconds"].take().is_number() && result["wp"].as_f64().unwrap() > 0.6);
            result
        });
        assert_eq!(one, three);
    }
}

#[test]
fn a_starter_mods_bot_plays_recorded_games_that_can_be_reviewed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().display();
    assert_eq!(
        (
            run(&format!("mod new {path}/mod"), "").0,
            run(&format!("mod check {path}/mod"), "").0
        ),
        (0, 0)
    );
    assert_eq!(
        run(&format!("arena mybot planner --deals 1 --mod {path}/mod --rules myrules --record {path}/games"), "").0,
        0
    );
    let review = &answers(&format!("review --json {path}/games/deal-000001-1.ron"), "").1[0];
    assert!(review["grades"][0]["made"]["action"] != "bid 1");
    assert!(review["grades"].as_array().unwrap().len() > 1 && review["points"].is_number());

    std::fs::write(folder.path().join("mod/bots/mybot.ron"), "(nmae: 1)").unwrap();
    let (status, report, _) = run(&format!("mod check {path}/mod"), "");
    assert!(
        status == 1 && report.contains("mybot.ron:1:2") && report.contains("(nmae: 1)"),
        "{report}"
    );
}

#[test]
fn checking_a_mod_tells_of_rules_that_the_strong_bots_cannot_play() {
    let (status, told, _) = run("mod check examples/family-rules", "");
    assert_eq!((status, told.matches("sit this game out").count()), (0, 1));
    assert!(told.starts_with("rules/family: "), "{told}");
}

#[test]
fn a_closed_pipe_ends_a_subcommand_quietly() {
    for arguments in [
        "moves",
        "classify",
        "split",
        "solve",
        "engine --bot classic",
        "zjh",
        "completions zsh",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut child = command(arguments).stdout(writer).spawn().unwrap();
        // One that reads no input may be gone already.
        child.stdin.take().unwrap().write_all(b"345 678\n").ok();
        let output = child.wait_with_output().unwrap();
        assert_eq!(
            (output.status.code(), output.stderr),
            (Some(0), Vec::new()),
            "{arguments}"
        );
    }
}

#[test]
fn an_error_with_nobody_to_read_it_is_still_status_1() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(
        command("engine --bot nobody")
            .stderr(writer)
            .status()
            .unwrap()
            .code(),
        Some(1)
    );
}

#[test]
fn every_subcommands_help_has_an_example() {
    let help = run("--help", "").1;
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let names: Vec<&str> = listed
        .filter_map(|line| line.split(' ').nth(2))
        .filter(|name| !["", "help"].contains(name))
        .collect();
    assert!(names.len() > 10, "{help}");
    for name in names {
        assert!(
            run(&format!("{name} --help"), "").1.contains("Example"),
            "{name}"
        );
    }
}

#[test]
fn each_game_is_offered_only_its_own_presets() {
    let offers = |command: &str| {
        let help = run(&format!("{command} --help"), "").1;
        ["no-shuffle", "special-235"].map(|preset| help.contains(preset))
    };
    assert_eq!(offers("zjh"), [false, true]);
    assert_eq!(offers("arena"), [true, false]);
    assert_eq!(offers("host"), [true, true]);
    for command in ["zjh --rules special-235", "--rules special-235 zjh"] {
        assert_eq!(run(command, "♠2♥3♦5 ♠K♥K♦K").1, "1\n");
    }
}

#[cfg(all(feature = "gui", target_os = "linux"))]
#[test]
fn with_no_display_the_game_says_so() {
    let (status, _, message) = run("", "");
    assert!(
        status == 1 && message.contains("no display") && !message.contains("panic"),
        "{message}"
    );
}

#[test]
fn a_second_arena_run_keeps_its_records_apart() {
    let folder = tempfile::tempdir().unwrap();
    let files_in = |name: &str| {
        let entries = std::fs::read_dir(folder.path().join(name)).unwrap();
        entries
            .filter(|it| it.as_ref().unwrap().path().is_file())
            .count()
    };
    let path = folder.path().display();
    let arena = |deals: u32| {
        run(
            &format!("arena planner classic --deals {deals} --record {path}"),
            "",
        )
    };
    assert_eq!(arena(3).2, "");
    assert!(arena(1).2.contains("run-2"));
    assert!(arena(2).2.contains("run-3"));
    assert_eq!(["", "run-2", "run-3"].map(files_in), [6, 2, 4]);
}

#[test]
fn cards_that_others_mean_otherwise_are_refused_and_traditional_words_are_read() {
    let doubtful = [
        "BJ 3d", "20 30", "rj", "(BWJ)", "3d", "d3", "10d 4", "3D 4 5", "D3 5",
    ];
    let (_, lines) = answers("classify --json", doubtful.join("\n"));
    assert_eq!(lines.len(), doubtful.len());
    assert!(
        lines
            .iter()
            .all(|line| line["error"].as_str().unwrap().contains("could be")),
        "{lines:?}"
    );
    for (typed, cards) in [
        ("JB", "JB"),
        ("BJ3", "3JB"),
        ("3D", "3R"),
        ("33 XD", "33BR"),
        ("[3, 20, 30]", "3BR"),
        ("20", "T2"),
        ("對9", "99"),
        ("三張4", "444"),
        ("雙王", "BR"),
        ("雙鬼", "BR"),
        ("333帶4", "3334"),
        ("兩個大鬼", ""),
    ] {
        let (_, lines) = answers("classify --json", typed);
        assert_eq!(
            lines[0]["cards"].as_str().unwrap_or_default(),
            cards,
            "{typed}"
        );
    }
}

#[test]
fn cards_that_are_not_in_the_deck_are_refused() {
    for query in [
        "classify 34567",
        "moves 34567",
        "moves 56789 / 3",
        "split 34567",
        "solve 345 / 6",
    ] {
        let (status, output, _) = run(&format!("{query} --rules two-player"), "");
        assert!(
            status == 1 && output.contains("has no 3"),
            "{query}: {output}"
        );
    }
}

#[test]
fn a_request_has_its_way_or_is_refused_and_null_is_no_value() {
    let ask = |bot: &str, more: Value| {
        let mut request =
            json!({"seat": 1, "hand": "3446789TTJQKKA22R", "kitty": "59B", "history": ["5"]});
        request
            .as_object_mut()
            .unwrap()
            .extend(more.as_object().unwrap().clone());
        answers(&format!("engine --bot {bot}"), request.to_string())
            .1
            .remove(0)
    };
    for bot in ["classic", "planner", "expert"] {
        assert_eq!(ask(bot, json!({"legal": ["R"]}))["play"], "R");
        assert_eq!(ask(bot, json!({"legal": [[], "3"]}))["play"], "pass");
        let nulls = [
            "ask", "said", "wild", "legal", "rules", "seed", "open", "start", "beat", "left",
        ];
        assert_eq!(
            ask(
                bot,
                nulls
                    .into_iter()
                    .map(|field| (field, Value::Null))
                    .collect()
            ),
            ask(bot, json!({}))
        );
    }
    let stake =
        json!({"ask": "stake", "seat": null, "kitty": null, "history": null, "rules": "casual"});
    assert!(["call", "pass"].contains(&ask("planner", stake.clone())["play"].as_str().unwrap()));
    for (field, value) in [
        ("legal", json!(["3"])),
        ("legal", json!([])),
        ("legal", json!("R")),
        ("rules", json!("causal")),
        ("rules", json!(3)),
        ("seed", json!("7")),
        ("seed", json!(-1)),
        ("beat", json!("6")),
        ("by", json!(2)),
        ("left", json!([20, 17, 17])),
    ] {
        let answer = ask("planner", json!({field: value}));
        assert!(
            answer["error"]
                .as_str()
                .unwrap()
                .contains(&format!("`{field}`")),
            "{answer}"
        );
    }
}

#[test]
fn zjh_reads_the_encodings_that_classify_does() {
    let lines = "ＡＡＡ\u{3000}ＫＫＫ\r\n234 QQ2\r\n♠2♠7♠J ♥9♦9♣K\r\n".repeat(500);
    let utf_16 =
        |text: &str| -> Vec<u8> { text.encode_utf16().flat_map(u16::to_le_bytes).collect() };
    for bytes in [
        encoding_rs::GB18030.encode(&lines).0.into(),
        utf_16(&format!("\u{feff}{lines}")),
    ] {
        assert_eq!(run("zjh", bytes).1, "1\n1\n-1\n".repeat(500));
    }
    for command in ["zjh", "classify"] {
        let (status, output, errors) = run(command, utf_16("234 345\n"));
        assert!(
            status == 1 && (output + &errors).contains("byte-order mark"),
            "{command}"
        );
    }
}

#[test]
fn zjh_refuses_a_faulty_mod() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("mod.ron"), "(").unwrap();
    let output = command("zjh")
        .arg("--mod")
        .arg(folder.path())
        .output()
        .unwrap();
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("mod.ron"));
}

#[test]
fn an_escape_character_never_reaches_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let write = |path: &str, text: &str| {
        support::disk::write_atomically(&folder.path().join(path), text.as_bytes())
    };
    write("mod.ron", r#"(version: 1, name: "x")"#).unwrap();
    write(
        "languages/en.ron",
        r#"(words: {"kind.rocket": "\u{1b}[2J\u{9b}", "play.rocket": "\u{1b}[2J"})"#,
    )
    .unwrap();
    #[cfg(unix)]
    write("\u{1b}[2J.png", "").unwrap();
    let folder = folder.path().display();
    for (arguments, input) in [
        ("classify 3\u{1b}[2J".into(), ""),
        ("classify".into(), "3\u{1b}[2J"),
        ("classify 3 --rules \u{1b}[2J".into(), ""),
        ("arena a b --deals \u{9b}2J".into(), ""),
        ("review \u{1b}[2J".into(), ""),
        (format!("mod check {folder}"), ""),
        (format!("moves BR --mod {folder}"), ""),
    ] {
        let (_, output, errors) = run(&arguments, input);
        let printed = output + &errors;
        assert!(
            !printed.is_empty() && !printed.contains(['\u{1b}', '\u{9b}']),
            "{arguments:?}: {printed:?}"
        );
    }
}

#[test]
fn training_does_not_replace_a_network_that_is_not_its_own() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(lab::train::LATEST), "mine").unwrap();
    let (status, _, errors) = run(
        &format!("train --games 1000 --out {}", folder.path().display()),
        "",
    );
    assert!(status == 1 && errors.contains("would replace"), "{errors}");
}
