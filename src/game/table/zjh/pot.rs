//! The pot and its chips.

use super::seats::{pot_at, seat_at};
use super::view::ZjhView;
use crate::pace::Pace;
use bevy::prelude::*;
use content::say;
use ui::{El, Pose, Ui, column, icon, row};

const MOST_CHIPS: usize = 60;
/// Chips fall in a sunflower spiral of this many places, each this angle on from the last.
const SPIRAL_PLACES: usize = 24;
const GOLDEN_ANGLE: f32 = 2.4;

pub fn pot(ui: &Ui) -> Option<El> {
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
pub fn chips(ui: &Ui) -> Vec<El> {
    let ZjhView {
        observation,
        dealt_at,
        ..
    } = ui.get();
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
        .filter(|_| ui.get::<Pace>().is_ready());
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
            .key((dealt_at, index))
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
