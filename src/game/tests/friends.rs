//! Two games in one process, at one table on loopback.

use super::*;
use crate::game::shell::{Friends, JoinTable};
use crate::net::{Fairness, Invitation, TableState};
use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

struct Pair {
    host: Game,
    guest: Game,
    /// While it is locked, nothing reaches the guest.
    line: Arc<Mutex<()>>,
    folders: [tempfile::TempDir; 2],
}

/// Returns the way to the table through it.
fn relay(mut invitation: Invitation, line: Arc<Mutex<()>>) -> Invitation {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = std::mem::replace(&mut invitation.port, listener.local_addr().unwrap().port());
    std::thread::spawn(move || {
        let (mut guest, mut host) = (
            listener.accept().unwrap().0,
            TcpStream::connect(("127.0.0.1", port)).unwrap(),
        );
        let (mut from, mut to) = (guest.try_clone().unwrap(), host.try_clone().unwrap());
        std::thread::spawn(move || std::io::copy(&mut from, &mut to));
        let mut bytes = [0; 4096];
        while let Ok(count @ 1..) = host.read(&mut bytes) {
            let _held = line.lock();
            guest.write_all(&bytes[..count]).ok();
        }
        guest.shutdown(Shutdown::Both).ok();
    });
    invitation
}

impl Game {
    fn shared(&self) -> Option<&TableState> {
        self.get::<Friends>().table.as_ref()
    }
}

impl Pair {
    fn in_the_lobby() -> Pair {
        let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let [mut host, mut guest] = [0, 1].map(|it| Game::open(folders[it].path(), &[]));
        for (game, name) in [(&mut host, "Hua"), (&mut guest, "Li")] {
            game.prefs().name = name.into();
            game.prefs().animation_speed = 1000;
            game.prefs().auto_finish = false;
            game.click("friends.title");
        }
        host.click("friends.host");
        let line = Arc::new(Mutex::new(()));
        guest.send(JoinTable(relay(
            host.get::<Friends>().invitations[0].clone(),
            line.clone(),
        )));
        let mut pair = Pair {
            host,
            guest,
            line,
            folders,
        };
        pair.until(|pair| pair.host.shows("Li") && pair.guest.shows("Hua"));
        pair
    }

    #[track_caller]
    fn until(&mut self, done: impl Fn(&mut Pair) -> bool) {
        for _ in 0..10_000 {
            self.host.app.update();
            self.guest.app.update();
            if done(self) {
                self.host.settle();
                return self.guest.settle();
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        panic!(
            "the host has {:?}, and the guest {:?}",
            self.host.text(),
            self.guest.text()
        );
    }

    fn choose(&mut self, control: &str) {
        let before = self.host.shared().unwrap().options.clone();
        self.host.click(control);
        self.until(|pair| {
            [&pair.host, &pair.guest]
                .iter()
                .all(|game| game.shared().unwrap().options != before)
        });
    }

    fn start(&mut self) {
        assert!(!self.host.enabled("setup.start"));
        self.guest.click("friends.ready");
        self.until(|pair| pair.host.enabled("setup.start"));
        self.host.click("setup.start");
        self.until(|pair| pair.host.enabled("menu") && pair.guest.enabled("menu"));
    }

    /// Each takes the first of these that is on offer, until the round is over.
    fn finish_round(
        &mut self,
        choices: &[&str],
        mut take: impl FnMut(&mut Game, bool, &Mutex<()>),
    ) {
        let is_over = |game: &Game| game.shared().unwrap().sheet().played == 1;
        let can_act = |game: &mut Game| choices.iter().any(|id| game.enabled(id));
        loop {
            self.until(|pair| {
                can_act(&mut pair.host)
                    || can_act(&mut pair.guest)
                    || is_over(&pair.host) && is_over(&pair.guest)
            });
            if is_over(&self.host) && is_over(&self.guest) {
                return;
            }
            for (game, is_guest) in [(&mut self.host, false), (&mut self.guest, true)] {
                if can_act(game) {
                    take(game, is_guest, &self.line);
                }
            }
        }
    }
}

#[test]
fn two_games_play_a_round_and_an_own_play_shows_before_the_host_has_answered() {
    let mut pair = Pair::in_the_lobby();
    pair.choose("settings.counter");
    pair.start();
    for game in [&mut pair.host, &mut pair.guest] {
        assert!(
            ["overlay", "take-back"]
                .iter()
                .all(|id| game.control(id).is_none())
        );
        assert!(game.table().clone().game.peek(game.table().viewer).is_err());
    }
    pair.guest.click("chat chat.hurry");
    pair.until(|pair| pair.host.get::<crate::game::shell::Chat>().lines.len() == 1);

    let mut foreseen = 0;
    pair.finish_round(
        &["answer-0", "table.hint", "action.pass"],
        |game, is_guest, line| {
            let _held = line.lock();
            let (before, is_in_play) = (
                game.round().steps().len(),
                game.round().position().is_some(),
            );
            let is_far_from_out = game.round().cards(game.table().viewer).len() > 12;
            game.take_turn();
            if is_guest && is_in_play && is_far_from_out {
                assert!(game.round().steps().len() > before);
                foreseen += 1;
            }
        },
    );
    assert!(foreseen > 0);
    assert_eq!(
        pair.host.table().game.totals(),
        pair.guest.table().game.totals()
    );
    pair.until(|pair| pair.guest.shared().unwrap().fairness == Some(Fairness::Fair));
    let has_one_record = |folder: &tempfile::TempDir| {
        (folder.path().join("records").read_dir()).is_ok_and(|files| files.count() == 1)
    };
    pair.until(|pair| pair.folders.iter().all(has_one_record));
    pair.guest.click("result.review back result.next-round");
    pair.until(|pair| pair.guest.shows("Waiting for the others"));
    pair.host.click("result.next-round");
    pair.until(|pair| pair.guest.round().outcome().is_none());

    // The host leaves, and takes the match up again.
    let totals = pair.host.table().game.totals();
    pair.host
        .click("menu friends.leave friends.title friends.resume");
    pair.until(|pair| pair.host.enabled("menu") && pair.guest.shows("cannot be reached"));
    assert_eq!(pair.host.table().game.totals(), totals);
}

#[test]
fn two_games_play_zha_jin_hua() {
    let mut pair = Pair::in_the_lobby();
    pair.choose("setup.rules/left");
    pair.start();
    assert!(pair.guest.control("overlay").is_none());
    pair.finish_round(&["zjh.call"], |game, _, _| {
        let button = game.first_enabled(&["zjh.look", "zjh.fold"]);
        game.click(button);
    });
    assert_eq!(
        pair.host.shared().unwrap().totals(),
        pair.guest.shared().unwrap().totals()
    );
    pair.until(|pair| pair.guest.shows("Deal checked"));
}
