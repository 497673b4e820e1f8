//! Saves the table after every change.

use super::state::{Mode, Table};
use crate::coach;
use crate::game::shell::{GameScene, Storage};
use crate::record::{Save, Store};
use crate::rules::Round;
use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    let save = save.run_if(resource_exists_and_changed::<Table>);
    app.add_systems(
        Update,
        save.after(GameScene::Layout).before(GameScene::Animate),
    );
}

fn save(table: Res<Table>, storage: Res<Storage>) {
    let is_the_hosts_to_keep = table.mode == Mode::Friends && !table.game.has_ended();
    if !is_the_hosts_to_keep
        && !matches!(table.mode, Mode::Watch | Mode::Practice | Mode::Puzzle(_))
    {
        let table = table.clone();
        storage.save(move |store| write(&table, store));
    }
}

/// Rounds that the person plays from the deal on go into the history.
fn write(table: &Table, store: &mut Store) {
    let mut record = table.record();
    if record.start.deal().is_none() {
        return;
    }
    let is_scored = |round: &&Round| round.outcome().is_some();
    let finished = table.game.finished_round().filter(is_scored);
    if let Some(round) = finished {
        let mistakes = coach::mistakes(&coach::grades(round, table.viewer));
        record.players[table.viewer].mistakes = Some(mistakes as u16);
    }
    if let (Mode::Match, Some(preset)) = (&table.mode, &table.stand_ins.preset) {
        let save = Save::new(preset.clone(), table.game.standing().clone(), record);
        return store.save_game(&save, finished.is_some());
    }
    if table.mode == Mode::Code {
        store.save_side_round(&record);
    }
    if finished.is_some() {
        store.archive(&record);
    }
}
