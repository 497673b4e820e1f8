//! The rules editor: changes a copy of the chosen rules, and saves it as a preset in a mod.

mod form;
mod kinds;
mod table;

use bevy::prelude::*;
use content::{say, starter};
use form::Edited;
use rules::Rules;
use shell::{GoTo, Loaded, Look, Prefs, Screen, Storage, Toast};
use ui::AddScreenState;
use ui::{AddViews, El, Ui, column, row};

const RULES_MOD: &str = "my-rules";
const LONGEST_NAME: usize = 16;

pub fn plugin(app: &mut App) {
    app.add_state(Screen::RulesEditor, Draft::default())
        .add_screen(Screen::RulesEditor, view)
        .add_observer(open)
        .add_observer(|edit: On<Edited>, mut draft: Single<&mut Draft>| draft.rules = edit.0)
        .add_observer(|name: On<Named>, mut draft: Single<&mut Draft>| {
            draft.name.clone_from(&name.0)
        })
        .add_observer(save);
}

#[derive(Event, Clone)]
pub struct EditRules;

#[derive(Event, Clone)]
struct Named(String);

#[derive(Event, Clone)]
struct SaveRules;

#[derive(Component, Default)]
struct Draft {
    name: String,
    rules: Rules,
    /// The preset that it began as. An unsaved draft is kept until another one is chosen.
    began_as: Option<(String, Rules)>,
}

fn is_saved_here(id: &str, storage: &Storage) -> bool {
    let file = format!("{RULES_MOD}/rules/{id}.ron");
    storage.mods_folder.join(file).is_file()
}

fn open(
    _: On<EditRules>,
    mut draft: Single<&mut Draft>,
    (prefs, content, look): (Res<Prefs>, Res<Loaded>, Res<Look>),
    storage: Res<Storage>,
    mut commands: Commands,
) {
    let entry = content.rules.or_default(&prefs.rules);
    let began_as = Some((prefs.rules.clone(), entry.rules));
    if draft.began_as != began_as {
        let own_name = is_saved_here(&prefs.rules, &storage).then(|| entry.name.get(&look.words));
        **draft = Draft {
            name: own_name.unwrap_or_default().into(),
            rules: entry.rules,
            began_as,
        };
    }
    commands.trigger(GoTo(Screen::RulesEditor));
}

/// Under the name that it already has, a preset of the player's own is changed in place.
fn save(
    _: On<SaveRules>,
    draft: Single<&Draft>,
    (content, look): (Res<Loaded>, Res<Look>),
    storage: Res<Storage>,
    mut prefs: ResMut<Prefs>,
    mut commands: Commands,
) {
    let name = draft.name.trim();
    let chosen = content.rules.or_default(&prefs.rules);
    let keeps_its_name =
        is_saved_here(&prefs.rules, &storage) && chosen.name.get(&look.words) == name;
    let replacing = keeps_its_name.then_some(prefs.rules.as_str());
    match starter::save_rules(
        &storage.mods_folder.join(RULES_MOD),
        name,
        &draft.rules,
        replacing,
    ) {
        Ok(id) => {
            if !prefs.mods.iter().any(|enabled| enabled == RULES_MOD) {
                prefs.mods.push(RULES_MOD.into());
            }
            prefs.rules = id;
            commands.trigger(Toast(say!(look.words, "editor.saved", name = name)));
            commands.trigger(GoTo(Screen::Title));
        }
        Err(error) => commands.trigger(Toast(error.to_string())),
    }
}

fn view(ui: &Ui) -> El {
    let draft = ui.state::<Draft>();
    let letters = draft.name.trim().chars().count();
    let unworkable = draft
        .rules
        .check()
        .err()
        .map(|bad| ui.words.problem(&(&bad).into()));
    let too_long = (letters > LONGEST_NAME)
        .then(|| say!(ui.words, "editor.name-too-long", most = LONGEST_NAME));
    let problem = unworkable.or(too_long);
    let name = ui.field("rules-name", ui.say("editor.name"), &draft.name, Named);
    let save = ui
        .button("editor.save")
        .primary()
        .enabled(letters > 0 && problem.is_none());
    let tools = row()
        .gap(12.0)
        .children(problem.map(|problem| ui.small(problem).colour(ui.colours.bad).max_w(520.0)))
        .children([name.w(300.0), save.sends(SaveRules).finish(ui)]);

    let list = |heading: &str, lines: Vec<El>| {
        let body = column()
            .stretch()
            .grow()
            .gap(3.0)
            .children([ui.heading(heading), ui.scrolling(7.0, lines)]);
        ui.panel(body).grow()
    };
    let began = draft
        .began_as
        .as_ref()
        .map_or(&draft.rules, |began| &began.1);
    let mut plays = table::lines(ui, &draft.rules);
    plays.extend(form::plays(ui, draft.rules));
    let mut stakes = form::stakes(ui, draft.rules);
    stakes.push(ui.heading("editor.multipliers"));
    stakes.extend(form::multipliers(ui, draft.rules));
    let body = row().stretch().gap(14.0).children([
        list("editor.table", plays),
        list(
            "editor.allowed",
            kinds::lines(ui, &draft.rules, &began.kinds),
        ),
        list("editor.stakes", stakes),
    ]);
    ui.page("editor.title", GoTo(Screen::Title), tools, body)
}
