//! What a round pays: each farmer wins or loses the base stake times every factor, and the
//! landlord loses or wins the sum.

use super::{Kind, Rules, Seat, Stakes, Step};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Spring {
    /// The landlord won and no farmer played.
    Spring,
    /// The farmers won and the landlord played once.
    Anti,
}

impl Spring {
    /// The spring, if any, in a finished card play.
    pub(super) fn find(steps: &[Step], landlord: Seat, landlord_won: bool) -> Option<Spring> {
        let plays = || steps.iter().filter(|step| step.action.play().is_some());
        let by_landlord = plays().filter(|step| step.seat == landlord).count();
        if landlord_won {
            (plays().count() == by_landlord).then_some(Spring::Spring)
        } else {
            (by_landlord == 1).then_some(Spring::Anti)
        }
    }
}

/// Why the stake is multiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    Rob,
    OpenHand,
    Bomb,
    Rocket,
    Spring(Spring),
}

/// One term of the multiplier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Factor {
    pub cause: Cause,
    /// How often it occurred.
    pub times: u32,
    /// What all those times multiply by.
    pub value: i64,
}

/// Everything public that the score depends on.
#[derive(Clone, Copy)]
pub(super) struct Ledger<'a> {
    pub rules: &'a Rules,
    pub stakes: &'a Stakes,
    pub steps: &'a [Step],
    pub spring: Option<Spring>,
}

impl Ledger<'_> {
    /// The terms that apply to every farmer so far.
    pub fn factors(&self) -> Vec<Factor> {
        let played = |kind: Kind| {
            let plays = self.steps.iter().filter_map(|step| step.action.play());
            plays.filter(|play| play.kind() == kind).count() as u32
        };
        let each = self.rules.multipliers;
        let mut terms = vec![
            (Cause::Rob, self.stakes.robs.into(), each.rob),
            (Cause::OpenHand, self.stakes.open.into(), each.open_hand),
            (Cause::Bomb, played(Kind::Bomb), each.bomb),
            (Cause::Rocket, played(Kind::Rocket), each.rocket),
        ];
        terms.extend(self.spring.map(|it| (Cause::Spring(it), 1, each.spring)));
        terms
            .into_iter()
            .filter(|&(_, times, _)| times > 0)
            .map(|(cause, times, by)| Factor {
                cause,
                times,
                value: i64::from(by).pow(times),
            })
            .collect()
    }

    /// What this farmer's base stake is multiplied by.
    pub fn multiplier(&self, farmer: Seat) -> i64 {
        match self.rules.multipliers.cap {
            0 => self.uncapped(farmer),
            cap => self.uncapped(farmer).min(cap.into()),
        }
    }

    fn uncapped(&self, farmer: Seat) -> i64 {
        let shared: i64 = self.factors().iter().map(|factor| factor.value).product();
        let doublings = if self.stakes.doubled.contains(&farmer) {
            1 + u32::from(self.stakes.redoubled)
        } else {
            0
        };
        shared * i64::from(self.rules.multipliers.double).pow(doublings)
    }

    pub fn outcome(&self, landlord: Seat, landlord_won: bool) -> Outcome {
        let mut points = vec![0; self.rules.seats()];
        let mut capped = false;
        for farmer in Seat::all(self.rules.seats()).filter(|&seat| seat != landlord) {
            let stake = i64::from(self.stakes.base) * self.multiplier(farmer);
            capped |= self.multiplier(farmer) < self.uncapped(farmer);
            points[farmer] = if landlord_won { -stake } else { stake };
            points[landlord] -= points[farmer];
        }
        Outcome {
            landlord,
            landlord_won,
            spring: self.spring,
            factors: self.factors(),
            capped,
            points,
        }
    }
}

/// How a round ended.
///
/// ```
/// use doudizhu::{Bot, Level, Match, Rules, Seat};
///
/// let mut table = Match::new(Rules::default(), 1);
/// for seat in Seat::all(3) {
///     table.seat_bot(seat, Bot::new(Level::Planner))?;
/// }
/// table.run_bots()?;
/// let observation = table.observe(Seat::new(0))?;
/// let outcome = observation.outcome().expect("somebody bid on this deal");
/// assert_eq!(outcome.points().iter().sum::<i64>(), 0);
/// assert_eq!(outcome.won(outcome.landlord()), outcome.points()[outcome.landlord()] > 0);
/// # Ok::<(), doudizhu::Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Outcome {
    pub(crate) landlord: Seat,
    pub(crate) landlord_won: bool,
    pub(crate) spring: Option<Spring>,
    pub(crate) factors: Vec<Factor>,
    /// Whether the cap lowered what some farmer pays or wins.
    pub(crate) capped: bool,
    pub(crate) points: Vec<i64>,
}

impl Outcome {
    /// Who was landlord.
    pub fn landlord(&self) -> Seat {
        self.landlord
    }

    /// Whether this seat's side won.
    pub fn won(&self, seat: Seat) -> bool {
        (seat == self.landlord) == self.landlord_won
    }

    /// What each seat won or paid, in the order of the seats.
    pub fn points(&self) -> &[i64] {
        &self.points
    }
}
