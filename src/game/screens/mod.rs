//! Which screen is up, and the dialogs that open over any of them.

mod help;
mod history;
pub mod lab;
mod mods;
mod pause;
pub mod puzzles;
pub mod review;
mod settings;
mod setup;
mod statistics;
mod title;
pub mod zjh;

use super::ui::{El, Field, Pointer, Redraws, Ui, row};
use super::{Launch, notices, scene};
use crate::coach::Assessment;
use crate::rules::Play;
use bevy::prelude::*;

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Title,
    Table,
    Lab,
    History,
    Review,
    Puzzles,
    Mods,
    ZjhTable,
    ZjhDuel,
}

/// While one is open, the table beneath is paused.
#[derive(Resource, Clone, Default, PartialEq)]
pub enum Dialog {
    #[default]
    None,
    Welcome,
    Pause,
    Settings,
    Help(usize),
    Setup,
    DealCode(Field),
    Readings(Vec<Play>),
    Tutor {
        made: Assessment,
        best: Assessment,
    },
    ZjhSetup,
}

pub fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .init_resource::<Dialog>()
        .redraw_on::<Dialog>()
        .redraw_on::<State<Screen>>();
    app.add_plugins((
        title::plugin,
        lab::plugin,
        history::plugin,
        review::plugin,
        puzzles::plugin,
        mods::plugin,
        zjh::plugin,
    ));
    app.add_systems(Startup, |world: &mut World| {
        match world.resource::<Launch>().lab_hand.clone() {
            Some(hand) => lab::open(world, &hand, None),
            None => title::offer_guide(world),
        }
    });
}

pub fn go_to(world: &mut World, screen: Screen) {
    close_dialog(world);
    if *world.resource::<State<Screen>>() != screen {
        world.resource_mut::<Pointer>().focused = None;
        world.resource_mut::<NextState<Screen>>().set(screen);
        world.resource::<super::clock::Clock>().stay_awake();
    }
}

pub fn close_dialog(world: &mut World) {
    world.insert_resource(Dialog::None);
}

/// A handler that opens a dialog.
pub fn show(dialog: Dialog) -> impl Fn(&mut World) + Send + Sync + 'static {
    move |world| world.insert_resource(dialog.clone())
}

fn to_title(world: &mut World) {
    go_to(world, Screen::Title);
}

pub fn view(ui: &Ui) -> El {
    let screen = *ui.get::<State<Screen>>().get();
    let page = match screen {
        Screen::Title => title::view(ui),
        Screen::Table => scene::view(ui),
        Screen::Lab => lab::view(ui),
        Screen::History => history::view(ui),
        Screen::Review => review::view(ui),
        Screen::Puzzles => puzzles::view(ui),
        Screen::Mods => mods::view(ui),
        Screen::ZjhTable => zjh::table_view(ui),
        Screen::ZjhDuel => zjh::duel_view(ui),
    };
    let dialog = match ui.get::<Dialog>() {
        Dialog::None => None,
        Dialog::Welcome => Some(title::welcome(ui)),
        Dialog::Pause => Some(pause::view(ui, screen)),
        Dialog::Settings => Some(settings::view(ui)),
        Dialog::Help(page) => Some(help::view(ui, *page)),
        Dialog::Setup => Some(setup::view(ui)),
        Dialog::DealCode(field) => Some(setup::deal_code(ui, field)),
        Dialog::Readings(readings) => Some(scene::readings_dialog(ui, readings)),
        Dialog::Tutor { made, best } => Some(scene::tutor_dialog(ui, *made, *best)),
        Dialog::ZjhSetup => Some(zjh::setup_view(ui)),
    };
    row()
        .cover()
        .child(page.key(screen))
        .children(dialog)
        .child(notices::view(ui).key("notices"))
}
