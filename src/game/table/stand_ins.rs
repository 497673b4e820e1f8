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
    let substitute = content.substitute(game);
    for id in runner.replace_missing_bots(|id| content.any_bot(game, id).is_some(), substitute) {
        notices.alert(say!(
            words,
            "stand-in.bot",
            id = id,
            name = content.bot_name(game, substitute, words)
        ));
    }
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
    let Some(id) = table.mode.preset() else {
        return;
    };
    let key = match rules {
        _ if before.is_done && before.rules == rules => return,
        Some(rules) if rules == game => return,
        None => "stand-in.rules-missing",
        Some(rules) if before.is_done && runner.set_rules(rules) => "stand-in.rules-edited",
        Some(_) => "stand-in.rules-differ",
    };
    notices.alert(say!(words, key, id = id));
}
