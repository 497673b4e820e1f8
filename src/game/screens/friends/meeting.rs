//! Hosting a table, or joining one that is nearby or that an invitation names.

use super::options;
use crate::settings::yourself;
use bevy::{clipboard::Clipboard, prelude::*};
use content::say;
use net::nearby::{Nearby, Search};
use net::{Guest, Host, Invitation};
use shell::ToColor;
use shell::{
    Friends, GameScene, GoTo, HostTable, JoinTable, Launch, LeaveTable, LinkStatus, Screen,
    Storage, Waker,
};
use ui::AddScreenState;
use ui::ScreenCommands;
use ui::{AddViews, Control, El, Intent, RememberedFocus, Ui, clipboard_line, column, icon, row};

pub fn plugin(app: &mut App) {
    app.add_state(Screen::Friends, Meeting::default())
        .add_screen(Screen::Friends, view)
        .add_observer(edit)
        .add_systems(OnEnter(Screen::Friends), (arrive, find_unfinished))
        .add_systems(
            Update,
            find_unfinished
                .run_if(in_state(Screen::Friends).and_then(resource_changed::<Friends>))
                .in_set(GameScene::Load),
        )
        .add_systems(OnExit(Screen::Friends), |mut commands: Commands| {
            commands.take_off::<Searching>(Screen::Friends)
        })
        .add_systems(
            Update,
            list_nearby
                .run_if(any_with_component::<Searching>)
                .in_set(GameScene::Load),
        );
}

#[derive(Component, Default)]
struct Meeting {
    typed: String,
    nearby: Vec<Nearby>,
    has_hosted_match: bool,
    /// Each with the name that it was taken under.
    unfinished_seats: Vec<(Invitation, Option<String>)>,
    /// The nearby table that was clicked, while its code is typed.
    chosen: Option<Nearby>,
    code: String,
}

impl Meeting {
    fn invitation(&self) -> Result<Invitation, net::Failure> {
        match &self.chosen {
            Some(table) => format!("{}/{}", table.place, self.code)
                .parse()
                .or_else(|_| self.code.parse()),
            None => self.typed.parse(),
        }
    }
}

/// It exists only while this screen is up.
#[derive(Component)]
struct Searching(Search);

#[derive(Event, Clone)]
enum MeetingCommand {
    Type(String),
    Paste,
    Join,
    Choose(Option<Nearby>),
    TypeCode(String),
}

fn arrive(
    mut meeting: Single<&mut Meeting>,
    launch: Res<Launch>,
    waker: Res<Waker>,
    mut commands: Commands,
) {
    meeting.nearby.clear();
    meeting.chosen = None;
    let waker = waker.clone();
    if let Some(search) = (!launch.is_confined)
        .then(|| Search::start(move || waker.wake()))
        .flatten()
    {
        commands.put_on(Screen::Friends, Searching(search));
    }
}

fn find_unfinished(mut meeting: Single<&mut Meeting>, storage: Res<Storage>) {
    let store = &mut storage.settled();
    meeting.has_hosted_match = Host::has_unfinished(store);
    meeting.unfinished_seats = Guest::unfinished(store);
}

fn list_nearby(searching: Single<&Searching>, mut meeting: Single<&mut Meeting>) {
    let nearby = searching.0.tables();
    if nearby != meeting.nearby {
        meeting.nearby = nearby;
    }
}

fn edit(
    intent: On<MeetingCommand>,
    mut meeting: Single<&mut Meeting>,
    mut friends: ResMut<Friends>,
    mut clipboard: ResMut<Clipboard>,
    mut focus: ResMut<RememberedFocus>,
    mut commands: Commands,
) {
    match intent.event().clone() {
        MeetingCommand::Type(text) => meeting.typed = text,
        MeetingCommand::Paste => meeting.typed = clipboard_line(&mut clipboard),
        MeetingCommand::Choose(table) => {
            meeting.chosen = table;
            meeting.code.clear();
            focus.0 = Some("code".into());
        }
        MeetingCommand::TypeCode(text) => meeting.code = text,
        MeetingCommand::Join => match meeting.invitation() {
            Ok(invitation) => commands.trigger(JoinTable(invitation, None)),
            Err(failure) => friends.status = LinkStatus::Failed(failure),
        },
    }
}

fn hosting(ui: &Ui, is_free: bool) -> El {
    let host = |resumes: bool| HostTable {
        options: options::usual(ui),
        resumes,
    };
    let has_saved = ui.state::<Meeting>().has_hosted_match;
    let mut buttons = vec![
        ui.button("friends.host")
            .icon("people")
            .gold()
            .sends(host(false)),
    ];
    buttons.extend(has_saved.then(|| ui.button("friends.resume").icon("play").sends(host(true))));
    let buttons = buttons
        .into_iter()
        .map(|button| button.large().enabled(is_free));
    column()
        .stretch()
        .grow()
        .gap(12.0)
        .children([
            yourself(ui),
            row().grow(),
            ui.heading("friends.hosting"),
            ui.small(ui.say("friends.about-hosting")),
        ])
        .children(ui.finish(buttons))
}

