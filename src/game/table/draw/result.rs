//! The panel at the end of a round.

use super::{buttons::ROW_HEIGHT, log::CLOSING};
use crate::coach::{campaign, daily::DEALS_A_DAY};
use crate::content::say;
use crate::game::shell::{Achieved, CopyText, Friends, GoTo, Screen, ShowDialog};
use crate::game::table::begin::{Begin, GoOn};
use crate::game::table::exits::{DAILY, LADDER, NewPuzzle, PUZZLES, SETUP};
use crate::game::table::observe::TableView;
use crate::game::table::pace::Pace;
use crate::game::table::scene::Scene;
use crate::game::table::state::{Mode, RoundBegan};
use crate::game::table::verdict::Verdict;
use crate::game::ui::{Button, El, Pose, Ui, column, icon, in_hand_order, row};
use crate::net::Fairness;
use crate::record::career::Errand;
use crate::rules::{Observation, Outcome, Rules, Seat};
use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.init_resource::<Aside>()
        .add_observer(|_: On<RoundBegan>, mut aside: ResMut<Aside>| aside.0 = false)
        .add_observer(|_: On<MoveAside>, mut aside: ResMut<Aside>| aside.0 ^= true);
}

/// Whether only the buttons are up, so that the hands on the table can be seen.
#[derive(Resource, Default)]
struct Aside(bool);

#[derive(Event, Clone)]
struct MoveAside;

pub fn view(ui: &Ui) -> Option<El> {
    let view = ui.get::<TableView>();
    let observation = &view.observation;
    let outcome = observation
        .outcome()
        .filter(|_| ui.get::<Pace>().is_ready() && ui.get::<Verdict>().solution.is_none())?;
    let scenario = match &view.mode {
        Mode::Scenario(id) => ui.content.scenarios.get(id),
        _ => None,
    };
    let success = scenario
        .map(|it| it.goal)
        .unwrap_or_default()
        .is_met(outcome, observation.seat());
    if ui.get::<Aside>().0 {
        let bar = ui
            .panel(buttons(ui, view, success))
            .pad(14.0, 0.0)
            .solid()
            .key("aside");
        return Some(bar.centred_at(Vec2::new(
            ui.size.x / 2.0 + 60.0,
            ui.size.y - ROW_HEIGHT + 10.0,
        )));
    }
    let sides = ui.say(match (outcome.landlord_won, observation.rules().seats()) {
        (true, _) => "result.landlord-wins",
        (false, 2) => "two.farmer-wins",
        (false, _) => "result.farmers-win",
    });
    let headline = match (&view.mode, success) {
        (Mode::Watch, _) => sides.clone(),
        (Mode::Puzzle(_) | Mode::Scenario(_), true) => ui.say("result.solved"),
        (Mode::Puzzle(_) | Mode::Scenario(_), false) => ui.say("result.not-solved"),
        (_, true) => ui.say("result.you-win"),
        (_, false) => ui.say("result.you-lose"),
    };
    let is_cheerful = success || view.mode == Mode::Watch;
    let title = ui
        .bold(&headline, 44.0)
        .colour(if is_cheerful {
            ui.colours.accent
        } else {
            ui.colours.dim_text
        })
        .shadow(0.7, 3.0, 0.0)
        .announced(headline);
    let body = column()
        .gap(10.0)
        .child(
            column()
                .child(title)
                .children((view.mode != Mode::Watch).then(|| ui.note(sides))),
        )
        .children((!view.mode.is_puzzle()).then(|| sum(ui, observation, outcome)))
        .children(
            ui.get::<Scene>()
                .seats()
                .map(|seat| line(ui, view, outcome, seat)),
        )
        .children(standing(ui, &view.mode))
        .child(buttons(ui, view, success));
    let panel = ui
        .panel(body)
        .pad(26.0, 16.0)
        .entering(Pose::default().scaled(0.8));
    let rays = is_cheerful.then(|| {
        let glow = Color::from(ui.colours.accent).with_alpha(0.45);
        icon("effects/rays", 1100.0)
            .colour(glow)
            .centred_at(ui.size / 2.0)
    });
    let veil = row()
        .cover()
        .centre()
        .solid()
        .fill(Color::BLACK.with_alpha(0.6));
    Some(veil.children(rays).child(panel))
}

fn shared_stake(observation: &Observation, outcome: &Outcome) -> i64 {
    let factors = outcome.factors.iter().map(|factor| factor.value);
    factors.fold(observation.stakes().base.into(), i64::saturating_mul)
}

/// The stake that all share, spelled out: base 3 × 2 bombs 4 × spring 2 = 24.
fn sum(ui: &Ui, observation: &Observation, outcome: &Outcome) -> El {
    let term = |name: String, value: i64| {
        ui.plate(
            row()
                .gap(7.0)
                .children([ui.small(name), ui.accented(ui.words.number(value), 18.0)]),
        )
    };
    let mut terms = vec![term(ui.say("table.base"), observation.stakes().base.into())];
    for factor in &outcome.factors {
        terms.extend([ui.text("×"), term(ui.words.factor(factor), factor.value)]);
    }
    terms.extend([
        ui.text("="),
        term(ui.say("result.stake"), shared_stake(observation, outcome)),
    ]);
    row().wrap().centre().gap(8.0).max_w(900.0).children(terms)
}

