//! On the first start, one question chooses between the guided round and opponents that suit.

use super::help;
use crate::modes::{Begin, BeginGuided};
use bevy::prelude::*;
use rules::Seat;
use shell::{CloseDialog, Dialog, Launch, Opening, Prefs, ShowDialog};
use ui::{AddViews, El, Ui, column, row};

pub fn plugin(app: &mut App) {
    app.add_dialog(Dialog::Welcome, view)
        .add_observer(answer)
        .add_systems(Startup, offer);
}

#[derive(Event, Clone, Copy)]
enum Experience {
    NotSaid,
    None,
    Some,
    Much,
}

fn offer(
    prefs: Res<Prefs>,
    launch: Res<Launch>,
    storage: Res<shell::Storage>,
    mut commands: Commands,
) {
    // An answer begins a match, which would replace one that was saved before the question was ever put.
    if !prefs.guide_offered
        && matches!(launch.opening, Opening::Title)
        && storage.settled().game().is_none()
    {
        commands.trigger(ShowDialog(Dialog::Welcome));
    }
}

fn answer(answer: On<Experience>, mut prefs: ResMut<Prefs>, mut commands: Commands) {
    prefs.guide_offered = true;
    prefs.opponents = match *answer {
        Experience::None => ["classic", "casual"],
        Experience::NotSaid | Experience::Some => ["casual", "keeper-zhao"],
        Experience::Much => ["planner", "shark"],
    }
    .map(String::from);
    commands.trigger(CloseDialog);
    match *answer {
        Experience::NotSaid => {}
        Experience::None => commands.trigger(BeginGuided),
        Experience::Some | Experience::Much => commands.trigger(Begin::Match(Seat::FIRST)),
    }
}

fn view(ui: &Ui) -> El {
    let buttons = [
        ui.button("guide.never").primary().sends(Experience::None),
        ui.button("guide.some").sends(Experience::Some),
        ui.button("guide.much").sends(Experience::Much),
    ];
    let body = column().gap(18.0).children([
        help::sides(ui),
        ui.text(ui.say("guide.offer")).centre(),
        row().centre().gap(16.0).children(ui.finish(buttons)),
        ui.language_picker(),
    ]);
    ui.dialog("guide.welcome", 720.0, Experience::NotSaid, body)
}
