//! How to play, with pictured examples.

use super::{Dialog, close_dialog, show};
use crate::game::scene::table;
use crate::game::ui::*;
use crate::rules::zjh::{self, Trio};
use crate::rules::{CardSet, Hand, Rules, classify};

const PAGES: [&str; 5] = [
    "help.goal",
    "help.plays",
    "help.score",
    "help.controls",
    "title.zjh",
];
pub const ZJH_PAGE: usize = 4;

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

pub fn view(ui: &Ui, page: usize) -> El {
    let tabs = PAGES.iter().enumerate().map(|(index, key)| {
        ui.labelled_button(format!("help-{index}"), ui.say(key))
            .small()
            .lit(index == page)
            .on_press(show(Dialog::Help(index)))
            .finish(ui)
    });
    let body = match page {
        0 => goal(ui),
        1 => plays(ui),
        2 => paragraphs(
            ui,
            &[
                "help.bidding",
                "help.robbing",
                "help.scoring",
                "help.springs",
            ],
        )
        .child(example(ui, "help.score-example", &["9999", "BR"])),
        3 => paragraphs(
            ui,
            &[
                "help.mouse",
                "help.keys",
                "help.focus",
                "help.aids",
                "help.overlay",
            ],
        ),
        _ => three_cards(ui),
    };
    ui.dialog(
        "title.help",
        1160.0,
        close_dialog,
        column()
            .stretch()
            .gap(16.0)
            .children([row().gap(10.0).children(tabs), body.h(450.0).key(page)]),
    )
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
    let (suited, play) = (Ui::with_suits(hand), classify(hand, &Rules::default()));
    let laid_out = play.map_or_else(
        |_| suited.iter().collect(),
        |play| Ui::laid_out(play, suited),
    );
    (
        ui.fan(&laid_out, width),
        play.map_or(String::new(), |play| ui.words.kind(play.kind())),
    )
}

fn example(ui: &Ui, key: &str, hands: &[&str]) -> El {
    row()
        .gap(20.0)
        .pad(16.0, 10.0)
        .round(10.0)
        .fill(ui.colours.plate)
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
        .on_press(table::play_guided)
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
