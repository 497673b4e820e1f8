//! Connections that keep their order, as TCP does, but are slow, repeat a message, or break.

use super::*;
use std::collections::VecDeque;

/// `None` is the end of the connection.
pub enum Arrival {
    AtHost(Option<ToHost>),
    AtGuest(Option<ToGuest>),
}

/// One direction of a connection.
#[derive(Default)]
struct Pipe {
    /// Each with when it is due.
    waiting: VecDeque<(Time, Option<String>)>,
    is_closed: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Towards {
    Host,
    Guest,
}

pub struct Network {
    pub is_troubled: bool,
    pipes: BTreeMap<(u64, Towards), Pipe>,
    connections: u64,
    rng: Rng,
}

impl Network {
    pub fn new(rng: Rng) -> Network {
        Network {
            is_troubled: true,
            pipes: BTreeMap::new(),
            connections: 0,
            rng,
        }
    }

    pub fn connect(&mut self) -> u64 {
        self.connections += 1;
        for towards in [Towards::Host, Towards::Guest] {
            self.pipes
                .insert((self.connections, towards), Pipe::default());
        }
        self.connections
    }

    pub fn send_to_host(&mut self, number: u64, message: &ToHost, now: Time) {
        self.put(
            (number, Towards::Host),
            serde_json::to_string(message).ok(),
            now,
        );
    }

    pub fn send_to_guest(&mut self, number: u64, message: &ToGuest, now: Time) {
        self.put(
            (number, Towards::Guest),
            serde_json::to_string(message).ok(),
            now,
        );
    }

    pub fn close_from_guest(&mut self, number: u64, now: Time) {
        self.put((number, Towards::Host), None, now);
    }

    pub fn close_from_host(&mut self, number: u64, now: Time) {
        self.put((number, Towards::Guest), None, now);
    }

    /// What was on its way is lost, and each side notices in its own time.
    pub fn cut(&mut self, number: u64, now: Time) {
        for towards in [Towards::Host, Towards::Guest] {
            let noticed = now + self.rng.random_range(0..8000);
            self.pipes.insert(
                (number, towards),
                Pipe {
                    waiting: [(noticed, None)].into(),
                    is_closed: true,
                },
            );
        }
    }

    pub fn forget_what_the_host_has_not_read(&mut self) {
        self.pipes
            .retain(|&(_, towards), _| towards == Towards::Guest);
    }

    fn put(&mut self, pipe: (u64, Towards), text: Option<String>, now: Time) {
        let Some(pipe) = self.pipes.get_mut(&pipe).filter(|pipe| !pipe.is_closed) else {
            return;
        };
        let mut happens = || self.is_troubled && self.rng.random_ratio(1, 50);
        let (is_late, is_repeated) = (happens(), happens());
        let due = now + self.rng.random_range(0..if is_late { 7000 } else { 150 });
        pipe.is_closed = text.is_none();
        pipe.waiting
            .extend(is_repeated.then(|| (due, text.clone())));
        pipe.waiting.push_back((due, text));
    }

    pub fn next_arrival(&mut self, now: Time) -> Option<(u64, Arrival)> {
        let is_due = |pipe: &Pipe| pipe.waiting.front().is_some_and(|&(due, _)| due <= now);
        let (&(number, towards), pipe) = self.pipes.iter_mut().find(|(_, pipe)| is_due(pipe))?;
        let (_, text) = pipe.waiting.pop_front()?;
        if text.is_none() {
            self.pipes.remove(&(number, towards));
        }
        let arrival = match towards {
            Towards::Host => Arrival::AtHost(text.map(|it| serde_json::from_str(&it).unwrap())),
            Towards::Guest => Arrival::AtGuest(text.map(|it| serde_json::from_str(&it).unwrap())),
        };
        Some((number, arrival))
    }
}
