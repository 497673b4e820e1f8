//! The real window under Xvfb, played with real clicks. Needs `xvfb` and `xdotool`; `scripts/test` runs it.

#![cfg(all(feature = "dev", target_os = "linux"))]

use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread::sleep};

/// Only so that a hang ends; nothing is timed.
const PATIENCE: Duration = Duration::from_secs(180);

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

struct Desktop {
    game: Option<Running>,
    _server: Running,
    display: String,
    folder: tempfile::TempDir,
    variables: Vec<(&'static str, &'static str)>,
}

impl Desktop {
    fn new() -> Desktop {
        let arguments = "-displayfd 1 -screen 0 1400x900x24 -nolisten tcp -noreset".split(' ');
        let mut server = Running(
            Command::new("Xvfb")
                .args(arguments)
                .stdout(Stdio::piped())
                .spawn()
                .expect("Xvfb is installed"),
        );
        let number = BufReader::new(server.0.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap();
        let folder = tempfile::tempdir().unwrap();
        fs::write(
            folder.path().join("settings.ron"),
            "(version: 1, guide_offered: true, animation_speed: 1000)",
        )
        .unwrap();
        Desktop {
            game: None,
            _server: server,
            display: format!(":{number}"),
            folder,
            variables: Vec::new(),
        }
    }

    fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_doudizhu"));
        command
            .args(["--seed", "5", "--lang", "en", "--data-dir"])
            .arg(self.folder.path());
        command
            .env("DISPLAY", &self.display)
            .envs(self.variables.clone())
            .env_remove("WAYLAND_DISPLAY")
            .env("DOUDIZHU_PROBE", self.folder.path().join("probe.json"));
        command
    }

    /// Kills any game that is running, without warning.
    fn launch(&mut self, arguments: &[&str]) {
        self.game = None;
        fs::remove_file(self.folder.path().join("probe.json")).ok();
        self.game = Some(Running(
            self.command()
                .args(arguments)
                .stderr(Stdio::piped())
                .spawn()
                .unwrap(),
        ));
        self.rest_after(0);
        self.xdotool("search --class doudizhu windowfocus");
    }

    fn manage_windows(&self) -> Running {
        let mut manager = Command::new("openbox");
        manager.env("DISPLAY", &self.display).stderr(Stdio::null());
        let manager = Running(manager.spawn().expect("openbox is installed"));
        while self.ask("get_num_desktops").is_empty() {
            sleep(Duration::from_millis(20));
        }
        manager
    }

