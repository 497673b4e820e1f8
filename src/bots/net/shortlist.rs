//! The plays worth valuing in an imagined game. A third of them go, and with those the best one in fifty.

use super::features::Shape;
use rules::{Hand, Kind, Play, Rank, Ranks, SeatView, Turn};

/// In a hand this short, or against one this near the end, any play may be the best.
const SHORT_HAND: usize = 6;
const NEARLY_OUT: usize = 2;
const FEW_TURNS: usize = 3;

/// It keeps a pass, and the lead of the lowest single, so some turn is always left.
pub fn keep_likely(turns: &mut Vec<Turn>, view: &SeatView) {
    if turns.len() <= FEW_TURNS || view.hand.len() <= SHORT_HAND {
        return;
    }
    let hand = view.rules.naturals(view.hand);
    let (shape, is_urgent) = (Shape::of(hand, view.rules), view.danger() <= NEARLY_OUT);
    let (singles, pairs) = match view.to_beat() {
        _ if is_urgent => (Ranks::ALL, Ranks::ALL),
        None => (
            lowest(shape.singles, 3) | lowest(view.hand.ranks(), 1),
            lowest(shape.pairs, 3) | lowest(hand.exactly(2), 1),
        ),
        Some(table) => {
            let broken = lowest(hand.exactly(2) & Ranks::above(table.rank()), 2);
            let high = Ranks::starting_at(Rank::KING);
            (shape.singles | hand.exactly(1) | broken | high, Ranks::ALL)
        }
    };
    let is_likely = |play: Play| match play.kind() {
        Kind::Single => singles.contains(play.rank()),
        Kind::Pair => pairs.contains(play.rank()),
        _ => play.wings().is_empty() || has_cheap_wings(play, hand, view),
    };
    turns.retain(|turn| turn.is_none_or(is_likely));
}

fn has_cheap_wings(play: Play, hand: Hand, view: &SeatView) -> bool {
    let (rest, wings) = (play.body().lacking(hand), play.wings().ranks());
    let (shape, width) = (Shape::of(rest, view.rules), play.kind().wing_width());
    let loose = if width == 1 {
        shape.singles
    } else {
        shape.pairs
    };
    let cheap =
        lowest(loose, wings.size() + 1) | lowest(rest.at_least(width) - hand.at_least(3), 1);
    (wings - cheap).is_empty() || rest.len() <= SHORT_HAND
}

fn lowest(ranks: Ranks, count: usize) -> Ranks {
    let mut higher = ranks;
    let first_beyond = higher.nth(count);
    first_beyond.map_or(ranks, |next| ranks - Ranks::starting_at(next))
}
