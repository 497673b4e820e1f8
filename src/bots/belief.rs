//! Guessing the hidden hands: deals that fit the cards seen, as often as they explain the play so far.
//!
//! Few random deals explain a long history, so choosing among them gives copies of one or two. Instead
//! several walkers start from the better ones, and each swaps cards between the hidden hands (Metropolis).

use super::net::{Aim, Evaluator, Network};
use super::style::{STYLES, Style, chances_of};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rules::{ByRole, Hand, Position, Public, Rank, Rng, Role, SeatView, Turn};
use rustc_hash::FxHashMap;
use support::cancel::Cancel;

/// Random deals drawn for each walker, to choose where they start.
const DRAWS_A_WALKER: usize = 6;
/// Among those, fit counts for this share of its weight, so that the walkers start far apart.
const STARTING_PULL: f32 = 0.6;
/// A draw this much less likely than the best so far, in log odds, is dropped unfinished.
const HOPELESS: f32 = 7.0;
/// Swaps that a walker tries before its first world, and before each later one.
const FIRST_SWAPS: usize = 10;
const LATER_SWAPS: usize = 5;
const TURNS_EXPLAINED: usize = 14;
/// The chance of each style before a turn is seen. A partner is trusted until it gives cause not to be.
const AN_OPPONENTS_STYLE: [f64; STYLES.len()] = [0.5, 0.25, 0.25];
const A_PARTNERS_STYLE: [f64; STYLES.len()] = [0.9, 0.05, 0.05];

/// `count` cards of `pool`, at random.
pub fn deal_out(pool: Hand, count: usize, rng: &mut Rng) -> Hand {
    let mut cards: Vec<Rank> = pool.cards().collect();
    cards
        .partial_shuffle(rng, count)
        .0
        .iter()
        .copied()
        .collect()
}

/// One guess at everything hidden.
pub struct World {
    pub position: Position,
    pub styles: ByRole<Style>,
}

/// A deal, named by the unknown cards that the next seat holds. The rest are with the third seat or,
/// with two players, set aside.
#[derive(Clone, Copy)]
struct Guess {
    share: Hand,
    /// The log chance of the other seats' turns under this deal.
    fit: f32,
    /// The chance of each style for each seat, given those turns.
    styles: ByRole<[f64; STYLES.len()]>,
}

/// It reads nothing but the view.
pub struct Belief<'a> {
    view: &'a SeatView<'a>,
    evaluator: Evaluator<'a>,
    aim: Aim,
    known: ByRole<Hand>,
    pool: Hand,
    /// The other seats' turns with what was public before each, newest first.
    turns: Vec<(Public, Turn)>,
    walker_count: usize,
    walkers: Vec<Guess>,
    /// Late in a game the same few deals come up again and again.
    weighed: FxHashMap<Hand, Guess>,
}

impl<'a> Belief<'a> {
    pub fn new(view: &'a SeatView<'a>, network: &'a Network, aim: Aim, walkers: usize) -> Self {
        let me = view.role();
        let known = ByRole::from_fn(|role| view.known(role));
        let mut public = Public {
            terms: view.public.terms,
            ..Public::opening(view.public.kitty, view.rules.sizes())
        };
        let mut turns = Vec::new();
        for &turn in view.history {
            turns.extend((public.turn != me).then_some((public, turn)));
            public.advance(turn);
        }
        turns.reverse();
        turns.truncate(TURNS_EXPLAINED);
        Belief {
            view,
            evaluator: Evaluator::new(network),
            aim,
            known,
            pool: view.unseen() - known[me.next_of_three()] - known[me.previous_of_three()],
            turns,
            walker_count: walkers,
            walkers: Vec::new(),
            weighed: FxHashMap::default(),
        }
    }

    /// The next world of each walker, always in the same order. Once cancelled, it gives fewer.
    pub fn sample(&mut self, rng: &mut Rng, cancel: &Cancel) -> Vec<World> {
        let mut swaps = LATER_SWAPS;
        if self.walkers.is_empty() {
            (self.walkers, swaps) = (self.starts(rng, cancel), FIRST_SWAPS);
        }
        let mut worlds = Vec::new();
        for index in (0..self.walkers.len()).take_while(|_| !cancel.is_set()) {
            self.walkers[index] = self.walk(self.walkers[index], swaps, rng);
            worlds.push(self.world(&self.walkers[index], rng));
        }
        worlds
    }

    fn starts(&mut self, rng: &mut Rng, cancel: &Cancel) -> Vec<Guess> {
        let next = self.view.next();
        let share_size = self.view.cards_left(next) - self.known[next].len();
        let (mut draws, mut best) = (Vec::new(), f32::MIN);
        for _ in (0..self.walker_count * DRAWS_A_WALKER).take_while(|_| !cancel.is_set()) {
            if let Some(guess) = self.weigh(deal_out(self.pool, share_size, rng), best - HOPELESS) {
                best = best.max(guess.fit);
                draws.push(guess);
            }
        }
        let odds = |guess: &Guess| ((guess.fit - best) * STARTING_PULL).exp();
        let start = |_| draws.choose_weighted(rng, odds).ok().copied();
        (0..self.walker_count).filter_map(start).collect()
    }

    fn walk(&mut self, mut guess: Guess, swaps: usize, rng: &mut Rng) -> Guess {
        if guess.share.is_empty() || guess.share == self.pool {
            return guess;
        }
        for _ in 0..swaps {
            let Guess { share, fit, .. } = guess;
            let swapped = share - deal_out(share, 1, rng) + deal_out(self.pool - share, 1, rng);
            let floor = fit + rng.random::<f32>().ln();
            guess = self.weigh(swapped, floor).unwrap_or(guess);
        }
        guess
    }

