//! Guessing the hidden hands: deals that fit the cards seen, as often as they explain the play so far.
//!
//! Few drawn deals explain a long history, so choosing among them gives copies of a handful. So walkers
//! start from those, and each swaps cards between the hidden hands (Metropolis).

mod clumps;
mod draws;

use super::net::{Aim, Evaluator, Guessing, Network};
use super::style::{STYLES, Style, chances_of};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rules::{ByRole, Hand, Play, Position, Public, Rank, Ranks, Rng, Role, SeatView, Turn};
use rustc_hash::FxHashMap;
use support::cancel::Cancel;

/// Swaps that a walker tries before it sets out, and then before each of its worlds.
const FIRST_SWAPS: usize = 8;
const SWAPS_A_WORLD: usize = 3;
/// The chance of each style before a turn is seen. A partner is trusted until it gives cause not to be.
const AN_OPPONENTS_STYLE: [f64; STYLES.len()] = [0.6, 0.2, 0.2];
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

/// Each choice of `count` cards of `pool`, with the number of ways to make it. `None` if there are more than `most`.
fn choices(pool: Hand, count: usize, most: usize) -> Option<Vec<(Hand, f32)>> {
    let mut partial = vec![(Hand::EMPTY, 1.0)];
    for rank in pool.ranks() {
        let (held, later) = (pool.count(rank), pool.only(Ranks::above(rank)).len());
        let mut longer = Vec::new();
        for (cards, mut ways) in partial {
            for copies in 0..=held.min(count - cards.len()) {
                if cards.len() + copies + later >= count {
                    longer.push((cards + Hand::of(rank, copies), ways));
                }
                ways *= (held - copies) as f32 / (copies + 1) as f32;
            }
        }
        partial = Some(longer).filter(|all| all.len() <= most)?;
    }
    (partial.len() <= most).then_some(partial)
}

/// One guess at everything hidden.
pub struct World {
    pub position: Position,
    pub styles: ByRole<Style>,
}

/// The unknown cards of the next seat, of the one after it and of the fourth. With two players the second pile is set aside.
type Piles = [Hand; 3];

/// A deal of the unknown cards.
#[derive(Clone, Copy)]
struct Guess {
    piles: Piles,
    /// Its [`Belief::prior`], plus the log chance of the other seats' turns under it.
    fit: f32,
    /// The chance of each style for each seat, given those turns.
    styles: ByRole<[f64; STYLES.len()]>,
}

/// A deal that changes by a card at a time.
pub struct Walker(Guess);

/// It reads nothing but the view.
pub struct Belief<'a> {
    view: &'a SeatView<'a>,
    evaluator: Evaluator<'a>,
    /// Without it, deals are drawn fairly.
    guessing: Option<Guessing<'a>>,
    aim: Aim,
    known: ByRole<Hand>,
    pool: Hand,
    /// As [`clumps::pull`].
    pull: f32,
    /// The other seats, from the one that plays next.
    others: Vec<Role>,
    /// The other seats' turns with what was public before each, newest first.
    turns: Vec<(Public, Turn)>,
    /// Late in a game the same few deals come up again and again.
    weighed: FxHashMap<Piles, Guess>,
}

impl<'a> Belief<'a> {
    pub fn new(view: &'a SeatView<'a>, network: &'a Network, aim: Aim) -> Self {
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
        let others: Vec<Role> = me
            .others()
            .filter(|&role| view.cards_left(role) > 0)
            .collect();
        // The guesser has only ever seen whole histories, at its own tables.
        let told = view.history.iter().flatten().copied().map(Play::cards);
        let is_whole = told.sum::<Hand>() == view.public.played.0.into_iter().sum();
        let is_fit = is_whole && network.tables.beyond(view.rules).is_none();
        let guesser = network.guesser.as_ref().filter(|_| is_fit);
        Belief {
            view,
            guessing: guesser.map(|guesser| Guessing::new(guesser, view)),
            evaluator: Evaluator::rough(network),
            aim,
            known,
            pool: view.unplaced(),
            pull: clumps::pull(view.rules),
            others,
            turns,
            weighed: FxHashMap::default(),
        }
    }

    /// So many walkers, each at a likely deal. Once cancelled, it gives fewer.
    pub fn walkers(&mut self, count: usize, rng: &mut Rng, cancel: &Cancel) -> Vec<Walker> {
        let starts = self.starts(count, rng, cancel).into_iter();
        let starts = starts.take_while(|_| !cancel.is_set());
        let set_out = |start: Guess| Walker(self.walk(start, FIRST_SWAPS, rng));
        starts.map(set_out).collect()
    }

