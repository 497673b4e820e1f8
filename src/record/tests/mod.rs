mod formats;
mod progress;

use super::*;
use bots::{Bot, Level};
use proptest::prelude::*;
use rand::RngExt;
use rules::testing::*;
use rules::*;
use session::{Identity, Player, Standing};
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::{fs, path::Path, time::Duration};
use support::cancel::Cancel;
use support::text::{Document, Fault, to_ron};

fn finished(rules: Rules, seed: u64) -> Round {
    let (mut round, rng) = (fresh_round(rules, seed), &mut seeded_rng(seed, 1));
    while round.turn().is_some() {
        Bot::new(Level::Random).act(&mut round, rng, &Cancel::NEVER);
    }
    round
}

fn save_of(round: &Round, number: u64) -> Save {
    let players = [
        Player::you(),
        Player::bot("a \"bot\"\n"),
        Player::bot("机器人"),
    ];
    let players = players[..round.rules().seats()].to_vec();
    let standing = Standing {
        totals: vec![0; players.len()],
        series: DealSeries::default(),
        sheet: Default::default(),
    };
    Save::new(
        "classic".into(),
        standing,
        Record::new(round, players, number),
    )
}

/// As the table does after each action.
fn keep(store: &mut Store, save: Save) {
    store.save_game(&AnySave::Doudizhu(Box::new(save.clone())));
    if save.round.replayed().unwrap().outcome().is_some() {
        store.archive(&save.round);
    }
}

fn parse(text: &str) -> Result<(Record, Round), Fault> {
    Record::from_document(&Document::new("record.ron".into(), text.as_bytes())?)
}

#[test]
fn a_file_with_the_wrong_number_of_seats_is_refused() {
    let good = save_of(&fresh_round(Rules::default(), 1), 1);
    type Change = fn(&mut Save);
    let changes: [(&str, Change); 4] = [
        ("3 scores", |save| _ = save.totals.pop()),
        ("3 players", |save| _ = save.round.players.pop()),
        ("no seat 3", |save| save.series.first_bidder = Seat::new(3)),
        ("action 1", |save| save.round.actions.push("7: pass".into())),
    ];
    for (expected, change) in changes {
        let mut save = good.clone();
        change(&mut save);
        let document = Document::new("save.ron".into(), to_ron(&save).as_bytes()).unwrap();
        let problem = Save::from_document(&document).unwrap_err().problem;
        assert!(problem.contains(expected), "{problem}");
    }
}

#[test]
fn a_second_copy_takes_over_once_alone_and_keeps_the_first_ones_game() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = Store::open(folder.path());
    let mut second = Store::open(folder.path());
    keep(&mut first, save_of(&fresh_round(Rules::default(), 1), 1));
    keep(&mut second, save_of(&fresh_round(Rules::default(), 2), 2));
    assert_eq!(second.flush(), Err(Unsaved::SecondCopy));

    drop(first);
    // A test that starts a process at this moment holds a copy of the lock for an instant.
    while second.flush().is_err() {
        std::thread::yield_now();
    }
    let dealt_at = |path: &Path| {
        Store::reader(folder.path())
            .read::<Save>(path)
            .unwrap()
            .0
            .round
            .dealt_at
    };
    let kept = folder.path().join("doudizhu.replaced-1");
    assert_eq!(dealt_at(&folder.path().join("doudizhu.ron")), 2);
    assert_eq!(dealt_at(&kept), 1);
    assert_eq!(
        second.troubles.last(),
        Some(&Trouble::TookOver {
            kept_as: vec![kept]
        })
    );
}

#[test]
fn a_tampered_record_is_refused_at_the_illegal_action() {
    let mut record = save_of(&finished(Rules::default(), 1), 0).round;
    let index = record
        .actions
        .iter()
        .position(|action| action.contains(" = "))
        .unwrap();
    record.actions.swap(index, index + 1);
    let fault = parse(&to_ron(&record)).unwrap_err();
    assert_eq!(
        fault.problem,
        format!("action {} is illegal: it is another seat's turn", index + 1)
    );
    assert!(fault.place.unwrap().text.contains(&record.actions[index]));
}

