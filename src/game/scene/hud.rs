//! The strip along the top: tools, stakes and the card counter.

use super::assist::{mark_assisted, step_to_take_back, take_back};
use super::{Debugger, ME, Mode, Pace, Table, deal::Pause, overlay};
use crate::game::screens::Dialog;
use crate::game::{storage::Prefs, ui::*};
use crate::rules::{Hand, Rank, Round, Shuffle};
use crate::say;
use bevy::{input::keyboard::Key, prelude::*};

/// The menu and the mute, which both tables have.
pub fn common_tools(ui: &Ui) -> El {
    let menu = ui
        .icon_button("menu", "menu", "table.menu")
        .hotkey(Key::Escape)
        .on_press(|world| world.insert_resource(Dialog::Pause));
    let (image, label) = if ui.prefs.muted {
        ("mute", "table.unmute")
    } else {
        ("sound", "table.mute")
    };
    let mute = ui
        .icon_button("mute", image, label)
        .letter("m")
        .on_press(edit(|prefs: &mut Prefs| prefs.muted ^= true));
    row()
        .gap(8.0)
        .at(12.0, 12.0)
        .z(600)
        .key("tools")
        .children([menu.finish(ui), mute.finish(ui)])
}

pub fn tools(ui: &Ui, table: &Table) -> El {
    let debugger = ui.get::<Debugger>();
    let mut buttons = vec![
        ui.icon_button("overlay", "eye", "overlay.switch")
            .lit(debugger.shown)
            .letter("o")
            .hotkey(Key::F2)
            .on_press(overlay::toggle),
    ];
    if table.mode != Mode::Watch {
        let toggle = |world: &mut World| {
            world.resource_mut::<Table>().auto_play ^= true;
            world.resource_mut::<super::Selection>().cards = default();
            mark_assisted(world);
        };
        buttons.extend((!table.is_puzzle()).then(|| {
            ui.icon_button("auto-play", "robot", "table.auto-play")
                .lit(table.auto_play)
                .letter("g")
                .on_press(toggle)
        }));
        buttons.push(
            ui.icon_button("take-back", "undo", "table.take-back")
                .enabled(step_to_take_back(table).is_some())
                .letter("u")
                .on_press(take_back),
        );
    }
    if debugger.shown {
        let (image, label) = if debugger.held {
            ("play", "overlay.resume")
        } else {
            ("pause", "overlay.hold")
        };
        buttons.push(
            ui.icon_button("hold", image, label)
                .lit(debugger.held)
                .letter("s")
                .on_press(edit(|debugger: &mut Debugger| debugger.held ^= true)),
        );
        let bot_is_next = table.bot_to_act().is_some();
        let step = edit(|debugger: &mut Debugger| (debugger.held, debugger.step) = (true, true));
        buttons.push(
            ui.icon_button("step", "next", "overlay.step")
                .enabled(bot_is_next)
                .letter("n")
                .on_press(step),
        );
    }
    common_tools(ui).children(buttons.into_iter().map(|button| button.finish(ui)))
}

/// The base stake and the multiplier, on either side of the kitty.
pub fn stakes(ui: &Ui, round: &Round) -> Vec<El> {
    let figure = |key: &'static str, value: String, side: f32| {
        let number = ui
            .bold(&value, 22.0)
            .colour(ui.colours.accent)
            .one_line()
            .entering(Pose::default().scaled(1.8))
            .key(&value);
        let plate = ui
            .plate(column().children([ui.note(ui.say(key)).one_line(), number]))
            .min_w(76.0)
            .spoken(format!("{} {value}", ui.say(key)));
        plate
            .key(key)
            .centred_at(Vec2::new(ui.size.x / 2.0 + side * 130.0, 42.0))
    };
    let base = if round.stakes().base == 0 {
        "–".into()
    } else {
        round.stakes().base.to_string()
    };
    let mut pieces = vec![
        figure("table.base", base, -1.0),
        figure(
            "table.multiplier",
            format!("×{}", round.multiplier(ME)),
            1.0,
        ),
    ];
    if round.rules().deal != Shuffle::Fair {
        pieces.push(
            ui.plate(ui.note(ui.say("table.clumped")))
                .at(12.0, ui.size.y - 32.0)
                .key("clumped"),
        );
    }
    if round.deal().is_some() {
        pieces
    } else {
        Vec::new()
    }
}

/// 记牌器: how many of each rank the person has not seen.
pub fn counter(ui: &Ui, table: &Table) -> Option<El> {
    let pace = ui.get::<Pace>();
    if !ui.prefs.card_counter
        || pace.is_dealing()
        || pace.is_paused_for(Pause::Kitty) && table.round.landlord() == Some(ME)
        || table.is_puzzle()
    {
        return None;
    }
    let unseen: Hand = table.round.unseen_by(ME);
    let cell = |rank: Rank| {
        let count = unseen.count(rank);
        let name = match rank {
            Rank::RED_JOKER => ui.say("card.red-joker-short"),
            Rank::BLACK_JOKER => ui.say("card.black-joker-short"),
            other => other.face().into(),
        };
        let colour = match count {
            0 => Color::from(ui.colours.dim_text).with_alpha(0.3),
            4 => ui.colours.accent.into(),
            _ => ui.colours.text.into(),
        };
        let spoken = say!(
            ui.words,
            "table.counter",
            rank = ui.words.rank(rank),
            count = count
        );
        column()
            .w(28.0)
            .children([
                ui.note(name).one_line(),
                ui.bold(count.to_string(), 18.0).colour(colour),
            ])
            .spoken(spoken)
    };
    Some(
        ui.plate(row().children(Rank::all().rev().map(cell)))
            .pad(6.0, 4.0)
            .round(10.0)
            .at(ui.size.x - 444.0, 12.0)
            .key("counter"),
    )
}
