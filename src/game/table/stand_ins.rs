//! Keeps a match that is played here in step with the loaded mods, and says so when one that it needs
//! has gone.

use super::connection::Table;
use super::connection::at_the_table;
use super::local::LocalRunner;
use super::sitting::SitDown;
use bevy::prelude::*;
use content::say;
use session::GameRules;
use shell::{GameScene, Loaded, Look, Notices};

pub fn plugin(app: &mut App) {
    let follow = follow_content.run_if(at_the_table.and_then(resource_exists::<LocalRunner>));
    app.init_resource::<LastLook>()
        .add_observer(|_: On<SitDown>, mut last: ResMut<LastLook>| *last = default())
        .add_systems(
            Update,
            follow.after(GameScene::Deal).before(GameScene::Turn),
        );
}

#[derive(Resource, Default)]
struct LastLook {
    is_done: bool,
    /// The match's preset as it was loaded then.
    rules: Option<GameRules>,
}

/// An edit to the rules counts from the next round. A match that is taken up again, or whose preset
/// goes or changes its number of players, keeps its own rules.
fn follow_content(
    mut local: ResMut<LocalRunner>,
    table: Res<Table>,
    mut last: ResMut<LastLook>,
    (content, look): (Res<Loaded>, Res<Look>),
    mut notices: ResMut<Notices>,
) {
    if last.is_done && !content.is_changed() {
        return;
    }
    let (runner, words) = (&mut local.runner, &look.words);
    let game = runner.rules();

    let rules = table.mode.preset().and_then(|id| match game {
        GameRules::Doudizhu(_) => Some(GameRules::Doudizhu(content.rules.get(id)?.rules)),
        GameRules::ZhaJinHua { seats, .. } => Some(GameRules::ZhaJinHua {
            rules: content.zjh_rules.get(id)?.rules,
            seats,
        }),
    });
    let before = std::mem::replace(
        &mut *last,
        LastLook {
            is_done: true,
            rules,
        },
    );
    let key = match rules {
        _ if before.is_done && before.rules == rules => None,
        Some(rules) if rules == game => None,
        None => Some("stand-in.rules-missing"),
        Some(rules) if before.is_done && runner.set_rules(rules) => Some("stand-in.rules-edited"),
        Some(_) => Some("stand-in.rules-differ"),
    };
    if let Some((key, id)) = key.zip(table.mode.preset()) {
        notices.alert(say!(words, key, id = id));
    }

    let game = runner.rules();
    let able = content.bots_for(game);
    for id in runner.replace_missing_bots(|id| able.contains(&id), content.substitute(game)) {
        notices.alert(content.why_replaced(game, &id, words));
    }
}
