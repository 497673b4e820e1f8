//! How another seat may play, as `master` imagines it: by the network's values, by habit, or a little of each.

use super::classic;
use super::net::{Aim, Candidate, Evaluator};
use rules::{SeatView, Turn, split};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Style {
    /// A strong player, though not the network itself.
    Sharp,
    Casual,
    /// One who seldom looks past the groups in their hand.
    Habitual,
}

pub const STYLES: [Style; 3] = [Style::Sharp, Style::Casual, Style::Habitual];

/// The share of anybody's turns that nothing explains.
const SURPRISE: f32 = 0.03;

impl Style {
    /// The win chance that it gives up to take the habitual turn, which is `classic`'s.
    fn habit(self) -> f32 {
        [0.0, 0.1, 0.4][self as usize]
    }

    /// A turn that gives up this much more is e times less likely.
    fn slack(self) -> f32 {
        [0.015, 0.05, 0.12][self as usize]
    }

    /// The turn that it is most likely to take.
    pub fn turn(self, view: &SeatView, evaluator: &mut Evaluator, aim: Aim) -> Turn {
        if self == Style::Sharp {
            return evaluator.best_turn(view, aim);
        }
        evaluator.obvious(view).unwrap_or_else(|| {
            let habitual = habitual_turn(view);
            let appeal = |candidate: &Candidate| self.appeal(candidate, habitual, aim);
            let candidates = evaluator.value_listed(view, aim).iter();
            let best = candidates.max_by(|a, b| appeal(a).total_cmp(&appeal(b)));
            best.map_or(habitual, |candidate| candidate.turn)
        })
    }

    /// In win chance, whatever the aim.
    fn appeal(self, candidate: &Candidate, habitual: Turn, aim: Aim) -> f32 {
        let pull = if candidate.turn == habitual {
            self.habit()
        } else {
            0.0
        };
        candidate.value.score(aim) / aim.unit() + pull
    }
}

fn habitual_turn(view: &SeatView) -> Turn {
    let groups = split::classic(view.hand, &split::CLASSIC_STAGES, view.rules);
    classic::choose(view, &groups).0
}

/// The chance that a player of each style takes `turn`.
pub fn chances_of(
    turn: Turn,
    view: &SeatView,
    evaluator: &mut Evaluator,
    aim: Aim,
) -> [f32; STYLES.len()] {
    /// Stands for the number of choices where they were never listed.
    const MANY: f32 = 20.0;
    match evaluator.obvious(view) {
        Some(obvious) if obvious == turn => return [1.0; STYLES.len()],
        Some(_) => return [SURPRISE / MANY; STYLES.len()],
        None => {}
    }
    let (candidates, habitual) = (evaluator.value_listed(view, aim), habitual_turn(view));
    let taken = candidates.iter().find(|candidate| candidate.turn == turn);
    STYLES.map(|style| {
        let appeal = |candidate: &Candidate| style.appeal(candidate, habitual, aim);
        let taken = taken.map_or(f32::MIN, appeal);
        let odds = |other: &Candidate| ((appeal(other) - taken) / style.slack()).min(30.0).exp();
        let odds_against: f32 = candidates.iter().map(odds).sum();
        (1.0 - SURPRISE) / odds_against + SURPRISE / candidates.len() as f32
    })
}