    fn ask(&self, arguments: &str) -> String {
        let mut xdotool = Command::new("xdotool");
        xdotool
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display);
        String::from_utf8(xdotool.output().unwrap().stdout).unwrap()
    }

    /// Left, top, width and height.
    fn geometry(&self) -> Vec<i32> {
        let lines = self.ask("search --class doudizhu getwindowgeometry --shell");
        let number = |line: &str| line.split_once('=').unwrap().1.parse().unwrap();
        lines.lines().skip(1).take(4).map(number).collect()
    }

    fn exit_code(&mut self) -> Option<i32> {
        let started = Instant::now();
        loop {
            if let Some(status) = self.game.as_mut().unwrap().0.try_wait().unwrap() {
                return status.code();
            }
            assert!(started.elapsed() < PATIENCE, "the game did not end");
            sleep(Duration::from_millis(20));
        }
    }

    fn interrupt(&mut self) -> Option<i32> {
        let id = self.game.as_ref().unwrap().0.id().to_string();
        Command::new("bash")
            .args(["-c", "kill -INT $0", &id])
            .status()
            .unwrap();
        self.exit_code()
    }

    fn log(&self) -> String {
        fs::read_to_string(self.folder.path().join("log.txt")).unwrap_or_default()
    }

    fn xdotool(&self, arguments: &str) {
        assert!(
            Command::new("xdotool")
                .args(arguments.split(' '))
                .env("DISPLAY", &self.display)
                .status()
                .unwrap()
                .success()
        );
    }

    fn screen(&self) -> Value {
        serde_json::from_slice(&fs::read(self.folder.path().join("probe.json")).unwrap_or_default())
            .unwrap_or_default()
    }

    /// Waits until the game has dealt with this many presses, and has come to rest.
    fn rest_after(&self, presses: u64) {
        let started = Instant::now();
        while !(self.screen()["presses"]
            .as_u64()
            .is_some_and(|seen| seen >= presses)
            && self.screen()["busy"] == false)
        {
            assert!(
                started.elapsed() < PATIENCE,
                "the game did not come to rest: {}",
                self.screen()
            );
            sleep(Duration::from_millis(20));
        }
    }

    fn until(&self, what: &str, is_there: impl Fn(&Value) -> bool) -> Value {
        let started = Instant::now();
        loop {
            let screen = self.screen();
            if is_there(&screen) {
                return screen;
            }
            assert!(started.elapsed() < PATIENCE, "never saw {what}: {screen}");
            sleep(Duration::from_millis(10));
        }
    }

    /// Waits for a few more frames, or for the game to sleep after at least one, without letting animations end.
    fn frames_after(&self, before: &Value, frames: u64) {
        let (started, first) = (Instant::now(), before["frames"].as_u64().unwrap());
        loop {
            let screen = self.screen();
            let drawn = screen["frames"].as_u64().unwrap() - first;
            // An event may change nothing, such as a resize to the same size.
            if drawn >= frames
                || screen["busy"] == false && started.elapsed() > Duration::from_millis(300)
            {
                return;
            }
            assert!(
                started.elapsed() < PATIENCE,
                "the game stopped drawing: {screen}"
            );
            sleep(Duration::from_millis(10));
        }
    }

    fn input(&self, arguments: &str, presses: u64) {
        let before = self.screen()["presses"].as_u64().unwrap();
        self.xdotool(arguments);
        self.rest_after(before + presses);
    }

    fn enabled(&self, id: &str) -> bool {
        self.screen()["controls"][id]["enabled"] == true
    }

    fn shows(&self, wanted: &str) -> bool {
        self.screen()["text"]
            .as_array()
            .unwrap()
            .iter()
            .any(|text| text.as_str().unwrap().contains(wanted))
    }

    /// With no pause between the move and the click.
    fn click(&self, ids: &str) {
        for id in ids.split(' ') {
            assert!(self.enabled(id), "cannot click {id}: {}", self.screen());
            let control = &self.screen()["controls"][id];
            self.input(
                &format!("mousemove {} {} click 1", control["x"], control["y"]),
                1,
            );
        }
    }

    fn click_first_of(&self, ids: &[&str]) {
        self.click(
            ids.iter()
                .find(|id| self.enabled(id))
                .unwrap_or_else(|| panic!("none of {ids:?}: {}", self.screen())),
        );
    }

    fn play_to_the_result(&self) {
        while self.enabled("table.coach") {
            self.click("table.coach");
            self.click_first_of(&["table.play", "action.pass"]);
        }
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_round_is_played_killed_continued_and_reviewed() {
    let mut desktop = Desktop::new();
    desktop.launch(&[]);
    desktop.click("title.play setup.start answer-3");
    let card = desktop.screen()["controls"]
        .as_object()
        .unwrap()
        .keys()
        .rfind(|id| id.starts_with("card-"))
        .unwrap()
        .clone();
    desktop.click(&card);
    assert!(desktop.shows("Single 3"));
    desktop.click("table.play overlay confirm.yes");
    assert!(desktop.shows("Straight") && !desktop.enabled(&card));
    desktop.click("to-lab-Right");
    assert!(desktop.shows("Split Lab"));

    desktop.launch(&[]);
    desktop.click("title.continue");
    assert!(desktop.shows("played: ") && !desktop.enabled(&card));
    desktop.play_to_the_result();
    assert!(desktop.shows("The landlord wins") && desktop.enabled("result.next-round"));
    desktop.click("result.review");
    assert!(desktop.shows("Your deal was better than"));
    desktop.click("step-2");
    assert!(desktop.shows("You chose: Single 3"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_lab_a_puzzle_and_a_hand_of_zha_jin_hua_are_played() {
    let mut desktop = Desktop::new();
    desktop.launch(&["lab", "3456778899TTJQKKA"]);
    desktop.click("lab/next lab/next lab/next lab/next");
    assert!(desktop.shows("Took Pair chain 7–10"));
    desktop.click("lab.compare lab.save-picture");
    assert!(desktop.shows("plays: 9") && desktop.shows("plays: 3"));
    let picture = fs::read_dir(desktop.folder.path().join("pictures"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    assert_eq!(image::image_dimensions(picture).unwrap(), (1280, 720));
    desktop.click("hand");
    desktop.input("key m", 1);
    assert!(desktop.shows("\"m\" (character 18)"));

    desktop.click("back title.puzzles puzzle.more puzzle.easy");
    desktop.play_to_the_result();
    assert!(desktop.shows("Solved!"));

    desktop.click("puzzle.back-to-list back title.zjh setup.start zjh.look");
    while !desktop.enabled("zjh.next-hand") {
        desktop.click_first_of(&["rival-1", "rival-2", "rival-3", "zjh.compare", "zjh.call"]);
    }
    assert!(desktop.shows("the pot of"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_short_monkey_run_leaves_the_window_working() {
    let (mut desktop, mut rng) = (Desktop::new(), ChaCha8Rng::seed_from_u64(1));
    desktop.launch(&[]);
    desktop.click("title.play setup.start");
    for _ in 0..200 {
        let screen = desktop.screen();
        // The clipboard is left alone, and Space is left out as it could press Quit.
        let is_safe = |id: &str| {
            !["quit", "copy", "paste"]
                .iter()
                .any(|word| id.contains(word))
        };
        let controls: Vec<_> = screen["controls"]
            .as_object()
            .unwrap()
            .iter()
            .filter(|it| is_safe(it.0))
            .collect();
        let [from, to] = [(); 2]
            .map(|()| controls.choose(&mut rng).unwrap().1)
            .map(|it| format!("{} {}", it["x"], it["y"]));
        let key = [
            "Escape", "Tab", "Left", "Up", "h", "p", "g", "o", "u", "3", "k",
        ]
        .choose(&mut rng)
        .unwrap();
        let event = match rng.random_range(0..20) {
            0 => format!(
                "search --class doudizhu windowsize {} {}",
                rng.random_range(640..1280),
                rng.random_range(360..720)
            ),
            1..4 => format!("mousemove {from} mousedown 1 mousemove {to} mouseup 1"),
            4..10 => format!("key {key}"),
            _ => format!("mousemove {from} click 1"),
        };
        desktop.xdotool(&event);
        desktop.frames_after(&screen, 3);
    }
    for _ in 0..8 {
        let screen = desktop.screen();
        match screen["controls"].get("pause.main-menu") {
            Some(menu) => {
                desktop.xdotool(&format!("mousemove {} {} click 1", menu["x"], menu["y"]))
            }
            None => desktop.xdotool("key Escape"),
        }
        desktop.frames_after(&screen, 8);
    }
    assert!(desktop.enabled("title.quit"), "{}", desktop.screen());
    desktop.click("title.settings");
    assert!(desktop.enabled("common.done"));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_missing_adapter_or_a_dead_display_gets_a_plain_message() {
    let desktop = Desktop::new();
    for (name, value, expected) in [
        ("WGPU_BACKEND", "metal", "no graphics adapter"),
        ("DISPLAY", "unix/:4999", "no display"),
    ] {
        let output = desktop.command().env(name, value).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(1)
                && message.contains(expected)
                && !message.contains("panicked"),
            "{message}"
        );
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and openbox"]
fn a_minimised_window_draws_nothing_while_the_bots_play_on() {
    let mut desktop = Desktop::new();
    let _manager = desktop.manage_windows();
    desktop.launch(&[]);
    desktop.input("key Return", 1);
    let watch = &desktop.screen()["controls"]["setup.watch"];
    desktop.xdotool(&format!(
        "search --class doudizhu mousemove --window %1 {} {} click 1",
        watch["x"], watch["y"]
    ));
    desktop.until("the table", |screen| screen["controls"]["hold"].is_object());

    desktop.xdotool("search --class doudizhu windowminimize");
    let hidden = desktop.until("a frame that is not drawn", |screen| {
        screen["drawn"] != screen["frames"]
    });
    let later = desktop.until("a result", |screen| {
        screen["controls"]["result.next-round"].is_object()
    });
    assert_eq!(later["drawn"], hidden["drawn"]);
    desktop.xdotool("search --class doudizhu windowactivate");
    desktop.until("drawing again", |screen| screen["drawn"] != hidden["drawn"]);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_lost_device_keeps_the_game_and_tries_opengl_and_then_explains() {
    let mut desktop = Desktop::new();
    desktop.launch(&[]);
    assert_eq!(desktop.log(), "");
    desktop.click("title.play setup.start answer-3");
    desktop.xdotool("key F7");
    desktop.until("the notice", |screen| {
        screen["text"].to_string().contains("started itself again")
    });
    assert!(
        desktop.log().contains("drawing with vulkan failed"),
        "{}",
        desktop.log()
    );

    desktop.variables = vec![("DOUDIZHU_FAILED_BACKENDS", "vulkan")];
    desktop.launch(&[]);
    desktop.click("title.continue table.coach table.play");
    desktop.play_to_the_result();
    assert!(desktop.enabled("result.next-round"));

    let mut command = desktop.command();
    let output = command
        .env("DOUDIZHU_FAILED_BACKENDS", "vulkan gl")
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(desktop.log().contains("keeps failing (tried: vulkan gl)"));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_panic_on_any_thread_ends_the_game_with_a_log() {
    for key in ["F8", "F9"] {
        let mut desktop = Desktop::new();
        desktop.launch(&[]);
        desktop.xdotool(&format!("key {key}"));
        assert_eq!(desktop.exit_code(), Some(1));
        assert!(desktop.log().contains("probe.rs"));
        assert!(desktop.log().contains("had to close"));
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and openbox"]
fn the_window_fits_a_scaled_screen_and_comes_back_where_ctrl_c_left_it() {
    let mut desktop = Desktop::new();
    let _manager = desktop.manage_windows();
    desktop.variables = vec![("WINIT_X11_SCALE_FACTOR", "2")];
    desktop.launch(&[]);
    assert!(desktop.geometry()[2] <= 1400);
    assert!(desktop.geometry()[3] <= 900);

    desktop.variables.clear();
    desktop.launch(&[]);
    desktop.xdotool("search --class doudizhu windowsize --sync 900 500 windowmove --sync 200 150");
    desktop.until("the smaller layout", |screen| {
        screen["controls"]["title.quit"]["y"].as_i64() < Some(500)
    });
    desktop.rest_after(0);
    let left_at = desktop.geometry();
    assert_eq!(desktop.interrupt(), Some(130));
    desktop.launch(&[]);
    assert_eq!(desktop.geometry(), left_at);
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick, zbar and a network namespace"]
fn the_qr_code_in_a_picture_of_the_lobby_opens_the_page() {
    const NAME: &str = "the_qr_code_in_a_picture_of_the_lobby_opens_the_page";
    // The window listens on every address, so the test runs again where there is only loopback.
    if std::env::var_os("IN_NAMESPACE").is_none() {
        let mut again = Command::new("unshare");
        again
            .args([
                "-rn",
                "sh",
                "-c",
                r#"ip link set lo up && exec "$0" --ignored "$1""#,
            ])
            .arg(std::env::current_exe().unwrap())
            .arg(NAME);
        return assert!(again.env("IN_NAMESPACE", "1").status().unwrap().success());
    }
    let mut desktop = Desktop::new();
    desktop.launch(&[]);
    desktop.click("friends.title friends.host");
    desktop.until("the lobby", |screen| {
        screen["controls"].get("phones.serve").is_some()
    });
    desktop.click("phones.serve");
    let picture = desktop.folder.path().join("lobby.png");
    let decoded = || {
        let mut camera = Command::new("import");
        camera
            .args(["-window", "root"])
            .arg(&picture)
            .env("DISPLAY", &desktop.display)
            .status()
            .unwrap();
        let read = Command::new("zbarimg")
            .args(["--raw", "--quiet"])
            .arg(&picture)
            .output()
            .unwrap();
        read.status
            .success()
            .then(|| String::from_utf8(read.stdout).unwrap())
    };
    let link = (0..20).find_map(|_| decoded()).expect("a QR code");
    let mut phone = net::web::PhoneClient::join(link.trim(), [1; 32], "Granny", false).unwrap();
    assert_eq!(phone.receive().unwrap()["type"], "view");
    desktop.until("the guest", |screen| screen.to_string().contains("Granny"));
}
