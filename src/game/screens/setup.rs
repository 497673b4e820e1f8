//! Before a game: opponents, rules and theme.

use super::deal_code::EnterDealCode;
use super::rules_editor::EditRules;
use super::title::{Saved, find_saves};
use crate::modes::{Begin, opponents};
use bevy::prelude::*;
use content::say;
use rules::{Bidding, Doubling, House, PRESETS, Rules, Seat, Shuffle};
use session::GameRules;
use shell::{Choice, CloseDialog, GameScene, Number, OpenDialog, SetNumber};
use shell::{Choose, Dialog};
use table::open_start_button;
use ui::{AddViews, DrawViews, El, Ui, column, row};

pub fn plugin(app: &mut App) {
    // It also opens from the table, where the title's list of saves is out of date.
    let just_opened =
        resource_changed::<OpenDialog>.and_then(resource_equals(OpenDialog(Some(Dialog::Setup))));
    let refresh = find_saves.run_if(just_opened).before(DrawViews);
    app.add_dialog(Dialog::Setup, view)
        .add_systems(Update, refresh.in_set(GameScene::Layout));
}

fn opponent(
    ui: &Ui,
    rules: &Rules,
    id: &str,
    (control, choice, heading): (&str, Choice, &str),
) -> El {
    let id = ui.content.bots.id_or_default(id);
    let others = ui
        .neighbours(&ui.content.bots_for(GameRules::Doudizhu(*rules)), id)
        .map(|other| Choose::Setting(choice, other));

    column()
        .grow()
        .gap(6.0)
        .pad(16.0, 12.0)
        .round(12.0)
        .fill(ui.colours.plate)
        .children([
            ui.note(ui.say(heading)),
            ui.portrait(ui.bot_image(id).as_ref(), 96.0, false),
            ui.stepper(control, &ui.bot_name(id), 150.0, others),
            ui.accented(ui.level(id).unwrap_or_default(), 18.0),
            ui.note(ui.about_level(id).unwrap_or_default())
                .centre()
                .h(42.0),
        ])
}

pub fn summary(ui: &Ui, rules: &Rules) -> String {
    let mut keys = Vec::from_iter((rules.seats() == 4).then_some("rules.four-players"));
    keys.extend((rules.table.decks == 2).then_some("rules.two-decks"));
    keys.push(match rules.bidding {
        Bidding::Points => "rules.points",
        Bidding::CallAndRob if rules.concedes() => "two.summary",
        Bidding::CallAndRob => "rules.call-and-rob",
    });
    keys.extend([None, Some("wild.summary"), Some("wild.two-summary")][rules.draws.count()]);
    keys.extend((rules.doubling != Doubling::Off).then_some("rules.doubling"));
    keys.extend(rules.open_hand.then_some("rules.open-hand"));
    keys.push(if rules.deal == Shuffle::Fair {
        "rules.fair"
    } else {
        "table.clumped"
    });
    let House {
        free_doubling,
        super_double,
        open_start,
        ..
    } = rules.house;
    keys.extend(super_double.then_some("house.super-double"));
    // A table and its wilds come with plays and multipliers of their own.
    let mut built_in = PRESETS
        .iter()
        .map(|id| &ui.content.rules.or_default(id).rules);
    let usual = built_in.find(|it| (it.table, it.draws) == (rules.table, rules.draws));
    let described_so_far = Rules {
        house: House {
            free_doubling,
            super_double,
            open_start,
            ..default()
        },
        bidding: rules.bidding,
        doubling: rules.doubling,
        open_hand: rules.open_hand,
        deal: rules.deal,
        draws: rules.draws,
        ..usual.copied().unwrap_or_default()
    };
    keys.extend((*rules != described_so_far).then_some("rules.house"));
    let own_kinds = rules.kinds.custom().take(3).map(|kind| ui.words.kind(kind));
    let lines: Vec<String> = keys
        .into_iter()
        .map(|key| ui.say(key))
        .chain(own_kinds)
        .collect();
    lines.join(" · ")
}

fn view(ui: &Ui) -> El {
    let entry = ui.content.rules.or_default(&ui.prefs.rules);
    let rules = ui.chooser(
        "rules",
        Choice::Rules,
        &ui.content.presets_for_players(&ui.prefs.rules),
        entry.name.get(ui.words),
    );
    let is_saved = ui.state::<Saved>().doudizhu;
    let start = ui.replacing(is_saved, "replace.match", Begin::Match(Seat::FIRST));
    let open_start = entry.rules.house.open_start.then(|| {
        let begin = ui.replacing(is_saved, "replace.match", Begin::MatchFaceUp(Seat::FIRST));
        open_start_button(ui, &entry.rules).sends(begin)
    });
    let edit = ui
        .button("editor.open")
        .small()
        .quiet()
        .sends(EditRules)
        .finish(ui);
    let mut buttons = vec![
        ui.button("setup.deal-code")
            .quiet()
            .icon("paste")
            .sends(EnterDealCode),
        ui.labelled_button(
            "setup.watch",
            ui.say(["two.watch", "setup.watch", "setup.watch-four"][entry.rules.seats() - 2]),
        )
        .icon("eye")
        .sends(Begin::Watch),
    ];
    buttons.extend(open_start);
    buttons.push(ui.button("setup.start").icon("play").primary().sends(start));
    let (right, left) = (
        ("opponent-0", Choice::RightOpponent, "setup.right"),
        ("opponent-1", Choice::LeftOpponent, "setup.left"),
    );
    let places = match entry.rules.seats() {
        2 => vec![("opponent-0", Choice::RightOpponent, "two.opponent")],
        3 => vec![right, left],
        _ => vec![
            right,
            ("opponent-across", Choice::OpponentAcross, "two.opponent"),
            left,
        ],
    };
    let seated = opponents(ui.content, ui.prefs, &entry.rules)
        .into_iter()
        .zip(places);
    let opponents = seated
        .rev()
        .map(|(id, place)| opponent(ui, &entry.rules, id, place));
    let why_fewer = coach::beyond(&entry.rules).map(|beyond| {
        ui.note(say!(
            ui.words,
            "beyond.setup",
            what = ui.words.beyond(beyond)
        ))
        .centre()
    });
    let rounds = ui.prefs.match_rounds;
    let length = if rounds == 0 {
        ui.say("setup.no-end")
    } else {
        say!(ui.words, "setup.rounds", count = rounds)
    };
    let choices = [
        row()
            .gap(12.0)
            .children([ui.setting("setup.rules", rules).grow(), edit]),
        ui.note(summary(ui, &entry.rules)),
        ui.setting(
            "setup.length",
            ui.picker("length", (rounds, &length), &[6, 12, 0], 150.0, |it| {
                SetNumber(Number::MatchRounds, it)
            }),
        ),
        ui.theme_setting(),
    ];
    let body = column().stretch().gap(10.0).children([
        column()
            .stretch()
            .gap(6.0)
            .child(row().stretch().gap(16.0).children(opponents))
            .children(why_fewer),
        column().stretch().children(choices),
        row().centre().gap(14.0).children(ui.finish(buttons)),
    ]);
    ui.dialog(
        "setup.title",
        if entry.rules.seats() == 4 {
            900.0
        } else {
            760.0
        },
        CloseDialog,
        body.children(is_saved.then(|| ui.replacing_note())),
    )
}
