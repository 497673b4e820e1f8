//! One of a day's deals, scored against what `expert` makes of the same cards.

use super::career;
use super::seating::{against, sit_down};
use bevy::prelude::*;
use chrono::NaiveDate;
use coach::{daily, experts_points};
use content::say;
use record::career::{CareerRound, DailyResult};
use rules::{Round, Rules, Start};
use session::Match;
use shell::{GoTo, PlayerCareer, Screen, day_of};
use support::cancel::Cancel;
use table::{Mode, Offers};
use ui::{Button, El, Ui};

pub fn plugin(app: &mut App) {
    app.add_observer(begin);
}

/// The day's deal that is under way, or else its next.
#[derive(Event, Clone)]
pub struct BeginDaily(pub NaiveDate);

struct Daily(NaiveDate);

fn begin(intent: On<BeginDaily>, career: Res<PlayerCareer>, mut commands: Commands) {
    let date = intent.0;
    let number = career.daily(date).len();
    let next = || {
        against(
            Round::new(Rules::default(), Start::Deal(daily::deal(date, number))),
            ["expert", "shark"],
        )
    };
    if let Some(game) = career::under_way(&career, &CareerRound::Daily(date))
        .or((number < daily::DEALS_A_DAY).then(next))
    {
        commands.trigger(sit_down(game, Daily(date)));
    }
}

impl Mode for Daily {
    fn offers(&self) -> Offers {
        Offers::COUNTED_ROUND
    }

    fn keep(&self, game: &Match, world: &mut World) {
        career::keep(CareerRound::Daily(self.0), game, world, |it, career| {
            let expert =
                experts_points(it.round, 0, it.seat, &it.bots, &Cancel::NEVER).unwrap_or(0);
            let result = DailyResult {
                points: it.points as i32,
                expert: expert as i32,
                assisted: it.assisted,
            };
            career.daily.entry(self.0).or_default().push(result);
            // A day that is begun just before midnight still counts.
            let begun = day_of(game.dealt_at);
            if career.daily(self.0).len() == daily::DEALS_A_DAY && begun == Some(self.0) {
                career.days_on_time.insert(self.0);
            }
        });
    }

    fn standing(&self, ui: &Ui) -> Option<El> {
        let result = ui.get::<PlayerCareer>().daily(self.0).last()?;
        let (expert, lead) = (
            format!("{:+}", result.expert),
            format!("{:+}", result.lead()),
        );
        Some(ui.accented(
            say!(
                ui.words,
                "daily.against-expert",
                expert = expert,
                lead = lead
            ),
            18.0,
        ))
    }

    fn way_out(&self, ui: &Ui) -> Button {
        ui.button("daily.title").sends(GoTo(Screen::Daily))
    }

    fn ways_on(&self, ui: &Ui, _: bool) -> Vec<Button> {
        let button = match ui.get::<PlayerCareer>().daily(self.0).len() < daily::DEALS_A_DAY {
            true => ui.button("result.next-round").sends(BeginDaily(self.0)),
            false => ui.button("sheet.final").sends(GoTo(Screen::Daily)),
        };
        vec![button.primary()]
    }
}
