//! The host's thread: it takes one input at a time, does whatever has come due, and tells each guest
//! what their seat may know.

mod lobby;

use super::dealing::{Progress, Shuffle};
use super::game::AnyMatch;
use super::people::{People, Person};
use super::save::HostSave;
use super::{Hosting, Input, Report};
use crate::net::door::{Door, Traffic};
use crate::net::failure::Dismissal;
use crate::net::messages::{InPlay, Move, Occupant, Presence, Snapshot, ToGuest, ToHost, Turn};
use crate::net::shuffle::{Secret, dealer};
use crate::net::slots::Slot;
use crate::record::now_in_milliseconds;
use crate::rules::Seat;
use std::sync::mpsc;
use std::time::{Duration, Instant};

/// How often it looks at its clocks.
const TICK: Duration = Duration::from_millis(50);
/// Plays for a person who is away, or whose time is up.
const STAND_IN: &str = "expert";

pub struct HostTable {
    hosting: Hosting,
    /// Its `people` and `game` are brought up to date only when it is written.
    save: HostSave,
    slot: Slot,
    door: Door,
    inputs: mpsc::SyncSender<Input>,
    report: Box<dyn Fn(Report) + Send>,
    people: People,
    game: Option<AnyMatch>,
    shuffle: Option<Shuffle>,
    is_starting: bool,
    /// The seats that a bot is deciding for.
    thinking: Vec<Seat>,
    /// When the seats that are asked got the turn, or the round ended.
    turn_began: Instant,
    serial: u64,
    has_news: bool,
    is_unsaved: bool,
    has_failed_to_save: bool,
}

impl HostTable {
    pub fn new(
        hosting: Hosting,
        save: HostSave,
        game: Option<AnyMatch>,
        slot: Slot,
        door: Door,
        inputs: mpsc::SyncSender<Input>,
        report: Box<dyn Fn(Report) + Send>,
    ) -> HostTable {
        let people = People {
            seated: save.people.iter().cloned().map(Person::from).collect(),
            connections: Default::default(),
        };
        HostTable {
            hosting,
            save,
            slot,
            door,
            inputs,
            report,
            people,
            game,
            shuffle: None,
            is_starting: false,
            thinking: Vec::new(),
            turn_began: Instant::now(),
            serial: 0,
            has_news: false,
            is_unsaved: false,
            has_failed_to_save: false,
        }
    }

    pub fn run(mut self, inbox: mpsc::Receiver<Input>) {
        while !self.is_done() {
            match inbox.recv_timeout(TICK) {
                Ok(Input::Stop) => break,
                Ok(Input::Traffic(traffic)) => self.hear(traffic),
                Ok(Input::Order(order)) => self.obey(order),
                Ok(Input::Decided(seat, turn, action)) => {
                    self.thinking.retain(|&other| other != seat);
                    action.and_then(|action| self.act(seat, turn, &action));
                }
                Err(_) => {}
            }
            self.publish();
            self.do_what_is_due();
            self.publish();
        }
        drop(inbox);
        self.close();
    }

    fn is_over(&self) -> bool {
        self.game
            .as_ref()
            .is_some_and(|game| game.asked().is_empty() && game.sheet().is_full())
    }

    fn is_done(&self) -> bool {
        self.hosting.owner.is_none()
            && self.is_over()
            && self
                .people
                .seated
                .iter()
                .all(|it| it.presence == Presence::Away)
    }

    /// A match under way stays in its save, and its guests keep trying to come back.
    fn close(mut self) {
        match &self.game {
            Some(game) if self.is_over() => {
                (self.report)(Report::Finished((game.sheet().played, game.totals())))
            }
            Some(_) => return,
            None => self
                .people
                .present()
                .into_iter()
                .for_each(|(_, it)| self.people.dismiss(it, Dismissal::Closed)),
        }
        self.slot.clear();
    }

    fn hear(&mut self, traffic: Traffic) {
        let (connection, message) = match traffic {
            Traffic::Opened(number, claim, sender) => {
                return self.people.open(number, claim, sender);
            }
            Traffic::Closed(number) => return self.has_news |= self.people.close(number),
            Traffic::Message(number, message) => (number, message),
        };
        let was_asked_for = match (self.people.seat_of(connection), message) {
            (None, ToHost::Join { profile, ticket }) => {
                self.greet(connection, profile.cleaned(), ticket)
            }
            (None, _) => None,
            (Some(seat), message) => self.hear_seat(connection, seat, message),
        };
        let sender = self.people.connections.get_mut(&connection);
        if was_asked_for.is_none() && sender.is_some_and(|it| !it.patience.take()) {
            self.has_news |= self.people.close(connection);
        }
    }

