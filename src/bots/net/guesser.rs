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

/// The guesser at work on one position.
pub struct Guessing<'a> {
    view: &'a SeatView<'a>,
    guesser: &'a Guesser,
    kernels: Kernels,
    upper: Upper<'a>,
    pool: Hand,
    /// The first layer's sums: for the position; with the ranks dealt so far; and with the rank to deal.
    sums: [Vec<i16>; 3],
    position_inputs: usize,
    inputs: Vec<Vec<Term>>,
}

impl<'a> Guessing<'a> {
    pub fn new(guesser: &'a Guesser, view: &'a SeatView<'a>) -> Self {
        let (kernels, pool) = (Kernels::detect(), view.unplaced());
        let mut inputs = vec![Vec::new(); guesser.layers.len()];
        guess::position(view, pool, &mut inputs[0]);
        let mut sums = [(); 3].map(|()| vec![0; guesser.rounded.width()]);
        let [position, zeros, _] = &mut sums;
        kernels.add_steps(position, zeros, &guesser.rounded, &inputs[0], &[]);
        Guessing {
            view,
            guesser,
            kernels,
            upper: Upper::new(guesser, BLOCKS, kernels),
            pool,
            sums,
            position_inputs: inputs[0].len(),
            inputs,
        }
    }

    /// The next seat's unknown cards, and the log of how much likelier it thinks them than a fair deal would make them.
    pub fn draw(&mut self, rng: &mut Rng) -> (Hand, f32) {
        self.deal(|odds| {
            let mut left = rng.random::<f32>();
            let mut possible = (0..COUNTS).filter(|&count| odds.chances[count] > 0.0);
            let last = possible.next_back().unwrap_or(0);
            let drawn = possible.find(|&count| {
                left -= odds.chances[count];
                left < 0.0
            });
            drawn.unwrap_or(last)
        })
    }

    /// As [`Self::draw`], where `choose` gives each count that is in doubt.
    pub fn deal(&mut self, mut choose: impl FnMut(RankOdds) -> usize) -> (Hand, f32) {
        let (view, rounded) = (self.view, &self.guesser.rounded);
        let next = view.next();
        let last = Some(view.public.after(next)).filter(|&role| role != view.role());
        let wanted = view.cards_left(next) - view.known(next).len();
        let wilds = view.rules.wilds_in(self.pool).ranks();
        let (mut pool, mut cards, mut lift) = (self.pool, Hand::EMPTY, 0.0);
        let [position, so_far, asked] = &mut self.sums;
        so_far.copy_from_slice(position);
        self.inputs[0].truncate(self.position_inputs);
        for rank in self.pool.ranks() {
            let (copies, lacking) = (pool.count(rank), wanted - cards.len());
            if lacking == 0 || lacking == pool.len() {
                break;
            }
            let piles_lack = [lacking, pool.len() - lacking];
            let question = guess::question(copies, wilds.contains(rank), piles_lack);
            self.kernels
                .add_steps(asked, so_far, rounded, &question, &[]);
            let block = part(view.role()).0 * 15 + rank.index();
            let shifts = self.upper.outputs((0, asked), block, &mut self.inputs);
            let fair = fair_chances(copies, piles_lack);
            let chances = shifted(fair, shifts);

            let before = self.inputs[0].len();
            self.inputs[0].extend(question);
            let count = choose(RankOdds {
                rank,
                chances,
                inputs: &self.inputs,
            });
            self.inputs[0].truncate(before);
            for (role, count) in [(Some(next), count), (last, copies - count)] {
                let held = |role| guess::dealt(role, rank, view.known(role).count(rank) + count);
                self.inputs[0].extend(role.map(held));
            }
            self.kernels
                .add_steps(asked, so_far, rounded, &self.inputs[0][before..], &[]);
            std::mem::swap(asked, so_far);
            lift += (chances[count] / fair[count]).ln();
            cards += Hand::of(rank, count);
            pool -= Hand::of(rank, copies);
        }
        if cards.len() < wanted {
            cards += pool;
        }
        (cards, lift)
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
        let draws: Vec<_> = (0..10_000).map(|_| guessing.draw(rng)).collect();
        assert!(draws.iter().all(|draw| draw.1.abs() < 1e-5));
        for (cards, in_ten) in [("33", 3), ("34", 3), ("35", 3), ("45", 1)] {
            let times = draws.iter().filter(|draw| draw.0.to_string() == cards);
            assert!(times.count().abs_diff(1000 * in_ten) < 150, "{cards}");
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
                    let ((cards, lift), next) = (Guessing::new(&guesser, &view).draw(rng), view.next());
                    prop_assert!(view.unplaced().holds(cards) && lift.is_finite());
                    prop_assert_eq!(cards.len() + view.known(next).len(), view.cards_left(next));
                }
                crate::Bot::new(crate::Level::Random).act(&mut round, rng, &support::cancel::Cancel::NEVER);
            }
        }
    }
}
