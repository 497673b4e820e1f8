//! Awards achievements: for the round that has just ended, for the career, and once for the earlier records.

use bevy::prelude::*;
use chrono::NaiveDate;
use content::achievement::{Feat, shown_by};
use content::{say, theme::Cue};
use record::{FinishedRound, Store, career::Career};
use shell::{
    Clock, GameScene, Job, Jobs, Loaded, PlayerCareer, Screen, Sound, Storage, day_of, today,
};
use table::{Pace, Table};
use ui::{AddViews, El, Layer, Pose, Ui, column, picture, row};

const SECONDS_SHOWN: f32 = 5.0;
const MOST_SHOWN: usize = 3;

pub fn plugin(app: &mut App) {
    let systems = (
        search_records.run_if(resource_changed::<Loaded>),
        credit_records,
        award_round.run_if(resource_exists_and_changed::<Table>),
        award_career.run_if(resource_changed::<PlayerCareer>.or_else(resource_changed::<Loaded>)),
        time_the_news,
    );
    app.init_resource::<News>()
        .init_resource::<Search>()
        .add_observer(award)
        .add_view(Layer(99), view)
        .add_systems(
            Update,
            systems
                .chain()
                .after(GameScene::Think)
                .before(GameScene::Layout),
        );
}

#[derive(Event)]
struct Earned(String, NaiveDate);

/// What has been earned and is yet to be shown, or is on show until some time.
#[derive(Resource, Default)]
struct News {
    ids: Vec<String>,
    until: Option<f64>,
}

/// The ids that are searched for.
#[derive(Resource, Default)]
struct Search(Option<(Vec<String>, Job<Vec<Earned>>)>);

fn award(earned: On<Earned>, mut career: ResMut<PlayerCareer>, mut news: ResMut<News>) {
    if !career.achievements.contains_key(&earned.0) {
        career.achievements.insert(earned.0.clone(), earned.1);
        news.ids.push(earned.0.clone());
        news.until = None;
    }
}

fn open_feats(content: &Loaded, career: &Career) -> Vec<(String, Feat)> {
    let open = content
        .achievements
        .iter()
        .filter(|(id, _)| !career.achievements.contains_key(*id));
    open.map(|(id, it)| (id.into(), it.feat.clone())).collect()
}

fn award_round(
    table: Res<Table>,
    content: Res<Loaded>,
    career: Res<PlayerCareer>,
    mut commands: Commands,
) {
    if let Some(finished) =
        FinishedRound::of(table.update()).filter(|_| table.mode.offers().records)
    {
        for id in shown_by(&finished, &open_feats(&content, &career)) {
            commands.trigger(Earned(id.into(), today()));
        }
    }
}

fn award_career(content: Res<Loaded>, career: Res<PlayerCareer>, mut commands: Commands) {
    for (id, feat) in open_feats(&content, &career) {
        if feat
            .progress(&career)
            .is_some_and(|(done, needed)| done >= needed)
        {
            commands.trigger(Earned(id, today()));
        }
    }
}

fn search_records(
    content: Res<Loaded>,
    career: Res<PlayerCareer>,
    (storage, jobs): (Res<Storage>, Res<Jobs>),
    mut search: ResMut<Search>,
) {
    let mut feats = open_feats(&content, &career);
    feats.retain(|(id, feat)| !career.searched.contains(id) && feat.progress(&career).is_none());
    if feats.is_empty() {
        return;
    }
    let (mut store, ids) = (
        Store::reader(&storage.folder),
        feats.iter().map(|it| it.0.clone()).collect(),
    );
    let job = jobs.start(move |cancel| {
        let mut found = Vec::new();
        for finished in store.all_finished().take_while(|_| !cancel.is_set()) {
            let day = day_of(finished.dealt_at()).unwrap_or_else(today);
            let shown: Vec<String> = shown_by(&finished, &feats)
                .into_iter()
                .map(String::from)
                .collect();
            feats.retain(|(id, _)| !shown.contains(id));
            found.extend(shown.into_iter().map(|id| Earned(id, day)));
        }
        found
    });
    search.0 = Some((ids, job));
}

fn credit_records(
    mut search: ResMut<Search>,
    mut career: ResMut<PlayerCareer>,
    clock: Res<Clock>,
    mut commands: Commands,
) {
    let Some(found) = search.0.as_ref().and_then(|(_, job)| job.poll(&clock)) else {
        return;
    };
    let ids = search.0.take().into_iter().flat_map(|(ids, _)| ids);
    // A player who has done nothing yet gets no file for it.
    if !found.is_empty() || !career.achievements.is_empty() {
        career.searched.extend(ids);
    }
    found
        .into_iter()
        .for_each(|earned| commands.trigger(earned));
}

/// The news waits for the last play to land.
fn time_the_news(
    mut news: ResMut<News>,
    pace: Res<Pace>,
    clock: Res<Clock>,
    mut sounds: MessageWriter<Sound>,
) {
    match news.until {
        None if !news.ids.is_empty()
            && !matches!(*pace, Pace::Ending { .. } | Pace::FaceOff { .. }) =>
        {
            news.until = Some(clock.after(SECONDS_SHOWN));
            sounds.write(Sound(Cue::Chips));
        }
        Some(until) if clock.reached(until) => *news = default(),
        _ => {}
    }
}

fn view(ui: &Ui) -> Option<El> {
    let news = ui.get::<News>();
    news.until?;
    let earned: Vec<_> = news
        .ids
        .iter()
        .filter_map(|id| ui.content.achievements.get(id))
        .collect();
    let mut names: Vec<&str> = earned
        .iter()
        .take(MOST_SHOWN)
        .map(|it| it.name.get(ui.words))
        .collect();
    names.extend((earned.len() > MOST_SHOWN).then_some("…"));
    let has_reward = earned.iter().any(|it| it.has_reward());
    let heading = match earned.len() {
        1 => ui.say("achievements.earned"),
        count => say!(ui.words, "achievements.earned-many", count = count),
    };
    let names = names.join(" · ");
    let lines = column()
        .start()
        .shrink()
        .children([ui.note(&heading), ui.accented(&names, 18.0)])
        .children(has_reward.then(|| ui.tiny(ui.say("achievements.has-reward"))));
    let body = row()
        .gap(10.0)
        .children([picture(earned.first()?.picture.blob(), 48.0, 48.0), lines]);
    // On the title, the player's own plate has the corner.
    let is_on_title = *ui.get::<State<Screen>>() == Screen::Title;
    let left = if is_on_title { 262.0 } else { 12.0 };
    let panel = ui.panel(body).pad(12.0, 6.0).max_w(420.0).at(left, 8.0);
    Some(
        panel
            .announced(format!("{heading}: {names}"))
            .entering(Pose::default().scaled(0.4)),
    )
}