    pub fn next_world(&mut self, walker: &mut Walker, rng: &mut Rng) -> World {
        walker.0 = self.walk(walker.0, SWAPS_A_WORLD, rng);
        self.world(&walker.0, rng)
    }

    /// That of each walker. Once cancelled, it gives fewer.
    pub fn next_worlds(
        &mut self,
        walkers: &mut [Walker],
        rng: &mut Rng,
        cancel: &Cancel,
    ) -> Vec<World> {
        let walkers = walkers.iter_mut().take_while(|_| !cancel.is_set());
        walkers.map(|it| self.next_world(it, rng)).collect()
    }

    /// Every deal that fits, each with its chance, unless there are more than `most`.
    pub fn every_world(&mut self, most: usize) -> Option<Vec<(Position, f32)>> {
        let unknown = |role: &Role| self.view.cards_left(*role) - self.known[*role].len();
        let (first, fourth) = (
            unknown(&self.others[0]),
            self.others.get(2).map_or(0, unknown),
        );
        let mut deals = Vec::new();
        for (next, ways) in choices(self.pool, first, most)? {
            for (last, more_ways) in choices(self.pool - next, fourth, most - deals.len())? {
                deals.push(([next, self.pool - next - last, last], ways * more_ways));
            }
        }
        let mut worlds = Vec::new();
        for (piles, ways) in deals {
            let fit = self.weigh(piles, f32::MIN)?.fit;
            worlds.push((self.position(piles), ways.ln() + fit));
        }
        let likeliest = worlds.iter().map(|world| world.1).fold(f32::MIN, f32::max);
        let total: f32 = worlds.iter().map(|world| (world.1 - likeliest).exp()).sum();
        worlds
            .iter_mut()
            .for_each(|world| world.1 = (world.1 - likeliest).exp() / total);
        Some(worlds)
    }

    fn random_piles(&self, rng: &mut Rng) -> Piles {
        let mut dealt = |pool: Hand, role: Role| {
            deal_out(
                pool,
                self.view.cards_left(role) - self.known[role].len(),
                rng,
            )
        };
        let first = dealt(self.pool, self.others[0]);
        let rest = self.pool - first;
        let fourth = self
            .others
            .get(2)
            .map_or(Hand::EMPTY, |&role| dealt(rest, role));
        [first, rest - fourth, fourth]
    }

    fn walk(&mut self, mut guess: Guess, swaps: usize, rng: &mut Rng) -> Guess {
        let filled: Vec<usize> = (0..3)
            .filter(|&pile| !guess.piles[pile].is_empty())
            .collect();
        for _ in 0..swaps {
            let (one, other) = match filled[..] {
                [one, other] => (one, other),
                [_, _, _] => [(0, 1), (0, 2), (1, 2)][rng.random_range(0..3)],
                _ => break,
            };
            let mut piles = guess.piles;
            let [given, taken] = [one, other].map(|pile| deal_out(piles[pile], 1, rng));
            piles[one] = piles[one] - given + taken;
            piles[other] = piles[other] - taken + given;
            let floor = guess.fit + rng.random::<f32>().ln();
            guess = self.weigh(piles, floor).unwrap_or(guess);
        }
        guess
    }

    fn world(&self, guess: &Guess, rng: &mut Rng) -> World {
        let style_of = |role: Role| {
            if role == Role::Across && self.view.rules.seats() < 4 {
                return Style::Sharp;
            }
            let chances: Vec<_> = STYLES.into_iter().zip(guess.styles[role]).collect();
            match chances.choose_weighted(rng, |&(_, chance)| chance) {
                Ok(&(style, _)) if role != self.view.role() => style,
                _ => Style::Sharp,
            }
        };
        World {
            position: self.position(guess.piles),
            styles: ByRole::from_fn(style_of),
        }
    }

    fn position(&self, piles: Piles) -> Position {
        Position {
            hands: self.hands(piles),
            public: *self.view.public,
        }
    }

    /// The deal as it stood when `public` was.
    fn back_at(&self, public: &Public, piles: Piles) -> Position {
        let (hands, played) = (self.hands(piles), self.view.public.played);
        Position {
            hands: ByRole::from_fn(|role| hands[role] + (played[role] - public.played[role])),
            public: *public,
        }
    }

    fn hands(&self, piles: Piles) -> ByRole<Hand> {
        let mut hands = self.known;
        for (&role, pile) in self.others.iter().zip(piles) {
            hands[role] += pile;
        }
        hands
    }

