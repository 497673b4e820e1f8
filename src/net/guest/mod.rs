//! A seat at a hosted table. A thread keeps the connection, and comes back when it breaks.

pub(crate) mod seat;
pub(crate) mod ticket;

use super::channel::{MOST_BYTES_TO_GUEST, Receiver, Sender};
use super::handshake::{self, PATIENCE};
use super::messages::ToHost;
use super::slots::{Kept, Slot, Slots};
use super::{Failure, Invitation};
use rand::SeedableRng;
use record::Store;
use rules::Rng;
use seat::{GuestSeat, Next, Reaction};
use session::{ChatLine, Profile, Request, TableUpdate, shuffle::Secret};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};
use std::{io, net::TcpStream, thread};
use support::cancel::Cancel;
use ticket::{Stage, Ticket};

const KIND: &str = "seat";
const RETRY: Duration = Duration::from_millis(300);
/// A host that sends faster than it is heard is made to wait.
const MOST_NEWS: usize = 256;

pub enum News {
    Table(Box<TableUpdate>),
    Said(ChatLine),
    /// With the code that opens the table now.
    Invitation(Invitation),
    /// The latest action was not taken.
    Refused,
    /// It is trying to come back.
    Lost(Failure),
    /// The ticket could not be saved.
    Trouble(Failure),
    /// The last one.
    Failed(Failure),
}

pub struct Joining {
    pub invitation: Invitation,
    pub profile: Profile,
    /// For the host's own person, whose seat is kept ready.
    pub ticket: Option<Secret>,
    /// How long to go on trying to come back.
    pub patience: Duration,
    /// Whether it also goes on trying when the host has said that it is leaving, or has another table open.
    pub awaits_the_host: bool,
}

type SharedSender = Arc<Mutex<Option<Sender>>>;

/// Dropping it leaves the table. The seat can be taken again until the match ends.
pub struct Guest {
    sender: SharedSender,
    news: Mutex<mpsc::Receiver<News>>,
    stop: Cancel,
    /// The rounds played and the totals, of a match at this table that had already ended.
    pub result: Option<(u32, Vec<i64>)>,
}

impl Guest {
    /// `wake` is called after each piece of news.
    pub fn join(
        joining: Joining,
        store: &mut Store,
        wake: impl Fn() + Send + 'static,
    ) -> Result<Guest, Failure> {
        let Joining {
            invitation,
            profile,
            ticket: own,
            patience,
            awaits_the_host,
        } = joining;
        let mut slots = Slots::<Ticket>::open(store, KIND)?;
        let kept = slots.take(|kept| {
            own.map_or_else(
                || kept.is_for(&invitation, &profile.name),
                |own| kept.secret == own,
            )
        });
        let (slot, mut ticket) = match kept {
            Some((slot, ticket, ())) => (slot, ticket),
            None if invitation.code.is_none() => return Err(Failure::NoCode),
            None => {
                let secret = own.unwrap_or_else(rand::random);
                (
                    slots.empty()?,
                    Ticket::new(
                        invitation.clone(),
                        profile.name.clone(),
                        secret,
                        own.is_some(),
                    ),
                )
            }
        };
        ticket.invitation = Invitation {
            code: invitation.code.or(ticket.invitation.code),
            ..invitation
        };
        slot.save(&ticket)?;
        let (news, received) = mpsc::sync_channel(MOST_NEWS);
        let guest = Guest {
            sender: Arc::default(),
            news: received.into(),
            stop: Cancel::new(),
            result: match ticket.stage.clone() {
                Stage::Finished { rounds, totals } => Some((rounds, totals)),
                _ => None,
            },
        };
        let connection = Connection {
            slot,
            saved: ticket.clone(),
            seat: GuestSeat::new(ticket, profile, Rng::from_seed(rand::random())),
            sender: guest.sender.clone(),
            stop: guest.stop.clone(),
            tell: Box::new(move |piece| {
                news.send(piece).ok();
                wake();
            }),
            lost: None,
        };
        thread::spawn(move || connection.run(patience, awaits_the_host));
        Ok(guest)
    }

    /// The seats that this data folder has in matches that have not ended, newest first, each with
    /// the name that it was taken under.
    pub fn unfinished(store: &mut Store) -> Vec<(Invitation, Option<String>)> {
        let kept = Slots::<Ticket>::open(store, KIND)
            .into_iter()
            .flat_map(|slots| slots.kept);
        let tickets = kept
            .map(|(_, ticket, ())| ticket)
            .filter(|it| it.has_match_to_continue() && !it.is_hosts_own);
        tickets
            .map(|ticket| (ticket.invitation, ticket.name))
            .collect()
    }

    /// It is dropped if there is no connection just now.
    pub fn send(&self, request: Request) {
        send(&self.sender, request);
    }

