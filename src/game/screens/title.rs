//! The title menu.

use super::menu::{Menu, MenuEntry};
use super::quit::Quit;
use crate::modes::{Begin, ContinuePuzzle};
use bevy::prelude::*;
use content::Blob;
use rules::{Card, Rank, Suit};
use shell::Dialog;
use shell::{PlayerCareer, Screen, ShowDialog, Storage};
use ui::AddScreenState;
use ui::{AddViews, El, Face, Pose, Ui, column, picture, row};

pub fn plugin(app: &mut App) {
    app.add_state(Screen::Title, Saved::default())
        .add_screen(Screen::Title, view)
        .add_systems(OnEnter(Screen::Title), find_saves);
}

/// Which games there are to continue.
#[derive(Component, Default)]
pub struct Saved {
    pub doudizhu: bool,
    pub deal_code: bool,
    pub zjh: bool,
}

pub fn find_saves(mut saved: Single<&mut Saved>, storage: Res<Storage>) {
    let mut store = storage.settled();
    **saved = Saved {
        doudizhu: store
            .game()
            .is_some_and(|(save, round)| !save.resumed(round).is_over()),
        deal_code: store.side_round().is_some(),
        zjh: store.zjh_game().is_some(),
    };
}

fn view(ui: &Ui) -> El {
    let language = ui
        .plate(ui.language_picker())
        .pad(0.0, 0.0)
        .round(18.0)
        .fill(ui.colours.panel);
    let quit = ui
        .button("title.quit")
        .icon("exit")
        .quiet()
        .small()
        .sends(Quit);
    let corners = row()
        .spread()
        .w(ui.size.x - 32.0)
        .at(16.0, ui.size.y - 52.0)
        .children([language, quit.finish(ui)]);
    row().cover().centre().gap(110.0).children([
        ui.backdrop(&ui.theme.title),
        emblem(ui),
        menu(ui),
        corners,
    ])
}

fn menu(ui: &Ui) -> El {
    let saved = ui.state::<Saved>();
    let mut games = if saved.doudizhu {
        vec![
            ui.button("title.continue")
                .icon("play")
                .primary()
                .sends(Begin::SavedMatch),
            ui.button("title.new-game").sends(ShowDialog(Dialog::Setup)),
        ]
    } else {
        vec![
            ui.button("title.play")
                .icon("play")
                .primary()
                .sends(ShowDialog(Dialog::Setup)),
        ]
    };
    let side_round = saved
        .deal_code
        .then(|| ui.button("title.continue-deal").sends(Begin::SavedDeal));
    let puzzle = ui
        .get::<PlayerCareer>()
        .under_way
        .iter()
        .find(|(kind, _)| kind.is_puzzle_or_scenario());
    let puzzle = puzzle.map(|(kind, _)| {
        ui.button("title.continue-puzzle")
            .sends(ContinuePuzzle(kind.clone()))
    });
    let unfinished = row().centre().gap(8.0).children(
        side_round
            .into_iter()
            .chain(puzzle)
            .map(|it| it.small().finish(ui)),
    );
    let button = |entry: &MenuEntry| {
        ui.button(entry.key)
            .icon(entry.icon)
            .sends(entry.intent.clone())
    };
    let (other_games, rest): (Vec<_>, Vec<_>) =
        ui.get::<Menu>().0.iter().partition(|it| it.order < 0);
    games.extend(other_games.into_iter().map(button));
    let small = rest
        .into_iter()
        .map(|entry| button(entry).quiet().finish(ui).w(194.0));
    column()
        .stretch()
        .w(400.0)
        .gap(10.0)
        .children(games.into_iter().map(|game| game.large().finish(ui)))
        .children([unfinished, row().wrap().centre().gap(10.0).children(small)])
}

fn emblem(ui: &Ui) -> El {
    const FACES: [(Rank, Suit); 5] = [
        (Rank::KING, Suit::Club),
        (Rank::ACE, Suit::Heart),
        (Rank::TWO, Suit::Spade),
        (Rank::BLACK_JOKER, Suit::Spade),
        (Rank::RED_JOKER, Suit::Spade),
    ];
    const PIVOT: Vec2 = Vec2::new(270.0, 430.0);
    let fanned = FACES.into_iter().enumerate().map(|(place, (rank, suit))| {
        let angle = (place as f32 - 2.0) * 0.2;
        let at = PIVOT + Vec2::from_angle(angle).rotate(Vec2::NEG_Y * 320.0);
        ui.card(Face::Up(Card::new(rank, suit)), 132.0)
            .posed(Pose::at(at).turned(angle))
            .entering(Pose::at(Vec2::new(PIVOT.x, 130.0)))
            .timed(0.0, 2.5)
    });
    let logo = picture(Blob::builtin("images/logo.png").as_ref(), 540.0, 216.0);
    column().children([
        row().size(540.0, 214.0).children(fanned),
        logo.spoken(ui.say("title.name")),
        ui.bold(ui.say("title.tagline"), 22.0).shadow(0.8, 2.0, 0.0),
    ])
}
