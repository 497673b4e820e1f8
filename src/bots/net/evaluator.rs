//! Runs the network over the candidates of one decision.

use super::features::{Context, hidden, stakes};
use super::layers::Upper;
use super::{Aim, Kernels, Matrix, Network, TableKind, Term, blocks, shortlist};
use rules::{Action, Hand, Play, Question, SeatView, StakeView, Turn, legal_turns};
use std::ops;

/// The worth of a turn to the side that takes it. Points are in units of what was at stake before the turn.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Value {
    pub win: f32,
    /// The points to expect from the games that are won, and from those that are lost.
    pub gained: f32,
    pub lost: f32,
}

/// The logarithm of a multiplier is held within these.
const LOG_MULTIPLIERS: (f32, f32) = (-1.0, 4.0);

impl Value {
    pub fn certain(won: bool, stake: f32) -> Value {
        if won {
            Value {
                win: 1.0,
                gained: stake,
                lost: 0.0,
            }
        } else {
            Value {
                win: 0.0,
                gained: 0.0,
                lost: stake,
            }
        }
    }

    /// The network's outputs: the chance of winning, and the multiplier still to come in a win and in a loss.
    pub fn heads(outputs: [f32; 3]) -> [f32; 3] {
        let (least, most) = LOG_MULTIPLIERS;
        [
            1.0 / (1.0 + (-outputs[0]).exp()),
            outputs[1].clamp(least, most).exp(),
            outputs[2].clamp(least, most).exp(),
        ]
    }

    /// Whether a multiplier is at its limit on the side that a step against `error` would move it to.
    pub fn is_stuck(multiplier: f32, error: f32) -> bool {
        let (least, most) = LOG_MULTIPLIERS;
        if error > 0.0 {
            multiplier <= least.exp() * 1.001
        } else {
            multiplier >= most.exp() * 0.999
        }
    }

    fn of_heads([win, in_win, in_loss]: [f32; 3]) -> Value {
        Value {
            win,
            gained: win * in_win,
            lost: (1.0 - win) * in_loss,
        }
    }

    pub fn points(self) -> f32 {
        self.gained - self.lost
    }

    pub(crate) fn to_the_other_side(self) -> Value {
        Value {
            win: 1.0 - self.win,
            gained: self.lost,
            lost: self.gained,
        }
    }

    fn cap_points(&mut self, most: f32) {
        self.lost += (self.points() - most).max(0.0);
    }

    pub fn score(self, aim: Aim) -> f32 {
        if aim == Aim::Wins {
            self.win
        } else {
            self.points()
        }
    }

    pub fn staked(self, stake: f32) -> Value {
        Value {
            win: self.win,
            gained: self.gained * stake,
            lost: self.lost * stake,
        }
    }
}

impl ops::Add for Value {
    type Output = Value;
    fn add(self, other: Value) -> Value {
        Value {
            win: self.win + other.win,
            gained: self.gained + other.gained,
            lost: self.lost + other.lost,
        }
    }
}

