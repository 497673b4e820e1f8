//! Who is connected, who has which seat, and how much each may say.

use super::save::Member;
use crate::net::failure::Dismissal;
use crate::net::messages::{Occupant, Presence, ToGuest};
use crate::net::{Profile, channel::Sender, handshake::Claim, shuffle::Secret};
use crate::rules::Seat;
use std::collections::BTreeMap;
use std::time::{Duration, Instant};

const TIME_TO_JOIN: Duration = Duration::from_secs(5);
const TIME_TO_BE_LET_IN: Duration = Duration::from_secs(120);
const MOST_KNOCKS: usize = 4;

/// So many at once, and then one more after each pause.
pub struct Allowance {
    most: u32,
    pause: Duration,
    /// When it will be full again.
    full_at: Instant,
}

impl Allowance {
    fn new(most: u32, pause: Duration) -> Allowance {
        Allowance {
            most,
            pause,
            full_at: Instant::now(),
        }
    }

    pub fn take(&mut self) -> bool {
        let full_at = self.full_at.max(Instant::now()) + self.pause;
        let has_one = full_at <= Instant::now() + self.pause * self.most;
        if has_one {
            self.full_at = full_at;
        }
        has_one
    }
}

pub struct Connection {
    pub sender: Sender,
    pub claim: Claim,
    opened: Instant,
    /// Who waits to be let in.
    pub knock: Option<(Profile, Secret)>,
    /// For messages that the game did not ask for. Past it, the connection is closed.
    pub patience: Allowance,
    pub chat: Allowance,
}

pub struct Person {
    pub member: Member,
    pub connection: Option<u64>,
    pub presence: Presence,
    gone_since: Instant,
    pub is_ready: bool,
    pub face_up: bool,
}

impl From<Member> for Person {
    fn from(member: Member) -> Person {
        Person {
            member,
            connection: None,
            presence: Presence::Awaited,
            gone_since: Instant::now(),
            is_ready: false,
            face_up: false,
        }
    }
}

pub struct People {
    /// They have the first seats, and bots the rest.
    pub seated: Vec<Person>,
    pub connections: BTreeMap<u64, Connection>,
}

impl People {
    pub fn open(&mut self, number: u64, claim: Claim, sender: Sender) {
        let patience = Allowance::new(40, Duration::from_millis(100));
        let chat = Allowance::new(5, Duration::from_secs(2));
        self.connections.insert(
            number,
            Connection {
                sender,
                claim,
                opened: Instant::now(),
                knock: None,
                patience,
                chat,
            },
        );
    }

    pub fn seat_of(&self, connection: u64) -> Option<Seat> {
        self.seated
            .iter()
            .position(|person| person.connection == Some(connection))
            .map(Seat::new)
    }

    pub fn present(&self) -> Vec<(Seat, u64)> {
        let seats = self.seated.iter().enumerate();
        seats
            .filter_map(|(seat, person)| Some((Seat::new(seat), person.connection?)))
            .collect()
    }

    pub fn tell(&self, connection: u64, message: &ToGuest) {
        self.connections
            .get(&connection)
            .into_iter()
            .for_each(|it| it.sender.send(message));
    }

    pub fn dismiss(&mut self, connection: u64, why: Dismissal) {
        self.tell(connection, &ToGuest::Dismissed(why));
        self.close(connection);
    }

    /// Returns whether the others should be told.
    pub fn close(&mut self, connection: u64) -> bool {
        let was_knocking = self
            .connections
            .remove(&connection)
            .is_some_and(|it| it.knock.is_some());
        let seat = self.seat_of(connection);
        if let Some(person) = seat.map(|seat| &mut self.seated[seat]) {
            (person.connection, person.presence, person.gone_since) =
                (None, Presence::Awaited, Instant::now());
        }
        was_knocking || seat.is_some()
    }

    pub fn sit(&mut self, connection: u64, seat: Seat) {
        if let Some(old) = self.seated[seat].connection {
            self.dismiss(old, Dismissal::Replaced);
        }
        let person = &mut self.seated[seat];
        (person.connection, person.presence, person.member.has_left) =
            (Some(connection), Presence::Here, false);
    }

    pub fn knock(&mut self, connection: u64, profile: Profile, ticket: Secret) {
        if self.knocks().len() >= MOST_KNOCKS {
            return self.dismiss(connection, Dismissal::TooManyTries);
        }
        self.tell(connection, &ToGuest::Knocked);
        self.connections
            .entry(connection)
            .and_modify(|it| it.knock = Some((profile, ticket)));
    }

    pub fn knocks(&self) -> Vec<(u64, String)> {
        let knocking = self
            .connections
            .iter()
            .filter_map(|(&number, it)| Some((number, it.knock.as_ref()?)));
        knocking
            .map(|(number, (profile, _))| (number, profile.name.clone()))
            .collect()
    }

    /// Gives up on whoever has been waited for too long. Returns whether anything changed.
    pub fn stop_waiting(&mut self, wait: Duration) -> bool {
        let is_overdue = |(&number, it): (&u64, &Connection)| {
            let limit = if it.knock.is_some() {
                TIME_TO_BE_LET_IN
            } else {
                TIME_TO_JOIN
            };
            (self.seat_of(number).is_none() && it.opened.elapsed() > limit).then_some(number)
        };
        let overdue: Vec<u64> = self.connections.iter().filter_map(is_overdue).collect();
        let mut has_changed = !overdue.is_empty();
        overdue
            .into_iter()
            .for_each(|number| self.dismiss(number, Dismissal::TurnedAway));
        for person in self
            .seated
            .iter_mut()
            .filter(|person| person.presence == Presence::Awaited)
        {
            if person.member.has_left || person.gone_since.elapsed() >= wait {
                (person.presence, has_changed) = (Presence::Away, true);
            }
        }
        has_changed
    }

    pub fn occupants(&self, bots: &[String]) -> Vec<Occupant> {
        let occupant = |(seat, bot): (usize, &String)| match self.seated.get(seat) {
            Some(person) => Occupant::Person {
                profile: person.member.profile.clone(),
                presence: person.presence,
                is_ready: person.is_ready,
            },
            None => Occupant::Bot(bot.clone()),
        };
        bots.iter().enumerate().map(occupant).collect()
    }
}
