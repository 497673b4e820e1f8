//! A small network that deals out the hidden cards as the play so far makes likely.
//!
//! It gives the next seat its share of one rank after another, seeing what it has dealt already, so that it can
//! keep a straight together. Its outputs shift the log odds of a fair deal, so every deal that it makes is possible.

use super::features::{guess, part};
use super::layers::{self, Layered, Upper};
use super::{Kernels, Matrix, Term};
use rand::RngExt;
use rules::{Hand, Rank, Rng, SeatView};

/// One for each role and rank.
pub(super) const BLOCKS: usize = 3 * 15;
const HIDDEN: [usize; 2] = [256, 32];
/// A seat holds from none to four of a rank.
pub const COUNTS: usize = 5;

/// Only for the usual tables, where the hidden cards lie in two piles.
#[derive(Clone)]
pub struct Guesser {
    layers: Vec<Matrix>,
    rounded: Matrix<i16>,
}

impl Layered for Guesser {
    fn layers(&self) -> &[Matrix] {
        &self.layers
    }

    fn layers_mut(&mut self) -> (&mut [Matrix], &mut Matrix<i16>) {
        (&mut self.layers, &mut self.rounded)
    }
}

impl Guesser {
    /// It deals fairly, whatever has been played.
    pub fn zeros(hidden: &[usize]) -> Guesser {
        Guesser {
            layers: layers::zeros(guess::GUESS_FEATURES, hidden, BLOCKS),
            rounded: Matrix::zeros(guess::GUESS_FEATURES, hidden[0]),
        }
    }

    pub fn untrained(rng: &mut Rng) -> Guesser {
        let mut guesser = Guesser::zeros(&HIDDEN);
        layers::randomise(&mut guesser.layers[..HIDDEN.len()], BLOCKS, rng);
        guesser.round();
        guesser
    }
}

/// One rank being dealt.
pub struct RankOdds<'a> {
    pub rank: Rank,
    /// The chance that the next seat gets each count of the unknown cards.
    pub chances: [f32; COUNTS],
    /// Every layer's inputs, for training.
    pub inputs: &'a [Vec<Term>],
}

/// The next seat's unknown cards, or those of the lower ranks while the others are still to be dealt.
#[derive(Clone, Copy)]
pub struct Drawn {
    pub cards: Hand,
    /// The log of how much likelier the guesser thinks them than a fair deal would make them.
    pub lift: f32,
    /// How many of the draws gave them.
    pub copies: usize,
}

/// The guesser at work on one position.
pub struct Guessing<'a> {
    view: &'a SeatView<'a>,
    guesser: &'a Guesser,
    kernels: Kernels,
    upper: Upper<'a>,
    pool: Hand,
    wanted: usize,
    /// The first layer's sums, by the number of ranks still to deal.
    sums: Matrix<i16>,
    inputs: Vec<Vec<Term>>,
}

impl<'a> Guessing<'a> {
    pub fn new(guesser: &'a Guesser, view: &'a SeatView<'a>) -> Self {
        let (kernels, pool, next) = (Kernels::detect(), view.unplaced(), view.next());
        let mut inputs = vec![Vec::new(); guesser.layers.len()];
        guess::position(view, pool, &mut inputs[0]);
        let mut sums = Matrix::zeros(pool.ranks().size() + 2, guesser.rounded.width());
        let (position, zeros) = sums.row_and_next(pool.ranks().size());
        kernels.add_steps(position, zeros, &guesser.rounded, &inputs[0], &[]);
        Guessing {
            view,
            guesser,
            kernels,
            upper: Upper::new(guesser, BLOCKS, kernels),
            pool,
            wanted: view.cards_left(next) - view.known(next).len(),
            sums,
            inputs,
        }
    }

