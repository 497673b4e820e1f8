//! From one round of a match to the next, in either game.

use crate::connection::Table;
use crate::events::Ask;
use rules::Rules;
use session::{GameRules, shuffle::Fairness};
use shell::{Dialog, ShowDialog};
use ui::{Button, El, Ui, icon, row};

pub fn open_start_button(ui: &Ui, rules: &Rules) -> Button {
    let label = format!(
        "{} ×{}",
        ui.say("house.open-start"),
        rules.multipliers.open_start
    );
    ui.labelled_button("open-start", label)
}

/// The next deal waits for everybody.
pub fn ready_button(ui: &Ui, id: &str, label: String) -> Button {
    match ui.get::<Table>().update().ready(false) {
        Some(request) => ui.labelled_button(id, label).primary().sends(Ask(request)),
        None => ui
            .labelled_button(id, ui.say("friends.waiting"))
            .enabled(false),
    }
}

pub fn ways_through_a_match(ui: &Ui) -> Vec<Button> {
    let update = ui.get::<Table>().update();
    if update.is_over() {
        return vec![
            ui.button("sheet.final")
                .primary()
                .sends(ShowDialog(Dialog::Closing)),
        ];
    }
    let face_up = match (update.options.game, update.seat().and(update.ready(true))) {
        (GameRules::Doudizhu(rules), Some(request)) if rules.house.open_start => {
            Some(open_start_button(ui, &rules).sends(Ask(request)))
        }
        _ => None,
    };
    let ready = ready_button(ui, "result.next-round", ui.say("result.next-round"));
    face_up.into_iter().chain([ready]).collect()
}

/// What this computer's own check of a shared deal found.
pub fn fairness(ui: &Ui) -> Option<El> {
    let (key, image, colour) = match ui.get::<Table>().update().play.as_ref()?.fairness? {
        Fairness::Fair => ("friends.deal-fair", "check", ui.colours.good),
        Fairness::Reshuffled => ("friends.deal-reshuffled", "warning", ui.colours.accent),
        Fairness::NotWitnessed => ("friends.deal-not-witnessed", "warning", ui.colours.dim_text),
        Fairness::Broken => ("friends.deal-broken", "warning", ui.colours.bad),
    };
    Some(row().gap(6.0).children([
        icon(image, 16.0).colour(colour),
        ui.small(ui.say(key)).colour(colour),
    ]))
}
