//! A seat at a hosted table. A thread keeps the connection, comes back when it breaks, takes part in
//! each shuffle, and checks all that the host says.

use super::channel::{MOST_BYTES_TO_GUEST, Receiver, Sender};
use super::failure::{Dismissal, Failure};
use super::handshake::{self, Claim, PATIENCE};
use super::messages::{Move, Speech, ToGuest, ToHost};
use super::shuffle::{Fairness, Secret, Witness, commitment, new_secret};
use super::{Invitation, Profile, TableState, slots::Slot};
use crate::cancel::Cancel;
use crate::record::{Stored, notation};
use crate::rules::{CardSet, Seat, Step};
use crate::session::Choice;
use crate::text::{Document, Fault};
use serde::{Deserialize, Serialize};
use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};
use std::{io, net::TcpStream, path::Path, thread};

const RETRY: Duration = Duration::from_millis(300);
/// A host that sends faster than they are taken is made to wait.
const MOST_UPDATES: usize = 256;

pub enum Update {
    Knocked,
    Table(Box<TableState>),
    Said(Seat, Speech),
    Refused,
    /// It is trying to come back.
    Lost,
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
}

/// What brings a guest back to its seat.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ticket {
    version: u32,
    invitation: Invitation,
    secret: Secret,
    is_seated: bool,
    /// The host's own person comes back by hosting again.
    is_hosts_own: bool,
    witness: Witness,
    /// The rounds played and the totals, once the match is over.
    result: Option<(u32, Vec<i64>)>,
}

impl Stored for Ticket {
    const VERSION: u32 = 1;
    type Live = ();

    fn revive(&self, _: &Document) -> Result<(), Fault> {
        Ok(())
    }
}

/// Dropping it leaves the table. The seat can be taken again until the match ends.
pub struct Guest {
    sender: Arc<Mutex<Option<Sender>>>,
    updates: Mutex<mpsc::Receiver<Update>>,
    stop: Cancel,
    /// Of a match at this table that had already ended.
    pub result: Option<(u32, Vec<i64>)>,
}

impl Guest {
    /// `wake` is called after each update.
    pub fn join(
        joining: Joining,
        data_folder: &Path,
        wake: impl Fn() + Send + 'static,
    ) -> Result<Guest, Failure> {
        let Joining {
            invitation,
            profile,
            ticket: own,
            patience,
        } = joining;
        let is_for_it = |kept: &Ticket| match own {
            Some(own) => kept.secret == own,
            // A table that is found nearby comes without its code, and a code is the same at every address.
            None if kept.is_hosts_own => false,
            None if invitation.code.is_none() => {
                kept.invitation.place() == invitation.place() && kept.result.is_none()
            }
            None => kept.invitation.code == invitation.code,
        };
        let (slot, kept) = Slot::take(data_folder, "seat", is_for_it)?;
        let fresh = || Ticket {
            version: Ticket::VERSION,
            invitation: invitation.clone(),
            secret: own.unwrap_or_else(new_secret),
            is_seated: own.is_some(),
            is_hosts_own: own.is_some(),
            witness: Witness::default(),
            result: None,
        };
        let mut ticket = kept.map_or_else(fresh, |(ticket, ())| ticket);
        ticket.invitation = Invitation {
            code: invitation.code.or(ticket.invitation.code),
            ..invitation
        };
        slot.save(&ticket)?;

        let (updates, received) = mpsc::sync_channel(MOST_UPDATES);
        let guest = Guest {
            sender: Arc::default(),
            updates: received.into(),
            stop: Cancel::new(),
            result: ticket.result.clone(),
        };
        let tell = Box::new(move |update| {
            updates.send(update).ok();
            wake();
        });
        let visit = Visit {
            slot,
            ticket,
            profile,
            sender: guest.sender.clone(),
            stop: guest.stop.clone(),
            tell,
            deal: 0,
            own_cards: None,
            has_cards_changed: false,
            verdict: None,
        };
        thread::spawn(move || visit.run(patience));
        Ok(guest)
    }

    /// The latest table at which this data folder has a seat in a match that has not ended.
    pub fn unfinished(data_folder: &Path) -> Option<Invitation> {
        let is_unfinished =
            |kept: &Ticket| kept.is_seated && !kept.is_hosts_own && kept.result.is_none();
        Some(
            Slot::take(data_folder, "seat", is_unfinished)
                .ok()?
                .1?
                .0
                .invitation,
        )
    }

