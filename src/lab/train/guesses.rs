//! The guesser learns from the same games as the player, by the cards that the next seat really holds.

use super::batch::Batch;
use bots::net::{Guesser, Guessing, Kernels, Layered};
use rand::RngExt;
use rules::{Hand, Rng, SeatView};

/// The turns of one game are much alike, so only this share of them is learned from.
const SHARE_OF_TURNS: f32 = 0.2;

/// One worker's share of the guesser's step.
pub struct Guesses<'a> {
    guesser: &'a Guesser,
    batch: &'a mut Batch,
}

impl<'a> Guesses<'a> {
    pub fn new(guesser: &'a Guesser, batch: &'a mut Batch) -> Self {
        batch.clear(guesser.layers());
        Guesses { guesser, batch }
    }

    pub fn note(&mut self, view: &SeatView, next_hand: Hand, rng: &mut Rng) {
        if rng.random::<f32>() >= SHARE_OF_TURNS {
            return;
        }
        let (kernels, layers) = (Kernels::detect(), self.guesser.layers());
        let unknown = next_hand - view.known(view.next());
        Guessing::new(self.guesser, view).deal(|odds| {
            let (count, mut errors) = (unknown.count(odds.rank), odds.chances);
            errors[count] -= 1.0;
            let sample = self.batch.add(odds.inputs);
            self.batch.backward(kernels, layers, sample, &errors);
            count
        });
    }
}
