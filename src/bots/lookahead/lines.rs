//! Lines of play from one position, in which each seat sees only its own hand.

use crate::net::{Aim, Candidate, Evaluator, Value, best};
use rules::{Hand, Position, Rules, Turn};
use rustc_hash::FxHashMap;
use std::ops::RangeInclusive;

/// How much of what is left of a line's value comes from the mover's next decision. A λ-return is steadier than the result.
const SHARE_OF_A_DECISION: f32 = 0.1;
/// A line ends at a decision whose mover's chance of winning is outside these.
const IN_DOUBT: RangeInclusive<f32> = 0.005..=0.99;

pub struct Lines<'a> {
    rules: &'a Rules,
    evaluator: Evaluator<'a>,
    aim: Aim,
    /// A number for each sequence of turns, by that of the sequence before its last turn.
    sequences: FxHashMap<(usize, Turn), usize>,
    /// The same hand after the same turns chooses alike in every deal.
    choices: FxHashMap<(usize, Hand), Candidate>,
}

impl<'a> Lines<'a> {
    pub fn new(rules: &'a Rules, evaluator: Evaluator<'a>, aim: Aim) -> Self {
        Lines {
            rules,
            evaluator,
            aim,
            sequences: FxHashMap::default(),
            choices: FxHashMap::default(),
        }
    }

    pub fn work(&self) -> usize {
        self.evaluator.work()
    }

    /// What `first` is worth to the mover in this deal, with the network in every seat from then on.
    pub fn value(&mut self, mut position: Position, first: Turn) -> Value {
        let (me, mut turn, mut sequence) = (position.public.turn, first, 0);
        let (mut stake, mut sum, mut share_left) = (1.0, Value::default(), 1.0);
        loop {
            if let Some(out) = position.advance_raising(turn, self.rules, &mut stake) {
                return sum + Value::certain(out.sides_with(me), stake) * share_left;
            }
            let unused = self.sequences.len() + 1;
            sequence = *self.sequences.entry((sequence, turn)).or_insert(unused);
            let view = position.view(self.rules, &[]);
            if let Some(obvious) = self.evaluator.obvious(&view) {
                turn = obvious;
                continue;
            }
            let choose = || best(self.evaluator.value_likely(&view, self.aim, None), self.aim);
            let known = self.choices.entry((sequence, view.hand));
            let chosen = *known.or_insert_with(choose);
            if !IN_DOUBT.contains(&chosen.value.win) {
                let value = match view.role().sides_with(me) {
                    true => chosen.value,
                    false => chosen.value.to_the_other_side(),
                };
                return sum + value.staked(stake) * share_left;
            }
            turn = chosen.turn;
            if view.role() == me {
                let share = SHARE_OF_A_DECISION * share_left;
                sum = sum + chosen.value.staked(stake) * share;
                share_left -= share;
            }
        }
    }
}
