//! What a round pays.

use super::{BySeat, Kind, Rules, Seat, Stakes, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spring {
    /// The landlord won and no farmer played.
    Spring,
    /// The farmers won and the landlord played once.
    Anti,
}

/// One term of the multiplier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Factor {
    Rob,
    OpenHand,
    Bomb,
    Rocket,
    Spring(Spring),
}

/// The terms that apply to both farmers so far: each with how often it occurred and what it multiplies by in all.
pub(super) fn factors(
    rules: &Rules,
    stakes: &Stakes,
    history: &[Turn],
    spring: Option<Spring>,
) -> Vec<(Factor, u32, i64)> {
    let played = |kind: Kind| {
        history
            .iter()
            .flatten()
            .filter(|play| play.kind() == kind)
            .count() as u32
    };
    let each = rules.multipliers;
    let terms = [
        (Factor::Rob, stakes.robs.into(), each.rob),
        (Factor::OpenHand, stakes.open.into(), each.open_hand),
        (Factor::Bomb, played(Kind::Bomb), each.bomb),
        (Factor::Rocket, played(Kind::Rocket), each.rocket),
        (
            Factor::Spring(spring.unwrap_or(Spring::Spring)),
            spring.is_some().into(),
            each.spring,
        ),
    ];
    terms
        .into_iter()
        .filter(|term| term.1 > 0)
        .map(|(factor, times, by)| (factor, times, i64::from(by).pow(times)))
        .collect()
}

/// `shared` with this farmer's own doubling, under the cap.
pub(super) fn farmer_multiplier(rules: &Rules, stakes: &Stakes, shared: i64, farmer: Seat) -> i64 {
    let doublings = if stakes.doubled[farmer] {
        1 + u32::from(stakes.redoubled)
    } else {
        0
    };
    let multiplier = shared * i64::from(rules.multipliers.double).pow(doublings);
    if rules.multipliers.cap == 0 {
        multiplier
    } else {
        multiplier.min(rules.multipliers.cap.into())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub landlord: Seat,
    pub landlord_won: bool,
    pub spring: Option<Spring>,
    pub factors: Vec<(Factor, u32, i64)>,
    /// Whether the cap lowered what some farmer pays or wins.
    pub capped: bool,
    pub points: BySeat<i64>,
}

impl Outcome {
    /// `history` runs from the landlord's first lead if `from_deal`; springs exist only then.
    pub(super) fn new(
        rules: &Rules,
        stakes: &Stakes,
        landlord: Seat,
        out: Seat,
        history: &[Turn],
        from_deal: bool,
    ) -> Outcome {
        let landlord_won = out == landlord;
        let landlord_plays = history.iter().step_by(3).flatten().count();
        let spring = match landlord_won {
            _ if !from_deal => None,
            true => (history.iter().flatten().count() == landlord_plays).then_some(Spring::Spring),
            false => (landlord_plays == 1).then_some(Spring::Anti),
        };
        let factors = factors(rules, stakes, history, spring);
        let shared = factors.iter().map(|term| term.2).product();
        let mut uncapped = *rules;
        uncapped.multipliers.cap = 0;
        let (mut points, mut capped) = (BySeat::default(), false);
        for farmer in [landlord.next(), landlord.previous()] {
            let multiplier = farmer_multiplier(rules, stakes, shared, farmer);
            capped |= multiplier < farmer_multiplier(&uncapped, stakes, shared, farmer);
            let won = i64::from(stakes.base)
                * if landlord_won {
                    -multiplier
                } else {
                    multiplier
                };
            points[farmer] = won;
            points[landlord] -= won;
        }
        Outcome {
            landlord,
            landlord_won,
            spring,
            factors,
            capped,
            points,
        }
    }

    pub fn won(&self, seat: Seat) -> bool {
        (seat == self.landlord) == self.landlord_won
    }
}
