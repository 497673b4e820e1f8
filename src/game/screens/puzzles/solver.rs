//! Solve any position: hands typed in, and the solver's answer.

use crate::bots::solver::{DEFAULT_NODE_LIMIT, OverLimit, Solution, Solver};
use crate::content::say;
use crate::game::shell::{Clock, GameScene, Job, Jobs};
use crate::game::table::Begin;
use crate::game::ui::{El, Ui, column, row};
use crate::rules::{ByRole, CardsError, Endgame, EndgameError, Role, Rules};
use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.init_resource::<TypedPosition>()
        .add_observer(change)
        .add_systems(Update, collect.in_set(GameScene::Load));
}

#[derive(Resource, Default)]
pub struct TypedPosition {
    hands: ByRole<String>,
    leader: Role,
    solving: Option<Job<Result<Solution, OverLimit>>>,
    solution: Option<Result<Solution, OverLimit>>,
}

#[derive(Event, Clone)]
enum Change {
    Hand(Role, String),
    Leader(Role),
    Solve(Endgame, Rules),
}

/// Any change outdates the answer, and stops the search for one.
fn change(intent: On<Change>, mut position: ResMut<TypedPosition>, jobs: Res<Jobs>) {
    position.solving = None;
    position.solution = None;
    match intent.event().clone() {
        Change::Hand(role, text) => position.hands[role] = text,
        Change::Leader(role) => position.leader = role,
        Change::Solve(endgame, rules) => {
            position.solving = Some(jobs.start(move |cancel| {
                Solver::new(&rules, DEFAULT_NODE_LIMIT)
                    .until(cancel)
                    .solve(&endgame.position())
            }));
        }
    }
}

pub fn stop(mut position: ResMut<TypedPosition>) {
    position.solving = None;
}

fn collect(mut position: ResMut<TypedPosition>, clock: Res<Clock>) {
    if let Some(solution) = position.solving.as_ref().and_then(|job| job.poll(&clock)) {
        position.solution = Some(solution);
        position.solving = None;
    }
}

/// The position, or what is wrong with it.
fn read(ui: &Ui, typed: &TypedPosition) -> Result<Endgame, String> {
    let words = ui.words;
    let mut hands = ByRole::default();
    for role in Role::ALL {
        let name_the_hand = |error| format!("{}: {}", words.role(role), words.cards_error(error));
        hands[role] = typed.hands[role].parse().map_err(name_the_hand)?;
    }
    let endgame = Endgame {
        hands,
        turn: typed.leader,
    };
    match endgame.check() {
        Ok(()) => Ok(endgame),
        Err(EndgameError::TooManyOfRank(rank)) => {
            Err(words.cards_error(CardsError::TooManyOfRank(rank)))
        }
        Err(EndgameError::NoCards(role)) => {
            Err(say!(words, "puzzle.needs-cards", role = words.role(role)))
        }
    }
}

fn answer(ui: &Ui, typed: &TypedPosition, endgame: &Result<Endgame, String>) -> Option<El> {
    let is_untouched = typed.hands.0.iter().all(String::is_empty);
    Some(match (endgame, &typed.solution) {
        (Err(_), _) if is_untouched => return None,
        (Err(problem), _) => ui.small(problem).colour(ui.colours.bad),
        (_, None) => typed
            .solving
            .as_ref()
            .map(|_| ui.note(ui.say("common.working")))?,
        (_, Some(Err(OverLimit(nodes)))) => ui
            .small(say!(ui.words, "solve.over-limit", nodes = nodes))
            .colour(ui.colours.bad),
        (_, Some(Ok(solution))) => ui
            .text(ui.words.solution(solution))
            .colour(ui.colours.accent),
    })
}

pub fn view(ui: &Ui) -> El {
    let typed = ui.get::<TypedPosition>();
    let field = |role: Role| {
        let hint = ui.say(if role == Role::Up {
            "puzzle.optional"
        } else {
            "lab.field-hint"
        });
        let id = format!("hand-{}", role.index());
        let field = ui.field(&id, hint, &typed.hands[role], move |text| {
            Change::Hand(role, text)
        });
        row()
            .gap(8.0)
            .children([ui.small(ui.words.role(role)).w(104.0), field.grow()])
    };
    let other_leaders = [typed.leader.previous(), typed.leader.next()].map(Change::Leader);
    let leader = ui.stepper("leader", &ui.words.role(typed.leader), 150.0, other_leaders);

    let endgame = read(ui, typed);
    let rules = ui.content.rules.or_default(&ui.prefs.rules).rules;
    let play = ui.button("puzzle.play");
    let solve = ui.button("puzzle.solve").primary();
    let buttons = match endgame {
        // Only a position that the solver has managed can be defended perfectly.
        Ok(endgame) => [
            play.enabled(matches!(typed.solution, Some(Ok(_))))
                .sends(Begin::Puzzle(endgame, rules, None)),
            solve
                .enabled(typed.solving.is_none())
                .sends(Change::Solve(endgame, rules)),
        ],
        Err(_) => [play.enabled(false), solve.enabled(false)],
    };
    let body = column()
        .stretch()
        .grow()
        .gap(8.0)
        .child(ui.heading("puzzle.any"))
        .children(Role::ALL.map(field))
        .child(ui.setting("puzzle.leads", leader))
        .child(row().centre().gap(12.0).children(ui.finish(buttons)))
        .child(ui.scrolling(0.0, answer(ui, typed, &endgame)));
    ui.panel(body).w(470.0)
}
