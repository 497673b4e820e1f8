//! Games of the network against itself or a novice, turned into samples with λ-returns over each seat's own decisions.

use super::{batch::Batch, loss::output_errors, recipe::Stage, tables::Table, temper::Temper};
use crate::bots::net::{Aim, Evaluator, Kernels, Network, Value};
use crate::lab::duplicate::{landlord_score, opening};
use crate::rules::{
    Deal, Position, Rng, Role, Round, Rules, Seat, SeatView, Start, Turn, View, seeded_rng,
};
use rand::RngExt;
use rand::seq::IndexedRandom;

/// How far below the best a near-best play may be and still get tried, in win chance.
const TEMPERATURE: f32 = 0.006;
/// How often a seat starts face up where the rules allow it, and how often a deal has no redeal.
const OPEN_STARTS: f64 = 0.1;
const LAST_DEALS: f64 = 0.1;
/// Bidding is cheap beside card play, so each game with bidding brings this many rounds that stop after the first plays.
const BIDDING_DRILLS: usize = 2;
/// One novice stays for a few games, while its weights are in the cache.
const GAMES_A_NOVICE: u64 = 16;

const THROWN_IN: Value = Value {
    win: 0.5,
    gained: 0.0,
    lost: 0.0,
};

/// A decision awaiting its target. Values are the seat's own points.
struct Decision {
    sample: usize,
    seat: Seat,
    heads: [f32; 3],
    stake_after: f32,
    chosen: Value,
    best: Value,
    at_random: bool,
}

/// The card play as the bidding leaves it.
struct Opening {
    position: Position,
    rules: Rules,
    landlord: Seat,
    /// The points that each seat has at stake.
    stakes: Vec<f32>,
}

struct Game<'a, 'n> {
    evaluator: &'a mut Evaluator<'n>,
    stage: &'a Stage,
    batch: &'a mut Batch,
    decisions: Vec<Decision>,
    rng: Rng,
}

/// Plays the games with these numbers into `batch`.
pub fn play(
    network: &Network,
    novices: &[Network],
    stage: &Stage,
    games: impl Iterator<Item = u64>,
    batch: &mut Batch,
) {
    let evaluator = &mut Evaluator::new(network);
    batch.clear(network);
    for number in games {
        let mut rng = seeded_rng(stage.seed, number);
        let table = if stage.every_table {
            Table::any(&mut rng)
        } else {
            Table::default()
        };
        let novice = (!novices.is_empty() && rng.random::<f32>() < stage.novice_share)
            .then(|| &novices[(number / GAMES_A_NOVICE) as usize % novices.len()]);
        let mut game = Game {
            evaluator,
            stage,
            batch,
            decisions: Vec::new(),
            rng,
        };
        let returns = game.play(table, novice);
        game.learn(network, returns);
        if table.has_bidding {
            for _ in 0..BIDDING_DRILLS {
                let returns = game.drill_bidding(&table.rules);
                game.learn(network, returns);
            }
        }
    }
    batch.index(network);
}

impl Game<'_, '_> {
    /// What the game was worth to each seat.
    fn play(&mut self, table: Table, novice: Option<&Network>) -> Vec<Value> {
        let seats = table.rules.seats();
        if !table.has_bidding {
            let aims = [(); 2].map(|()| {
                if self.rng.random() {
                    Aim::Wins
                } else {
                    Aim::Points
                }
            });
            let (position, rules) = opening(&table.rules, &mut self.rng);
            let (landlord, stakes) = (Seat::FIRST, vec![1.0; seats]);
            return self.play_cards(
                &Opening {
                    position,
                    rules,
                    landlord,
                    stakes,
                },
                aims,
                novice,
            );
        }
        // What a novice makes of a hand says little of its worth.
        match self.bid(&table.rules, novice.is_none()) {
            Some(opening) => self.play_cards(&opening, [Aim::Points; 2], novice),
            None => vec![THROWN_IN; seats],
        }
    }

    /// Only the bidding. Each seat's return is the network's value of its first play.
    fn drill_bidding(&mut self, rules: &Rules) -> Vec<Value> {
        let mut returns = vec![THROWN_IN; rules.seats()];
        let Some(opening) = self.bid(rules, true) else {
            return returns;
        };
        let (rules, mut position, mut raised) = (&opening.rules, opening.position, 1.0);
        let mut winner: Option<Role> = None;
        for &role in &Role::ALL[..rules.seats()] {
            let seat = role.seat(opening.landlord, rules.seats());
            let stake = raised * opening.stakes[seat];
            if let Some(winner) = winner {
                returns[seat] = Value::certain(winner.sides_with(role), stake);
                continue;
            }
            let best = self.evaluator.best(&position.view(rules, &[]), Aim::Points);
            returns[seat] = best.value.staked(stake);
            raised *= rules.raise(best.turn, position.public.bombs);
            winner = position.advance(best.turn);
        }
        returns
    }

