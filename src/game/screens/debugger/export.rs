//! Taking the moment on show out of the debugger: as a scenario, or to the table.

use super::state::Debugging;
use bevy::prelude::*;
use content::{say, starter};

use crate::modes::PlayOn;
use shell::{Loaded, Look, Prefs, Storage, Toast};

const SCENARIO_MOD: &str = "my-scenarios";

pub fn plugin(app: &mut App) {
    app.add_observer(save_scenario).add_observer(play_yourself);
}

#[derive(Event, Clone)]
pub struct SaveScenario;

/// In the seat that is to act.
#[derive(Event, Clone)]
pub struct PlayYourself;

fn save_scenario(
    _: On<SaveScenario>,
    debugging: Single<&Debugging>,
    content: Res<Loaded>,
    storage: Res<Storage>,
    look: Res<Look>,
    mut prefs: ResMut<Prefs>,
    mut commands: Commands,
) {
    let moment = &debugging.moment;
    let rules = moment.cursor.now().rules().before_the_draw();
    let preset = content
        .rules
        .iter()
        .find(|(_, entry)| entry.rules == rules)
        .map(|(id, _)| id);
    let folder = storage.mods_folder.join(SCENARIO_MOD);
    let saved = starter::save_scenario(
        &folder,
        moment.cursor.now(),
        moment.observation.seat(),
        preset,
    );
    if saved.is_ok() && !prefs.mods.iter().any(|name| name == SCENARIO_MOD) {
        prefs.mods.push(SCENARIO_MOD.into());
    }
    commands.trigger(Toast(match saved {
        Ok(number) => say!(
            look.words,
            "debug.scenario-saved",
            number = number,
            folder = folder.display()
        ),
        Err(error) => error.to_string(),
    }));
}

fn play_yourself(_: On<PlayYourself>, debugging: Single<&Debugging>, mut commands: Commands) {
    commands.trigger(PlayOn {
        cursor: debugging.moment.cursor.clone(),
        seat: debugging.moment.observation.seat(),
        players: debugging.bots().into_iter().map(|bot| bot.id).collect(),
    });
}
