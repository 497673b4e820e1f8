//! Every card, control, picture, effect and sound of the theme. Like any screen, it follows each save.

use bevy::prelude::*;
use content::{Blob, talk, theme::Cue};
use rules::{Card, Hand, Rank, Rules, Spring, Suit};
use session::Voice;
use shell::{Call, Clock, GameScene, GoTo, Look, Screen, Sound, Switch};
use support::builtin;
use table::{Spectacle, show_spectacle};
use ui::AddScreenState;
use ui::{AddViews, El, Face, Layer, Ui, column, picture, row};

type Page = fn(&Ui) -> Vec<El>;

const PAGES: [(&str, Page); 4] = [
    ("gallery.cards", cards),
    ("gallery.controls", controls),
    ("gallery.pictures", pictures),
    ("gallery.sounds", sounds),
];

pub fn plugin(app: &mut App) {
    app.add_state(Screen::Gallery, Gallery::default())
        .add_screen(Screen::Gallery, view)
        .add_screen_view(Screen::Gallery, Layer(1), |ui| {
            let (spectacle, until) = ui.state::<Gallery>().effect?;
            Some(show_spectacle(ui, spectacle).key(until.to_bits()))
        })
        .add_observer(try_out)
        .add_systems(Update, end_effect.in_set(GameScene::Load));
}

#[derive(Component, Default)]
struct Gallery {
    page: usize,
    voice: Voice,
    effect: Option<(Spectacle, f64)>,
}

#[derive(Event, Clone)]
enum Try {
    Page(usize),
    Voice(Voice),
    Cue(Cue),
    Effect(Spectacle, Cue),
}

fn try_out(
    intent: On<Try>,
    mut gallery: Single<&mut Gallery>,
    clock: Res<Clock>,
    look: Res<Look>,
    mut sounds: MessageWriter<Sound>,
) {
    match *intent {
        Try::Page(page) => gallery.page = page,
        Try::Voice(voice) => gallery.voice = voice,
        Try::Cue(cue) => _ = sounds.write(Sound(cue)),
        Try::Effect(spectacle, cue) => {
            gallery.effect = Some((spectacle, clock.after(look.timings.effect.0)));
            sounds.write(Sound(cue));
        }
    }
}

fn end_effect(mut gallery: Single<&mut Gallery>, clock: Res<Clock>) {
    if gallery
        .effect
        .is_some_and(|(_, until)| clock.reached(until))
    {
        gallery.effect = None;
    }
}

fn view(ui: &Ui) -> El {
    let page = ui.state::<Gallery>().page;
    let tabs = PAGES
        .iter()
        .enumerate()
        .map(|(place, (key, _))| ui.button(key).lit(place == page).sends(Try::Page(place)));
    let tools = row()
        .gap(8.0)
        .children(ui.finish(tabs))
        .child(row().w(16.0))
        .child(ui.theme_setting());
    let body = ui.panel(ui.scrolling(8.0, PAGES[page].1(ui)).key(page));
    ui.page("gallery.title", GoTo(Screen::Mods), tools, body)
}

fn shelf(items: impl IntoIterator<Item = El>) -> El {
    row().wrap().gap(8.0).children(items)
}

fn cards(ui: &Ui) -> Vec<El> {
    const WIDTH: f32 = 78.0;
    let card = |face: Face| ui.card(face, WIDTH);
    let suit = |suit: Suit| {
        shelf(
            Card::all()
                .filter(|card| card.suit() == Some(suit))
                .map(|it| card(it.into())),
        )
        .centre()
    };
    let ten = Card::new(Rank::TEN, Suit::Heart);
    let jokers = Card::all()
        .filter(|card| card.suit().is_none())
        .map(|joker| card(joker.into()));
    let hand: Vec<Card> = Card::all().rev().step_by(5).collect();
    let states = [
        card(Face::Down),
        ui.highlighted(card(ten.into())),
        card(Face::Wild(ten, Rank::KING)),
        ui.fan(&hand, 56.0),
        ui.fan(&hand, 34.0),
    ];
    Suit::ALL
        .into_iter()
        .rev()
        .map(suit)
        .chain([shelf(jokers.chain(states)).centre()])
        .collect()
}

