//! Games of the network against itself or a novice.

use super::auction::Opening;
use super::critic;
use super::guesses::Guesses;
use super::pupil::{Choice, Pupil};
use super::{explore::explore, recipe::Recipe, tables::Table};
use crate::duplicate::landlord_score;
use bots::net::{Aim, Evaluator, Network, Value};
use rand::RngExt;
use rules::opening;
use rules::{ByRole, Hand, Play, Rng, Role, Rules, Seat, SeatView, Turn, seeded_rng};

/// How far below the best a near-best play may be and still get tried, in win chance.
const TEMPERATURE: f32 = 0.015;
/// Beside the critic's gaps, the player's own returns count this much. They keep its chances true.
const RETURNS_BESIDE_GAPS: f32 = 0.08;
/// Bidding is cheap beside card play, so each game with bidding brings this many rounds that stop after the first plays.
const BIDDING_DRILLS: usize = 2;
/// One novice stays for a few games, while its weights are in the cache.
const GAMES_A_NOVICE: u64 = 16;

const THROWN_IN: Value = Value {
    win: 0.5,
    gained: 0.0,
    lost: 0.0,
};

struct Game<'a> {
    player: Pupil<'a>,
    critic: Option<Pupil<'a>>,
    guesses: Option<Guesses<'a>>,
    recipe: &'a Recipe,
    rng: Rng,
}

/// Plays the games with these numbers into the pupils' batches.
pub fn play<'a>(
    player: Pupil<'a>,
    critic: Option<Pupil<'a>>,
    guesses: Option<Guesses<'a>>,
    novices: &[Network],
    recipe: &'a Recipe,
    games: impl Iterator<Item = u64>,
) {
    let mut game = Game {
        player,
        critic,
        guesses,
        recipe,
        rng: seeded_rng(recipe.seed, 0),
    };
    for number in games {
        game.rng = seeded_rng(recipe.seed, number);
        let table = Table::any(recipe.tables, &mut game.rng);
        let share = super::novices::share(recipe, &table.rules);
        let novice = (!novices.is_empty() && game.rng.random::<f32>() < share)
            .then(|| &novices[(number / GAMES_A_NOVICE) as usize % novices.len()]);
        let returns = game.play(table, novice);
        game.learn(returns);
        if table.has_bidding {
            for _ in 0..BIDDING_DRILLS {
                let returns = game.drill_bidding(&table.rules);
                game.learn(returns);
            }
        }
    }
}

impl Game<'_> {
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
        match self
            .player
            .bid(&table.rules, novice.is_none(), &mut self.rng)
        {
            Some(opening) => self.play_cards(&opening, [Aim::Points; 2], novice),
            None => vec![THROWN_IN; seats],
        }
    }

    /// Only the bidding. Each seat's return is the network's value of its first play.
    fn drill_bidding(&mut self, rules: &Rules) -> Vec<Value> {
        let mut returns = vec![THROWN_IN; rules.seats()];
        let Some(opening) = self.player.bid(rules, true, &mut self.rng) else {
            return returns;
        };
        let (rules, mut position, mut raised) = (&opening.rules, opening.position, 1.0);
        let mut winner: Option<Role> = None;
        for &role in Role::all(rules.seats()) {
            let seat = role.seat(opening.landlord, rules.seats());
            let stake = raised * opening.stakes[seat];
            if let Some(winner) = winner {
                returns[seat] = Value::certain(winner.sides_with(role), stake);
                continue;
            }
            let best = self
                .player
                .evaluator
                .best(&position.view(rules, &[]), Aim::Points);
            returns[seat] = best.value.staked(stake);
            raised *= rules.raise(best.turn, position.public.bombs);
            winner = position.advance(best.turn);
        }
        returns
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
        let (mut raised, mut hands) = (1.0, opening.position.hands);
        let choose = |view: &SeatView| -> Turn {
            let (role, aim) = (view.role(), aims[usize::from(view.role().is_landlord())]);
            let seat = role.seat(opening.landlord, seats);
            let turn = match &mut novice {
                Some((is_landlord, novice)) if *is_landlord == role.is_landlord() => {
                    novice.best_turn(view, Aim::Wins)
                }
                _ => self.turn(view, hands, aim, seat, raised * opening.stakes[seat]),
            };
            hands[role] -= turn.map_or(Hand::EMPTY, Play::cards);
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

    fn turn(
        &mut self,
        view: &SeatView,
        hands: ByRole<Hand>,
        aim: Aim,
        seat: Seat,
        stake: f32,
    ) -> Turn {
        let (player, rng) = (&mut self.player, &mut self.rng);
        if let Some(turn) = player.evaluator.obvious(view) {
            return turn;
        }
        if let Some(guesses) = &mut self.guesses {
            guesses.note(view, hands[view.next()], rng);
        }
        let candidates = player.evaluator.value_listed(view, aim);
        let tried = explore(
            candidates,
            |it| it.value.score(aim),
            self.recipe.explore,
            TEMPERATURE * aim.unit(),
            rng,
        );
        let (chosen, best) = (candidates[tried.index], candidates[tried.best]);
        let rivals = self
            .critic
            .is_some()
            .then(|| critic::rivals(candidates, &tried, aim, rng));
        let choice = Choice {
            view,
            aim,
            seat,
            stake,
            at_random: tried.at_random,
        };
        let heads = player.note(&choice, chosen, best.value);
        let Some((critic, rivals)) = self.critic.as_mut().zip(rivals) else {
            return chosen.turn;
        };

        let open = &SeatView {
            open: hands,
            ..*view
        };
        let also_best = (tried.index != tried.best).then_some(best.turn);
        let turns = [chosen.turn].into_iter().chain(also_best).chain(rivals);
        let judged = critic.evaluator.value_these(open, aim, turns).to_vec();
        let place_of_best = usize::from(also_best.is_some());
        critic.note(
            &Choice {
                view: open,
                ..choice
            },
            judged[0],
            judged[place_of_best].value,
        );
        player.note_gaps(&choice, heads, judged[0], &judged[place_of_best + 1..]);
        chosen.turn
    }

    fn learn(&mut self, returns: Vec<Value>) {
        let (lambda, mut weight) = (self.recipe.lambda, 1.0);
        if let Some(critic) = &mut self.critic {
            critic.learn(returns.clone(), lambda, weight);
            weight = RETURNS_BESIDE_GAPS;
        }
        self.player.learn(returns, lambda, weight);
    }
}