    /// `Some` for a message that the game needed, which then counts against no limit.
    fn hear_seat(&mut self, connection: u64, seat: Seat, message: ToHost) -> Option<()> {
        match message {
            ToHost::Act(turn, action) => self.act(seat, turn, &action).or_else(|| {
                self.people.tell(connection, &ToGuest::Refused);
                None
            }),
            ToHost::Commit(number, commitment) => {
                self.shuffle
                    .as_mut()?
                    .commit(connection, number, commitment, &self.people)
            }
            ToHost::Reveal(number, secret) => {
                self.shuffle.as_mut()?.reveal(connection, number, secret)
            }
            ToHost::Ready {
                deal,
                is_ready,
                face_up,
            } => {
                let is_between_rounds = self
                    .game
                    .as_ref()
                    .is_none_or(|game| game.asked().is_empty());
                let person = &mut self.people.seated[seat];
                (is_between_rounds && deal == self.save.deal && person.is_ready != is_ready)
                    .then_some(())?;
                (person.is_ready, person.face_up, self.has_news) =
                    (is_ready, face_up && is_ready, true);
                is_ready.then_some(())
            }
            ToHost::Say(speech) => {
                self.people
                    .connections
                    .get_mut(&connection)?
                    .chat
                    .take()
                    .then_some(())?;
                let said = ToGuest::Said(seat, speech.cleaned()?);
                self.people
                    .present()
                    .into_iter()
                    .for_each(|(_, it)| self.people.tell(it, &said));
                Some(())
            }
            ToHost::Leave => {
                self.people.seated[seat].member.has_left = true;
                (self.has_news, self.is_unsaved) = (self.people.close(connection), true);
                Some(())
            }
            ToHost::Join { .. } => None,
        }
    }

    fn turn_of(&self, seat: Seat) -> Option<Turn> {
        Some(Turn {
            deal: self.save.deal,
            taken: self.game.as_ref()?.actions_taken_by(seat),
        })
    }

    /// `None` if it is refused.
    fn act(&mut self, seat: Seat, turn: Turn, action: &Move) -> Option<()> {
        (self.turn_of(seat)? == turn).then_some(())?;
        let game = self.game.as_mut()?;
        let (others_were_asked, kitty_was_shown) = (game.asked().len() > 1, game.shows_kitty());
        game.submit(seat, action)?;
        if !others_were_asked {
            let has_spectacle = game.shows_kitty() != kitty_was_shown;
            self.turn_began = Instant::now()
                + if has_spectacle {
                    self.hosting.timing.deal_pause / 2
                } else {
                    Duration::ZERO
                };
        }
        (self.has_news, self.is_unsaved) = (true, true);
        // A result that anybody has seen must never be played again.
        if game.asked().is_empty() {
            self.write_save();
        }
        Some(())
    }

    fn has_waited(&self, time: Duration) -> bool {
        Instant::now() >= self.turn_began + time
    }

    fn turn_limit(&self) -> Option<Duration> {
        Some(Duration::from_secs(self.save.options.turn_seconds.into()))
            .filter(|limit| !limit.is_zero())
    }

    fn do_what_is_due(&mut self) {
        self.has_news |= self.people.stop_waiting(self.hosting.timing.wait);
        if self.game.is_none() && !self.is_starting {
            self.tend_lobby();
        }
        let asked = self.game.as_ref().map(AnyMatch::asked).unwrap_or_default();
        asked
            .into_iter()
            .for_each(|seat| self.let_a_bot_decide(seat));
        if self.shuffle.is_none() && self.is_next_deal_due() {
            self.publish();
            self.shuffle = Some(Shuffle::begin(&self.people));
        }
        match self
            .shuffle
            .as_ref()
            .map(|shuffle| shuffle.progress(&mut self.people))
        {
            Some(Progress::Abandoned) => (self.shuffle, self.has_news) = (None, true),
            Some(Progress::Done(secrets)) => self.deal(secrets),
            Some(Progress::Waiting) | None => {}
        }
    }

    fn let_a_bot_decide(&mut self, seat: Seat) {
        let is_out_of_time = self
            .turn_limit()
            .is_some_and(|limit| self.has_waited(limit));
        let bot = match self.people.seated.get(seat.index()) {
            None => self.save.options.bots[seat].as_str(),
            Some(person) if person.presence == Presence::Away || is_out_of_time => STAND_IN,
            Some(_) => return,
        };
        if self.thinking.contains(&seat) || !self.has_waited(self.hosting.timing.bot_pause) {
            return;
        }
        let thinking = self
            .game
            .as_ref()
            .and_then(|game| game.thinking(seat, bot, &self.hosting.content));
        if let Some((think, turn)) = thinking.zip(self.turn_of(seat)) {
            let inputs = self.inputs.clone();
            std::thread::spawn(move || inputs.send(Input::Decided(seat, turn, think())).ok());
            self.thinking.push(seat);
        }
    }