/// How a seat's points follow from that stake.
fn working(ui: &Ui, observation: &Observation, outcome: &Outcome, seat: Seat) -> String {
    let paid = |seat: Seat| outcome.points[seat].saturating_abs();
    if seat == outcome.landlord {
        let farmers = observation.seats().filter(|&other| other != seat);
        let amounts: Vec<String> = farmers
            .map(|farmer| ui.words.number(paid(farmer)))
            .collect();
        return amounts.join(" + ");
    }
    let mut stake = shared_stake(observation, outcome);
    let mut working = ui.words.number(stake);
    for (doubler, action, by) in observation.doubles(seat) {
        let key = if doubler == seat {
            "result.own-double"
        } else {
            "result.landlords-double"
        };
        working += &format!(
            " × {}",
            say!(
                ui.words,
                key,
                by = by,
                action = ui.words.action(None, action).to_lowercase()
            )
        );
        stake = stake.saturating_mul(by.into());
    }
    if stake != paid(seat) {
        working += &format!(
            " · {}",
            say!(
                ui.words,
                "result.capped",
                cap = observation.rules().multipliers.ceiling()
            )
        );
    }
    working
}

fn line(ui: &Ui, view: &TableView, outcome: &Outcome, seat: Seat) -> El {
    let observation = &view.observation;
    let id = &view.players[seat];
    let role = ui.say(if seat == outcome.landlord {
        "role.landlord"
    } else {
        "role.farmer"
    });
    let who = [
        ui.bold(ui.player_name(id), 18.0).one_line(),
        ui.note(role).one_line(),
    ];
    let left = in_hand_order(
        observation.cards_of(seat).unwrap_or_default(),
        observation.wild(),
    );
    let went_out = (observation.cards_to_go(seat) == 0).then(|| {
        let key = if left.is_empty() {
            "result.went-out"
        } else {
            "two.went-out"
        };
        ui.text(ui.say(key)).colour(ui.colours.accent)
    });
    let cards = (!left.is_empty()).then(|| ui.fan(&left, 34.0));
    let total = view.totals.as_ref().map(|totals| {
        ui.note(say!(
            ui.words,
            "result.total",
            total = ui.words.number(totals[seat])
        ))
        .one_line()
    });
    let points = column()
        .min_w(96.0)
        .child(ui.points(outcome.points[seat], 26.0))
        .children(total);
    // A lone number would only repeat the points.
    let working = Some(working(ui, observation, outcome, seat)).filter(|it| it.contains(' '));
    let working = ui.note(working.unwrap_or_default()).centre();
    let strength = if outcome.won(seat) { 0.2 } else { 0.05 };
    row()
        .gap(12.0)
        .h(70.0)
        .pad(12.0, 0.0)
        .round(10.0)
        .fill(Color::from(ui.colours.panel_edge).with_alpha(strength))
        .child(ui.face(ui.player_image(id).as_ref(), 54.0))
        .child(column().start().w(150.0).clip().children(who))
        .child(row().w(380.0).gap(12.0).children(cards).children(went_out))
        .children(
            (!view.mode.is_puzzle())
                .then(|| [working.w(230.0), points])
                .into_iter()
                .flatten(),
        )
}

pub fn open_start_button(ui: &Ui, rules: &Rules) -> Button {
    let label = format!(
        "{} ×{}",
        ui.say("house.open-start"),
        rules.multipliers.open_start
    );
    ui.labelled_button("open-start", label)
}

/// At a shared table the next deal waits for everybody.
pub fn ready_button(ui: &Ui, key: &str) -> Button {
    match ui.get::<Friends>().ready(false) {
        Some(intent) => ui.button(key).primary().sends(intent),
        None => ui
            .labelled_button(key, ui.say("friends.waiting"))
            .enabled(false),
    }
}

/// What this computer's own check of a shared deal found.
pub fn fairness(ui: &Ui) -> Option<El> {
    let (key, image, colour) = match ui.get::<Friends>().table.as_ref()?.fairness? {
        Fairness::Fair => ("friends.deal-fair", "check", ui.colours.good),
        Fairness::Reshuffled => ("friends.deal-reshuffled", "warning", ui.colours.accent),
        Fairness::NotWitnessed => ("friends.deal-not-witnessed", "warning", ui.colours.dim_text),
        Fairness::Broken => ("friends.deal-broken", "warning", ui.colours.bad),
    };
    Some(row().gap(6.0).children([
        icon(image, 16.0).colour(colour),
        ui.small(ui.say(key)).colour(colour),
    ]))
}