    /// `None` if everybody passes.
    fn bid(&mut self, rules: &Rules, learns: bool) -> Option<Opening> {
        let face_up: Vec<Seat> = Seat::all(rules.seats())
            .filter(|_| self.rng.random_bool(OPEN_STARTS))
            .collect();
        let deal = Deal {
            no_redeal: self.rng.random_bool(LAST_DEALS),
            ..Deal::shuffled(rules, Seat::FIRST, &mut self.rng).opened_by(&face_up, rules)
        };
        let mut round = Round::new(*rules, Start::Deal(deal));
        let tempers = [(); 3].map(|()| Temper::any(&mut self.rng));
        while round.position().is_none() {
            let observation = round.observe(round.turn()?);
            let Some(View::Stake(view)) = observation.view() else {
                return None;
            };
            let temper = tempers[observation.seat().index()];
            let answers = self.evaluator.value_answers(&view);
            let tried = explore(
                &answers,
                |answer| temper.liking(&view, answer),
                temper.blind_share,
                temper.temperature,
                &mut self.rng,
            );
            let ((answer, chosen), stake) =
                (answers[tried.index], observation.farmer_stake() as f32);
            if learns {
                let values = answers.iter().map(|&(_, value)| value);
                let best = values.max_by(|a, b| a.points().total_cmp(&b.points()));
                let (heads, inputs) = self.evaluator.trace_answer(&view, answer);
                self.decisions.push(Decision {
                    sample: self.batch.add(inputs),
                    seat: observation.seat(),
                    heads,
                    stake_after: stake * view.raise(answer),
                    chosen: chosen.staked(stake),
                    best: best.unwrap_or(chosen).staked(stake),
                    at_random: best != Some(chosen),
                });
            }
            round.apply(observation.seat(), answer).ok()?;
        }
        Some(Opening {
            position: *round.position()?,
            rules: *round.rules(),
            landlord: round.landlord()?,
            stakes: Seat::all(rules.seats())
                .map(|seat| round.observe(seat).at_stake() as f32)
                .collect(),
        })
    }

    /// `aims` are the farmers' and the landlord's.
    fn play_cards(
        &mut self,
        opening: &Opening,
        aims: [Aim; 2],
        novice: Option<&Network>,
    ) -> Vec<Value> {
        let (rules, seats) = (&opening.rules, opening.rules.seats());
        let mut novice = novice.map(|network| (self.rng.random::<bool>(), Evaluator::new(network)));
        let mut raised = 1.0;
        let choose = |view: &SeatView| -> Turn {
            let (role, aim) = (view.role(), aims[usize::from(view.role().is_landlord())]);
            let seat = role.seat(opening.landlord, seats);
            let turn = match &mut novice {
                Some((is_landlord, novice)) if *is_landlord == role.is_landlord() => {
                    novice.best_turn(view, Aim::Wins)
                }
                _ => self.turn(view, aim, seat, raised * opening.stakes[seat]),
            };
            raised *= rules.raise(turn, view.public.bombs);
            turn
        };
        let score = landlord_score(opening.position, rules, &mut Vec::new(), choose) as f32;
        let multiplier = score.abs() / (seats - 1) as f32;
        let result = |seat: Seat| {
            let is_landlord = seat.role(opening.landlord, seats) == Role::Landlord;
            Value::certain(
                is_landlord == (score > 0.0),
                multiplier * opening.stakes[seat],
            )
        };
        Seat::all(seats).map(result).collect()
    }

    fn turn(&mut self, view: &SeatView, aim: Aim, seat: Seat, stake: f32) -> Turn {
        if let Some(turn) = self.evaluator.obvious(view) {
            return turn;
        }
        let candidates = self.evaluator.value_listed(view, aim);
        let temperature = TEMPERATURE * aim.unit();
        let tried = explore(
            candidates,
            |it| it.value.score(aim),
            self.stage.explore,
            temperature,
            &mut self.rng,
        );
        let (chosen, best) = (candidates[tried.index], candidates[tried.best]);
        let (heads, inputs) = self.evaluator.trace(view, aim, chosen.turn);
        self.decisions.push(Decision {
            sample: self.batch.add(inputs),
            seat,
            heads,
            stake_after: stake * view.rules.raise(chosen.turn, view.public.bombs),
            chosen: chosen.value.staked(stake),
            best: best.value.staked(stake),
            at_random: tried.at_random,
        });
        chosen.turn
    }

    fn learn(&mut self, network: &Network, mut returns: Vec<Value>) {
        let kernels = Kernels::detect();
        for decision in self.decisions.drain(..).rev() {
            let target = returns[decision.seat];
            self.batch.backward(
                kernels,
                network,
                decision.sample,
                output_errors(decision.heads, decision.stake_after, target),
            );
            // Earlier decisions learn the worth of the best play here, plus a share of the surprise that followed.
            let lambda = if decision.at_random {
                0.0
            } else {
                self.stage.lambda
            };
            returns[decision.seat] = decision.best + (target + decision.chosen * -1.0) * lambda;
        }
    }
}

/// Indices among the choices.
struct Tried {
    index: usize,
    best: usize,
    at_random: bool,
}

/// Now and then any choice; otherwise the best, with near-ties drawn by lot.
fn explore<T: Copy>(
    choices: &[T],
    score: impl Fn(T) -> f32,
    blind_share: f32,
    temperature: f32,
    rng: &mut Rng,
) -> Tried {
    let scored: Vec<(usize, f32)> = choices.iter().map(|&it| score(it)).enumerate().collect();
    let best = *scored
        .iter()
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .unwrap_or(&scored[0]);
    let at_random = rng.random::<f32>() < blind_share;
    let odds = |choice: &(usize, f32)| match at_random {
        true => 1.0,
        false => ((choice.1 - best.1) / temperature).max(-30.0).exp(),
    };
    Tried {
        index: scored.choose_weighted(rng, odds).unwrap_or(&best).0,
        best: best.0,
        at_random,
    }
}
