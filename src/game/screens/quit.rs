//! Leaving the game. Whatever could not be saved is tried once more, and the player is told if that
//! fails too.

use bevy::{prelude::*, window::WindowCloseRequested};
use content::say;
use record::Unsaved;
use shell::{Friends, GameScene, Look, Storage};
use ui::Confirm;

pub fn plugin(app: &mut App) {
    // Last, so that the saves of this very frame are counted.
    let on_close = (|mut commands: Commands| commands.trigger(Quit))
        .run_if(on_message::<WindowCloseRequested>);
    app.add_observer(quit)
        .add_observer(save_and_quit)
        .add_observer(quit_anyway)
        .add_systems(Update, on_close.after(GameScene::Animate));
}

#[derive(Event, Clone)]
pub struct Quit;

#[derive(Event, Clone)]
struct QuitAnyway;

#[derive(Event, Clone)]
struct SaveAndQuit;

fn quit(_: On<Quit>, friends: Res<Friends>, look: Res<Look>, mut commands: Commands) {
    crate::friends::shared_table::minding_guests(&friends, &look.words, SaveAndQuit)
        .send(&mut commands);
}

fn save_and_quit(
    _: On<SaveAndQuit>,
    storage: Res<Storage>,
    look: Res<Look>,
    mut commands: Commands,
) {
    let words = &look.words;
    let question = match storage.settled().flush() {
        Ok(()) => return commands.trigger(QuitAnyway),
        Err(Unsaved::CannotWrite(problem)) => say!(words, "quit.cannot-write", problem = problem),
        Err(Unsaved::SecondCopy) => words.get("quit.second-copy"),
        Err(Unsaved::OffLimits(file)) => say!(words, "quit.off-limits", file = file.display()),
    };
    commands.trigger(Confirm {
        title: "quit.title",
        question,
        safe_answer: "quit.stay",
        risky_answer: "quit.anyway",
        then: QuitAnyway.into(),
    });
}

fn quit_anyway(_: On<QuitAnyway>, mut exit: MessageWriter<AppExit>) {
    exit.write(AppExit::Success);
}
