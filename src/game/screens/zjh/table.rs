//! The Zha Jin Hua table put together, with its chips, pot and pause menu.

use super::seats::{self, pot_at, seat_at};
use super::sitting::{Show, ZJH_TABLE, ZjhView};
use super::turns::Steer;
use super::{controls, face_off, log::ZJH_LOG};
use crate::content::say;
use crate::game::screens::{help::Page, pause};
use crate::game::shell::{Dialog, Friends, ShowDialog, Switch};
use crate::game::table::common_tools;
use crate::game::ui::{AddViews, El, Intent, Layer, Pose, Ui, column, icon, row};
use bevy::{input::keyboard::Key, prelude::*};

const ZJH_PAUSE: Dialog = Dialog("zha jin hua pause");
const MOST_CHIPS: usize = 60;
/// Chips fall in a sunflower spiral of this many places, each this angle on from the last.
const SPIRAL_PLACES: usize = 24;
const GOLDEN_ANGLE: f32 = 2.4;

pub fn plugin(app: &mut App) {
    app.add_screen(ZJH_TABLE, |ui| ui.backdrop(&ui.theme.table))
        .add_screen_view(ZJH_TABLE, Layer(1), seats::portraits)
        .add_screen_view(ZJH_TABLE, Layer(2), chips)
        .add_screen_view(ZJH_TABLE, Layer(3), pot)
        .add_screen_view(ZJH_TABLE, Layer(4), seats::cards)
        .add_screen_view(ZJH_TABLE, Layer(5), seats::labels)
        .add_screen_view(ZJH_TABLE, Layer(6), controls::odds_panel)
        .add_screen_view(ZJH_TABLE, Layer(7), controls::ending)
        .add_screen_view(ZJH_TABLE, Layer(8), controls::buttons)
        .add_screen_view(ZJH_TABLE, Layer(8), controls::call_to_the_end)
        .add_screen_view(ZJH_TABLE, Layer(9), face_off::view)
        .add_screen_view(ZJH_TABLE, Layer(10), tools)
        .add_dialog(ZJH_PAUSE, pause_menu);
}

fn tools(ui: &Ui) -> El {
    let overlay = ui
        .icon_button("overlay", "eye", "zjh.overlay")
        .lit(ui.get::<Show>().overlay);
    let overlay = overlay
        .letter("o")
        .hotkey(Key::F2)
        .sends(overlay_intent(ui));
    let log = ui
        .icon_button("log", "list", "log.title")
        .letter("g")
        .sends(ShowDialog(ZJH_LOG));
    common_tools(ui, ZJH_PAUSE).children(
        ui.finish(
            [log]
                .into_iter()
                .chain(ui.get::<Friends>().table.is_none().then_some(overlay)),
        ),
    )
}

fn overlay_intent(ui: &Ui) -> Intent {
    if ui.get::<Show>().overlay {
        Steer::ToggleOverlay.into()
    } else {
        ui.peeking("zjh.overlay-warning", Steer::ToggleOverlay)
    }
}

fn pause_menu(ui: &Ui) -> El {
    let overlay = ui.switch("zjh.overlay", ui.get::<Show>().overlay, overlay_intent(ui));
    pause::menu(
        ui,
        overlay,
        ui.switch_setting("zjh.odds", Switch::ZjhOdds),
        Page::ZhaJinHua,
    )
}

fn pot(ui: &Ui) -> Option<El> {
    let observation = &ui.get::<ZjhView>().observation;
    observation.turn()?;
    let betting = &observation.betting;
    let amount = [
        ui.note(ui.say("zjh.pot")),
        ui.accented(betting.pot.to_string(), 26.0),
    ];
    // The amounts are what the person would pay, as on the buttons.
    let is_seen = betting.players[observation.player].seen;
    let state = say!(
        ui.words,
        if is_seen {
            "zjh.state-seen"
        } else {
            "zjh.state"
        },
        stake = betting.price(observation.player, betting.stake),
        cap = betting.price(observation.player, betting.rules.stake_cap),
        round = betting.rules.round_cap.min(betting.rounds + 1),
        rounds = betting.rules.round_cap,
    );
    let plate = ui.plate(column().children([row().gap(8.0).children(amount), ui.note(state)]));
    Some(
        plate
            .pad(16.0, 4.0)
            .centred_at(pot_at(ui) - Vec2::Y * 104.0),
    )
}

/// A chip for each payment: it flies from its payer to the pot, and at the end on to a winner.
fn chips(ui: &Ui) -> Vec<El> {
    let observation = &ui.get::<ZjhView>().observation;
    let show = ui.get::<Show>();
    let betting = &observation.betting;
    let players = 0..betting.players.len();
    let antes = players.clone().map(|player| (player, betting.rules.ante));
    let bets = betting.steps.iter().filter(|step| step.paid > 0);
    let payments: Vec<_> = antes
        .chain(bets.map(|step| (step.player, step.paid)))
        .collect();
    let ending = observation
        .ending
        .as_ref()
        .filter(|_| show.face_off.is_none());
    let winners: Vec<usize> = players
        .filter(|&it| ending.is_some_and(|ending| ending.winnings[it] > 0))
        .collect();
    let flying_chip = |(index, &(payer, amount)): (usize, &(usize, u64))| {
        let place = (index % SPIRAL_PLACES) as f32;
        let chip = chip(ui, amount, betting.rules.ante);
        let chip = match winners.iter().cycle().nth(index) {
            Some(&winner) => {
                let collected = Pose::at(seat_at(ui, observation, winner)).scaled(0.0);
                chip.posed(collected).timed(1.5 + 0.05 * place, 3.0)
            }
            None => {
                let direction = Vec2::from_angle(index as f32 * GOLDEN_ANGLE);
                let scatter = direction * place.sqrt() * Vec2::new(30.0, 11.0);
                chip.posed(Pose::at(pot_at(ui) + scatter)).timed(0.0, 1.6)
            }
        };
        chip.entering(Pose::at(seat_at(ui, observation, payer)))
            .key((show.hand_number, index))
    };
    let too_many = payments.len().saturating_sub(MOST_CHIPS);
    payments
        .iter()
        .enumerate()
        .skip(too_many)
        .map(flying_chip)
        .collect()
}

/// Its colour changes each time that the amount doubles.
fn chip(ui: &Ui, amount: u64, ante: u64) -> El {
    let doublings = (amount / ante).max(1).ilog2().min(4) as usize;
    let value = if amount < 10_000 {
        amount.to_string()
    } else {
        format!("{}k", amount / 1000)
    };
    row()
        .centre()
        .size(46.0, 46.0)
        .round(23.0)
        .shadow(0.5, 2.0, 2.0)
        .children([
            icon("chip", 46.0)
                .colour(ui.colours.groups[1 + doublings])
                .at(0.0, 0.0),
            ui.bold(value, 12.0).colour(Color::BLACK).one_line(),
        ])
}
