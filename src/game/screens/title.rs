//! The title menu.

use super::{Dialog, Screen, close_dialog, go_to, help, history, lab, show};
use crate::content::Blob;
use crate::game::scene::table;
use crate::game::storage::{Prefs, Storage};
use crate::game::ui::*;
use crate::rules::{Card, Rank, Suit};
use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.init_resource::<Saved>().add_systems(
        OnEnter(Screen::Title),
        |mut saved: ResMut<Saved>, mut storage: ResMut<Storage>| {
            let mut store = storage.settled();
            *saved = Saved {
                doudizhu: store.game().is_some(),
                side_round: store.side_round().is_some(),
                zjh: store.zjh_game().is_some(),
            };
        },
    );
}

/// Which games there are to continue.
#[derive(Resource, Default)]
pub struct Saved {
    pub doudizhu: bool,
    side_round: bool,
    pub zjh: bool,
}

/// A warning for a Start button that would replace a saved game.
pub fn replaces_save(ui: &Ui) -> El {
    row().centre().gap(6.0).children([
        icon("warning", 16.0).colour(ui.colours.accent),
        ui.note(ui.say("setup.replaces-save")),
    ])
}

pub fn offer_guide(world: &mut World) {
    if !world.resource::<Prefs>().guide_offered {
        world.insert_resource(Dialog::Welcome);
    }
}

pub fn view(ui: &Ui) -> El {
    let saved = ui.get::<Saved>();
    let new_game = ui
        .button(if saved.doudizhu {
            "title.new-game"
        } else {
            "title.play"
        })
        .on_press(show(Dialog::Setup));
    let main = match saved.doudizhu {
        true => vec![
            ui.button("title.continue")
                .icon("play")
                .primary()
                .on_press(table::resume),
            new_game,
        ],
        false => vec![new_game.icon("play").primary()],
    };
    let main = main
        .into_iter()
        .chain(saved.side_round.then(|| {
            ui.button("title.continue-deal")
                .on_press(table::resume_deal)
        }))
        .chain([ui
            .button("title.zjh")
            .icon("cards")
            .on_press(show(Dialog::ZjhSetup))]);
    let more = [
        ui.button("title.puzzles")
            .icon("puzzle")
            .on_press(|world| go_to(world, Screen::Puzzles)),
        ui.button("title.lab")
            .icon("flask")
            .on_press(|world| lab::open(world, "", None)),
        ui.button("title.history")
            .icon("history")
            .on_press(history::open),
        ui.button("title.help")
            .icon("book")
            .on_press(show(Dialog::Help(0))),
        ui.button("title.mods")
            .icon("box")
            .on_press(|world| go_to(world, Screen::Mods)),
        ui.button("title.settings")
            .icon("gear")
            .on_press(show(Dialog::Settings)),
    ];
    let menu = column()
        .stretch()
        .w(400.0)
        .gap(14.0)
        .children(main.map(|button| button.large().finish(ui)));
    let menu = menu.child(
        row()
            .wrap()
            .gap(12.0)
            .pad(0.0, 8.0)
            .children(more.map(|button| button.quiet().finish(ui).w(194.0))),
    );

    let faces = [
        (Rank::KING, Suit::Club),
        (Rank::ACE, Suit::Heart),
        (Rank::TWO, Suit::Spade),
        (Rank::BLACK_JOKER, Suit::Spade),
        (Rank::RED_JOKER, Suit::Spade),
    ];
    let fanned = faces.into_iter().enumerate().map(|(place, (rank, suit))| {
        let (angle, pivot) = ((place as f32 - 2.0) * 0.2, Vec2::new(270.0, 430.0));
        let pose =
            Pose::at(pivot + Vec2::from_angle(angle).rotate(Vec2::NEG_Y * 320.0)).turned(angle);
        ui.card(Face::Up(Card::new(rank, suit)), 132.0)
            .posed(pose)
            .entering(Pose::at(Vec2::new(270.0, 130.0)))
            .timed(0.0, 2.5)
    });
    let logo = picture(Blob::builtin("images/logo.png").as_ref(), 540.0, 216.0)
        .spoken(ui.say("title.name"));
    let tagline = ui.bold(ui.say("title.tagline"), 22.0).shadow(0.8, 2.0, 0.0);
    let emblem = column().children([row().size(540.0, 214.0).children(fanned), logo, tagline]);
    let quit = ui
        .button("title.quit")
        .icon("exit")
        .quiet()
        .small()
        .on_press(|world| _ = world.write_message(AppExit::Success));
    let corner = row()
        .gap(14.0)
        .w(ui.size.x - 32.0)
        .spread()
        .at(16.0, ui.size.y - 52.0)
        .children([
            ui.plate(super::settings::language_picker(ui))
                .pad(0.0, 0.0)
                .round(18.0)
                .fill(ui.colours.panel),
            quit.finish(ui),
        ]);
    row()
        .cover()
        .centre()
        .gap(110.0)
        .children([ui.backdrop(&ui.theme.title), emblem, menu, corner])
}

/// Offered once, on the first start.
pub fn welcome(ui: &Ui) -> El {
    let dismiss = |world: &mut World| {
        world.resource_mut::<Prefs>().guide_offered = true;
        close_dialog(world);
    };
    let guided = ui.button("guide.start").primary().on_press(move |world| {
        dismiss(world);
        table::play_guided(world);
    });
    let buttons = row().centre().gap(16.0).children([
        ui.button("guide.skip").on_press(dismiss).finish(ui),
        guided.finish(ui),
    ]);
    let body = column().gap(18.0).children([
        help::sides(ui),
        ui.text(ui.say("guide.offer")).centre(),
        buttons,
        super::settings::language_picker(ui),
    ]);
    ui.dialog("guide.welcome", 640.0, dismiss, body)
}
