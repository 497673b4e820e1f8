//! Real hosts and guests on loopback, and hand-driven ones that misbehave.

mod hostile_guests;
mod hostile_hosts;
mod privacy;
mod tables;

use super::channel::{MOST_BYTES_TO_GUEST, Receiver, Sender};
use super::failure::Dismissal;
use super::handshake::{self, Claim};
use super::messages::{Snapshot, ToGuest};
use super::shuffle::{Secret, Witness, commitment, new_secret};
use super::*;
use crate::bots::{Bot, Level};
use crate::content::Content;
use crate::rules::{Seat, zjh};
use rand::seq::IndexedRandom;
use std::sync::LazyLock;
use std::time::Duration;
use tempfile::TempDir;

static CONTENT: LazyLock<Content> = LazyLock::new(Content::builtin);

fn doudizhu(preset: &str) -> GameRules {
    GameRules::Doudizhu(CONTENT.rules.get(preset).unwrap().rules)
}

fn zha_jin_hua() -> GameRules {
    GameRules::ZhaJinHua {
        rules: zjh::Rules::default(),
        seats: 4,
    }
}

fn hosting(game: GameRules, rounds: u16, guests: usize) -> Hosting {
    Hosting {
        listen: ([127, 0, 0, 1], 0).into(),
        options: Options {
            game,
            preset: "test".into(),
            rounds,
            turn_seconds: 0,
            counter: true,
            hints: true,
            bots: vec!["random".into(); game.seats()],
        },
        owner: None,
        starts_with: Some(guests),
        resumes: true,
        timing: Timing::BRISK,
        content: CONTENT.clone(),
    }
}

struct Table {
    host: Host,
    folder: TempDir,
}

impl Table {
    fn open(hosting: Hosting) -> Table {
        let folder = tempfile::tempdir().unwrap();
        Table {
            host: Host::open(hosting, folder.path(), |_| {}).unwrap(),
            folder,
        }
    }

    fn invitation(&self) -> Invitation {
        self.host.invitations[0].clone()
    }

    fn guest(&self, invitation: Invitation) -> Guest {
        join(invitation, self.folder.path())
    }
}

fn join(invitation: Invitation, folder: &std::path::Path) -> Guest {
    let joining = Joining {
        invitation,
        profile: Profile::default(),
        ticket: None,
        patience: Duration::from_secs(20),
    };
    Guest::join(joining, folder, || {}).unwrap()
}

fn any_move(table: &TableState) -> Move {
    match &table.live {
        Live::Doudizhu(round) => {
            let seen = round.observe(table.you);
            Move::chosen(
                &seen,
                Bot::new(Level::Random)
                    .choose(&seen, rand::random())
                    .unwrap()
                    .into(),
            )
        }
        Live::ZhaJinHua(seen) => {
            Move::ZhaJinHua(*seen.betting.actions().choose(&mut rand::rng()).unwrap())
        }
        Live::Lobby => unreachable!(),
    }
}

/// What a willing guest says to this table.
fn answer(table: &TableState) -> Option<ToHost> {
    let ready = ToHost::Ready {
        deal: table.deal,
        is_ready: true,
        face_up: false,
    };
    match table.asked() {
        asked if asked.contains(&table.you) => Some(ToHost::Act(table.turn(), any_move(table))),
        asked => (asked.is_empty() && !table.is_ready(table.you)).then_some(ready),
    }
}

/// Plays until `is_enough`, and returns that table.
fn play(guest: &Guest, mut is_enough: impl FnMut(&TableState) -> bool) -> TableState {
    loop {
        match guest.wait() {
            Update::Table(table) if is_enough(&table) => return *table,
            Update::Table(table) => answer(&table).into_iter().for_each(|it| guest.send(&it)),
            Update::Failed(failure) => panic!("{failure:?}"),
            _ => {}
        }
    }
}

fn watch(guest: &Guest, is_it: impl Fn(&TableState) -> bool) -> TableState {
    loop {
        match guest.wait() {
            Update::Table(table) if is_it(&table) => return *table,
            Update::Failed(failure) => panic!("{failure:?}"),
            _ => {}
        }
    }
}

fn failure_of(guest: &Guest) -> Failure {
    loop {
        if let Update::Failed(failure) = guest.wait() {
            return failure;
        }
    }
}

/// A guest that the test drives by hand, and that keeps every message.
struct Puppet {
    sender: Sender,
    receiver: Receiver,
    secret: Secret,
    heard: Vec<String>,
}

impl Puppet {
    fn connect(invitation: &Invitation, claim: Claim, password: &[u8]) -> Result<Puppet, Failure> {
        let (sender, receiver) =
            handshake::as_guest(guest::reach(invitation)?, "", claim, password)?;
        Ok(Puppet {
            sender,
            receiver,
            secret: new_secret(),
            heard: Vec::new(),
        })
    }

    fn join(invitation: &Invitation, name: &str, ticket: Secret) -> Puppet {
        let puppet = Puppet::connect(
            invitation,
            Claim::Code,
            invitation.code.as_ref().unwrap().as_bytes(),
        )
        .unwrap();
        puppet.sender.send(&ToHost::Join {
            profile: Profile {
                name: name.into(),
                ..Profile::default()
            },
            ticket,
        });
        puppet
    }

    /// It takes its part in any shuffle on the way. `None` once the connection has closed.
    fn next(&mut self) -> Option<ToGuest> {
        loop {
            let bytes = self.receiver.receive_bytes(MOST_BYTES_TO_GUEST).ok()?;
            let Ok(message) = serde_json::from_slice(&bytes) else {
                continue;
            };
            self.heard.push(String::from_utf8(bytes).unwrap());
            match message {
                ToGuest::CommitNow(number) => {
                    self.secret = new_secret();
                    self.sender
                        .send(&ToHost::Commit(number, commitment(&self.secret)));
                }
                ToGuest::RevealNow(number, _) => {
                    self.sender.send(&ToHost::Reveal(number, self.secret))
                }
                other => return Some(other),
            }
        }
    }

    fn play(&mut self, is_enough: impl Fn(&TableState) -> bool) -> TableState {
        let mut answered = None;
        loop {
            if let ToGuest::Table(told) = self.next().unwrap() {
                let table = TableState::checked(*told, &Witness::default()).unwrap();
                if is_enough(&table) {
                    return table;
                }
                let moment = Some((table.turn(), table.asked().is_empty()));
                if let Some(message) = answer(&table).filter(|_| answered != moment) {
                    answered = moment;
                    self.sender.send(&message);
                }
            }
        }
    }

    fn snapshots(&self) -> Vec<Snapshot> {
        let told = self
            .heard
            .iter()
            .map(|line| serde_json::from_str(line).unwrap());
        told.filter_map(|message| {
            if let ToGuest::Table(told) = message {
                Some(*told)
            } else {
                None
            }
        })
        .collect()
    }

    fn is_cut_off(&mut self) -> bool {
        std::iter::from_fn(|| self.next()).take(500).count() < 500
    }
}

/// All that one guest is sent in a match against bots.
fn overheard(game: GameRules, rounds: u16) -> Puppet {
    let table = Table::open(hosting(game, rounds, 1));
    let mut puppet = Puppet::join(&table.invitation(), "", new_secret());
    puppet.play(TableState::is_over);
    puppet
}
