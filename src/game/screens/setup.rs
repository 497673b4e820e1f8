//! Before a game: opponents, rules and theme.

use super::deal_code::EnterDealCode;
use super::rules_editor::EditRules;
use super::title::{Saved, find_saves};
use crate::modes::{Begin, opponents};
use bevy::prelude::*;
use content::say;
use rules::{Bidding, Card, Doubling, House, Rank, Rules, Seat, Shuffle, Suit};
use session::GameRules;
use shell::{Choice, CloseDialog, GameScene, Number, OpenDialog, SetNumber};
use shell::{Choose, Dialog};
use table::open_start_button;
use ui::{AddViews, Control, DrawViews, El, Face, Pose, Ui, column, row};

pub fn plugin(app: &mut App) {
    // It also opens from the table, where the title's list of saves is out of date.
    let just_opened = resource_changed::<OpenDialog>
        .and_then(|open: Res<OpenDialog>| matches!(open.0, Some(Dialog::Setup | Dialog::ZjhSetup)));
    let refresh = find_saves.run_if(just_opened).before(DrawViews);
    app.add_dialog(Dialog::Setup, view)
        .add_systems(Update, refresh.in_set(GameScene::Layout));
}

/// Every bot that can sit here, beside what the chosen one is like.
fn opponent(
    ui: &Ui,
    rules: &Rules,
    id: &str,
    (control, choice, heading): (&str, Choice, &str),
) -> El {
    let id = ui.content.bots.id_or_default(id);
    let face = |other: &str| {
        let mut control = Control::new(
            format!("{control}/{other}"),
            format!(
                "{} · {}",
                ui.bot_name(other),
                ui.level(other).unwrap_or_default()
            ),
        );
        control.has_tip = true;
        let body = row()
            .pad(3.0, 3.0)
            .child(ui.face(ui.bot_image(other).as_ref(), 45.0));
        ui.list_item(
            control.sends(Choose::Setting(choice, other.into())),
            other == id,
            body,
        )
    };
    let name = row().gap(8.0).children([
        ui.bold(ui.bot_name(id), 17.0).one_line(),
        ui.accented(ui.level(id).unwrap_or_default(), 15.0)
            .one_line(),
    ]);
    row()
        .gap(12.0)
        .pad(12.0, 3.0)
        .round(10.0)
        .fill(ui.colours.plate)
        .children([
            ui.small(ui.say(heading)).w(110.0),
            row()
                .wrap()
                .gap(4.0)
                .w(590.0)
                .children(
                    ui.content
                        .bots_for(GameRules::Doudizhu(*rules))
                        .into_iter()
                        .map(face),
                )
                .about(&ui.say(heading)),
            column()
                .stretch()
                .grow()
                .children([name, ui.note(ui.about_level(id).unwrap_or_default())]),
        ])
}

/// Cards that show what sets these rules apart.
fn table_picture(ui: &Ui, rules: &Rules) -> El {
    let up = |rank: Rank, suit: Suit| Face::Up(Card::new(rank, suit));
    let wild = |rank: Rank| Face::Wild(Card::new(rank, Suit::Heart), rank);
    let [black, red] = [Rank::BLACK_JOKER, Rank::RED_JOKER].map(|rank| up(rank, Suit::Spade));
    let faces = match (rules.seats(), rules.draws.count()) {
        (2, _) => vec![Face::Down, up(Rank::TWO, Suit::Heart)],
        (4, _) => vec![black, black, red, red],
        (_, 1) => vec![
            up(Rank::ACE, Suit::Spade),
            up(Rank::ACE, Suit::Club),
            wild(Rank::JACK),
        ],
        (_, 2) => vec![
            up(Rank::ACE, Suit::Spade),
            wild(Rank::QUEEN),
            wild(Rank::JACK),
        ],
        _ if rules.deal != Shuffle::Fair => Suit::ALL.map(|suit| up(Rank::KING, suit)).into(),
        _ if rules.bidding == Bidding::CallAndRob => vec![black, red],
        _ if rules.doubling != Doubling::Off => {
            vec![Face::Down, Face::Down, up(Rank::ACE, Suit::Spade)]
        }
        _ => vec![up(Rank::ACE, Suit::Club), up(Rank::TWO, Suit::Diamond), red],
    };
    let middle = (faces.len() - 1) as f32 / 2.0;
    let card = |(place, face): (usize, Face)| {
        let side = place as f32 - middle;
        ui.card(face, 44.0).posed(
            Pose::at(Vec2::new(48.0 + 13.0 * side, 38.0 + 2.0 * side.abs())).turned(0.16 * side),
        )
    };
    row()
        .size(96.0, 78.0)
        .children(faces.into_iter().enumerate().map(card))
        .spoken(String::new())
}

fn tables(ui: &Ui) -> El {
    let chosen = ui.content.rules.id_or_default(&ui.prefs.rules);
    let table = |id: &str| {
        let entry = ui.content.rules.or_default(id);
        let line = match Rules::preset(id) == Some(entry.rules) && !entry.for_bots {
            true => ui.say(&format!("preset.{id}")),
            false => summary(ui, &entry.rules),
        };
        let name = entry.name.get(ui.words);
        let control = Control::new(format!("rules/{id}"), format!("{name}: {line}"))
            .sends(Choose::Setting(Choice::Rules, id.into()));
        let lines = column().stretch().grow().clip().children([
            ui.bold(name, 18.0).one_line(),
            ui.tiny(line).colour(ui.colours.dim_text),
        ]);
        ui.list_item(
            control,
            id == chosen,
            row()
                .w(280.0)
                .gap(6.0)
                .pad(6.0, 2.0)
                .children([table_picture(ui, &entry.rules), lines]),
        )
    };
    row().wrap().stretch().gap(8.0).children(
        ui.content
            .presets_for_players(chosen)
            .into_iter()
            .map(table),
    )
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
    let mut built_in = rules::PRESETS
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
    let length = ui.picker("length", (rounds, &length), &[6, 12, 0], 150.0, |it| {
        SetNumber(Number::MatchRounds, it)
    });
    let choices = [
        tables(ui),
        row()
            .gap(12.0)
            .children([ui.note(summary(ui, &entry.rules)).grow(), edit]),
        column()
            .stretch()
            .gap(6.0)
            .children(opponents)
            .children(why_fewer),
    ];
    let body = column().stretch().gap(8.0).children([
        column()
            .stretch()
            .h(258.0 + 64.0 * (entry.rules.seats() - 1) as f32)
            .child(ui.scrolling(8.0, choices)),
        row()
            .centre()
            .gap(90.0)
            .children([ui.setting("setup.length", length), ui.theme_setting()]),
        row().centre().gap(14.0).children(ui.finish(buttons)),
    ]);
    ui.dialog(
        "setup.title",
        1210.0,
        CloseDialog,
        body.children(is_saved.then(|| ui.replacing_note())),
    )
}
