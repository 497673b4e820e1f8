//! What the tests of both searches use.

use crate::Reason;
use crate::net::{Aim, Candidate, Evaluator, Network};
use rules::{Position, Rules, SeatView, Turn, opening, seeded_rng};

/// Shows `visit` each turn of the network's games against itself.
pub fn each_turn(games: u64, mut visit: impl FnMut(&Position, &SeatView)) {
    let network = Network::shipped(&Rules::default());
    let mut evaluator = Evaluator::new(&network);
    for game in 0..games {
        let (mut position, rules) = opening(&Rules::default(), &mut seeded_rng(3, game));
        let mut history = Vec::new();
        loop {
            let view = position.view(&rules, &history);
            visit(&position, &view);
            let turn = evaluator.best_turn(&view, Aim::Wins);
            history.push(turn);
            if position.advance(turn).is_some() {
                break;
            }
        }
    }
}

/// The games won and those lost, on the real cards, where `search` overrules the network late in a round.
pub fn late_overrulings(
    games: u64,
    mut search: impl FnMut(&SeatView) -> (Vec<Candidate>, Reason),
) -> (usize, usize) {
    let network = Network::shipped(&Rules::default());
    let mut evaluator = Evaluator::new(&network);
    let (mut won, mut lost) = (0, 0);
    each_turn(games, |position, view| {
        if view.unseen().len() > 16 {
            return;
        }
        let (ranked, Reason::SearchOverrules) = search(view) else {
            return;
        };
        let favourite = evaluator.best_turn(view, Aim::Wins);
        let [now, before] = [ranked[0].turn, favourite].map(|mut turn: Turn| {
            let mut position = *position;
            loop {
                if let Some(out) = position.advance(turn) {
                    return out.sides_with(view.role());
                }
                turn = evaluator.best_turn(&position.view(view.rules, &[]), Aim::Wins);
            }
        });
        won += usize::from(now && !before);
        lost += usize::from(before && !now);
    });
    (won, lost)
}
