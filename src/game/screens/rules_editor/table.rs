//! The editor's lines for the table: its players, cards and wilds.

use super::form::Edited;
use content::say;
use rules::{Draws, MAX_HAND, Rank, Ranks, Rules, Sizes};
use ui::{El, Ui};

const LOWEST_RANKS: [Rank; 5] = [Rank::THREE, Rank::FOUR, Rank::FIVE, Rank::SIX, Rank::SEVEN];

pub fn lines(ui: &Ui, rules: &Rules) -> Vec<El> {
    let table = rules.table;
    let number = |key: &str, now: usize, values: Vec<usize>, with: &dyn Fn(usize) -> Sizes| {
        let picker = ui.picker(key, (now, &now.to_string()), &values, 80.0, |value| {
            Edited(rules.at_table(with(value)))
        });
        ui.setting(key, picker)
    };
    let most = ((table.deck().len() - table.kitty) / table.seats).min(MAX_HAND - table.kitty);
    let lowest = table.ranks.lowest().unwrap_or_default();
    let from = |rank: Rank| {
        Edited(rules.at_table(Sizes {
            ranks: Ranks::starting_at(rank),
            ..table
        }))
    };
    let name = ui.say(["editor.two", "editor.three", "editor.four"][table.seats - 2]);
    let players = ui.picker(
        "editor.players",
        (table.seats, &name),
        &[2, 3, 4],
        80.0,
        |seats| Edited(rules.at_table(Sizes::USUAL[seats - 2])),
    );
    let mut lines = vec![
        ui.setting("editor.players", players),
        number("editor.decks", table.decks, vec![1, 2], &|decks| Sizes {
            decks,
            hand: MAX_HAND,
            ..table
        }),
        ui.setting(
            "editor.lowest-rank",
            ui.picker(
                "editor.lowest-rank",
                (lowest, lowest.face()),
                &LOWEST_RANKS,
                80.0,
                from,
            ),
        ),
        number(
            "editor.hand",
            table.hand,
            (5..=most.max(5)).collect(),
            &|hand| Sizes { hand, ..table },
        ),
        number("editor.kitty", table.kitty, (1..=12).collect(), &|kitty| {
            Sizes { kitty, ..table }
        }),
        ui.note(say!(
            ui.words,
            "editor.set-aside",
            cards = table.deck().len(),
            count = table.set_aside
        )),
    ];
    if rules.can_have_wilds() {
        let name =
            ui.say(["common.off", "editor.one-wild", "editor.two-wilds"][rules.draws.count()]);
        let picker = ui.picker(
            "editor.wilds",
            (rules.draws, &name),
            &Draws::USUAL,
            110.0,
            |draws| Edited(rules.drawing(draws)),
        );
        lines.extend([
            ui.setting("editor.wilds", picker),
            ui.note(ui.say("editor.wilds.example")),
        ]);
    } else {
        lines.push(ui.note(ui.say("editor.no-wilds")));
    }
    lines
}
