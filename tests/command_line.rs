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
    assert!(lines[1]["error"].as_str().unwrap().contains("“m”") && lines[2]["reason"].is_string());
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
