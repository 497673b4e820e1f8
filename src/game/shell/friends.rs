//! The table that is shared with friends: its connection, its host if that is us, and what is said at it.

use super::clock::{Clock, Waker};
use super::{
    launch::Launch,
    look::Look,
    mods::Loaded,
    navigation::{GoTo, Screen},
    notices::Notices,
    schedule::GameScene,
    settings::Prefs,
};
use crate::net::{
    self, Failure, Guest, Host, Hosting, Invitation, Joining, Options, Profile, Report, Speech,
    TableState, Timing, ToHost, Update,
};
use crate::rules::Seat;
use bevy::{ecs::system::SystemParam, prelude::*};
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Mutex, mpsc};
use std::time::Duration;

pub const FRIENDS: Screen = Screen("friends");
pub const LOBBY: Screen = Screen("lobby");

const PATIENCE: Duration = Duration::from_secs(15 * 60);
const MOST_CHAT_LINES: usize = 50;

pub fn plugin(app: &mut App) {
    app.add_message::<SharedNews>()
        .init_resource::<Friends>()
        .init_resource::<Chat>()
        .add_observer(host)
        .add_observer(join)
        .add_observer(tell_host)
        .add_systems(OnEnter(Screen::TITLE), leave)
        .add_systems(OnEnter(FRIENDS), leave)
        .add_systems(
            Update,
            listen
                .run_if(resource_exists::<Link>)
                .before(GameScene::Load)
                .after(GameScene::Input),
        );
}

/// It exists while we are at a shared table, or trying to be. The guest goes first, and says goodbye.
#[derive(Resource)]
pub struct Link {
    pub guest: Guest,
    pub host: Option<Host>,
    reports: Mutex<mpsc::Receiver<Report>>,
}

/// What the views know of it.
#[derive(Resource, Default)]
pub struct Friends {
    pub table: Option<TableState>,
    pub status: LinkStatus,
    /// Only the host has these.
    pub invitations: Vec<Invitation>,
}

impl Friends {
    pub fn is_connected(&self) -> bool {
        self.status == LinkStatus::Seated
    }

    /// False only at a shared table whose host has turned them off.
    pub fn allows_hints(&self) -> bool {
        self.table.as_ref().is_none_or(|table| table.options.hints)
    }

    pub fn allows_counter(&self) -> bool {
        self.table
            .as_ref()
            .is_none_or(|table| table.options.counter)
    }

    /// The intent to go on to the next deal, unless that has been said already.
    pub fn ready(&self, face_up: bool) -> Option<TellHost> {
        let table = self
            .table
            .as_ref()
            .filter(|table| !table.is_ready(table.you))?;
        Some(TellHost(ToHost::Ready {
            deal: table.deal,
            is_ready: true,
            face_up,
        }))
    }
}

#[derive(Clone, Default, PartialEq)]
pub enum LinkStatus {
    #[default]
    Apart,
    Connecting,
    Knocking,
    Seated,
    Reconnecting,
    Failed(Failure),
}

#[derive(Resource, Default)]
pub struct Chat {
    /// Oldest first, each with when it came.
    pub lines: Vec<(Seat, Speech, f64)>,
    pub muted: Vec<Seat>,
}

#[derive(Message)]
pub enum SharedNews {
    /// [`Friends`] has a newer table.
    Table,
    /// What we last sent did not count.
    Undone,
}

/// With `resumes`, the saved match goes on under its own options.
#[derive(Event, Clone)]
pub struct HostTable {
    pub options: Options,
    pub resumes: bool,
}

#[derive(Event, Clone)]
pub struct JoinTable(pub Invitation);

#[derive(Event, Clone)]
pub struct TellHost(pub ToHost);

#[derive(SystemParam)]
struct Caller<'w, 's> {
    launch: Res<'w, Launch>,
    prefs: Res<'w, Prefs>,
    look: Res<'w, Look>,
    waker: Res<'w, Waker>,
    link: Option<Res<'w, Link>>,
    commands: Commands<'w, 's>,
}

impl Caller<'_, '_> {
    fn profile(&self) -> Profile {
        let name = Some(self.prefs.name.trim()).filter(|name| !name.is_empty());
        Profile {
            name: name.map_or(self.look.words.get("friends.nameless"), String::from),
            portrait: self.prefs.portrait,
            voice: self.prefs.voice,
        }
    }

