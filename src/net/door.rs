//! The host's listening socket, and the limits on who may try it.

use super::channel::{MOST_BYTES_TO_HOST, Sender};
use super::failure::Dismissal;
use super::handshake::{self, Claim};
use super::messages::ToHost;
use super::shuffle::Secret;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

const MOST_CONNECTIONS: usize = 48;
const MOST_FROM_ONE_ADDRESS: usize = 16;
/// Wrong codes and knocks, from one address within a minute.
const MOST_TRIES_A_MINUTE: usize = 10;
/// After this many in all, the code opens nothing more. A guesser's chance is then one in a million.
const MOST_WRONG_CODES: u32 = 100;

/// Each has the number of its connection.
pub enum Traffic {
    Opened(u64, Claim, Sender),
    Message(u64, ToHost),
    Closed(u64),
}

#[derive(Default)]
pub struct Lock {
    pub code: String,
    pub tickets: Vec<Secret>,
    /// Whether there is anybody to hear a knock.
    pub takes_knocks: bool,
    pub wrong_codes: u32,
    tries: Vec<(IpAddr, Instant)>,
    connections: Vec<(u64, IpAddr)>,
    is_closed: bool,
}

impl Lock {
    /// A try counts as wrong until it has succeeded, so that many at once gain nothing.
    fn password_for(&mut self, claim: Claim, from: IpAddr) -> Result<Vec<u8>, Dismissal> {
        self.tries
            .retain(|(_, when)| when.elapsed() < Duration::from_secs(60));
        let has_tries =
            self.tries.iter().filter(|(who, _)| *who == from).count() < MOST_TRIES_A_MINUTE;
        let password = match claim {
            Claim::Ticket(_) => {
                let ticket = self
                    .tickets
                    .iter()
                    .find(|ticket| Claim::to(ticket) == claim);
                return ticket
                    .map(|ticket| ticket.to_vec())
                    .ok_or(Dismissal::NoSuchSeat);
            }
            Claim::Nothing if !self.takes_knocks => return Err(Dismissal::WrongCode),
            Claim::Nothing if has_tries => Vec::new(),
            Claim::Code if has_tries && self.wrong_codes < MOST_WRONG_CODES => {
                self.wrong_codes += 1;
                self.code.clone().into_bytes()
            }
            _ => return Err(Dismissal::TooManyTries),
        };
        self.tries.push((from, Instant::now()));
        Ok(password)
    }

    fn forgive(&mut self, from: IpAddr) {
        self.wrong_codes = self.wrong_codes.saturating_sub(1);
        if let Some(latest) = self.tries.iter().rposition(|(who, _)| *who == from) {
            self.tries.remove(latest);
        }
    }
}

/// Dropping it closes the socket.
pub struct Door {
    pub address: SocketAddr,
    lock: Arc<Mutex<Lock>>,
    listening: Option<thread::JoinHandle<()>>,
}

fn locked(lock: &Mutex<Lock>) -> MutexGuard<'_, Lock> {
    lock.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Door {
    /// `report` returns false once nobody is there to hear it.
    pub fn open(
        address: SocketAddr,
        prepare: impl FnOnce(&mut Lock),
        report: impl Fn(Traffic) -> bool + Clone + Send + 'static,
    ) -> io::Result<Door> {
        let listener = TcpListener::bind(address)?;
        let (address, lock) = (listener.local_addr()?, Arc::new(Mutex::default()));
        prepare(&mut locked(&lock));
        let theirs = lock.clone();
        let listening = thread::Builder::new()
            .name("door".into())
            .spawn(move || listen(&listener, &theirs, report))?;
        Ok(Door {
            address,
            lock,
            listening: Some(listening),
        })
    }

    pub fn lock(&self) -> MutexGuard<'_, Lock> {
        locked(&self.lock)
    }

    /// Where this computer itself reaches it.
    pub fn own_address(&self) -> SocketAddr {
        let address = match self.address.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
            address => address,
        };
        SocketAddr::new(address, self.address.port())
    }
}

impl Drop for Door {
    fn drop(&mut self) {
        self.lock().is_closed = true;
        // Only a connection wakes a thread that waits for one.
        if TcpStream::connect_timeout(&self.own_address(), Duration::from_secs(1)).is_ok() {
            self.listening.take().map(thread::JoinHandle::join);
        }
    }
}

fn listen(
    listener: &TcpListener,
    lock: &Arc<Mutex<Lock>>,
    report: impl Fn(Traffic) -> bool + Clone + Send + 'static,
) {
    for number in 0.. {
        let accepted = listener.accept();
        let mut state = locked(lock);
        if state.is_closed {
            return;
        }
        let Ok((stream, from)) = accepted else {
            drop(state);
            thread::sleep(Duration::from_millis(50));
            continue;
        };
        let from_there = state
            .connections
            .iter()
            .filter(|(_, who)| *who == from.ip())
            .count();
        if state.connections.len() >= MOST_CONNECTIONS || from_there >= MOST_FROM_ONE_ADDRESS {
            continue;
        }
        let (lock, report) = (lock.clone(), report.clone());
        let serve = move || {
            serve(stream, number, from.ip(), &lock, &report);
            locked(&lock)
                .connections
                .retain(|(other, _)| *other != number);
        };
        if thread::Builder::new()
            .name("guest".into())
            .spawn(serve)
            .is_ok()
        {
            state.connections.push((number, from.ip()));
        }
    }
}

fn serve(
    stream: TcpStream,
    number: u64,
    from: IpAddr,
    lock: &Mutex<Lock>,
    report: &impl Fn(Traffic) -> bool,
) {
    let Some((claim, sender, mut receiver)) =
        handshake::as_host(stream, |claim| locked(lock).password_for(claim, from))
    else {
        return;
    };
    if claim == Claim::Code {
        locked(lock).forgive(from);
    }
    let mut is_heard = report(Traffic::Opened(number, claim, sender));
    while is_heard && let Ok(message) = receiver.receive(MOST_BYTES_TO_HOST) {
        is_heard = report(Traffic::Message(number, message));
    }
    report(Traffic::Closed(number));
}
