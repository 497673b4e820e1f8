//! Several games in one process, at one table on loopback.

use super::*;
use net::Invitation;
use record::{HandRecord, Store};
use session::{Seen, TableUpdate, shuffle::Fairness};
use shell::{Chat, Friends, JoinTable};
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
    fn at_the_meeting(folder: &Path, name: &str) -> Game {
        let mut game = Game::open(folder, &[]);
        game.prefs().name = name.into();
        game.prefs().animation_speed = 1000;
        game.prefs().auto_finish = false;
        game.click("friends.title");
        game
    }

    fn shared(&self) -> &TableUpdate {
        self.get::<Friends>().table.as_ref().unwrap()
    }

    fn seen(&self) -> &rules::Observation {
        self.table().client.seen().and_then(Seen::doudizhu).unwrap()
    }

    fn rounds_played(&self) -> u32 {
        self.shared().standing().sheet.played
    }
}

impl Pair {
    fn in_the_lobby() -> Pair {
        let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let mut host = Game::at_the_meeting(folders[0].path(), "Hua");
        let mut guest = Game::at_the_meeting(folders[1].path(), "Li");
        host.click("friends.host");
        let line = Arc::new(Mutex::new(()));
        let invitation = relay(host.get::<Friends>().invitations[0].clone(), line.clone());
        guest.send(JoinTable(invitation, None));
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
        let before = self.host.shared().options.clone();
        self.host.click(control);
        self.until(|pair| {
            [&pair.host, &pair.guest]
                .iter()
                .all(|game| game.shared().options != before)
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
        let is_over = |game: &Game| game.rounds_played() == 1;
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

const TURNS: [&str; 3] = ["answer-0", "table.hint", "action.pass"];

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
        assert!(!game.app.world().contains_resource::<LocalRunner>());
    }
    assert_eq!(
        pair.host.shared().identities(),
        pair.guest.shared().identities()
    );
    pair.guest.click("chat chat.hurry");
    pair.until(|pair| pair.host.get::<Chat>().lines.len() == 1);

    let mut foreseen = 0;
    pair.finish_round(&TURNS, |game, is_guest, line| {
        let _held = line.lock();
        let before = game.seen().clone();
        game.take_turn();
        if is_guest && before.card_play_has_begun() && before.hand().len() > 12 {
            assert!(game.seen().steps().len() > before.steps().len());
            foreseen += 1;
        }
    });
    assert!(foreseen > 0);
    assert_eq!(pair.host.totals(), pair.guest.totals());
    assert_eq!(
        pair.guest.shared().play.as_ref().unwrap().fairness,
        Some(Fairness::Fair)
    );
    let has_one_record =
        |folder: &tempfile::TempDir| Store::reader(folder.path()).record_paths().len() == 1;
    pair.until(|pair| pair.folders.iter().all(has_one_record));

    pair.guest.click("result.review back result.next-round");
    pair.until(|pair| pair.guest.shows("Waiting for the others"));
    pair.host.click("result.next-round");
    pair.until(|pair| pair.guest.seen().outcome().is_none());
}

#[test]
fn a_host_is_asked_before_leaving_the_guests_are_told_and_the_match_goes_on_later() {
    let mut pair = Pair::in_the_lobby();
    pair.start();
    let hand = pair.guest.seen().hand();
    assert!(!pair.host.close_window());
    assert_eq!(pair.host.dialog(), Some(Dialog::Confirm));
    pair.host.click("confirm.no menu friends.leave confirm.yes");
    let told = pair.guest.get::<Look>().words.get("link.host-left");
    pair.until(|pair| pair.guest.shows(&told) && pair.guest.enabled("rejoin-0"));

    pair.host.click("friends.title friends.host");
    pair.until(|pair| pair.host.enabled("chat"));
    pair.host.click("back friends.resume");
    pair.until(|pair| pair.host.enabled("menu"));
    // The relay is spent, so the guest comes by the host's own address.
    let invitation = pair.host.get::<Friends>().invitations[0].clone();
    pair.guest.send(JoinTable(invitation, None));
    pair.until(|pair| pair.guest.enabled("menu"));
    assert_eq!(pair.guest.seen().hand(), hand);
}

#[test]
fn an_open_dialog_stops_neither_auto_play_nor_calling_to_the_end() {
    for (is_zha_jin_hua, switch) in [(false, "auto-play"), (true, "zjh.call-to-the-end")] {
        let mut pair = Pair::in_the_lobby();
        if is_zha_jin_hua {
            pair.choose("setup.rules/left");
        }
        pair.start();
        pair.guest.click(&format!("{switch} chat"));
        pair.host.click(switch);
        pair.host.send(shell::ShowDialog(Dialog::Settings));
        pair.until(|pair| pair.host.rounds_played() == 1 && pair.guest.rounds_played() == 1);
        assert_eq!(pair.guest.dialog(), Some(Dialog::Chat));
    }
}

#[test]
fn playing_on_from_a_friends_round_names_the_stand_in_and_outlasts_their_next_round() {
    let mut pair = Pair::in_the_lobby();
    pair.start();
    pair.finish_round(&TURNS, |game, _, _| game.take_turn());
    pair.guest.click("result.next-round result.review step-4");
    let spot = pair.guest.spot("review.play-on");
    pair.guest.send_drag(spot, spot, MouseButton::Left);
    pair.guest
        .until("the notice", |game| game.shows("in place of Hua"));
    pair.guest.settle();
    assert!(pair.guest.control("dismiss-alert").is_none());
    assert_eq!(pair.guest.played().players[0], Player::bot("expert"));

    let practice = pair.guest.round().clone();
    pair.host.click("result.next-round");
    pair.until(|pair| !pair.guest.shared().asked().is_empty());
    assert_eq!(*pair.guest.round(), practice);
    pair.guest.click("friends.back-to-table");
    assert!(pair.guest.table().is_shared);
}

#[test]
fn a_mute_and_the_chat_follow_the_person_and_not_the_seat() {
    let mut pair = Pair::in_the_lobby();
    pair.guest.click("chat chat.hello");
    pair.until(|pair| pair.host.get::<Chat>().lines.len() == 1);
    pair.guest.click("back");
    pair.until(|pair| pair.host.shared().people.len() == 1);
    let join_as = |pair: &mut Pair, name: &str| {
        pair.guest.prefs().name = name.into();
        let invitation = pair.host.get::<Friends>().invitations[0].clone();
        pair.guest.send(JoinTable(invitation, None));
        pair.until(|pair| pair.host.shows(name) && pair.guest.enabled("chat"));
    };
    join_as(&mut pair, "Wen");
    pair.host.click("chat mute-2 dialog/close");
    pair.guest.click("chat chat.hurry back");
    pair.until(|pair| pair.host.shared().people.len() == 1);
    join_as(&mut pair, "Zhao");
    pair.guest.click("chat chat.sorry");
    pair.until(|pair| pair.host.get::<Chat>().lines.len() == 2);
    let speakers: Vec<_> = pair
        .host
        .get::<Chat>()
        .lines
        .iter()
        .map(|line| &line.0.name)
        .collect();
    assert_eq!(speakers, ["Li", "Zhao"]);
}

#[test]
fn two_games_play_zha_jin_hua_and_each_record_has_only_its_players_cards() {
    let mut pair = Pair::in_the_lobby();
    pair.choose("setup.rules/left");
    pair.start();
    assert!(pair.guest.control("overlay").is_none());
    pair.finish_round(&["zjh.call"], |game, _, _| {
        let button = game.first_enabled(&["zjh.look", "zjh.fold"]);
        game.click(button);
    });
    assert_eq!(pair.host.totals(), pair.guest.totals());
    pair.until(|pair| pair.guest.shows("Deal checked"));
    for (seat, game) in [&pair.host, &pair.guest].into_iter().enumerate() {
        let mut store = game.get::<shell::Storage>().settled();
        let path = store.newest_hands(1).0.remove(0);
        let hands = store.read::<HandRecord>(&path).unwrap().0.seen.hands;
        assert!(hands[seat].is_some() && hands[1 - seat].is_none());
    }
}