    /// It is dropped if there is no connection just now.
    pub fn send(&self, message: &ToHost) {
        send(&self.sender, message);
    }

    pub fn act(&self, table: &TableState, action: Move) {
        self.send(&ToHost::Act(table.turn(), action));
    }

    pub fn poll(&self) -> Option<Update> {
        self.updates.lock().ok()?.try_recv().ok()
    }

    pub fn wait(&self) -> Update {
        let update = self
            .updates
            .lock()
            .ok()
            .and_then(|updates| updates.recv().ok());
        update.unwrap_or(Update::Failed(Failure::Lost))
    }

    /// As dropping it, but it waits until the host has been told.
    pub fn leave(&self) {
        self.hang_up();
        while !matches!(self.wait(), Update::Failed(_)) {}
    }

    fn hang_up(&self) {
        self.stop.set();
        if let Some(sender) = self.sender.lock().ok().and_then(|mut sender| sender.take()) {
            sender.send(&ToHost::Leave);
        }
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        self.hang_up();
    }
}

impl Move {
    pub fn chosen(seen: &crate::rules::Observation, choice: Choice) -> Move {
        let Choice { action, cards } = choice;
        let (seat, question) = (seen.seat(), seen.question());
        let cards = cards.unwrap_or_else(|| seen.cards_for(seat, action));
        Move::Doudizhu(notation::write(&Step {
            seat,
            question,
            action,
            cards,
        }))
    }
}

fn send(sender: &Mutex<Option<Sender>>, message: &ToHost) {
    if let Ok(Some(sender)) = sender.lock().as_deref() {
        sender.send(message);
    }
}

struct Visit {
    slot: Slot,
    ticket: Ticket,
    profile: Profile,
    sender: Arc<Mutex<Option<Sender>>>,
    stop: Cancel,
    tell: Box<dyn Fn(Update) + Send>,
    /// The latest deal, and the cards that this seat was first shown in it.
    deal: u64,
    own_cards: Option<CardSet>,
    has_cards_changed: bool,
    /// Kept, since the witness moves on to the next shuffle while this deal is still on the table.
    verdict: Option<Fairness>,
}

impl Visit {
    fn run(mut self, patience: Duration) {
        let mut lost_since: Option<Instant> = None;
        let failure = loop {
            let failure = match self.connect() {
                Ok(receiver) => self.listen(receiver, &mut lost_since),
                Err(failure) => failure,
            };
            if failure == Failure::Dismissed(Dismissal::NoSuchSeat) && self.ticket.is_seated {
                // The seat has been given up, or another table is there now. Try as a newcomer.
                self.ticket = Ticket {
                    is_seated: false,
                    secret: new_secret(),
                    witness: Witness::default(),
                    ..self.ticket
                };
                continue;
            }
            let is_out_of_patience = lost_since.is_some_and(|since| since.elapsed() > patience);
            if self.stop.is_set()
                || !self.ticket.is_seated
                || !failure.may_pass()
                || is_out_of_patience
                || self.ticket.result.is_some()
            {
                break failure;
            }
            if lost_since.is_none() {
                lost_since = Some(Instant::now());
                (self.tell)(Update::Lost);
            }
            thread::sleep(RETRY);
        };
        let is_void = matches!(failure, Failure::Dismissed(why) if why != Dismissal::Replaced);
        if is_void && self.ticket.result.is_none() {
            self.slot.clear();
        }
        drop(self.slot);
        (self.tell)(Update::Failed(failure));
    }

    fn connect(&mut self) -> Result<Receiver, Failure> {
        let Ticket {
            invitation,
            secret,
            is_seated,
            ..
        } = &self.ticket;
        let (claim, password) = match &invitation.code {
            _ if *is_seated => (Claim::to(secret), &secret[..]),
            Some(code) => (Claim::Code, code.as_bytes()),
            None => (Claim::Nothing, &[][..]),
        };
        let (sender, receiver) =
            handshake::as_guest(reach(invitation)?, &invitation.place(), claim, password)?;
        let mut shared = self.sender.lock().map_err(|_| Failure::Lost)?;
        if self.stop.is_set() {
            return Err(Failure::Lost);
        }
        sender.send(&ToHost::Join {
            profile: self.profile.clone(),
            ticket: *secret,
        });
        *shared = Some(sender);
        Ok(receiver)
    }

