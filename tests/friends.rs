//! `host`, `join` and `nearby` as separate processes, on loopback or in a network namespace of the test's own.

use rand::{RngExt, SeedableRng};
use serde_json::Value;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Output, Stdio};
use std::time::Duration;

const PROGRAM: &str = env!("CARGO_BIN_EXE_doudizhu");

struct Process {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Process {
    fn start(arguments: &str, folder: &Path) -> Process {
        let mut command = Command::new(PROGRAM);
        command
            .args(arguments.split(' '))
            .arg("--json")
            .arg("--data-dir")
            .arg(folder);
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        Process {
            output: BufReader::new(child.stdout.take().unwrap()),
            child,
        }
    }

    fn invitation(&mut self) -> String {
        let line = (&mut self.output).lines().next().unwrap().unwrap();
        serde_json::from_str::<Value>(&line).unwrap()["invite"]
            .as_str()
            .unwrap()
            .into()
    }

    fn result(&mut self) -> Value {
        let mut rest = String::new();
        self.output.read_to_string(&mut rest).unwrap();
        assert!(self.child.wait().unwrap().success());
        serde_json::from_str(&rest).unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

fn records(folder: &Path) -> usize {
    let files = folder.join("records").read_dir().into_iter().flatten();
    // A kill in the middle of a write leaves a temporary file.
    files
        .filter(|file| file.as_ref().unwrap().path().extension() == Some("ron".as_ref()))
        .count()
}

#[test]
fn three_processes_agree_on_200_rounds_though_each_is_killed_again_and_again() {
    const HOST: &str = "host --listen 127.0.0.1:0 --guests 2 --rounds 200 --bot classic";
    let folders = [(); 3].map(|()| tempfile::tempdir().unwrap());
    let mut host = Process::start(HOST, folders[0].path());
    let invitation = host.invitation();
    let join = |guest: usize| {
        Process::start(
            &format!("join {invitation} --bot classic"),
            folders[guest].path(),
        )
    };
    let mut processes = [host, join(1), join(2)];

    let (mut rng, mut kills) = (rand_chacha::ChaCha8Rng::seed_from_u64(1), [0; 3]);
    for round in (3..170).step_by(8) {
        while records(folders[1].path()) < round {
            assert!(
                processes
                    .iter_mut()
                    .all(|it| it.child.try_wait().unwrap().is_none())
            );
            std::thread::sleep(Duration::from_millis(2));
        }
        std::thread::sleep(Duration::from_micros(rng.random_range(0..20_000)));
        let victim = rng.random_range(0..3);
        processes[victim].child.kill().unwrap();
        processes[victim].child.wait().unwrap();
        kills[victim] += 1;
        processes[victim] = if victim == 0 {
            Process::start(HOST, folders[0].path())
        } else {
            join(victim)
        };
        if victim == 0 {
            assert_eq!(processes[0].invitation(), invitation);
        }
    }
    let results = processes.each_mut().map(Process::result);
    assert!(kills.iter().all(|&count| count >= 3), "{kills:?}");
    assert_eq!(results[0]["rounds"], 200);
    assert_eq!(results[0], results[1]);
    assert_eq!(results[0], results[2]);

    // A guest's own records add up to the same.
    assert_eq!(records(folders[1].path()), 200);
    let exported = Command::new(PROGRAM)
        .arg("export")
        .arg(folders[1].path().join("records"))
        .output()
        .unwrap();
    let rounds: Vec<Value> = exported
        .stdout
        .lines()
        .map(|line| serde_json::from_str(&line.unwrap()).unwrap())
        .collect();
    let totals = [0, 1, 2].map(|seat| {
        rounds
            .iter()
            .map(|round| round["points"][seat].as_i64().unwrap())
            .sum::<i64>()
    });
    assert_eq!(results[0]["totals"], serde_json::json!(totals));
}

#[test]
fn guests_who_share_a_data_folder_play_zha_jin_hua_in_seats_of_their_own() {
    let folder = tempfile::tempdir().unwrap();
    let mut host = Process::start(
        "host --listen 127.0.0.1:0 --guests 2 --rounds 10 --zjh 5",
        folder.path(),
    );
    let join = format!("join {} --bot bold", host.invitation());
    let mut guests = [(); 2].map(|()| Process::start(&join, folder.path()));
    let result = host.result();
    assert_eq!(result["totals"].as_array().unwrap().len(), 5);
    assert_eq!(
        guests.each_mut().map(Process::result),
        [result.clone(), result]
    );
}

fn join(invitation: &str, arguments: &str, folder: &Path) -> Output {
    let mut command = Command::new(PROGRAM);
    command
        .args(["join", invitation, "--lang", "en", "--data-dir"])
        .arg(folder);
    command.args(arguments.split(' ')).output().unwrap()
}

fn players_in(folder: &Path) -> Value {
    let exported = Command::new(PROGRAM)
        .arg("export")
        .arg(folder.join("records"))
        .output()
        .unwrap();
    let rounds = exported
        .stdout
        .lines()
        .map(|line| serde_json::from_str::<Value>(&line.unwrap()).unwrap());
    rounds.map(|round| round["players"].clone()).collect()
}

#[test]
fn guests_who_share_a_data_folder_keep_their_own_records() {
    let folder = tempfile::tempdir().unwrap();
    let mut host = Process::start(
        "host --listen 127.0.0.1:0 --guests 2 --rounds 3 --bot classic",
        folder.path(),
    );
    let invitation = host.invitation();
    let guest = |name: &str| {
        Process::start(
            &format!("join {invitation} --bot classic --name {name}"),
            folder.path(),
        )
    };
    ["Li", "Hua"]
        .map(guest)
        .iter_mut()
        .for_each(|guest| _ = guest.result());
    let players = players_in(folder.path());
    for seat in [0, 1] {
        let own = players
            .as_array()
            .unwrap()
            .iter()
            .filter(|players| players[seat] == "/you");
        assert_eq!(own.count(), 3);
    }
}

#[test]
fn a_bot_of_the_other_game_is_refused_and_a_failed_one_is_replaced_under_another_name() {
    let folder = tempfile::tempdir().unwrap();
    let hosting = "host --listen 127.0.0.1:0 --guests 1 --rounds 1 --engine mine=false --bot mine";
    let mut host = Process::start(hosting, folder.path());
    let invitation = host.invitation();
    let refused = join(&invitation, "--bot sharp", folder.path());
    assert_eq!(refused.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("`sharp` does not"));
    assert!(
        join(&invitation, "--bot classic", folder.path())
            .status
            .success()
    );
    assert_eq!(
        players_in(folder.path()),
        serde_json::json!([["/you", "planner", "planner"]])
    );
}

#[test]
fn a_guest_whose_records_cannot_be_written_says_so_and_fails() {
    let [hosts, guests] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut host = Process::start(
        "host --listen 127.0.0.1:0 --guests 1 --rounds 2 --zjh 3",
        hosts.path(),
    );
    std::fs::write(guests.path().join("hands"), "in the way").unwrap();
    let output = join(&host.invitation(), "--json", guests.path());
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("hands"));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs iproute2, and leave to make network namespaces"]
fn a_table_beside_a_virtual_adapter_is_found_and_joined_from_another_network_namespace() {
    const SCRIPT: &str = r#"
        set -e
        unshare --net sleep 60 & other=$!
        until [ "$(readlink /proc/$other/ns/net)" != "$(readlink /proc/self/ns/net)" ]; do sleep 0.05; done
        there="nsenter --target $other --net"
        ip link add vboxnet0 type veth peer name machine; ip address add 192.168.56.1/24 dev vboxnet0
        ip link set vboxnet0 up; ip link set machine up
        ip link add here type veth peer name there netns $other
        ip address add 192.168.77.1/24 dev here; ip link set here up; ip link set lo up
        $there ip address add 192.168.77.2/24 dev there; $there ip link set there up
        until ip link show here | grep -q 'state UP' && $there ip link show there | grep -q 'state UP'; do sleep 0.05; done
        ip route add default via 192.168.77.2
        "$0" host --guests 1 --rounds 1 --bot classic --json --data-dir . >host.json &
        until [ -s host.json ]; do sleep 0.05; done
        $there "$0" nearby --seconds 4
        $there "$0" join "$(cut -d'"' -f4 host.json)" --bot classic --json --data-dir .
    "#;
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new("unshare");
    command.args([
        "--map-root-user",
        "--net",
        "--pid",
        "--fork",
        "--mount-proc",
        "sh",
        "-c",
        SCRIPT,
        PROGRAM,
    ]);
    let output = command.current_dir(folder.path()).output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(
        printed.starts_with("192.168.77.1\tdoudizhu\n{\"rounds\":1,"),
        "{printed}{}",
        String::from_utf8_lossy(&output.stderr)
    );
}
