//! Leaving the game. Whatever could not be saved is tried once more, and the player is told if that
//! fails too.

use super::registry::ScreenPlugin;
use crate::content::say;
use crate::game::shell::{GameScene, Look, Storage};
use crate::game::ui::Confirm;
use crate::record::Unsaved;
use bevy::{prelude::*, window::WindowCloseRequested};

inventory::submit!(ScreenPlugin(module_path!(), plugin));

fn plugin(app: &mut App) {
    // Last, so that the saves of this very frame are counted.
    let on_close = (|mut commands: Commands| commands.trigger(Quit))
        .run_if(on_message::<WindowCloseRequested>);
    app.add_observer(quit)
        .add_observer(quit_anyway)
        .add_systems(Update, on_close.after(GameScene::Animate));
}

#[derive(Event, Clone)]
pub struct Quit;

#[derive(Event, Clone)]
struct QuitAnyway;

fn quit(_: On<Quit>, storage: Res<Storage>, look: Res<Look>, mut commands: Commands) {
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
