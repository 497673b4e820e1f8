//! Makes a network's win chances true of play among equals.
//!
//! In training its opponents err, so it learns to hope for too much. The cure is a scale and a shift of the log
//! odds (Platt scaling), which leaves the order of the chances as it is.

use super::{auction, tables::Table};
use crate::duplicate::landlord_score;
use bots::net::{Aim, Correction, Evaluator, Network, TableKind};
use rayon::prelude::*;
use rules::opening;
use rules::{Action, ByRole, Role, Rules, Seat, SeatView, seeded_rng};

/// No match or benchmark of ours plays these deals.
const SEED: u64 = u64::MAX - 1;
/// In training a strong hand gains by lying in wait for a rash caller. Among sound ones, its deal is mostly thrown in.
const MOST_FOR_NOT_CALLING: f32 = 0.5;
/// Each fit, and the share of it that is applied. New chances change which play is worth most points, and so how
/// the games go, above all where bombs are many. So that aim is fitted again, and a whole second step would overshoot.
const FITS: [(Aim, f32); 3] = [(Aim::Wins, 1.0), (Aim::Points, 1.0), (Aim::Points, 0.6)];

/// What the network thought of its best play, and how the game ended for that seat.
pub struct Forecast {
    pub role: Role,
    pub chance: f64,
    pub won: bool,
}

impl Forecast {
    fn settled(role: Role, chance: f32, landlord_score: f64) -> Forecast {
        Forecast {
            role,
            chance: chance.into(),
            won: role.is_landlord() == (landlord_score > 0.0),
        }
    }
}

/// Every real choice in one game of the network's best plays.
pub fn forecasts(
    network: &Network,
    rules: &Rules,
    aim: Aim,
    seed: u64,
    game: u64,
) -> Vec<Forecast> {
    let (mut evaluator, mut chances) = (Evaluator::new(network), Vec::new());
    let (position, rules) = opening(rules, &mut seeded_rng(seed, game));
    let score = landlord_score(position, &rules, &mut Vec::new(), |view: &SeatView| {
        evaluator.obvious(view).unwrap_or_else(|| {
            let best = evaluator.best(view, aim);
            chances.push((view.role(), best.value.win));
            best.turn
        })
    });
    let settled = |(role, chance)| Forecast::settled(role, chance, score);
    chances.into_iter().map(settled).collect()
}

/// Each answer that the network thought best in one whole round, and its forecast.
fn answer_forecasts(network: &Network, rules: &Rules, game: u64) -> Vec<(Action, Forecast)> {
    let (mut evaluator, mut heard) = (Evaluator::new(network), Vec::new());
    let rng = &mut seeded_rng(SEED, game);
    let opening = auction::hold(&mut evaluator, rules, rng, |_, said| {
        heard.extend((said.chosen == said.best).then_some((said.seat, said.answer, said.best.win)));
    });
    let Some(opening) = opening else {
        return Vec::new();
    };
    let best_turn = |view: &SeatView| evaluator.best_turn(view, Aim::Points);
    let score = landlord_score(opening.position, &opening.rules, &mut Vec::new(), best_turn);
    let settled = |(seat, answer, chance): (Seat, Action, f32)| {
        let role = seat.role(opening.landlord, rules.seats());
        (answer, Forecast::settled(role, chance, score))
    };
    heard.into_iter().map(settled).collect()
}

/// From this many games for each kind of table and each aim. `network` has no corrections yet.
pub fn calibrated(network: &Network, games: u64) -> Network {
    let mut calibrated = network.clone();
    calibrated.odds.most_for_not_calling = Some(MOST_FOR_NOT_CALLING);

    // Only a network that has learned to bid knows the other tables.
    let rules_at =
        |table: TableKind| Table::of_kind(network.tables, table).filter(|_| network.bids);
    for (aim, share) in FITS {
        let so_far = calibrated.clone();
        let corrections_under = |rules: Rules| {
            let game = |game: u64| forecasts(&so_far, &rules, aim, SEED, game);
            let seen: Vec<_> = (0..games).into_par_iter().flat_map_iter(game).collect();
            // The farmer across shares its correction with the one before it.
            let shared = |role: Role| {
                if role == Role::Across {
                    Role::Down
                } else {
                    role
                }
            };
            ByRole::from_fn(|role| {
                let applied = so_far.odds.get(TableKind::of(&rules), aim, role);
                let own = seen.iter().filter(|it| shared(it.role) == role);
                applied.then(fit(own), share)
            })
        };
        let plain = corrections_under(rules_at(TableKind::Plain).unwrap_or_default());
        for table in TableKind::ALL {
            let own = rules_at(table).filter(|_| table != TableKind::Plain);
            let corrections = own.map_or(plain, corrections_under);
            for role in Role::OF_THREE {
                calibrated.odds.set(table, aim, role, corrections[role]);
            }
        }
    }
    for table in TableKind::ALL {
        let Some(rules) = rules_at(table) else {
            continue;
        };
        let round = |game: u64| answer_forecasts(&calibrated, &rules, game);
        let seen: Vec<_> = (0..games).into_par_iter().flat_map_iter(round).collect();
        for passes in [false, true] {
            let alike = seen.iter().filter(|it| (it.0 == Action::Pass) == passes);
            let correction = fit(alike.map(|it| &it.1));
            calibrated.odds.set_for_answers(table, passes, correction);
        }
    }
    calibrated
}

/// Logistic regression by Newton's method, held near "no change" while there is little to go on.
fn fit<'a>(forecasts: impl Iterator<Item = &'a Forecast> + Clone) -> Correction {
    const STIFFNESS: f64 = 50.0;
    let (mut scale, mut shift) = (1.0, 0.0);
    for _ in 0..20 {
        let mut slope = [STIFFNESS * (scale - 1.0), STIFFNESS * shift];
        let mut curve = [STIFFNESS, 0.0, STIFFNESS];
        for forecast in forecasts.clone() {
            let odds = (forecast.chance / (1.0 - forecast.chance))
                .ln()
                .clamp(-12.0, 12.0);
            let chance = 1.0 / (1.0 + f64::exp(-scale * odds - shift));
            let (error, spread) = (chance - f64::from(forecast.won), chance * (1.0 - chance));
            slope = [slope[0] + error * odds, slope[1] + error];
            curve = [
                curve[0] + spread * odds * odds,
                curve[1] + spread * odds,
                curve[2] + spread,
            ];
        }
        let determinant = curve[0] * curve[2] - curve[1] * curve[1];
        // Short steps cannot overshoot, and a scale above zero keeps the order.
        scale = (scale
            - ((curve[2] * slope[0] - curve[1] * slope[1]) / determinant).clamp(-0.2, 0.2))
        .max(0.2);
        shift -= ((curve[0] * slope[1] - curve[1] * slope[0]) / determinant).clamp(-0.5, 0.5);
    }
    Correction(scale as f32, shift as f32)
}