fn joining(ui: &Ui, is_free: bool) -> El {
    let meeting = ui.state::<Meeting>();
    let item = |id: String, name: String, invitation: &Invitation, intent: Intent| {
        let mut control = Control::new(id, &name).sends(intent);
        control.enabled = is_free;
        let body = row().gap(12.0).pad(14.0, 10.0).children([
            icon("people", 24.0).colour(ui.colours.accent),
            ui.bold(name, 18.0).grow(),
            ui.note(invitation.place()),
        ]);
        ui.list_item(control, false, body)
    };
    let own =
        meeting
            .unfinished_seats
            .iter()
            .take(3)
            .enumerate()
            .map(|(place, (invitation, name))| {
                let label = [ui.say("friends.rejoin")]
                    .into_iter()
                    .chain(name.clone())
                    .collect::<Vec<_>>()
                    .join(" · ");
                item(
                    format!("rejoin-{place}"),
                    label,
                    invitation,
                    JoinTable(invitation.clone(), name.clone()).into(),
                )
            });
    let nearby = meeting.nearby.iter().enumerate().map(|(place, it)| {
        item(
            format!("nearby-{place}"),
            say!(ui.words, "friends.table-of", name = it.name),
            &it.place,
            MeetingCommand::Choose(Some(it.clone())).into(),
        )
    });
    let none = meeting.nearby.is_empty().then(|| {
        column().gap(10.0).pad(40.0, 50.0).children([
            icon("people", 72.0).colour(ui.colours.dim_text.color().with_alpha(0.4)),
            ui.note(ui.say("friends.none-nearby")).centre(),
        ])
    });
    column()
        .stretch()
        .grow()
        .gap(10.0)
        .children([
            ui.heading("friends.nearby"),
            ui.scrolling(8.0, own.chain(nearby).chain(none)),
        ])
        .children(entry(ui, meeting, is_free))
        .child(status(ui))
}

/// A nearby table needs only its code, which is also what proves that it is the host's.
fn entry(ui: &Ui, meeting: &Meeting, is_free: bool) -> [El; 2] {
    let (heading, field, typed, other) = match &meeting.chosen {
        Some(table) => (
            ui.accented(say!(ui.words, "friends.code-for", name = table.name), 18.0),
            ui.field(
                "code",
                "4829-1357".into(),
                &meeting.code,
                MeetingCommand::TypeCode,
            ),
            &meeting.code,
            ui.icon_button("other-table", "close", "friends.cancel")
                .sends(MeetingCommand::Choose(None)),
        ),
        None => (
            ui.heading("friends.by-invitation"),
            ui.field(
                "invitation",
                "192.168.1.5/4829-1357".into(),
                &meeting.typed,
                MeetingCommand::Type,
            ),
            &meeting.typed,
            ui.icon_button("friends.paste", "paste", "friends.paste")
                .sends(MeetingCommand::Paste),
        ),
    };
    let join = ui
        .button("friends.join")
        .primary()
        .enabled(is_free && !typed.trim().is_empty())
        .sends(MeetingCommand::Join);
    let field = field
        .typed_key_by_key()
        .key(meeting.chosen.is_some())
        .grow();
    [
        heading,
        row()
            .gap(10.0)
            .child(field)
            .children(ui.finish([other, join])),
    ]
}

fn status(ui: &Ui) -> El {
    let line = row().gap(10.0).style(|node| node.min_height = px(84.0));
    let waiting = |key: &str| {
        [
            ui.text(ui.say(key)).announced(ui.say(key)).grow(),
            ui.button("friends.cancel")
                .quiet()
                .sends(LeaveTable(Screen::Friends))
                .finish(ui),
        ]
    };
    match &ui.get::<Friends>().status {
        LinkStatus::Apart | LinkStatus::Seated => {
            line.child(ui.note(ui.say("friends.about-joining")).grow())
        }
        LinkStatus::Connecting => line.children(waiting("friends.connecting")),

        LinkStatus::Reconnecting => line.children(waiting("friends.reconnecting")),
        LinkStatus::Failed(failure) => {
            let said = failure.said(ui.words);
            line.children([
                icon("warning", 24.0).colour(ui.colours.bad),
                ui.small(&said).announced(said).grow(),
            ])
        }
    }
}

fn view(ui: &Ui) -> El {
    let is_free = matches!(
        ui.get::<Friends>().status,
        LinkStatus::Apart | LinkStatus::Failed(_)
    );
    let panels = [
        ui.panel(hosting(ui, is_free)).w(420.0),
        ui.panel(joining(ui, is_free)).grow(),
    ];
    ui.page(
        "friends.title",
        GoTo(Screen::Title),
        row(),
        row().stretch().gap(16.0).children(panels),
    )
}