    fn world(&self, guess: &Guess, rng: &mut Rng) -> World {
        let style_of = |role: Role| {
            // It draws no number for a seat that no table of the network has.
            if role == Role::Across {
                return Style::Sharp;
            }
            let chances: Vec<_> = STYLES.into_iter().zip(guess.styles[role]).collect();
            match chances.choose_weighted(rng, |&(_, chance)| chance) {
                Ok(&(style, _)) if role != self.view.role() => style,
                _ => Style::Sharp,
            }
        };
        World {
            position: Position {
                hands: self.hands(guess.share),
                public: *self.view.public,
            },
            styles: ByRole::from_fn(style_of),
        }
    }

    fn hands(&self, share: Hand) -> ByRole<Hand> {
        let mut hands = self.known;
        let (me, next) = (self.view.role(), self.view.next());
        hands[next] += share;
        if next != me.previous_of_three() && self.view.cards_left(me.previous_of_three()) > 0 {
            hands[me.previous_of_three()] += self.pool - share;
        }
        hands
    }

    /// `None` as soon as the deal's fit falls below `floor`.
    fn weigh(&mut self, share: Hand, floor: f32) -> Option<Guess> {
        if let Some(&guess) = self.weighed.get(&share) {
            return (guess.fit >= floor).then_some(guess);
        }
        let (hands, mut fit) = (self.hands(share), 0.0);
        let mut styles = ByRole::from_fn(|role| match role.sides_with(self.view.role()) {
            true => A_PARTNERS_STYLE,
            false => AN_OPPONENTS_STYLE,
        });
        for (public, turn) in &self.turns {
            let held_then =
                |role: Role| hands[role] + (self.view.public.played[role] - public.played[role]);
            let position = Position {
                hands: ByRole::from_fn(held_then),
                public: *public,
            };
            let then = position.view(self.view.rules, &[]);
            let chances = chances_of(*turn, &then, &mut self.evaluator, self.aim);
            let so_far = &mut styles[public.turn];
            *so_far = std::array::from_fn(|style| so_far[style] * f64::from(chances[style]));
            let chance: f64 = so_far.iter().sum();
            *so_far = so_far.map(|part| part / chance);
            fit += chance.ln() as f32;
            if fit < floor {
                return None;
            }
        }
        let guess = Guess { share, fit, styles };
        self.weighed.insert(share, guess);
        Some(guess)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Bot, Level};
    use rules::opening;
    use rules::{Rules, seeded_rng};
    use std::collections::HashSet;

    const WALKERS: usize = 16;

    /// Games among bots of one level, each stopped at the landlord's seventh turn if it gets that far.
    fn middle_games(level: Level, deals: u64) -> impl Iterator<Item = (Position, Vec<Turn>)> {
        (0..deals).filter_map(move |seed| {
            let rng = &mut seeded_rng(seed, 0);
            let ((mut position, rules), mut history) =
                (opening(&Rules::default(), rng), Vec::new());
            for _ in 0..18 {
                let turn = Bot::new(level).turn(&position.view(&rules, &history), rng);
                history.push(turn);
                if position.advance(turn).is_some() {
                    return None;
                }
            }
            Some((position, history))
        })
    }

    fn worlds(position: &Position, history: &[Turn]) -> Vec<World> {
        let (rules, network) = (Rules::default(), Network::shipped());
        let view = position.view(&rules, history);
        Belief::new(&view, &network, Aim::Wins, WALKERS)
            .sample(&mut seeded_rng(0, 0), &Cancel::NEVER)
    }

    #[test]
    fn it_beats_a_blind_guess_about_players_unlike_the_network() {
        let (mut by_belief, mut by_chance) = (0, 0);
        for (position, history) in middle_games(Level::Planner, 20) {
            let truth = position.hands[Role::Down];
            let wrong_cards = |world: &World| truth.lacking(world.position.hands[Role::Down]).len();
            by_belief += worlds(&position, &history)
                .iter()
                .map(wrong_cards)
                .sum::<usize>();
            by_chance += worlds(&position, &[])
                .iter()
                .map(wrong_cards)
                .sum::<usize>();
        }
        assert!(by_belief < by_chance, "{by_belief} against {by_chance}");
    }

    #[test]
    fn a_long_history_still_leaves_many_different_worlds() {
        let is_wide_open =
            |position: &Position| position.hands.0[1..3].iter().all(|hand| hand.len() > 7);
        let games: Vec<_> = middle_games(Level::Expert, 20)
            .filter(|game| is_wide_open(&game.0))
            .collect();
        assert!(games.len() > 2);
        for (position, history) in games {
            let worlds = worlds(&position, &history);
            let hands: HashSet<Hand> = worlds
                .iter()
                .map(|world| world.position.hands[Role::Down])
                .collect();
            assert!(
                hands.len() > WALKERS / 2,
                "{} after {history:?}",
                hands.len()
            );
        }
    }

    #[test]
    fn a_seats_turns_show_its_style() {
        let share_sharp = |level: Level| {
            let games = middle_games(level, 10);
            let worlds: Vec<_> = games
                .flat_map(|(position, history)| worlds(&position, &history))
                .collect();
            let sharp = worlds
                .iter()
                .filter(|world| world.styles[Role::Down] == Style::Sharp);
            sharp.count() as f32 / worlds.len() as f32
        };
        let (expert, classic) = (share_sharp(Level::Expert), share_sharp(Level::Classic));
        let at_first = AN_OPPONENTS_STYLE[Style::Sharp as usize] as f32;
        assert!(
            expert > at_first && classic < at_first / 2.0,
            "{expert}, {classic}"
        );
    }
}
