//! The Dou Dizhu table. Systems feed actions to the match, and seats and cards follow what one seat
//! observes of it.

mod arrangement;
mod assist;
mod begin;
mod cards;
mod deal;
mod draw;
mod errands;
mod exits;
mod fanfare;
mod npc_split;
mod observe;
mod overlay;
mod pace;
mod piles;
mod places;
mod saving;
mod scene;
mod seats;
mod selection;
mod shared;
mod shortcuts;
mod stall;
mod stand_ins;
mod state;
mod talk;
mod think;
mod turn;
mod verdict;

pub use begin::Begin;
pub use draw::{
    Picking, common_tools, fairness, open_start_button, overlay_intent, portrait_at, ready_button,
    show_spectacle, still_table,
};
pub use exits::{
    DAILY, DebugRound, InspectHand, LADDER, NewPuzzle, PAUSE, PUZZLES, ReviewRound, SETUP,
};
pub use fanfare::Spectacle;
pub use overlay::Overlay;

pub use scene::Scene;
pub use stand_ins::StandIns;
pub use state::TABLE;

#[cfg(test)]
pub use {
    fanfare::Effect,
    npc_split::NpcSplit,
    piles::{Pile, TableCard},
    seats::{Npc, SeatOf},
    selection::Selection,
    state::Table,
};

use super::shell::{GameScene, no_dialog};
use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    use GameScene::{Deal, NpcSplit, Think, Turn};
    app.configure_sets(
        Update,
        (Deal, Turn, NpcSplit, Think).run_if(in_state(state::TABLE)),
    )
    .configure_sets(Update, (Deal, Think).run_if(no_dialog));
    let running = (
        begin::plugin,
        saving::plugin,
        errands::plugin,
        verdict::plugin,
        pace::plugin,
        deal::plugin,
        turn::plugin,
        observe::plugin,
        seats::plugin,
        npc_split::plugin,
        stall::plugin,
        think::plugin,
        shared::plugin,
    );
    let showing = (
        arrangement::plugin,
        selection::plugin,
        shortcuts::plugin,
        talk::plugin,
        assist::plugin,
        overlay::plugin,
        fanfare::plugin,
        scene::plugin,
        cards::plugin,
        draw::plugin,
    );
    app.add_plugins((running, showing));
}
