//! After each attack, an honest guest finishes the match.

use super::*;
use crate::net::channel::{read_frame, write_frame};
use crate::net::messages::Turn;
use std::io::{Read, Write};
use std::time::Instant;

fn assert_goes_on(table: &Table) {
    assert_eq!(
        play(&table.guest(table.invitation()), TableState::is_over)
            .sheet()
            .played,
        1
    );
}

#[test]
fn wrong_codes_are_refused_and_limited_but_a_seat_is_still_found() {
    let table = Table::open(hosting(doudizhu("classic"), 1, 1));
    let guest = table.guest(table.invitation());
    let try_code =
        |code: &str| Puppet::connect(&table.invitation(), Claim::Code, code.as_bytes()).err();
    watch(&guest, |_| true);
    for _ in 0..10 {
        assert_eq!(
            try_code("wrong"),
            Some(Failure::Dismissed(Dismissal::WrongCode))
        );
    }
    assert_eq!(
        try_code(&table.invitation().code.unwrap()),
        Some(Failure::Dismissed(Dismissal::TooManyTries))
    );
    guest.send(&ToHost::Ready {
        deal: 0,
        is_ready: true,
        face_up: false,
    });
    watch(&guest, |table| table.deal == 1);
    guest.leave();
    assert_goes_on(&table);
}

#[test]
fn nobody_takes_anothers_seat() {
    let table = Table::open(hosting(doudizhu("classic"), 1, 1));
    let ticket = new_secret();
    let mut owner = Puppet::join(&table.invitation(), "Li", ticket);
    let first = owner.play(|table| table.deal == 1);
    assert_eq!(
        Puppet::join(&table.invitation(), "Li", new_secret()).next(),
        Some(ToGuest::Dismissed(Dismissal::Full))
    );
    // A listener learns the claim, but not the ticket behind it.
    let replayed = Puppet::connect(&table.invitation(), Claim::to(&ticket), &new_secret());
    assert_eq!(
        replayed.err(),
        Some(Failure::Dismissed(Dismissal::WrongCode))
    );
    assert_eq!(
        Puppet::connect(&table.invitation(), Claim::Nothing, b"").err(),
        Some(Failure::Dismissed(Dismissal::WrongCode))
    );
    owner.sender.send(&answer(&first).unwrap());
    owner.play(TableState::is_over);
}

#[test]
fn actions_out_of_turn_for_another_seat_and_repeated_are_refused() {
    let table = Table::open(hosting(doudizhu("classic"), 1, 2));
    let mut puppets = ["a", "b"].map(|name| {
        let mut puppet = Puppet::join(&table.invitation(), name, new_secret());
        puppet.play(|_| true);
        puppet.sender.send(&ToHost::Ready {
            deal: 0,
            is_ready: true,
            face_up: false,
        });
        puppet
    });
    let play_both = |puppets: &mut [Puppet; 2], is_enough: fn(&TableState) -> bool| {
        std::thread::scope(|scope| {
            puppets
                .each_mut()
                .map(|it| scope.spawn(move || it.play(is_enough)))
                .map(|it| it.join().unwrap())
        })
    };
    play_both(&mut puppets, |table| table.deal == 1);
    let act =
        |deal: u64, line: &str| ToHost::Act(Turn { deal, taken: 0 }, Move::Doudizhu(line.into()));
    let wrong = [
        (1, act(1, "1: bid 1")),
        (1, act(1, "0: bid 1")),
        (0, act(1, "1: bid 1")),
        (0, act(2, "0: bid 1")),
        (0, act(1, "0: bid 9")),
    ];
    for (seat, message) in wrong {
        puppets[seat].sender.send(&message);
        assert_eq!(puppets[seat].next(), Some(ToGuest::Refused), "{message:?}");
    }
    puppets[0].sender.send(&act(1, "0: bid 1"));
    puppets[0].sender.send(&act(1, "0: bid 1"));
    assert!(matches!(puppets[0].next(), Some(ToGuest::Table(_))));
    assert_eq!(puppets[0].next(), Some(ToGuest::Refused));
    let [one, other] = play_both(&mut puppets, TableState::is_over);
    assert_eq!(one.totals(), other.totals());
}

#[test]
fn broken_oversized_and_flooding_messages_end_only_that_connection() {
    let table = Table::open(hosting(doudizhu("classic"), 1, 1));
    let ticket = new_secret();
    let attacks: [fn(&Puppet); 6] = [
        |puppet| puppet.sender.send_bytes(b"{\"Act\":".to_vec()),
        |puppet| {
            puppet
                .sender
                .send(&ToHost::Say(Speech::Typed("x".repeat(5000))))
        },
        |puppet| write_frame(&puppet.sender.stream, &[7; 40]).unwrap(),
        |puppet| {
            (&*puppet.sender.stream).write_all(&[0, 40, 1, 2]).unwrap();
            puppet
                .sender
                .stream
                .shutdown(std::net::Shutdown::Write)
                .unwrap();
        },
        |puppet| (0..200).for_each(|_| puppet.sender.send(&ToHost::Say(Speech::Phrase(0)))),
        |puppet| (0..200).for_each(|_| puppet.sender.send_bytes(Vec::new())),
    ];
    for attack in attacks {
        let mut puppet = Puppet::join(&table.invitation(), "", ticket);
        puppet.play(|_| true);
        attack(&puppet);
        assert!(puppet.is_cut_off());
        assert!(
            puppet
                .heard
                .iter()
                .filter(|line| line.contains("Said"))
                .count()
                <= 6
        );
    }
    Puppet::join(&table.invitation(), "", ticket).play(TableState::is_over);
}

#[test]
fn strangers_and_silence_hold_nobody_up_and_are_shown_out() {
    let table = Table::open(hosting(doudizhu("classic"), 1, 1));
    let connect = || guest::reach(&table.invitation()).unwrap();
    let mut silent = connect();
    connect().write_all(b"GET / HTTP/1.1\r\n\r\n").unwrap();
    let newer = connect();
    write_frame(&newer, br#"{"doudizhu": 99, "says": "anything"}"#).unwrap();
    let reply = read_frame(&newer, 999, Instant::now() + Duration::from_secs(20)).unwrap();
    assert!(reply.starts_with(br#"{"doudizhu":1,"#));
    assert_goes_on(&table);
    assert_eq!(silent.read(&mut [0]).unwrap(), 0);
}

#[test]
fn names_and_chat_stay_text() {
    let table = Table::open(hosting(doudizhu("classic"), 1, 2));
    let mut puppet = Puppet::join(
        &table.invitation(),
        "\u{1b}[2J\n\u{202e}\"{x}\"), much too long",
        new_secret(),
    );
    let lobby = puppet.play(|_| true);
    assert!(
        matches!(&lobby.seats[0], Occupant::Person { profile, .. } if profile.name == "[2J\"{x}\"), m")
    );
    puppet.sender.send(&ToHost::Say(Speech::Phrase(99)));
    puppet
        .sender
        .send(&ToHost::Say(Speech::Typed("a\u{7}\r\nb".into())));
    assert_eq!(
        puppet.next(),
        Some(ToGuest::Said(Seat::FIRST, Speech::Typed("ab".into())))
    );
}
