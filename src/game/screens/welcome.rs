//! The guided round, offered once on the first start.

use super::help;
use crate::modes::BeginGuided;
use bevy::prelude::*;
use shell::{CloseDialog, Dialog, Launch, Opening, Prefs, ShowDialog};
use ui::{AddViews, El, Ui, column, row};

pub fn plugin(app: &mut App) {
    app.add_dialog(Dialog::Welcome, view)
        .add_observer(answer)
        .add_systems(Startup, offer);
}

#[derive(Event, Clone)]
struct WelcomeAnswer {
    wants_guide: bool,
}

fn offer(prefs: Res<Prefs>, launch: Res<Launch>, mut commands: Commands) {
    if !prefs.guide_offered && matches!(launch.opening, Opening::Title) {
        commands.trigger(ShowDialog(Dialog::Welcome));
    }
}

fn answer(answer: On<WelcomeAnswer>, mut prefs: ResMut<Prefs>, mut commands: Commands) {
    prefs.guide_offered = true;
    commands.trigger(CloseDialog);
    if answer.wants_guide {
        commands.trigger(BeginGuided);
    }
}

fn view(ui: &Ui) -> El {
    let decline = WelcomeAnswer { wants_guide: false };
    let buttons = [
        ui.button("guide.skip").sends(decline.clone()),
        ui.button("guide.start")
            .primary()
            .sends(WelcomeAnswer { wants_guide: true }),
    ];
    let body = column().gap(18.0).children([
        help::sides(ui),
        ui.text(ui.say("guide.offer")).centre(),
        row().centre().gap(16.0).children(ui.finish(buttons)),
        ui.language_picker(),
    ]);
    ui.dialog("guide.welcome", 640.0, decline, body)
}
