//! A network's decisions in a game, turned into samples with λ-returns over each seat's own decisions.

use super::auction::{self, Answered, Opening};
use super::{batch::Batch, critic::Comparison, loss::output_errors};
use bots::net::{Aim, Candidate, Evaluator, Kernels, Network, Value};
use rules::{Rng, Rules, Seat, SeatView};

/// A decision awaiting its target. Values are the seat's own points.
struct Decision {
    sample: usize,
    seat: Seat,
    heads: [f32; 3],
    stake_after: f32,
    chosen: Value,
    best: Value,
    at_random: bool,
    /// What the critic's comparisons add to its errors.
    gap_errors: [f32; 3],
}

/// One worker's share of a network's step.
pub struct Pupil<'a> {
    network: &'a Network,
    pub evaluator: Evaluator<'a>,
    batch: &'a mut Batch,
    decisions: Vec<Decision>,
}

impl<'a> Pupil<'a> {
    pub fn new(network: &'a Network, batch: &'a mut Batch) -> Pupil<'a> {
        batch.clear(&network.layers);
        Pupil {
            network,
            evaluator: Evaluator::new(network),
            batch,
            decisions: Vec::new(),
        }
    }

    /// Notes a turn, straight after the evaluator has valued it, and returns the outputs for it.
    pub fn note(&mut self, turn: &Choice, chosen: Candidate, best: Value) -> [f32; 3] {
        let Choice { view, stake, .. } = *turn;
        let (heads, inputs) = self.evaluator.trace(view, turn.aim, chosen.turn);
        self.decisions.push(Decision {
            sample: self.batch.add(inputs),
            seat: turn.seat,
            heads,
            stake_after: stake * view.rules.raise(chosen.turn, view.public.bombs),
            chosen: chosen.value.staked(stake),
            best: best.staked(stake),
            at_random: turn.at_random,
            gap_errors: [0.0; 3],
        });
        heads
    }

    /// Adds what the critic makes of the turn that was noted last, and of its rivals.
    pub fn note_gaps(
        &mut self,
        turn: &Choice,
        heads: [f32; 3],
        chosen: Candidate,
        rivals: &[Candidate],
    ) {
        let comparison = Comparison {
            view: turn.view,
            aim: turn.aim,
            heads,
            chosen,
        };
        let gap_errors = comparison.teach(rivals, (self.network, &mut self.evaluator), self.batch);
        if let Some(decision) = self.decisions.last_mut() {
            decision.gap_errors = gap_errors;
        }
    }

    /// Bids for every seat, and notes the answers if it `learns`. `None` if everybody passes.
    pub fn bid(&mut self, rules: &Rules, learns: bool, rng: &mut Rng) -> Option<Opening> {
        let note = |evaluator: &mut Evaluator, said: Answered| {
            if !learns {
                return;
            }
            let (heads, inputs) = evaluator.trace_answer(said.view, said.answer);
            self.decisions.push(Decision {
                sample: self.batch.add(inputs),
                seat: said.seat,
                heads,
                stake_after: said.stake * said.view.raise(said.answer),
                chosen: said.chosen.staked(said.stake),
                best: said.best.staked(said.stake),
                at_random: said.chosen != said.best,
                gap_errors: [0.0; 3],
            });
        };
        auction::hold(&mut self.evaluator, rules, rng, note)
    }

    /// Turns the notes of a game into samples, given what it was worth to each seat.
    pub fn learn(&mut self, mut returns: Vec<Value>, lambda: f32, weight: f32) {
        let kernels = Kernels::detect();
        for decision in self.decisions.drain(..).rev() {
            let target = returns[decision.seat];
            let own = output_errors(decision.heads, decision.stake_after, target);
            let errors: [f32; 3] =
                std::array::from_fn(|head| weight * own[head] + decision.gap_errors[head]);
            self.batch
                .backward(kernels, &self.network.layers, decision.sample, &errors);
            // Earlier decisions learn the worth of the best play here, plus a share of the surprise that followed.
            let lambda = if decision.at_random { 0.0 } else { lambda };
            returns[decision.seat] = decision.best + (target + decision.chosen * -1.0) * lambda;
        }
    }
}

/// Who takes a turn in the card play, and for what.
#[derive(Clone, Copy)]
pub struct Choice<'a> {
    pub view: &'a SeatView<'a>,
    pub aim: Aim,
    pub seat: Seat,
    pub stake: f32,
    pub at_random: bool,
}
