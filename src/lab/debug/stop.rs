//! Running on until something of interest is about to happen.

use super::branch::{Branch, Seated};
use super::insight::{cost, opinions};
use bots::Answer;
use coach::Advice;
use rules::split::{self, CLASSIC_STAGES, Grouped};
use rules::{Hand, Rng, Rules};
use support::cancel::Cancel;

/// A search through new deals gives up after this many.
pub const MOST_DEALS: usize = 1000;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Condition {
    /// A play takes a part of one of its bot's groups.
    #[default]
    BreaksGroup,
    BreaksBomb,
    /// The choices of the two bots differ in cost by more than the threshold. With no coach, they only differ.
    Disagree,
    ClassicIsLonger,
    /// A play costs more than the threshold.
    Loses,
}

impl Condition {
    pub const ALL: [Condition; 5] = [
        Condition::BreaksGroup,
        Condition::BreaksBomb,
        Condition::Disagree,
        Condition::ClassicIsLonger,
        Condition::Loses,
    ];

    pub fn name(self) -> &'static str {
        [
            "breaks-group",
            "breaks-bomb",
            "disagree",
            "classic-longer",
            "loses",
        ][self as usize]
    }
}

#[derive(Clone)]
pub struct Stop {
    pub condition: Condition,
    /// A share of the stake, by `expert`'s measure.
    pub threshold: f32,
    pub pair: [Seated; 2],
    /// Only the turns of the bot with this id count.
    pub only: Option<String>,
}

impl Stop {
    /// Whether it holds of the step that follows the first `steps`. Only the card play counts.
    fn holds(&self, branch: &Branch, steps: usize, cancel: &Cancel) -> Answer<bool> {
        let step = branch.round().steps()[steps];
        let player = &branch.players[step.seat];
        if step.question.is_some()
            || self
                .only
                .as_deref()
                .is_some_and(|id| player.id.bot() != Some(id))
        {
            return Ok(false);
        }
        let observation = branch.round().rewound(steps).observe(step.seat);
        let (held, rules) = (observation.hand(), observation.rules());
        let hand = held.hand();
        Ok(match self.condition {
            Condition::BreaksGroup => {
                let groups = player.agent.split_if_any(hand, rules, cancel)?;
                groups.is_ok_and(|groups| {
                    !Grouped::new(groups, held)
                        .left_broken(step.cards)
                        .is_empty()
                })
            }
            Condition::BreaksBomb => step
                .action
                .play()
                .is_some_and(|play| rules.breaks_a_bomb(hand, play)),
            Condition::Disagree => match &opinions(&observation, &self.pair, cancel)?[..] {
                [first, second] => {
                    first.decision.action != second.decision.action
                        && first
                            .cost
                            .zip(second.cost)
                            .is_none_or(|(one, other)| (one - other).abs() >= self.threshold)
                }
                _ => false,
            },
            Condition::ClassicIsLonger => classic_is_longer(hand, rules),
            Condition::Loses => Advice::for_turn(&observation)
                .is_some_and(|advice| cost(&advice, step.action) > self.threshold),
        })
    }
}

fn classic_is_longer(hand: Hand, rules: &Rules) -> bool {
    let classic = split::with_wings(&split::classic(hand, &CLASSIC_STAGES, rules), rules);
    classic.len() > split::fewest(hand, rules).len()
}

/// How many steps come before the first, from `from` on, at which the stop holds. Where the branch
/// ends too soon, its bots play on.
pub fn run_until(
    branch: &mut Branch,
    from: usize,
    stop: &Stop,
    cancel: &Cancel,
) -> Answer<Option<usize>> {
    for steps in (from..).take_while(|_| !cancel.is_set()) {
        while steps >= branch.steps() {
            if !branch.advance(cancel)? {
                return Ok(None);
            }
        }
        if stop.holds(branch, steps, cancel)? {
            return Ok(Some(steps));
        }
    }
    Ok(None)
}

/// The same in deal after deal, with the players and rules of `like`.
pub fn run_through_new_deals(
    like: &Branch,
    stop: &Stop,
    rng: &mut Rng,
    cancel: &Cancel,
) -> Answer<Option<(Branch, usize)>> {
    for _ in (0..MOST_DEALS).take_while(|_| !cancel.is_set()) {
        let mut branch = Branch::dealt(like.round().rules(), like.players.clone(), rng);
        if let Some(steps) = run_until(&mut branch, 0, stop, cancel)? {
            return Ok(Some((branch, steps)));
        }
    }
    Ok(None)
}
