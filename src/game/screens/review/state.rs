//! The round under review, the moment on show, and the coach's work on another thread.

use crate::coach::{self, Grade, Review};
use crate::content::{Content, say};
use crate::game::shell::{
    Clock, GameScene, GoTo, Job, Jobs, Loaded, Look, Progress, Screen, Toast,
};
use crate::game::table::{Begin, DebugRound, ReviewRound, Scene};
use crate::record::{Record, code};
use crate::rules::{Outcome, Round, Seat, split::Grouped};
use crate::session::{PERSON, Replay};
use bevy::prelude::*;
use std::sync::Arc;

pub const REVIEW: Screen = Screen("review");

pub fn plugin(app: &mut App) {
    let systems = (
        collect.run_if(resource_exists::<Grading>),
        follow_mods.run_if(resource_changed::<Loaded>),
    );
    app.add_observer(open)
        .add_observer(steer)
        .add_systems(OnEnter(Screen::TITLE), |mut commands: Commands| {
            commands.remove_resource::<Grading>()
        })
        .add_systems(
            Update,
            systems
                .run_if(in_state(REVIEW))
                .after(GameScene::Think)
                .before(GameScene::Layout),
        );
}

#[derive(Resource)]
pub struct Reviewing {
    record: Record,
    replay: Replay,
    pub seat: Seat,
    pub outcome: Option<Outcome>,
    pub deal_code: Option<String>,
    pub came_from: Screen,
    /// How many steps are shown as done.
    pub cursor: usize,
    pub open_hands: bool,
    pub overlay: bool,
    /// The moment at the cursor.
    pub scene: Option<Scene>,
    pub can_play_on: bool,
    pub review: Option<Review>,
    /// The share of the review that is done.
    pub progress: f32,
}

/// Removing it stops the work.
#[derive(Resource)]
struct Grading {
    job: Job<Review>,
    progress: Progress,
}

#[derive(Event, Clone)]
pub enum Steer {
    Seek(usize),
    ToggleOpenHands,
    ToggleOverlay,
    PlayOn,
    Debug,
}

impl Reviewing {
    pub fn steps(&self) -> usize {
        self.replay.steps().len()
    }

    pub fn grades(&self) -> &[Grade] {
        self.review.as_ref().map_or(&[], |review| &review.grades)
    }

    /// The cursor that shows the first mistake after the present one, going round.
    pub fn next_mistake(&self) -> Option<usize> {
        let mistakes = self
            .grades()
            .iter()
            .filter(|it| it.made.verdict.is_mistake());
        let mut cursors = mistakes.map(|grade| grade.step + 1);
        cursors
            .clone()
            .find(|&after| after > self.cursor)
            .or(cursors.next())
    }

    /// The step to play on from: the person's own action is taken again, not kept.
    fn branch_point(&self) -> usize {
        let latest = self.replay.steps()[..self.cursor].last();
        self.cursor - usize::from(latest.is_some_and(|step| step.seat == self.seat))
    }

    pub fn round(&self) -> &Round {
        self.replay.round()
    }

    /// Of the person's latest action that is shown.
    pub fn latest_grade(&self) -> Option<&Grade> {
        self.grades().iter().rfind(|grade| grade.step < self.cursor)
    }

    pub fn players(&self) -> Vec<String> {
        self.record.players.iter().map(|it| it.id.clone()).collect()
    }

    fn set_scene(&mut self, content: &Content) {
        let sees_all = self.open_hands || self.overlay;
        let at_branch = self.replay.observe(self.branch_point(), self.seat, false);
        self.can_play_on = at_branch.is_some_and(|it| !it.has_ended());
        self.scene = self
            .replay
            .observe(self.cursor, self.seat, sees_all)
            .map(|observation| {
                let mut scene = Scene::new(Arc::new(observation), self.players(), sees_all);
                let observation = scene.observation.clone();
                for seat in observation
                    .seats()
                    .filter(|&seat| self.overlay && seat != self.seat)
                {
                    let held = observation.cards_of(seat).unwrap_or_default();
                    let groups = content
                        .bot_or_expert(&scene.players[seat])
                        .split(held.hand(), observation.rules());
                    scene.splits[seat] = Some(Grouped::new(groups, held));
                }
                scene
            });
    }
}

fn open(
    intent: On<ReviewRound>,
    content: Res<Loaded>,
    look: Res<Look>,
    screen: Res<State<Screen>>,
    jobs: Res<Jobs>,

    mut commands: Commands,
) {
    let ReviewRound(record, round) = intent.event().clone();
    let seat = record.viewpoint();
    let ids = || record.players.iter().map(|player| player.id.as_str());
    let bots: Vec<_> = ids().map(|id| content.bot_or_expert(id)).collect();
    if let Some(id) = ids().find(|&id| {
        id != PERSON && crate::net::Profile::of_id(id).is_none() && content.bots.get(id).is_none()
    }) {
        let name = content.bots.or_default("expert").name.get(&look.words);
        commands.trigger(Toast(say!(
            look.words,
            "stand-in.bot",
            id = id,
            name = name
        )));
    }
    let mut reviewing = Reviewing {
        replay: Replay::new(round.clone()),
        seat,
        outcome: round.outcome().cloned(),
        deal_code: round.deal().map(code::write),
        came_from: **screen,
        cursor: 0,
        open_hands: true,
        overlay: false,
        scene: None,
        can_play_on: false,
        review: None,
        progress: 0.0,
        record,
    };
    reviewing.set_scene(&content);

    let progress = jobs.progress();
    let reporter = progress.clone();
    let report = move |share: f32| reporter.report(share);
    let job = jobs.start(move |cancel| coach::review(&round, seat, &bots, &report, cancel));
    commands.insert_resource(Grading { job, progress });
    commands.insert_resource(reviewing);
    commands.trigger(GoTo(REVIEW));
}

fn steer(
    intent: On<Steer>,
    mut reviewing: ResMut<Reviewing>,
    content: Res<Loaded>,
    mut commands: Commands,
) {
    match *intent {
        Steer::Seek(cursor) => reviewing.cursor = cursor.min(reviewing.steps()),
        Steer::ToggleOpenHands => reviewing.open_hands ^= true,
        Steer::ToggleOverlay => reviewing.overlay ^= true,
        Steer::PlayOn => {
            return commands.trigger(Begin::PlayOn {
                replay: Box::new(reviewing.replay.clone()),
                steps: reviewing.branch_point(),
                seat: reviewing.seat,
                players: reviewing.players(),
            });
        }
        Steer::Debug => {
            return commands.trigger(DebugRound {
                round: reviewing.replay.round().clone(),
                players: reviewing.players(),
                steps: reviewing.cursor,
            });
        }
    }
    reviewing.set_scene(&content);
}

fn follow_mods(mut reviewing: ResMut<Reviewing>, content: Res<Loaded>) {
    reviewing.set_scene(&content);
}

fn collect(grading: Res<Grading>, mut reviewing: ResMut<Reviewing>, clock: Res<Clock>) {
    let progress = grading.progress.share();
    if progress != reviewing.progress {
        reviewing.progress = progress;
    }
    if let Some(review) = grading.job.poll(&clock) {
        reviewing.review = Some(review);
    }
}