fn way_out(ui: &Ui, mode: &Mode) -> Button {
    let (key, screen) = match mode {
        Mode::Ladder => ("ladder.title", LADDER),
        Mode::Daily(_) => ("daily.title", DAILY),
        Mode::Puzzle(_) | Mode::Scenario(_) => ("puzzle.back-to-list", PUZZLES),
        Mode::Friends => ("friends.leave", Screen::TITLE),
        _ => ("pause.main-menu", Screen::TITLE),
    };
    ui.button(key).sends(GoTo(screen))
}

/// What the round has done for the ladder or the day.
fn standing(ui: &Ui, mode: &Mode) -> Option<El> {
    let career = ui.get::<Achieved>();
    let line = match *mode {
        Mode::Friends => return fairness(ui),
        Mode::Ladder => say!(
            ui.words,
            "ladder.standing",
            rank = ui.say(&format!("rank.{}", career.ladder.rank)),
            winnings = ui.words.number(career.ladder.winnings)
        ),
        Mode::Daily(date) => {
            let result = career.daily(date).last()?;
            say!(
                ui.words,
                "daily.against-expert",
                expert = format!("{:+}", result.expert),
                lead = format!("{:+}", result.lead())
            )
        }
        _ => return None,
    };
    Some(ui.accented(line, 18.0))
}

fn buttons(ui: &Ui, view: &TableView, success: bool) -> El {
    let mut buttons = vec![way_out(ui, &view.mode).quiet()];
    let (image, key) = if ui.get::<Aside>().0 {
        ("up", "result.show")
    } else {
        ("eye", "result.see-table")
    };
    buttons.push(
        ui.labelled_button("aside", ui.say(key))
            .icon(image)
            .quiet()
            .letter("t")
            .sends(MoveAside),
    );
    if let Some(code) = view.deal_code.clone().filter(|_| !ui.get::<Aside>().0) {
        buttons.push(
            ui.button("result.copy-code")
                .quiet()
                .icon("copy")
                .sends(CopyText(code)),
        );
    }
    if view.deal_code.is_some() {
        buttons.push(
            ui.button("result.review")
                .icon("chart")
                .letter("v")
                .sends(GoOn::Review),
        );
    }
    let again = ui.button("result.try-again").sends(GoOn::TryAgain);
    buttons.extend(match view.mode {
        _ if view.sheet.is_full() => vec![
            ui.button("sheet.final")
                .primary()
                .sends(ShowDialog(CLOSING)),
        ],
        Mode::Friends => {
            let rules = view.observation.rules();
            let face_up = ui
                .get::<Friends>()
                .ready(true)
                .filter(|_| rules.house.open_start);
            let face_up = face_up.map(|intent| open_start_button(ui, rules).sends(intent));
            face_up
                .into_iter()
                .chain([ready_button(ui, "result.next-round")])
                .collect()
        }
        Mode::Match if view.observation.rules().house.open_start => vec![
            open_start_button(ui, view.observation.rules()).sends(GoOn::NextRoundFaceUp),
            ui.button("result.next-round")
                .primary()
                .sends(GoOn::NextRound),
        ],
        Mode::Match | Mode::Watch => vec![
            ui.button("result.next-round")
                .primary()
                .sends(GoOn::NextRound),
        ],
        Mode::Ladder => vec![
            ui.button("result.next-round")
                .primary()
                .sends(Begin::Errand(Errand::Ladder)),
        ],
        Mode::Daily(date) if ui.get::<Achieved>().daily(date).len() < DEALS_A_DAY => vec![
            ui.button("result.next-round")
                .primary()
                .sends(Begin::Errand(Errand::Daily(date))),
        ],
        Mode::Daily(_) => vec![ui.button("sheet.final").primary().sends(GoTo(DAILY))],
        Mode::Puzzle(None)
            if success
                && let Some(next) = ui
                    .get::<Verdict>()
                    .endgame
                    .as_ref()
                    .and_then(campaign::next_after) =>
        {
            vec![
                again,
                ui.button("puzzle.next").primary().sends(Begin::Puzzle(
                    next,
                    Rules::default(),
                    None,
                )),
            ]
        }
        Mode::Scenario(ref id)
            if success && let Some(next) = ui.content.next_in_pack(id, ui.words) =>
        {
            vec![
                again,
                ui.button("puzzle.next")
                    .primary()
                    .sends(Begin::Scenario(next.into())),
            ]
        }
        Mode::Guided => vec![
            ui.button("guide.real-game")
                .primary()
                .sends(ShowDialog(SETUP)),
        ],
        Mode::Puzzle(Some(difficulty)) => {
            let next = ui.button("puzzle.next").sends(NewPuzzle(difficulty));
            if success {
                vec![again, next.primary()]
            } else {
                vec![next, again.primary()]
            }
        }
        _ => vec![again.primary()],
    });
    row()
        .gap(14.0)
        .pad(0.0, 6.0)
        .children(ui.finish(buttons.into_iter().map(Button::wary)))
}
