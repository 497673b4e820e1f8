//! The panel at the end of a round.

use super::{ME, Mode, Table, table};
use crate::game::screens::{self, Screen, go_to};
use crate::game::{notices, ui::*};
use crate::record::code;
use crate::rules::{Factor, Kind, Outcome, Round, Seat};
use crate::say;
use bevy::prelude::*;

pub fn view(ui: &Ui, table: &Table) -> El {
    let round = &table.round;
    let Some(outcome) = round.outcome() else {
        return row();
    };
    let goal = if let Mode::Scenario(id) = &table.mode {
        ui.content.scenarios.get(id).map(|scenario| scenario.goal)
    } else {
        None
    };
    let success = goal.map_or(outcome.won(ME), |goal| goal.is_met(outcome, ME));
    let sides = ui.say(if outcome.landlord_won {
        "result.landlord-wins"
    } else {
        "result.farmers-win"
    });
    let headline = match (&table.mode, success) {
        (Mode::Watch, _) => sides.clone(),
        (Mode::Puzzle(_) | Mode::Scenario(_), true) => ui.say("result.solved"),
        (Mode::Puzzle(_) | Mode::Scenario(_), false) => ui.say("result.not-solved"),
        (_, true) => ui.say("result.you-win"),
        (_, false) => ui.say("result.you-lose"),
    };
    let cheerful = success || table.mode == Mode::Watch;
    let title = ui
        .bold(&headline, 44.0)
        .colour(if cheerful {
            ui.colours.accent
        } else {
            ui.colours.dim_text
        })
        .shadow(0.7, 3.0, 0.0)
        .announced(headline);
    let seats = Seat::ALL.into_iter().filter(|&seat| round.is_taken(seat));
    let body = column()
        .gap(10.0)
        .child(
            column()
                .child(title)
                .children((table.mode != Mode::Watch).then(|| ui.note(sides))),
        )
        .children((!table.is_puzzle()).then(|| sum(ui, round, outcome)))
        .children(seats.map(|seat| line(ui, table, outcome, seat)))
        .child(buttons(ui, table, success));
    let panel = ui
        .panel(body)
        .pad(26.0, 16.0)
        .entering(Pose::default().scaled(0.8));
    let rays = cheerful.then(|| {
        icon("effects/rays", 1100.0)
            .colour(Color::from(ui.colours.accent).with_alpha(0.45))
            .centred_at(ui.size / 2.0)
    });
    row()
        .cover()
        .centre()
        .solid()
        .z(500)
        .fill(Color::BLACK.with_alpha(0.6))
        .key("result")
        .children(rays)
        .child(panel)
}

/// The stake spelled out: base 3 × 2 bombs 4 × spring 2 = 24.
fn sum(ui: &Ui, round: &Round, outcome: &Outcome) -> El {
    let term = |name: String, value: i64| {
        ui.plate(row().gap(7.0).children([
            ui.small(name),
            ui.bold(value.to_string(), 18.0).colour(ui.colours.accent),
        ]))
    };
    let base = i64::from(round.stakes().base);
    let mut terms = vec![term(ui.say("table.base"), base)];
    for &(factor, times, value) in &outcome.factors {
        let name = match factor {
            Factor::Rob => ui.say("action.rob"),
            Factor::OpenHand => ui.say("action.open"),
            Factor::Bomb => ui.words.kind(Kind::Bomb),
            Factor::Rocket => ui.words.kind(Kind::Rocket),
            Factor::Spring(spring) => ui.words.spring(spring),
        };
        terms.extend([
            ui.text("×"),
            term(
                if times > 1 {
                    say!(ui.words, "result.times", name = name, times = times)
                } else {
                    name
                },
                value,
            ),
        ]);
    }
    terms.extend([
        ui.text("="),
        term(
            ui.say("result.each-farmer"),
            base * outcome
                .factors
                .iter()
                .map(|factor| factor.2)
                .product::<i64>(),
        ),
    ]);
    terms.extend(outcome.capped.then(|| {
        ui.note(say!(
            ui.words,
            "result.capped",
            cap = round.rules().multipliers.cap
        ))
    }));
    row().wrap().centre().gap(8.0).max_w(820.0).children(terms)
}

fn line(ui: &Ui, table: &Table, outcome: &Outcome, seat: Seat) -> El {
    let (round, (name, image)) = (&table.round, ui.player(&table.players[seat]));
    let (is_landlord, stakes) = (seat == outcome.landlord, round.stakes());
    let mut role = ui.say(if is_landlord {
        "role.landlord"
    } else {
        "role.farmer"
    });
    if stakes.doubled[seat] || is_landlord && stakes.redoubled {
        role = format!(
            "{role} · {} ×{}",
            ui.say(if is_landlord {
                "action.redouble"
            } else {
                "action.double"
            }),
            round.rules().multipliers.double
        );
    }
    let who = column()
        .start()
        .w(200.0)
        .clip()
        .children([ui.bold(name, 18.0).one_line(), ui.note(role).one_line()]);
    let left: Vec<_> = round.cards(seat).iter().rev().collect();
    let cards = if left.is_empty() {
        ui.text(ui.say("result.went-out")).colour(ui.colours.accent)
    } else {
        ui.fan(&left, 40.0)
    };
    let total = matches!(table.mode, Mode::Match | Mode::Watch).then(|| {
        ui.note(say!(ui.words, "result.total", total = table.total(seat)))
            .one_line()
    });
    let points = (!table.is_puzzle()).then(|| {
        column()
            .min_w(96.0)
            .child(ui.points(outcome.points[seat], 26.0))
            .children(total)
    });
    let tint =
        Color::from(ui.colours.panel_edge).with_alpha(if outcome.won(seat) { 0.2 } else { 0.05 });
    row()
        .gap(12.0)
        .h(70.0)
        .pad(12.0, 0.0)
        .round(10.0)
        .fill(tint)
        .children([
            picture(image.as_ref(), 54.0, 54.0),
            who,
            row().w(444.0).child(cards),
        ])
        .children(points)
}

fn buttons(ui: &Ui, table: &Table, success: bool) -> El {
    let again = ui.button("result.try-again").on_press(table::try_again);
    let mut buttons = vec![
        ui.button("pause.main-menu")
            .quiet()
            .on_press(|world| go_to(world, Screen::Title)),
    ];
    if let Some(deal) = table.round.deal().copied() {
        buttons.push(
            ui.button("result.copy-code")
                .quiet()
                .icon("copy")
                .on_press(move |world| notices::copy(world, &code::write(&deal))),
        );
        let (record, round) = (table.record(), table.round.clone());
        buttons.push(
            ui.button("result.review")
                .icon("chart")
                .letter("v")
                .on_press(move |world| screens::review::open(world, record.clone(), round.clone())),
        );
    }
    buttons.extend(match table.mode {
        Mode::Match | Mode::Watch => vec![
            ui.button("result.next-round")
                .primary()
                .on_press(table::deal_again),
        ],
        Mode::Guided => {
            vec![
                ui.button("guide.real-game")
                    .primary()
                    .on_press(|world| world.insert_resource(screens::Dialog::Setup)),
            ]
        }
        Mode::Puzzle(Some(difficulty)) => {
            let next = ui
                .button("puzzle.next")
                .on_press(move |world| screens::puzzles::generate(world, difficulty));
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
        .children(buttons.into_iter().map(|button| button.finish(ui)))
}