    /// `None` as soon as the deal's fit falls below `floor`.
    fn weigh(&mut self, piles: Piles, floor: f32) -> Option<Guess> {
        if let Some(&guess) = self.weighed.get(&piles) {
            return (guess.fit >= floor).then_some(guess);
        }
        let mut guess = self.unexplained(piles);
        for age in 0..self.turns.len() {
            if guess.fit < floor {
                return None;
            }
            self.explain(&mut guess, age);
        }
        self.weighed.insert(piles, guess);
        (guess.fit >= floor).then_some(guess)
    }

    /// The log of how much likelier the way of dealing makes these piles than a fair deal would, plus a constant.
    fn prior(&self, piles: Piles) -> f32 {
        if self.pull == 0.0 {
            return 0.0;
        }
        let (hands, played) = (self.hands(piles), self.view.public.played);
        let couples = |&role: &Role| clumps::couples(hands[role] + played[role]);
        self.pull * self.others.iter().map(couples).sum::<f32>()
    }

    fn unexplained(&self, piles: Piles) -> Guess {
        let styles = ByRole::from_fn(|role| match role.sides_with(self.view.role()) {
            true => A_PARTNERS_STYLE,
            false => AN_OPPONENTS_STYLE,
        });
        Guess {
            piles,
            fit: self.prior(piles),
            styles,
        }
    }

    /// Adds the evidence of one of the other seats' turns, counted back from the newest.
    fn explain(&mut self, guess: &mut Guess, age: usize) {
        let (public, turn) = &self.turns[age];
        let position = self.back_at(public, guess.piles);
        let then = position.view(self.view.rules, &[]);
        let chances = chances_of(*turn, &then, &mut self.evaluator, self.aim);
        let so_far = &mut guess.styles[public.turn];
        *so_far = std::array::from_fn(|style| so_far[style] * f64::from(chances[style]));
        let chance: f64 = so_far.iter().sum();
        *so_far = so_far.map(|part| part / chance);
        guess.fit += chance.ln() as f32;
    }

    /// As [`Evaluator::work`].
    pub fn work(&self) -> usize {
        self.evaluator.work()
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
        let (rules, network) = (Rules::default(), Network::shipped(&Rules::default()));
        let view = position.view(&rules, history);
        let (mut belief, rng) = (
            Belief::new(&view, &network, Aim::Wins),
            &mut seeded_rng(0, 0),
        );
        let mut walkers = belief.walkers(WALKERS, rng, &Cancel::NEVER);
        belief.next_worlds(&mut walkers, rng, &Cancel::NEVER)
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
    fn the_imagined_hands_have_about_as_many_bombs_as_the_real_ones_however_they_were_dealt() {
        let dealt = |swaps, packet| Rules {
            deal: rules::Shuffle::Clumped { swaps, packet },
            ..Rules::default()
        };
        let shipped = Network::shipped(&Rules::default());
        let mut unguided = Network::clone(&shipped);
        unguided.guesser = None;
        for rules in [Rules::default(), dealt(12, 6), dealt(20, 4)] {
            for network in [&*shipped, &unguided] {
                let (mut real, mut imagined) = (0.0, 0.0);
                let bombs = |it: &Position| {
                    (it.hands[Role::Down].bombs() + it.hands[Role::Up].bombs()) as f32
                };
                for seed in 0..1000 {
                    let (position, rng) = (
                        opening(&rules, &mut seeded_rng(seed, 0)).0,
                        &mut seeded_rng(seed, 1),
                    );
                    let view = position.view(&rules, &[]);
                    let mut belief = Belief::new(&view, network, Aim::Wins);
                    let mut walker = belief.walkers(1, rng, &Cancel::NEVER).remove(0);
                    real += bombs(&position);
                    imagined += bombs(&belief.next_world(&mut walker, rng).position);
                }
                assert!(
                    (0.8..1.25).contains(&(imagined / real)),
                    "{imagined} for {real} in {:?}",
                    rules.deal
                );
            }
        }
    }

    #[test]
    fn each_choice_of_cards_is_counted_as_often_as_it_can_be_dealt() {
        let hand = rules::testing::hand;
        let all = choices(hand("33345"), 2, 4).unwrap();
        let wanted = [("45", 1.0), ("35", 3.0), ("34", 3.0), ("33", 3.0)];
        assert_eq!(all, wanted.map(|(cards, ways)| (hand(cards), ways)));
        assert_eq!(choices(hand("33345"), 2, 3), None);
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
