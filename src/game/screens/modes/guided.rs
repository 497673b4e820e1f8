//! A first round, with a line on what to do at each moment.

use super::seating::{against, sit_down};
use bevy::prelude::*;
use rules::{Deal, Hand, Round, Rules, Seat, Start};
use shell::{Dialog, ShowDialog};
use table::{Mode, Offers, Pace, TableView};
use ui::{Button, Ui};

pub fn plugin(app: &mut App) {
    app.add_observer(|_: On<BeginGuided>, mut commands: Commands| {
        if let Some(round) = guided_round() {
            commands.trigger(sit_down(against(round, ["classic", "random"]), Guided));
        }
    });
}

#[derive(Event, Clone)]
pub struct BeginGuided;

struct Guided;

impl Mode for Guided {
    fn offers(&self) -> Offers {
        Offers {
            records: true,
            notes_no_redeal: false,
            ..Offers::PRACTICE
        }
    }

    fn guidance(&self, ui: &Ui) -> Option<String> {
        Some(ui.say(next_lesson(ui.get(), *ui.get::<Pace>())))
    }

    fn ways_on(&self, ui: &Ui, _: bool) -> Vec<Button> {
        vec![
            ui.button("guide.real-game")
                .primary()
                .sends(ShowDialog(Dialog::Setup)),
        ]
    }
}

/// A friendly deal with one of each common pattern, for someone who has never played.
const GUIDED_HANDS: [&str; 3] = [
    "3456799JJJKAA222R",
    "33446688TTJQQKK2B",
    "3455677889TTQQKAA",
];

fn guided_round() -> Option<Round> {
    let rules = Rules::default();
    let hands = GUIDED_HANDS.map(|hand| hand.parse::<Hand>().unwrap_or_default());
    let deal = Deal::fixed(&hands, None, Seat::FIRST, rules.sizes())?;
    Some(Round::new(rules, Start::Deal(deal)))
}

fn next_lesson(view: &TableView, pace: Pace) -> &'static str {
    let observation = &view.observation;
    let is_waiting = !observation.is_asked() || !pace.is_ready();
    let nothing_is_played = observation.steps().iter().all(|it| it.question.is_some());
    match observation.to_beat() {
        _ if observation.question().is_some() => "guide.bid",
        _ if is_waiting && observation.landlord() == Some(observation.seat()) => "guide.landlord",
        _ if is_waiting => "guide.farmer",
        None if nothing_is_played => "guide.first-lead",
        None => "guide.lead",
        Some(_) => "guide.follow",
    }
}
