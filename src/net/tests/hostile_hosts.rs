use super::*;
use crate::channel::{MOST_BYTES_TO_HOST, write_frame};
use proptest::prelude::*;
use serde_json::{Value, json};
use session::shuffle::Pledges;
use std::io::Write;
use std::net::TcpListener;

const CODE: &str = "12345678";

struct Impostor {
    listener: TcpListener,
    guest: Guest,
    ticket: Secret,
    _folder: TempDir,
}

impl Impostor {
    fn new() -> Impostor {
        let (listener, folder) = (
            TcpListener::bind("127.0.0.1:0").unwrap(),
            tempfile::tempdir().unwrap(),
        );
        let invitation = Invitation::all_for(listener.local_addr().unwrap(), CODE).remove(0);
        Impostor {
            listener,
            guest: join(invitation, folder.path()),
            ticket: Secret::default(),
            _folder: folder,
        }
    }

    fn accept(&mut self) -> (Sender, Receiver) {
        let password = |claim| {
            Ok(if claim == Claim::Code {
                CODE.into()
            } else {
                self.ticket.to_vec()
            })
        };
        let (_, sender, mut receiver) =
            handshake::as_host(self.listener.accept().unwrap().0, password).unwrap();
        let Ok(ToHost::Join { ticket, .. }) = receiver.receive(MOST_BYTES_TO_HOST) else {
            panic!()
        };
        self.ticket = ticket;
        (sender, receiver)
    }
}

#[test]
fn a_guest_says_which_step_failed_and_who_should_update() {
    let impostor = Impostor::new();
    assert!(
        handshake::as_host(impostor.listener.accept().unwrap().0, |_| Ok(
            b"a guess".to_vec()
        ))
        .is_none()
    );
    assert_eq!(
        failure_of(&impostor.guest),
        Failure::Refused(Dismissal::WrongCode)
    );

    let replies = [
        (r#"{"doudizhu":3,"says":0}"#, "Update yours"),
        (r#"{"doudizhu":1,"says":0}"#, "Ask them to update"),
        ("SSH-2.0", "greeting failed"),
        ("", "greeting failed"),
    ];
    for (reply, advice) in replies {
        let impostor = Impostor::new();
        let stream = impostor.listener.accept().unwrap().0;
        if !reply.is_empty() {
            write_frame(&stream, reply.as_bytes()).unwrap();
        }
        assert!(
            failure_of(&impostor.guest)
                .said(&CONTENT.words("en"))
                .contains(advice),
            "{reply}"
        );
    }
}

#[test]
fn a_guest_shows_nothing_false_and_comes_back_after_each_lie() {
    let table = Table::open(hosting(doudizhu("classic"), 1, 1));
    let mut puppet = Puppet::join(&table.invitation(), "", rand::random());
    let last = puppet.play(TableUpdate::is_over);
    let message = |table: &TableUpdate| ToGuest::Update(Update::Table(Box::new(table.clone())));
    let middle = puppet.tables[puppet.tables.len() - 3].clone();
    let lie = |change: fn(&mut Value)| {
        let mut told = json!(message(&TableUpdate {
            serial: u64::MAX,
            ..middle.clone()
        }));
        change(&mut told["Update"]["Table"]);
        serde_json::to_vec(&told).unwrap()
    };
    fn actions(table: &mut Value) -> &mut Vec<Value> {
        table["play"]["seen"]["Doudizhu"]["actions"]
            .as_array_mut()
            .unwrap()
    }
    let lies = [
        lie(|table| actions(table).swap(0, 1)),
        lie(|table| actions(table)[0] = json!("7: pass")),
        lie(|table| {
            let repeated = actions(table).last().unwrap().clone();
            actions(table).push(repeated);
        }),
        lie(|table| table["you"] = json!(5)),
        lie(|table| table["people"][0]["seat"] = json!(1)),
        lie(|table| table["allowed"]["take_back"] = json!(true)),
        lie(|_| {})[..200].to_vec(),
        lie(|table| table["options"]["preset"] = json!("x".repeat(MOST_BYTES_TO_GUEST))),
    ];
    type Attack = Box<dyn Fn(&Sender)>;
    let mut attacks: Vec<Attack> = lies
        .into_iter()
        .map(|lie| Box::new(move |it: &Sender| it.send_bytes(lie.clone())) as Attack)
        .collect();
    attacks.push(Box::new(|sender| {
        write_frame(&sender.stream, &[7; 40]).unwrap()
    }));
    // Half a frame, and then silence.
    attacks.push(Box::new(|sender| {
        (&*sender.stream).write_all(&[255, 0, 1]).unwrap()
    }));

    let mut impostor = Impostor::new();
    for attack in attacks {
        let (sender, _receiver) = impostor.accept();
        // The second is a repeat.
        (0..2).for_each(|_| sender.send(&message(&middle)));
        assert!(matches!(impostor.guest.wait(), News::Table(_)));
        attack(&sender);
        assert!(matches!(impostor.guest.wait(), News::Lost(_)));
    }
    let (sender, _receiver) = impostor.accept();
    sender.send(&message(&last));
    watch(&impostor.guest, TableUpdate::is_over);
}

#[test]
fn a_guest_reveals_only_to_a_list_with_its_commitment_and_only_once() {
    let mut impostor = Impostor::new();
    let (sender, mut receiver) = impostor.accept();
    let tell = |update: Update| sender.send(&ToGuest::Update(update));
    let mut ask = |update: Update| {
        tell(update);
        let Ok(ToHost::Request(request)) = receiver.receive(MOST_BYTES_TO_HOST) else {
            panic!()
        };
        request
    };
    let reveal = |number: u64, commitments: Vec<Secret>| {
        Update::RevealNow(
            number,
            Pledges {
                commitments,
                deck: [0; 32],
            },
        )
    };
    ask(Update::CommitNow(1));
    tell(reveal(1, vec![rand::random()]));
    let Request::Commit(2, own) = ask(Update::CommitNow(2)) else {
        panic!()
    };
    assert!(
        matches!(ask(reveal(2, vec![own])), Request::Reveal(2, secret) if commitment(&secret) == own)
    );
    tell(reveal(2, vec![rand::random(), own]));
    assert!(matches!(ask(Update::CommitNow(3)), Request::Commit(3, _)));
}

static SAMPLES: LazyLock<Vec<String>> = LazyLock::new(|| {
    include_str!("../../../tests/fuzz-seeds.txt")
        .lines()
        .filter(|line| line.starts_with("{\"Update\""))
        .map(String::from)
        .collect()
});

proptest! {
    #![proptest_config(rules::testing::seeded(4000))]

    #[test]
    fn a_table_with_any_value_changed_is_used_or_refused(
        line: prop::sample::Index,
        changes in prop::collection::vec((any::<prop::sample::Index>(), "[0-9]|17|255|65535|4294967295|18446744073709551615|-9223372036854775808|null|true|false|\\[\\]"), 1..3),
    ) {
        let mut words: Vec<String> = line.get(&SAMPLES).split_inclusive([':', ',', '[', ']', '}']).map(String::from).collect();
        let values: Vec<usize> = (0..words.len()).filter(|&at| words[at].starts_with(|it: char| it.is_ascii_alphanumeric())).collect();
        for (at, value) in changes {
            let word = &mut words[*at.get(&values)];
            *word = value + &word[word.len() - 1..];
        }
        decode_anything(words.concat().as_bytes());
    }
}
