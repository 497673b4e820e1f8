//! Zha Jin Hua at a hosted table: the view follows what the host sends.

use super::sitting::{HandBegan, Sitting, ZJH_TABLE, ZjhView};
use super::turns::{Act, Stepped};
use crate::game::shell::{FRIENDS, Friends, GameScene, GoTo, Link, Screen, SharedNews};
use crate::net::{Live, Move, TableState, Turn};
use crate::rules::zjh::Action;
use bevy::{ecs::system::SystemParam, prelude::*};

pub fn plugin(app: &mut App) {
    app.init_resource::<Followed>()
        .add_observer(send_action)
        .add_systems(
            Update,
            follow_host
                .run_if(on_message::<SharedNews>)
                .in_set(GameScene::Load),
        );
}

#[derive(Resource, Default)]
struct Followed {
    dealt_at: u64,
    steps_shown: usize,
    /// The action that has been sent, until the host's table has it.
    unanswered: Option<(Turn, Action)>,
}

#[derive(SystemParam)]
struct Follower<'w, 's> {
    followed: ResMut<'w, Followed>,
    screen: Res<'w, State<Screen>>,
    commands: Commands<'w, 's>,
}

impl Follower<'_, '_> {
    fn show(&mut self, state: &TableState) {
        let Live::ZhaJinHua(told) = &state.live else {
            return;
        };
        if self.followed.dealt_at != state.dealt_at || *self.screen == FRIENDS {
            *self.followed = Followed {
                dealt_at: state.dealt_at,
                steps_shown: told.betting.steps.len(),
                unanswered: None,
            };
            self.commands.remove_resource::<Sitting>();
            self.commands.trigger(HandBegan(state.seats.len()));
            if *self.screen != ZJH_TABLE {
                self.commands.trigger(GoTo(ZJH_TABLE));
            }
        }
        let followed = &mut *self.followed;
        followed.unanswered = followed
            .unanswered
            .filter(|&(turn, _)| turn == state.turn());
        let seen = followed
            .unanswered
            .and_then(|(_, action)| told.after(action))
            .unwrap_or(told.clone());
        let players = state.player_ids();
        let shown_before = std::mem::replace(&mut followed.steps_shown, seen.betting.steps.len());
        if let Some(&step) = seen
            .betting
            .steps
            .last()
            .filter(|_| followed.steps_shown > shown_before)
        {
            self.commands.trigger(Stepped {
                step,
                player: players[step.player].clone(),
                observation: seen.clone(),
            });
        }
        let mut view = ZjhView::new(seen, players, state.sheet(), state.totals(), false);
        view.chances
            .iter_mut()
            .for_each(|chance| *chance = chance.filter(|_| state.options.hints));
        self.commands.insert_resource(view);
    }
}

fn follow_host(mut news: MessageReader<SharedNews>, friends: Res<Friends>, mut follower: Follower) {
    if news
        .read()
        .filter(|news| matches!(news, SharedNews::Undone))
        .count()
        > 0
    {
        follower.followed.unanswered = None;
    }
    friends.table.iter().for_each(|state| follower.show(state));
}

fn send_action(
    intent: On<Act>,
    friends: Res<Friends>,
    link: Option<Res<Link>>,
    mut follower: Follower,
) {
    if let (Some(link), Some(state), None) = (link, &friends.table, follower.followed.unanswered)
        && friends.is_connected()
    {
        link.guest.act(state, Move::ZhaJinHua(intent.1));
        follower.followed.unanswered = Some((state.turn(), intent.1));
        follower.show(state);
    }
}
