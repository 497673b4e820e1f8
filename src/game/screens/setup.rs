//! Before a game: opponents, rules and theme.

use super::deal_code::EnterDealCode;
use super::rules_editor::EditRules;
use super::title::{Saved, find_saves};
use crate::modes::Begin;
use bevy::prelude::*;
use content::say;
use rules::{Bidding, Doubling, House, Rules, Seat, Shuffle};
use shell::Dialog;
use shell::{Choice, CloseDialog, GameScene, Number, OpenDialog, SetNumber};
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

fn opponent(ui: &Ui, control: &str, choice: Choice, heading: &str) -> El {
    let bots = &ui.content.bots;
    let id = bots.id_or_default(choice.get(ui.prefs));

    column()
        .grow()
        .gap(6.0)
        .pad(16.0, 12.0)
        .round(12.0)
        .fill(ui.colours.plate)
        .children([
            ui.note(ui.say(heading)),
            ui.portrait(ui.bot_image(id).as_ref(), 96.0, false),
            ui.chooser(control, choice, &bots.ids(), &ui.bot_name(id)),
            ui.accented(ui.level(id).unwrap_or_default(), 18.0),
            ui.note(ui.about_level(id).unwrap_or_default())
                .centre()
                .h(42.0),
        ])
}

pub fn summary(ui: &Ui, rules: &Rules) -> String {
    let mut keys = vec![match rules.bidding {
        Bidding::Points => "rules.points",
        Bidding::CallAndRob if rules.concedes() => "two.summary",
        Bidding::CallAndRob => "rules.call-and-rob",
    }];
    keys.extend(rules.wilds.then_some("wild.summary"));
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
        players: rules.players,
        wilds: rules.wilds,
        // Wilds come with multipliers of their own.
        multipliers: if rules.wilds {
            rules.multipliers
        } else {
            default()
        },
        ..Rules::default()
    };
    keys.extend((*rules != described_so_far).then_some("rules.house"));
    let lines: Vec<String> = keys.into_iter().map(|key| ui.say(key)).collect();
    lines.join(" · ")
}

fn view(ui: &Ui) -> El {
    let entry = ui.content.rules.or_default(&ui.prefs.rules);
    let rules = ui.chooser(
        "rules",
        Choice::Rules,
        &ui.content.rules.ids(),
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
            ui.say(if entry.rules.seats() == 2 {
                "two.watch"
            } else {
                "setup.watch"
            }),
        )
        .icon("eye")
        .sends(Begin::Watch),
    ];
    buttons.extend(open_start);
    buttons.push(ui.button("setup.start").icon("play").primary().sends(start));
    let opponents = match entry.rules.seats() {
        2 => vec![opponent(
            ui,
            "opponent-0",
            Choice::RightOpponent,
            "two.opponent",
        )],
        _ => vec![
            opponent(ui, "opponent-1", Choice::LeftOpponent, "setup.left"),
            opponent(ui, "opponent-0", Choice::RightOpponent, "setup.right"),
        ],
    };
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
        row().stretch().gap(16.0).children(opponents),
        column().stretch().children(choices),
        row().centre().gap(14.0).children(ui.finish(buttons)),
    ]);
    ui.dialog(
        "setup.title",
        760.0,
        CloseDialog,
        body.children(is_saved.then(|| ui.replacing_note())),
    )
}
