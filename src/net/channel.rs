//! An encrypted connection: whole messages of a limited size, and a pulse that shows it is alive.

use serde::{Serialize, de::DeserializeOwned};
use snow::StatelessTransportState;
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

pub const MOST_BYTES_TO_HOST: usize = 8 << 10;
pub const MOST_BYTES_TO_GUEST: usize = 256 << 10;
const PULSE: Duration = Duration::from_secs(2);
pub const SILENCE: Duration = Duration::from_secs(8);
/// A guest that falls this many messages behind is dropped, so that nobody waits for it.
const MOST_WAITING: usize = 512;
const MOST_PULSES_A_SECOND: u32 = 10;
/// Noise takes up to 65,535 bytes at a time, with its tag.
const PIECE: usize = 60_000;
/// The tag, and a byte that says whether the piece is the last.
const OVERHEAD: usize = 17;

fn invalid(what: impl ToString) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, what.to_string())
}

pub fn write_frame(mut stream: &TcpStream, bytes: &[u8]) -> io::Result<()> {
    let length = u16::try_from(bytes.len()).map_err(invalid)?;
    stream.write_all(&[&length.to_be_bytes(), bytes].concat())
}

/// The deadline is for the whole frame, so that dribbling gains nothing.
pub fn read_frame(mut stream: &TcpStream, most: usize, deadline: Instant) -> io::Result<Vec<u8>> {
    let mut fill = |mut buffer: &mut [u8]| {
        while !buffer.is_empty() {
            let left = deadline
                .checked_duration_since(Instant::now())
                .ok_or(io::ErrorKind::TimedOut)?;
            stream.set_read_timeout(Some(left))?;
            match stream.read(buffer) {
                Ok(0) => return Err(io::ErrorKind::UnexpectedEof.into()),
                Ok(bytes) => buffer = &mut buffer[bytes..],
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    };
    let mut length = [0; 2];
    fill(&mut length)?;
    let length = usize::from(u16::from_be_bytes(length));
    if length > most {
        return Err(invalid("the message is too long"));
    }
    let mut frame = vec![0; length];
    fill(&mut frame).map(|()| frame)
}

pub fn open(stream: TcpStream, cipher: StatelessTransportState) -> io::Result<(Sender, Receiver)> {
    stream.set_write_timeout(Some(SILENCE))?;
    let (stream, cipher) = (Arc::new(stream), Arc::new(cipher));
    let (queue, waiting) = mpsc::sync_channel(MOST_WAITING);
    let (theirs, their_cipher) = (stream.clone(), cipher.clone());
    let writing = std::thread::Builder::new()
        .name("sender".into())
        .spawn(move || {
            write_all(&theirs, &their_cipher, &waiting).ok();
            theirs.shutdown(Shutdown::Both).ok();
        })?;
    let receiver = Receiver {
        stream: stream.clone(),
        cipher,
        received: 0,
    };
    Ok((
        Sender {
            queue,
            stream,
            writing,
        },
        receiver,
    ))
}

fn write_all(
    stream: &TcpStream,
    cipher: &StatelessTransportState,
    waiting: &mpsc::Receiver<Vec<u8>>,
) -> io::Result<()> {
    let mut sent = 0;
    loop {
        let message = match waiting.recv_timeout(PULSE) {
            Ok(message) => message,
            Err(mpsc::RecvTimeoutError::Timeout) => Vec::new(),
            Err(mpsc::RecvTimeoutError::Disconnected) => return Ok(()),
        };
        for start in (0..message.len().max(1)).step_by(PIECE) {
            let end = message.len().min(start + PIECE);
            let plain = [&[u8::from(end == message.len())], &message[start..end]].concat();
            let mut sealed = vec![0; end - start + OVERHEAD];
            cipher
                .write_message(sent, &plain, &mut sealed)
                .map_err(invalid)?;
            write_frame(stream, &sealed)?;
            sent += 1;
        }
    }
}

/// It never waits. Dropping it closes the connection, once all that was sent has gone.
pub struct Sender {
    queue: mpsc::SyncSender<Vec<u8>>,
    pub(super) stream: Arc<TcpStream>,
    writing: std::thread::JoinHandle<()>,
}

impl Sender {
    pub fn send(&self, message: &impl Serialize) {
        self.send_bytes(serde_json::to_vec(message).unwrap_or_default());
    }

    /// As dropping it, but it waits until all has gone.
    pub fn finish(self) {
        drop(self.queue);
        self.writing.join().ok();
    }

    pub(super) fn send_bytes(&self, bytes: Vec<u8>) {
        if self.queue.try_send(bytes).is_err() {
            self.stream.shutdown(Shutdown::Both).ok();
        }
    }
}

pub struct Receiver {
    stream: Arc<TcpStream>,
    cipher: Arc<StatelessTransportState>,
    /// Each piece is sealed with its number, so one that is repeated, dropped or moved does not open.
    received: u64,
}

impl Receiver {
    /// After an error the connection is of no more use.
    pub fn receive<T: DeserializeOwned>(&mut self, most: usize) -> io::Result<T> {
        let began = Instant::now();
        for pulses in 0.. {
            let message = self.receive_bytes(most)?;
            if !message.is_empty() {
                return serde_json::from_slice(&message).map_err(invalid);
            }
            if pulses > MOST_PULSES_A_SECOND * (1 + began.elapsed().as_secs() as u32) {
                break;
            }
        }
        Err(invalid("too many pulses"))
    }

    pub(super) fn receive_bytes(&mut self, most: usize) -> io::Result<Vec<u8>> {
        let (mut message, deadline) = (Vec::new(), Instant::now() + SILENCE);
        loop {
            let sealed = read_frame(&self.stream, most - message.len() + OVERHEAD, deadline)?;
            let mut plain = vec![0; sealed.len()];
            let length = self
                .cipher
                .read_message(self.received, &sealed, &mut plain)
                .map_err(invalid)?;
            self.received += 1;
            let (&is_last, piece) = plain[..length]
                .split_first()
                .ok_or_else(|| invalid("an empty piece"))?;
            message.extend_from_slice(piece);
            if is_last == 1 {
                return Ok(message);
            }
        }
    }
}
