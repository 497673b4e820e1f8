//! The ways to play alone. Each says how its round begins, what help is allowed, and what its result does.

mod career;
mod daily;
mod guided;
mod ladder;
mod ordinary;
mod practice;
mod puzzle;
mod puzzle_verdict;
mod resume;
mod scenario;
mod seating;

pub use daily::BeginDaily;
pub use guided::BeginGuided;
pub use ladder::BeginLadder;
pub use ordinary::{Begin, line_up};
pub use practice::PlayOn;
pub use puzzle::{BeginPuzzle, NewPuzzle};
pub use resume::ContinuePuzzle;
pub use scenario::BeginScenario;
pub use seating::opponents;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        resume::plugin,
        daily::plugin,
        guided::plugin,
        ladder::plugin,
        ordinary::plugin,
        practice::plugin,
        puzzle::plugin,
        puzzle_verdict::plugin,
        scenario::plugin,
    ));
}
