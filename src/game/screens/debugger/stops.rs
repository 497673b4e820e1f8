//! Run until: the condition to stop at, and the search for the next turn that meets it.

use super::state::{Debugging, MoveCursor, Tab, seated_bot};
use bevy::prelude::*;
use bots::Answer;
use content::say;
use lab::debug::{Branch, Condition, Lineage, MOST_DEALS, Stop, run_through_new_deals, run_until};
use rand::RngExt;
use rules::{Rng, seeded_rng};
use session::Identity;
use shell::Screen;
use shell::{Clock, GameScene, Job, Jobs, Loaded, Look, TableRng, Toast};
use support::cancel::Cancel;
use ui::AddScreenState;
use ui::{Control, El, Ui, column, icon, row};

const THRESHOLDS: &[f32] = &[0.0, 0.1, 0.2, 0.3, 0.5, 0.75, 1.0, 1.5];

pub fn plugin(app: &mut App) {
    let collect = collect.run_if(in_state(Screen::Debugger));
    app.add_state(Screen::Debugger, Stops::default())
        .add_observer(change)
        .add_observer(run)
        .add_systems(OnExit(Screen::Debugger), |mut stops: Single<&mut Stops>| {
            stops.search = None
        })
        .add_systems(Update, collect.after(GameScene::Think).before(MoveCursor));
}

#[derive(Component)]
struct Stops {
    condition: Condition,
    threshold: f32,
    pair: [String; 2],
    only: Option<String>,
    goes_into_new_deals: bool,
    /// With the version that it began from.
    search: Option<(u64, Job<Answer<Option<Found>>>)>,
    /// The version and the cursor of the last stop. Running again goes past it.
    stopped_at: Option<(u64, usize)>,
}

impl Default for Stops {
    fn default() -> Stops {
        Stops {
            condition: Condition::Loses,
            threshold: 0.3,
            pair: ["classic".into(), "planner".into()],
            only: None,
            goes_into_new_deals: true,
            search: None,
            stopped_at: None,
        }
    }
}

struct Found {
    branch: Branch,
    steps: usize,
    is_new_deal: bool,
}

#[derive(Event, Clone)]
enum ChangeStop {
    Condition(Condition),
    Threshold(f32),
    Pair(usize, String),
    Only(Option<String>),
    ToggleNewDeals,
    GiveUp,
}

#[derive(Event, Clone)]
struct RunUntilStop;

fn change(intent: On<ChangeStop>, mut stops: Single<&mut Stops>) {
    stops.search = None;
    stops.stopped_at = None;
    match intent.event().clone() {
        ChangeStop::Condition(condition) => stops.condition = condition,
        ChangeStop::Threshold(threshold) => stops.threshold = threshold,
        ChangeStop::Pair(place, id) => stops.pair[place] = id,
        ChangeStop::Only(id) => stops.only = id,
        ChangeStop::ToggleNewDeals => stops.goes_into_new_deals ^= true,
        ChangeStop::GiveUp => {}
    }
}

impl Stops {
    /// A bot that is not at this table is no reason to stop nowhere.
    fn only(&self, debugging: &Debugging) -> Option<String> {
        self.only.clone().filter(|id| {
            debugging
                .branch()
                .players
                .iter()
                .any(|it| it.id.bot() == Some(id))
        })
    }
}

fn search(
    mut branch: Branch,
    from: usize,
    stop: &Stop,
    new_deals: Option<(Branch, Rng)>,
    cancel: &Cancel,
) -> Answer<Option<Found>> {
    if let Some(steps) = run_until(&mut branch, from, stop, cancel)? {
        return Ok(Some(Found {
            branch,
            steps,
            is_new_deal: false,
        }));
    }
    let Some((like, mut rng)) = new_deals else {
        return Ok(None);
    };
    let found = run_through_new_deals(&like, stop, &mut rng, cancel)?;
    Ok(found.map(|(branch, steps)| Found {
        branch,
        steps,
        is_new_deal: true,
    }))
}

fn run(
    _: On<RunUntilStop>,
    mut stops: Single<&mut Stops>,
    mut debugging: Single<&mut Debugging>,
    content: Res<Loaded>,
    jobs: Res<Jobs>,
    mut rng: ResMut<TableRng>,
) {
    debugging.playing = None;
    let stop = Stop {
        condition: stops.condition,
        threshold: stops.threshold,
        pair: stops.pair.each_ref().map(|id| seated_bot(&content, id)),
        only: stops.only(&debugging),
    };
    let from = debugging.moment.cursor.done()
        + usize::from(
            stops.stopped_at == Some((debugging.version, debugging.moment.cursor.done())),
        );
    let new_deals = stops
        .goes_into_new_deals
        .then(|| (debugging.fork(0), seeded_rng(rng.random(), 0)));
    let branch = debugging.branch().clone();
    stops.search = Some((
        debugging.version,
        jobs.start(move |cancel| search(branch, from, &stop, new_deals, cancel)),
    ));
}

