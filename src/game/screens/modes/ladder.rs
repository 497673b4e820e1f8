//! One rated round against the bots of the player's rank.

use super::career;
use super::seating::{against, sit_down};
use bevy::prelude::*;
use coach::rating::{self, RANKS};
use content::say;
use record::career::CareerRound;
use rules::{Deal, Round, Rules, Seat, Start};
use session::Match;
use shell::{GoTo, PlayerCareer, Screen, TableRng};
use table::{Mode, Offers};
use ui::{Button, El, Ui};

pub fn plugin(app: &mut App) {
    app.add_observer(begin);
}

/// The round that is under way, or else the next.
#[derive(Event, Clone)]
pub struct BeginLadder;

struct Ladder;

fn begin(
    _: On<BeginLadder>,
    career: Res<PlayerCareer>,
    mut rng: ResMut<TableRng>,
    mut commands: Commands,
) {
    let game = career::under_way(&career, &CareerRound::Ladder).unwrap_or_else(|| {
        let (rules, ladder) = (Rules::default(), &career.ladder);
        let deal = Deal::shuffled(
            &rules,
            Seat::new(ladder.rounds as usize % rules.seats()),
            &mut rng,
        );
        against(Round::new(rules, Start::Deal(deal)), RANKS[ladder.rank].1)
    });
    commands.trigger(sit_down(game, Ladder));
}

impl Mode for Ladder {
    fn offers(&self) -> Offers {
        Offers::COUNTED_ROUND
    }

    fn keep(&self, game: &Match, world: &mut World) {
        career::keep(CareerRound::Ladder, game, world, |it, career| {
            career.ladder.add(
                it.points,
                rating::performance(it.round, it.seat, &it.bots).filter(|_| !it.assisted),
            );
        });
    }

    fn standing(&self, ui: &Ui) -> Option<El> {
        let ladder = &ui.get::<PlayerCareer>().ladder;
        let (rank, winnings) = (
            ui.say(&format!("rank.{}", ladder.rank)),
            ui.words.number(ladder.winnings),
        );
        Some(ui.accented(
            say!(
                ui.words,
                "ladder.standing",
                rank = rank,
                winnings = winnings
            ),
            18.0,
        ))
    }

    fn way_out(&self, ui: &Ui) -> Button {
        ui.button("ladder.title").sends(GoTo(Screen::Ladder))
    }

    fn ways_on(&self, ui: &Ui, _: bool) -> Vec<Button> {
        vec![ui.button("result.next-round").primary().sends(BeginLadder)]
    }
}
