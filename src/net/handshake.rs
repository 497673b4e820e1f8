//! From a bare connection to an encrypted one. SPAKE2 turns a short code into a strong key, such that
//! a listener learns nothing and an impostor gets one guess. Noise then runs with that key.

use super::channel::{self, MOST_BYTES_TO_HOST, Receiver, Sender, read_frame, write_frame};
use super::failure::{Dismissal, Failure};
use super::messages::PROTOCOL;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use session::shuffle::{Secret, digest};
use spake2::{Ed25519Group, Identity, Password, Spake2};
use std::net::TcpStream;
use std::time::{Duration, Instant};

pub const PATIENCE: Duration = Duration::from_secs(5);
const NOISE: &str = "Noise_NNpsk0_25519_AESGCM_SHA256";

/// What a guest says that it can prove.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Claim {
    Code,
    /// A seat's ticket, named by its hash.
    Ticket(Secret),
}

impl Claim {
    pub fn to(ticket: &Secret) -> Claim {
        Claim::Ticket(digest("doudizhu ticket", &[*ticket]))
    }
}

/// Each side's first frame. Every later protocol must keep `doudizhu`, its version.
#[derive(Serialize, Deserialize)]
struct Greeting<T> {
    doudizhu: u32,
    says: T,
}

pub type Hello = (Claim, Vec<u8>);
pub type Reply = Result<Vec<u8>, Dismissal>;

fn greeting(says: impl Serialize) -> Vec<u8> {
    serde_json::to_vec(&Greeting {
        doudizhu: PROTOCOL,
        says,
    })
    .unwrap_or_default()
}

/// The inner error is the other side's version.
pub fn read_greeting<T: DeserializeOwned>(frame: &[u8]) -> Option<Result<T, u32>> {
    let greeting: Greeting<serde_json::Value> = serde_json::from_slice(frame).ok()?;
    if greeting.doudizhu != PROTOCOL {
        return Some(Err(greeting.doudizhu));
    }
    serde_json::from_value(greeting.says).ok().map(Ok)
}

fn identities() -> [Identity; 2] {
    [
        Identity::new(b"doudizhu guest"),
        Identity::new(b"doudizhu host"),
    ]
}

fn noise(key: &[u8], hello: &[u8], is_guest: bool) -> Option<snow::HandshakeState> {
    let key: &[u8; 32] = key.try_into().ok()?;
    let builder = snow::Builder::new(NOISE.parse().ok()?)
        .psk(0, key)
        .ok()?
        .prologue(hello)
        .ok()?;
    if is_guest {
        builder.build_initiator()
    } else {
        builder.build_responder()
    }
    .ok()
}

fn send_step(stream: &TcpStream, noise: &mut snow::HandshakeState) -> Option<()> {
    let mut step = [0; 128];
    let length = noise.write_message(&[], &mut step).ok()?;
    write_frame(stream, &step[..length]).ok()
}

pub fn as_guest(
    stream: TcpStream,
    place: &str,
    claim: Claim,
    password: &[u8],
) -> Result<(Sender, Receiver), Failure> {
    let (deadline, stranger) = (Instant::now() + PATIENCE, || Failure::NotATable {
        address: place.into(),
    });
    let read = || read_frame(&stream, MOST_BYTES_TO_HOST, deadline).map_err(|_| stranger());
    let [guest, host] = identities();
    let (exchange, ours) = Spake2::<Ed25519Group>::start_a(&Password::new(password), &guest, &host);
    let hello = greeting((claim, ours));
    stream
        .set_nodelay(true)
        .and_then(|()| write_frame(&stream, &hello))
        .map_err(|_| stranger())?;

    let reply = read_greeting::<Reply>(&read()?).ok_or_else(stranger)?;
    let theirs = reply.map_err(Failure::Version)?.map_err(Failure::Refused)?;
    let key = exchange.finish(&theirs).map_err(|_| stranger())?;
    let mut noise = noise(&key, &hello, true).ok_or_else(stranger)?;
    send_step(&stream, &mut noise).ok_or_else(stranger)?;
    noise
        .read_message(&read()?, &mut [])
        .map_err(|_| Failure::Refused(Dismissal::WrongCode))?;
    let cipher = noise
        .into_stateless_transport_mode()
        .map_err(|_| stranger())?;
    channel::open(stream, cipher).map_err(|_| stranger())
}

/// `password` gives what the guest must know for its claim, or refuses it.
/// Returns what the guest has proved to know.
pub fn as_host(
    stream: TcpStream,
    password: impl FnOnce(Claim) -> Result<Vec<u8>, Dismissal>,
) -> Option<(Vec<u8>, Sender, Receiver)> {
    let deadline = Instant::now() + PATIENCE;
    let read = || read_frame(&stream, MOST_BYTES_TO_HOST, deadline).ok();
    let refuse = |why: Dismissal| {
        write_frame(&stream, &greeting(Reply::Err(why)))
            .ok()
            .and(None)
    };
    stream.set_nodelay(true).ok()?;
    let hello = read()?;
    // The refusal carries our version, which is all that another version reads of it.
    let Ok((claim, theirs)) = read_greeting::<Hello>(&hello)? else {
        return refuse(Dismissal::Closed);
    };
    let password = match password(claim) {
        Ok(password) => password,
        Err(why) => return refuse(why),
    };
    let [guest, host] = identities();
    let (exchange, ours) =
        Spake2::<Ed25519Group>::start_b(&Password::new(&password), &guest, &host);
    write_frame(&stream, &greeting(Reply::Ok(ours))).ok()?;
    let mut noise = noise(&exchange.finish(&theirs).ok()?, &hello, false)?;
    if noise.read_message(&read()?, &mut []).is_err() {
        return refuse(Dismissal::WrongCode);
    }
    send_step(&stream, &mut noise)?;
    let (sender, receiver) =
        channel::open(stream, noise.into_stateless_transport_mode().ok()?).ok()?;
    Some((password, sender, receiver))
}
