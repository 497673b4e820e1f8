//! Calls each action aloud, and lets a bot remark on a bomb, a good feed or a spring.

use super::events::{Happened, Observe, RoundBegan};
use super::observe::TableView;
use bevy::prelude::*;
use content::{Speaker, talk};

use rules::{Event, Seat};
use session::{GameRules, Identity};
use shell::{Call, Clock, GameScene, Loaded, Look, Prefs};

const REMARK_SECONDS: f32 = 2.6;

pub fn plugin(app: &mut App) {
    let systems = (call_aloud, remark).run_if(on_message::<Happened>);
    app.init_resource::<Remark>()
        .add_observer(|_: On<RoundBegan>, mut remark: ResMut<Remark>| remark.0 = None)
        .add_systems(Update, end_remark.in_set(GameScene::Load))
        .add_systems(Update, systems.after(Observe).in_set(GameScene::Turn));
}

/// Who says what, and until when.
#[derive(Resource, Default)]
pub struct Remark(pub Option<(Seat, String, f64)>);

pub fn speaker(game: GameRules, player: &Identity, content: &Loaded, prefs: &Prefs) -> Speaker {
    match player {
        Identity::You => prefs.voice.into(),
        Identity::Friend(friend) => friend.voice.into(),
        Identity::Bot(id) if game.is_zha_jin_hua() => content.zjh_bots.or_default(id).speaker,
        Identity::Bot(id) => content.bots.or_default(id).speaker,
    }
}

fn call_aloud(
    mut happened: MessageReader<Happened>,
    view: Res<TableView>,
    content: Res<Loaded>,
    prefs: Res<Prefs>,
    mut commands: Commands,
) {
    for Happened(event) in happened.read() {
        let Event::Acted(step) = event else {
            continue;
        };
        let speaker = speaker(
            GameRules::Doudizhu(*view.observation.rules()),
            &view.players[step.seat],
            &content,
            &prefs,
        );
        commands.trigger(Call {
            speaker,
            name: talk::call(&view.observation, step),
            is_warning: false,
        });
        if let Some(name) = talk::warning(&view.observation, step) {
            commands.trigger(Call {
                speaker,
                name: name.into(),
                is_warning: true,
            });
        }
    }
}

fn remark(
    view: Res<TableView>,
    content: Res<Loaded>,
    prefs: Res<Prefs>,
    look: Res<Look>,
    clock: Res<Clock>,
    mut remark: ResMut<Remark>,
) {
    let said = talk::occasions(&view.observation)
        .into_iter()
        .find_map(|(seat, occasion)| {
            let words = content
                .bots
                .get(view.players[seat].bot()?)?
                .remarks
                .get(&occasion)?
                .get(&look.words);
            (!words.is_empty()).then(|| (seat, words.to_string(), clock.after(REMARK_SECONDS)))
        });
    if said.is_some() && prefs.remarks {
        remark.0 = said;
    }
}

fn end_remark(mut remark: ResMut<Remark>, clock: Res<Clock>) {
    if remark
        .0
        .as_ref()
        .is_some_and(|&(.., until)| clock.reached(until))
    {
        remark.0 = None;
    }
}
