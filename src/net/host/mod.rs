//! Hosting a table.

mod dealing;
mod game;
mod people;
mod save;
mod table;

use super::door::{Door, Traffic};
use super::messages::{Move, Options, Turn};
use super::shuffle::{Secret, new_secret};
use super::{Failure, Invitation, Profile, invitation::new_code, nearby::Advert, slots::Slot};
use crate::content::Content;
use crate::record::Stored;
use crate::rules::Seat;
use save::{HostSave, Member};
use std::sync::mpsc;
use std::{net::SocketAddr, path::Path, thread, time::Duration};
use table::HostTable;

/// Connections that send faster than they are heard are made to wait.
const MOST_INPUTS: usize = 256;

pub struct Hosting {
    pub listen: SocketAddr,
    pub options: Options,
    /// The person at this computer, who takes the first seat and runs the lobby.
    pub owner: Option<Profile>,
    /// With nobody to press Start, it starts once this many guests are ready.
    pub starts_with: Option<usize>,
    /// Whether to go on from a save. A person's is their latest; otherwise its options must be these.
    pub resumes: bool,
    pub timing: Timing,
    pub content: Content,
}

#[derive(Clone, Copy)]
pub struct Timing {
    /// How long a person who has dropped is waited for, before a bot plays on.
    pub wait: Duration,
    pub bot_pause: Duration,
    /// Added while the cards are dealt or the kitty is shown.
    pub deal_pause: Duration,
}

impl Timing {
    pub const WAIT_SECONDS: u64 = 20;
    pub const BRISK: Timing = Timing {
        wait: Duration::from_secs(Timing::WAIT_SECONDS),
        bot_pause: Duration::ZERO,
        deal_pause: Duration::ZERO,
    };
}

/// What the person who hosts can do.
#[derive(Clone)]
pub enum Order {
    Configure(Box<Options>),
    Start,
    /// For the knock with this number.
    Answer(u64, bool),
    SendAway(Seat),
}

enum Input {
    Traffic(Traffic),
    Order(Order),
    Decided(Seat, Turn, Option<Move>),
    Stop,
}

/// The rounds played and the totals.
pub type Outcome = (u32, Vec<i64>);

/// Dropping it stops the table, and closes its socket. The match stays in its save.
pub struct Host {
    pub invitations: Vec<Invitation>,
    /// How the owner joins.
    pub own_seat: Option<(Invitation, Secret)>,
    inputs: mpsc::SyncSender<Input>,
    running: Option<thread::JoinHandle<()>>,
    _advert: Option<Advert>,
}

/// What a host has to tell whoever started it.
pub enum Report {
    Trouble(Failure),
    /// It comes once every guest has had the result, and the table then closes.
    Finished(Outcome),
}

impl Host {
    pub fn open(
        hosting: Hosting,
        data_folder: &Path,
        report: impl Fn(Report) + Send + 'static,
    ) -> Result<Host, Failure> {
        let is_wanted = |save: &HostSave| {
            hosting.resumes && (hosting.owner.is_some() || save.options == hosting.options)
        };
        let (slot, kept) = Slot::take(data_folder, Host::kind(hosting.owner.is_some()), is_wanted)?;
        let (mut save, game) = kept.unwrap_or_else(|| (Host::fresh(&hosting), None));
        // The guests come back to where the table was.
        let port = if hosting.listen.port() == 0 || hosting.owner.is_some() {
            save.port
        } else {
            hosting.listen.port()
        };
        let address = SocketAddr::new(hosting.listen.ip(), port);

        let (inputs, inbox) = mpsc::sync_channel(MOST_INPUTS);
        let theirs = inputs.clone();
        let prepare = |lock: &mut super::door::Lock| {
            (lock.code, lock.wrong_codes) = (save.code.clone(), save.wrong_codes);
            lock.tickets = save.people.iter().map(|member| member.ticket).collect();
            lock.takes_knocks = hosting.owner.is_some();
        };
        let door = Door::open(address, prepare, move |traffic| {
            theirs.send(Input::Traffic(traffic)).is_ok()
        })
        .map_err(|error| Failure::CannotListen {
            address: address.to_string(),
            cause: error.to_string(),
        })?;
        save.port = door.address.port();
        slot.save(&save)?;

        let here = door.own_address();
        let own = Invitation {
            host: here.ip().to_string(),
            port: here.port(),
            code: None,
        };
        let name = hosting
            .owner
            .as_ref()
            .map_or("doudizhu", |owner| &owner.name);
        let mut host = Host {
            invitations: Invitation::all_for(door.address, &save.code),
            own_seat: hosting
                .owner
                .as_ref()
                .and(save.people.first())
                .map(|owner| (own, owner.ticket)),
            inputs: inputs.clone(),
            running: None,
            _advert: Advert::post(door.address, name),
        };
        let table = HostTable::new(hosting, save, game, slot, door, inputs, Box::new(report));
        host.running = Some(thread::spawn(move || table.run(inbox)));
        Ok(host)
    }

    fn kind(has_owner: bool) -> &'static str {
        if has_owner { "table" } else { "host" }
    }

    fn fresh(hosting: &Hosting) -> HostSave {
        let member = |profile: &Profile| Member {
            profile: profile.clone().cleaned(),
            ticket: new_secret(),
            has_left: false,
        };
        HostSave {
            version: HostSave::VERSION,
            code: new_code(),
            wrong_codes: 0,
            port: hosting.listen.port(),
            options: hosting.options.clone(),
            people: hosting.owner.iter().map(member).collect(),
            deal: 0,
            dealt_at: 0,
            secrets: Vec::new(),
            game: None,
        }
    }

    /// Whether the person has a hosted match to go on with.
    pub fn has_unfinished(data_folder: &Path) -> bool {
        Slot::take(data_folder, Host::kind(true), |_: &HostSave| true)
            .is_ok_and(|(_, kept)| kept.is_some())
    }

    pub fn order(&self, order: Order) {
        self.inputs.send(Input::Order(order)).ok();
    }

    /// For a table with no owner, which closes by itself when the match is over.
    pub fn wait(mut self) {
        self.running.take().map(thread::JoinHandle::join);
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.inputs.send(Input::Stop).ok();
        self.running.take().map(thread::JoinHandle::join);
    }
}
