//! One line of play through many imagined deals at once.
//!
//! The deals stay together for as long as the other seats take the same turns in them, since the searcher cannot tell
//! them apart until then. So it can choose its own later turns by how they fare in those deals, without a peek.

use crate::belief::World;
use crate::net::{Aim, Candidate, Evaluator, Value, best};
use crate::prospect::network_weight;
use crate::style::{Options, Style};
use rand::RngExt;
use rules::{ByRole, Hand, Play, Position, Public, Rng, Role, Rules, SeatView, Turn};
use support::cancel::Cancel;

/// At a later decision it tries this many rivals of the network's favourite, no further behind than this in win chance.
const MOST_RIVALS: usize = 3;
const REACH: f32 = 0.4;
/// In fewer deals, the best rival would only be the luckiest.
const FEWEST_DEALS: f32 = 4.0;
/// A favourite that wins this share of the deals is good enough.
const NEARLY_ALL: f32 = 0.97;
const LOTS: usize = 32;

/// An imagined deal, with how its seats play.
#[derive(Clone, Copy)]
pub struct Deal {
    hands: ByRole<Hand>,
    styles: ByRole<Style>,
    /// They decide close choices, and alike in every line, so that luck cancels between two lines.
    lots: [u8; LOTS],
    /// Its place among the deals that it was last grouped with.
    place: usize,
}

impl Deal {
    pub fn of(world: &World, rng: &mut Rng) -> Deal {
        Deal {
            hands: world.position.hands,
            styles: world.styles,
            lots: rng.random(),
            place: 0,
        }
    }

    fn lot(&self, role: Role) -> f32 {
        let lot = self.lots[(self.hands[role].len() + 11 * role.index()) % LOTS];
        (f32::from(lot) + 0.5) / 256.0
    }
}

pub struct Plans<'a> {
    view: &'a SeatView<'a>,
    evaluator: Evaluator<'a>,
    aim: Aim,
    /// How much of a line's value comes from the network's at each of the searcher's decisions.
    /// That is steadier than the result, which counts in a long line.
    share_of_a_decision: f32,
    cancel: &'a Cancel,
}

impl<'a> Plans<'a> {
    pub fn new(
        view: &'a SeatView<'a>,
        evaluator: Evaluator<'a>,
        aim: Aim,
        cancel: &'a Cancel,
    ) -> Self {
        Plans {
            view,
            evaluator,
            aim,
            share_of_a_decision: (0.02 + network_weight(view) / 80.0).min(0.25),
            cancel,
        }
    }

    pub fn work(&self) -> usize {
        self.evaluator.work()
    }

    /// What `first` is worth in each deal, if one later turn may also differ from the network's. Nonsense once cancelled.
    pub fn values(&mut self, deals: &[Deal], first: Turn) -> Vec<Value> {
        self.after(self.view.public, deals, first, true)
    }

    fn rules(&self) -> &'a Rules {
        self.view.rules
    }

    /// The searcher's value in each deal, in units of the stake before `turn`.
    fn after(&mut self, public: &Public, deals: &[Deal], turn: Turn, may_plan: bool) -> Vec<Value> {
        let (me, mover, mut raise) = (self.view.role(), public.turn, 1.0);
        let mut position = Position {
            hands: deals[0].hands,
            public: *public,
        };
        let out = position.advance_raising(turn, self.rules(), &mut raise);
        if out.is_some() || self.cancel.is_set() {
            return vec![Value::certain(mover.sides_with(me), raise); deals.len()];
        }
        let mut deals = deals.to_vec();
        for (place, deal) in deals.iter_mut().enumerate() {
            deal.hands[mover] -= turn.map_or(Hand::EMPTY, Play::cards);
            deal.place = place;
        }
        let values = match position.public.turn == me {
            true => self.at_own_turn(&position, &deals, may_plan),
            false => self.at_anothers_turn(&position.public, &mut deals, may_plan),
        };
        values.into_iter().map(|it| it.staked(raise)).collect()
    }

    fn at_own_turn(&mut self, position: &Position, deals: &[Deal], may_plan: bool) -> Vec<Value> {
        let (view, public, aim) = (position.view(self.rules(), &[]), &position.public, self.aim);
        if let Some(turn) = self.evaluator.obvious(&view) {
            return self.after(public, deals, turn, may_plan);
        }
        let mut candidates = self.evaluator.value_likely(&view, aim, None).to_vec();
        let favourite = best(&candidates, aim);
        let mut values = self.after(public, deals, favourite.turn, may_plan);

        let (count, weight) = (deals.len() as f32, network_weight(&view));
        let wins: f32 = values.iter().map(|value| value.win).sum();
        let is_won = aim == Aim::Wins && wins > NEARLY_ALL * count;
        if may_plan && count >= weight.max(FEWEST_DEALS) && !is_won {
            let worth = |candidate: &Candidate, values: &[Value]| {
                let measured: f32 = values.iter().map(|value| value.score(aim)).sum();
                measured + weight * candidate.value.score(aim)
            };
            let mut most = worth(&favourite, &values);
            let floor = favourite.value.score(aim) - REACH * aim.unit();
            candidates.retain(|it| it.turn != favourite.turn && it.value.score(aim) > floor);
            candidates.sort_by(|a, b| b.value.score(aim).total_cmp(&a.value.score(aim)));
            for rival in candidates.iter().take(MOST_RIVALS) {
                let own = self.after(public, deals, rival.turn, false);
                if worth(rival, &own) > most {
                    (most, values) = (worth(rival, &own), own);
                }
            }
        }
        let share = self.share_of_a_decision;
        let steadied = |value: Value| value * (1.0 - share) + favourite.value * share;
        values.into_iter().map(steadied).collect()
    }

    fn at_anothers_turn(
        &mut self,
        public: &Public,
        deals: &mut [Deal],
        may_plan: bool,
    ) -> Vec<Value> {
        let (role, mut values) = (public.turn, vec![Value::default(); deals.len()]);
        let mut groups: Vec<(Turn, Vec<Deal>)> = Vec::new();
        let mut add = |turn: Turn, deal: Deal| match groups.iter_mut().find(|it| it.0 == turn) {
            Some(group) => group.1.push(deal),
            None => groups.push((turn, vec![deal])),
        };
        deals.sort_by_key(|deal| deal.hands[role]);
        for alike in deals.chunk_by(|a, b| a.hands[role] == b.hands[role]) {
            let position = Position {
                hands: alike[0].hands,
                public: *public,
            };
            let view = position.view(self.rules(), &[]);
            if let Some(turn) = self.evaluator.obvious(&view) {
                alike.iter().for_each(|&deal| add(turn, deal));
                continue;
            }
            let with_habit = alike.iter().any(|deal| deal.styles[role] != Style::Sharp);
            let options = Options::of(&view, None, with_habit, &mut self.evaluator, self.aim);
            for &deal in alike {
                add(options.drawn(deal.styles[role], deal.lot(role)), deal);
            }
        }
        for (turn, group) in groups {
            for (deal, value) in group.iter().zip(self.after(public, &group, turn, may_plan)) {
                values[deal.place] = value;
            }
        }
        values
    }
}