#[test]
fn a_damaged_file_is_set_aside_and_the_others_still_load() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = Store::open(folder.path());
    for number in [1, 2] {
        keep(
            &mut store,
            save_of(&finished(Rules::default(), number), number),
        );
    }
    let path = store.record_paths().remove(0);
    for (attempt, damage) in [(1, "(version: 1, de"), (2, "\0\0")] {
        fs::write(&path, damage).unwrap();
        let loaded: Vec<_> = store
            .record_paths()
            .iter()
            .filter_map(|path| store.read::<Record>(path))
            .collect();
        assert_eq!(loaded.len(), 1);
        assert!(matches!(
            store.troubles.pop(),
            Some(Trouble::Damaged { .. })
        ));
        assert_eq!(
            fs::read_to_string(path.with_extension(format!("damaged-{attempt}"))).unwrap(),
            damage
        );
    }
}

#[test]
fn a_newer_file_and_another_copys_files_are_never_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let (path, newer) = (
        folder.path().join("settings.ron"),
        "(version: 2, hologram: true)",
    );
    fs::write(&path, newer).unwrap();
    let mut first = Store::open(folder.path());
    let settings = first.settings();
    first.save_settings(&settings);
    assert_eq!(
        (
            fs::read_to_string(&path).unwrap().as_str(),
            &first.troubles[..]
        ),
        (newer, &[Trouble::Newer(path)][..])
    );

    keep(&mut first, save_of(&fresh_round(Rules::default(), 1), 1));
    let mut second = Store::open(folder.path());
    keep(&mut second, save_of(&finished(Rules::default(), 2), 2));
    assert_eq!(second.troubles, [Trouble::SecondCopy]);
    assert_eq!(
        (
            first.game().unwrap().0.round.dealt_at,
            first.record_paths().len()
        ),
        (1, 1)
    );
}

#[test]
fn a_write_that_fails_is_reported_once_and_made_good_later() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = Store::open(folder.path());
    fs::write(folder.path().join("records"), "in the way").unwrap();
    keep(&mut store, save_of(&finished(Rules::default(), 1), 1));
    keep(&mut store, save_of(&finished(Rules::default(), 2), 2));
    assert!(matches!(&store.troubles[..], [Trouble::CannotWrite(why)] if why.contains("records")));
    fs::remove_file(folder.path().join("records")).unwrap();
    assert_eq!(
        Store::open(folder.path()).record_paths().len(),
        2,
        "also after a restart"
    );
    fs::remove_dir_all(folder.path().join("records")).unwrap();
    store.save_settings(&Settings::default());
    assert_eq!(store.record_paths().len(), 2);
}

#[test]
fn two_endings_of_one_deal_are_both_kept() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = Store::open(folder.path());
    [1, 2]
        .into_iter()
        .for_each(|seed| store.archive(&save_of(&finished(Rules::default(), seed), 7).round));
    assert_eq!(store.record_paths().len(), 2);
}

#[test]
fn the_newest_records_come_first() {
    let folder = tempfile::tempdir().unwrap();
    let mut store = Store::open(folder.path());
    [30, 9, 200, 41]
        .into_iter()
        .for_each(|time| store.archive(&save_of(&finished(Rules::default(), 1), time).round));
    let (paths, count) = store.newest_records(3);
    let times: Vec<u64> = paths
        .iter()
        .map(|path| Record::read(path).unwrap().0.dealt_at)
        .collect();
    assert_eq!((times, count), (vec![200, 41, 30], 4));
}

const KILL_TEST: &str = "tests::two_hundred_kills_lose_no_round_and_at_most_one_action";
const VICTIM_FOLDER: &str = "DOUDIZHU_TEST_VICTIM";

/// Saves action after action, printing each one's place just before it is saved.
fn play_until_killed(folder: &Path) -> ! {
    let mut store = Store::open(folder);
    let (first, done) = store.game().map_or((0, 0), |(save, round)| {
        (save.round.dealt_at, round.steps().len())
    });
    for number in first.. {
        let whole = finished(Rules::default(), number);
        // Only the last few actions of each round, so that many kills fall on a round's end.
        for steps in (whole.steps().len() - 2..=whole.steps().len())
            .filter(|&steps| number > first || steps > done)
        {
            println!("\nsaving {number} {steps}");
            keep(&mut store, save_of(&whole.rewound(steps), number));
        }
    }
    unreachable!()
}

