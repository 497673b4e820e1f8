//! How to play, with pictured examples.

use super::menu::AddMenuEntry;
use crate::modes::BeginGuided;
use bevy::prelude::*;
use content::say;
use rules::zjh::{self, Trio};
use rules::{CardSet, Hand, Rank, Rules, WrittenPlay, classify};
use shell::{CloseDialog, Dialog, Prefs, ShowDialog};
use ui::AddScreenState;
use ui::{AddViews, El, Face, Ui, column, icon, laid_out, row, with_suits};

pub fn plugin(app: &mut App) {
    app.add_state(Dialog::Help, Page::Goal)
        .add_dialog(Dialog::Help, view)
        .add_menu_entry(40, "title.help", "book", ShowHelp(Page::Goal))
        .add_observer(show)
        .add_observer(try_preset);
}

#[derive(Component, Clone, Copy, PartialEq, Hash)]
pub enum Page {
    Goal,
    Plays,
    Score,
    Controls,
    ZhaJinHua,
    Wilds,
    TwoPlayers,
}

#[derive(Event, Clone)]
pub struct ShowHelp(pub Page);

/// Opens a new game under these rules.
#[derive(Event, Clone)]
struct TryPreset(&'static str);

const TABS: [(Page, &str); 7] = [
    (Page::Goal, "help.goal"),
    (Page::Plays, "help.plays"),
    (Page::Score, "help.score"),
    (Page::Wilds, "help.wilds"),
    (Page::TwoPlayers, "help.two-players"),
    (Page::Controls, "help.controls"),
    (Page::ZhaJinHua, "title.zjh"),
];

const PLAYS: [&str; 14] = [
    "A",
    "99",
    "777",
    "8883",
    "QQQ55",
    "6789TJ",
    "445566",
    "888999",
    "55566639",
    "TTTJJJ3344",
    "66663K",
    "777744JJ",
    "KKKK",
    "BR",
];
const TRIOS: [&str; 6] = [
    "8♠ 8♥ 8♣",
    "9♥ T♥ J♥",
    "4♠ 9♠ K♠",
    "5♦ 6♠ 7♥",
    "Q♠ Q♦ 4♣",
    "A♣ 9♦ 5♠",
];

fn show(intent: On<ShowHelp>, mut page: Single<&mut Page>, mut commands: Commands) {
    **page = intent.0;
    commands.trigger(ShowDialog(Dialog::Help));
}

fn try_preset(intent: On<TryPreset>, mut prefs: ResMut<Prefs>, mut commands: Commands) {
    prefs.rules = intent.0.into();
    commands.trigger(ShowDialog(Dialog::Setup));
}

fn try_button(ui: &Ui, preset: &'static str) -> El {
    ui.button("help.try")
        .icon("play")
        .sends(TryPreset(preset))
        .finish(ui)
}

fn view(ui: &Ui) -> El {
    let open = *ui.state::<Page>();
    let tabs = TABS.map(|(page, key)| {
        let tab = ui.labelled_button(format!("help-{}", page as usize), ui.say(key));
        tab.small().lit(page == open).sends(ShowHelp(page))
    });
    let page = match open {
        Page::Goal => goal(ui),
        Page::Plays => plays(ui),
        Page::Score => {
            let keys = [
                "help.bidding",
                "help.robbing",
                "help.scoring",
                "help.springs",
            ];
            paragraphs(ui, &keys).child(example(ui, "help.score-example", &["9999", "BR"]))
        }
        Page::Controls => paragraphs(
            ui,
            &[
                "help.mouse",
                "help.keys",
                "help.focus",
                "help.aids",
                "help.overlay",
            ],
        ),
        Page::ZhaJinHua => three_cards(ui),
        Page::Wilds => wilds(ui),
        Page::TwoPlayers => two_players(ui),
    };
    let body = column()
        .stretch()
        .gap(16.0)
        .child(row().gap(10.0).children(ui.finish(tabs)))
        .child(page.h(450.0).key(open));
    ui.dialog("title.help", 1160.0, CloseDialog, body)
}

fn paragraphs(ui: &Ui, keys: &[&str]) -> El {
    let paragraph = |key: &&str| {
        row().start().gap(16.0).children([
            ui.heading(&format!("{key}.title")).w(150.0),
            ui.text(ui.say(key)).grow(),
        ])
    };
    column()
        .stretch()
        .gap(16.0)
        .children(keys.iter().map(paragraph))
}

fn pictured(ui: &Ui, cards: &str, width: f32) -> (El, String) {
    let hand: Hand = cards.parse().unwrap_or_default();
    let suited = with_suits(hand);
    let play = classify(hand, &Rules::default());
    let cards = play.map_or_else(
        |_| suited.iter().map(Face::Up).collect(),
        |play| laid_out(play, suited),
    );
    (
        ui.fan(&cards, width),
        play.map_or(String::new(), |play| ui.words.kind(play.kind())),
    )
}

fn plate(ui: &Ui) -> El {
    row()
        .gap(20.0)
        .pad(16.0, 10.0)
        .round(10.0)
        .fill(ui.colours.plate)
}

fn example(ui: &Ui, key: &str, hands: &[&str]) -> El {
    plate(ui)
        .children(hands.iter().map(|cards| pictured(ui, cards, 56.0).0))
        .child(ui.text(ui.say(key)).grow())
}

/// One landlord against two farmers.
pub fn sides(ui: &Ui) -> El {
    let side = |badge: &str, count: usize, key: &str| {
        column()
            .child(row().children((0..count).map(|_| icon(badge, 72.0))))
            .child(ui.heading(key))
    };
    row().centre().gap(30.0).children([
        side("badges/landlord", 1, "role.landlord"),
        ui.bold(ui.say("common.versus"), 26.0),
        side("badges/farmer", 2, "role.farmers"),
    ])
}

fn goal(ui: &Ui) -> El {
    let guided = ui
        .button("guide.start")
        .icon("bulb")
        .sends(BeginGuided)
        .finish(ui);
    paragraphs(ui, &["help.sides", "help.turns"])
        .child(example(ui, "help.ranks", &["3456789TJQKA2BR"]))
        .child(example(ui, "help.beating", &["88", "JJ", "4444"]))
        .child(row().centre().gap(60.0).children([sides(ui), guided]))
}

fn plays(ui: &Ui) -> El {
    let cell = |cards: &&str| {
        let (fan, name) = pictured(ui, cards, 44.0);
        column()
            .gap(3.0)
            .w(268.0)
            .pad(0.0, 7.0)
            .round(10.0)
            .fill(ui.colours.plate)
            .children([fan, ui.small(name).colour(ui.colours.accent)])
    };
    let chains = row()
        .size(545.0, 98.0)
        .pad(12.0, 0.0)
        .child(ui.text(ui.say("help.chains")).shrink());
    row()
        .wrap()
        .gap(9.0)
        .children(PLAYS.iter().map(cell))
        .child(chains)
}

fn wilds(ui: &Ui) -> El {
    let rules = Rules {
        wilds: true,
        wild: Some(Rank::FIVE),
        ..Rules::default()
    };
    let cell = |text: &str| {
        let play = *text
            .parse::<WrittenPlay>()
            .ok()?
            .readings(&rules)
            .ok()?
            .first()?;
        let name = play
            .tier()
            .map_or_else(|| ui.words.play(play), |tier| ui.words.tier(tier));
        let fan = ui.fan(&laid_out(play, with_suits(play.cards())), 56.0);
        Some(
            column()
                .gap(4.0)
                .children([fan, ui.small(name).colour(ui.colours.accent)]),
        )
    };
    let strip = |plays: &[&str], between: &str, key: &str| {
        let cells = plays.iter().filter_map(|text| cell(text));
        let cells = cells
            .flat_map(|cell| [ui.bold(between, 26.0), cell])
            .skip(1);
        plate(ui).children(cells).child(ui.text(ui.say(key)).grow())
    };
    paragraphs(ui, &["help.wild-draw", "help.wild-use"])
        .child(strip(&["56789", "56789=6789T"], "/", "help.wild-readings"))
        .child(strip(
            &["KKK5=KKKK", "3333", "5555", "BR"],
            "<",
            "help.wild-bombs",
        ))
        .child(row().centre().child(try_button(ui, "wild")))
}

fn two_players(ui: &Ui) -> El {
    let keys = [
        "help.two-deck",
        "help.two-robbing",
        "help.two-concession",
        "help.two-score",
    ];
    let rules = ui.content.rules.or_default("two-player").rules;
    let labels = [
        "times.call",
        "times.one-rob",
        "times.two-robs",
        "times.three-robs",
    ];
    let terms = (0..).zip(labels).filter_map(|(robs, label)| {
        let (stake, count) = rules.terms_of_two(robs)?;
        let figures = ui.accented(
            say!(ui.words, "help.two-terms", stake = stake, count = count),
            18.0,
        );
        Some(column().grow().children([ui.note(ui.say(label)), figures]))
    });
    let example = example(ui, "help.two-example", &["TTT9", "56"]);
    paragraphs(ui, &keys)
        .child(plate(ui).children(terms))
        .child(example.child(try_button(ui, "two-player")))
}

fn three_cards(ui: &Ui) -> El {
    let cell = |cards: &&str| {
        let trio = Trio::new(cards.parse::<CardSet>().ok()?)?;
        let kind = ui.words.zjh_kind(trio.strength(zjh::Ranking::Table).kind);
        Some(column().gap(4.0).children([
            ui.fan(&trio.cards(), 64.0),
            ui.small(kind).colour(ui.colours.accent),
        ]))
    };
    let ladder = TRIOS
        .iter()
        .filter_map(cell)
        .flat_map(|cell| [ui.bold(">", 26.0), cell])
        .skip(1);
    let ladder = row()
        .spread()
        .pad(24.0, 12.0)
        .round(10.0)
        .fill(ui.colours.plate)
        .children(ladder);
    column().stretch().gap(16.0).children([
        ladder,
        paragraphs(
            ui,
            &[
                "help.zjh-hands",
                "help.zjh-turn",
                "help.zjh-compare",
                "help.zjh-end",
            ],
        ),
    ])
}
