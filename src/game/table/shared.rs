//! The table at a hosted match. It follows what the host sends, and shows the person's own action
//! before the host has answered.

use super::observe::Observe;
use super::stand_ins::StandIns;
use super::state::{Mode, RoundBegan, TABLE, Table};
use super::turn::{Happened, Submit};
use crate::game::shell::{FRIENDS, Friends, GameScene, GoTo, Link, Screen, SharedNews};
use crate::net::{Move, TableState, Turn};
use crate::rules::{Event, Round};
use crate::session::{Choice, Match};
use bevy::{ecs::system::SystemParam, prelude::*};

pub fn plugin(app: &mut App) {
    app.init_resource::<Unanswered>()
        .add_systems(
            Update,
            sit_down
                .run_if(on_message::<SharedNews>)
                .in_set(GameScene::Load),
        )
        .add_systems(
            Update,
            (follow_host, send_action)
                .chain()
                .before(Observe)
                .in_set(GameScene::Turn),
        );
}

/// The action that has been sent, until the host's table has it.
#[derive(Resource, Default)]
struct Unanswered(Option<(Turn, Choice)>);

/// Each new deal puts the table on screen.
fn sit_down(
    friends: Res<Friends>,
    table: Option<Res<Table>>,
    screen: Res<State<Screen>>,
    mut commands: Commands,
) {
    let Some((state, mut game)) = friends
        .table
        .as_ref()
        .and_then(|state| Some((state, state.as_match()?)))
    else {
        return;
    };
    let last = table.filter(|table| table.mode == Mode::Friends && *screen != FRIENDS);
    if last
        .as_ref()
        .is_some_and(|last| last.dealt_at == state.dealt_at)
    {
        return;
    }
    if let Some(last) = last.filter(|last| last.viewer == state.you) {
        game.control(state.you, last.game.players()[state.you].controller.clone())
            .ok();
    }
    let table = Table {
        game,
        mode: Mode::Friends,
        viewer: state.you,
        stand_ins: StandIns::new(None),
        dealt_at: state.dealt_at,
    };
    commands.insert_resource(table);
    commands.insert_resource(Unanswered(None));
    commands.trigger(RoundBegan {
        has_new_cards: true,
    });
    if *screen != TABLE {
        commands.trigger(GoTo(TABLE));
    }
}

#[derive(SystemParam)]
struct Follower<'w, 's> {
    table: ResMut<'w, Table>,
    unanswered: ResMut<'w, Unanswered>,
    happened: MessageWriter<'w, Happened>,
    commands: Commands<'w, 's>,
}

impl Follower<'_, '_> {
    fn show(&mut self, state: &TableState) -> Option<()> {
        (self.table.mode == Mode::Friends && self.table.dealt_at == state.dealt_at).then_some(())?;
        let (you, mut game) = (state.you, state.as_match()?);
        game.reseat(you, self.table.game.players().get(you.index())?.clone())
            .ok()?;
        self.unanswered.0 = self.unanswered.0.filter(|&(turn, _)| turn == state.turn());
        let game = self
            .unanswered
            .0
            .and_then(|(_, choice)| foreseen(&game, state, choice))
            .unwrap_or(game);
        if game.observe(you) == self.table.game.observe(you) {
            return None;
        }
        let (known, told) = (self.table.game.events(you).ok()?, game.events(you).ok()?);
        self.table.game = game;
        match told.strip_prefix(&known[..]) {
            Some(news) => {
                _ = self
                    .happened
                    .write_batch(news.iter().copied().map(Happened))
            }
            None => self.commands.trigger(RoundBegan {
                has_new_cards: false,
            }),
        }
        Some(())
    }
}

/// `None` if the action would turn up cards, since those here are made up.
fn foreseen(game: &Match<Round>, state: &TableState, choice: Choice) -> Option<Match<Round>> {
    let mut next = game.clone();
    let events = next.submit(state.you, next.turn(), choice).ok()?;
    matches!(events[..], [] | [Event::Acted(_)]).then_some(next)
}

fn follow_host(
    mut news: MessageReader<SharedNews>,
    friends: Res<Friends>,
    screen: Res<State<Screen>>,
    mut follower: Follower,
) {
    if news.is_empty() && !screen.is_changed() {
        return;
    }
    if news
        .read()
        .filter(|news| matches!(news, SharedNews::Undone))
        .count()
        > 0
    {
        follower.unanswered.0 = None;
    }
    friends
        .table
        .as_ref()
        .and_then(|state| follower.show(state));
}

fn send_action(
    mut submissions: MessageReader<Submit>,
    friends: Res<Friends>,
    link: Option<Res<Link>>,
    mut follower: Follower,
) {
    for &Submit { seat, turn, choice } in submissions.read() {
        let table = &follower.table;
        let is_due = table.mode == Mode::Friends
            && turn == table.game.turn()
            && follower.unanswered.0.is_none()
            && friends.is_connected();
        if let (true, Some(link), Some(state), Ok(seen)) =
            (is_due, &link, &friends.table, table.game.observe(seat))
        {
            link.guest.act(state, Move::chosen(&seen, choice));
            follower.unanswered.0 = Some((state.turn(), choice));
            follower.show(state);
        }
    }
}