fn controls(ui: &Ui) -> Vec<El> {
    let sample = |id: &str, key: &str| ui.labelled_button(format!("sample-{id}"), ui.say(key));
    let buttons = [
        sample("gold", "table.play").gold().large(),
        sample("plain", "table.hint").large(),
        sample("quiet", "action.pass").quiet(),
        sample("small", "common.done").small().icon("check"),
        sample("off", "table.play").enabled(false),
        ui.icon_button("sample-icon", "gear", "title.settings"),
    ];
    let texts = [
        ui.heading("gallery.text"),
        ui.text(ui.say("title.tagline")),
        ui.note(ui.say("title.tagline")),
        ui.points(48, 22.0),
        ui.points(-24, 22.0),
    ];
    let boxes = [
        ui.panel(ui.text(ui.say("gallery.panel")))
            .size(240.0, 110.0),
        ui.plate(ui.text(ui.say("role.landlord"))),
        ui.bar(0.6, 200.0, ui.colours.good),
    ];
    let switch = ui
        .switch_setting("settings.reduced-motion", Switch::ReducedMotion)
        .w(280.0);
    let bomb = Rules::default()
        .classify(Hand::from_iter([Rank::TEN; 4]))
        .ok();
    let effects = [
        ("kind.bomb", bomb.map(Spectacle::Bomb), Cue::Bomb),
        ("kind.rocket", Some(Spectacle::Rocket), Cue::Rocket),
        ("kind.plane", Some(Spectacle::Plane), Cue::Plane),
        (
            "gallery.spring",
            Some(Spectacle::Spring(Spring::Spring)),
            Cue::Spring,
        ),
    ];
    let effects = effects.into_iter().filter_map(|(key, spectacle, cue)| {
        Some(
            ui.button(key)
                .icon("play")
                .sends(Try::Effect(spectacle?, cue)),
        )
    });
    vec![
        ui.heading("gallery.buttons"),
        shelf(ui.finish(buttons)).gap(16.0),
        ui.heading("gallery.boxes"),
        shelf(boxes).child(switch).gap(24.0),
        shelf(texts).gap(24.0),
        ui.heading("gallery.effects"),
        shelf(ui.finish(effects)).gap(16.0),
    ]
    .into_iter()
    .map(|part| row().pad(0.0, 8.0).child(part.grow()))
    .collect()
}

/// Each under the name by which a theme replaces it.
fn pictures(ui: &Ui) -> Vec<El> {
    let mut paths = builtin::paths_under("images");
    paths.retain(|path| !path.starts_with("images/tables/") && path != "images/icon.png");
    let tile = |path: &String| {
        let name = path.trim_start_matches("images/").trim_end_matches(".png");
        let frame = content::Frame::of_builtin(path);
        let height = if name.starts_with("icons/") {
            32.0
        } else {
            52.0
        };
        let image = picture(
            Blob::builtin(path).as_ref(),
            height * frame.width as f32 / frame.height as f32,
            height,
        );
        column()
            .w(140.0)
            .children([image, ui.tiny(name).colour(ui.colours.dim_text).one_line()])
    };
    paths.sort_by_key(|path| path.starts_with("images/icons/"));
    vec![shelf(paths.iter().map(tile))]
}

fn sounds(ui: &Ui) -> Vec<El> {
    let voice = ui.state::<Gallery>().voice;
    let cues = ui
        .theme
        .sounds
        .iter()
        .filter(|&(&cue, _)| cue != Cue::Music)
        .map(|(&cue, files)| {
            let variants = if files.0.len() > 1 {
                format!(" ×{}", files.0.len())
            } else {
                String::new()
            };
            ui.labelled_button(format!("cue-{cue:?}"), format!("{cue:?}{variants}"))
                .small()
                .enabled(!files.0.is_empty())
                .sends(Try::Cue(cue))
        });
    let tracks = ui
        .theme
        .sounds
        .get(&Cue::Music)
        .into_iter()
        .flat_map(|files| &files.0);
    let tracks: Vec<&str> = tracks
        .filter_map(|track| {
            ui.look
                .replacements
                .of(track)
                .name
                .rsplit(['/', '\\'])
                .next()
        })
        .collect();
    let calls = talk::all_calls().into_iter().map(|name| {
        let call = Call {
            speaker: voice.into(),
            name: name.clone(),
            is_warning: false,
        };
        ui.labelled_button(format!("call-{name}"), name)
            .small()
            .quiet()
            .sends(call)
    });
    let name = ui.say(&format!("voice.{}", voice.name()));
    vec![
        ui.heading("settings.effects"),
        shelf(ui.finish(cues)),
        row()
            .gap(16.0)
            .children([ui.heading("settings.music"), ui.note(tracks.join(" → "))]),
        row().gap(16.0).children([
            ui.heading("settings.voices"),
            ui.picker("voice", (voice, &name), &Voice::ALL, 110.0, Try::Voice),
        ]),
        shelf(ui.finish(calls)),
    ]
}