    pub fn poll(&self) -> Option<News> {
        self.news.lock().ok()?.try_recv().ok()
    }

    pub fn wait(&self) -> News {
        let news = self.news.lock().ok().and_then(|news| news.recv().ok());
        news.unwrap_or(News::Failed(Failure::Lost))
    }

    /// As dropping it, but it waits until the ticket is free to be taken again.
    pub fn leave(&self) {
        self.hang_up();
        while !matches!(self.wait(), News::Failed(_)) {}
    }

    fn hang_up(&self) {
        self.stop.set();
        if let Some(sender) = self.sender.lock().ok().and_then(|mut sender| sender.take()) {
            sender.send(&ToHost::Leave);
            sender.finish();
        }
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        self.hang_up();
    }
}

fn send(sender: &SharedSender, request: Request) {
    if let Ok(Some(sender)) = sender.lock().as_deref() {
        sender.send(&ToHost::Request(request));
    }
}

struct Connection {
    slot: Slot,
    /// What the slot was last given.
    saved: Ticket,
    seat: GuestSeat,
    sender: SharedSender,
    stop: Cancel,
    tell: Box<dyn Fn(News) + Send>,
    /// Since when it has been trying to come back, and what was last said of that.
    lost: Option<(Instant, Failure)>,
}

impl Connection {
    fn run(mut self, patience: Duration, awaits_the_host: bool) {
        let failure = loop {
            let failure = match self.connect() {
                Ok(receiver) => self.listen(receiver),
                Err(failure) => failure,
            };
            let since = self.lost.as_ref().map_or_else(Instant::now, |lost| lost.0);
            match self.seat.after(&failure) {
                Next::Discard => {
                    self.slot.clear();
                    break failure;
                }
                Next::Stop => break failure,
                _ if self.stop.is_set() || self.lost.is_some() && since.elapsed() > patience => {
                    break failure;
                }
                Next::TryAtOnce => continue,
                Next::TryLater
                    if !awaits_the_host
                        && matches!(failure, Failure::Dismissed(_) | Failure::Refused(_)) =>
                {
                    break failure;
                }
                Next::TryLater => {}
            }
            if self
                .lost
                .replace((since, failure.clone()))
                .is_none_or(|(_, said)| said != failure)
            {
                (self.tell)(News::Lost(failure));
            }
            thread::sleep(RETRY);
        };
        drop(self.slot);
        (self.tell)(News::Failed(failure));
    }

    fn connect(&mut self) -> Result<Receiver, Failure> {
        let (claim, password) = self.seat.credentials();
        let invitation = &self.seat.ticket.invitation;
        let (sender, receiver) =
            handshake::as_guest(reach(invitation)?, &invitation.place(), claim, &password)?;
        let mut shared = self
            .sender
            .lock()
            .ok()
            .filter(|_| !self.stop.is_set())
            .ok_or(Failure::Lost)?;
        sender.send(&self.seat.greeting());
        *shared = Some(sender);
        Ok(receiver)
    }

    /// Anything that makes no sense ends the connection.
    fn listen(&mut self, mut receiver: Receiver) -> Failure {
        let failure = loop {
            let message = receiver
                .receive(MOST_BYTES_TO_GUEST)
                .map_err(|_| Failure::Lost);
            match message.and_then(|message| self.seat.hear(message)) {
                Err(failure) => break failure,
                Ok(Reaction::Nothing) => {}
                // Sent first: if a secret were only saved, a deal made without it would look like cheating.
                Ok(Reaction::Reply(request)) => {
                    send(&self.sender, request);
                    self.save_ticket();
                }
                Ok(Reaction::Tell(news)) => {
                    self.lost.take_if(|_| matches!(news, News::Table(_)));
                    self.save_ticket();
                    (self.tell)(news);
                }
            }
        };
        self.sender.lock().map(|mut sender| sender.take()).ok();
        failure
    }

    fn save_ticket(&mut self) {
        if self.saved != self.seat.ticket {
            self.saved = self.seat.ticket.clone();
            self.slot
                .save(&self.saved)
                .unwrap_or_else(|failure| (self.tell)(News::Trouble(failure)));
        }
    }
}

pub(super) fn reach(invitation: &Invitation) -> Result<TcpStream, Failure> {
    let mut failure = Failure::NoSuchName(invitation.host.clone());
    for socket in invitation.addresses()? {
        let address = socket.to_string();
        failure = match TcpStream::connect_timeout(&socket, PATIENCE) {
            Ok(stream) => return Ok(stream),
            Err(error) if error.kind() == io::ErrorKind::ConnectionRefused => {
                Failure::NothingThere { address }
            }
            Err(_) => Failure::NoAnswer { address },
        };
    }
    Err(failure)
}