impl ops::Mul<f32> for Value {
    type Output = Value;
    fn mul(self, weight: f32) -> Value {
        Value {
            win: self.win * weight,
            ..self.staked(weight)
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Candidate {
    pub turn: Turn,
    pub value: Value,
}

/// Working memory for one thread.
pub struct Evaluator<'a> {
    network: &'a Network,
    kernels: Kernels,
    /// The first layer's sum for the position and the whole hand.
    shared: Matrix<i16>,
    /// The same for a candidate, and the rows of the hand that it takes away.
    first: Matrix<i16>,
    removed: Vec<Term>,
    upper: Upper<'a>,
    /// If it is rough, the second layer's weights and sums.
    rough: Option<(&'a Matrix<i16>, Vec<i16>)>,
    inputs: Vec<Vec<Term>>,
    turns: Vec<Turn>,
    candidates: Vec<Candidate>,
    work: usize,
}

impl<'a> Evaluator<'a> {
    pub fn new(network: &'a Network) -> Self {
        Evaluator::with_kernels(network, Kernels::detect())
    }

    /// For imagined games: a third quicker, since it sums the second layer in 16 bits too.
    pub fn rough(network: &'a Network) -> Self {
        let second = network.rough_layer();
        Evaluator {
            rough: second.map(|layer| (layer, vec![0; layer.width()])),
            ..Evaluator::new(network)
        }
    }

    pub(super) fn with_kernels(network: &'a Network, kernels: Kernels) -> Self {
        let first = Matrix::zeros(1, network.rounded.width());
        Evaluator {
            network,
            kernels,
            shared: first.clone(),
            first,
            removed: Vec::new(),
            upper: Upper::new(network, network.blocks(), kernels),
            rough: None,
            inputs: vec![Vec::new(); network.layers.len()],
            turns: Vec::new(),
            candidates: Vec::new(),
            work: 0,
        }
    }

    /// The positions and candidates valued so far: a measure of time that is the same on every machine.
    pub fn work(&self) -> usize {
        self.work
    }

    /// The turn to take without thinking: the only one worth weighing, or the best-paid play that goes out.
    pub fn obvious(&mut self, view: &SeatView) -> Option<Turn> {
        legal_turns(view.hand, view.to_beat(), view.rules, &mut self.turns);
        if view.rules.wild().is_some() {
            self.turns
                .retain(|turn| !turn.is_some_and(|play| is_wasteful(play, view)));
        }
        let going_out = self
            .turns
            .iter()
            .flatten()
            .filter(|&&play| view.goes_out(play));
        let going_out = going_out.max_by_key(|&&play| view.rules.multiplier(play));
        going_out
            .map(|&play| Some(play))
            .or((self.turns.len() == 1).then(|| self.turns[0]))
    }

    /// As [`Self::value_listed`], without the turns that are seldom the best, but with `also`.
    pub fn value_likely(
        &mut self,
        view: &SeatView,
        aim: Aim,
        also: impl IntoIterator<Item = Turn>,
    ) -> &[Candidate] {
        shortlist::keep_likely(&mut self.turns, view);
        for turn in also {
            if !self.turns.contains(&turn) {
                self.turns.push(turn);
            }
        }
        self.value_listed(view, aim)
    }

    pub fn best_turn(&mut self, view: &SeatView, aim: Aim) -> Turn {
        self.obvious(view)
            .unwrap_or_else(|| best(self.value_listed(view, aim), aim).turn)
    }

    pub fn best(&mut self, view: &SeatView, aim: Aim) -> Candidate {
        let obvious = self.obvious(view);
        self.turns
            .retain(|&turn| obvious.is_none_or(|only| only == turn));
        best(self.value_listed(view, aim), aim)
    }

    /// Every turn worth weighing, best first. A play that goes out always comes first.
    pub fn ranked(&mut self, view: &SeatView, aim: Aim) -> Vec<Candidate> {
        let obvious = self.obvious(view);
        let mut ranked = self.value_listed(view, aim).to_vec();
        ranked.sort_by(|a, b| b.value.score(aim).total_cmp(&a.value.score(aim)));
        ranked.sort_by_key(|candidate| Some(candidate.turn) != obvious);
        ranked
    }

    /// The legal turns that [`Self::ranked`] leaves out.
    pub fn wasteful(&mut self, view: &SeatView, aim: Aim) -> &[Candidate] {
        legal_turns(view.hand, view.to_beat(), view.rules, &mut self.turns);
        self.turns
            .retain(|turn| turn.is_some_and(|play| is_wasteful(play, view)));
        self.value_listed(view, aim)
    }

    pub fn value_these(
        &mut self,
        view: &SeatView,
        aim: Aim,
        turns: impl Iterator<Item = Turn>,
    ) -> &[Candidate] {
        self.turns.clear();
        self.turns.extend(turns);
        self.value_listed(view, aim)
    }

    /// Values the turns that the last call to [`Self::obvious`] listed, for the same view.
    pub fn value_listed(&mut self, view: &SeatView, aim: Aim) -> &[Candidate] {
        let context = Context::new(view, aim);
        self.inputs[0].clear();
        self.add_position(&context, view);
        context.hand(view.hand, &mut self.inputs[0]);
        self.first.values_mut().fill(0);
        let rounded = &self.network.rounded;
        self.kernels.add_steps(
            self.shared.values_mut(),
            self.first.values(),
            rounded,
            &self.inputs[0],
            &[],
        );
        self.work += 1 + self.turns.len();
        self.candidates.clear();
        for index in 0..self.turns.len() {
            let turn = self.turns[index];
            let value = match turn {
                Some(play) if view.goes_out(play) => {
                    Value::certain(true, view.raise_on_going_out(play))
                }
                _ => Value::of_heads(self.forward(&context, view, turn))
                    .staked(view.rules.raise(turn, view.public.bombs)),
            };
            self.candidates.push(Candidate { turn, value });
        }
        &self.candidates
    }

    fn add_position(&mut self, context: &Context, view: &SeatView) {
        context.position(&mut self.inputs[0]);
        if self.network.is_critic() {
            hidden::position(view, &mut self.inputs[0]);
        }
    }

    fn add_candidate(&mut self, context: &Context, view: &SeatView, turn: Turn) {
        context.candidate(turn, &mut self.inputs[0]);
        if self.network.is_critic() {
            hidden::candidate(view, turn, &mut self.inputs[0]);
        }
    }

    fn forward(&mut self, context: &Context, view: &SeatView, turn: Turn) -> [f32; 3] {
        self.inputs[0].clear();
        self.removed.clear();
        context.hand_change(
            turn.map_or(Hand::EMPTY, Play::cards),
            &mut self.inputs[0],
            &mut self.removed,
        );
        self.add_candidate(context, view, turn);
        let rounded = &self.network.rounded;
        self.kernels.add_steps(
            self.first.values_mut(),
            self.shared.values(),
            rounded,
            &self.inputs[0],
            &self.removed,
        );
        let (table, odds) = (TableKind::of(view.rules), &self.network.odds);
        let correction = odds.get(table, context.aim(), view.role());
        let block = blocks::of(view, self.upper.blocks);
        Value::heads(correction.apply(self.upper_layers(block)))
    }

    /// The worth of an answer before the card play, in units of a farmer's stake before it.
    pub fn value_answer(&mut self, view: &StakeView, answer: Action) -> Value {
        Value::of_heads(self.trace_answer(view, answer).0).staked(view.raise(answer))
    }

    /// Each legal answer and its worth. No bid counts on being outbid, and no pass on somebody else's bad call.
    ///
    /// Among its own copies the network would learn to bluff on bad hands, which fails against anyone who lets the bid stand.
    pub fn value_answers(&mut self, view: &StakeView) -> Vec<(Action, Value)> {
        let valued = |answer: Action| (answer, self.value_answer(view, answer));
        let mut answers: Vec<_> = view.answers().into_iter().map(valued).collect();
        if let (Question::Bid { above, .. }, [(Action::Pass, pass), low @ .., (top, at_top)]) =
            (view.question, &mut answers[..])
        {
            // The top bid always stands.
            let as_landlord = at_top.points() / view.raise(*top);
            // An opening bid stands only where a pass would have thrown the deal in, for nothing.
            let baseline = if above == 0 { pass.points() } else { 0.0 };
            for (bid, value) in low {
                value.cap_points(baseline + as_landlord * view.raise(*bid));
            }
        }
        if let (Some(share), [(Action::Pass, pass), (Action::Call, call)]) =
            (self.network.odds.most_for_not_calling, &mut answers[..])
        {
            pass.cap_points(share * call.points().max(0.0));
        }
        answers
    }

    /// As [`Self::trace`], for an answer.
    pub fn trace_answer(&mut self, view: &StakeView, answer: Action) -> ([f32; 3], &[Vec<Term>]) {
        self.inputs[0].clear();
        stakes::answer(view, answer, &mut self.inputs[0]);
        self.shared.values_mut().fill(0);
        let (sum, rounded) = (self.first.values_mut(), &self.network.rounded);
        self.kernels
            .add_steps(sum, self.shared.values(), rounded, &self.inputs[0], &[]);
        let (table, odds) = (TableKind::of(view.rules), &self.network.odds);
        let correction = odds.for_answers(table, answer == Action::Pass);
        let outputs = correction.apply(self.upper_layers(blocks::STAKES));
        (Value::heads(outputs), &self.inputs)
    }

    fn upper_layers(&mut self, block: usize) -> [f32; 3] {
        let mut known = (0, self.first.values());
        if let Some((layer, sums)) = &mut self.rough {
            let size = layer.values().len() / self.upper.blocks;
            let rows = &layer.values()[block * size..][..size];
            self.kernels.rough_layer(sums, known.1, rows);
            known = (1, sums);
        }
        let outputs = self.upper.outputs(known, block, &mut self.inputs);
        std::array::from_fn(|head| outputs[head])
    }

    /// For training, straight after [`Self::value_listed`]: the heads for one turn, and every layer's inputs.
    /// Beyond the first layer, the last input is the bias.
    pub fn trace(&mut self, view: &SeatView, aim: Aim, turn: Turn) -> ([f32; 3], &[Vec<Term>]) {
        let context = Context::new(view, aim);
        let heads = self.forward(&context, view, turn);
        self.inputs[0].clear();
        self.add_position(&context, view);
        let rest = view.hand - turn.map_or(Hand::EMPTY, Play::cards);
        context.hand(rest, &mut self.inputs[0]);
        self.add_candidate(&context, view, turn);
        (heads, &self.inputs)
    }
}

/// Wilds multiply a hand's plays, and most of the new ones throw a wild away: it replaces a card
/// that is kept, or is a wing, or its body carries wings that break a group.
fn is_wasteful(play: Play, view: &SeatView) -> bool {
    if play.wilds() == 0 || view.goes_out(play) {
        return false;
    }
    let naturals = view.rules.naturals(view.hand);
    let wings = play.wings();
    naturals.lacking(play.body()).len() < play.wilds() || naturals.only(wings.ranks()) != wings
}

/// The first of the best, as in [`Evaluator::ranked`].
pub fn best(candidates: &[Candidate], aim: Aim) -> Candidate {
    let better = |a: Candidate, &b: &Candidate| {
        if b.value.score(aim) > a.value.score(aim) {
            b
        } else {
            a
        }
    };
    candidates.iter().fold(candidates[0], better)
}
