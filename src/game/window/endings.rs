//! Ctrl+C, a lost graphics device, and a panic on another thread.
//! Each has to wake the window before it can end the game.

use super::graphics;
use bevy::{app::TerminalCtrlCHandlerPlugin as CtrlC, prelude::*};
use shell::Waker;
use support::crash;

pub fn plugin(app: &mut App) {
    let waker = app.world().resource::<Waker>().clone();
    let for_panics = waker.clone();
    crash::on_panic(move || for_panics.wake());
    // Without a handler, the system ends the game by itself.
    ctrlc::set_handler(move || {
        CtrlC::gracefully_exit();
        waker.wake();
    })
    .ok();
    app.add_systems(Startup, graphics::wake_when_lost)
        .add_systems(Update, (CtrlC::exit_on_flag, exit_after_failure));
}

fn exit_after_failure(mut exit: MessageWriter<AppExit>) {
    if crash::first_panic().is_some() || graphics::has_failed() {
        exit.write(AppExit::error());
    }
}