    /// Anything that makes no sense ends the connection, and a new one is made.
    fn listen(&mut self, mut receiver: Receiver, lost_since: &mut Option<Instant>) -> Failure {
        let (mut serial, mut pledge) = (0, None);
        let failure = loop {
            match receiver.receive(MOST_BYTES_TO_GUEST) {
                Ok(ToGuest::Table(told)) if told.serial <= serial => {}
                Ok(ToGuest::Table(told)) => {
                    serial = told.serial;
                    let Some(table) = TableState::checked(*told, &self.ticket.witness) else {
                        break Failure::Lost;
                    };
                    *lost_since = None;
                    self.take_in(table);
                }
                Ok(ToGuest::CommitNow(number)) => {
                    let (_, secret) = pledge.insert((number, new_secret()));
                    send(&self.sender, &ToHost::Commit(number, commitment(secret)));
                }
                Ok(ToGuest::RevealNow(number, commitments)) => {
                    // A secret is revealed once, and only to a list that has it.
                    let is_due = |(pledged, secret): &(u64, Secret)| {
                        *pledged == number
                            && commitments.len() <= 8
                            && commitments.contains(&commitment(secret))
                    };
                    if let Some((_, secret)) = pledge.take().filter(is_due) {
                        self.reveal(number, secret, commitments);
                    }
                }
                Ok(ToGuest::Said(seat, speech)) => speech
                    .cleaned()
                    .into_iter()
                    .for_each(|it| (self.tell)(Update::Said(seat, it))),
                Ok(ToGuest::Knocked) => (self.tell)(Update::Knocked),
                Ok(ToGuest::Refused) => (self.tell)(Update::Refused),
                Ok(ToGuest::Dismissed(why)) => break Failure::Dismissed(why),
                Err(_) => break Failure::Lost,
            }
        };
        self.sender.lock().map(|mut sender| sender.take()).ok();
        failure
    }

    fn reveal(&mut self, number: u64, secret: Secret, commitments: Vec<Secret>) {
        let (deal, before) = (self.deal + 1, &self.ticket.witness);
        let times_revealed = if before.deal == deal {
            before.times_revealed.saturating_add(1)
        } else {
            1
        };
        self.ticket.witness = Witness {
            deal,
            secret,
            commitments,
            times_revealed,
        };
        // Sent first: if it were only saved, a deal made without it would look like cheating.
        send(&self.sender, &ToHost::Reveal(number, secret));
        self.slot.save(&self.ticket).ok();
    }

    fn take_in(&mut self, mut table: TableState) {
        if std::mem::replace(&mut self.deal, table.deal) != table.deal {
            (self.own_cards, self.has_cards_changed, self.verdict) = (None, false, None);
        }
        self.own_cards = self.own_cards.or(table.own_cards());
        self.has_cards_changed |= table
            .own_cards()
            .is_some_and(|cards| Some(cards) != self.own_cards);
        table.fairness = table.fairness.map(|found| {
            if self.has_cards_changed || found == Fairness::Broken {
                self.verdict = Some(Fairness::Broken);
            }
            *self.verdict.get_or_insert(found)
        });

        let result = table
            .is_over()
            .then(|| (table.sheet().played, table.totals()));
        if !self.ticket.is_seated || result != self.ticket.result {
            (self.ticket.is_seated, self.ticket.result) = (true, result);
            self.slot.save(&self.ticket).ok();
        }
        (self.tell)(Update::Table(Box::new(table)));
    }
}

pub(super) fn reach(invitation: &Invitation) -> Result<TcpStream, Failure> {
    let mut failure = Failure::NoSuchName(invitation.host.clone());
    for address in invitation.addresses()? {
        failure = match TcpStream::connect_timeout(&address, PATIENCE) {
            Ok(stream) => return Ok(stream),
            Err(error) if error.kind() == io::ErrorKind::ConnectionRefused => {
                Failure::NothingThere(address.to_string())
            }
            Err(_) => Failure::NoAnswer(address.to_string()),
        };
    }
    Err(failure)
}