    fn is_next_deal_due(&self) -> bool {
        let people = || {
            self.people
                .seated
                .iter()
                .filter(|person| person.presence != Presence::Away)
        };
        let Some(game) = &self.game else {
            return self.is_starting;
        };
        let is_out_of_time = self
            .turn_limit()
            .is_some_and(|limit| self.has_waited(2 * limit));
        let are_ready = match game.is_thrown_in() {
            true => self.has_waited(2 * self.hosting.timing.bot_pause),
            false => people().all(|person| person.is_ready) || is_out_of_time,
        };
        game.asked().is_empty()
            && are_ready
            && people().all(|person| person.presence == Presence::Here)
            && !self.is_over()
    }

    fn deal(&mut self, secrets: Vec<Secret>) {
        let was_thrown_in = self.game.as_ref().is_some_and(AnyMatch::is_thrown_in);
        let seats = self.people.seated.iter().enumerate();
        let face_up: Vec<Seat> = seats
            .filter(|(_, it)| it.face_up && (it.is_ready || was_thrown_in))
            .map(|(seat, _)| Seat::new(seat))
            .collect();
        match &mut self.game {
            Some(game) => game.deal_next(&face_up, &mut dealer(&secrets)),
            None => {
                self.game = Some(AnyMatch::new(
                    &self.save.options,
                    &face_up,
                    &mut dealer(&secrets),
                ))
            }
        }
        for (seat, person) in self.people.seated.iter_mut().enumerate() {
            (person.is_ready, person.face_up) = (false, face_up.contains(&Seat::new(seat)));
        }
        self.save.deal += 1;
        self.save.dealt_at = now_in_milliseconds().max(self.save.dealt_at + 1);
        self.save.secrets = secrets;
        self.turn_began = Instant::now() + self.hosting.timing.deal_pause;
        (self.shuffle, self.has_news) = (None, true);
        // Nobody sees a card of a deal that a kill could undo.
        self.write_save();
    }

    /// An action goes to the guests first, and to the disk second.
    fn publish(&mut self) {
        if std::mem::take(&mut self.has_news) {
            self.serial += 1;
            for (seat, connection) in self.people.present() {
                self.people
                    .tell(connection, &ToGuest::Table(Box::new(self.snapshot(seat))));
            }
        }
        if self.is_unsaved {
            self.write_save();
        }
    }

    fn snapshot(&self, you: Seat) -> Snapshot {
        let mut seats = self.people.occupants(&self.save.options.bots);
        // In the lobby the owner says so by pressing Start.
        if let (Occupant::Person { is_ready, .. }, None, Some(_)) =
            (&mut seats[0], &self.game, &self.hosting.owner)
        {
            *is_ready = true;
        }
        let owner = self.hosting.owner.is_some().then_some(Seat::FIRST);
        Snapshot {
            serial: self.serial,
            you,
            options: self.save.options.clone(),
            seats,
            owner,
            knocking: if owner == Some(you) {
                self.people.knocks()
            } else {
                Vec::new()
            },
            play: self.game.as_ref().and_then(|game| self.in_play(game, you)),
        }
    }

    fn in_play(&self, game: &AnyMatch, you: Seat) -> Option<InPlay> {
        let (asked, (totals, sheet)) = (game.asked(), game.before_the_round());
        let is_a_persons_turn = asked.iter().any(|seat| {
            self.people
                .seated
                .get(seat.index())
                .is_some_and(|it| it.presence != Presence::Away)
        });
        let left = |limit: Duration| {
            (self.turn_began + limit)
                .saturating_duration_since(Instant::now())
                .as_millis() as u32
        };
        Some(InPlay {
            deal: self.save.deal,
            dealt_at: self.save.dealt_at,
            totals,
            sheet,
            milliseconds_left: self.turn_limit().filter(|_| is_a_persons_turn).map(left),
            seen: game.seen_from(you)?,
            secrets: if asked.is_empty() {
                self.save.secrets.clone()
            } else {
                Vec::new()
            },
        })
    }

    fn write_save(&mut self) {
        self.is_unsaved = false;
        self.save.people = self
            .people
            .seated
            .iter()
            .map(|person| person.member.clone())
            .collect();
        self.save.game = self.game.as_ref().map(|game| game.save(self.save.dealt_at));
        let mut lock = self.door.lock();
        lock.tickets = self
            .save
            .people
            .iter()
            .map(|member| member.ticket)
            .collect();
        self.save.wrong_codes = lock.wrong_codes;
        drop(lock);
        let failure = self.slot.save(&self.save).err();
        if !std::mem::replace(&mut self.has_failed_to_save, failure.is_some()) {
            failure
                .into_iter()
                .for_each(|failure| (self.report)(Report::Trouble(failure)));
        }
    }
}
