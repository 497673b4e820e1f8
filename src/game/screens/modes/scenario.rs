//! A deal or a position from a mod, with a goal.

use super::seating::against;
use super::{career, puzzle};
use bevy::prelude::*;
use content::{Content, Goal};
use record::career::CareerRound;
use record::in_order_of_play;
use rules::{Outcome, Round, Seat};
use session::{Allowed, Match, OpenHands};
use shell::{Loaded, Prefs};
use std::sync::Arc;
use table::{Mode, Offers, SitDown, try_again_button};
use ui::{Button, Ui};

pub fn plugin(app: &mut App) {
    app.add_observer(begin);
}

/// By its id.
#[derive(Event, Clone)]
pub struct BeginScenario(pub String);

struct Scenario(String);

fn begin(
    intent: On<BeginScenario>,
    content: Res<Loaded>,
    prefs: Res<Prefs>,
    mut commands: Commands,
) {
    let Some(scenario) = content.scenarios.get(&intent.0) else {
        return;
    };
    let rules = scenario.rules(&content);
    let Ok(start) = scenario.start(&rules, &content) else {
        return;
    };
    let named = in_order_of_play(
        &scenario.opponents,
        &scenario.opponent_across,
        rules.seats(),
    );
    let wanted: Vec<&str> = named
        .into_iter()
        .zip(prefs.opponents_at(rules.seats()))
        .map(|(named, chosen)| if named.is_empty() { chosen } else { named })
        .collect();
    let bots = content.line_up(&wanted, &rules);
    commands.trigger(seated(
        against(Round::new(rules, start), bots),
        &intent.0,
        &content,
    ));
}

pub fn seated(game: Match, id: &str, content: &Content) -> SitDown {
    let has_perfect_defence = content
        .scenarios
        .get(id)
        .is_some_and(|it| it.perfect_defence);
    let open_hands = if has_perfect_defence {
        OpenHands::Always
    } else {
        OpenHands::OnRequest
    };
    SitDown {
        game,
        allowed: Allowed {
            open_hands,
            ..Allowed::ALONE
        },
        mode: Arc::new(Scenario(id.into())),
    }
}

impl Scenario {
    /// `None` if its mod has gone.
    fn goal(&self, content: &Content) -> Option<Goal> {
        content.scenarios.get(&self.0).map(|it| it.goal)
    }
}

impl Mode for Scenario {
    fn offers(&self) -> Offers {
        Offers {
            records: true,
            ..Offers::PRACTICE
        }
    }

    fn keep(&self, game: &Match, world: &mut World) {
        let goal = self.goal(world.resource::<Loaded>());
        career::keep(
            CareerRound::Scenario(self.0.clone()),
            game,
            world,
            |it, career| {
                if goal
                    .zip(it.round.outcome())
                    .is_some_and(|(goal, outcome)| goal.is_met(outcome, it.seat))
                {
                    career.scenarios.insert(self.0.clone());
                }
            },
        );
    }

    fn guidance(&self, ui: &Ui) -> Option<String> {
        let scenario = ui.content.scenarios.get(&self.0)?;
        Some(format!(
            "{} {}",
            ui.words.goal(scenario.goal),
            scenario.description.get(ui.words)
        ))
    }

    fn is_success(&self, ui: &Ui, outcome: &Outcome, seat: Seat) -> bool {
        self.goal(ui.content)
            .unwrap_or_default()
            .is_met(outcome, seat)
    }

    fn headline(&self, is_success: bool) -> &'static str {
        puzzle::headline(is_success)
    }

    fn way_out(&self, ui: &Ui) -> Button {
        puzzle::back_to_the_list(ui)
    }

    fn ways_on(&self, ui: &Ui, is_success: bool) -> Vec<Button> {
        match ui
            .content
            .next_in_pack(&self.0, ui.words)
            .filter(|_| is_success)
        {
            Some(next) => vec![
                try_again_button(ui),
                ui.button("puzzle.next")
                    .primary()
                    .sends(BeginScenario(next.into())),
            ],
            None => vec![try_again_button(ui).primary()],
        }
    }
}
