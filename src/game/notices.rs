//! Messages above every screen: passing toasts, alerts that wait to be read, and a mod's fault.

use super::ui::*;
use super::{GameScene, clock::Clock, screens::Screen};
use crate::text::Fault;
use bevy::prelude::*;

const TOAST_SECONDS: f32 = 2.5;

pub fn plugin(app: &mut App) {
    app.init_resource::<Notices>()
        .redraw_on::<Notices>()
        .add_systems(Update, expire.in_set(GameScene::Load));
}

#[derive(Resource, Default)]
pub struct Notices {
    toast: Option<(String, f64)>,
    pub alerts: Vec<String>,
    pub fault: Option<Fault>,
}

impl Notices {
    pub fn alert(&mut self, message: String) {
        self.alerts.push(message);
    }
}

pub fn toast(world: &mut World, message: String) {
    let until = world.resource::<Clock>().after(TOAST_SECONDS);
    world.resource_mut::<Notices>().toast = Some((message, until));
}

/// Copies text, and says whether that worked.
pub fn copy(world: &mut World, text: &str) {
    let copied = world
        .resource_mut::<bevy::clipboard::Clipboard>()
        .set_text(text.to_string())
        .is_ok();
    let message = crate::say!(
        words(world),
        if copied {
            "notice.copied"
        } else {
            "notice.not-copied"
        },
        text = text
    );
    toast(world, message);
}

fn expire(mut notices: ResMut<Notices>, clock: Res<Clock>) {
    if notices
        .toast
        .as_ref()
        .is_some_and(|toast| clock.reached(toast.1))
    {
        notices.toast = None;
    }
}

/// The place, the problem, and the line itself with the faulty part marked.
pub fn fault_text(ui: &Ui, fault: &Fault) -> El {
    let colour = if fault.is_warning {
        ui.colours.accent
    } else {
        ui.colours.bad
    };
    let quoted = fault.place.as_ref().map(|place| {
        let before: String = place.text[..place.span.start]
            .trim_start()
            .chars()
            .rev()
            .take(50)
            .collect();
        let marked = ui
            .small(format!("{:.50}", &place.text[place.span.clone()]))
            .colour(colour)
            .one_line();
        let after = ui
            .small(format!("{:.40}", &place.text[place.span.end..]))
            .one_line();
        let underlined = row().child(marked).min_w(8.0).underline(colour);
        row()
            .children([
                ui.small(before.chars().rev().collect::<String>())
                    .one_line(),
                underlined,
                after,
            ])
            .pad(8.0, 3.0)
            .fill(ui.colours.plate)
            .clip()
    });
    column()
        .gap(3.0)
        .shrink()
        .stretch()
        .children([
            ui.small(fault.location()).colour(colour),
            ui.small(format!("{:.400}", fault.problem)),
        ])
        .children(quoted)
}

pub fn view(ui: &Ui) -> El {
    let notices = ui.get::<Notices>();
    let banner = |id: &str, body: El, dismiss: fn(&mut Notices)| {
        let close = ui
            .icon_button(id, "close", "common.close")
            .on_press(move |world| dismiss(&mut world.resource_mut::<Notices>()));
        let warning = icon("warning", 26.0).colour(ui.colours.accent);
        ui.panel(
            row()
                .gap(14.0)
                .children([warning, body.grow(), close.finish(ui)]),
        )
        .pad(16.0, 10.0)
        .w(820.0)
        .solid()
    };
    // The Mods screen lists the faults itself.
    let fault = notices
        .fault
        .as_ref()
        .filter(|_| *ui.get::<State<Screen>>() != Screen::Mods)
        .map(|fault| {
            let body = fault_text(ui, fault).children((!fault.is_warning).then(|| {
                ui.small(ui.say("mods.last-good"))
                    .colour(ui.colours.dim_text)
            }));
            banner("dismiss-fault", body, |notices| notices.fault = None)
        });
    let alert = notices.alerts.first().map(|alert| {
        banner(
            "dismiss-alert",
            ui.text(alert).announced(alert.clone()).shrink(),
            |notices| drop(notices.alerts.remove(0)),
        )
    });
    let toast = notices.toast.as_ref().map(|toast| {
        ui.panel(ui.text(&toast.0).announced(toast.0.clone()))
            .pad(20.0, 10.0)
            .max_w(900.0)
    });
    column()
        .gap(8.0)
        .at(0.0, 72.0)
        .w(ui.size.x)
        .children(fault)
        .children(alert)
        .children(toast)
}
