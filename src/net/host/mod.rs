//! Hosting a table.

mod driver;
mod listener;
pub(crate) mod save;
pub(crate) mod table;

use super::slots::{Kept, Slots};
use super::{Failure, Invitation, invitation::new_code, nearby::Advert};
use content::{Content, Words, say};
use driver::{Driver, Input};
use listener::Listener;
use rand::SeedableRng;
use record::Store;
use rules::Rng;
use save::HostSave;
use session::{
    GameRules, Opening, Options, PersonId, Profile, Runner, SavedTable, Timing, shuffle::Secret,
};
use std::{net::SocketAddr, sync::mpsc, thread};
use table::{HostTable, Keys};

/// Connections that send faster than they are heard are made to wait.
const MOST_INPUTS: usize = 256;
/// The person at this computer is the first to join.
const OWN_PERSON: PersonId = PersonId(0);

pub struct Hosting {
    pub listen: SocketAddr,
    pub options: Options,
    pub started_by: StartedBy,
    /// Whether to go on from a save. A person's is their latest match; otherwise its options must be these.
    pub resumes: bool,
    pub timing: Timing,
    pub content: Content,
}

pub enum StartedBy {
    /// The person at this computer, who takes the first seat and runs the lobby.
    Person(Profile),
    /// It starts once this many are ready.
    Guests(usize),
}

/// What a host has to tell whoever started it.
pub enum Report {
    Trouble(Failure),
    MissingBot {
        game: Box<GameRules>,
        id: String,
    },
    FailedBot {
        failure: Box<bots::outside::Failure>,
        substitute: &'static str,
    },
    /// It comes once every guest has had the result, and the table then closes.
    Finished {
        rounds: u32,
        totals: Vec<i64>,
    },
}

impl Report {
    pub fn said(&self, content: &Content, words: &Words) -> String {
        match self {
            Report::Trouble(failure) => failure.said(words),
            Report::MissingBot { game, id } => content.why_replaced(**game, id, words),
            Report::FailedBot {
                failure,
                substitute,
            } => {
                let name = content.bots.or_default(substitute).name.get(words);
                say!(
                    words,
                    "stand-in.failed",
                    problem = words.trouble(failure),
                    name = name
                )
            }
            Report::Finished { rounds, totals } => {
                say!(
                    words,
                    "friends.result",
                    count = rounds,
                    totals = format!("{totals:?}")
                )
            }
        }
    }
}

/// Dropping it tells the guests, stops the table and closes its socket. The match stays in its save.
pub struct Host {
    /// With the code that the table was opened with.
    pub invitations: Vec<Invitation>,
    /// How the person at this computer joins.
    pub own_seat: Option<(Invitation, Secret)>,
    inputs: mpsc::SyncSender<Input>,
    running: Option<thread::JoinHandle<()>>,
    _advert: Option<Advert>,
}

fn fresh_rng() -> Rng {
    Rng::from_seed(rand::random())
}

impl Host {
    pub fn open(
        hosting: Hosting,
        store: &mut Store,
        report: impl Fn(Report) + Send + 'static,
    ) -> Result<Host, Failure> {
        let Hosting {
            mut listen,
            options,
            started_by,
            resumes,
            timing,
            content,
        } = hosting;
        let (person, opening) = match started_by {
            StartedBy::Person(profile) => (Some(profile), Opening::Host(OWN_PERSON)),
            StartedBy::Guests(guests) => (None, Opening::Guests(guests)),
        };
        let mut slots = Slots::<HostSave>::open(store, Host::kind(person.is_some()))?;
        let is_wanted = |save: &HostSave| {
            if person.is_some() {
                save.has_match_to_continue()
            } else {
                save.options == options
            }
        };
        let (slot, saved, mut keys, wrong_codes) =
            match slots.take(|save| resumes && is_wanted(save)) {
                Some((slot, save, saved)) => {
                    // The guests come back to where the table was.
                    if listen.port() == 0 || person.is_some() {
                        listen.set_port(save.port);
                    }
                    (slot, saved, save.keys(), save.wrong_codes)
                }
                None => {
                    let keys = Keys {
                        code: new_code(&mut fresh_rng()),
                        ..Keys::default()
                    };
                    (slots.empty()?, SavedTable::empty(options), keys, 0)
                }
            };
        let mut runner = Runner::shared(
            saved,
            opening,
            timing,
            fresh_rng(),
            record::now_in_milliseconds(),
        );
        if let Some(profile) = person.clone().filter(|_| keys.tickets.is_empty()) {
            keys.tickets
                .extend(runner.join(profile).map(|id| (id, rand::random())));
        }
        let (inputs, inbox) = mpsc::sync_channel(MOST_INPUTS);
        let theirs = inputs.clone();
        let pass_on = move |traffic| theirs.send(Input::Traffic(traffic)).is_ok();
        let listener =
            Listener::open(listen, keys.clone(), wrong_codes, pass_on).map_err(|error| {
                Failure::CannotListen {
                    address: listen.to_string(),
                    cause: error.to_string(),
                }
            })?;
        let own_ticket = keys
            .tickets
            .get(&OWN_PERSON)
            .copied()
            .filter(|_| person.is_some());
        let mut host = Host {
            invitations: Invitation::all_for(listener.address, &keys.code),
            own_seat: Invitation::all_for(listener.own_address(), &keys.code)
                .pop()
                .zip(own_ticket),
            inputs: inputs.clone(),
            running: None,
            _advert: Advert::post(
                listener.address,
                person.as_ref().map_or("doudizhu", |it| &it.name),
            ),
        };
        let driver = Driver {
            table: HostTable::new(runner, keys, fresh_rng()),
            slot,
            listener,
            content,
            inputs,
            report: Box::new(report),
            closes_by_itself: person.is_none(),
        };
        driver.save()?;
        host.running = Some(thread::spawn(move || driver.run(inbox)));
        Ok(host)
    }

    fn kind(has_own_person: bool) -> &'static str {
        if has_own_person { "table" } else { "host" }
    }

    /// Whether the person has a hosted match to go on with.
    pub fn has_unfinished(store: &mut Store) -> bool {
        let slots = Slots::<HostSave>::open(store, Host::kind(true));
        slots.is_ok_and(|mut slots| slots.take(HostSave::has_match_to_continue).is_some())
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.inputs.send(Input::Stop).ok();
        self.running.take().map(thread::JoinHandle::join);
    }
}
