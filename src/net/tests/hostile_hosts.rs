use super::*;
use crate::net::channel::{MOST_BYTES_TO_HOST, write_frame};
use crate::net::messages::Seen;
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
        Failure::Dismissed(Dismissal::WrongCode)
    );

    let replies = [
        (r#"{"doudizhu":2,"says":0}"#, "Update yours"),
        (r#"{"doudizhu":0,"says":0}"#, "Ask them to update"),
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
    let honest = overheard(doudizhu("classic"), 1).snapshots();
    let middle = honest[honest.len() - 3].clone();
    let lie = |change: fn(&mut Snapshot, &mut Vec<String>)| {
        let mut told = Snapshot {
            serial: u64::MAX,
            ..middle.clone()
        };
        let mut play = told.play.take().unwrap();
        let Seen::Doudizhu(seen) = &mut play.seen else {
            panic!()
        };
        change(&mut told, &mut seen.actions);
        serde_json::to_vec(&ToGuest::Table(Box::new(Snapshot {
            play: Some(play),
            ..told
        })))
        .unwrap()
    };
    let lies = [
        lie(|_, actions| actions.swap(0, 1)),
        lie(|_, actions| actions[0] = actions[0].replacen(|it: char| it.is_ascii_digit(), "7", 1)),
        lie(|_, actions| actions.push(actions.last().unwrap().clone())),
        lie(|told, _| told.you = Seat::new(5)),
        lie(|told, _| told.seats.truncate(2)),
        lie(|_, _| {})[..200].to_vec(),
        lie(|told, _| told.options.preset = "x".repeat(MOST_BYTES_TO_GUEST)),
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
        (0..2).for_each(|_| sender.send(&ToGuest::Table(Box::new(middle.clone()))));
        assert!(matches!(impostor.guest.wait(), Update::Table(_)));
        attack(&sender);
        assert!(matches!(impostor.guest.wait(), Update::Lost));
    }
    let (sender, _receiver) = impostor.accept();
    sender.send(&ToGuest::Table(Box::new(honest.last().unwrap().clone())));
    watch(&impostor.guest, TableState::is_over);
}

#[test]
fn a_guest_reveals_only_to_a_list_with_its_commitment_and_only_once() {
    let mut impostor = Impostor::new();
    let (sender, mut receiver) = impostor.accept();
    let mut ask = |message: ToGuest| {
        sender.send(&message);
        receiver.receive::<ToHost>(MOST_BYTES_TO_HOST).unwrap()
    };
    ask(ToGuest::CommitNow(1));
    sender.send(&ToGuest::RevealNow(1, vec![new_secret()]));
    let ToHost::Commit(2, own) = ask(ToGuest::CommitNow(2)) else {
        panic!()
    };
    assert!(
        matches!(ask(ToGuest::RevealNow(2, vec![own])), ToHost::Reveal(2, secret) if commitment(&secret) == own)
    );
    sender.send(&ToGuest::RevealNow(2, vec![new_secret(), own]));
    assert!(matches!(ask(ToGuest::CommitNow(3)), ToHost::Commit(3, _)));
}
