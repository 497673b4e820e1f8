//! What the rows of both games have in common.

use content::say;
use record::now_in_milliseconds;
use ui::Ui;

pub const ROW_HEIGHT: f32 = 60.0;

pub fn age(ui: &Ui, dealt_at: u64) -> String {
    const HOUR: u64 = 60;
    const DAY: u64 = 24 * HOUR;
    match now_in_milliseconds().saturating_sub(dealt_at) / 60_000 {
        0 => ui.say("history.just-now"),
        minutes if minutes < HOUR => say!(ui.words, "history.minutes-ago", count = minutes),
        minutes if minutes < 2 * DAY => say!(ui.words, "history.hours-ago", count = minutes / HOUR),
        minutes => say!(ui.words, "history.days-ago", count = minutes / DAY),
    }
}
