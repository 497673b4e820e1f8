//! After each attack, an honest guest finishes the match.

use super::*;
use crate::channel::{MOST_BYTES_TO_HOST, read_frame, write_frame};
use session::{ChatLine, TurnId, WrittenMove};
use std::io::{Read, Write};
use std::time::Instant;

const READY: Request = Request::Ready {
    deal: 0,
    is_ready: true,
    face_up: false,
};

fn assert_goes_on(table: &Table) {
    assert_eq!(
        play(&table.guest(), TableUpdate::is_over)
            .standing()
            .sheet
            .played,
        1
    );
}

#[test]
fn wrong_codes_are_refused_and_limited_but_a_seat_is_still_found() {
    let table = Table::open(hosting(doudizhu("classic"), 1, 1));
    let guest = table.guest();
    let try_code =
        |code: &str| Puppet::connect(&table.invitation(), Claim::Code, code.as_bytes()).err();
    watch(&guest, |_| true);
    for _ in 0..10 {
        assert_eq!(
            try_code("wrong"),
            Some(Failure::Refused(Dismissal::WrongCode))
        );
    }
    assert_eq!(
        try_code(&table.invitation().code.unwrap()),
        Some(Failure::Refused(Dismissal::TooManyTries))
    );
    guest.send(READY);
    watch(&guest, |table| table.deal() == 1);
    guest.leave();
    assert_goes_on(&table);
}

#[test]
fn nobody_takes_anothers_seat() {
    let table = Table::open(hosting(doudizhu("classic"), 1, 1));
    let ticket = rand::random();
    let mut owner = Puppet::join(&table.invitation(), "Li", ticket);
    let first = owner.play(|table| table.deal() == 1);
    assert_eq!(
        Puppet::join(&table.invitation(), "Li", rand::random()).next(),
        Some(ToGuest::Dismissed(Dismissal::Full))
    );
    // A listener learns the claim, but not the ticket behind it.
    for (claim, guess) in [(Claim::to(&ticket), &[7; 32][..]), (Claim::Code, b"")] {
        let refusal = Puppet::connect(&table.invitation(), claim, guess).err();
        assert_eq!(refusal, Some(Failure::Refused(Dismissal::WrongCode)));
    }
    owner.ask(answer(&first, &mut rand::rng()).unwrap());
    owner.play(TableUpdate::is_over);
}

#[test]
fn actions_out_of_turn_for_another_seat_and_repeated_are_refused() {
    let table = Table::open(hosting(doudizhu("classic"), 1, 2));
    let mut puppets = ["a", "b"].map(|name| {
        let mut puppet = Puppet::join(&table.invitation(), name, rand::random());
        puppet.play(|_| true);
        puppet.ask(READY);
        puppet
    });
    let play_both = |puppets: &mut [Puppet; 2], is_enough: fn(&TableUpdate) -> bool| {
        std::thread::scope(|scope| {
            puppets
                .each_mut()
                .map(|it| scope.spawn(move || it.play(is_enough)))
                .map(|it| it.join().unwrap())
        })
    };
    let [first, _] = play_both(&mut puppets, |table| table.deal() == 1);
    let now = first.play.unwrap().turn;
    let act = |turn: TurnId, line: &str| Request::Act(turn, WrittenMove::Doudizhu(line.into()));
    let refused = Some(ToGuest::Update(Update::Refused));
    let wrong = [
        (1, act(now, "1: bid 1")),
        (1, act(now, "0: bid 1")),
        (0, act(now, "1: bid 1")),
        (0, act(TurnId::default(), "0: bid 1")),
        (0, act(now, "0: bid 9")),
    ];
    for (seat, request) in wrong {
        puppets[seat].ask(request.clone());
        assert_eq!(puppets[seat].next(), refused, "{request:?}");
    }
    (0..2).for_each(|_| puppets[0].ask(act(now, "0: bid 1")));
    assert!(matches!(
        puppets[0].next(),
        Some(ToGuest::Update(Update::Table(_)))
    ));
    assert_eq!(puppets[0].next(), refused);
    let [one, other] = play_both(&mut puppets, TableUpdate::is_over);
    assert_eq!(one.standing().totals, other.standing().totals);
}

#[test]
fn broken_oversized_and_flooding_messages_end_only_that_connection() {
    let table = Table::open(hosting(doudizhu("classic"), 1, 1));
    let ticket = rand::random();
    let attacks: [fn(&Puppet); 6] = [
        |puppet| puppet.sender.send_bytes(b"{\"Request\":".to_vec()),
        |puppet| puppet.ask(Request::Say(Speech::Typed("x".repeat(MOST_BYTES_TO_HOST)))),
        |puppet| write_frame(&puppet.sender.stream, &[7; 40]).unwrap(),
        |puppet| {
            (&*puppet.sender.stream).write_all(&[0, 40, 1, 2]).unwrap();
            puppet
                .sender
                .stream
                .shutdown(std::net::Shutdown::Write)
                .unwrap();
        },
        |puppet| (0..200).for_each(|_| puppet.ask(Request::Say(Speech::Phrase(0)))),
        |puppet| (0..200).for_each(|_| puppet.sender.send_bytes(Vec::new())),
    ];
    for attack in attacks {
        let mut puppet = Puppet::join(&table.invitation(), "", ticket);
        puppet.play(|_| true);
        attack(&puppet);
        let until_cut_off: Vec<_> = std::iter::from_fn(|| puppet.next()).take(500).collect();
        assert!(until_cut_off.len() <= 6, "{until_cut_off:?}");
    }
    Puppet::join(&table.invitation(), "", ticket).play(TableUpdate::is_over);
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
    assert!(reply.starts_with(br#"{"doudizhu":2,"#));
    assert_goes_on(&table);
    assert_eq!(silent.read(&mut [0]).unwrap(), 0);
}

#[test]
fn names_and_chat_stay_text() {
    let table = Table::open(hosting(doudizhu("classic"), 1, 2));
    let mut puppet = Puppet::join(
        &table.invitation(),
        "\u{1b}[2J\n\u{202e}\"{x}\"), much too long",
        rand::random(),
    );
    let name = puppet.play(|_| true).people.remove(0).profile.name;
    assert_eq!(name, "[2J\"{x}\"), m");
    puppet.ask(Request::Say(Speech::Phrase(99)));
    puppet.ask(Request::Say(Speech::Typed("a\u{7}\r\nb".into())));
    let line = ChatLine {
        by: PersonId(0),
        name,
        speech: Speech::Typed("ab".into()),
    };
    assert_eq!(puppet.next(), Some(ToGuest::Update(Update::Said(line))));
}