    /// The different results of so many draws. They are made together, which is quicker and spreads them more evenly.
    pub fn draws(&mut self, copies: usize, rng: &mut Rng) -> Vec<Drawn> {
        self.deal_all(copies, |odds, copies| {
            let (mut earned, mut left) = (rng.random::<f32>(), copies);
            let last = odds.chances.iter().rposition(|&chance| chance > 0.0);
            std::array::from_fn(|count| {
                earned += odds.chances[count] * copies as f32;
                let share = match Some(count) == last {
                    true => left,
                    false => left.min(earned as usize),
                };
                (earned, left) = (earned.fract(), left - share);
                share
            })
        })
    }

    /// One draw, in which `choose` gives each count that is in doubt.
    pub fn deal(&mut self, mut choose: impl FnMut(RankOdds) -> usize) -> Drawn {
        self.deal_all(1, |odds, _| {
            let chosen = choose(odds);
            std::array::from_fn(|count| usize::from(count == chosen))
        })[0]
    }

    /// `share` says how many of so many draws get each count of a rank.
    fn deal_all(
        &mut self,
        copies: usize,
        mut share: impl FnMut(RankOdds, usize) -> [usize; COUNTS],
    ) -> Vec<Drawn> {
        let (cards, mut all) = (Hand::EMPTY, Vec::new());
        let nothing = Drawn {
            cards,
            lift: 0.0,
            copies,
        };
        self.deal_on(nothing, self.pool, &mut share, &mut all);
        all
    }

    /// Adds to `all` each way in which it goes on to deal the `pool`.
    fn deal_on(
        &mut self,
        so_far: Drawn,
        pool: Hand,
        share: &mut impl FnMut(RankOdds, usize) -> [usize; COUNTS],
        all: &mut Vec<Drawn>,
    ) {
        let lacking = self.wanted - so_far.cards.len();
        let is_in_doubt = 0 < lacking && lacking < pool.len();
        let Some(rank) = pool.ranks().lowest().filter(|_| is_in_doubt) else {
            let cards = so_far.cards + if lacking > 0 { pool } else { Hand::EMPTY };
            return all.push(Drawn { cards, ..so_far });
        };
        let (view, next) = (self.view, self.view.next());
        let (later, held) = pool.set_apart(rank);
        let (before, depth) = (self.inputs[0].len(), later.ranks().size());
        let piles_lack = [lacking, pool.len() - lacking];
        let is_wild = view.rules.wilds_in(pool).count(rank) > 0;
        self.inputs[0].extend(guess::question(held, is_wild, piles_lack));
        self.sum_from(before, depth);
        let block = part(view.role()).0 * 15 + rank.index();
        let asked = (0, self.sums.row(depth));
        let shifts = self.upper.outputs(asked, block, &mut self.inputs);
        let fair = fair_chances(held, piles_lack);
        let (chances, inputs) = (shifted(fair, shifts), &self.inputs);
        let shares = share(
            RankOdds {
                rank,
                chances,
                inputs,
            },
            so_far.copies,
        );

        let last = Some(view.public.after(next)).filter(|&role| role != view.role());
        for (count, copies) in shares.into_iter().enumerate().filter(|it| it.1 > 0) {
            self.inputs[0].truncate(before);
            for (role, count) in [(Some(next), count), (last, held - count)] {
                let has = |role| guess::dealt(role, rank, view.known(role).count(rank) + count);
                self.inputs[0].extend(role.map(has));
            }
            self.sum_from(before, depth);
            let cards = so_far.cards + Hand::of(rank, count);
            let lift = so_far.lift + (chances[count] / fair[count]).ln();
            self.deal_on(
                Drawn {
                    cards,
                    lift,
                    copies,
                },
                later,
                share,
                all,
            );
        }
        self.inputs[0].truncate(before);
    }

    /// Makes the sums at this depth from those of the one before, and the inputs from `first` on.
    fn sum_from(&mut self, first: usize, depth: usize) {
        let ((sum, start), added) = (self.sums.row_and_next(depth), &self.inputs[0][first..]);
        self.kernels
            .add_steps(sum, start, &self.guesser.rounded, added, &[]);
    }
}

