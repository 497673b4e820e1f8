//! Who gets a seat, and what the owner may order before the first deal.

use super::HostTable;
use crate::net::host::{Order, save::Member};
use crate::net::{Presence, Profile, failure::Dismissal, handshake::Claim, shuffle::Secret};
use crate::rules::Seat;

impl HostTable {
    pub(super) fn greet(
        &mut self,
        connection: u64,
        profile: Profile,
        ticket: Secret,
    ) -> Option<()> {
        let claim = self
            .people
            .connections
            .get(&connection)
            .filter(|it| it.knock.is_none())?
            .claim;
        let own = self
            .people
            .seated
            .iter()
            .position(|person| person.member.ticket == ticket);
        match (own, claim) {
            (Some(seat), _) => self.people.sit(connection, Seat::new(seat)),
            (None, Claim::Ticket(_)) => self.people.dismiss(connection, Dismissal::NoSuchSeat),
            (None, Claim::Nothing) if self.has_room() => {
                self.people.knock(connection, profile, ticket)
            }
            (None, _) => self.seat_newcomer(connection, profile, ticket),
        }
        self.has_news = true;
        Some(())
    }

    fn has_room(&self) -> bool {
        let room = self
            .hosting
            .starts_with
            .unwrap_or(self.save.options.game.seats());
        self.game.is_none() && !self.is_starting && self.people.seated.len() < room
    }

    fn seat_newcomer(&mut self, connection: u64, profile: Profile, ticket: Secret) {
        if !self.has_room() {
            return self.people.dismiss(connection, Dismissal::Full);
        }
        let seat = Seat::new(self.people.seated.len());
        let others = self.people.seated.iter().map(|other| &other.member.profile);
        let profile = profile.told_apart(seat, &others.collect::<Vec<_>>());
        self.people.seated.push(
            Member {
                profile,
                ticket,
                has_left: false,
            }
            .into(),
        );
        self.people.sit(connection, seat);
        self.write_save();
    }

    pub(super) fn obey(&mut self, order: Order) {
        let is_in_lobby = self.game.is_none() && !self.is_starting;
        match order {
            Order::Configure(options)
                if is_in_lobby
                    && options.are_sound()
                    && options.game.seats() >= self.people.seated.len() =>
            {
                // Those who were ready agreed to other rules.
                if options.game != self.save.options.game {
                    self.people
                        .seated
                        .iter_mut()
                        .for_each(|person| person.is_ready = false);
                }
                self.save.options = *options;
            }
            Order::Start if is_in_lobby => {
                self.is_starting = self.people.seated.iter().skip(1).all(|it| it.is_ready)
            }
            Order::Answer(connection, is_welcome) => match self
                .people
                .connections
                .get_mut(&connection)
                .and_then(|it| it.knock.take())
            {
                Some((profile, ticket)) if is_welcome => {
                    self.seat_newcomer(connection, profile, ticket)
                }
                Some(_) => self.people.dismiss(connection, Dismissal::TurnedAway),
                None => {}
            },
            Order::SendAway(seat)
                if is_in_lobby && (1..self.people.seated.len()).contains(&seat.index()) =>
            {
                let person = self.people.seated.remove(seat.index());
                person
                    .connection
                    .into_iter()
                    .for_each(|it| self.people.dismiss(it, Dismissal::TurnedAway));
            }
            _ => {}
        }
        (self.has_news, self.is_unsaved) = (true, true);
    }

    pub(super) fn tend_lobby(&mut self) {
        let seated = &mut self.people.seated;
        let mut guests = usize::from(self.hosting.owner.is_some())..seated.len();
        if let Some(gone) = guests.find(|&seat| seated[seat].presence == Presence::Away) {
            seated.remove(gone);
            (self.has_news, self.is_unsaved) = (true, true);
        }
        self.is_starting = self.hosting.starts_with == Some(seated.len())
            && seated.iter().all(|person| person.is_ready);
    }
}
