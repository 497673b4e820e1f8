//! A round looked back on from one seat.

use super::{Advice, Assessment, Why};
use bots::net::Network;
use bots::{Beyond, Bot, Level, bidding};
use rules::{Action, Deal, Question, Round, Seat, StakeView, Step, seeded_rng};
use support::cancel::Cancel;

const LINE_LENGTH: usize = 6;
const HANDS_COMPARED: usize = 99;
/// The errors of the hands compared cancel out, so each needs fewer kitties than the one dealt.
const KITTIES_OF_EACH: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub struct Grade {
    /// How many steps came before.
    pub step: usize,
    pub question: Option<Question>,
    pub made: Assessment,
    pub best: Assessment,
    pub forced: bool,
    /// Only a mistake has one, and not every mistake.
    pub why: Option<Why>,
}

impl Grade {
    /// Any action of `seat` after this many steps, judged only on that seat's view at the time.
    pub fn of(round: &Round, step: usize, seat: Seat, action: Action) -> Option<Grade> {
        let observation = round.rewound(step).observe(seat);
        let advice = Advice::for_turn(&observation)?;
        let (made, best) = (advice.of(action)?, advice.best());
        Some(Grade {
            step,
            question: observation.question(),
            made,
            best,
            forced: advice.is_forced(),
            why: made
                .verdict
                .is_mistake()
                .then(|| Why::of(&observation, &made, &best))
                .flatten(),
        })
    }
}

/// The round with another action after this many steps, and from then on `expert` in every seat.
pub fn played_on(round: &Round, step: usize, seat: Seat, action: Action) -> Round {
    let mut branch = round.branched(step);
    if branch.apply(seat, action).is_ok() {
        while branch.turn().is_some() {
            Bot::new(Level::Expert).act(&mut branch, &mut seeded_rng(0, 0), &Cancel::NEVER);
        }
    }
    branch
}

/// What `expert` scores in `seat` against the same bots, if it takes over after this many steps.
pub fn experts_points(
    round: &Round,
    step: usize,
    seat: Seat,
    bots: &[Bot],
    stepped: &dyn Fn(usize),
    cancel: &Cancel,
) -> Option<i64> {
    let (mut again, expert, rng) = (
        round.rewound(step),
        Bot::new(Level::Expert),
        &mut seeded_rng(0, 0),
    );
    while let Some(turn) = again.turn().filter(|_| !cancel.is_set()) {
        let player = if turn == seat { &expert } else { &bots[turn] };
        player.act(&mut again, rng, cancel);
        stepped(again.steps().len());
    }
    again.outcome().map(|outcome| outcome.points[seat])
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Review {
    /// Why there are no grades, under rules that the coach cannot judge.
    pub beyond: Option<Beyond>,
    pub grades: Vec<Grade>,
    /// For each grade that is a mistake: the better action, then `expert` in every seat with the real cards.
    pub lines: Vec<Vec<Step>>,
    /// The share of random hands that are weaker than the one dealt.
    pub deal_strength: Option<f32>,
    /// What `expert` scores in this seat, after the same bidding, against the same bots.
    pub expert_points: Option<i64>,
}

/// Every action of `seat`, each judged only on that seat's view at the time.
pub fn grades(round: &Round, seat: Seat) -> Vec<Grade> {
    let grade = |(step, taken): (usize, &Step)| Grade::of(round, step, seat, taken.action);
    round
        .chosen_steps()
        .filter(|(_, step)| step.seat == seat)
        .filter_map(grade)
        .collect()
}

pub fn mistakes(grades: &[Grade]) -> usize {
    grades
        .iter()
        .filter(|grade| grade.made.verdict.is_mistake())
        .count()
}

/// `bots` has the player of each seat. `progress` is told the share done.
pub fn review(
    round: &Round,
    seat: Seat,
    bots: &[Bot],
    progress: &dyn Fn(f32),
    cancel: &Cancel,
) -> Review {
    if let beyond @ Some(_) = super::beyond(round.rules()) {
        return Review {
            beyond,
            ..Review::default()
        };
    }
    let expert = Bot::new(Level::Expert);
    let rng = &mut seeded_rng(0, 0);
    let grades = grades(round, seat);
    let mut line = |grade: &Grade| {
        let mut branch = round.rewound(grade.step);
        if grade.made.verdict.is_mistake() && branch.apply(seat, grade.best.action).is_ok() {
            (1..LINE_LENGTH).for_each(|_| expert.act(&mut branch, rng, cancel));
        }
        branch.steps()[grade.step..].to_vec()
    };
    let lines = grades.iter().map(&mut line).collect();
    progress(0.1);
    let comparing = |done: f32| progress(0.1 + 0.2 * done);
    let deal_strength = round
        .deal()
        .map(|deal| deal_strength(round, deal, seat, &comparing, cancel));

    let replaying = |steps: usize| {
        progress(0.3 + 0.7 * (steps as f32 / round.steps().len().max(1) as f32).min(1.0))
    };
    let expert_points = round.position().and_then(|_| {
        experts_points(
            round,
            round.steps_before_the_play(),
            seat,
            bots,
            &replaying,
            cancel,
        )
    });
    Review {
        beyond: None,
        grades,
        lines,
        deal_strength,
        expert_points,
    }
}

fn deal_strength(
    round: &Round,
    deal: &Deal,
    seat: Seat,
    progress: &dyn Fn(f32),
    cancel: &Cancel,
) -> f32 {
    let network = Network::shipped();
    let (rules, rng) = (round.rules().before_the_draw(), &mut seeded_rng(0, 1));
    let strength = |deal: &Deal, kitties: usize| {
        let view = StakeView::first(&rules, deal.hands[seat].hand(), Question::Call);
        bidding::as_landlord(&view, &network, kitties).win
    };
    let dealt = strength(deal, bidding::SAMPLES);
    let is_weaker = |&done: &usize| {
        progress(done as f32 / HANDS_COMPARED as f32);
        strength(&Deal::shuffled(&rules, seat, rng), KITTIES_OF_EACH) < dealt
    };
    let hands = (0..HANDS_COMPARED).take_while(|_| !cancel.is_set());
    hands.filter(is_weaker).count() as f32 / (HANDS_COMPARED + 1) as f32
}