/// How a fair deal shares this many copies of a rank between piles that lack these numbers of cards.
fn fair_chances(copies: usize, [first, second]: [usize; 2]) -> [f32; COUNTS] {
    let ways = |places: usize, cards: usize| {
        let more = |ways, taken| ways * places.saturating_sub(taken) / (taken + 1);
        (0..cards).fold(1, more) as f32
    };
    let all = ways(first + second, copies);
    std::array::from_fn(|count| match copies.checked_sub(count) {
        Some(rest) => ways(first, count) * ways(second, rest) / all,
        None => 0.0,
    })
}

fn shifted(fair: [f32; COUNTS], shifts: &[f32]) -> [f32; COUNTS] {
    /// Keeps the odds finite and above zero, whatever the weights.
    const MOST: f32 = 30.0;
    let odds: [f32; COUNTS] = std::array::from_fn(|count| match fair[count] {
        0.0 => 0.0,
        chance => chance * MOST.min(shifts[count]).max(-MOST).exp(),
    });
    let total: f32 = odds.iter().sum();
    odds.map(|odds| odds / total)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use rules::testing::{any_rules, fresh_round, hands, seeded, to_act};
    use rules::{Position, Role, Rules, View, seeded_rng};

    #[test]
    fn a_guesser_that_knows_nothing_deals_fairly() {
        let rules = Rules::default();
        let position = Position::endgame(hands(["9", "33", "345"]), Role::Landlord, &rules);
        let (guesser, view) = (Guesser::zeros(&[16]), position.view(&rules, &[]));
        let (mut guessing, rng) = (Guessing::new(&guesser, &view), &mut seeded_rng(0, 0));
        for (at_once, slack) in [(1, 150), (4, 150), (10_000, 3)] {
            let draws = (0..10_000 / at_once).flat_map(|_| guessing.draws(at_once, rng));
            let draws: Vec<Drawn> = draws.collect();
            assert!(draws.iter().all(|draw| draw.lift.abs() < 1e-5));
            for (cards, in_ten) in [("33", 3), ("34", 3), ("35", 3), ("45", 1)] {
                let alike = draws.iter().filter(|draw| draw.cards.to_string() == cards);
                let times: usize = alike.map(|draw| draw.copies).sum();
                assert!(times.abs_diff(1000 * in_ten) < slack, "{cards}");
            }
        }
    }

    proptest! {
        #![proptest_config(seeded(60))]

        #[test]
        fn whatever_its_weights_it_deals_only_what_the_seat_can_hold(rules in any_rules(), seed: u64, scale in prop_oneof![Just(1.0f32), Just(6e4)]) {
            prop_assume!(crate::net::Tables::Usual.beyond(&rules).is_none());
            let (mut guesser, rng) = (Guesser::zeros(&[16]), &mut seeded_rng(seed, 0));
            layers::randomise(&mut guesser.layers, BLOCKS, rng);
            guesser.layers[1].values_mut().iter_mut().for_each(|weight| *weight *= scale);
            guesser.round();
            let mut round = fresh_round(rules, seed);
            while let Some(observation) = to_act(&round) {
                if let Some(View::Play(view)) = observation.view() {
                    let (draws, next) = (Guessing::new(&guesser, &view).draws(5, rng), view.next());
                    prop_assert_eq!(draws.iter().map(|it| it.copies).sum::<usize>(), 5);
                    for Drawn { cards, lift, .. } in draws {
                        prop_assert!(view.unplaced().holds(cards) && lift.is_finite());
                        prop_assert_eq!(cards.len() + view.known(next).len(), view.cards_left(next));
                    }
                }
                crate::Bot::new(crate::Level::Random).act(&mut round, rng, &support::cancel::Cancel::NEVER);
            }
        }
    }
}
