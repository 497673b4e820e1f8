//! Hosting a table, or joining one that is nearby or that an invitation names.

use super::options;
use crate::content::say;
use crate::game::screens::settings::yourself;
use crate::game::shell::{
    FRIENDS, Friends, GameScene, GoTo, HostTable, JoinTable, Launch, LinkStatus, Screen, Waker,
    leave,
};
use crate::game::ui::{AddViews, Control, El, Ui, clipboard_line, column, icon, row};
use crate::net::nearby::{Nearby, Search};
use crate::net::{Guest, Host, Invitation};
use bevy::{clipboard::Clipboard, prelude::*};

pub fn plugin(app: &mut App) {
    app.init_resource::<Meeting>()
        .add_screen(FRIENDS, view)
        .add_observer(edit)
        .add_systems(OnEnter(FRIENDS), arrive.after(leave))
        .add_systems(OnExit(FRIENDS), |mut commands: Commands| {
            commands.remove_resource::<Searching>()
        })
        .add_systems(
            Update,
            list_nearby
                .run_if(resource_exists::<Searching>)
                .in_set(GameScene::Load),
        );
}

#[derive(Resource, Default)]
struct Meeting {
    typed: String,
    nearby: Vec<Nearby>,
    has_hosted_match: bool,
    last_seat: Option<Invitation>,
}

/// It exists only while this screen is up.
#[derive(Resource)]
struct Searching(Search);

#[derive(Event, Clone)]
enum Edit {
    Type(String),
    Paste,
    Join,
    Cancel,
}

fn arrive(
    mut meeting: ResMut<Meeting>,
    launch: Res<Launch>,
    waker: Res<Waker>,
    mut commands: Commands,
) {
    meeting.nearby.clear();
    meeting.has_hosted_match = Host::has_unfinished(&launch.data_folder);
    meeting.last_seat = Guest::unfinished(&launch.data_folder);
    let waker = waker.clone();
    if let Some(search) = (!launch.is_confined)
        .then(|| Search::start(move || waker.wake()))
        .flatten()
    {
        commands.insert_resource(Searching(search));
    }
}

fn list_nearby(searching: Res<Searching>, mut meeting: ResMut<Meeting>) {
    let nearby = searching.0.tables();
    if nearby != meeting.nearby {
        meeting.nearby = nearby;
    }
}

fn edit(
    intent: On<Edit>,
    mut meeting: ResMut<Meeting>,
    mut friends: ResMut<Friends>,
    mut clipboard: ResMut<Clipboard>,
    mut commands: Commands,
) {
    match intent.event().clone() {
        Edit::Type(text) => meeting.typed = text,
        Edit::Paste => meeting.typed = clipboard_line(&mut clipboard),
        Edit::Cancel => commands.run_system_cached(leave),
        Edit::Join => match meeting.typed.parse() {
            Ok(invitation) => commands.trigger(JoinTable(invitation)),
            Err(failure) => friends.status = LinkStatus::Failed(failure),
        },
    }
}

fn hosting(ui: &Ui, is_free: bool) -> El {
    let host = |resumes: bool| HostTable {
        options: options::usual(ui),
        resumes,
    };
    let has_saved = ui.get::<Meeting>().has_hosted_match;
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
    let meeting = ui.get::<Meeting>();
    let item = |id: String, name: String, invitation: &Invitation| {
        let mut control = Control::new(id, &name).sends(JoinTable(invitation.clone()));
        control.enabled = is_free;
        let body = row().gap(12.0).pad(14.0, 10.0).children([
            icon("people", 24.0).colour(ui.colours.accent),
            ui.bold(name, 18.0).grow(),
            ui.note(invitation.place()),
        ]);
        ui.list_item(control, false, body)
    };
    let own = meeting
        .last_seat
        .iter()
        .map(|seat| item("friends.rejoin".into(), ui.say("friends.rejoin"), seat));
    let nearby = meeting.nearby.iter().enumerate().map(|(place, it)| {
        item(
            format!("nearby-{place}"),
            say!(ui.words, "friends.table-of", name = it.name),
            &it.place,
        )
    });
    let none = meeting.nearby.is_empty().then(|| {
        column().gap(10.0).pad(40.0, 50.0).children([
            icon("people", 72.0).colour(Color::from(ui.colours.dim_text).with_alpha(0.4)),
            ui.note(ui.say("friends.none-nearby")).centre(),
        ])
    });
    let buttons = [
        ui.icon_button("friends.paste", "paste", "friends.paste")
            .sends(Edit::Paste),
        ui.button("friends.join")
            .primary()
            .enabled(is_free && !meeting.typed.trim().is_empty())
            .sends(Edit::Join),
    ];
    let field = ui
        .field(
            "invitation",
            "192.168.1.5/4829-1357".into(),
            &meeting.typed,
            Edit::Type,
        )
        .typed_key_by_key();
    column().stretch().grow().gap(10.0).children([
        ui.heading("friends.nearby"),
        ui.scrolling(8.0, own.chain(nearby).chain(none)),
        ui.heading("friends.by-invitation"),
        row()
            .gap(10.0)
            .child(field.grow())
            .children(ui.finish(buttons)),
        status(ui),
    ])
}

fn status(ui: &Ui) -> El {
    let line = row().gap(10.0).h(84.0);
    let waiting = |key: &str| {
        [
            ui.text(ui.say(key)).announced(ui.say(key)).grow(),
            ui.button("friends.cancel")
                .quiet()
                .sends(Edit::Cancel)
                .finish(ui),
        ]
    };
    match &ui.get::<Friends>().status {
        LinkStatus::Apart | LinkStatus::Seated => {
            line.child(ui.note(ui.say("friends.about-joining")).grow())
        }
        LinkStatus::Connecting => line.children(waiting("friends.connecting")),
        LinkStatus::Knocking => line.children(waiting("friends.knocking")),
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
        GoTo(Screen::TITLE),
        row(),
        row().stretch().gap(16.0).children(panels),
    )
}
