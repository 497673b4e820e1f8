//! The network's ranking of the turns, overruled wherever something can be proven.

use super::net::{Aim, Candidate, Evaluator, Value};
use super::open_cards::{SOLVER_NODES, known_position};
use super::solver::Solver;
use super::{Reason, retake, sure};
use rules::{Play, Position, SeatView, Turn};

/// The turns worth weighing, the choice first, and why it is the choice.
pub fn by_network_and_proofs(
    view: &SeatView,
    evaluator: &mut Evaluator,
    aim: Aim,
) -> (Vec<Candidate>, Reason) {
    let mut ranked = evaluator.ranked(view, aim);
    let solved =
        known_position(view).is_some_and(|position| solve(&position, view, aim, &mut ranked));
    let (wins, proof) = best_proof(view, &ranked);
    if wins.is_empty() {
        return (
            ranked,
            if solved {
                Reason::Solved
            } else {
                Reason::Network
            },
        );
    }
    ranked.retain(|candidate| wins.iter().all(|&(play, _)| candidate.turn != Some(play)));
    let certain = wins.into_iter().map(|(play, raise)| Candidate {
        turn: Some(play),
        value: Value::certain(true, raise),
    });
    (certain.chain(ranked).collect(), proof)
}

/// Sorts the candidates again after a search, and says whether the network's favourite is still first.
pub(crate) fn reorder(candidates: &mut [Candidate], aim: Aim) -> Reason {
    let favourite = candidates[0].turn;
    candidates.sort_by(|a, b| b.value.score(aim).total_cmp(&a.value.score(aim)));
    for candidate in candidates.iter_mut() {
        candidate.value.win = candidate.value.win.clamp(0.0, 1.0);
    }
    if candidates[0].turn == favourite {
        Reason::SearchAgrees
    } else {
        Reason::SearchOverrules
    }
}

/// The choice of [`by_network_and_proofs`] where the solver has no say, for games that are played out by the thousand.
pub fn quick_turn(view: &SeatView, evaluator: &mut Evaluator) -> Turn {
    /// A longer hand seldom has a proof, and looking for one would double the cost.
    const MOST_CARDS: usize = 10;
    if let Some(turn) = evaluator.obvious(view) {
        return turn;
    }
    if view.hand.len() > MOST_CARDS {
        return evaluator.best_turn(view, Aim::Points);
    }
    let ranked = evaluator.ranked(view, Aim::Points);
    let proven = best_proof(view, &ranked).0;
    proven.first().map_or(ranked[0].turn, |win| Some(win.0))
}

/// The plays that win for sure, each with its raise. Running out comes first, unless winning the lead back pays more.
fn best_proof(view: &SeatView, ranked: &[Candidate]) -> (Vec<(Play, f32)>, Reason) {
    let run_outs = sure::sure_wins(view);
    let to_outdo = run_outs.first().map_or(0.0, |&(_, raise)| raise);
    let Some((plays, raise)) = retake::wins(view).filter(|&(_, raise)| raise > to_outdo * 1.001)
    else {
        return (run_outs, Reason::SureWin);
    };
    let liked_first = ranked.iter().filter_map(|candidate| candidate.turn);
    let mut retakes: Vec<Play> = liked_first.filter(|play| plays.contains(play)).collect();
    // A bomb pays the same later, and people keep it until it is needed.
    retakes.sort_by_key(|play| play.kind().is_bomb());
    let others = run_outs
        .into_iter()
        .filter(|(play, _)| !plays.contains(play));
    let wins = retakes.into_iter().map(|play| (play, raise)).chain(others);
    (wins.collect(), Reason::SureRetake)
}

/// Gives each turn that the solver can settle its certain value, and sorts again.
/// Returns whether the first turn is then a settled one.
fn solve(position: &Position, view: &SeatView, aim: Aim, ranked: &mut [Candidate]) -> bool {
    let mut solver = Solver::new(view.rules, SOLVER_NODES);
    let mut settled = Vec::new();
    for candidate in ranked.iter_mut() {
        let Ok(wins) = solver.turn_wins(position, candidate.turn) else {
            break;
        };
        let stake = view.rules.raise(candidate.turn, view.public.bombs);
        candidate.value = Value::certain(wins, stake);
        settled.push(candidate.turn);
    }
    // Among turns that end alike the network's order stays, since the others may still err.
    let score = |candidate: &Candidate| (candidate.value.win == 1.0, candidate.value.score(aim));
    ranked.sort_by(|a, b| {
        score(b)
            .partial_cmp(&score(a))
            .unwrap_or(std::cmp::Ordering::Equal)
    });
    settled.contains(&ranked[0].turn)
}
