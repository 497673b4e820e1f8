//! The Split Lab: step through the classic stages, and compare splits side by side.

mod compare;
mod entry;
mod stages;
mod steps;

use super::{Screen, go_to};
use crate::game::{
    GameScene,
    clock::Clock,
    job::Job,
    look::Look,
    mods::Loaded,
    notices,
    storage::{Prefs, Storage},
    ui::*,
};
use crate::lab::splits::{Survey, survey};
use crate::rules::split::{CLASSIC_STAGES, Stage};
use crate::rules::{Hand, Rules};
use crate::say;
use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};

/// The classic split takes nine plays over this hand, and three suffice.
const SHOWCASE: &str = "3456778899TTJQKKA";
/// Each step of a play-through stays up this many bot pauses.
const STEP_PAUSES: f32 = 2.4;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (keep_survey, play_through)
            .run_if(in_state(Screen::Lab))
            .in_set(GameScene::Load),
    );
    // A picture takes a few frames to come back from the graphics card.
    app.add_systems(
        Update,
        (|clock: Res<Clock>| clock.stay_awake()).run_if(any_with_component::<Screenshot>),
    );
}

#[derive(Resource)]
pub struct Lab {
    field: Field,
    /// The last text that was a hand. It stays in view while the field holds a mistake.
    hand: Hand,
    stages: Vec<Stage>,
    step: usize,
    /// When the next step is due, during a play-through.
    playing: Option<f64>,
    comparing: bool,
    bot: String,
    table_rules: Option<Rules>,
    survey: Option<Survey>,
    surveyed: Option<(Vec<Stage>, Rules)>,
    job: Option<Job<Survey>>,
    /// How many differing hands have been shown.
    found: usize,
    came_from: Screen,
}

impl Lab {
    fn rules(&self, content: &Loaded, prefs: &Prefs) -> Rules {
        self.table_rules
            .unwrap_or(content.rules.or_default(&prefs.rules).rules)
    }

    fn set_field(&mut self, field: Field) {
        if let Ok(hand) = field.text().parse()
            && hand != self.hand
        {
            (self.hand, self.step, self.playing) = (hand, 0, None);
        }
        self.field = field;
    }

    fn set_hand(&mut self, hand: Hand) {
        self.set_field(Field::new(&hand.to_string()));
    }
}

/// `origin` is the bot that held the hand, and the rules of its table.
pub fn open(world: &mut World, text: &str, origin: Option<(String, Rules)>) {
    let (bot, table_rules) = origin.unzip();
    let bot = bot
        .filter(|id| world.resource::<Loaded>().bots.get(id).is_some())
        .unwrap_or("planner".into());
    let (field, hand, playing, survey, surveyed, job) = default();
    let came_from = *world.resource::<State<Screen>>().get();
    let mut lab = Lab {
        field,
        hand,
        stages: CLASSIC_STAGES.to_vec(),
        step: 0,
        playing,
        comparing: false,
        bot,
        table_rules,
        survey,
        surveyed,
        job,
        found: 0,
        came_from,
    };
    lab.set_field(Field::new(if text.trim().is_empty() {
        SHOWCASE
    } else {
        text
    }));
    world.insert_resource(lab);
    go_to(world, Screen::Lab);
}

fn keep_survey(
    mut lab: ResMut<Lab>,
    (content, prefs): (Res<Loaded>, Res<Prefs>),
    clock: Res<Clock>,
    mut stale: ResMut<Stale>,
) {
    let (stages, rules) = (lab.stages.clone(), lab.rules(&content, &prefs));
    if lab
        .surveyed
        .as_ref()
        .is_none_or(|done| done.0 != stages || done.1 != rules)
    {
        (lab.surveyed, lab.found) = (Some((stages.clone(), rules)), 0);
        lab.job = Some(Job::start(move || survey(&stages, &rules)));
    }
    if let Some(survey) = lab.job.as_ref().and_then(|job| job.poll(&clock)) {
        (lab.survey, lab.job, stale.0) = (Some(survey), None, true);
    }
}

fn play_through(
    mut lab: ResMut<Lab>,
    (content, prefs): (Res<Loaded>, Res<Prefs>),
    (clock, look): (Res<Clock>, Res<Look>),
    mut stale: ResMut<Stale>,
) {
    if lab.playing.is_some_and(|due| clock.reached(due)) {
        let last = steps::script(&lab, &lab.rules(&content, &prefs)).len() - 1;
        (lab.step, stale.0) = ((lab.step + 1).min(last), true);
        lab.playing =
            (lab.step < last).then(|| clock.after(STEP_PAUSES * look.timings.bot_pause.0));
    }
}

fn save_picture(world: &mut World) {
    let name = format!(
        "pictures/split-{}-{}.png",
        world.resource::<Lab>().hand,
        crate::record::now_in_milliseconds()
    );
    let path = world.resource::<Storage>().folder.join(name);
    world.spawn(Screenshot::primary_window()).observe(
        move |captured: On<ScreenshotCaptured>, mut commands: Commands| {
            let write = || -> anyhow::Result<()> {
                let mut png = std::io::Cursor::new(Vec::new());
                captured
                    .image
                    .clone()
                    .try_into_dynamic()?
                    .into_rgb8()
                    .write_to(&mut png, image::ImageFormat::Png)?;
                Ok(crate::disk::write_atomically(&path, png.get_ref())?)
            };
            let (written, path) = (write(), path.clone());
            commands.queue(move |world: &mut World| {
                let message = written.map_or_else(
                    |error| error.to_string(),
                    |()| say!(words(world), "lab.picture-saved", file = path.display()),
                );
                notices::toast(world, message);
            });
        },
    );
}

pub fn view(ui: &Ui) -> El {
    let lab = ui.get::<Lab>();
    let rules = lab.rules(ui.content, ui.prefs);
    let tab = |key: &str, comparing: bool| {
        ui.button(key)
            .lit(lab.comparing == comparing)
            .on_press(edit(move |lab: &mut Lab| {
                (lab.comparing, lab.playing) = (comparing, None)
            }))
    };
    let hand = lab.hand.to_string();
    let tools = row().gap(8.0).children([
        tab("lab.steps", false).finish(ui),
        tab("lab.compare", true).finish(ui),
        row().w(20.0),
        ui.button("lab.copy")
            .quiet()
            .icon("copy")
            .on_press(move |world| notices::copy(world, &hand))
            .finish(ui),
        ui.button("lab.save-picture")
            .quiet()
            .icon("camera")
            .on_press(save_picture)
            .finish(ui),
    ]);
    let main = if lab.comparing {
        compare::view(ui, lab, &rules)
    } else {
        steps::view(ui, lab, &rules)
    };
    let lower = row().stretch().grow().gap(12.0).children([
        stages::view(ui, lab, &rules),
        main.grow().key(lab.comparing),
    ]);
    let back = |world: &mut World| go_to(world, world.resource::<Lab>().came_from);
    ui.page(
        "title.lab",
        back,
        tools,
        column()
            .stretch()
            .gap(12.0)
            .children([entry::view(ui, lab), lower]),
    )
}