#[test]
fn two_hundred_kills_lose_no_round_and_at_most_one_action() {
    if let Some(folder) = std::env::var_os(VICTIM_FOLDER) {
        play_until_killed(Path::new(&folder));
    }
    let (folder, rng, mut resumed) = (tempfile::tempdir().unwrap(), &mut seeded_rng(1, 0), None);
    for _ in 0..200 {
        let mut command = Command::new(std::env::current_exe().unwrap());
        let mut victim = command
            .args([KILL_TEST, "--exact", "--nocapture"])
            .env(VICTIM_FOLDER, folder.path())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(victim.stdout.take().unwrap())
            .lines()
            .map_while(Result::ok);
        let mut saves = lines.filter(|line| line.starts_with("saving "));
        let mut begun = vec![resumed, saves.next()];
        std::thread::sleep(Duration::from_micros(rng.random_range(0..6000)));
        victim.kill().unwrap();
        victim.wait().unwrap();
        begun.extend(saves.map(Some));

        let mut store = Store::reader(folder.path());
        let game = store.game();
        resumed = game
            .as_ref()
            .map(|(save, round)| format!("saving {} {}", save.round.dealt_at, round.steps().len()));
        assert!(
            begun[begun.len() - 2..].contains(&resumed),
            "{resumed:?} after {begun:?}"
        );
        let rounds_finished = game.map_or(0, |(save, round)| {
            save.round.dealt_at as usize + usize::from(round.outcome().is_some())
        });
        assert_eq!(
            (store.record_paths().len(), &store.troubles[..]),
            (rounds_finished, &[][..])
        );
    }
    let paths = Store::reader(folder.path()).record_paths();
    assert!(
        !paths.is_empty()
            && paths
                .iter()
                .all(|path| Record::read(path).unwrap().1.outcome().is_some())
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_record_gives_back_its_round_and_a_mangled_one_never_panics(rules in any_rules(), seed: u64, at: prop::sample::Index, junk in "[0-9A-Z♠(),:\" ]{0,3}") {
        let round = finished(rules, seed);
        let record = save_of(&round, seed).round;
        let mut text: Vec<char> = to_ron(&record).chars().collect();
        prop_assert_eq!(parse(&String::from_iter(&text)).unwrap(), (record, round));
        let at = at.index(text.len());
        text.splice(at..=at, junk.chars());
        if let Err(fault) = parse(&String::from_iter(text)) {
            prop_assert!(fault.to_string().contains("record.ron"));
        }
    }

    #[test]
fn at_any_table_a_record_replays_and_a_deal_code_reads_back(rules in rules::testing::any_table(), seed: u64, at: prop::sample::Index, letter in "[0-9A-HJKMNP-TV-Z]") {
        let (mut round, rng) = (fresh_round(rules, seed), &mut rules::seeded_rng(seed, 1));
        while round.turn().is_some() {
            bots::Bot::new(bots::Level::Random).act(&mut round, rng, &support::cancel::Cancel::NEVER);
        }
        let record = Record::new(&round, vec![Player::you(); rules.seats()], 1);
        let document = support::text::Document::new("record.ron".into(), support::text::to_ron(&record).as_bytes()).unwrap();
        prop_assert_eq!(&Record::from_document(&document).unwrap().1, &round);

        let good = code::write(round.deal().unwrap()).replace('-', "");
        prop_assert_eq!(code::read(&good), Ok(round.deal().unwrap().clone()));
        let (mut wrong, at) = (good.clone(), at.index(good.len()));
        wrong.replace_range(at..=at, &letter);
        prop_assert_eq!(code::read(&wrong).is_ok(), wrong == good);
    }

    #[test]
    fn a_deal_code_survives_loose_typing_and_catches_a_wrong_character(rules in any_rules(), seed: u64, at in 0..27usize, letter in "[0-9A-HJKMNP-TV-Z]", junk in "\\PC{0,40}") {
        let deal = fresh_round(rules, seed).deal().unwrap().clone();
        let good = code::write(&deal);
        prop_assert_eq!(code::read(&format!(" {}\r\n", good.to_lowercase().replace('0', "o").replace('-', " "))), Ok(deal));
        let mut wrong = good.clone();
        wrong.replace_range(at..=at, &letter);
        prop_assert_eq!(code::read(&wrong).is_ok(), wrong == good);
        prop_assert!(code::read(&good[1..]).is_err());
        prop_assert!(code::read(&junk).is_err());
    }
}