    /// A host joins its own table, and needs no invitation.
    fn connect(
        &mut self,
        invitation: Option<Invitation>,
        hosted: Result<Option<Host>, Failure>,
        reports: mpsc::Receiver<Report>,
    ) {
        let waker = self.waker.clone();
        let link = hosted.and_then(|host| {
            let own_seat = host.as_ref().and_then(|host| host.own_seat.clone());
            let (invitation, ticket) = own_seat.map_or((invitation, None), |(place, ticket)| {
                (Some(place), Some(ticket))
            });
            let invitation = invitation.ok_or(Failure::NotAnInvitation)?;
            let joining = Joining {
                invitation,
                profile: self.profile(),
                ticket,
                patience: PATIENCE,
            };
            let guest = Guest::join(joining, &self.launch.data_folder, move || waker.wake())?;
            Ok(Link {
                guest,
                host,
                reports: reports.into(),
            })
        });
        let mut friends = Friends::default();
        match link {
            Err(failure) => friends.status = LinkStatus::Failed(failure),
            Ok(link) => {
                friends.status = LinkStatus::Connecting;
                friends.invitations = link
                    .host
                    .iter()
                    .flat_map(|host| host.invitations.clone())
                    .collect();
                self.commands.insert_resource(link);
            }
        }
        self.commands.insert_resource(friends);
        self.commands.insert_resource(Chat::default());
    }
}

fn host(intent: On<HostTable>, mut caller: Caller, content: Res<Loaded>) {
    if caller.link.is_some() {
        return;
    }
    let (sender, reports) = mpsc::channel();
    let pause = Duration::from_secs_f32(caller.look.timings.bot_pause.0);
    let open = |port: u16| {
        let address = if caller.launch.is_confined {
            Ipv4Addr::LOCALHOST
        } else {
            Ipv4Addr::UNSPECIFIED
        };
        let hosting = Hosting {
            listen: SocketAddr::from((address, port)),
            options: intent.options.clone(),
            owner: Some(caller.profile()),
            starts_with: None,
            resumes: intent.resumes,
            timing: Timing {
                bot_pause: pause,
                deal_pause: 3 * pause,
                ..Timing::BRISK
            },
            content: (**content).clone(),
        };
        let (sender, waker) = (sender.clone(), caller.waker.clone());
        Host::open(hosting, &caller.launch.data_folder, move |report| {
            sender.send(report).ok();
            waker.wake();
        })
    };
    let hosted = open(net::DEFAULT_PORT).or_else(|_| open(0));
    caller.connect(None, hosted.map(Some), reports);
}

fn join(intent: On<JoinTable>, mut caller: Caller) {
    let is_allowed = !caller.launch.is_confined || intent.0.is_on_this_computer();
    if caller.link.is_none() && is_allowed {
        caller.connect(Some(intent.0.clone()), Ok(None), mpsc::channel().1);
    }
}

fn tell_host(intent: On<TellHost>, link: Option<Res<Link>>) {
    link.into_iter().for_each(|link| link.guest.send(&intent.0));
}

pub fn leave(mut friends: ResMut<Friends>, mut commands: Commands) {
    commands.remove_resource::<Link>();
    friends.table = None;
    if !matches!(friends.status, LinkStatus::Failed(_)) {
        friends.status = LinkStatus::Apart;
    }
}

fn listen(
    link: Res<Link>,
    (mut friends, mut chat, mut notices): (ResMut<Friends>, ResMut<Chat>, ResMut<Notices>),
    (clock, look): (Res<Clock>, Res<Look>),
    mut news: MessageWriter<SharedNews>,
    mut commands: Commands,
) {
    if let Ok(Ok(Report::Trouble(failure))) = link.reports.lock().map(|reports| reports.try_recv())
    {
        notices.alert(failure.said(&look.words));
    }
    // One a frame, so that each action gets its own sound and flight.
    let Some(update) = link.guest.poll() else {
        return;
    };
    clock.stay_awake();
    match update {
        Update::Knocked => friends.status = LinkStatus::Knocking,
        Update::Table(table) => {
            if table.deal == 0 && friends.table.is_none() {
                commands.trigger(GoTo(LOBBY));
            }
            (friends.table, friends.status) = (Some(*table), LinkStatus::Seated);
            news.write(SharedNews::Table);
        }
        Update::Said(seat, speech) => {
            let is_seat = friends
                .table
                .as_ref()
                .is_some_and(|table| seat.index() < table.seats.len());
            if is_seat && !chat.muted.contains(&seat) {
                chat.lines.push((seat, speech, clock.now));
                let too_many = chat.lines.len().saturating_sub(MOST_CHAT_LINES);
                chat.lines.drain(..too_many);
            }
        }
        Update::Refused => _ = news.write(SharedNews::Undone),
        Update::Lost => {
            friends.status = LinkStatus::Reconnecting;
            news.write(SharedNews::Undone);
        }
        // The host may close once the match is over. The result stays on show.
        Update::Failed(_) if friends.table.as_ref().is_some_and(TableState::is_over) => {}
        Update::Failed(failure) => {
            friends.status = LinkStatus::Failed(failure);
            commands.remove_resource::<Link>();
            commands.trigger(GoTo(FRIENDS));
        }
    }
}
