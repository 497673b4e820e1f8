//! A rating with the luck taken out. Each round is compared with `expert`'s on the same cards: by its
//! result, and turn by turn by the chance of winning that the player's choice gave up.

use super::{Advice, experts_points};
use bots::Bot;
use rules::{Round, Seat};
use support::cancel::Cancel;

/// The turn-by-turn comparison measures the same thing as the results, with far less noise.
const SHARE_OF_RESULT: f32 = 0.15;
/// For someone who plays just as `expert` does.
const EXPERT: f32 = 2000.0;
/// Points for each whole win in a round.
const SCALE: f32 = 2000.0;
/// A new player starts as if they had played this many rounds at this rating.
const FIRST_GUESS: (f32, f32) = (3.0, 1000.0);
const ROUNDS_THAT_COUNT: usize = 100;
/// The spread of one round's rating, until there are enough rounds to measure it.
const USUAL_SPREAD: f32 = 500.0;

/// Each rank's lowest rating, and the bots in the other two seats.
pub const RANKS: [(i32, [&str; 2]); 8] = [
    (0, ["casual", "planner"]),
    (1150, ["casual", "planner"]),
    (1300, ["planner", "casual"]),
    (1450, ["planner", "veteran"]),
    (1600, ["veteran", "shark"]),
    (1720, ["shark", "veteran"]),
    (1820, ["shark", "expert"]),
    (1900, ["expert", "master"]),
];

/// How many more wins the seat earned in a finished round than `expert` would have; mostly less than none.
pub fn performance(round: &Round, seat: Seat, bots: &[Bot]) -> Option<f32> {
    let won = round.outcome()?.won(seat);
    let expert_won = experts_points(
        round,
        round.steps_before_the_play(),
        seat,
        bots,
        &|_| {},
        &Cancel::NEVER,
    )? > 0;
    let own_turns = round.chosen_steps().filter(|(_, step)| step.seat == seat);
    let given_up: f32 = own_turns
        .filter_map(|(index, step)| {
            let advice = Advice::for_turn(&round.rewound(index).observe(seat))?;
            // Bids are valued roughly, so only clear mistakes count. Without them, a reckless bid would
            // leave no chance to give up, and so rate as perfect play.
            let made = advice
                .of(step.action)
                .filter(|it| step.question.is_none() || it.verdict.is_mistake())?;
            Some((advice.best().win - made.win).max(0.0))
        })
        .sum();
    Some(
        SHARE_OF_RESULT * (f32::from(won) - f32::from(expert_won))
            - (1.0 - SHARE_OF_RESULT) * given_up.min(1.0),
    )
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub value: i32,
    /// Half of its 95% interval.
    pub margin: i32,
}

impl Rating {
    /// From the performances, oldest first.
    pub fn of(performances: &[f32]) -> Rating {
        let recent = &performances[performances.len().saturating_sub(ROUNDS_THAT_COUNT)..];
        let ratings = || {
            recent
                .iter()
                .map(|performance| EXPERT + SCALE * performance)
        };
        let (guessed_rounds, guess) = FIRST_GUESS;
        let guessed_rounds = if recent.len() < performances.len() {
            0.0
        } else {
            guessed_rounds
        };
        let count = recent.len() as f32 + guessed_rounds;
        let mean = (ratings().sum::<f32>() + guessed_rounds * guess) / count;
        let squares = ratings().map(|rating| (rating - mean).powi(2)).sum::<f32>()
            + guessed_rounds * USUAL_SPREAD.powi(2);
        Rating {
            value: mean.round() as i32,
            margin: (1.96 * squares.sqrt() / count).round() as i32,
        }
    }

    pub fn rank(self) -> usize {
        RANKS
            .iter()
            .rposition(|rank| self.value >= rank.0)
            .unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use bots::Level;
    use rules::testing::hand;
    use rules::{Action, Deal, Rules, Start, seeded_rng};

    #[test]
    fn a_hopeless_hand_that_was_bid_for_does_not_rate_as_perfect_play() {
        let (rules, me) = (Rules::default(), Seat::FIRST);
        let hands = [
            "33445578899JJQQKK",
            "345566777TTTTAA2B",
            "34668899JJQQK222R",
        ]
        .map(hand);
        let mut round = Round::new(
            rules,
            Start::Deal(Deal::fixed(&hands, None, me, rules.sizes()).unwrap()),
        );
        round.apply(me, Action::Bid(3)).unwrap();
        let experts = vec![Bot::new(Level::Expert); 3];
        while round.turn().is_some() {
            experts[0].act(&mut round, &mut seeded_rng(0, 0), &Cancel::NEVER);
        }
        assert!(performance(&round, me, &experts).unwrap() < -0.1);
    }
}
