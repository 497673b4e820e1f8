//! The last requests, answers and standard error of each outside bot, and its failure if it has one.

use super::state::Debugging;
use shell::Dialog;
use shell::{EngineLogs, ShowDialog};
use ui::{El, Ui, column, row};

const LINES: usize = 30;
const CHARACTERS: usize = 200;

pub fn view(ui: &Ui, debugging: &Debugging) -> El {
    let logs = &ui.get::<EngineLogs>().0;
    let mut items = Vec::from_iter(
        debugging
            .failure
            .as_ref()
            .map(|failure| ui.failure(failure)),
    );
    for (name, lines) in logs {
        let newest_first = lines
            .iter()
            .rev()
            .take(LINES)
            .map(|line| ui.log_line(line, CHARACTERS));
        items.push(
            column()
                .stretch()
                .gap(4.0)
                .child(ui.accented(name, 18.0))
                .children(newest_first),
        );
    }
    let about = ui.say(if logs.is_empty() {
        "outside.about"
    } else {
        "debug.log-about"
    });
    let buttons = [
        ui.button("outside.title")
            .quiet()
            .sends(ShowDialog(Dialog::OwnBots)),
        ui.restart_button().enabled(!logs.is_empty()),
    ];
    column().stretch().gap(8.0).children([
        ui.note(about),
        ui.scrolling(10.0, items),
        row()
            .spread()
            .children(ui.finish(buttons.map(|it| it.small()))),
    ])
}
