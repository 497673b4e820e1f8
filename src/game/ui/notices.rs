//! Draws the notices, above every screen and dialog.

use super::element::{El, column, icon, row};
use super::layers::{AddViews, Layer};
use super::view::Ui;
use bevy::prelude::*;
use shell::{Notices, Screen};
use support::text::Fault;

pub fn plugin(app: &mut App) {
    app.add_view(Layer::NOTICES, view).add_observer(dismiss);
}

#[derive(Event, Clone)]
enum Dismiss {
    Fault,
    Alert,
}

fn dismiss(intent: On<Dismiss>, mut notices: ResMut<Notices>) {
    match *intent {
        Dismiss::Fault => notices.fault = None,
        Dismiss::Alert => notices.alerts = notices.alerts.iter().skip(1).cloned().collect(),
    }
}

impl Ui<'_> {
    /// The place, the problem, and the line itself with the faulty part marked.
    pub fn fault(&self, fault: &Fault) -> El {
        let colour = if fault.is_warning {
            self.colours.accent
        } else {
            self.colours.bad
        };
        let quoted = fault.place.as_ref().map(|place| {
            let before = place.text[..place.span.start].trim_start();
            let too_many = before.chars().count().saturating_sub(50);
            let before: String = before.chars().skip(too_many).collect();
            let marked = format!("{:.50}", &place.text[place.span.clone()]);
            let after = format!("{:.40}", &place.text[place.span.end..]);
            let marked = self.small(marked).colour(colour).one_line();
            row()
                .child(self.small(before).one_line())
                .child(row().child(marked).min_w(8.0).underline(colour))
                .child(self.small(after).one_line())
                .pad(8.0, 3.0)
                .fill(self.colours.plate)
                .clip()
        });
        column()
            .gap(3.0)
            .stretch()
            .child(self.small(fault.location()).colour(colour))
            .child(self.small(format!("{:.400}", self.words.problem(&fault.cause))))
            .children(quoted)
    }
}

fn banner(ui: &Ui, id: &str, body: El, dismiss: Dismiss) -> El {
    let close = ui.icon_button(id, "close", "common.close").sends(dismiss);
    let warning = icon("warning", 26.0).colour(ui.colours.accent);
    let line = row()
        .gap(14.0)
        .children([warning, body.grow(), close.finish(ui)]);
    let width = room(ui).min(852.0) - 32.0;
    ui.panel(line).pad(16.0, 10.0).w(width).solid()
}

/// The width that notices are centred in. On the title they keep to the left of the menu.
fn room(ui: &Ui) -> f32 {
    if *ui.get::<State<Screen>>() == Screen::Title {
        ui.size.x / 2.0 + 120.0
    } else {
        ui.size.x
    }
}

fn view(ui: &Ui) -> El {
    let notices = ui.get::<Notices>();
    let fault = notices
        .fault
        .as_ref()
        .filter(|_| !notices.faults_are_listed)
        .map(|fault| {
            let reassurance = (!fault.is_warning).then(|| ui.note(ui.say("mods.last-good")));
            banner(
                ui,
                "dismiss-fault",
                ui.fault(fault).children(reassurance),
                Dismiss::Fault,
            )
        });
    let alert = notices.alerts.first().map(|alert| {
        let body = ui.text(alert).announced(alert.clone());
        banner(ui, "dismiss-alert", body, Dismiss::Alert)
    });
    let toast = notices.toast.as_ref().map(|(toast, _)| {
        let body = ui.text(toast).announced(toast.clone());
        ui.panel(body)
            .pad(20.0, 10.0)
            .max_w(room(ui).min(932.0) - 32.0)
    });
    column()
        .gap(8.0)
        .at(0.0, 72.0)
        .w(room(ui))
        .children(fault)
        .children(alert)
        .children(toast)
}
