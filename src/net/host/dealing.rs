//! The host's side of a shuffle: it gathers commitments, publishes them, and gathers the secrets.

use super::people::People;
use crate::net::messages::ToGuest;
use crate::net::shuffle::{Secret, commitment, new_secret};
use std::time::{Duration, Instant};

const TIME_TO_ANSWER: Duration = Duration::from_secs(6);

pub struct Shuffle {
    number: u64,
    own: Secret,
    parts: Vec<Part>,
    began: Instant,
}

struct Part {
    connection: u64,
    commitment: Option<Secret>,
    secret: Option<Secret>,
}

pub enum Progress {
    Waiting,
    /// Somebody dropped out. To go on without their secret would let the host choose between two deals unseen.
    Abandoned,
    Done(Vec<Secret>),
}

impl Shuffle {
    pub fn begin(people: &People) -> Shuffle {
        let number = rand::random::<u32>().into();
        let part = |(_, connection)| {
            people.tell(connection, &ToGuest::CommitNow(number));
            Part {
                connection,
                commitment: None,
                secret: None,
            }
        };
        Shuffle {
            number,
            own: new_secret(),
            parts: people.present().into_iter().map(part).collect(),
            began: Instant::now(),
        }
    }

    fn commitments(&self) -> Option<Vec<Secret>> {
        [Some(commitment(&self.own))]
            .into_iter()
            .chain(self.parts.iter().map(|part| part.commitment))
            .collect()
    }

    fn part(&mut self, connection: u64, number: u64) -> Option<&mut Part> {
        self.parts
            .iter_mut()
            .find(|part| part.connection == connection && number == self.number)
    }

    /// This and the next give `None` if it was not asked for.
    pub fn commit(
        &mut self,
        connection: u64,
        number: u64,
        commitment: Secret,
        people: &People,
    ) -> Option<()> {
        self.part(connection, number)
            .filter(|part| part.commitment.is_none())?
            .commitment = Some(commitment);
        if let Some(all) = self.commitments() {
            self.parts.iter().for_each(|part| {
                people.tell(part.connection, &ToGuest::RevealNow(number, all.clone()))
            });
        }
        Some(())
    }

    pub fn reveal(&mut self, connection: u64, number: u64, secret: Secret) -> Option<()> {
        self.commitments()?;
        let part = self
            .part(connection, number)
            .filter(|part| part.secret.is_none())?;
        (part.commitment == Some(commitment(&secret))).then(|| part.secret = Some(secret))
    }

    pub fn progress(&self, people: &mut People) -> Progress {
        let secrets = [Some(self.own)]
            .into_iter()
            .chain(self.parts.iter().map(|part| part.secret));
        if let Some(secrets) = secrets.collect() {
            return Progress::Done(secrets);
        }
        let is_published = self.commitments().is_some();
        let owing = self.parts.iter().filter(|part| {
            if is_published {
                part.secret
            } else {
                part.commitment
            }
            .is_none()
        });
        let mut progress = Progress::Waiting;
        for part in owing {
            if self.began.elapsed() > TIME_TO_ANSWER || people.seat_of(part.connection).is_none() {
                people.close(part.connection);
                progress = Progress::Abandoned;
            }
        }
        progress
    }
}
