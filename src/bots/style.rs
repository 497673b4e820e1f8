//! How another seat may play, as a search imagines it: by the network's values, by habit, or a little of each.
//!
//! The figures are fitted to the turns of an older network, of `planner`, and of a `classic` that avoids blunders.

use super::classic;
use super::net::{Aim, Candidate, Evaluator, Value, best};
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
const SURPRISE: f32 = 0.005;

impl Style {
    /// How readily it takes a turn that falls short of the best by so much. No mistake is too large to be made now and then.
    fn odds(self, shortfall: f32, is_habitual: bool) -> f32 {
        let (odds, habit) = match self {
            Style::Sharp => ((1.0 + shortfall / 0.075).powi(-5), 1.0),
            Style::Casual => ((1.0 + shortfall / 0.04).recip(), 4.0),
            Style::Habitual => ((1.0 + shortfall / 0.01).recip(), 50.0),
        };
        if is_habitual { odds * habit } else { odds }
    }
}

/// One decision of another seat, with the network's values.
pub struct Options<'a> {
    candidates: &'a [Candidate],
    best: Value,
    /// `classic`'s turn, if anybody may be playing by habit.
    habitual: Option<Turn>,
    aim: Aim,
    cards: f32,
}

impl<'a> Options<'a> {
    /// Straight after [`Evaluator::obvious`] has found nothing. `also` is among them, however unlikely.
    pub fn of(
        view: &SeatView,
        also: Option<Turn>,
        with_habit: bool,
        evaluator: &'a mut Evaluator,
        aim: Aim,
    ) -> Self {
        let habitual = with_habit.then(|| habitual_turn(view));
        let candidates = evaluator.value_likely(view, aim, also.into_iter().chain(habitual));
        Options {
            candidates,
            best: best(candidates, aim).value,
            habitual,
            aim,
            cards: view.hand.len() as f32,
        }
    }

    /// In win chance, as it would weigh with ten cards in an even game.
    /// Players agree on small gaps when the game is nearly decided, and when the hand is long.
    fn shortfall(&self, value: Value) -> f32 {
        let (unit, least_doubt) = match self.aim {
            Aim::Wins => (1.0, 1e-4),
            // Bombs are in doubt even when the winner is not.
            Aim::Points => (2.0 * (self.best.gained + self.best.lost), 0.2),
        };
        let win = value.win.midpoint(self.best.win);
        let doubt = 4.0 * win * (1.0 - win) + least_doubt;
        let gap = (self.best.score(self.aim) - value.score(self.aim)) / unit;
        gap * (self.cards / 10.0 / (doubt * doubt.sqrt())).sqrt()
    }

    /// Each turn, with how readily each style takes it.
    fn odds(&self) -> impl Iterator<Item = (Turn, [f32; STYLES.len()])> {
        self.candidates.iter().map(|&Candidate { turn, value }| {
            let (shortfall, is_habitual) = (self.shortfall(value), Some(turn) == self.habitual);
            (turn, STYLES.map(|style| style.odds(shortfall, is_habitual)))
        })
    }

    /// The turn that a `lot` from 0 to 1 gives. The low lots give the likeliest, so one lot tends to give like turns in like positions.
    pub fn drawn(&self, style: Style, lot: f32) -> Turn {
        let own = |(turn, odds): (Turn, [f32; STYLES.len()])| (turn, odds[style as usize]);
        let mut turns: Vec<(Turn, f32)> = self.odds().map(own).collect();
        turns.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut left = lot * turns.iter().map(|it| it.1).sum::<f32>();
        let drawn = turns.iter().find(|it| {
            left -= it.1;
            left < 0.0
        });
        drawn.unwrap_or(&turns[0]).0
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
    let options = Options::of(view, Some(turn), true, evaluator, aim);
    let (mut taken, mut all) = ([0.0; STYLES.len()], [0.0; STYLES.len()]);
    for (option, odds) in options.odds() {
        all = std::array::from_fn(|style| all[style] + odds[style]);
        if option == turn {
            taken = odds;
        }
    }
    let unexplained = SURPRISE / options.candidates.len() as f32;
    std::array::from_fn(|style| (1.0 - SURPRISE) * taken[style] / all[style] + unexplained)
}
