//! The debugger's thinking, on other threads: branches play themselves out, and bots are asked about the moment on show.

use super::state::{Debugging, MoveCursor, Tab, seated_bot};
use bevy::prelude::*;
use bots::Answer;
use coach::Advice;
use lab::debug::{Belief, Branch, Opinion, beliefs, opinions};
use shell::Screen;
use shell::{Clock, GameScene, Job, Jobs, Loaded};
use std::time::{Duration, Instant};
use support::cancel::Cancel;
use ui::AddScreenState;

/// With slow bots, the timeline grows after each stretch of this length.
const STRETCH: Duration = Duration::from_millis(150);

pub fn plugin(app: &mut App) {
    let systems = (play_out, keep_insight)
        .chain()
        .run_if(in_state(Screen::Debugger));
    app.add_visit_state::<PlayingOut>(Screen::Debugger)
        .add_visit_state::<Insight>(Screen::Debugger)
        .add_systems(Update, systems.after(MoveCursor).before(GameScene::Layout));
}

/// With the version that it began from.
#[derive(Component, Default)]
struct PlayingOut(Option<(u64, Job<Stretch>)>);

/// The branch as far as it came, and what stopped it.
type Stretch = (Branch, Answer<()>);

/// The version, the cursor, the tab and the bots compared.
type Subject = (u64, usize, Tab, Vec<String>);

#[derive(Component, Default)]
pub struct Insight {
    of: Option<Subject>,
    job: Option<Job<Findings>>,
    pub findings: Option<Findings>,
}

/// Only what the tab on show needs is worked out.
pub struct Findings {
    pub advice: Option<Advice>,
    /// The seat's own bot first.
    pub opinions: Answer<Vec<Opinion>>,
    pub beliefs: Vec<Belief>,
}

fn one_stretch(branch: &mut Branch, cancel: &Cancel) -> Answer<()> {
    let started = Instant::now();
    branch.work_out_splits(cancel)?;
    while branch.plays_on() && !cancel.is_set() && branch.advance(cancel)? {
        branch.work_out_splits(cancel)?;
        if started.elapsed() > STRETCH {
            break;
        }
    }
    Ok(())
}

fn play_out(
    mut debugging: Single<&mut Debugging>,
    mut under_way: Single<&mut PlayingOut>,
    jobs: Res<Jobs>,
    clock: Res<Clock>,
) {
    under_way
        .0
        .take_if(|(version, _)| *version != debugging.version);
    if let Some((branch, result)) = under_way.0.as_ref().and_then(|(_, job)| job.poll(&clock)) {
        under_way.0 = None;
        let shown = debugging.shown;
        debugging.branches[shown] = branch;
        if let Err(failure) = result {
            debugging.failure = Some(failure);
            debugging.tab = Tab::Log;
        }
    }
    let branch = debugging.branch();
    let has_work = branch.plays_on() || !branch.has_all_splits();
    if has_work && under_way.0.is_none() && debugging.failure.is_none() {
        let mut branch = branch.clone();
        let job = jobs.start(move |cancel| {
            let result = one_stretch(&mut branch, cancel);
            (branch, result)
        });
        under_way.0 = Some((debugging.version, job));
        clock.expect_waking();
    }
}

fn keep_insight(
    debugging: Single<&Debugging>,
    mut insight: Single<&mut Insight>,
    content: Res<Loaded>,
    jobs: Res<Jobs>,
    clock: Res<Clock>,
) {
    let tab = debugging.tab;
    let subject = Some((
        debugging.version,
        debugging.moment.cursor.done(),
        tab,
        debugging.compared.clone(),
    ));
    if insight.of != subject {
        let observation = debugging.moment.observation.clone();
        let own = debugging.branch().players[observation.seat()].clone();
        let others = debugging.compared.iter().map(|id| seated_bot(&content, id));
        let bots: Vec<_> = [own]
            .into_iter()
            .chain(others)
            .filter(|_| tab == Tab::Bots)
            .collect();
        let job = jobs.start(move |cancel| Findings {
            advice: Advice::for_turn(&observation),
            opinions: opinions(&observation, &bots, cancel),
            beliefs: if tab == Tab::Belief {
                beliefs(&observation, cancel)
            } else {
                Vec::new()
            },
        });
        **insight = Insight {
            of: subject,
            job: Some(job),
            findings: None,
        };
    }
    if let Some(findings) = insight.job.as_ref().and_then(|job| job.poll(&clock)) {
        insight.findings = Some(findings);
    }
}