fn collect(
    mut stops: Single<&mut Stops>,
    mut debugging: Single<&mut Debugging>,
    clock: Res<Clock>,
    look: Res<Look>,
    mut commands: Commands,
) {
    let Some((version, job)) = &stops.search else {
        return;
    };
    let result = job.poll(&clock).filter(|_| *version == debugging.version);
    if result.is_some() || *version != debugging.version {
        stops.search = None;
    }
    match result {
        None => {}
        Some(Ok(Some(found))) => {
            go_to(&mut debugging, found);
            stops.stopped_at = Some((debugging.version, debugging.moment.cursor.done()));
        }
        Some(Ok(None)) if stops.goes_into_new_deals => commands.trigger(Toast(say!(
            look.words,
            "debug.never-met",
            count = MOST_DEALS
        ))),
        Some(Ok(None)) => commands.trigger(Toast(look.words.get("debug.not-met"))),
        Some(Err(failure)) => (debugging.failure, debugging.tab) = (Some(failure), Tab::Log),
    }
}

fn go_to(
    debugging: &mut Debugging,
    Found {
        mut branch,
        steps,
        is_new_deal,
    }: Found,
) {
    let known = debugging.branch().steps();
    if is_new_deal {
        debugging.add(branch, steps);
    } else if steps < known {
        debugging.seek(steps);
    } else {
        branch.lineage = Lineage::Fork(known);
        branch.players = debugging.bots();
        debugging.add(branch, steps);
    }
}

fn condition_line(ui: &Ui, stops: &Stops, condition: Condition) -> El {
    let key = format!("stop.{}", condition.name());
    let is_chosen = stops.condition == condition;
    let mut control = Control::new(&key, ui.say(&key)).sends(ChangeStop::Condition(condition));
    control.is_on = Some(is_chosen);
    let tick = row()
        .w(18.0)
        .children(is_chosen.then(|| icon("check", 18.0).colour(ui.colours.accent)));
    ui.list_item(
        control,
        is_chosen,
        row()
            .gap(6.0)
            .h(38.0)
            .pad(8.0, 0.0)
            .children([tick, ui.small(ui.say(&key)).grow()]),
    )
}

pub fn view(ui: &Ui, debugging: &Debugging) -> El {
    let stops = ui.state::<Stops>();
    let has_coach = coach::beyond(debugging.rules()).is_none();
    let has_threshold =
        has_coach && matches!(stops.condition, Condition::Disagree | Condition::Loses);
    let threshold = has_threshold.then(|| {
        let now = (stops.threshold, &*format!("{:.2}", stops.threshold));
        ui.setting(
            "debug.threshold",
            ui.picker("threshold", now, THRESHOLDS, 110.0, ChangeStop::Threshold),
        )
    });
    let one_of_the_pair = |place: usize| {
        ui.bot_picker(
            &format!("pair-{place}"),
            (&Identity::Bot(stops.pair[place].clone()), debugging.rules()),
            110.0,
            |id| ChangeStop::Pair(place, id),
        )
    };
    let pair = (stops.condition == Condition::Disagree)
        .then(|| row().spread().h(42.0).children([0, 1].map(one_of_the_pair)));

    let mut players: Vec<Option<&str>> = vec![None];
    for player in &debugging.branch().players {
        players.extend(player.id.bot().map(Some).filter(|id| !players.contains(id)));
    }
    let only = stops.only(debugging);
    let name = only
        .as_deref()
        .map_or_else(|| ui.say("debug.anyone"), String::from);
    let whose = ui.picker("whose", (only.as_deref(), &name), &players, 110.0, |id| {
        ChangeStop::Only(id.map(String::from))
    });

    let button = match stops.search {
        Some(_) => ui
            .button("debug.give-up")
            .icon("pause")
            .sends(ChangeStop::GiveUp),
        None if !has_coach && stops.condition == Condition::Loses => {
            ui.button("debug.run").icon("play").enabled(false)
        }
        None if debugging.picked.is_empty() => ui
            .button("debug.run")
            .icon("play")
            .primary()
            .sends(RunUntilStop),
        None => ui.button("debug.run").icon("play").sends(RunUntilStop),
    };
    column()
        .stretch()
        .gap(4.0)
        .child(ui.heading("debug.run-until"))
        .children(Condition::ALL.map(|condition| condition_line(ui, stops, condition)))
        .children(pair)
        .children(threshold)
        .children([
            ui.setting("debug.whose-turns", whose),
            ui.switch(
                "debug.into-new-deals",
                stops.goes_into_new_deals,
                ChangeStop::ToggleNewDeals,
            ),
            ui.tiny(debugging.or_why_no_coach(ui, "debug.cost-about"))
                .colour(ui.colours.dim_text)
                .grow(),
            button.finish(ui),
        ])
}
